/* The appearance of everything in a game, as render items, and the cosmetic state that this needs. Visuals
 * know nothing of views: the scene culls their items, and copies them through openings. */
#pragma once

#include "scene/budget.h"
#include "scene/decor/teapot_screen.h"
#include "scene/ghost.h"
#include "scene/visuals/context.h"

typedef struct Visuals Visuals;

/* Without `render_data` there is no baked light. */
Visuals *visuals_start(Arena *arena, const Game *game, const LevelRenderData *render_data,
                       const Assets *assets, const SceneBudget *budget);

/* See scene_resync. */
void visuals_resync(Visuals *visuals);

/* Call after every tick of the game. */
void visuals_tick(Visuals *visuals);

/* Lights every model anew. Call it whenever the live lamps have changed. */
void visuals_set_live_lamps(Visuals *visuals, const LiveLamps *live);

/* Has the visuals read a blended copy of their game while a frame is planned, and then the game again. */
void visuals_show_game(Visuals *visuals, const Game *game);

/* Sets the matching fields of VisualContext, for the visuals_add_ functions. */
void visuals_begin_frame(Visuals *visuals, const Lod *lod, const PaletteColors *colors, float blend,
                         RenderList *list);

/* Everything that is not added one by one below: the fixed parts of entities, gel in flight, particles,
 * markers and grass. `query` may be NULL. Grass is always culled by it, and entities only with
 * Lod.culls_early. */
void visuals_add_entities(Visuals *visuals, const VisibilityQuery *query);

/* A body that is no player's. `pose` is its interpolated centre. */
void visuals_add_body(Visuals *visuals, BodyId body, const Transform *pose);

/* `pose` is the interpolated centre, turned to the yaw. An impostor is only a hood and a long robe. */
void visuals_add_player(Visuals *visuals, int player, const Transform *pose, float pitch, bool is_impostor);

/* Call in place of visuals_add_player for a player whom no view shows: the viewmodel needs the light. */
void visuals_light_body(Visuals *visuals, BodyId body, vec3s centre);

void visuals_add_ghost(Visuals *visuals, int player, const GhostPose *ghost, const Transform *pose);

/* One straight piece of an entity's beam, which begins `start` metres along the whole. Its items lie within
 * visuals_beam_radius of the line. */
void visuals_add_beam(Visuals *visuals, EntityId id, const BeamPiece *piece, float start);
float visuals_beam_radius(const EntityDef *def);

/* The pellet's position must be interpolated already. */
void visuals_add_pellet(Visuals *visuals, const Projectile *pellet);

/* A placed portal, whose oval has grown to `size`, from 0 to 1, of its full radii. */
void visuals_add_portal(Visuals *visuals, OpeningId portal, float size);

/* The colour that fills an opening where the budget of views ends. */
Color visuals_opening_color(const Visuals *visuals, OpeningId opening);

/* The first-person gun of a player whose eye is at `camera`. */
void visuals_add_viewmodel(Visuals *visuals, int player, const Transform *camera);

/* Outlines of hidden portals, markers' pins, the damage vignette and the crosshair. */
void visuals_add_hud(Visuals *visuals, int player, const ScreenProjection *projection, Overlay *overlay);

/* Puts the chamber's number on its signs. With 0 they show a diamond. */
void visuals_number_signs(Visuals *visuals, int number);

/* Marks what the player looks at, for a few seconds. */
void visuals_place_marker(Visuals *visuals, int player);

/* NULL in a level with no screen. */
TeapotScreen *visuals_teapot_screen(const Visuals *visuals);
