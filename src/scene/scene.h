/* Turns the state of a game into frames. The scene owns all cosmetic state, and changes nothing in the game.
 * scene_plan, in scene.c, is the list of steps, and docs/rendering.md explains them. */
#pragma once

#include "game/game.h"
#include "scene/budget.h"
#include "scene/decor/teapot_screen.h"
#include "scene/frame.h"
#include "scene/ghost.h"

#define DEFAULT_FIELD_OF_VIEW 70.0f

typedef struct LevelRenderData LevelRenderData;
typedef struct Scene Scene;

/* Whose eyes one viewport looks through. */
typedef struct Viewer {
    int player;

    /* View angles newer than the last tick's, so that the mouse turns every frame. They mean what Player.yaw
     * and Player.pitch mean now: a crossing changes those, and the caller must follow. */
    bool has_live_angles;
    float yaw, pitch;

    float zoom; /* from 0, for none, to 1; the gun drops out of sight */

    float steadiness; /* from 0 to 1: how much of the roll after a crossing or a corner is left out */

    /* A free camera, in place of the player's eyes, has no gun and no HUD. */
    bool is_free;
    Transform camera;
} Viewer;

/* How many times larger a Viewer.zoom makes things. Turning should be that much slower. */
static inline float zoom_magnification(float zoom) {
    return 1 + zoom * (1 + zoom);
}

typedef struct FrameRequest {
    int width, height;
    float field_of_view; /* vertical, in degrees */
    float blend;         /* from 0, the tick before, to 1, the state as it is */

    int viewer_count; /* two split the screen */
    Viewer viewers[MAX_PLAYERS];

    GhostPose ghosts[MAX_PLAYERS];

    Palette palette;
    Quality quality;
    float render_scale; /* of the views' width and height, but not of the overlay's; 0 stands for 1 */
    int depth;          /* fewer nested views than the budget allows; 0 for as many */
    float menu_blur;    /* from 0 to 1: how far out of focus all is but the overlay */

    const Lod *lod; /* a lower level of detail than the budget's, or NULL */

    bool hides_hud;       /* and the gun */
    bool shows_collision; /* adds the lines of carved meshes, volumes and portal images */
    bool naive;           /* culls and scissors nothing; the picture must not change */
} FrameRequest;

/* All that is passed must outlive the scene, and all the scene's memory comes from `arena`. With no
 * `render_data`, frames show nothing of the level itself. */
Scene *scene_start(Arena *arena, const Game *game, const LevelRenderData *render_data, const Assets *assets,
                   const SceneBudget *budget);

/* Call after every game_tick, drawn or not, so that no event is missed. */
void scene_tick(Scene *scene);

/* The frame is the scene's own, and lasts until the next call. The caller may add to its overlay. */
Frame *scene_plan(Scene *scene, const FrameRequest *request);

/* The next frame carries nothing over from the last: no feedback, glare or gliding shadow. */
void scene_cut(Scene *scene);

/* Call when the game has jumped to another state, as after a restore. The scene forgets all that it has
 * followed from tick to tick, and keeps what it has built from the level. Nothing is allocated. */
void scene_resync(Scene *scene);

/* What follows changes the picture alone. None of it reaches the simulation or a replay. */

/* The chamber's place in its campaign, from 1, for its signs. Without this they show only its name. */
void scene_set_number(Scene *scene, int number);

/* NULL in a level with no screen. */
TeapotScreen *scene_teapot_screen(const Scene *scene);

/* Marks what the player looks at, through any portals, for a few seconds. */
void scene_place_marker(Scene *scene, int player);
