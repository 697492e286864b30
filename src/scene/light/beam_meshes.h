/* The cheap form of light through openings, for a backend with no effects: each beam's patches, and in gloom
 * its shaft, are translucent meshes. They are built once for each change of the beams. */
#pragma once

#include "scene/light/portal_light.h"

BeamMeshes *beam_meshes_create(Arena *arena, const PortalLight *light);

/* Adds the meshes to the frame's render list. */
void beam_meshes_add(BeamMeshes *meshes);
