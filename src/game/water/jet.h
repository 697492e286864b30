/* Jets: the arcs of water that ends in the air pour. */
#pragma once

#include "game/state.h"

/* Traces the jet of the flow that comes out of `exit`, as far as its age allows. It has no points if the end
 * is too deep under water to pour. `exit_head` is that end's own. */
void jet_trace(const Game *game, OpeningId exit, float exit_head, Flow *flow);

/* The index of the basin that a jet which has landed runs into, or BASIN_NONE. */
int jet_find_basin(const Game *game, const Jet *jet);

/* Washes what the jet meets, and pushes the bodies in it. */
void jet_act(Game *game, const Jet *jet);

/* Whether a body is in a jet, and the velocity of the water there. */
bool jet_holds_body(const Game *game, const Jet *jet, BodyId id, vec3s *velocity);
