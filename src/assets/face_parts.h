/* A face as it is drawn: in one part for each finish on it. */
#pragma once

#include "assets/color.h"
#include "level/level.h"

typedef struct FacePart {
    Polygon polygon;
    FinishId finish;
    TrimKind trim;
    Rgba color; /* before light and pattern */
} FacePart;

/* An iterator, which gives at least one part for a face of any surface:
 *
 *     FaceParts parts = face_parts(level, face);
 *     for (FacePart part; face_parts_next(&parts, &part);) ...
 */
typedef struct FaceParts {
    const Level *level;
    const Face *face;
    int32_t next, end; /* in Look.claddings */
    bool is_whole;     /* the face has no cladding, and is yet to be given */
} FaceParts;

FaceParts face_parts(const Level *level, const Face *face);
bool face_parts_next(FaceParts *parts, FacePart *part);

/* The part that is nearest to `point`. */
FacePart face_part_at(const Level *level, const Face *face, vec3s point);

/* The mean colour of all the parts, by area. */
vec3s face_mean_color(const Level *level, const Face *face);

/* The colour of a surface that has no finish, before light and joints. */
Rgba surface_color(Surface surface);
