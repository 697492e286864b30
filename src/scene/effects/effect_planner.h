/* The state that the effects keep between frames, and the steps that effects.c runs. Only this folder
 * includes it. */
#pragma once

#include "scene/effects/effects.h"
#include "scene/effects/shortlist.h"
#include "scene/views/visibility.h"

/* The views of the last frame. */
typedef struct ViewHistory {
    int view_count;
    View *views;
    ViewEffects *view_effects;
    Projection projections[MAX_PLAYERS];
    Scissor feedback_rects[MAX_PLAYERS];
    uint32_t tick;
    float blend;
} ViewHistory;

/* One source of glare as one view sees it. It lasts for as long as that view does. */
typedef struct TrackedGlare {
    uint32_t ticket; /* 0 in a free slot */
    ViewId view;
    int source;
    float share; /* of the source that shows: follows the results of the queries */
} TrackedGlare;

#define GLARE_SUN (-1) /* a glare's id: blasts count down from here, and entities up */

typedef struct Blast {
    vec3s at;
    float size;
    int ticks_left;
} Blast;

/* Auto-exposure: how dazzled a viewport's eye is, and how far it has adapted, each from 0 to 1. */
typedef struct EyeAdaptation {
    float glare, adapted;
} EyeAdaptation;

/* The direction of a body's shadow, smoothed over time. */
typedef struct ShadowDirection {
    bool is_known;
    uint32_t frame; /* when it was last cast */
    vec3s at, towards;
    float opacity;
} ShadowDirection;

/* A body has one direction for each side of an opening. */
#define SHADOW_DIRECTIONS_PER_BODY 2

/* The planes of several quads, laid out so that a compiler tests them all at once. */
#define BLOCK_QUADS 8
typedef struct PlaneBlock {
    float x[BLOCK_QUADS], y[BLOCK_QUADS], z[BLOCK_QUADS], offset[BLOCK_QUADS];
} PlaneBlock;

/* What the effects need of a mesh. Its planes are worked out when it first has a silhouette. */
typedef struct MeshShape {
    Aabb bounds;
    PlaneBlock *planes;
    bool has_planes;
} MeshShape;

static inline int plane_blocks_of(const Mesh *mesh) {
    return (mesh->quad_count + BLOCK_QUADS - 1) / BLOCK_QUADS;
}

struct EffectPlanner {
    FramePlan *plan;
    Daylight daylight;

    ViewHistory history;
    TrackedGlare glares[MAX_GLARES];
    uint32_t last_ticket;
    int blast_count; /* one for each turret and pellet gun */
    Blast *blasts;
    EyeAdaptation eyes[MAX_PLAYERS];
    ShadowDirection *shadow_directions;
    MeshShape *mesh_shapes; /* by MeshId */
    int32_t *faces_eye;     /* by quad of a mesh */
    int32_t *outline_edges; /* those of a mesh that are on its silhouette */

    /* Of the frame being planned. */
    const QualityPreset *preset;
    uint32_t frame;
    float elapsed;          /* seconds since the last one */
    ViewId *previous_views; /* by ViewId: the same view in the history, or VIEW_NONE */
};

#define FLARES_PER_GLARE 8

/* The share of the way to its target that something goes in this frame, if it lags by `seconds`. When no
 * time has passed, as in a still picture, everything is settled. */
static inline float easing(const EffectPlanner *planner, float seconds) {
    return planner->elapsed > 0 ? planner->elapsed / (planner->elapsed + seconds) : 1;
}

/* Sizes on the screen are tuned for a picture this high. */
static inline float screen_scale(const Frame *frame) {
    return (float)frame->height / 720;
}

/* The rank of a source on a shortlist. One behind a wall ranks below all that are in sight. */
static inline float shortlist_rank(const FramePlan *plan, const View *view, vec3s source, float size) {
    return view_has_sightline(plan->game->level, view, source) ? size : -1 / size;
}

/* About the radius in pixels of a sphere. Turning the head does not change it. */
static inline float pixel_radius(const Frame *frame, const View *view, vec3s centre, float radius) {
    return view_projection(frame, view)->focal * radius /
           float_max(vec_distance(view->camera.origin, centre), float_max(radius, FLOAT_TINY));
}

static inline ViewEffects *effects_of(const Frame *frame, const View *view) {
    return &frame->effects->views[view - frame->views];
}

void feedback_add(EffectPlanner *planner);
void shadows_add(EffectPlanner *planner, const InstanceList *instances);
void beams_add(EffectPlanner *planner, const ItemGroups *groups);
void silhouettes_add(EffectPlanner *planner);
void glares_add(EffectPlanner *planner);

void lights_add_sources(EffectPlanner *planner); /* lamps and blasts, to those that the visuals have added */
void lights_add(EffectPlanner *planner);
