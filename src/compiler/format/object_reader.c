#include "compiler/format/object_reader.h"

#include <string.h>

#include "base/text/number.h"
#include "compiler/format/relocate.h"
#include "compiler/level_limits.h"

#define MOVING_TYPE "moving type"

static bool expected(ParsedLevel *parsed, const Json *value, const char *what) {
    return json_error(parsed->source, value, "expected %s, found %s", what,
                      json_quote(parsed->source, value).text);
}

static const char *read_string(ParsedLevel *parsed, const Json *value, const char *what) {
    if (value->type == JSON_STRING)
        return json_string(parsed->source, value);
    expected(parsed, value, what);
    return NULL;
}

static bool read_finite(ParsedLevel *parsed, const Json *value, double *number) {
    if (!json_number(parsed->source, value, number))
        return expected(parsed, value, "a number");
    return isfinite(*number) || expected(parsed, value, "a finite number");
}

static bool read_between(ParsedLevel *parsed, const Json *value, float low, float high, float *field) {
    double number = 0;
    if (!read_finite(parsed, value, &number))
        return false;
    if (fabs(number) > (double)FLOAT_HUGE || (float)number < low || (float)number > high)
        return json_error(parsed->source, value, "expected a number from %g to %g, found %s", (double)low,
                          (double)high, json_quote(parsed->source, value).text);
    *field = fabs(number) < (double)FLOAT_TINY ? 0 : (float)number;
    return true;
}

static bool read_numbers(ParsedLevel *parsed, const Json *value, const char *what, int count, float low,
                         float high, float *field) {
    if (value->type != JSON_ARRAY || value->count != count)
        return expected(parsed, value, what);
    bool is_valid = true;
    JSON_EACH (item, value)
        is_valid &= read_between(parsed, item, low, high, &field[item->index]);
    return is_valid;
}

static bool read_point(ParsedLevel *parsed, const Json *value, vec3s *point) {
    if (value->type != JSON_ARRAY || value->count != 3)
        return expected(parsed, value, "three numbers, [x, y, z]");
    bool is_valid = true;
    JSON_EACH (item, value) {
        double number = 0;
        if (!read_finite(parsed, item, &number))
            is_valid = false;
        else if (fabs(number) > LIMIT_COORDINATE)
            is_valid = json_error(parsed->source, item,
                                  "the coordinate %s is over the limit of %s m from the origin",
                                  json_quote(parsed->source, item).text, string_count(LIMIT_COORDINATE).text);
        else
            point->raw[item->index] = fabs(number) < (double)FLOAT_TINY ? 0 : (float)number;
    }
    return is_valid;
}

static bool is_list_of_lists(const Json *value) {
    return value->type == JSON_ARRAY && value->count > 0 && value[1].type == JSON_ARRAY;
}

static bool read_line(ParsedLevel *parsed, const Json *value, vec3s ends[2]) {
    if (!is_list_of_lists(value) || value->count != 2)
        return expected(parsed, value, "two points, [[x, y, z], [x, y, z]]");
    bool is_valid = true;
    JSON_EACH (item, value)
        is_valid &= read_point(parsed, item, &ends[item->index]);
    return is_valid && (vec_distance(ends[0], ends[1]) >= HINGE_LEAST_LENGTH ||
                        expected(parsed, value, "two points that are apart"));
}

int object_read_word(ParsedLevel *parsed, const Json *value, const char *const *words, const char *noun) {
    const char *word = value->type == JSON_STRING ? json_string(parsed->source, value) : "";
    if (!word)
        return -1;
    for (int i = 0; words[i]; i++)
        if (ascii_compare_folded(word, words[i]) == 0)
            return i;
    if (!source_has_room(parsed->source, value->start))
        return -1;
    Choices choices = choices_for(word);
    for (int i = 0; words[i]; i++)
        choices_offer(&choices, words[i]);
    synonyms_advise(&choices, strcmp(noun, MOVING_TYPE) == 0 ? "type" : noun, words);
    json_error(parsed->source, value, "unknown %s %s%s", noun, json_quote(parsed->source, value).text,
               choices_text(&choices).text);
    return -1;
}

static bool read_direction(ParsedLevel *parsed, const Json *value, vec3s *direction) {
    if (value->type == JSON_STRING) {
        int word = object_read_word(parsed, value, direction_words, "direction");
        if (word >= 0)
            direction->raw[word / 2] = word % 2 ? -1 : 1;
        return word >= 0;
    }
    if (value->type != JSON_ARRAY || value->count != 3)
        return expected(parsed, value, "a direction such as \"north\" or [x, y, z]");
    double parts[3] = {0}, largest = 0;
    JSON_EACH (item, value) {
        if (!read_finite(parsed, item, &parts[item->index]))
            return false;
        largest = fmax(largest, fabs(parts[item->index]));
    }
    if (largest == 0)
        return expected(parsed, value, "a direction that is not zero");
    for (int i = 0; i < 3; i++)
        direction->raw[i] = fabs(parts[i]) < largest * (double)FLOAT_TINY ? 0 : (float)(parts[i] / largest);
    *direction = vec_normalize(*direction);
    return true;
}

static bool read_color(ParsedLevel *parsed, const Json *value, vec3s *color) {
    static const char what[] = "a colour, as [red, green, blue] from 0 to 1 or \"#rrggbb\"";
    if (value->type != JSON_STRING)
        return read_numbers(parsed, value, what, 3, 0, 1, color->raw);
    const char *text = json_string(parsed->source, value);
    if (!text)
        return false;
    uint64_t bytes = 0;
    if (text[0] != '#' || strlen(text) != 7 || !number_parse_hex(string_view(text + 1), &bytes))
        return expected(parsed, value, what);
    for (int i = 0; i < 3; i++)
        color->raw[i] = (float)(bytes >> (16 - 8 * i) & 0xff) / 255;
    return true;
}

static bool read_ordinal(ParsedLevel *parsed, const Json *value, const SchemaKey *key, int32_t *field) {
    double number = 0;
    if (!read_finite(parsed, value, &number))
        return false;
    ShortString choices = {""};
    for (int choice = 1; choice <= (int)key->high; choice++) {
        if (number == choice) {
            *field = choice - 1;
            return true;
        }
        string_append(&choices, "%s%d", choice > 1 ? " or " : "", choice);
    }
    return expected(parsed, value, choices.text);
}

static bool read_count(ParsedLevel *parsed, const Json *value, const SchemaKey *key, int32_t *field) {
    float number = 0;
    if (!read_between(parsed, value, key->low, key->high, &number))
        return false;
    *field = (int32_t)number;
    return (float)*field == number || expected(parsed, value, "a whole number");
}

bool object_check_limit(SourceFile *source, const Json *list, int count, const char *noun, int limit) {
    return count <= limit || json_error(source, list, "%s %s are over the limit of %s",
                                        string_count(count).text, noun, string_count(limit).text);
}

/* Reads a list of items, or one item that stands alone. */
static bool read_each(ParsedLevel *parsed, const Json *value,
                      bool (*read)(ParsedLevel *, const Json *, void *), void *field) {
    if (value->type != JSON_ARRAY)
        return read(parsed, value, field);
    if (!object_check_limit(parsed->source, value, value->count, "items in a list", LIMIT_LIST_ITEMS))
        return false;
    bool is_valid = true;
    JSON_EACH (item, value)
        is_valid &= source_has_room(parsed->source, item->start) && read(parsed, item, field);
    return is_valid;
}

static void add_condition(ParsedLevel *parsed, Span *span, Condition condition) {
    span->first = parsed->conditions.count - span->count++;
    LIST_PUSH(parsed->source->arena, parsed->conditions, condition);
}

static bool read_condition(ParsedLevel *parsed, const Json *value, void *field) {
    const char *id = read_string(parsed, value, "an id or \"!id\"");
    if (!id)
        return false;
    bool negated = id[0] == '!';
    EntityId entity = parsed_find_entity(parsed, value, id + negated);
    if (entity == ENTITY_NONE || parsed->entities[entity].type == ENTITY_TYPE_COUNT)
        return false;
    const EntityTraits *traits = &entity_traits[parsed->entities[entity].type];
    if (!traits->gives_signal)
        return json_error(parsed->source, value, "%s names an entity of type %s, which gives no signal",
                          json_quote(parsed->source, value).text, traits->name);
    add_condition(parsed, field, (Condition){entity, negated});
    return true;
}

/* Reports a word that is neither a type nor an id, and suggests from both. */
static bool refuse_mover(ParsedLevel *parsed, const Json *value) {
    const char **words = ARENA_NEW(parsed->source->arena, const char *, ENTITY_TYPE_COUNT + LIMIT_BODIES + 1);
    int count = 0;
    for (entity_type_words(words, true); words[count];)
        count++;
    for (EntityId entity = 0; entity < parsed->entity_count && count < ENTITY_TYPE_COUNT + LIMIT_BODIES;
         entity++)
        if (entity_traits[parsed->entities[entity].type].is_body && parsed->origins[entity].id)
            words[count++] = parsed->origins[entity].id;
    object_read_word(parsed, value, words, MOVING_TYPE);
    return false;
}

/* The name of a type means the type, even if an entity has it for an id. */
static bool read_mover(ParsedLevel *parsed, const Json *value, void *field) {
    MoverFilter *filter = field;
    const char *word = value->type == JSON_STRING ? json_string(parsed->source, value) : "";
    if (!word)
        return false;
    for (int type = 0; type < ENTITY_TYPE_COUNT; type++) {
        if (MOVER_BIT(type) && ascii_compare_folded(word, entity_traits[type].name) == 0) {
            filter->types |= MOVER_BIT(type);
            return true;
        }
    }
    EntityId entity = parsed_look_up_entity(parsed, value, word);
    if (entity == ENTITY_NONE)
        return refuse_mover(parsed, value);
    int type = parsed->entities[entity].type;
    if (type != ENTITY_TYPE_COUNT && !MOVER_BIT(type))
        return json_error(parsed->source, value, "%s names an entity of type %s, which is no player or body",
                          json_quote(parsed->source, value).text, entity_traits[type].name);
    add_condition(parsed, &filter->named, (Condition){entity});
    return true;
}

static bool read_path_point(ParsedLevel *parsed, const Json *value, void *field) {
    vec3s point = VEC_ZERO;
    if (!read_point(parsed, value, &point))
        return false;
    /* Repeated points are dropped, since a leg of no length has no direction. The start is already in the
     * list. */
    if (vec_distance(point, parsed->path_points.items[parsed->path_points.count - 1]) > 0) {
        LIST_PUSH(parsed->source->arena, parsed->path_points, point);
        ((Span *)field)->count++;
    }
    return true;
}

static bool read_path(ParsedLevel *parsed, const Json *value, Span *path) {
    if (!is_list_of_lists(value))
        return expected(parsed, value, "a list of offsets, [[x, y, z], ...]");
    *path = (Span){parsed->path_points.count, 1};
    LIST_PUSH(parsed->source->arena, parsed->path_points, VEC_ZERO);
    return read_each(parsed, value, read_path_point, path);
}

static bool read_hull(ParsedLevel *parsed, const Json *value, Span *hull) {
    if (!is_list_of_lists(value) || value->count < 4)
        return expected(parsed, value, "a list of at least 4 points, [[x, y, z], ...]");
    if (!object_check_limit(parsed->source, value, value->count, "points in a solid", LIMIT_HULL_POINTS))
        return false;
    *hull = (Span){parsed->hull_points.count, value->count};
    bool is_valid = true;
    JSON_EACH (item, value) {
        vec3s point = VEC_ZERO;
        is_valid &= read_point(parsed, item, &point);
        LIST_PUSH(parsed->source->arena, parsed->hull_points, point);
    }
    return is_valid;
}

static bool read_text(ParsedLevel *parsed, const Json *value, TextId *field) {
    const char *text = read_string(parsed, value, "text in double quotes");
    *field = text ? parsed_add_text(parsed, text) : 0;
    return text;
}

static bool read_listed_text(ParsedLevel *parsed, const Json *value, void *field) {
    Span *texts = field;
    TextId text = 0;
    if (!read_text(parsed, value, &text))
        return false;
    texts->first = texts->count++ == 0 ? text : texts->first;
    return true;
}

static bool read_reference(ParsedLevel *parsed, const Json *value, EntityId *field) {
    const char *id = read_string(parsed, value, "an id");
    *field = id ? parsed_find_entity(parsed, value, id) : ENTITY_NONE;
    return *field != ENTITY_NONE;
}

static bool read_model(ParsedLevel *parsed, const Json *value, TextId *field) {
    const char *const *words = prop_model_names(parsed);
    int word = object_read_word(parsed, value, words, "model");
    *field = word >= 0 ? parsed_add_text(parsed, words[word]) : 0;
    return word >= 0;
}

/* An Ogg file's first page has one segment, which for Vorbis starts with a packet type and the codec's name.
 */
static bool read_music_file(ParsedLevel *parsed, const Json *value, TextId *field) {
    enum { PACKET_OFFSET = 28, HEADER_BYTES = 36 };
    SideFile file = parsed_read_file(parsed, value, HEADER_BYTES);
    if (!file.bytes)
        return false;
    bool is_ogg = file.size >= HEADER_BYTES && memcmp(file.bytes, "OggS", 4) == 0;
    if (!is_ogg || memcmp(file.bytes + PACKET_OFFSET, "\1vorbis", 7) != 0)
        return json_error(parsed->source, value, "%s is %s", json_quote(parsed->source, value).text,
                          is_ogg ? "an Ogg file, but its codec is not Vorbis" : "not an Ogg Vorbis file");
    *field = parsed_add_text(parsed, file.identity);
    return true;
}

static bool read_boolean(ParsedLevel *parsed, const Json *value, int32_t *field) {
    if (value->type != JSON_BOOLEAN)
        return expected(parsed, value, "true or false");
    *field = json_is_true(parsed->source, value);
    return true;
}

static bool read_scale(ParsedLevel *parsed, const Json *value, const SchemaKey *key, vec3s *scale) {
    if (value->type == JSON_ARRAY)
        return read_numbers(parsed, value, "a number, or three as [x, y, z]", 3, key->low, key->high,
                            scale->raw);
    bool is_valid = read_between(parsed, value, key->low, key->high, &scale->x);
    *scale = vec_splat(scale->x);
    return is_valid;
}

static bool read_value(ParsedLevel *parsed, const Json *value, const SchemaKey *key, void *field) {
    switch (key->kind) {
    case VALUE_TEXT:
        return read_text(parsed, value, field);
    case VALUE_TEXTS:
        return read_each(parsed, value, read_listed_text, field);
    case VALUE_BOOLEAN:
        return read_boolean(parsed, value, field);
    case VALUE_NUMBER:
    case VALUE_BEARING:
        return read_between(parsed, value, key->low, key->high, field);
    case VALUE_ORDINAL:
        return read_ordinal(parsed, value, key, field);
    case VALUE_COUNT:
        return read_count(parsed, value, key, field);
    case VALUE_WORD:
        *(int32_t *)field =
            object_read_word(parsed, value, key->words, key->words == surface_words ? "surface" : key->name);
        return *(int32_t *)field >= 0;
    case VALUE_POINT:
        return read_point(parsed, value, field);
    case VALUE_VECTOR:
        return read_numbers(parsed, value, "three numbers, [x, y, z]", 3, -LIMIT_COORDINATE, LIMIT_COORDINATE,
                            field);
    case VALUE_DIRECTION:
        return read_direction(parsed, value, field);
    case VALUE_LINE:
        return read_line(parsed, value, field);
    case VALUE_SIZE:
        return read_numbers(parsed, value, "two numbers, [width, height]", 2, key->low, key->high, field);
    case VALUE_COLOR:
        return read_color(parsed, value, field);
    case VALUE_REFERENCE:
        return read_reference(parsed, value, field);
    case VALUE_CONDITIONS:
        return read_each(parsed, value, read_condition, field);
    case VALUE_MOVERS:
        return read_each(parsed, value, read_mover, field);
    case VALUE_PATH:
        return read_path(parsed, value, field);
    case VALUE_HULL:
        return read_hull(parsed, value, field);
    case VALUE_MODEL:
        return read_model(parsed, value, field);
    case VALUE_FINISH:
        if (!parsed->finish_names[0]) /* a file's own `finish` is read again, once all the names are known */
            return true;
        *(FinishId *)field = object_read_word(parsed, value, parsed->finish_names, "finish");
        return *(FinishId *)field >= 0;
    case VALUE_SCALE:
        return read_scale(parsed, value, key, field);
    case VALUE_MUSIC_FILE:
        return read_music_file(parsed, value, field);
    case VALUE_OBJECTS:
        *(const Json **)field = value->type == JSON_ARRAY ? value : NULL;
        return value->type == JSON_ARRAY || expected(parsed, value, "a list in [ ]");
    default:
        return true;
    }
}

typedef struct ObjectReading {
    const ObjectType *type;
    const SchemaKey *keys[OBJECT_MAX_KEYS];
    int key_count;
    uint32_t seen, filled, misspelt; /* a bit for each key */
} ObjectReading;

static void fill_default(const SchemaKey *key, void *field) {
    if (key->kind == VALUE_MOVERS) {
        for (int type = 0; type < ENTITY_TYPE_COUNT; type++)
            ((MoverFilter *)field)->types |= MOVER_BIT(type);
    } else if (key->requirement != KEY_DEFAULT) {
        return;
    } else if (key->kind == VALUE_WORD || key->kind == VALUE_ORDINAL || key->kind == VALUE_BOOLEAN) {
        *(int32_t *)field = (int32_t)key->fallback[0] - (key->kind == VALUE_ORDINAL);
    } else {
        size_t count = key->kind == VALUE_NUMBER || key->kind == VALUE_BEARING ? 1
                       : key->kind == VALUE_SIZE                               ? 2
                                                                               : 3;
        memcpy(field, key->fallback, count * sizeof(float));
    }
}

static int find_key(const ObjectReading *reading, const char *name) {
    for (int i = 0; i < reading->key_count; i++)
        if (ascii_compare_folded(name, reading->keys[i]->name) == 0)
            return i;
    return -1;
}

static void report_unknown_key(SourceFile *source, ObjectReading *reading, const Json *member,
                               const char *name) {
    Choices choices = choices_for(name);
    const char *names[OBJECT_MAX_KEYS + 1] = {0};
    for (int i = 0; i < reading->key_count; i++) {
        names[i] = reading->keys[i]->name;
        choices_offer(&choices, names[i]);
    }
    synonyms_advise(&choices, "key", names);
    for (int i = 0; i < reading->key_count; i++)
        reading->misspelt |= (uint32_t)(reading->keys[i]->name == choices_best(&choices)) << i;
    source_error(source, member->key, json_path(source, member).text, "unknown key %s in this %s%s",
                 json_quote_key(source, member).text, reading->type->name, choices_text(&choices).text);
}

static bool read_member(ParsedLevel *parsed, ObjectReading *reading, const Json *member, char *target) {
    SourceFile *source = parsed->source;
    const char *name = json_key(source, member);
    if (!name)
        return false;
    int index = find_key(reading, name);
    if (index < 0) {
        report_unknown_key(source, reading, member, name);
        return false;
    }
    if (reading->seen & 1U << index) {
        source_error(source, member->key, json_path(source, member).text, "repeated key %s",
                     json_quote_key(source, member).text);
        return false;
    }
    const SchemaKey *key = reading->keys[index];
    reading->seen |= 1U << index;
    if (member->type == JSON_NULL && key->requirement != KEY_REQUIRED)
        return true;
    reading->filled |= 1U << index;
    return read_value(parsed, member, key, target + key->offset) &&
           relocate_field(parsed, member, key, target + key->offset);
}

/* An included file need have none of a level's keys. */
static bool is_required(ParsedLevel *parsed, const Json *object, const SchemaKey *key) {
    bool is_included_root = object->parent_distance == 0 && parsed_file_of(parsed, object)->parent >= 0;
    return key->requirement == KEY_REQUIRED && !is_included_root &&
           !(key->unless && json_member(parsed->source, object, key->unless));
}

bool object_read(ParsedLevel *parsed, const Json *object, const ObjectType *type, void *target) {
    SourceFile *source = parsed->source;
    if (object->type != JSON_OBJECT)
        return json_error(source, object, "expected a %s in { }, found %s", type->name,
                          json_quote(source, object).text);

    ObjectReading reading = {.type = type};
    while ((reading.keys[reading.key_count] = object_key(type, reading.key_count)))
        reading.key_count++;

    bool is_valid = true;
    JSON_EACH (member, object) {
        if (!source_has_room(source, member->key))
            return false;
        is_valid &= read_member(parsed, &reading, member, target);
    }
    for (int i = 0; i < reading.key_count; i++) {
        const SchemaKey *key = reading.keys[i];
        if (reading.filled & 1U << i)
            continue;
        fill_default(key, (char *)target + key->offset);
        if (key->requirement == KEY_DEFAULT)
            is_valid &= relocate_field(parsed, object, key, (char *)target + key->offset);
        if (is_required(parsed, object, key) && !(reading.misspelt & 1U << i))
            is_valid = json_error(source, object, "this %s is missing the key \"%s\"", type->name, key->name);
    }
    return is_valid;
}

/* A box thinner than this has no inside. */
#define LEAST_THICKNESS 0.0009f

static const unsigned char props_json[] = {
#include "props.inc"
};

bool object_check_volume(SourceFile *source, const Json *object, const char *noun, Aabb box) {
    for (int axis = 0; axis < 3; axis++)
        if (box.max.raw[axis] - box.min.raw[axis] < LEAST_THICKNESS)
            return json_error(source, object, "this %s is flat: \"min\" and \"max\" both have %c = %g", noun,
                              "xyz"[axis], (double)box.min.raw[axis]);
    return true;
}

static bool check_solid_form(SourceFile *source, const ParsedShape *solid) {
    bool has_min = json_member(source, solid->json, "min"), has_max = json_member(source, solid->json, "max");
    if (solid->points.count > 0 && (has_min || has_max))
        return json_error(source, solid->json,
                          "a solid has either \"points\" or \"min\" and \"max\", not both");
    if (solid->points.count == 0 && !(has_min && has_max))
        return json_error(source, solid->json, "this solid is missing the key \"%s\" (or \"points\")",
                          has_min ? "max" : "min");
    return true;
}

static bool check_shape_id(ParsedLevel *parsed, const Json *object) {
    const Json *value = json_member(parsed->source, object, "id");
    const char *id = value ? read_string(parsed, value, "an id, which is text in double quotes") : NULL;
    return !value || (id && ((id[0] != 0 && id[0] != '!') ||
                             expected(parsed, value, "an id, which must not be empty or start with \"!\"")));
}

static bool read_shape(ParsedLevel *parsed, const Json *object, const ObjectType *type, ParsedShape *shape) {
    *shape = (ParsedShape){.json = object};
    shape->surface = shape->floor = shape->ceiling = SURFACE_COUNT;
    shape->finish = shape->floor_finish = shape->ceiling_finish = shape->has_trim = SHAPE_UNSET;
    bool has_valid_id = check_shape_id(parsed, object);
    if (!object_read(parsed, object, type, shape) || !has_valid_id)
        return false;
    if (!shape_has_surface(shape) && !shape_has_look(shape))
        return json_error(parsed->source, object,
                          "this panel is missing the key \"surface\" (or \"finish\")");
    shape->box = aabb_between(shape->box.min, shape->box.max);
    shape->floor = shape->floor == SURFACE_COUNT ? shape->surface : shape->floor;
    shape->ceiling = shape->ceiling == SURFACE_COUNT ? shape->surface : shape->ceiling;
    if (type == &solid_type && !check_solid_form(parsed->source, shape))
        return false;
    return type == &panel_type || shape->points.count > 0 ||
           object_check_volume(parsed->source, object, type->name, shape->box);
}

bool object_read_shapes(ParsedLevel *parsed, const Json *list, const ObjectType *type, ParsedShapes *shapes) {
    if (!list)
        return true;
    LIST_RESERVE(parsed->source->arena, *shapes, list->count);
    bool is_valid = true;
    JSON_EACH (item, list)
        is_valid &= read_shape(parsed, item, type, &shapes->items[shapes->count++]);
    return is_valid;
}

static void load_models(ParsedLevel *parsed) {
    SourceFile *level_source = parsed->source, library;
    LIST_RESERVE(level_source->arena, parsed->models, 0);
    parsed->source = &library;
    const Json *root = json_parse(&library, level_source->arena, props_json, sizeof props_json);
    if (root) {
        JSON_EACH (member, root) {
            PropModel model = {.name = json_key(&library, member)};
            if (model.name && object_read_shapes(parsed, member, &solid_type, &model.pieces))
                LIST_PUSH(library.arena, parsed->models, model);
        }
    }
    parsed->source = level_source;
    for (int i = 0; i < library.error_count; i++)
        source_error(level_source, 0, "", "data/props.json: %s: %s", library.errors[i].path,
                     library.errors[i].message);
}

const char *const *prop_model_names(ParsedLevel *parsed) {
    if (!parsed->models.items)
        load_models(parsed);
    const char **words = ARENA_NEW(parsed->source->arena, const char *, parsed->models.count + 1);
    for (int i = 0; i < parsed->models.count; i++)
        words[i] = parsed->models.items[i].name;
    return words;
}
