#include "rom/pack/rom_budget.h"

#include <inttypes.h>

#include "base/text/short_string.h"
#include "game/serialize/snapshot.h"
#include "level/binary.h"
#include "rom/format/relighter.h"
#include "rom/pack/bsp.h"
#include "rom/pack/patch.h"
#include "scene/scene.h"
#include "scene/visuals/visuals.h"

#define NAMED_USERS 3
#define KIB 1024

/* The most that the baker's light grid holds. */
#define MAX_PROBES 32768

/* Two checkpoints are kept and one is copied into a quick save, and each may grow to twice the first size. */
#define CHECKPOINT_SNAPSHOTS 6

/* Arenas leave the ends of their blocks unused. */
#define ARENA_WASTE_BYTES (64 * KIB)

/* Names are compared by address. */
static void charge(RomBudgetAccount *account, const char *name, int64_t amount) {
    if (amount == 0)
        return;
    account->used += amount;
    int index = 0;
    while (index < account->user_count && account->users[index].name != name)
        index++;
    account->user_count += index == account->user_count;
    RomBudgetUser user = {name, account->users[index].amount + amount};
    for (; index > 0 && account->users[index - 1].amount < user.amount; index--)
        account->users[index] = account->users[index - 1];
    account->users[index] = user;
}

static void charge_bytes(RomBudget *rom, const char *name, size_t bytes) {
    charge(&rom->accounts[ROM_BUDGET_MEMORY], name, (int64_t)((bytes + KIB - 1) / KIB));
}

static const char *kind_of(const Face *face) {
    static const char *const names[][3] = {
        [SURFACE_WHITE] = {"white walls", "white floors", "white ceilings"},
        [SURFACE_DARK] = {"dark walls", "dark floors", "dark ceilings"},
    };
    static const char sky[] = "sky", panes[] = "glass and grates", water[] = "water";
    if (face->surface > SURFACE_DARK)
        return face->surface == SURFACE_SKY ? sky : face->surface == ROM_SURFACE_WATER ? water : panes;
    float rise = face->plane.normal.y;
    return names[face->surface][rise > 0.7f ? 1 : rise < -0.7f ? 2 : 0];
}

static bool face_is_pane(const Face *face) {
    return face->owner == ENTITY_NONE && (face->surface == SURFACE_GLASS || face->surface == SURFACE_GRATE);
}

/* Each pane is a render item in the scene too, with a draw for each player. */
static void measure_panes(RomBudget *rom, const Level *level) {
    size_t bytes = 0;
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++) {
        if (!face_is_pane(face))
            continue;
        charge(&rom->accounts[ROM_BUDGET_PATCHES], kind_of(face), 1);
        bytes += sizeof(LevelChunk) + sizeof(LevelPolygon) +
                 (size_t)face->points.count * sizeof(LevelVertex) + sizeof(RenderItem) +
                 (size_t)2 * MAX_PLAYERS * sizeof(DrawCall);
    }
    charge_bytes(rom, "glass and grates", bytes);
}

static void measure_walls(RomBudget *rom, const Level *level) {
    /* Where even the least count is too many, that is the answer, and a quick one. */
    RomBudgetAccount least = rom->accounts[ROM_BUDGET_PATCHES];
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++)
        if (face_is_wall(face))
            charge(&least, kind_of(face), face_count_patches(level, face));
    if (rom_budget_is_over(&least)) {
        rom->accounts[ROM_BUDGET_PATCHES] = least;
        return;
    }

    Arena arena = {0};
    Bsp bsp = bsp_build(&arena, level, false);
    bool is_used[FINISH_BUILT_IN_COUNT + MAX_OWN_FINISHES][2] = {0};
    size_t shapes = (size_t)bsp.node_count * (sizeof(BspNode) + sizeof(RomVertex[4 * MAX_GAPS])), light = 0;
    for (const BspPolygon *piece = bsp.pieces; piece < bsp.pieces + bsp.piece_count; piece++) {
        WallPatch patch;
        patch_plan(&patch, piece);
        charge(&rom->accounts[ROM_BUDGET_PATCHES], kind_of(piece->face), 1);
        shapes += sizeof patch + (size_t)piece->polygon.count * sizeof(RomVertex);
        is_used[piece->finish][patch.surface == SURFACE_DARK] |= surface_is_stone(patch.surface);
        light += surface_is_stone(patch.surface) ? patch_lightmap_bytes(&patch) : 0;
    }
    arena_release(&arena);
    for (int finish = 0; finish < COUNT_OF(is_used); finish++)
        shapes += (size_t)(is_used[finish][0] + is_used[finish][1]) * sizeof(StoneImage);
    charge_bytes(rom, "walls", shapes);
    charge_bytes(rom, "landmarks",
                 (size_t)level->look.landmark_count * (sizeof(Impostor) + (size_t)2 * IMPOSTOR_BYTES));
    charge_bytes(rom, "baked light", light + MAX_PROBES * sizeof(Rgba));
    if (level_has_live_lamps(level))
        charge_bytes(rom, "changing light", (size_t)bsp.piece_count * sizeof(RelitPatch));
    charge_bytes(rom, "sky, trim and wires", SKY_SIDES * sizeof(SkyboxSide) + sizeof(WallDecalList));
}

/* Pointers are no smaller here than on the N64, so this errs on the safe side. */
static void measure_play(RomBudget *rom, const Level *level) {
    Arena arena = {0};
    size_t level_bytes = 0;
    Level packed = *level;
    packed.look = look_without_finishes(&level->look);
    level_encode(&arena, &packed, &level_bytes);
    charge_bytes(rom, "solid faces and entities", level_bytes);
    arena_release(&arena);

    const Game *game = game_start(&arena, level);
    size_t game_bytes = arena.used_bytes;
    charge_bytes(rom, "physics", game_bytes);
    if (game_count_of(game, ENTITY_CHECKPOINT) > 0)
        charge_bytes(rom, "checkpoints", CHECKPOINT_SNAPSHOTS * snapshot_write(game, NULL, 0));
    SceneBudget budget = budget_small();
    scene_start(&arena, game, &(LevelRenderData){0}, &assets_coarse, &budget);
    charge_bytes(rom, "views and effects", arena.used_bytes - game_bytes + ARENA_WASTE_BYTES);
    arena_release(&arena);
}

#define PLURAL_NAME(NAME, name, ...) #name "s",

static void measure_bodies(RomBudget *rom, const Level *level) {
    static const char *const names[ENTITY_TYPE_COUNT] = {ENTITY_TYPES(PLURAL_NAME)};
    for (int i = 0; i < level->entity_count; i++)
        if (entity_is_one_body(level->entities[i].type))
            charge(&rom->accounts[ROM_BUDGET_BODIES], names[level->entities[i].type], 1);
}

RomBudget rom_budget_measure(const Level *level) {
    RomBudget rom = {
        {[ROM_BUDGET_MEMORY] = {.name = "memory", .unit = " KiB", .limit = ROM_MAX_MEMORY_BYTES / KIB},
         [ROM_BUDGET_PATCHES] = {.name = "wall patches", .unit = "", .limit = ROM_MAX_PATCHES},
         [ROM_BUDGET_BODIES] = {.name = "moving bodies", .unit = "", .limit = ROM_MAX_BODIES}}};
    measure_panes(&rom, level);
    measure_walls(&rom, level);
    measure_play(&rom, level);
    measure_bodies(&rom, level);
    return rom;
}

bool rom_budget_is_within(const RomBudget *rom) {
    for (int budget = 0; budget < ROM_BUDGET_COUNT; budget++)
        if (rom_budget_is_over(&rom->accounts[budget]))
            return false;
    return true;
}

static bool is_not_decor(const void *context, vec3s centre, float radius, float size, bool is_decor) {
    (void)context, (void)centre, (void)radius, (void)size;
    return !is_decor;
}

int rom_budget_count_parts(const Level *level) {
    Arena arena = {0};
    const Game *game = game_start(&arena, level);
    SceneBudget budget = budget_small();
    Visuals *visuals = visuals_start(&arena, game, NULL, &assets_coarse, &budget);
    RenderList list = {.arena = &arena};
    budget.lod.is_plain = true;
    visuals_begin_frame(visuals, &budget.lod, palette_colors(PALETTE_DEFAULT), 1, &list);
    visuals_add_entities(visuals, &(VisibilityQuery){.is_visible = is_not_decor});
    for (int player = 0; player < game->player_count; player++)
        visuals_add_player(visuals, player, &(Transform){BASIS_IDENTITY, player_body(game, player)->position},
                           0, false);
    for (BodyId id = 0; id < game->world.body_count; id++)
        visuals_add_body(visuals, id, &(Transform){BASIS_IDENTITY, game->world.bodies[id].position});
    for (EntityId id = 0; id < level->entity_count; id++)
        for (int i = 0; game->entities[id].beam && i < game->entities[id].beam->count; i++)
            visuals_add_beam(visuals, id, &game->entities[id].beam->pieces[i], 0);
    int count = 0;
    for (int i = 0; i < list.count; i++)
        count += !list.items[i].is_decor;
    arena_release(&arena);
    return count;
}

const char *rom_budget_describe(Arena *arena, const RomBudgetAccount *account) {
    ShortString text =
        string_format("N64 budget \"%s\": %" PRId64 "%s used, %" PRId64 "%s allowed", account->name,
                      account->used, account->unit, account->limit, account->unit);
    int count = int_min(account->user_count, NAMED_USERS);
    for (int i = 0; i < count; i++)
        string_append(&text, "%s%s %" PRId64 "%s%s", i == 0 ? " (largest: " : ", ", account->users[i].name,
                      account->users[i].amount, account->unit, i + 1 == count ? ")" : "");
    return arena_copy_string(arena, text.text);
}

const char *rom_budget_find_unsupported(const Level *level) {
    for (int i = 0; i < level->entity_count; i++)
        if (level->entities[i].type == ENTITY_PLAYER && level->entities[i].player > 0)
            return "the level has two players, and the N64 shows only one";
    return NULL;
}
