/* Writes a level's JSON as a person would: an entry to a line, with lengths to the millimetre. */
#pragma once

#include "base/core/list.h"
#include "base/math/aabb.h"
#include "base/text/string_view.h"

/* One of a level's lists, such as its rooms. Each write_ function adds a key to the entry that was begun
 * last. */
typedef struct EntryList {
    Arena *arena;
    int count;
    bool starts_group; /* the next entry follows a blank line */
    bool has_keys;     /* of the last entry */
    LIST(char) text;
} EntryList;

void entry_begin(EntryList *list);

/* Moves all of `more` to the end of `list`, as a group of its own. */
void entry_list_append(EntryList *list, const EntryList *more);

/* The value is JSON already. */
PRINTF_LIKE(3) void write_json(EntryList *list, const char *key, const char *format, ...);

void write_text(EntryList *list, const char *key, const char *text);
void write_number(EntryList *list, const char *key, float number);
void write_point(EntryList *list, const char *key, vec3s point);
void write_points(EntryList *list, const char *key, const vec3s *points, int count);
void write_direction(EntryList *list, const char *key, vec3s axis);
void write_box(EntryList *list, Aabb box);

typedef struct LevelText {
    const char *name, *note; /* the note may be empty */
    EntryList rooms, solids, panels, entities;
} LevelText;

const char *level_text_print(Arena *arena, const LevelText *level);
