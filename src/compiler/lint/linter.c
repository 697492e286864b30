/* What the lint passes share: warnings, and queries of what fills a place in the level. */
#include "compiler/lint/lint.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define CLAUSE_ENDS ".,;:!?()\"\\"

static bool is_one_of(const char *word, size_t size, const char *const *words) {
    while (*words && !string_is((StringView){word, size}, *words))
        words++;
    return *words != NULL;
}

/* Whether the rest of a clause retracts the word before it, as in "deliberate?" and "deliberate: no". */
static bool is_retracted(const char *rest) {
    static const char *const answers[] = {"no", "not", "false", NULL};
    const char *answer = rest + strspn(rest, " :=");
    size_t size = strspn(answer, LETTERS);
    return rest[strcspn(rest, CLAUSE_ENDS)] == '?' ||
           (is_one_of(answer, size, answers) && strchr(CLAUSE_ENDS, answer[size]));
}

/* Whether the note has the word "deliberate" or "deliberately", with no negation before it in its clause. The
 * note is read as written, since it may be any JSON. */
static bool is_deliberate(SourceFile *source, const Json *object) {
    static const char *const marks[] = {"deliberate", "deliberately", NULL};
    /* The "t" is what an apostrophe leaves of "isn't". */
    static const char *const negations[] = {"not",     "no", "non",  "un",    "never", "hardly",
                                            "nothing", "t",  "isnt", "wasnt", NULL};
    static const char *const conjunctions[] = {"and", "but", "so", "because", NULL};
    const Json *note = json_member(source, object, "note");
    if (!note)
        return false;
    bool is_negated = false;
    for (const char *next = source->text + note->start; next < source->text + note->end;) {
        size_t size = strspn(next, LETTERS);
        if (is_one_of(next, size, marks) && !is_negated) {
            if (!is_retracted(next + size))
                return true;
            is_negated = true;
        }
        is_negated |= is_one_of(next, size, negations);
        bool is_dash = strncmp(next, "- ", 2) == 0 || strncmp(next, "\u2014", 3) == 0;
        if (strchr(CLAUSE_ENDS, *next) || is_dash || is_one_of(next, size, conjunctions))
            is_negated = false;
        next += size > 0 ? size : 1 + (*next == '\\');
    }
    return false;
}

void linter_warn(const Linter *linter, const Json *object, const char *key, const char *format, ...) {
    SourceFile *source = linter->parsed->source;
    if (linter->steps_left < 0 || is_deliberate(source, object))
        return;
    FORMAT_ARGUMENTS(message, format);
    const Json *value = key ? json_member(source, object, key) : NULL;
    json_error(source, value ? value : object, "%s", message.text);
}

/* A query box is grown by CLIP_MARGIN, so that it holds the faces on its sides. From a face that only meets
 * its edge it then clips a sliver, which is narrower than LEAST_WIDTH. */
#define CLIP_MARGIN 2e-4f
#define LEAST_WIDTH 3e-3f

#define FACE_STEPS 30
#define SEARCH_STEPS 60

/* The latest solid that has `point` within it, which is the one that counts; or NULL. */
static const Brush *solid_at(const Linter *linter, vec3s point) {
    const BrushSet *solids = &linter->csg->solids;
    BrushSearch search = {.set = solids, .box = {point, point}};
    int latest = BRUSH_NONE;
    for (int brush; (brush = brush_next(&search)) != BRUSH_NONE;)
        if (brush > latest && brush_encloses(solids, brush, point))
            latest = brush;
    return latest == BRUSH_NONE ? NULL : &solids->brushes.items[latest];
}

bool linter_point_is_open(Linter *linter, vec3s point, SurfaceMask stops) {
    if (!linter_spend(linter, SEARCH_STEPS))
        return true;
    if (!brush_set_contains(&linter->csg->rooms, point))
        return false;
    const Brush *solid = solid_at(linter, point);
    if (solid && solid->contents >= CONTENTS_WINDOWED)
        return stops != SURFACES_STOP_BODIES;
    return !solid || !surface_in(solid->contents, stops);
}

const Face *linter_next_face(Linter *linter, FaceQuery *query) {
    const Transform pose = {BASIS_IDENTITY, aabb_centre(query->box)};
    vec3s half = vec_add(aabb_half_extents(query->box), vec_splat(CLIP_MARGIN));
    for (const Face *face; linter_spend(linter, FACE_STEPS) && (face = face_query_next(query));) {
        Polygon part;
        if (face->owner != ENTITY_NONE ||
            !csg_clip_face(linter->csg, linter->level, face, &pose, half, &part))
            continue;
        float length = 2 * vec_length(aabb_half_extents(aabb_of_points(part.points, part.count)));
        if (polygon_area(part.points, part.count) > LEAST_WIDTH * length)
            return face;
    }
    return NULL;
}

/* If no face crosses the box, one point tells what fills all of it. */
bool linter_box_is_open(Linter *linter, Aabb box, SurfaceMask stops) {
    if (linter_point_is_open(linter, aabb_centre(box), stops))
        return true;
    FaceQuery query = level_query_faces(linter->level, box);
    return linter_next_face(linter, &query) != NULL;
}

ShortString linter_describe_solid(Linter *linter, vec3s point) {
    const Brush *solid = brush_set_contains(&linter->csg->rooms, point) ? solid_at(linter, point) : NULL;
    if (solid)
        return string_format(
            "inside %s", json_cite(linter->parsed->source, solid->shape->json, linter->parsed->root).text);
    return string_format("in the rock, outside every room");
}

ShortString linter_describe_point(vec3s point) {
    return string_format("[%.7g, %.7g, %.7g]", float_round(point.x * 1000) / 1000.0,
                         float_round(point.y * 1000) / 1000.0, float_round(point.z * 1000) / 1000.0);
}

ShortString linter_describe_direction(vec3s direction) {
    if (!dvec_is_axial(dvec_from_vec(direction)))
        return linter_describe_point(direction);
    return string_format("\"%s\"", direction_word(direction));
}
