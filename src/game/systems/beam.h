/* Lasers, bridges, tractors and turrets' sight are all rays through links, kept as their pieces. */
#pragma once

#include "game/state.h"

Beam *beam_create(Arena *arena, int capacity);
void beam_copy(Beam *to, const Beam *from);

/* Casts `ray` and adds its segments to the beam, as many as fit. A beam that loops between portals ends at
 * the last piece that fits. `path` says what the beam ends on. */
void beam_extend(const World *world, Beam *beam, const Ray *ray, vec3s up, RayPath *path);

/* Traces the beam of a bridge or tractor, which stops at glass and passes grates, bodies and bridges. */
void beam_trace_from_emitter(const World *world, Entity *entity, const EntityDef *def);

/* The opening by which the beam goes on from piece `index - 1` to piece `index`. NULL if it was a prism that
 * turned it, or if the link has gone since the beam was traced. */
const Opening *beam_piece_entry(const World *world, const Beam *beam, int index);

static inline vec3s beam_piece_direction(const BeamPiece *piece) {
    return vec_normalize(vec_sub(piece->to, piece->from));
}

/* The bounds of a piece, `margin` wider all round. */
static inline Aabb beam_piece_bounds(const BeamPiece *piece, float margin) {
    return aabb_expand(aabb_include((Aabb){piece->from, piece->from}, piece->to), margin);
}
