#include "compiler/compiler.h"

#include <string.h>

#include "compiler/csg/boundary.h"
#include "compiler/format/parsed_level.h"
#include "compiler/lint/lint.h"
#include "compiler/look/cladding.h"
#include "compiler/look/horizon.h"
#include "compiler/validate/validate.h"

#define COPY_LIST(arena, list) arena_copy(arena, (list).items, (size_t)(list).count, sizeof *(list).items)

static void report_spent_budget(SourceFile *source, const WorkBudget *budget) {
    json_error(source, budget->subject,
               "the geometry is too intricate: by here it is over the limit of %s %s; use fewer or simpler "
               "shapes that cross",
               string_count(budget->too_many_faces ? LIMIT_FACE_PIECES : LIMIT_GEOMETRY_STEPS).text,
               budget->too_many_faces ? "faces" : "steps of work");
}

static void build_geometry(ParsedLevel *parsed, CsgModel *csg, WorkBudget *budget, Arena *arena,
                           Level *level) {
    if (!csg_build(csg, parsed, budget))
        return;
    CsgBoundary boundary = boundary_evaluate(csg);
    if (!work_budget_is_spent(budget)) {
        merge_faces(&boundary, budget, arena, level);
        level->bounds = csg->rooms.bvh.nodes[0].bounds;
        validate_entities(parsed, csg, level);
        cladding_build(parsed, &boundary, budget, arena, level);
    }
    if (work_budget_is_spent(budget))
        report_spent_budget(parsed->source, budget);
}

static void copy_parsed_data(const ParsedLevel *parsed, Arena *arena, Level *level) {
    level->name = parsed->header.name;
    level->author = parsed->header.author;
    level->hint = parsed->header.hints.first;
    level->hint_count = parsed->header.hints.count;
    level->next = parsed->header.next;
    level->sky = parsed->header.sky;
    level->entity_count = parsed->entity_count;
    level->entities =
        arena_copy(arena, parsed->entities, (size_t)parsed->entity_count, sizeof *parsed->entities);
    level->condition_count = parsed->conditions.count;
    level->conditions = COPY_LIST(arena, parsed->conditions);
    level->path_point_count = parsed->path_points.count;
    level->path_points = COPY_LIST(arena, parsed->path_points);
    level->text_size = parsed->text.count;
    level->text = COPY_LIST(arena, parsed->text);
}

static void copy_look(const ParsedLevel *parsed, Arena *arena, Level *level) {
    Look *look = &level->look;
    look->horizon = horizon_find(&parsed->header, level);
    look->finish_count = parsed->finishes.count;
    look->finishes = COPY_LIST(arena, parsed->finishes);
    look->texel_count = parsed->texels.count;
    look->texels = COPY_LIST(arena, parsed->texels);
    look->landmark_count = parsed->landmarks.count;
    look->landmarks = COPY_LIST(arena, parsed->landmarks);
}

static const Level *compile_json(SourceFile *source, const Json *root, const LevelInput *input, Arena *arena,
                                 bool lints) {
    ParsedLevel parsed;
    level_parse(&parsed, source, root, input);
    Level *level = ARENA_NEW(arena, Level, 1);
    WorkBudget budget = {.arena = source->arena, .subject = parsed.header.rooms ? parsed.header.rooms : root};
    CsgModel csg = {0};
    if (parsed.shapes_are_valid)
        build_geometry(&parsed, &csg, &budget, arena, level);
    if (source->found_count > 0)
        return NULL;
    copy_parsed_data(&parsed, arena, level);
    copy_look(&parsed, arena, level);
    if (lints)
        lint_level(&parsed, &csg, level);
    return level;
}

static const Level *compile_text(Arena *arena, const LevelInput *input, bool lints,
                                 Diagnostics *diagnostics) {
    Arena scratch = {0};
    SourceFile source;
    const Json *root = json_parse(&source, &scratch, input->bytes, input->size);
    const Level *level = root ? compile_json(&source, root, input, arena, lints) : NULL;
    *diagnostics = source_diagnostics(&source, arena, input->path);
    diagnostics->are_warnings = level != NULL;
    arena_release(&scratch);
    return level;
}

ImportedLevel level_import(Arena *arena, const LevelInput *input, Diagnostics *diagnostics) {
    return import_puzzle(arena, input, compile_text, diagnostics);
}

/* The lints of an imported level would name lines of a text that nobody has seen, so the importer's own
 * warnings take their place. */
const Level *level_compile_input(Arena *arena, const LevelInput *input, bool lints,
                                 Diagnostics *diagnostics) {
    if (!import_is_puzzle(input))
        return compile_text(arena, input, lints, diagnostics);
    const Level *level = level_import(arena, input, diagnostics).level;
    if (level && !lints)
        *diagnostics = (Diagnostics){diagnostics->file, .are_warnings = true};
    return level;
}

const Level *level_compile(Arena *arena, const char *file, const void *bytes, size_t size,
                           Diagnostics *diagnostics) {
    return level_compile_input(arena, &(LevelInput){file, bytes, size}, false, diagnostics);
}

const Level *level_check(Arena *arena, const char *file, const void *bytes, size_t size,
                         Diagnostics *diagnostics) {
    return level_compile_input(arena, &(LevelInput){file, bytes, size}, true, diagnostics);
}

const Level *level_compile_text(Arena *arena, const char *json) {
    Diagnostics diagnostics;
    const Level *level = level_compile(arena, "text", json, strlen(json), &diagnostics);
    diagnostics_print(&diagnostics, stderr);
    return level;
}
