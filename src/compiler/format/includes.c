#include "compiler/format/includes.h"

#include <string.h>

#include "compiler/format/object_reader.h"
#include "compiler/level_limits.h"

#define PREFIX_MAX_BYTES 254

typedef struct IncludeExpander {
    ParsedLevel *parsed;
    int use_count;
    bool has_failed;
    bool has_stopped; /* at a cycle or a limit, so that files which multiply are refused at once */
} IncludeExpander;

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* A file of a later format gets this one error, and not one for each key that the format has added. */
static bool is_of_later_format(SourceFile *source, const Json *root) {
    const Json *value = json_member(source, root, "format");
    double format = 0;
    if (!value || !json_number(source, value, &format) || format < LEVEL_FORMAT + 1)
        return false;
    json_error(source, value, "format %s needs a newer Postern; this one reads format %d",
               json_quote(source, value).text, LEVEL_FORMAT);
    return true;
}

static bool refuse(SourceFile *source, const Json *entry, const char *key, const char *fault) {
    const Json *value = json_member(source, entry, key);
    return json_error(source, value, "%s %s", json_quote(source, value).text, fault);
}

/* The entry's `at` and `yaw` are moved like any other keys of its file, which composes nested includes. */
static bool read_entry(ParsedLevel *parsed, const Json *entry, ParsedFile *file) {
    IncludeDef def = {0};
    int text_size = parsed->text.count;
    bool is_valid = object_read(parsed, entry, &include_type, &def);
    file->prefix = arena_copy_string(parsed->source->arena,
                                     parsed_prefix_id(parsed, entry, parsed->text.items + def.prefix));
    parsed->text.count = text_size; /* the level has no use for the entry's strings */
    file->origin = def.at;
    file->quarter_turns = ((int)def.yaw / 90 % 4 + 4) % 4;
    if (fmodf(def.yaw, 90) != 0)
        return refuse(parsed->source, entry, "yaw",
                      "is not a multiple of 90; a file is turned only by quarters");
    if (file->prefix[0] == '!')
        return refuse(parsed->source, entry, "prefix", "cannot start an id, since \"!\" negates a signal");
    if (strlen(file->prefix) > PREFIX_MAX_BYTES)
        return refuse(parsed->source, entry, "prefix", "leaves no room in the limit of 255 bytes for an id");
    return is_valid;
}

/* Whether `file` is among those that lead to it, which is reported with the whole cycle. */
static bool closes_cycle(ParsedLevel *parsed, const Json *value, const ParsedFile *file) {
    ShortString cycle = string_format("%s", base_name(file->name));
    for (int index = file->parent; index >= 0; index = parsed->files.items[index].parent) {
        const ParsedFile *outer = &parsed->files.items[index];
        cycle = string_format("%s includes %s", base_name(outer->name), cycle.text);
        if (outer->identity && strcmp(outer->identity, file->identity) == 0)
            return !json_error(parsed->source, value, "%s makes a cycle: %s",
                               json_quote(parsed->source, value).text, cycle.text);
    }
    return false;
}

static bool is_within_limits(IncludeExpander *expander, const Json *value, int depth, size_t size) {
    SourceFile *source = expander->parsed->source;
    if (depth > LIMIT_INCLUDE_DEPTH)
        return json_error(source, value, "includes are nested over the limit of %d deep",
                          LIMIT_INCLUDE_DEPTH);
    if (++expander->use_count > LIMIT_INCLUDES)
        return json_error(source, value,
                          "by here the level is over the limit of %s includes, counting every use",
                          string_count(LIMIT_INCLUDES).text);
    if ((size_t)source->size + size > LEVEL_MAX_FILE_BYTES)
        return json_error(
            source, value,
            "by here the level is over the limit of 16 MiB, counting every use of an included file");
    return true;
}

/* Reads and parses the file of an entry, and adds it to `files`. `line` is that of the entry. */
static const Json *open_entry(IncludeExpander *expander, const Json *entry, int line, int depth) {
    ParsedLevel *parsed = expander->parsed;
    SourceFile *source = parsed->source;
    ParsedFile file = {.parent = source_part_at(source, entry->start)};
    if (!read_entry(parsed, entry, &file))
        return NULL;
    const Json *value = json_member(source, entry, "file");
    SideFile side = parsed_read_file(parsed, value, LEVEL_MAX_FILE_BYTES + 1);
    file.name = side.name;
    file.identity = side.identity;
    if (!side.bytes)
        return NULL;
    expander->has_stopped =
        closes_cycle(parsed, value, &file) || !is_within_limits(expander, value, depth, side.size);
    if (expander->has_stopped)
        return NULL;
    ShortString from = string_format("%s:%d", base_name(parsed->files.items[file.parent].name), line);
    if (file.parent > 0)
        string_append(&from, ", from %s", source->included.items[file.parent - 1].included_from);
    LIST_PUSH(source->arena, parsed->files, file);
    return json_parse_included(source, (SourcePart){side.path, arena_copy_string(source->arena, from.text)},
                               side.bytes, side.size);
}

/* `root` is that of the last of `files`. */
static void expand(IncludeExpander *expander, const Json *root, int depth) {
    ParsedLevel *parsed = expander->parsed;
    SourceFile *source = parsed->source;
    int index = parsed->files.count - 1;
    if (!root || is_of_later_format(source, root)) {
        expander->has_failed = true;
        return;
    }
    LevelHeader *header = index == 0 ? &parsed->header : ARENA_NEW(source->arena, LevelHeader, 1);
    object_read(parsed, root, &level_type, header);
    parsed->files.items[index].root = root;
    parsed->files.items[index].header = *header;
    if (!header->includes)
        return;
    SourcePlace place = {index > 0 ? source->included.items[index - 1].start : 0, 1, 1};
    JSON_EACH (entry, header->includes) {
        if (expander->has_stopped || source->found_count > DIAGNOSTICS_MAX) {
            expander->has_failed = true;
            return;
        }
        source_advance(source, &place, entry->start);
        expand(expander, open_entry(expander, entry, place.line, depth + 1), depth + 1);
    }
}

bool includes_expand(ParsedLevel *parsed, const Json *root) {
    const LevelInput *input = parsed->input;
    ParsedFile own = {.name = input ? base_name(input->path) : "", .parent = -1, .prefix = ""};
    if (input && input->read && json_member(parsed->source, root, "includes"))
        own.identity =
            input->read(input->context, parsed->source->arena, own.name, SIDE_FILE_NO_BYTES).identity;
    LIST_PUSH(parsed->source->arena, parsed->files, own);
    IncludeExpander expander = {parsed};
    expand(&expander, root, 0);
    return !expander.has_failed;
}

/* This is a post-order walk of the tree that `files` lists in pre-order. */
int includes_next_to_apply(const ParsedLevel *parsed, int file) {
    const ParsedFile *files = parsed->files.items;
    int next = file + 1;
    if (file >= 0) {
        while (next < parsed->files.count && files[next].parent >= file)
            next++;
        if (next == parsed->files.count || files[next].parent != files[file].parent)
            return files[file].parent;
    }
    while (next + 1 < parsed->files.count && files[next + 1].parent == next)
        next++;
    return next;
}
