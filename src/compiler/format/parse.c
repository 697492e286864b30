/* The compiler's front end: reads a level's JSON into a ParsedLevel, and resolves the references between its
 * entities. */
#include "compiler/format/parsed_level.h"

#include <string.h>

#include "compiler/format/includes.h"
#include "compiler/format/look_reader.h"
#include "compiler/format/object_reader.h"
#include "compiler/format/relocate.h"
#include "compiler/level_limits.h"
#include "level/stairs.h"

/* Entities' types and ids, and what they say of each other. */

#define ID_MAX_BYTES 255

static const char *const player_ids[MAX_PLAYERS] = {"player", "player2"};
static const char *const portal_ids[] = {"blue", "orange", "blue2", "orange2"};

static int index_of(const char *id, const char *const *ids, int count) {
    for (int i = 0; i < count && id; i++)
        if (ascii_compare_folded(id, ids[i]) == 0)
            return i;
    return -1;
}

static int read_type(ParsedLevel *parsed, const Json *entity) {
    SourceFile *source = parsed->source;
    const Json *value = json_member(source, entity, "type");
    if (!value) {
        json_error(source, entity,
                   entity->type == JSON_OBJECT ? "this entity is missing the key \"type\": %s"
                                               : "expected an entity in { }, found %s",
                   json_quote(source, entity).text);
        return ENTITY_TYPE_COUNT;
    }
    const char *words[ENTITY_TYPE_COUNT + 1];
    int type = object_read_word(parsed, value, entity_type_words(words, false), "type");
    return type < 0 ? ENTITY_TYPE_COUNT : type;
}

static const char *id_fault(const char *id, int type) {
    if (id[0] == 0 || id[0] == '!')
        return "cannot be an id, which must not be empty or start with \"!\"";
    if (strlen(id) > ID_MAX_BYTES)
        return "is over the limit of 255 bytes for an id";
    if (index_of(id, portal_ids, COUNT_OF(portal_ids)) >= 0)
        return "is reserved: replays and traces call a portal that";
    bool is_players = index_of(id, player_ids, MAX_PLAYERS) >= 0;
    if (type == ENTITY_PLAYER && !is_players)
        return "cannot be a player's id, which is always \"player\" or \"player2\"";
    return is_players && type != ENTITY_PLAYER && type != ENTITY_TYPE_COUNT ? "is reserved for a player"
                                                                            : NULL;
}

static const char *read_id(ParsedLevel *parsed, const Json *entity, int type) {
    SourceFile *source = parsed->source;
    const Json *value = json_member(source, entity, "id");
    if (!value)
        return NULL;
    const char *id = value->type == JSON_STRING ? json_string(source, value) : NULL;
    if (id && id[0] != 0 && id[0] != '!' && type != ENTITY_PLAYER)
        id = parsed_prefix_id(parsed, value, id);
    const char *fault = id ? id_fault(id, type) : "is not an id, which is text in double quotes";
    if (fault && (id || value->type != JSON_STRING))
        json_error(source, value, "%s %s", json_quote(source, value).text, fault);
    return id && strlen(id) <= ID_MAX_BYTES ? id : NULL;
}

/* Players are numbered in the order written, unless their ids say otherwise. */
static void number_players(ParsedLevel *parsed, const Json *list) {
    EntityId players[MAX_PLAYERS];
    int count = 0;
    bool swapped = false, any_unknown = false;
    for (EntityId entity = 0; entity < parsed->entity_count; entity++) {
        any_unknown |= parsed->entities[entity].type == ENTITY_TYPE_COUNT;
        if (parsed->entities[entity].type != ENTITY_PLAYER)
            continue;
        if (count == MAX_PLAYERS) {
            json_error(parsed->source, parsed->origins[entity].json,
                       "a third player is over the limit of 2 players");
            continue;
        }
        swapped |= index_of(parsed->origins[entity].id, player_ids, MAX_PLAYERS) == 1 - count;
        players[count++] = entity;
    }
    if (count == 0 && !any_unknown)
        json_error(parsed->source, list,
                   "the level has no player: add {\"type\": \"player\", \"at\": [x, y, z]}");
    if (count == 1 && swapped)
        json_error(parsed->source, parsed_entity_key(parsed, players[0], "id"),
                   "\"player2\" needs a first player");
    for (int i = 0; i < count; i++) {
        int number = swapped ? 1 - i : i;
        parsed->entities[players[i]].player = number;
        if (!parsed->origins[players[i]].id)
            parsed->origins[players[i]].id = player_ids[number];
    }
}

static bool is_player(SourceFile *source, const Json *entity) {
    const Json *type = json_member(source, entity, "type");
    return type && string_is(string_view(json_quote(source, type).text), "\"player\"");
}

/* The first pass reads only types and ids, so that an entity may refer to a later one. The level's own
 * players replace those of included files, which can then be played alone as well. */
static void name_entities(ParsedLevel *parsed, const Json *own_list) {
    bool has_own_player = false;
    for (int file = 0; file < parsed->files.count; file++) {
        const Json *list = parsed->files.items[file].header.entities;
        if (!list)
            continue;
        JSON_EACH (item, list) {
            if (file > 0 && has_own_player && is_player(parsed->source, item))
                continue;
            int type = read_type(parsed, item);
            has_own_player |= file == 0 && type == ENTITY_PLAYER;
            EntityId entity = parsed->entity_count++;
            parsed->entities[entity] =
                (EntityDef){.type = type, .partner = ENTITY_NONE, .on = ENTITY_NONE, .replaces = true};
            parsed->origins[entity] = (EntityOrigin){item, read_id(parsed, item, type), false};
        }
    }
    number_players(parsed, own_list);
    parsed_index_ids(parsed);
}

/* Reports that the value of `key` is at fault. Returns false. */
static bool refuse(ParsedLevel *parsed, EntityId entity, const char *key, const char *fault) {
    const Json *value = parsed_entity_key(parsed, entity, key);
    return json_error(parsed->source, value, "%s %s", json_quote(parsed->source, value).text, fault);
}

static void link_doorway(ParsedLevel *parsed, EntityId entity) {
    const EntityDef *doorway = &parsed->entities[entity], *partner = &parsed->entities[doorway->to];
    if (!parsed->origins[entity].id)
        json_error(parsed->source, parsed->origins[entity].json, "this doorway is missing the key \"id\"");
    else if (doorway->to == entity)
        refuse(parsed, entity, "to", "is this doorway itself");
    else if (partner->type != ENTITY_DOORWAY)
        refuse(parsed, entity, "to", "is not a doorway");
    else if (!parsed->origins[doorway->to].is_valid || !parsed->origins[entity].is_valid)
        return;
    else if (partner->to != entity)
        refuse(parsed, entity, "to", "does not lead back here: two doorways must name each other");
    else if (entity > doorway->to &&
             (doorway->width != partner->width || doorway->height != partner->height)) {
        ShortString fault = string_format("differs from the size of its partner, [%g, %g]",
                                          (double)partner->width, (double)partner->height);
        refuse(parsed, entity, "size", fault.text);
    }
}

static void link_dropper(ParsedLevel *parsed, EntityId entity) {
    EntityDef *body = &parsed->entities[parsed->entities[entity].drops];
    if (!entity_traits[body->type].is_body)
        refuse(parsed, entity, "drops", "is not a body, such as a cube or ball");
    else if (body->dropper != ENTITY_NONE)
        refuse(parsed, entity, "drops", "has a dropper already");
    else
        body->dropper = entity;
}

/* Checks the references between entities, and tells each body its dropper. */
static void link_entities(ParsedLevel *parsed) {
    bool any_dropper_unread = false;
    for (EntityId entity = 0; entity < parsed->entity_count; entity++) {
        const EntityDef *def = &parsed->entities[entity];
        bool names_one =
            def->partner != ENTITY_NONE && parsed->entities[def->partner].type != ENTITY_TYPE_COUNT;
        if (def->type == ENTITY_DOORWAY && names_one)
            link_doorway(parsed, entity);
        if (def->type == ENTITY_DROPPER && names_one)
            link_dropper(parsed, entity);
        any_dropper_unread |= def->type == ENTITY_TYPE_COUNT || (def->type == ENTITY_DROPPER && !names_one);
    }
    for (EntityId entity = 0; entity < parsed->entity_count; entity++) {
        const EntityDef *def = &parsed->entities[entity];
        if (parsed->origins[entity].is_valid && entity_traits[def->type].is_body && !def->has_at &&
            def->dropper == ENTITY_NONE && !(any_dropper_unread && def->id))
            json_error(parsed->source, parsed->origins[entity].json,
                       "this %s is missing the key \"at\", and no dropper drops it",
                       entity_traits[def->type].name);
    }
}

/* The sine of the least angle between `up` and `facing`, and of the most that an upright entity may lean. */
#define LEAST_SINE 0.01f

/* What leans less than this lies level, as in basis_facing, and has its top to the north of its file. */
#define LEVEL_SINE 1e-3f

static bool orient(ParsedLevel *parsed, EntityId entity) {
    EntityDef *def = &parsed->entities[entity];
    const EntityTraits *traits = &entity_traits[def->type];
    if (vec_length(def->facing) == 0)
        return true;
    if (traits->is_upright && fabsf(def->facing.y) > LEAST_SINE) {
        const Json *value = parsed_entity_key(parsed, entity, "facing");
        return json_error(parsed->source, value, "a %s stands upright, so it cannot face %s", traits->name,
                          json_quote(parsed->source, value).text);
    }
    if (vec_length(def->up) == 0 && vec_length(vec_horizontal(def->facing)) < LEVEL_SINE)
        def->up = relocate_direction(parsed_file_of(parsed, parsed->origins[entity].json), VEC_NORTH);
    if (vec_length(def->up) > 0 && vec_length(vec_cross(def->up, def->facing)) < LEAST_SINE)
        return refuse(parsed, entity, "up", "lies along \"facing\", so it cannot say where the top is");
    def->up = basis_facing(def->facing, def->up).axis[AXIS_UP];
    return true;
}

/* A depth that is over the top of its box by less than this is rounding, and means "full". */
#define BRIM_TOLERANCE 1e-3f

static bool check_depths(ParsedLevel *parsed, EntityId entity) {
    static const char *const keys[] = {"depth", "mark", "tide"};
    EntityDef *def = &parsed->entities[entity];
    float *const depths[] = {&def->depth, &def->mark, &def->tide};
    const float height = aabb_size(def->box).y;
    bool is_valid = true;
    for (int i = 0; i < COUNT_OF(keys); i++) {
        if (*depths[i] > height + BRIM_TOLERANCE)
            is_valid = refuse(parsed, entity, keys[i],
                              string_format("is over the top of the basin, whose box is %g high; a depth is "
                                            "measured from the box's floor",
                                            (double)height)
                                  .text);
        *depths[i] = float_min(*depths[i], height);
    }
    if (!json_member(parsed->source, parsed->origins[entity].json, "tide"))
        def->tide = NO_TIDE;
    return is_valid;
}

static bool check_path(ParsedLevel *parsed, EntityId entity) {
    const EntityDef *def = &parsed->entities[entity];
    if (entity_is_float(def))
        return def->path.count == 0 ||
               refuse(parsed, entity, "path", "cannot be a float's path: it goes where the water takes it");
    return def->path.count > 0 || json_error(parsed->source, parsed->origins[entity].json,
                                             "this platform is missing the key \"path\"");
}

static bool check_axial(ParsedLevel *parsed, EntityId entity, const char *key, vec3s direction) {
    vec3s size = vec_abs(direction);
    return size.x + size.y + size.z == size.raw[vec_largest_axis(size)] ||
           refuse(parsed, entity, key, "is not along an axis, as the sides of its box are");
}

static bool check_stairs(ParsedLevel *parsed, EntityId entity) {
    const EntityDef *def = &parsed->entities[entity];
    return check_axial(parsed, entity, "facing", def->facing) &&
           object_check_limit(parsed->source, parsed->origins[entity].json, stairs_step_count(def),
                              "steps in one flight", STAIRS_MAX_STEPS);
}

/* Only a surface's taking of portals can differ from side to side: a ray that one side stops, the other does.
 */
static bool check_sides(ParsedLevel *parsed, EntityId entity) {
    const EntityDef *def = &parsed->entities[entity];
    if (def->back != def->surface &&
        !(panel_has_surface(def, SURFACE_WHITE) && panel_has_surface(def, SURFACE_DARK)))
        return refuse(parsed, entity, "back",
                      "cannot be this flap's back: two sides that differ are white and dark");
    return check_axial(parsed, entity, "facing", def->facing);
}

static bool check_shaft(ParsedLevel *parsed, EntityId entity) {
    const EntityDef *def = &parsed->entities[entity];
    if (vec_length(def->shaft) == 0)
        return true;
    if (entity_is_float(def))
        return refuse(parsed, entity, "shaft", "cannot be a float's shaft: only water moves it");
    if (!check_axial(parsed, entity, "shaft", def->shaft))
        return false;
    for (int i = 0; i < def->path.count; i++)
        if (vec_length(vec_reject(parsed->path_points.items[def->path.first + i], def->shaft)) > 0)
            return refuse(parsed, entity, "path", "leaves the line of the \"shaft\"");
    return true;
}

/* Checks what the keys of one type say of each other. */
static bool check_own_keys(ParsedLevel *parsed, EntityId entity) {
    switch (parsed->entities[entity].type) {
    case ENTITY_STAIRS:
        return check_stairs(parsed, entity);
    case ENTITY_FLAP:
        return check_sides(parsed, entity);
    case ENTITY_PLATFORM:
        return check_path(parsed, entity) && check_shaft(parsed, entity);
    case ENTITY_BASIN:
        return check_depths(parsed, entity);
    default:
        return true;
    }
}

static bool read_entity(ParsedLevel *parsed, EntityId entity) {
    EntityDef *def = &parsed->entities[entity];
    const Json *object = parsed->origins[entity].json;
    if (def->type == ENTITY_TYPE_COUNT || !object_read(parsed, object, entity_object_types[def->type], def))
        return false;
    const EntityTraits *traits = &entity_traits[def->type];
    def->has_at = json_member(parsed->source, object, "at") != NULL;
    def->box = aabb_between(def->box.min, def->box.max);
    def->mount = vec_length(def->mount) > 0 ? def->mount : VEC_UP;
    def->target_normal = VEC_UP;
    if (def->keeps_portals && !json_member(parsed->source, object, "surface"))
        def->surface = SURFACE_WHITE;
    def->keeps_portals |= entity_is_float(def) && def->surface == SURFACE_WHITE;
    def->back = json_member(parsed->source, object, "back") ? def->back : def->surface;
    if (def->type == ENTITY_PICKUP)
        def->gun += GUN_BLUE; /* its words leave out "none" */
    if (traits->counts_down)
        def->seconds = float_max(def->seconds, TICK_SECONDS);
    return orient(parsed, entity) &&
           (!traits->needs_volume || object_check_volume(parsed->source, object, traits->name, def->box)) &&
           check_own_keys(parsed, entity);
}

/* `list` is where errors of the entities as a whole are reported. */
static void read_entities(ParsedLevel *parsed, const Json *list) {
    int count = 0;
    for (const ParsedFile *file = parsed->files.items; file < parsed->files.items + parsed->files.count;
         file++)
        count += file->header.entities ? file->header.entities->count : 0;
    if (!list || !object_check_limit(parsed->source, list, count, "entities", LIMIT_ENTITIES))
        return;
    parsed->entities = ARENA_NEW(parsed->source->arena, EntityDef, count);
    parsed->origins = ARENA_NEW(parsed->source->arena, EntityOrigin, count);
    name_entities(parsed, list);
    int body_count = 0, bridge_count = 0, step_count = 0, sign_count = 0;
    for (EntityId entity = 0; entity < parsed->entity_count; entity++) {
        int type = parsed->entities[entity].type;
        parsed->origins[entity].is_valid = read_entity(parsed, entity);
        body_count += entity_traits[type].is_body;
        bridge_count += type == ENTITY_BRIDGE;
        sign_count += type == ENTITY_SIGN && parsed->entities[entity].text;
        if (type == ENTITY_STAIRS && parsed->origins[entity].is_valid)
            step_count += stairs_step_count(&parsed->entities[entity]);
    }
    object_check_limit(parsed->source, list, body_count, "moving bodies", LIMIT_BODIES);
    object_check_limit(parsed->source, list, bridge_count, "bridges", LIMIT_BRIDGES);
    object_check_limit(parsed->source, list, step_count, "steps of stairs", LIMIT_STEPS);
    object_check_limit(parsed->source, list, sign_count, "signs with their own text", LIMIT_WORDED_SIGNS);
    link_entities(parsed);
}

static bool check_shape_count(ParsedLevel *parsed) {
    const Json *longest = NULL;
    int count = 0;
    for (const ParsedFile *file = parsed->files.items; file < parsed->files.items + parsed->files.count;
         file++) {
        const Json *lists[] = {file->header.rooms, file->header.solids, file->header.panels};
        for (int i = 0; i < COUNT_OF(lists); i++) {
            count += lists[i] ? lists[i]->count : 0;
            longest = lists[i] && (!longest || lists[i]->count > longest->count) ? lists[i] : longest;
        }
    }
    return object_check_limit(parsed->source, longest, count, "rooms, solids and panels", LIMIT_SHAPES);
}

/* `rooms` is where the lack of any is reported. */
static bool read_all_shapes(ParsedLevel *parsed, const Json *rooms) {
    if (!check_shape_count(parsed))
        return false;
    bool is_valid = true;
    for (int file = -1; (file = includes_next_to_apply(parsed, file)) >= 0;) {
        const LevelHeader *header = &parsed->files.items[file].header;
        is_valid &= object_read_shapes(parsed, header->rooms, &room_type, &parsed->rooms);
        is_valid &= object_read_shapes(parsed, header->solids, &solid_type, &parsed->solids);
        is_valid &= object_read_shapes(parsed, header->panels, &panel_type, &parsed->panels);
    }
    if (rooms && parsed->rooms.count == 0)
        return json_error(parsed->source, rooms, "the level needs at least one room");
    return is_valid && rooms;
}

/* A `next` that is missing is only a warning, but nothing in a pack may so much as name a file outside it. */
static void check_next(ParsedLevel *parsed) {
    const LevelInput *input = parsed->input;
    const char *next = parsed->text.items + parsed->header.next;
    if (!input || !input->read || !*next || strlen(next) > LIMIT_FILE_NAME_BYTES)
        return;
    SideFile file = input->read(input->context, parsed->source->arena, next, SIDE_FILE_NO_BYTES);
    const Json *value = json_member(parsed->source, parsed->root, "next");
    if (file.is_outside && value)
        json_error(parsed->source, value, "%s %s", json_quote(parsed->source, value).text, file.fault);
}

/* Makes `hints` one run of all that are not empty, with `hint` first. */
static void gather_hints(ParsedLevel *parsed) {
    LevelHeader *header = &parsed->header;
    const char *old_text = parsed->text.items, *hint = old_text + header->hint;
    Span all = {header->hint, *hint != 0};
    if (header->hints.count > 0) {
        all.first = *hint ? parsed_add_text(parsed, hint) : parsed->text.count;
        hint = old_text + header->hints.first;
    }
    for (int i = 0; i < header->hints.count; i++, hint += strlen(hint) + 1) {
        if (*hint)
            parsed_add_text(parsed, hint);
        all.count += *hint != 0;
    }
    header->hints = all.count > 0 ? all : (Span){0};
}

void level_parse(ParsedLevel *parsed, SourceFile *source, const Json *root, const LevelInput *input) {
    *parsed =
        (ParsedLevel){.source = source, .input = input, .root = root, .header.sea_level = SEA_LEVEL_UNSET};
    parsed_add_text(parsed, "");
    if (!includes_expand(parsed, root))
        return;
    check_next(parsed);
    look_read_finishes(parsed);
    gather_hints(parsed);
    const LevelHeader *header = &parsed->header;
    parsed->shapes_are_valid = read_all_shapes(parsed, header->rooms ? header->rooms : header->includes);
    read_entities(parsed, header->entities ? header->entities : header->includes);
    look_read_horizon(parsed);
}
