/* The light that the sun and lamps send through links. Each source, at each opening that it shines on, makes
 * one beam out of the partner. The bake uses those that never change, and the scene traces the rest. */
#pragma once

#include "assets/daylight.h"
#include "assets/light/beam_tracer.h"
#include "assets/light/lamp.h"

/* The most links that light goes through. */
#define BEAM_MAX_LINKS 3

/* The most lamps that shine through one link: the brightest on its entrance. */
#define BEAM_MAX_LAMPS 3

#define BEAM_NONE (-1)

/* One direction of a link. */
typedef struct LightLink {
    Transform entrance, exit;
    float half_width, half_height;
    bool is_oval;
    bool is_fixed; /* it never moves or shuts */
} LightLink;

/* Whether neither a doorway nor its partner ever moves or shuts. */
bool doorway_light_is_baked(const Level *level, const EntityDef *doorway);

typedef struct LightBeam {
    BeamSpace space;    /* at the exit */
    Transform entrance; /* the space's pose, taken back through the link */
    float half_width, half_height;
    bool is_oval;
    bool is_baked; /* its source is steady and all its links are fixed */

    int parent;     /* the beam that falls on the entrance, or BEAM_NONE if the source itself does */
    int link_count; /* that its light has come through */
    PointLamp lamp; /* where it seems to be from beyond the exit; of radius 0 for the sun */

    Span cells;
    Aabb bounds;        /* of its light beyond the exit */
    Aabb source_bounds; /* of its light between the source and the entrance, if it has no parent */
    float source_reach; /* the same, as a distance from the entrance's plane */
    float depth;        /* the greatest z of its cells */
} LightBeam;

/* What light passes through and falls on. */
typedef struct BeamWorld {
    const Level *level;
    Daylight daylight;
    int link_count, lamp_count, blocker_count;
    int steady_lamp_count; /* those come first */
    LightLink *links;
    PointLamp *lamps;
    BeamBlocker *blockers; /* which baked light ignores */
    int oval_sides;        /* of the polygon round an oval: a multiple of 4, up to 16 */
    int lamps_per_link;    /* at most BEAM_MAX_LAMPS */
    int max_links;         /* at most BEAM_MAX_LINKS */
} BeamWorld;

/* A level's fixed doorways and steady lamps, in full detail. It has room for all its other doorways and
 * lamps, and for `spare_links` more. */
BeamWorld beam_world_of(Arena *arena, const Level *level, int spare_links);

/* The pools grow in the cells' arena, if there is one. */
typedef struct LightBeams {
    int count, capacity;
    LightBeam *items; /* a parent comes before its children */
    BeamCells cells;
    int baked_count, baked_cell_count; /* those come first */
    Aabb searched;                     /* a blocker outside this changes nothing */
} LightBeams;

/* Call this once, and then light_beams_trace_live whenever anything has changed. That replaces the beams that
 * are not baked. */
void light_beams_trace_baked(LightBeams *beams, const BeamWorld *world);
void light_beams_trace_live(LightBeams *beams, const BeamWorld *world);

static inline bool light_beam_is_sun(const LightBeam *beam) {
    return beam->lamp.radius == 0;
}

/* The unit vector from `point` to where the beam's source seems to be. */
vec3s light_beam_towards_source(const LightBeam *beam, vec3s point);

/* Whether `point` is in the beam, or on a surface that it lights. */
bool light_beam_reaches(const LightBeams *beams, const LightBeam *beam, vec3s point);

/* A cell's surface in the level, anticlockwise from its front, as far as the light carries. Returns false if
 * the cell lights nothing. */
bool light_beam_patch(const LightBeam *beam, const BeamCell *cell, Polygon *patch);

/* The light on a surface in the beam, given all its other light. `normal` is zero for a model as a whole. */
vec3s light_beam_mix(const LightBeam *beam, const Daylight *daylight, vec3s ambient, vec3s point,
                     vec3s normal, Surface surface, float gloom);

/* The most gloom that the beam passes through. */
float light_beam_gloom(const LightBeams *beams, const LightBeam *beam, const Glooms *glooms);

/* A lamp that stands for the light that bounces off all that the beam falls on. It shows only in gloom, and
 * elsewhere its radius is 0. */
PointLamp light_beam_bounce(const LightBeams *beams, const LightBeam *beam, const Daylight *daylight,
                            const Glooms *glooms);
