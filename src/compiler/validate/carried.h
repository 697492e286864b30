/* Checks the portals and doorways that are fixed to a platform or flap by the key `on`. */
#pragma once

#include "compiler/format/parsed_level.h"

/* Snaps the opening exactly on to a face of the panel, as that is written. Returns false once it has reported
 * why it cannot. */
bool carried_attach(ParsedLevel *parsed, EntityId entity, float snap_distance, float snap_cosine);

/* The panel with a face that the opening lies on, or ENTITY_NONE. */
EntityId carried_find_panel(const ParsedLevel *parsed, EntityId entity, float snap_distance,
                            float snap_cosine);
