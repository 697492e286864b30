/* The state of a game's water: its basins, and what flows through each link. docs/water.md has the rules. */
#pragma once

#include "level/basin_shape.h"
#include "physics/query/ray.h"

/* Volumes are whole numbers, so that no rounding can make or lose water, however long it flows. */
typedef int64_t Millilitres;
#define MILLILITRES_PER_CUBIC_METRE 1e6f

typedef struct Basin {
    EntityId entity;
    const EntityDef *def;
    StorageCurve curve;

    Millilitres volume;
    float depth;          /* follows from the volume, but is exact where the level or a sluice has set it */
    float previous_depth; /* a tick ago */

    /* For the tick in progress: the volumes that flow may reach, and the depth that a spring may. */
    Millilitres least, most;
    float spring_limit;
} Basin;

/* A jet is traced in straight steps of this many ticks, as far as its points last. */
#define JET_STEP_TICKS 8
#define JET_MAX_POINTS 48

typedef struct JetPoint {
    vec3s position, velocity;
    float seconds; /* that the water takes to get here */
    OpeningId
        exited; /* the opening that it has just come out of, or OPENING_NONE if it joins the last point */
} JetPoint;

typedef enum JetEnd {
    JET_IN_FLIGHT, /* its front has yet to land */
    JET_ON_SOLID,
    JET_IN_WATER,
    JET_LOST, /* it is trapped, as between two portals */
} JetEnd;

/* The arc of water from an end in the air. Like a beam it is traced anew every tick, and only its age is
 * state. It holds no water: what leaves a basin arrives in the same tick, once the front has landed. */
typedef struct Jet {
    int age_ticks;
    int count; /* 0 while there is no jet */
    JetPoint *points;
    RayCache *ray_caches; /* as in Beam: a steady jet is the same in every tick */
    float radius;
    JetEnd end;
    vec3s normal;  /* of what it ends on */
    BodyId struck; /* or BODY_NONE */
} Jet;

/* What came out of an opening in the last tick. */
typedef struct Flow {
    float speed;        /* by Torricelli's law; 0 if nothing flows, and then the other fields are not valid */
    float head;         /* at the far end, less that at this one */
    int source, target; /* indices of basins; the target is BASIN_NONE for water that drains away */
    Millilitres amount;
    Jet jet;
} Flow;

#define BASIN_NONE (-1)

/* A level with no basin has no flows either. */
typedef struct Water {
    int basin_count;
    Basin *basins;
    Flow *flows; /* by OpeningId */
} Water;

#define FOR_EACH_BASIN(water, basin)                                                                         \
    for (Basin * (basin) = (water)->basins; (basin) && (basin) < (water)->basins + (water)->basin_count;     \
         (basin)++)

/* The height of the water's surface. */
static inline float basin_level(const Basin *basin) {
    return basin->def->box.min.y + basin->depth;
}
