/* A player's eye and view angles, and the view smoothing that hides a jump of the body at a step, a crouch or
 * a portal crossing. */
#pragma once

#include "game/input.h"
#include "game/state.h"

/* The frame in which a player with this `up` has their yaw and pitch: the world's, tipped by the least angle.
 * So the bearing that faces a wall leads up it. A ceiling's is rolled over about north. */
Basis floor_frame(vec3s up);

/* The least rotation that takes one `up` to another. */
Quat floor_turn(vec3s from, vec3s to);

/* `up`, made exact if it is vertical but for rounding. */
vec3s floor_snap(vec3s up);

/* Takes a basis from the player's frame to the world, with the view's lag behind a corner. */
Basis player_view_to_world(const Player *player, Quat lean, const Basis *own);

/* The yaw and pitch that look the same way for an upright player. */
Angles player_upright_angles(const Player *player);

/* Whether a turn on to a floor with this `up` should wait for the view to catch up with the last one. */
bool player_view_lags_too_far(const Player *player, vec3s up);

/* From the body's centre to the eye, as if no opening lay between. */
vec3s player_eye_from_centre(const Game *game, int player);

/* The pose of the eye, on whichever side of an opening it is. */
Transform player_eye(const Game *game, int player);

/* Applies the view angles in `input` now, as the next tick would. */
void player_look(Game *game, int player, const PlayerInput *input);

void player_view_set(Player *player, float yaw, float pitch);

/* Makes the present view the previous one. */
void player_view_begin_tick(Game *game, int index);

/* Brings the roll, tilt, lean and eye offset one tick nearer to zero. */
void player_view_ease(Player *player);

/* Takes the view through a link, and makes the player's `up` the world's. `shift` is how far the centre was
 * moved on the far side to fit. */
void player_view_cross(Player *player, const Body *body, const Basis *turn, vec3s shift);

typedef enum ViewTurn {
    VIEW_STAYS,   /* the line of sight is kept, and only the horizon rights itself */
    VIEW_FOLLOWS, /* the view eases round the corner, so that the player goes on looking the way they walk */
} ViewTurn;

/* Sets the player's `up`, as their box changes from `before` to `after`. The picture does not change. */
void player_view_change_floor(Player *player, const Body *before, const Body *after, vec3s up, ViewTurn turn);

/* Pulls an eye that lags behind the body back out of any wall. */
void player_view_keep_out_of_walls(const Game *game, Player *player);
