#include "assets/face_parts.h"

Rgba surface_color(Surface surface) {
    static const Rgba colors[SURFACE_COUNT] = {
        [SURFACE_SKY] = RGBA_WHITE, [SURFACE_GLASS] = 0x9fe6e6ffU, [SURFACE_GRATE] = 0x3f8583ffU};
    return surface <= SURFACE_DARK ? look_finish(NULL, FINISH_STONE)->forms[surface].color : colors[surface];
}

/* A binary search for the first cladding of `face`, or of a later one. */
static int32_t first_cladding(const Look *look, int32_t face) {
    int32_t first = 0;
    for (int32_t end = look->cladding_count; first < end;) {
        int32_t middle = (first + end) / 2;
        if (look->claddings[middle].face < face)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

FaceParts face_parts(const Level *level, const Face *face) {
    int32_t index = (int32_t)(face - level->faces);
    int32_t first = first_cladding(&level->look, index), end = first_cladding(&level->look, index + 1);
    return (FaceParts){level, face, first, end, first == end};
}

bool face_parts_next(FaceParts *parts, FacePart *part) {
    if (parts->is_whole) {
        parts->is_whole = false;
        *part = (FacePart){face_polygon(parts->level, parts->face), FINISH_STONE, TRIM_ORNATE,
                           surface_color((Surface)parts->face->surface)};
        return true;
    }
    if (parts->next == parts->end)
        return false;
    const Look *look = &parts->level->look;
    const Cladding *cladding = &look->claddings[parts->next++];
    const Finish *finish = look_finish(look, cladding->finish);
    polygon_set(&part->polygon, look->points + cladding->points.first, cladding->points.count);
    part->finish = cladding->finish;
    part->trim = cladding->has_trim ? (TrimKind)finish->trim : TRIM_NONE;
    part->color = finish->forms[parts->face->surface == SURFACE_DARK].color;
    return true;
}

FacePart face_part_at(const Level *level, const Face *face, vec3s point) {
    FacePart nearest = {0};
    float least = FLOAT_HUGE;
    FaceParts parts = face_parts(level, face);
    for (FacePart part; face_parts_next(&parts, &part);) {
        float distance = vec_distance(
            point, polygon_closest_point(part.polygon.points, part.polygon.count, face->plane.normal, point));
        if (distance < least) {
            least = distance;
            nearest = part;
        }
    }
    return nearest;
}

vec3s face_mean_color(const Level *level, const Face *face) {
    vec3s mean = VEC_ZERO;
    float total = 0;
    FaceParts parts = face_parts(level, face);
    for (FacePart part; face_parts_next(&parts, &part);) {
        float area = polygon_area(part.polygon.points, part.polygon.count) + FLOAT_TINY;
        total += area;
        mean = vec_lerp(mean, rgba_color(part.color), area / total);
    }
    return mean;
}
