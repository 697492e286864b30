#include "compiler/format/parsed_level.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/text/suggestion.h"
#include "compiler/compiler.h"

TextId parsed_add_text(ParsedLevel *parsed, const char *text) {
    int size = (int)strlen(text) + 1;
    LIST_APPEND(parsed->source->arena, parsed->text, text, size);
    return parsed->text.count - size;
}

const Json *parsed_entity_key(const ParsedLevel *parsed, EntityId entity, const char *key) {
    const Json *object = parsed->origins[entity].json, *value = json_member(parsed->source, object, key);
    return value ? value : object;
}

ShortString parsed_cite_entity(const ParsedLevel *parsed, EntityId entity, EntityId subject) {
    return json_cite(parsed->source, parsed->origins[entity].json, parsed->origins[subject].json);
}

const ParsedFile *parsed_file_of(const ParsedLevel *parsed, const Json *value) {
    static const ParsedFile alone = {.name = "", .parent = -1, .prefix = ""};
    return parsed->files.count > 0 ? &parsed->files.items[source_part_at(parsed->source, value->start)]
                                   : &alone;
}

const char *parsed_prefix_id(const ParsedLevel *parsed, const Json *value, const char *id) {
    const char *prefix = parsed_file_of(parsed, value)->prefix;
    return *prefix ? arena_format(parsed->source->arena, "%s%s", prefix, id) : id;
}

/* Backslashes part folders too, so that a level from Windows loads everywhere. */
static const char *name_from_level(Arena *arena, const char *from, const char *name) {
    const char *slash = name[0] == '/' || name[0] == '\\' ? NULL : strrchr(from, '/');
    char *joined = arena_format(arena, "%.*s%s", slash ? (int)(slash + 1 - from) : 0, from, name);
    for (char *letter = joined; (letter = strchr(letter, '\\'));)
        *letter = '/';
    return joined;
}

SideFile parsed_read_file(ParsedLevel *parsed, const Json *value, size_t max_size) {
    SourceFile *source = parsed->source;
    const LevelInput *input = parsed->input;
    const char *name = value->type == JSON_STRING ? json_string(source, value) : "";
    SideFile file = {.fault = "cannot be read, since this level is not in a folder"};
    if (!name)
        return file;
    if (!*name || strlen(name) > LIMIT_FILE_NAME_BYTES)
        file.fault = "is not the name of a file";
    else if (input && input->read)
        file =
            input->read(input->context, source->arena,
                        name_from_level(source->arena, parsed_file_of(parsed, value)->name, name), max_size);
    if (!file.bytes)
        json_error(source, value, "%s %s", json_quote(source, value).text, file.fault);
    return file;
}

/* Letter case and canonical equivalence for all of Unicode. The N64 has no room for these tables. */

#define DOTTED_CAPITAL_I 0x130
#define GREEK_FINAL_SIGMA 0x3c2
#define GREEK_SIGMA 0x3c3

/* A capital sigma has two lower cases, and one must stand for both. A dotted capital I has none that folds as
 * it does, so it stays. */
static utf8proc_int32_t to_lowercase(utf8proc_int32_t character, __attribute__((unused)) void *context) {
    if (character == DOTTED_CAPITAL_I)
        return character;
    return character == GREEK_FINAL_SIGMA ? GREEK_SIGMA : utf8proc_tolower(character);
}

static const char *map(Arena *arena, const char *text, utf8proc_option_t options, utf8proc_custom_func each) {
    utf8proc_uint8_t *mapped = NULL;
    utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &mapped, UTF8PROC_NULLTERM | options, each, NULL);
    const char *copy = arena_copy_string(arena, mapped ? (const char *)mapped : text);
    free(mapped);
    return copy;
}

/* Each character in its lower case, with nothing composed or expanded. */
static const char *unicode_lowercase(Arena *arena, const char *text) {
    return map(arena, text, 0, to_lowercase);
}

const char *unicode_fold(Arena *arena, const char *text) {
    return map(arena, text, UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE, NULL);
}

static int compare_folded(const void *left, const void *right) {
    return strcmp(((const EntityName *)left)->folded, ((const EntityName *)right)->folded);
}

static int compare_spellings(const void *left, const void *right) {
    int order = compare_folded(left, right);
    return order ? order
                 : ascii_compare_folded(((const EntityName *)left)->id, ((const EntityName *)right)->id);
}

static int compare_names(const void *left, const void *right) {
    int order = compare_spellings(left, right);
    return order ? order : ((const EntityName *)left)->entity - ((const EntityName *)right)->entity;
}

/* Ids are stored in lower case, except those that fold alike, which only their spellings tell apart. */
static void store_ids(ParsedLevel *parsed) {
    const EntityName *names = parsed->names.items;
    for (int i = 0; i < parsed->names.count; i++) {
        bool has_twin = (i > 0 && compare_folded(&names[i - 1], &names[i]) == 0) ||
                        (i + 1 < parsed->names.count && compare_folded(&names[i], &names[i + 1]) == 0);
        TextId id = parsed_add_text(parsed, has_twin ? names[i].id
                                                     : unicode_lowercase(parsed->source->arena, names[i].id));
        for (char *letter = parsed->text.items + id; *letter; letter++)
            *letter = (char)ascii_lower(*letter);
        parsed->entities[names[i].entity].id = id;
    }
}

/* Of several entities with one id, only the first is listed. */
void parsed_index_ids(ParsedLevel *parsed) {
    LIST_RESERVE(parsed->source->arena, parsed->names, parsed->entity_count);
    EntityName *names = parsed->names.items;
    int count = 0;
    for (EntityId entity = 0; entity < parsed->entity_count; entity++) {
        const char *id = parsed->origins[entity].id;
        if (id)
            names[count++] = (EntityName){id, unicode_fold(parsed->source->arena, id), entity};
    }
    qsort(names, (size_t)count, sizeof *names, compare_names);
    for (int i = 0; i < count; i++) {
        if (i == 0 || compare_spellings(&names[i], &names[parsed->names.count - 1]) != 0) {
            names[parsed->names.count++] = names[i];
            continue;
        }
        const Json *value = parsed_entity_key(parsed, names[i].entity, "id");
        EntityId first = names[parsed->names.count - 1].entity;
        bool is_elsewhere =
            parsed_file_of(parsed, value) != parsed_file_of(parsed, parsed->origins[first].json);
        json_error(parsed->source, value, "duplicate id %s, which %s has already%s",
                   json_quote(parsed->source, value).text,
                   parsed_cite_entity(parsed, first, names[i].entity).text,
                   is_elsewhere ? "; give each include a \"prefix\" of its own" : "");
    }
    store_ids(parsed);
}

static EntityId find_by_whole_id(const ParsedLevel *parsed, const char *id) {
    const EntityName wanted = {
        id, strlen(id) <= ID_MAX_SPELLING_BYTES ? unicode_fold(parsed->source->arena, id) : id};
    size_t count = (size_t)parsed->names.count;
    const EntityName *found = bsearch(&wanted, parsed->names.items, count, sizeof wanted, compare_spellings);
    found = found ? found : bsearch(&wanted, parsed->names.items, count, sizeof wanted, compare_folded);
    return found ? found->entity : ENTITY_NONE;
}

EntityId parsed_look_up_entity(ParsedLevel *parsed, const Json *value, const char *id) {
    for (const ParsedFile *file = parsed_file_of(parsed, value);; file = &parsed->files.items[file->parent]) {
        EntityId found = find_by_whole_id(
            parsed, *file->prefix ? arena_format(parsed->source->arena, "%s%s", file->prefix, id) : id);
        if (found != ENTITY_NONE || !*file->prefix)
            return found;
    }
}

EntityId parsed_find_entity(ParsedLevel *parsed, const Json *value, const char *id) {
    EntityId found = parsed_look_up_entity(parsed, value, id);
    if (found != ENTITY_NONE)
        return found;
    const ParsedFile *own = parsed_file_of(parsed, value);
    Choices choices = choices_for(id);
    size_t prefix_size = strlen(own->prefix);
    for (const EntityName *name = parsed->names.items; name < parsed->names.items + parsed->names.count;
         name++)
        choices_offer(&choices,
                      name->id + (strncmp(name->id, own->prefix, prefix_size) == 0 ? prefix_size : 0));
    json_error(parsed->source, value, "no entity \"%s\"%s", string_one_line(string_view(id)).text,
               choices_text(&choices).text);
    return ENTITY_NONE;
}

EntityId level_find_any_spelling(const Level *level, const char *id) {
    EntityId found = level_find_entity(level, id);
    if (found != ENTITY_NONE || !*id)
        return found;
    Arena arena = {0};
    const char *wanted = unicode_fold(&arena, id);
    for (EntityId entity = 0; entity < level->entity_count && found == ENTITY_NONE; entity++) {
        const char *own = level_text(level, level->entities[entity].id);
        if (*own && strcmp(unicode_fold(&arena, own), wanted) == 0)
            found = entity;
    }
    arena_release(&arena);
    return found;
}
