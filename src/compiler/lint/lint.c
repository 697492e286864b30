#include "compiler/lint/lint.h"

#include <stdlib.h>
#include <string.h>

#include "level/capacity.h"

/* An open portal copies the faces within at least this distance of it. */
#define PORTAL_SURROUNDINGS 2.6f

/* Faces are in BVH order, so a sample of one in this many finds every dense cluster. */
#define FACE_STRIDE 64

static const Json *first_of_type(const Linter *linter, EntityType type) {
    for (EntityId id = 0; id < linter->level->entity_count; id++)
        if (linter->level->entities[id].type == (int32_t)type)
            return linter->parsed->origins[id].json;
    return NULL;
}

static void lint_beams(const Linter *linter, EntityType type, PoolSize pieces) {
    const Json *first = first_of_type(linter, type);
    if (first && pieces.needed > pieces.granted)
        linter_warn(
            linter, first, NULL,
            "each %s here ends after %d straight pieces, and may need %d; use fewer of them, or fewer %s",
            entity_traits[type].name, pieces.granted, pieces.needed,
            type == ENTITY_LASER ? "doorways and prisms" : "doorways");
}

static void lint_gel(const Linter *linter, PoolSize blobs) {
    const Json *pipe = first_of_type(linter, ENTITY_GEL_PIPE);
    if (pipe && blobs.needed > blobs.granted)
        linter_warn(
            linter, pipe, NULL,
            "each pipe here pauses with %d blobs in the air, and may need %d; use fewer pipes or tractors",
            blobs.granted, blobs.needed);
    PoolSize tiles = level_paint_tiles(linter->level);
    if (tiles.needed > tiles.granted)
        linter_warn(
            linter, pipe ? pipe : first_of_type(linter, ENTITY_PAINT), NULL,
            "gel could cover %d tiles of 2 x 2 m here, and only %d are kept; make the level%s smaller",
            tiles.needed, tiles.granted, pipe ? "" : " or its paint");
}

static void lint_crowded_faces(Linter *linter) {
    const Level *level = linter->level;
    if (level->face_count <= MAX_LOCAL_FACES || !linter->has_gun)
        return;
    for (int i = 0; i < level->face_count; i += FACE_STRIDE) {
        vec3s centre = aabb_centre(level->faces[i].bounds);
        int count = 0;
        bool has_white = false;
        FaceQuery query = level_query_faces(level, aabb_around(centre, vec_splat(PORTAL_SURROUNDINGS)));
        for (const Face *face; (face = face_query_next(&query)); count++)
            has_white |= face->surface == SURFACE_WHITE;
        if (has_white && count > MAX_LOCAL_FACES) {
            linter_warn(
                linter, first_of_type(linter, ENTITY_PLAYER), NULL,
                "shots near [%.1f, %.1f, %.1f] may fail: %d faces lie there, and a portal has room for %d",
                (double)centre.x, (double)centre.y, (double)centre.z, count, MAX_LOCAL_FACES);
            return;
        }
        if (!linter_spend(linter, count))
            return;
    }
}

/* Beams, gel and portals that may need larger pools than a game can have. */
static void lint_capacity(Linter *linter) {
    LevelCapacity capacity = level_capacity(linter->level);
    lint_beams(linter, ENTITY_LASER, capacity.laser_pieces);
    lint_beams(linter, ENTITY_TRACTOR, capacity.tractor_pieces);
    lint_beams(linter, ENTITY_BRIDGE, capacity.bridge_pieces);
    lint_gel(linter, capacity.pipe_blobs);
    lint_crowded_faces(linter);
}

static void lint_next(Linter *linter) {
    const Level *level = linter->level;
    const Json *root = linter->parsed->root;
    if (*level_text(level, level->next) && !first_of_type(linter, ENTITY_EXIT))
        linter_warn(linter, root, "next", "nothing leads there: the level has no exit, so it cannot be won");
}

/* Ids that fold alike are valid, and each is found by its exact spelling, but they are easy to confuse. */
static void lint_ids(Linter *linter) {
    const ParsedLevel *parsed = linter->parsed;
    for (int i = 1; i < parsed->names.count; i++) {
        const EntityName *name = &parsed->names.items[i];
        if (strcmp(name->folded, name[-1].folded) == 0)
            linter_warn(linter, parsed->origins[int_max(name->entity, name[-1].entity)].json, "id",
                        "duplicate id: that of %s differs only in letter case or in how its "
                        "accents are stored",
                        parsed_cite_entity(parsed, int_min(name->entity, name[-1].entity),
                                           int_max(name->entity, name[-1].entity))
                            .text);
    }
}

typedef struct ShapeName {
    const char *folded;
    const Json *json;
} ShapeName;

static int compare_shape_names(const void *left, const void *right) {
    const ShapeName *a = left, *b = right;
    int order = strcmp(a->folded, b->folded);
    return order ? order : a->json->start - b->json->start;
}

/* Nothing refers to a room, solid or panel by its id, so two with the same id only mislead. */
static void lint_shape_ids(Linter *linter) {
    const ParsedLevel *parsed = linter->parsed;
    const ParsedShapes *lists[] = {&parsed->rooms, &parsed->solids, &parsed->panels};
    LIST(ShapeName) names = {0};
    for (int list = 0; list < COUNT_OF(lists); list++) {
        for (int i = 0; i < lists[list]->count; i++) {
            const Json *shape = lists[list]->items[i].json, *value = json_member(parsed->source, shape, "id");
            const char *id =
                value ? parsed_prefix_id(parsed, value, json_string(parsed->source, value)) : NULL;
            if (id && strlen(id) <= ID_MAX_SPELLING_BYTES)
                LIST_PUSH(linter->arena, names, ((ShapeName){unicode_fold(linter->arena, id), shape}));
        }
    }
    if (names.count > 0)
        qsort(names.items, (size_t)names.count, sizeof *names.items, compare_shape_names);
    for (int i = 1; i < names.count; i++)
        if (strcmp(names.items[i].folded, names.items[i - 1].folded) == 0)
            linter_warn(linter, names.items[i].json, "id", "duplicate id: %s has it already",
                        json_cite(parsed->source, names.items[i - 1].json, names.items[i].json).text);
}

/* The passes on where entities are come before lint_signals, which uses their findings. */
void lint_level(const ParsedLevel *parsed, const CsgModel *csg, const Level *level) {
    void (*const checks[])(Linter *) = {lint_rooms,     lint_solids,       lint_panels,   lint_patches,
                                        lint_capacity,  lint_reachability, lint_entities, lint_arcs,
                                        lint_basins,    lint_carriers,     lint_signals,  lint_ids,
                                        lint_shape_ids, lint_story,        lint_next};
    LintFinding *findings = ARENA_NEW(parsed->source->arena, LintFinding, level->entity_count);
    bool has_gun = false;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        has_gun |= def->gun != GUN_NONE;
    for (int i = 0; i < COUNT_OF(checks); i++) {
        Arena arena = {0};
        csg->budget->steps = 0;
        checks[i](&(Linter){parsed, level, csg, findings, &arena, LINT_STEPS, has_gun});
        arena_release(&arena);
    }
}
