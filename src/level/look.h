/* How a level looks, apart from how it plays: its finishes, where each lies, and its horizon. Nothing in the
 * simulation reads any of this, and no hash or fingerprint covers it. */
#pragma once

#include "level/entity.h"

/* The patterns, as rows X(NAME, name, colour of the white form, colour of the dark form, trim). Each is also
 * a built-in finish of that name, and has a shader and a picture for the N64 under it. */
/* clang-format off */
#define FINISH_PATTERNS(X) \
    X(STONE,     stone,     0xf8e9c3ffU, 0x6a7d9affU, TRIM_ORNATE) \
    X(BRICK,     brick,     0xf9e9ccffU, 0x9d5846ffU, TRIM_PLAIN) \
    X(TIMBER,    timber,    0xf7e5bdffU, 0x7f5c47ffU, TRIM_PLAIN) \
    X(TILE,      tile,      0xf8eed2ffU, 0x3b6a8cffU, TRIM_ORNATE) \
    X(ROCK,      rock,      0xf5ebceffU, 0x686a7cffU, TRIM_NONE) \
    X(COBBLE,    cobble,    0xf6e8c6ffU, 0x6f7078ffU, TRIM_NONE) \
    X(SHINGLE,   shingle,   0xf8e8c8ffU, 0xb05c42ffU, TRIM_NONE) \
    X(PLASTER,   plaster,   0xfbefd2ffU, 0x8c6270ffU, TRIM_ORNATE) \
    X(PLATE,     plate,     0xf5ecd0ffU, 0x467a70ffU, TRIM_EDGES) \
    X(MARBLE,    marble,    0xf9efd8ffU, 0x4e5478ffU, TRIM_ORNATE) \
    X(PANELLING, panelling, 0xf8e8c4ffU, 0x744a3cffU, TRIM_PLAIN) \
    X(GROUND,    ground,    0xf9e6b6ffU, 0x568a4cffU, TRIM_NONE)

#define FINISH_ENUMERATOR(NAME, ...) FINISH_##NAME,
typedef enum FinishPattern {
    FINISH_PATTERNS(FINISH_ENUMERATOR)
    FINISH_BUILT_IN_COUNT,
    FINISH_PICTURE = FINISH_BUILT_IN_COUNT /* no pattern, but an author's own texels */
} FinishPattern;

/* What can stand on the horizon, as rows X(NAME, name). Each is `model landmark_name` in data/models. */
#define LANDMARK_MODELS(X) \
    X(LIGHTHOUSE, lighthouse) X(MILL, mill) X(HARBOUR, harbour) X(TOWN, town) X(CLOISTER, cloister) \
    X(BELFRY, belfry) X(AQUEDUCT, aqueduct) X(SHIP, ship) X(BOATS, boats) X(CLIFFS, cliffs) X(STACKS, stacks) \
    X(ISLAND, island) X(MOUNTAIN, mountain)

#define LANDMARK_ENUMERATOR(NAME, name) LANDMARK_##NAME,
typedef enum LandmarkModel { LANDMARK_MODELS(LANDMARK_ENUMERATOR) LANDMARK_MODEL_COUNT } LandmarkModel;
/* clang-format on */

/* How much trim suits a wall. Each kind has all that those before it have. */
typedef enum TrimKind {
    TRIM_NONE,
    TRIM_EDGES,  /* skirting, edging and inlay */
    TRIM_PLAIN,  /* cornices and ivy */
    TRIM_ORNATE, /* friezes */
} TrimKind;

/* The rule of contrast, in luma from 0 to 1. It lets a player tell white from dark by brightness alone,
 * whatever the finish and however they see colour. The first two bound a form's mean, and the others each
 * texel of a picture. */
#define WHITE_LEAST_MEAN_LUMA 0.86f
#define DARK_MOST_MEAN_LUMA 0.49f
#define WHITE_LEAST_LUMA 0.7f
#define DARK_MOST_LUMA 0.6f

/* By the weights of ITU-R BT.601. */
static inline float color_luma(vec3s color) {
    return vec_dot(color, vec(0.299f, 0.587f, 0.114f));
}

#define MAX_OWN_FINISHES 16
#define MAX_LANDMARKS 16
#define PICTURE_MAX_SIZE 512 /* texels each way */
#define PICTURE_LEAST_METRES 0.25f

/* A finish on white, or on dark. */
typedef struct FinishForm {
    uint32_t color;        /* 0xRRGGBBAA: the mean */
    int32_t width, height; /* of its picture; zero for a pattern */
    int32_t first_texel;   /* in Look.texels, top row first */
} FinishForm;

typedef struct Finish {
    int32_t pattern;     /* FinishPattern */
    int32_t trim;        /* TrimKind */
    FinishForm forms[2]; /* by Surface */
    float size[2];       /* the metres that a picture covers, across and up */
} Finish;

/* A built-in finish, by its FinishPattern, or FINISH_BUILT_IN_COUNT plus an index into Look.finishes. */
typedef int32_t FinishId;

/* A convex part of a white or dark face, with one finish. The faces are the simulation's, and must be the
 * same however they are dressed, so a face is divided only here. */
typedef struct Cladding {
    int32_t face;
    FinishId finish;
    int32_t has_trim;
    Span points; /* in Look.points; at most POLYGON_MAX_POINTS */
} Cladding;

/* A model that stands in the sea, beyond the level's sky faces. */
typedef struct Landmark {
    int32_t model;           /* LandmarkModel */
    float bearing, distance; /* from the middle of the level */
    float yaw;               /* from facing the level */
    float scale;
    Span when; /* in Level.conditions: it is lit, and its parts move, while these hold */
} Landmark;

typedef enum Coast { COAST_WITH_TOWERS, COAST_PLAIN, COAST_NONE } Coast;

#define COMPASS_POINTS 4
#define SEA_LEVEL_TOLERANCE 0.001f

typedef struct Horizon {
    int32_t coast; /* Coast */
    float sea_level;
    EntityId shore;   /* the water in the level that the sea goes on from, or ENTITY_NONE */
    int32_t is_tidal; /* that is a basin, and the sea rises and falls with it */

    /* The sky faces at which it ends, from its bed to its surface: west, east, north and south. Zero where it
     * does not.
     */
    Aabb edges[COMPASS_POINTS];
} Horizon;

typedef struct Look {
    Horizon horizon;
    int32_t finish_count, texel_count, cladding_count, point_count, landmark_count;
    const Finish *finishes;    /* the level's own */
    const uint32_t *texels;    /* 0xRRGGBBAA */
    const Cladding *claddings; /* by face. A face that has none is all stone, with trim. */
    const vec3s *points;
    const Landmark *landmarks;
} Look;

const Finish *look_finish(const Look *look, FinishId finish);

/* The same without finishes, for a backend that has them baked. */
static inline Look look_without_finishes(const Look *look) {
    return (Look){look->horizon, .landmark_count = look->landmark_count, .landmarks = look->landmarks};
}

/* Whether deadly water is level with the sea, and so is drawn as a part of it. */
static inline bool horizon_joins(const Horizon *horizon, const EntityDef *def) {
    return entity_is_still_water(def) && !horizon->is_tidal &&
           fabsf(def->box.max.y - horizon->sea_level) < SEA_LEVEL_TOLERANCE;
}
