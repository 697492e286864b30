#include "compiler/p2c/level_writer.h"

#include <cJSON.h>

#include "base/text/short_string.h"
#include "compiler/format/schema.h"

#define MILLIMETRES 1000.0

static void put(EntryList *list, const char *text) {
    LIST_APPEND(list->arena, list->text, text, (int)strlen(text));
}

/* An entry is closed by whatever follows it. */
static void separate(EntryList *list) {
    if (list->count > 0)
        put(list, list->starts_group ? " },\n\n" : " },\n");
    list->starts_group = list->has_keys = false;
}

void entry_begin(EntryList *list) {
    separate(list);
    put(list, "    {");
    list->count++;
}

void entry_list_append(EntryList *list, const EntryList *more) {
    if (more->count == 0)
        return;
    list->starts_group = true;
    separate(list);
    LIST_APPEND(list->arena, list->text, more->text.items, more->text.count);
    list->count += more->count;
}

static void put_key(EntryList *list, const char *key) {
    put(list, string_format("%s \"%s\": ", list->has_keys ? "," : "", key).text);
    list->has_keys = true;
}

void write_json(EntryList *list, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_key(list, key);
    put(list, arena_vformat(list->arena, format, arguments));
    va_end(arguments);
}

static const char *as_json_string(Arena *arena, const char *text) {
    cJSON *string = cJSON_CreateString(text);
    char *printed = cJSON_PrintUnformatted(string);
    const char *copy = arena_copy_string(arena, printed ? printed : "\"\"");
    cJSON_free(printed);
    cJSON_Delete(string);
    return copy;
}

void write_text(EntryList *list, const char *key, const char *text) {
    put_key(list, key);
    put(list, as_json_string(list->arena, text));
}

/* Adding zero takes the sign off a zero. */
static double rounded(float number) {
    return round((double)number * MILLIMETRES) / MILLIMETRES + 0.0;
}

static void put_point(EntryList *list, vec3s point) {
    put(list,
        string_format("[%.10g, %.10g, %.10g]", rounded(point.x), rounded(point.y), rounded(point.z)).text);
}

void write_number(EntryList *list, const char *key, float number) {
    write_json(list, key, "%.10g", rounded(number));
}

void write_point(EntryList *list, const char *key, vec3s point) {
    put_key(list, key);
    put_point(list, point);
}

void write_points(EntryList *list, const char *key, const vec3s *points, int count) {
    put_key(list, key);
    for (int i = 0; i < count; i++) {
        put(list, i == 0 ? "[" : ", ");
        put_point(list, points[i]);
    }
    put(list, "]");
}

void write_direction(EntryList *list, const char *key, vec3s axis) {
    write_text(list, key, direction_word(axis));
}

void write_box(EntryList *list, Aabb box) {
    write_point(list, "min", box.min);
    write_point(list, "max", box.max);
}

static void put_list(EntryList *page, const char *key, const EntryList *list) {
    if (list->count == 0)
        return;
    put(page, string_format(",\n  \"%s\": [\n", key).text);
    LIST_APPEND(page->arena, page->text, list->text.items, list->text.count);
    put(page, " }\n  ]");
}

const char *level_text_print(Arena *arena, const LevelText *level) {
    EntryList page = {arena};
    put(&page, string_format("{\n  \"format\": %d,\n  \"name\": ", LEVEL_FORMAT).text);
    put(&page, as_json_string(arena, level->name));
    if (*level->note) {
        put(&page, ",\n  \"note\": ");
        put(&page, as_json_string(arena, level->note));
    }
    put_list(&page, "rooms", &level->rooms);
    put_list(&page, "solids", &level->solids);
    put_list(&page, "panels", &level->panels);
    put_list(&page, "entities", &level->entities);
    put(&page, "\n}\n");
    LIST_PUSH(arena, page.text, 0);
    return page.text.items;
}
