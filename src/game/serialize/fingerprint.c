/* Enumerations are hashed by name and entities are counted without scenery, so that no renumbering shows. */
#include "game/serialize/fingerprint.h"

#define STEPS_PER_UNIT 1e4f

/* An edge's direction only has to tell apart the edges that meet at one corner of one plane. The scale is a
 * prime, so that common slopes lie far from where rounding flips. */
#define DIRECTION_STEPS 61

/* These names are frozen, even if the level format comes to call something otherwise. */
static const char *const surface_names[SURFACE_COUNT] = {
    [SURFACE_WHITE] = "white", [SURFACE_DARK] = "dark",   [SURFACE_SKY] = "sky",
    [SURFACE_GLASS] = "glass", [SURFACE_GRATE] = "grate", [SURFACE_CLIP] = "clip"};
static const char *const gel_names[GEL_COUNT] = {[GEL_WATER] = "water",
                                                 [GEL_BOUNCE] = "bounce",
                                                 [GEL_SPEED] = "speed",
                                                 [GEL_WHITE] = "white",
                                                 [GEL_STICKY] = "sticky"};
static const char *const gun_names[] = {
    [GUN_NONE] = "none", [GUN_BLUE] = "blue", [GUN_ORANGE] = "orange", [GUN_BOTH] = "both"};
static const char *const color_names[] = {[PORTAL_BLUE] = "blue", [PORTAL_ORANGE] = "orange"};
static const char *const mode_names[] = {
    [PLATFORM_SHUTTLE] = "shuttle", [PLATFORM_HOLD] = "hold", [PLATFORM_FLOAT] = "float"};

/* A run of floats in an EntityDef. A run that is all zero is left out, so that a new field changes no old
 * level. */
typedef struct NumberField {
    const char *name;
    size_t offset, size;
} NumberField;

#define NUMBER_FIELD(name, field) {name, offsetof(EntityDef, field), sizeof((EntityDef *)0)->field},
static const NumberField number_fields[] = {ENTITY_FLOAT_FIELDS(NUMBER_FIELD)};

typedef struct LevelHasher {
    const Level *level;
    int32_t *ranks;  /* of each entity among those that have state, from 1; 0 for the others */
    uint32_t movers; /* the types in the level, as MOVER_BIT */
} LevelHasher;

static Hash hash_name(Hash hash, const char *name) {
    for (; *name; name++)
        hash = hash_word(hash, (unsigned char)*name);
    return hash_word(hash, 0);
}

/* Mixes once more, for a hash that is added to others so that their order does not count. */
static Hash as_term(Hash hash) {
    return hash_word(hash_word(hash, 0), 0);
}

static int32_t quantize(float value) {
    return float_round(value * STEPS_PER_UNIT);
}

static Hash hash_ints(Hash hash, const int32_t *values, int count) {
    for (int i = 0; i < count; i++)
        hash = hash_word(hash, (uint32_t)values[i]);
    return hash;
}

static Hash hash_point(Hash hash, vec3s point) {
    for (int axis = 0; axis < 3; axis++)
        hash = hash_word(hash, (uint32_t)quantize(point.raw[axis]));
    return hash;
}

static Hash hash_numbers(Hash hash, const EntityDef *def, const NumberField *field) {
    Hash with = hash_name(hash, field->name);
    bool is_zero = true;
    for (size_t at = field->offset; at < field->offset + field->size; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)def + at, sizeof value);
        with = hash_word(with, (uint32_t)quantize(value));
        is_zero &= quantize(value) == 0;
    }
    return is_zero ? hash : with;
}

static uint32_t rank_of(const LevelHasher *hasher, EntityId id) {
    return id == ENTITY_NONE ? UINT32_MAX : (uint32_t)hasher->ranks[id];
}

static Hash hash_conditions(Hash hash, const LevelHasher *hasher, Span span) {
    for (int i = 0; i < span.count; i++) {
        const Condition *term = &hasher->level->conditions[span.first + i];
        hash = hash_word(hash_word(hash, rank_of(hasher, term->source)), term->negated != 0);
    }
    return hash_word(hash, (uint32_t)span.count);
}

/* Only the types that the level has count, since a new type of body joins every default `accepts`. */
static Hash hash_accepted(Hash hash, uint32_t accepted) {
    Hash sum = 0;
    for (int type = 0; type < ENTITY_TYPE_COUNT && accepted; type++)
        if (accepted & MOVER_BIT(type))
            sum += as_term(hash_name(HASH_START, entity_traits[type].name));
    return as_term(hash + sum);
}

/* Zeroes each key that is later than the first release and holds its default, so that it is left out. */
static EntityDef without_later_defaults(EntityDef def) {
    def.mount = vec_distance(def.mount, VEC_UP) == 0 ? VEC_ZERO : def.mount;
    def.target_normal = vec_distance(def.target_normal, VEC_UP) == 0 ? VEC_ZERO : def.target_normal;
    def.lifetime = def.lifetime == PELLET_SECONDS ? 0 : def.lifetime;
    def.rate = def.rate == BLOBS_PER_SECOND ? 0 : def.rate;
    if (def.type == ENTITY_TRACTOR && def.radius == TRACTOR_RADIUS)
        def.radius = 0;
    if (def.type == ENTITY_DOOR && def.width == 2 * DOOR_HALF_WIDTH && def.height == DOOR_HEIGHT)
        def.width = def.height = 0;
    return def;
}

static Hash hash_later_keys(Hash hash, const LevelHasher *hasher, const EntityDef *def) {
    if (def->back != def->surface)
        hash = hash_name(hash_name(hash, "back"), surface_names[def->back]);
    if (def->count != 0)
        hash = hash_word(hash_name(hash, "count"), (uint32_t)def->count);
    if (def->steers)
        hash = hash_name(hash, "steers");
    if (def->takes_gel)
        hash = hash_name(hash, "takes_gel");
    if (!def->replaces)
        hash = hash_name(hash, "replaces");
    if (def->accepts.named.count > 0)
        hash = hash_conditions(hash_name(hash, "accepts"), hasher, def->accepts.named);
    return hash;
}

static Hash hash_entity(Hash hash, const LevelHasher *hasher, const EntityDef *written) {
    const EntityDef plain = without_later_defaults(*written), *def = &plain;
    const char *const words[] = {entity_traits[def->type].name,  gun_names[def->gun],
                                 color_names[def->portal_color], surface_names[def->surface],
                                 mode_names[def->mode],          gel_names[def->gel]};
    for (int i = 0; i < COUNT_OF(words); i++)
        hash = hash_name(hash, words[i]);
    for (int i = 0; i < COUNT_OF(number_fields); i++)
        if (number_fields[i].name)
            hash = hash_numbers(hash, def, &number_fields[i]);
    hash = hash_word(hash_word(hash, (uint32_t)def->player), def->has_at != 0);
    hash = def->has_spring ? hash_name(hash, "spring") : hash;
    hash = def->is_sea ? hash_name(hash, "sea") : hash;
    hash = hash_word(hash, rank_of(hasher, def->partner));
    if (def->keeps_portals)
        hash = hash_name(hash, "keeps_portals");
    if (def->on != ENTITY_NONE)
        hash = hash_word(hash_name(hash, "on"), rank_of(hasher, def->on));
    hash = hash_conditions(hash_conditions(hash, hasher, def->when), hasher, def->second_input);
    for (int i = 0; i < def->path.count; i++)
        hash = hash_point(hash, hasher->level->path_points[def->path.first + i]);
    return hash_accepted(hash_later_keys(hash, hasher, def), def->accepts.types & hasher->movers);
}

/* The term of an edge is f(line, to) - f(line, from). So the edge between two faces of one kind cancels, and
 * an edge that is cut in two gives the same sum: only the outline of a surface counts, not its tiling. */
static Hash hash_edge(Hash kind, vec3s from, vec3s to) {
    int32_t ends[2][3], line[3];
    int64_t along[3], longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        ends[0][axis] = quantize(from.raw[axis]);
        ends[1][axis] = quantize(to.raw[axis]);
        along[axis] = (int64_t)ends[1][axis] - ends[0][axis];
        if (along[axis] * along[axis] > 3 * longest * longest)
            longest = along[axis];
    }
    if (longest == 0)
        return 0;
    for (int axis = 0; axis < 3; axis++)
        line[axis] = float_round((float)(int32_t)along[axis] * DIRECTION_STEPS / (float)(int32_t)longest);
    kind = hash_ints(kind, line, 3);
    return as_term(hash_ints(kind, ends[1], 3)) - as_term(hash_ints(kind, ends[0], 3));
}

static Hash hash_face(const LevelHasher *hasher, const Face *face) {
    Hash kind = hash_word(hash_name(HASH_START, surface_names[face->surface]), rank_of(hasher, face->owner));
    kind = hash_point(kind, face->plane.normal);
    const vec3s *points = level_face_points(hasher->level, face);
    Hash sum = 0;
    for (int i = 0; i < face->points.count; i++)
        sum += hash_edge(kind, points[i], points[(i + 1) % face->points.count]);
    return sum;
}

/* Entities with state are hashed in their order, which a snapshot follows. Mirrors and crystals, which only
 * keep portals off a wall, may be anywhere in the list. */
Hash level_play_hash(const Level *level) {
    Arena scratch = {0};
    LevelHasher hasher = {level, ARENA_NEW(&scratch, int32_t, level->entity_count)};
    for (EntityId id = 0, count = 0; id < level->entity_count; id++) {
        const EntityDef *def = &level->entities[id];
        hasher.ranks[id] = entity_traits[def->type].is_inert ? 0 : ++count;
        hasher.movers |= MOVER_BIT(def->type);
    }
    Hash ordered = hash_point(hash_point(HASH_START, level->bounds.min), level->bounds.max), sum = 0;
    for (EntityId id = 0; id < level->entity_count; id++) {
        const EntityDef *def = &level->entities[id];
        if (hasher.ranks[id] > 0)
            ordered = hash_entity(ordered, &hasher, def);
        else if (entity_traits[def->type].is_pane)
            sum += hash_entity(HASH_START, &hasher, def);
    }
    for (int i = 0; i < level->face_count; i++)
        sum += hash_face(&hasher, &level->faces[i]);
    arena_release(&scratch);
    return as_term(ordered + sum);
}

Fingerprint level_fingerprint(const Level *level) {
    enum { ALPHABET = 26 };
    Fingerprint fingerprint = {""};
    Hash hash = level_play_hash(level);
    for (int i = 0; i < FINGERPRINT_LETTERS; i++, hash /= ALPHABET)
        fingerprint.string[i] = (char)('a' + hash % ALPHABET);
    return fingerprint;
}
