/* What a type of entity defines in order to be drawn, and the parts that its model is built from. Each type
 * in ENTITY_TYPES needs one EntityVisualClass called NAME_visual, in any file of the scene, or the link
 * fails. */
#pragma once

#include "scene/visuals/context.h"

#define RECOIL_TICKS 20

/* The cosmetic state of one entity. */
typedef struct EntityVisual {
    LightSample light;
    MeshId mesh; /* named by the key `model`, or MESH_NONE */

    /* The distance to the wall behind a mounted entity, to the floor from the centre of a volume, or else to
     * the ceiling, where 0 means that there is none. */
    float clearance;

    vec3s strut; /* from a device in mid-air to the surface that holds it up */

    /* Eases from 0, when the entity is off, to 1. */
    float activation, previous_activation;
    int recoil_ticks; /* left since it fired */

    /* For culling with a VisibilityQuery. */
    float bounding_radius; /* about `at`; 0 until the entity has been drawn whole */
    uint32_t seen_tick, sight_expiry_tick;
    bool is_in_sight;
    float absence; /* how far decor has shrunk away for being small on the screen, from 0 to 1 */
    uint32_t absence_tick;
} EntityVisual;

/* The cosmetic state of one body. Light and ground cost rays, so they are sampled only when the body is drawn
 * somewhere new. */
typedef struct BodyVisual {
    bool is_sampled, is_sunlit, has_ground;
    vec3s sampled_at;
    uint32_t drawn_tick;
    LightSample light;
    Plane ground;
    int spawn_glow_ticks; /* left since it was dropped */
} BodyVisual;

/* One entity while it is drawn. */
typedef struct EntityDrawContext {
    const VisualContext *context;
    EntityId id;
    const EntityDef *def;
    const Entity *entity;
    const EntityVisual *visual;
    void *shared;             /* what EntityVisualClass.start made */
    const LightSample *light; /* the entity's, or that of the body being drawn */
    float activation;         /* interpolated */

    /* Only while a body is drawn. */
    const Body *body;
    const BodyVisual *body_visual;
} EntityDrawContext;

/* One straight piece of a beam. */
typedef struct BeamSpan {
    Transform pose; /* at the middle, with z along the beam */
    float half_length;
    float start; /* how far along the whole beam it begins */
} BeamSpan;

/* Every field may be left out. A type that is never drawn has {0}. */
typedef struct EntityVisualClass {
    /* Adds the parts that stay where the level puts them. */
    void (*add)(const EntityDrawContext *draw);

    /* Bodies, beams and projectiles are added apart, since the scene carries them through openings. */
    void (*add_body)(const EntityDrawContext *draw, const Transform *pose);
    void (*add_beam)(const EntityDrawContext *draw, const BeamSpan *span);
    void (*add_projectile)(const VisualContext *context, const Projectile *projectile);

    /* What `activation` follows. Without this it is Entity.active, which tells whether `when` holds. */
    bool (*is_on)(const Entity *entity);

    /* Emits one entity's steady particles. It is called on every tick, but never in low detail. */
    void (*emit)(const VisualContext *context, const Entity *entity);

    /* These make, step and reset (see scene_resync) the state that all entities of the type share. None is
     * called in a level without the type. */
    void *(*start)(const VisualContext *context, const EntityVisual *by_entity, Arena *arena);
    void (*tick)(const VisualContext *context, void *shared);
    void (*resync)(void *shared);

    Pictogram pictogram; /* what stands for the type on signs */
    MeshId body_mesh;    /* what is left of a dynamic body while it dissolves */
    float beam_radius;   /* all that add_beam adds lies this near to the beam's line, or within `radius` */
    float height;        /* light is sampled from the foot up to here */
    bool is_unbounded;   /* the items vary in reach, so no bounding sphere is measured and culled */
    bool is_in_wall;     /* light is sampled beside the wall, and the entity's bodies share that light */
    bool snaps_on; /* `activation` rises at once and falls slowly, for a signal that may last one tick */
} EntityVisualClass;

#define DECLARE_ENTITY_VISUAL(NAME, name, ...) extern const EntityVisualClass name##_visual;
ENTITY_TYPES(DECLARE_ENTITY_VISUAL)

/* Brings the light and the ground up to date for a body that is drawn at `centre`. */
void body_visual_move(BodyVisual *visual, const VisualContext *context, BodyId id, vec3s centre);

/* Coats a body in its gel, and adds its blob shadow. Its models are the items of the frame's list from
 * `first` on. */
void body_visual_add_gel_and_shadow(const BodyVisual *visual, const VisualContext *context, BodyId id,
                                    vec3s centre, int first);

/* For EntityVisualClass.is_on: the signal that the entity gives. */
bool entity_signal_is_on(const Entity *entity);

/* From 1, when the entity has just fired, down to 0. */
float entity_recoil(const EntityDrawContext *draw);

/* Teal while the entity is off, and gold while it is on. */
Color entity_signal_color(const EntityDrawContext *draw);

/* Grey while the entity is off, and `lit` while it is on. */
Color entity_lamp_color(const EntityDrawContext *draw, Color lit);

static inline Transform pose_upright(vec3s origin) {
    return (Transform){BASIS_IDENTITY, origin};
}

/* A part is a model in the entity's light. part_add gives it the accent entity_signal_color. */
RenderItem part_item(const EntityDrawContext *draw, MeshId mesh, Transform pose, Color accent);
void part_add(const EntityDrawContext *draw, MeshId mesh, Transform pose);
void part_add_colored(const EntityDrawContext *draw, MeshId mesh, Transform pose, Color accent);
void part_add_scaled(const EntityDrawContext *draw, MeshId mesh, Transform pose, Color accent, vec3s scale);
void part_add_translucent(const EntityDrawContext *draw, MeshId mesh, Transform pose, Color accent,
                          vec3s scale, float opacity);

typedef enum HousingBack { BACK_OPEN, BACK_CLOSED } HousingBack;

/* The fixed part of a mounted device. Away from a wall it gets a strut, and a cap if its back is open.
 * Returns the device's pose. */
Transform part_add_housing(const EntityDrawContext *draw, MeshId mesh, Color accent, HousingBack back);

/* What a device hovers on when nothing holds it up. */
void part_add_rotor(const EntityDrawContext *draw, vec3s hub, float size);

/* A chain from `height` above the entity up to the ceiling, if there is one. */
void part_add_chain(const EntityDrawContext *draw, float height, float thickness);

/* The shapes of beams: a flat strip, or with ITEM_RAY a ribbon that faces the camera. */
void beam_add_strip(const EntityDrawContext *draw, const BeamSpan *span, RenderItemKind kind, Pattern pattern,
                    float half_width, Color color);
