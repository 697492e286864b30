/* The scenery that authors dress a chamber with. Each `start` keeps nothing in a level that has none. */
#pragma once

#include "scene/looks/site.h"

/* What hangs on a wall gives way to a portal: these are the half sizes of the room that it needs. */
#define SIGN_HALF_SIZE vec(0.9f, 0.65f, 0)
#define TERMINAL_HALF_SIZE vec(0.5f, 0.55f, 0)
#define SCONCE_HALF_SIZE vec(0.1f, 0.25f, 0)

/* signs.c */

/* A bit for each Pictogram that stands for something in the level. */
uint32_t level_pictograms(const Level *level);
void signs_start(Looks *looks, Arena *arena);
void sign_engrave(Looks *looks, int number);
void sign_add(const Site *site);

/* terminal.c */

void terminal_start(Looks *looks, Arena *arena);
void terminal_tick(Looks *looks);
void terminal_add(const Site *site);

/* The screen that the player looks at from within reach, or ENTITY_NONE. */
EntityId terminal_faced(const Looks *looks, int player);
bool terminal_is_steered(const Looks *looks, int player);
bool terminal_use(Looks *looks, int player);
void terminal_steer(Looks *looks, float right, float up);

/* fires.c */

void torch_add(const Site *site);
void fireflies_add(const Site *site);

/* frames.c */

void mirror_add(const Site *site);
void crystal_add(const Site *site);

/* banners.c */

void banners_start(Looks *looks, Arena *arena);
void banners_tick(Looks *looks);
void banner_add(const Site *site);

/* grass.c */

void grass_start(Looks *looks, Arena *arena);
void grass_tick(Looks *looks);
void grass_add(const Looks *looks, float blend, const Lookout *lookout, ThingList *things);
