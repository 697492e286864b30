/* What all visuals read (the game, the assets, the light and the frame being planned), and the functions that
 * build render items from it. */
#pragma once

#include "assets/level_render_data.h"
#include "assets/light/live_lamps.h"
#include "game/game.h"
#include "scene/lod.h"
#include "scene/overlay.h"
#include "scene/palette.h"
#include "scene/render_item.h"

#define COLOR_SIGNAL_OFF ((Color){0.35f, 0.92f, 0.90f, 1})
#define COLOR_SIGNAL_ON ((Color){1.00f, 0.82f, 0.25f, 1})
#define COLOR_FIZZLER ((Color){0.58f, 0.40f, 1.00f, 1})
#define COLOR_PELLET ((Color){1.00f, 0.72f, 0.12f, 1})
#define COLOR_ALARM ((Color){1.00f, 0.26f, 0.08f, 1})
#define COLOR_SMOKE ((Color){0.95f, 0.94f, 1.00f, 1})

/* In low detail (Lod.is_coarse), cloth and feet that have not been drawn for this long are no longer
 * simulated. */
#define UNSEEN_TICKS 20U

typedef struct Particles Particles;

typedef struct VisualContext {
    const Game *game;
    const Assets *assets;
    LightGrid light_grid;
    LiveLamps live_lamps;
    Glooms glooms;
    Daylight daylight;
    Particles *particles;

    /* Of the frame being planned. Ticks go by the last frame's detail and colours. */
    Lod lod;
    const PaletteColors *colors;
    float blend; /* from 0, the tick before, to 1 */
    RenderList *list;
} VisualContext;

/* Whether the entity is logic with no gauge, or optional decor, which a coarse scene never draws. A prop is
 * solid, so it still appears to a player who comes near it. */
static inline bool context_leaves_out(const VisualContext *context, const EntityDef *def) {
    return !entity_has_place(def) || (def->is_optional && context->lod.is_coarse && def->type != ENTITY_PROP);
}

/* Lets culling run before items are built, so that no time goes on those that no view shows. */
typedef struct VisibilityQuery {
    const void *context;

    /* Whether a sphere is in any view, and near enough for details of `size` metres to be made out. */
    bool (*is_visible)(const void *context, vec3s centre, float radius, float size, bool is_decor);

    /* Whether a view shows a point with no wall before it. This costs rays, so it is NULL unless the list is
     * too short for all that `is_visible` passes. Entities behind walls are then added last. */
    bool (*has_line_of_sight)(const void *context, vec3s point);

    /* The first player's camera, and the least size of decor that it shows, for each metre of depth. With no
     * camera, decor comes and goes at once. */
    const Transform *camera;
    float min_decor_slope;
} VisibilityQuery;

/* How a player's part of the screen shows the world. */
typedef struct ScreenProjection {
    Transform camera;
    ScreenRect viewport;
    float focal; /* the focal length, in pixels */
} ScreenProjection;

/* The light that falls on a model, as in the matching fields of RenderItem. */
typedef struct LightSample {
    vec3s ambient;
    float sun;
    float shaded_height;
} LightSample;

#define LIGHT_FULL_BRIGHT ((LightSample){.ambient = vec_splat(1)})

/* The baked light probes, with the live lamps added. */
vec3s context_ambient_light(const VisualContext *context, vec3s point);

/* Samples the ambient light, and casts one ray towards the sun. */
LightSample context_sample_light(const VisualContext *context, vec3s point);

/* The ambient light and sunlight on a surface that faces along `normal`. */
vec3s context_surface_light(const VisualContext *context, LightSample light, vec3s normal);

/* The phase in degrees, `offset_ticks` after the last tick, of an animation that repeats every
 * `period_ticks`. It loses no precision however long the game has run. */
static inline float phase_at(const Game *game, int period_ticks, float offset_ticks) {
    return ((float)(game->tick % (uint32_t)period_ticks) + offset_ticks) * 360 / (float)period_ticks;
}

/* phase_at the time of the frame. */
float context_phase(const VisualContext *context, int period_ticks);

/* `pose`, moved by `offset` in its own space and then turned about its own `axis`. */
Transform pose_joint(const Transform *pose, vec3s offset, int axis, float degrees);

/* Whether a portal's oval or rim overlaps a rectangle that lies on its wall. */
bool portal_covers(const Opening *portal, const Transform *pose, vec3s half_extents);

/* The item_ functions make or change an item, and the context_add_ functions put one in the frame's list. */
RenderItem item_model(const VisualContext *context, MeshId mesh, const Transform *pose, LightSample light,
                      Color accent);
RenderItem item_sheet(Pattern pattern, const Transform *pose, float half_width, float half_height,
                      Color color);
RenderItem item_sprite(Pattern pattern, vec3s at, float radius, Color color);
void item_scale(RenderItem *item, vec3s scale);

static inline void item_make_translucent(RenderItem *item, float opacity) {
    item->tint.alpha = opacity;
    item->translucent = true;
}

/* Skips a mesh that is empty at this level of detail. */
void context_add_model(const VisualContext *context, MeshId mesh, const Transform *pose, LightSample light,
                       Color accent);
void context_add_sheet(const VisualContext *context, Pattern pattern, const Transform *pose, float half_width,
                       float half_height, Color color);
void context_add_sprite(const VisualContext *context, Pattern pattern, vec3s at, float radius, Color color);
void context_add_dynamic_mesh(const VisualContext *context, const DynamicMesh *mesh, const Transform *pose,
                              float radius, Color background, Color foreground);

/* A grid whose vertices run row by row. Only its quads are filled in. */
DynamicMesh dynamic_mesh_grid(Arena *arena, int columns, int rows);
