#include "compiler/format/relocate.h"

#include "compiler/level_limits.h"

/* A moved point is rounded to this grid, so that it is the very number that an author would have written for
 * it, and not the sum of two rounded ones. */
#define POINTS_PER_METRE 10000.0

/* Subtracting from zero, unlike negating, never gives a zero a sign. */
static vec3s turn(vec3s vector, int quarter_turns) {
    for (int i = 0; i < quarter_turns; i++)
        vector = vec(0 - vector.z, vector.y, vector.x);
    return vector;
}

static vec3s add_on_grid(vec3s point, vec3s offset) {
    for (int axis = 0; axis < 3; axis++) {
        double sum = (double)point.raw[axis] + (double)offset.raw[axis];
        point.raw[axis] = (float)(round(sum * POINTS_PER_METRE) / POINTS_PER_METRE + 0.0);
    }
    return point;
}

static bool stays(const ParsedFile *file) {
    return file->quarter_turns == 0 && vec_length(file->origin) == 0;
}

vec3s relocate_direction(const ParsedFile *file, vec3s direction) {
    return turn(direction, file->quarter_turns);
}

vec3s relocate_direction_back(const ParsedFile *file, vec3s direction) {
    return turn(direction, (4 - file->quarter_turns) % 4);
}

vec3s relocate_point_back(const ParsedFile *file, vec3s point) {
    return stays(file) ? point : relocate_direction_back(file, add_on_grid(point, vec_negate(file->origin)));
}

static bool move_points(ParsedLevel *parsed, const Json *value, vec3s *points, int count) {
    const ParsedFile *file = parsed_file_of(parsed, value);
    for (vec3s *point = points; point < points + count; point++) {
        *point = add_on_grid(relocate_direction(file, *point), file->origin);
        if (fabsf(point->raw[vec_largest_axis(vec_abs(*point))]) > LIMIT_COORDINATE)
            return json_error(
                parsed->source, value,
                "this is moved to [%g, %g, %g], which is over the limit of %s m from the origin",
                (double)point->x, (double)point->y, (double)point->z, string_count(LIMIT_COORDINATE).text);
    }
    return true;
}

static void turn_vectors(const ParsedFile *file, vec3s *vectors, int count) {
    for (int i = 0; i < count; i++)
        vectors[i] = relocate_direction(file, vectors[i]);
}

bool relocate_field(ParsedLevel *parsed, const Json *value, const SchemaKey *key, void *field) {
    const ParsedFile *file = parsed_file_of(parsed, value);
    const Span *span = field;
    if (stays(file))
        return true;
    switch (key->kind) {
    case VALUE_POINT:
        return move_points(parsed, value, field, 1);
    case VALUE_LINE:
        return move_points(parsed, value, field, 2);
    case VALUE_HULL:
        return move_points(parsed, value, parsed->hull_points.items + span->first, span->count);
    case VALUE_VECTOR:
    case VALUE_DIRECTION:
        turn_vectors(file, field, 1);
        return true;
    case VALUE_PATH:
        turn_vectors(file, parsed->path_points.items + span->first, span->count);
        return true;
    case VALUE_BEARING:
        *(float *)field = fmodf(*(float *)field + 90 * (float)file->quarter_turns, 360);
        return true;
    default:
        return true;
    }
}
