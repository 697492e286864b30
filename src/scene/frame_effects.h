/* The optional parts of a frame: those that need a stencil buffer, occlusion queries or a texture to draw
 * into. docs/effects.md explains them. */
#pragma once

#include "assets/light/light_beams.h"
#include "scene/frame.h"

#define FEEDBACK_PIECES 2

/* Frame feedback: pieces of the last frame, laid over an opening. A pixel repeats the first piece that has
 * its match, and stays as it is if none has. */
typedef struct FeedbackView {
    float opacity;                  /* 0 if there is none */
    Basis to_last[FEEDBACK_PIECES]; /* takes the pixel (x, y, 1) to a positive multiple of its match */
    Scissor pieces[FEEDBACK_PIECES];
} FeedbackView;

/* A straight piece of a silhouette, on the screen. */
typedef struct SilhouetteStroke {
    ScreenPoint from, to;
    float width; /* in pixels */
    float opacity;
} SilhouetteStroke;

#define MAX_LIGHTS 256

/* A light volume. What lies within `radius` has its colour multiplied by 1 + color, and within `core` once
 * more. */
typedef struct DynamicLight {
    vec3s at;
    float radius, core;
    vec3s color;
    Aabb clip_box; /* keeps the volume inside the walls that it is close to */
    bool is_coarse;
} DynamicLight;

#define SHADOW_TEXELS 128
#define MAX_SHADOWS 16

/* A body's silhouette as its light sees it, in a texture of SHADOW_TEXELS each way. */
typedef struct ProjectedShadow {
    Span caster; /* in Frame.render_list; only the models count */
    int clip_count;
    Plane clips[MAX_TOUCHED_OPENINGS];
    Transform camera;              /* looks along the light, without perspective, from the caster's middle */
    float half_width, half_height; /* of the texture, in metres */
    Hash hash;                     /* changes whenever the texture does */

    Span vertices; /* in Effects.shadow_vertices: the triangles that it falls on */
    Aabb bounds;
} ProjectedShadow;

typedef struct ShadowVertex {
    vec3s position;
    float u, v; /* in the textures of all shadows, stacked from the bottom up, from 0 to 1 */
    float opacity;
} ShadowVertex;

#define MAX_DRAWN_BEAMS 16

/* A corner of a patch. The other triangles of a beam have only a position. */
typedef struct BeamVertex {
    vec3s position, normal;
    float texel[2]; /* in the lightmap */
    Rgba color;     /* as in LevelVertex */
    vec3s light;    /* the colour of the beam's source, as this surface takes it */
} BeamVertex;

/* A model that casts a shadow in a beam, from any side of its links. */
typedef struct BeamCaster {
    DrawCall draw;
    Transform space_pose; /* of the beam's space, taken back to the model's side */
    bool is_past_exit;
} BeamCaster;

#define SHAFT_CUTS 4

/* The air that one cell of a beam passes through. */
typedef struct ShaftPrism {
    Span vertices;
    vec3s cuts[SHAFT_CUTS]; /* its inner sides: dot(cut, (x, y, 1)) > 0 within, where the opening is 2 by 2 */
} ShaftPrism;

/* Light through an opening. The spans are in the arrays of Effects. */
typedef struct DrawnBeam {
    const LightBeam *beam;
    vec3s color; /* of its source, as a model takes it */
    float gloom;
    float depth; /* of its shadow maps, in beam space */

    /* How many times it may double the light of a surface, and whether it then adds what remains. */
    int doublings;
    bool has_remainder;

    Span patches; /* triangles on the level's faces */
    Span ends;    /* triangles in beam space, where its rays end; only if it lights models */
    Span prisms, casters;
    bool lights_models;
    Hash ends_hash, casters_hash; /* change whenever their shadow maps do */
} DrawnBeam;

/* A beam that the backend adds to its lightmap, where it has a soft edge and no shadows of bodies. */
typedef struct MappedBeam {
    const LightBeam *beam;
    Hash hash; /* changes whenever its light does */
} MappedBeam;

#define MAX_GLARES 32

/* Asks how much of a square passes the depth test in a view. */
typedef struct OcclusionQuery {
    int slot; /* in BackendFeedback.glares */
    uint32_t ticket;
    ScreenPoint corners[4]; /* the top row, then the bottom one; on whole pixels */
} OcclusionQuery;

typedef struct OcclusionResult {
    uint32_t ticket; /* of the query that it answers; 0 for none */
    float visible_share;
} OcclusionResult;

/* All that a backend tells the scene. It answers a query whenever it can do so without waiting. */
typedef struct BackendFeedback {
    Quality suited_quality;
    OcclusionResult glares[MAX_GLARES];
} BackendFeedback;

typedef enum FlareShape { FLARE_STAR, FLARE_HALO, FLARE_GHOST } FlareShape;

/* A lens flare. It is light scattered in the lens, and so lies over every view. */
typedef struct Flare {
    float x, y, radius;
    uint32_t shape; /* FlareShape */
    Color color;
} Flare;

/* What is drawn in one view besides the level and items. The spans are in the arrays of Effects. */
typedef struct ViewEffects {
    Span strokes, lights, queries;
    uint32_t shadows;      /* a bit for each shadow that the view may show */
    uint32_t beams;        /* likewise */
    FeedbackView feedback; /* over the view's own opening */
} ViewEffects;

/* What is done to one viewport's picture once it is whole, in this order. */
typedef struct PostProcessParams {
    Scissor feedback_rect; /* the part to keep for the next frame's feedback; may be empty */
    float blur_radius;     /* the radius, in pixels, to which the farthest things are blurred */
    float dimming;         /* the share of the light that an adapted eye shuts out */
    vec3s dazzle;          /* is then added to every pixel */
    Span flares;
} PostProcessParams;

typedef struct ViewportEffects {
    Span viewmodel_strokes;
    PostProcessParams post_process;
} ViewportEffects;

struct Effects {
    ViewEffects *views; /* by ViewId */
    ViewportEffects viewports[MAX_PLAYERS];

    int stroke_count, light_count, shadow_count, shadow_vertex_count, query_count, flare_count;
    int stroke_capacity, shadow_vertex_capacity;
    SilhouetteStroke *strokes;
    DynamicLight *lights;
    ProjectedShadow *shadows;
    ShadowVertex *shadow_vertices;
    OcclusionQuery *queries;
    Flare *flares;

    int beam_count, beam_vertex_count, caster_count, prism_count;
    int beam_vertex_capacity, caster_capacity, prism_capacity, item_beams_capacity;
    DrawnBeam beams[MAX_DRAWN_BEAMS];
    BeamVertex *beam_vertices;
    BeamCaster *casters;
    ShaftPrism *prisms;
    uint16_t *item_beams; /* by render item: a bit for each beam that may light it */

    const LightBeams *traced; /* that all those beams are of */
    int mapped_count, mapped_capacity;
    MappedBeam *mapped;

    BackendFeedback *from_backend; /* the backend writes here */
};

/* The accessors below read a frame that has no effects as one whose effects are all empty. */

static inline const Effects *frame_effects(const Frame *frame) {
    static const Effects none;
    return frame->effects ? frame->effects : &none;
}

static inline const ViewEffects *view_effects(const Frame *frame, const View *view) {
    static const ViewEffects none;
    return frame->effects ? &frame->effects->views[view - frame->views] : &none;
}

static inline const ViewportEffects *viewport_effects(const Frame *frame, const Viewport *viewport) {
    return &frame_effects(frame)->viewports[viewport - frame->viewports];
}
