#include "level/binary.h"

#include <assert.h>
#include <stdalign.h>

#include "base/core/bytes.h"
#include "base/core/hash.h"
#include "level/stairs.h"

#define MAGIC UINT32_C(0x50534c56) /* "PSLV" */

/* Goes up when the meaning of a word changes. A change of size is caught without it. */
#define BINARY_VERSION 2

/* Beyond any number in a level, and small enough that products of a few stay finite. */
#define LARGEST_BASIN 4096.0f /* from corner to corner; its millilitres must fit 55 bits on the N64 */
#define LARGEST_FLOAT 1e6f

/* A level's arrays in the order stored, as rows X(INDEX, items, count) of its fields. */
/* clang-format off */
#define LEVEL_ARRAYS(X) \
    X(FACES, faces, face_count) X(POINTS, points, point_count) X(NODES, nodes, node_count) \
    X(ENTITIES, entities, entity_count) X(CONDITIONS, conditions, condition_count) \
    X(FINISHES, look.finishes, look.finish_count) X(TEXELS, look.texels, look.texel_count) \
    X(CLADDINGS, look.claddings, look.cladding_count) X(CLADDING_POINTS, look.points, look.point_count) \
    X(LANDMARKS, look.landmarks, look.landmark_count) \
    X(PATH_POINTS, path_points, path_point_count) X(TEXT, text, text_size)
/* clang-format on */
#define INDEX_OF(INDEX, items, count) INDEX,
#define ITEM_SIZE_OF(INDEX, items, count) sizeof *((Level *)NULL)->items,
#define ITEMS_OF(INDEX, items, count) level->items,
#define COUNT_IN_LEVEL(INDEX, items, count) level->count,
#define DECODED(INDEX, items, count)                                                                         \
    .items = (const void *)(first + starts[INDEX]), .count = header.counts[INDEX],

enum { LEVEL_ARRAYS(INDEX_OF) ARRAY_COUNT };
static const size_t item_sizes[ARRAY_COUNT] = {LEVEL_ARRAYS(ITEM_SIZE_OF)};

/* The arrays follow, in the order above. */
typedef struct LevelFileHeader {
    uint32_t magic, layout;
    uint32_t checksum; /* of all that follows */
    TextId name, author, hint, next;
    int32_t sky;
    Aabb bounds;
    int32_t counts[ARRAY_COUNT];
    Horizon horizon;
    int32_t hint_count;
} LevelFileHeader;

static_assert(alignof(LevelFileHeader) == 4 && alignof(Face) == 4 && alignof(BvhNode) == 4 &&
                  alignof(EntityDef) == 4,
              "a level is stored as 32-bit words");

static uint32_t layout_word(void) {
    Hash hash = hash_word(hash_word(HASH_START, BINARY_VERSION), ENTITY_TYPE_COUNT);
    for (int i = 0; i < ARRAY_COUNT; i++)
        hash = hash_word(hash, (uint32_t)item_sizes[i]);
    return (uint32_t)hash;
}

static uint32_t checksum(const unsigned char *bytes, size_t size) {
    Hash hash = HASH_START;
    for (size_t i = offsetof(LevelFileHeader, name); i + 4 <= size; i += 4)
        hash = hash_word(hash, be32_read(bytes + i));
    return (uint32_t)(hash ^ hash >> 32);
}

void level_write_checksum(void *bytes, size_t size) {
    if (size >= sizeof(LevelFileHeader))
        be32_write((uint8_t *)bytes + offsetof(LevelFileHeader, checksum), checksum(bytes, size));
}

static size_t whole_words(size_t size) {
    return (size + 3) / 4 * 4;
}

void *level_encode(Arena *arena, const Level *level, size_t *size) {
    const void *arrays[ARRAY_COUNT] = {LEVEL_ARRAYS(ITEMS_OF)};
    LevelFileHeader header = {
        MAGIC,       layout_word(), 0,          level->name,   level->author,
        level->hint, level->next,   level->sky, level->bounds, {LEVEL_ARRAYS(COUNT_IN_LEVEL)}};
    header.horizon = level->look.horizon;
    header.hint_count = level->hint_count;
    size_t starts[ARRAY_COUNT + 1] = {sizeof header};
    for (int i = 0; i < ARRAY_COUNT; i++)
        starts[i + 1] = starts[i] + (size_t)header.counts[i] * item_sizes[i];
    *size = whole_words(starts[ARRAY_COUNT]);

    unsigned char *bytes = memcpy(arena_allocate(arena, *size, 1), &header, sizeof header);
    for (int i = 0; i < ARRAY_COUNT; i++)
        if (header.counts[i] > 0)
            memcpy(bytes + starts[i], arrays[i], starts[i + 1] - starts[i]);
    be32_swap(bytes, starts[TEXT]);
    level_write_checksum(bytes, *size);
    return bytes;
}

/* Floats are judged by their bits, since the N64 traps on merely comparing a denormal or a NaN. */
static bool floats_are_valid(const void *floats, size_t size) {
    const float largest = LARGEST_FLOAT;
    const uint32_t least_normal_bits = 0x00800000;
    uint32_t largest_bits;
    memcpy(&largest_bits, &largest, sizeof largest_bits);
    for (size_t i = 0; i < size; i += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + i, sizeof bits);
        bits &= 0x7fffffff;
        if (bits != 0 && (bits < least_normal_bits || bits > largest_bits))
            return false;
    }
    return true;
}

#define FLOATS_ARE_VALID(field) floats_are_valid(&(field), sizeof(field))

static bool is_below(int32_t value, int32_t count) {
    return value >= 0 && value < count;
}

static bool span_fits(Span span, int32_t count) {
    return span.first >= 0 && span.count >= 0 && span.count <= count - span.first;
}

static bool face_is_valid(const Level *level, const Face *face) {
    return FLOATS_ARE_VALID(face->plane) && FLOATS_ARE_VALID(face->bounds) &&
           span_fits(face->points, level->point_count) && face->points.count >= 3 &&
           face->points.count <= FACE_MAX_POINTS && is_below(face->surface, SURFACE_COUNT) &&
           (face->owner == ENTITY_NONE || is_below(face->owner, level->entity_count));
}

/* `skip` must lead forwards, so that every traversal ends. */
static bool node_is_valid(const Level *level, int32_t index) {
    const BvhNode *node = &level->nodes[index];
    return FLOATS_ARE_VALID(node->bounds) && node->skip > index && node->skip <= level->node_count &&
           span_fits((Span){node->first, node->count}, level->face_count);
}

#define FIELD_IS_VALID_AND(name, field) FLOATS_ARE_VALID(def->field) &&

static bool entity_numbers_are_valid(const EntityDef *def) {
    return ENTITY_FLOAT_FIELDS(FIELD_IS_VALID_AND) is_below(def->was_sunk, 2) &&
           is_below(def->is_optional, 2) && is_below(def->gel, GEL_COUNT) &&
           is_below(def->type, ENTITY_TYPE_COUNT) && is_below(def->player, MAX_PLAYERS) &&
           is_below(def->gun, GUN_BOTH + 1) && is_below(def->portal_color, PORTAL_ORANGE + 1) &&
           is_below(def->surface, SURFACE_COUNT) && is_below(def->mode, PLATFORM_FLOAT + 1) &&
           is_below(def->back, SURFACE_COUNT) && is_below(def->replaces, 2) && is_below(def->takes_gel, 2) &&
           is_below(def->steers, 2) && is_below(def->count, COUNTER_MAX_COUNT + 1) &&
           is_below(def->has_wire, 2) && is_below(def->has_spring, 2) && is_below(def->is_sea, 2);
}

static bool basin_is_valid(const EntityDef *def) {
    float height = aabb_size(def->box).y;
    return height > FLOAT_TINY && def->depth >= 0 && def->depth <= height && def->tide <= height &&
           vec_length(aabb_size(def->box)) < LARGEST_BASIN;
}

/* Checks the values that the game divides by or takes for granted. */
static bool motion_is_valid(const EntityDef *def) {
    return (def->type != ENTITY_PLATFORM || def->path.count > 0 || entity_is_float(def)) &&
           (def->type != ENTITY_BASIN || basin_is_valid(def)) &&
           (def->type != ENTITY_FLAP || vec_distance(def->hinge[0], def->hinge[1]) >= HINGE_LEAST_LENGTH) &&
           fabsf(vec_length(vec_flush(def->mount)) - 1) < 0.01f &&
           (!entity_traits[def->type].has_arc || def->apex > 0) &&
           (def->type != ENTITY_STAIRS || stairs_step_count(def) <= STAIRS_MAX_STEPS) &&
           (def->type != ENTITY_DELAY || def->seconds <= DELAY_MAX_SECONDS) &&
           (def->type != ENTITY_COUNTER || def->count > 0) &&
           (def->type != ENTITY_GEL_PIPE || def->rate >= 0.01f) &&
           (def->type != ENTITY_PROP ||
            float_min(def->scale.x, float_min(def->scale.y, def->scale.z)) >= PROP_LEAST_SCALE) &&
           (def->type != ENTITY_CRYSTAL || def->index >= 1);
}

/* Doorways pair with each other and droppers with bodies, and each of a pair names the other. */
static bool partner_is_valid(const Level *level, EntityId entity) {
    const EntityDef *def = &level->entities[entity];
    if (def->partner == ENTITY_NONE)
        return def->type != ENTITY_DOORWAY && def->type != ENTITY_DROPPER;
    if (!is_below(def->partner, level->entity_count) || def->partner == entity ||
        level->entities[def->partner].partner != entity)
        return false;
    int32_t partner = level->entities[def->partner].type;
    if (def->type == ENTITY_DROPPER)
        return is_below(partner, ENTITY_TYPE_COUNT) && entity_traits[partner].is_body;
    return partner == (def->type == ENTITY_DOORWAY ? ENTITY_DOORWAY : ENTITY_DROPPER);
}

/* Only a panel keeps portals or has an opening on it. */
static bool carrying_is_valid(const Level *level, const EntityDef *def) {
    if (!entity_is_carried(def))
        return def->on == ENTITY_NONE &&
               is_below(def->keeps_portals, entity_traits[def->type].is_panel ? 2 : 1);
    const int32_t panel = is_below(def->on, level->entity_count) ? level->entities[def->on].type : -1;
    return !def->keeps_portals && is_below(panel, ENTITY_TYPE_COUNT) && entity_traits[panel].is_panel;
}

static bool entities_are_valid(const Level *level) {
    int players[MAX_PLAYERS] = {0};
    for (EntityId entity = 0; entity < level->entity_count; entity++) {
        const EntityDef *def = &level->entities[entity];
        if (!entity_numbers_are_valid(def) || !partner_is_valid(level, entity) ||
            !carrying_is_valid(level, def) || !is_below(def->id, level->text_size) ||
            !is_below(def->model, level->text_size) || !span_fits(def->when, level->condition_count) ||
            !span_fits(def->second_input, level->condition_count) ||
            !span_fits(def->accepts.named, level->condition_count) ||
            !span_fits(def->path, level->path_point_count) || !motion_is_valid(def))
            return false;
        players[def->player] += def->type == ENTITY_PLAYER;
    }
    for (int32_t i = 0; i < level->condition_count; i++)
        if (!is_below(level->conditions[i].source, level->entity_count))
            return false;
    return players[0] == 1 && players[1] <= 1;
}

static bool finish_is_valid(const Look *look, const Finish *finish) {
    if (!is_below(finish->pattern, FINISH_PICTURE + 1) || !is_below(finish->trim, TRIM_ORNATE + 1) ||
        !FLOATS_ARE_VALID(finish->size))
        return false;
    for (int i = 0; i < 2 && finish->pattern == FINISH_PICTURE; i++) {
        const FinishForm *form = &finish->forms[i];
        if (finish->size[i] < PICTURE_LEAST_METRES || form->width < 1 || form->width > PICTURE_MAX_SIZE ||
            form->height < 1 || form->height > PICTURE_MAX_SIZE ||
            !span_fits((Span){form->first_texel, form->width * form->height}, look->texel_count))
            return false;
    }
    return true;
}

static bool cladding_is_valid(const Level *level, const Cladding *cladding) {
    const Look *look = &level->look;
    return is_below(cladding->face, level->face_count) &&
           (cladding == look->claddings || cladding[-1].face <= cladding->face) &&
           is_below(cladding->finish, FINISH_BUILT_IN_COUNT + look->finish_count) &&
           span_fits(cladding->points, look->point_count) && cladding->points.count >= 3 &&
           cladding->points.count <= POLYGON_MAX_POINTS;
}

static bool landmark_is_valid(const Level *level, const Landmark *landmark) {
    return is_below(landmark->model, LANDMARK_MODEL_COUNT) && FLOATS_ARE_VALID(landmark->bearing) &&
           FLOATS_ARE_VALID(landmark->distance) && FLOATS_ARE_VALID(landmark->yaw) &&
           FLOATS_ARE_VALID(landmark->scale) && span_fits(landmark->when, level->condition_count);
}

static bool horizon_is_valid(const Level *level, const Horizon *horizon) {
    bool has_shore = is_below(horizon->shore, level->entity_count);
    return is_below(horizon->coast, COAST_NONE + 1) && FLOATS_ARE_VALID(horizon->sea_level) &&
           FLOATS_ARE_VALID(horizon->edges) && (has_shore || horizon->shore == ENTITY_NONE) &&
           (!horizon->is_tidal || (has_shore && level->entities[horizon->shore].type == ENTITY_BASIN));
}

static bool look_is_valid(const Level *level) {
    const Look *look = &level->look;
    bool is_valid = look->finish_count <= MAX_OWN_FINISHES && look->landmark_count <= MAX_LANDMARKS &&
                    horizon_is_valid(level, &look->horizon) &&
                    floats_are_valid(look->points, (size_t)look->point_count * sizeof(vec3s));
    for (int32_t i = 0; i < look->finish_count && is_valid; i++)
        is_valid = finish_is_valid(look, &look->finishes[i]);
    for (int32_t i = 0; i < look->cladding_count && is_valid; i++)
        is_valid = cladding_is_valid(level, &look->claddings[i]);
    for (int32_t i = 0; i < look->landmark_count && is_valid; i++)
        is_valid = landmark_is_valid(level, &look->landmarks[i]);
    return is_valid;
}

static bool level_is_valid(const Level *level) {
    for (int32_t i = 0; i < level->face_count; i++)
        if (!face_is_valid(level, &level->faces[i]))
            return false;
    for (int32_t i = 0; i < level->node_count; i++)
        if (!node_is_valid(level, i))
            return false;
    return is_below(level->name, level->text_size) && is_below(level->author, level->text_size) &&
           is_below(level->hint, level->text_size) && is_below(level->next, level->text_size) &&
           level->text[level->text_size - 1] == 0 && is_below(level->sky, SKY_NIGHT + 1) &&
           FLOATS_ARE_VALID(level->bounds) &&
           floats_are_valid(level->points, (size_t)level->point_count * sizeof(vec3s)) &&
           floats_are_valid(level->path_points, (size_t)level->path_point_count * sizeof(vec3s)) &&
           entities_are_valid(level) && look_is_valid(level);
}

/* The level's text has been checked. */
static bool story_is_valid(const Level *level) {
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        int choices = def->type == ENTITY_SPEECH  ? SPEECH_VOICE_COUNT
                      : def->type == ENTITY_MUSIC ? TRACK_COUNT
                                                  : STORY_SOUND_COUNT;
        if (!is_below(def->text, level->text_size) || !is_below(def->speaker, level->text_size) ||
            !is_below(def->sound, choices))
            return false;
    }
    int strings_left = 0;
    for (int32_t i = level->hint; i < level->text_size; i++)
        strings_left += level->text[i] == 0;
    return is_below(level->hint_count, strings_left + 1);
}

const char *level_decode(Level *level, void *bytes, size_t size) {
    unsigned char *first = bytes;
    LevelFileHeader header;
    if (size < sizeof header || be32_read(first) != MAGIC)
        return "it is not a compiled level";
    be32_swap(memcpy(&header, bytes, sizeof header), sizeof header);
    if (header.layout != layout_word())
        return "it was compiled by another version of Postern";

    size_t starts[ARRAY_COUNT + 1] = {sizeof header};
    for (int i = 0; i < ARRAY_COUNT; i++) {
        if (header.counts[i] < 0 || (size_t)header.counts[i] > (size - starts[i]) / item_sizes[i])
            return "it is cut short";
        starts[i + 1] = starts[i] + (size_t)header.counts[i] * item_sizes[i];
    }
    if (size != whole_words(starts[ARRAY_COUNT]) || header.checksum != checksum(first, size))
        return "it is damaged";

    be32_swap(first + starts[FACES], starts[TEXT] - starts[FACES]);
    *level = (Level){header.name, header.author, header.hint,          header.next,
                     header.sky,  header.bounds, LEVEL_ARRAYS(DECODED)};
    level->look.horizon = header.horizon;
    level->hint_count = header.hint_count;
    return level_is_valid(level) && story_is_valid(level) ? NULL : "it holds impossible values";
}
