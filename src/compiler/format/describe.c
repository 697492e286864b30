#include "compiler/format/describe.h"

#include <cJSON.h>
#include <string.h>

#include "compiler/format/object_reader.h"

#define REFER(name) "{\"$ref\": \"#/definitions/" name "\"}"
#define ONE_OR_LIST(item) "{\"anyOf\": [" item ", {\"type\": \"array\", \"items\": " item "}]}"
#define NUMBERS(count, limits)                                                                               \
    "\"type\": \"array\", \"minItems\": " count ", \"maxItems\": " count                                     \
    ", \"items\": {\"type\": \"number\"" limits "}"
#define POINTS(least) "{\"type\": \"array\", \"minItems\": " least ", \"items\": " REFER("point") "}"

/* clang-format off */
/* For each kind of value: its name in the reference, and the part of its schema that all its keys share. */
static const struct {
    const char *noun, *schema;
} kinds[VALUE_KIND_COUNT] = {
    [VALUE_IGNORED] = {"anything", "{}"},
    [VALUE_TEXT] = {"text", "{\"type\": \"string\"}"},
    [VALUE_TEXTS] = {"list of text", ONE_OR_LIST("{\"type\": \"string\"}")},
    [VALUE_ID] = {"id", REFER("id")},
    [VALUE_TYPE] = {"type", "{}"},
    [VALUE_BOOLEAN] = {"`true` or `false`", "{\"type\": \"boolean\"}"},
    [VALUE_NUMBER] = {"number", "{\"type\": \"number\"}"},
    [VALUE_BEARING] = {"number", "{\"type\": \"number\"}"},
    [VALUE_ORDINAL] = {"whole number", "{\"type\": \"integer\"}"},
    [VALUE_COUNT] = {"whole number", "{\"type\": \"integer\"}"},
    [VALUE_WORD] = {"", "{}"},
    [VALUE_POINT] = {"point", REFER("point")},
    [VALUE_VECTOR] = {"`[x, y, z]`", REFER("point")},
    [VALUE_DIRECTION] = {"direction", REFER("direction")},
    [VALUE_LINE] = {"two points",
                    "{\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, \"items\": " REFER("point") "}"},
    [VALUE_SIZE] = {"`[width, height]`", "{" NUMBERS("2", "") "}"},
    [VALUE_COLOR] = {"`[r, g, b]` from 0 to 1, or `\"#rrggbb\"`",
                     "{\"anyOf\": [{" NUMBERS("3", ", \"minimum\": 0, \"maximum\": 1") "},"
                     " {\"type\": \"string\", \"pattern\": \"^#[0-9a-fA-F]{6}$\"}]}"},
    [VALUE_REFERENCE] = {"id", REFER("id")},
    [VALUE_CONDITIONS] = {"signals", ONE_OR_LIST("{\"type\": \"string\"}")},
    [VALUE_MOVERS] = {"list of ids, or of ", ONE_OR_LIST("{\"anyOf\": [" REFER("moving_type") ", " REFER("id") "]}")},
    [VALUE_PATH] = {"list of `[x, y, z]`", POINTS("1")},
    [VALUE_HULL] = {"list of points", POINTS("4")},
    [VALUE_MODEL] = {"", "{}"},
    [VALUE_FINISH] = {"[finish](look.md#finishes)", "{\"type\": \"string\"}"},
    [VALUE_SCALE] = {"number or `[x, y, z]`", "{\"type\": [\"number\", \"array\"], \"minItems\": 3, \"maxItems\": 3,"
                                              " \"items\": {\"type\": \"number\"}}"},
    [VALUE_MUSIC_FILE] = {"path", "{\"type\": \"string\"}"},
    [VALUE_OBJECTS] = {"list", "{\"type\": \"array\"}"},
};

static const char definitions_json[] =
    "{\"point\": {" NUMBERS("3", ", \"minimum\": -1024, \"maximum\": 1024") "},"
    " \"direction\": {\"anyOf\": [{\"enum\": [\"north\", \"south\", \"east\", \"west\", \"up\", \"down\"]},"
    "                             {" NUMBERS("3", "") "}]},"
    " \"id\": {\"type\": \"string\", \"pattern\": \"^[^!]\"}}";
/* clang-format on */

static const ObjectType *const part_types[] = {&room_type,     &solid_type,   &panel_type, &finish_type,
                                               &landmark_type, &include_type, &pack_type};

typedef LIST(char) DescriptionText;

/* The fixed words that a key takes, ending with NULL; NULL if it takes none. */
static const char *const *words_of(Arena *arena, const SchemaKey *key) {
    if (key->kind == VALUE_MOVERS)
        return entity_type_words(ARENA_NEW(arena, const char *, ENTITY_TYPE_COUNT + 1), true);
    if (key->kind != VALUE_MODEL)
        return key->words;
    ParsedLevel parsed = {.source = &(SourceFile){.arena = arena}};
    return prop_model_names(&parsed);
}

/* The key's default as JSON, or an empty string. */
static ShortString default_of(const SchemaKey *key) {
    const float *values = key->fallback;
    if (key->requirement != KEY_DEFAULT)
        return (ShortString){""};
    if (key->kind == VALUE_BOOLEAN)
        return string_format("%s", values[0] != 0 ? "true" : "false");
    if (key->kind == VALUE_SIZE)
        return string_format("[%g, %g]", (double)values[0], (double)values[1]);
    if (key->kind == VALUE_WORD)
        return string_format("\"%s\"", key->words[(int)values[0]]);
    if (key->kind == VALUE_DIRECTION && describe_direction(vec(values[0], values[1], values[2])))
        return string_format("\"%s\"", describe_direction(vec(values[0], values[1], values[2])));
    if (key->kind == VALUE_NUMBER || key->kind == VALUE_BEARING || key->kind == VALUE_ORDINAL ||
        key->kind == VALUE_SCALE)
        return string_format("%g", (double)values[0]);
    return string_format("[%g, %g, %g]", (double)values[0], (double)values[1], (double)values[2]);
}

static void add_words(cJSON *schema, const char *name, const char *const *words) {
    cJSON *list = cJSON_AddArrayToObject(schema, name);
    for (; *words; words++)
        cJSON_AddItemToArray(list, cJSON_CreateString(*words));
}

static void add_enum(cJSON *schema, const char *const *words) {
    add_words(schema, "enum", words);
}

/* Adds a member whose value is given as JSON text. */
PRINTF_LIKE(3) static void add_json(cJSON *schema, const char *name, const char *format, ...) {
    FORMAT_ARGUMENTS(json, format);
    cJSON_AddItemToObject(schema, name, cJSON_Parse(json.text));
}

static cJSON *key_schema(Arena *arena, const ObjectType *type, const SchemaKey *key) {
    cJSON *schema = cJSON_Parse(kinds[key->kind].schema);
    cJSON_AddStringToObject(schema, "description", key->description);
    if (key->kind == VALUE_TYPE)
        cJSON_AddStringToObject(schema, "const", type->name);
    if (key->kind == VALUE_WORD || key->kind == VALUE_MODEL)
        add_enum(schema, words_of(arena, key));
    if (key->kind == VALUE_FINISH) /* a level may have others */
        add_words(schema, "examples", finish_words);
    if (key->kind == VALUE_OBJECTS)
        add_json(schema, "items", REFER("%s"), key->items ? key->items->name : "entity");
    if (key->low < key->high || key->kind == VALUE_ORDINAL) {
        cJSON *number = key->kind == VALUE_SIZE ? cJSON_GetObjectItem(schema, "items") : schema;
        add_json(number, "minimum", "%g", (double)key->low);
        add_json(number, "maximum", "%g", (double)key->high);
    }
    if (key->requirement == KEY_DEFAULT)
        add_json(schema, "default", "%s", default_of(key).text);
    return schema;
}

static void require_either(cJSON *schema, const char *key, const char *other) {
    cJSON *rules = cJSON_GetObjectItem(schema, "allOf"), *rule = cJSON_CreateObject();
    add_json(rule, "anyOf", "[{\"required\": [\"%s\"]}, {\"required\": [\"%s\"]}]", key, other);
    cJSON_AddItemToArray(rules ? rules : cJSON_AddArrayToObject(schema, "allOf"), rule);
}

static void add_object(Arena *arena, cJSON *schema, const ObjectType *type) {
    cJSON_AddStringToObject(schema, "description", type->description);
    cJSON_AddStringToObject(schema, "type", "object");
    cJSON *required = cJSON_AddArrayToObject(schema, "required"),
          *keys = cJSON_AddObjectToObject(schema, "properties");
    const SchemaKey *key;
    for (int i = 0; (key = object_key(type, i)); i++) {
        cJSON_AddItemToObject(keys, key->name, key_schema(arena, type, key));
        if (key->unless)
            require_either(schema, key->name, key->unless);
        else if (key->requirement == KEY_REQUIRED)
            cJSON_AddItemToArray(required, cJSON_CreateString(key->name));
    }
    cJSON_AddFalseToObject(schema, "additionalProperties");
    if (type == &panel_type)
        add_json(schema, "anyOf",
                 "[{\"required\": [\"surface\"]}, {\"required\": [\"finish\"]}, {\"required\": [\"trim\"]}]");
    if (type == &solid_type)
        add_json(schema, "oneOf", "[{\"required\": [\"min\", \"max\"]}, {\"required\": [\"points\"]}]");
}

/* The schema picks an entity's definition by `type`, with if and then. With `oneOf`, an editor could not tell
 * which definition's errors to show. */
static void add_entities(Arena *arena, cJSON *definitions) {
    cJSON *entity = cJSON_AddObjectToObject(definitions, "entity");
    cJSON_AddStringToObject(entity, "type", "object");
    add_json(entity, "required", "[\"type\"]");
    const char *words[ENTITY_TYPE_COUNT + 1];
    cJSON *type_key = cJSON_AddObjectToObject(cJSON_AddObjectToObject(entity, "properties"), "type");
    cJSON_AddStringToObject(type_key, "description", object_key(entity_object_types[0], 0)->description);
    add_enum(type_key, entity_type_words(words, false));
    cJSON *meanings = cJSON_AddArrayToObject(type_key, "enumDescriptions");
    cJSON *cases = cJSON_AddArrayToObject(entity, "allOf");
    for (int i = 0; i < ENTITY_TYPE_COUNT; i++) {
        const ObjectType *type = entity_object_types[i];
        cJSON_AddItemToArray(meanings, cJSON_CreateString(type->description));
        cJSON *choice = cJSON_CreateObject();
        add_json(choice, "if", "{\"required\": [\"type\"], \"properties\": {\"type\": {\"const\": \"%s\"}}}",
                 type->name);
        add_json(choice, "then", REFER("%s"), type->name);
        cJSON_AddItemToArray(cases, choice);
        add_object(arena, cJSON_AddObjectToObject(definitions, type->name), type);
    }
    add_enum(cJSON_AddObjectToObject(definitions, "moving_type"), entity_type_words(words, true));
}

static void put(Arena *arena, DescriptionText *page, const char *text) {
    LIST_APPEND(arena, *page, text, (int)strlen(text));
}

const char *describe_as_schema(Arena *arena) {
    cJSON *schema = cJSON_CreateObject(), *definitions = cJSON_Parse(definitions_json);
    cJSON_AddStringToObject(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(schema, "title", "Postern level");
    cJSON_AddTrueToObject(schema, "allowComments"); /* these two are for Visual Studio Code */
    cJSON_AddTrueToObject(schema, "allowTrailingCommas");
    add_object(arena, schema, &level_type);
    for (int i = 0; i < COUNT_OF(part_types); i++)
        add_object(arena, cJSON_AddObjectToObject(definitions, part_types[i]->name), part_types[i]);
    add_entities(arena, definitions);
    cJSON_AddItemToObject(schema, "definitions", definitions);

    char *text = cJSON_Print(schema);
    const char *page = arena_format(arena, "%s\n", text ? text : "");
    cJSON_free(text);
    cJSON_Delete(schema);
    return page;
}

static ShortString key_row(Arena *arena, const SchemaKey *key) {
    ShortString row = string_format("| `%s` | %s", key->name,
                                    key->words == surface_words ? "surface" : kinds[key->kind].noun);
    const char *const *words = key->words == surface_words ? NULL : words_of(arena, key);
    for (int i = 0; words && words[i]; i++)
        string_append(&row, "%s`%s`", i > 0 ? ", " : "", words[i]);
    if (key->low < key->high)
        string_append(&row, ", %g to %g", (double)key->low, (double)key->high);
    string_append(&row, key->requirement == KEY_DEFAULT ? " | `%s`" : " | %s",
                  key->requirement == KEY_REQUIRED ? "required" : default_of(key).text);
    if (key->unless)
        string_append(&row, " without `%s`", key->unless);
    string_append(&row, " | %s |\n", key->description);
    return row;
}

static void put_section(Arena *arena, DescriptionText *page, const ObjectType *type) {
    ShortString head = string_format("\n### %s\n\n%s", type->name, type->description);
    if (type->signal)
        string_append(&head, " Its signal is on %s.", type->signal);
    put(arena, page, head.text);
    put(arena, page, "\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n");
    for (const SchemaKey *key = type->keys; key->name; key++)
        put(arena, page, key_row(arena, key).text);
}

static void put_props(Arena *arena, DescriptionText *page) {
    ParsedLevel parsed = {.source = &(SourceFile){.arena = arena}};
    prop_model_names(&parsed);
    put(arena, page,
        "\n## Props\n\nThe size of each model's solid part at yaw 0, in metres.\n\n"
        "| Model | East to west | High | North to south |\n|---|---|---|---|\n");
    for (const PropModel *model = parsed.models.items; model < parsed.models.items + parsed.models.count;
         model++) {
        Aabb all = AABB_EMPTY;
        for (int i = 0; i < model->pieces.count; i++)
            all = aabb_union(all, parsed_shape_bounds(&parsed, &model->pieces.items[i]));
        vec3s size = vec_sub(all.max, all.min);
        ShortString row = string_format("| `%s` | %.3g | %.3g | %.3g |\n", model->name, (double)size.x,
                                        (double)size.y, (double)size.z);
        put(arena, page, row.text);
    }
}

const char *describe_as_reference(Arena *arena) {
    DescriptionText page = {0};
    put(arena, &page,
        "# Level keys\n\n"
        "`postern schema --reference` writes this page from the compiler's own tables. [Levels](levels.md) "
        "explains\n"
        "points, directions, surfaces and signals. Any object may also have a `note`, for people.\n\n"
        "## Structure\n");
    put_section(arena, &page, &level_type);
    for (int i = 0; i < COUNT_OF(part_types); i++)
        put_section(arena, &page, part_types[i]);
    put(arena, &page,
        "\n## Entities\n\nEach has a `type`, which is one of the headings below, and may have an `id`. One "
        "that\n"
        "gives a signal may have `\"wire\": false`, which hides the wires that carry it.\n");
    for (int type = 0; type < ENTITY_TYPE_COUNT; type++)
        put_section(arena, &page, entity_object_types[type]);
    put_props(arena, &page);
    LIST_PUSH(arena, page, 0);
    return page.items;
}

const char *describe_direction(vec3s direction) {
    vec3s size = vec_abs(direction);
    return size.raw[vec_largest_axis(size)] > 0.9999f ? direction_word(direction) : NULL;
}
