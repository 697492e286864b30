#include "compiler/source_map.h"

#include <string.h>

#include "compiler/csg/csg.h"
#include "compiler/format/parsed_level.h"

#define TOLERANCE 0.004
#define PARALLEL_COSINE 0.999

/* Whether the brush contains the point, and, given a `normal`, has it on a side that faces that way. */
static bool touches(const BrushSet *set, int brush, vec3s point, const vec3s *normal) {
    bool is_on_side = !normal;
    const Halfspace *planes = brush_planes(set, brush);
    for (int i = 0; i < set->brushes.items[brush].planes.count; i++) {
        double height = halfspace_distance(&planes[i], dvec_from_vec(point));
        if (height > TOLERANCE)
            return false;
        is_on_side |= normal && height > -TOLERANCE &&
                      dvec_dot(planes[i].normal, dvec_from_vec(*normal)) > PARALLEL_COSINE;
    }
    return is_on_side;
}

static const ParsedShape *latest_with_side(const BrushSet *set, vec3s point, vec3s normal) {
    for (int brush = set->brushes.count - 1; brush >= 0; brush--)
        if (touches(set, brush, point, &normal))
            return set->brushes.items[brush].shape;
    return NULL;
}

static const ParsedShape *latest_panel(const BrushSet *panels, vec3s point, vec3s normal) {
    for (int brush = panels->brushes.count - 1; brush >= 0; brush--) {
        const ParsedShape *panel = panels->brushes.items[brush].shape;
        if (touches(panels, brush, point, NULL) && panel_picks(panel, normal))
            return panel;
    }
    return NULL;
}

static void add_entry(Diagnostics *entries, SourceFile *source, Arena *arena, const Json *entry,
                      const char *message) {
    source->error_count = source->found_count = 0;
    json_error(source, entry, "%s", message);
    entries->items[entries->count++] = source_diagnostics(source, arena, entries->file).items[0];
}

/* A solid's side shows only where a room is behind it. The reveals of a window are the sides of the glass,
 * seen from inside it. */
static void find_shapes(Diagnostics *entries, ParsedLevel *parsed, Arena *arena, vec3s point, vec3s normal) {
    WorkBudget budget = {.arena = parsed->source->arena};
    CsgModel csg;
    if (!csg_build(&csg, parsed, &budget))
        return;
    bool is_rock = !brush_set_contains(&csg.rooms, vec_along(point, normal, (float)-TOLERANCE));
    const ParsedShape *shape = is_rock ? latest_with_side(&csg.rooms, point, vec_negate(normal))
                                       : latest_with_side(&csg.solids, point, normal);
    shape = shape ? shape : latest_with_side(&csg.solids, point, vec_negate(normal));
    if (shape)
        add_entry(entries, parsed->source, arena, shape->json, is_rock ? "room" : "solid");
    const ParsedShape *panel = latest_panel(&csg.panels, point, normal);
    if (panel)
        add_entry(entries, parsed->source, arena, panel->json, "panel");
}

static void find_entries(Diagnostics *entries, SourceFile *source, const Json *root, const LevelInput *input,
                         Arena *arena, const Face *face, EntityId entity, vec3s point) {
    ParsedLevel parsed;
    level_parse(&parsed, source, root, input);
    if (source->found_count > 0)
        return;
    if (entity != ENTITY_NONE && entity < parsed.entity_count)
        add_entry(entries, source, arena, parsed.origins[entity].json,
                  entity_traits[parsed.entities[entity].type].name);
    else if (face)
        find_shapes(entries, &parsed, arena, point, face->plane.normal);
}

Diagnostics source_map_find(Arena *arena, const LevelInput *input, const Face *face, EntityId entity,
                            vec3s point) {
    Diagnostics entries = {.file = arena_copy_string(arena, input->path),
                           .items = ARENA_NEW(arena, Diagnostic, 2)};
    Arena scratch = {0};
    SourceFile source;
    const Json *root = json_parse(&source, &scratch, input->bytes, input->size);
    if (root)
        find_entries(&entries, &source, root, input, arena, face, face ? face->owner : entity, point);
    arena_release(&scratch);

    /* The noun is one word, which is followed by the place of any include. */
    for (Diagnostic *entry = entries.items; entry < entries.items + entries.count; entry++)
        entry->message = arena_format(arena, "%.*s", (int)strcspn(entry->message, " "), entry->message);
    return entries;
}

void source_map_warn_at_key(Arena *arena, Diagnostics *warnings, const void *bytes, size_t size,
                            const char *key, const char *message) {
    Arena scratch = {0};
    SourceFile source;
    const Json *root = json_parse(&source, &scratch, bytes, size);
    const Json *value = root ? json_member(&source, root, key) : NULL;
    if (root && !value)
        value = json_member(&source, root, strcmp(key, "hint") == 0 ? "hints" : "includes");
    if (value) {
        Diagnostic *items = ARENA_NEW(arena, Diagnostic, warnings->count + 1);
        warnings->items = memcpy(items, warnings->items, (size_t)warnings->count * sizeof *items);
        add_entry(warnings, &source, arena, value, message);
    }
    arena_release(&scratch);
}

void source_map_warn(Arena *arena, Diagnostics *warnings, const LevelInput *input, const SourceWarning *added,
                     int count) {
    Arena scratch = {0};
    SourceFile source;
    ParsedLevel parsed = {0};
    const Json *root = count > 0 ? json_parse(&source, &scratch, input->bytes, input->size) : NULL;
    if (root) {
        level_parse(&parsed, &source, root, input);
        source.error_count = source.found_count = 0;
        for (const SourceWarning *warning = added; warning < added + count; warning++)
            if (warning->entity < parsed.entity_count)
                json_error(&source, parsed_entity_key(&parsed, warning->entity, warning->key), "%s",
                           warning->message);
        Diagnostics found = source_diagnostics(&source, arena, warnings->file);
        Diagnostic *items = ARENA_NEW(arena, Diagnostic, warnings->count + found.count);
        warnings->items = memcpy(items, warnings->items, (size_t)warnings->count * sizeof *items);
        memcpy(items + warnings->count, found.items, (size_t)found.count * sizeof *items);
        warnings->count += found.count;
        warnings->has_more |= found.has_more;
    }
    arena_release(&scratch);
}
