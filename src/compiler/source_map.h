/* Maps a compiled level back to its source: finds the entries of the file that made a face or an entity. The
 * Level keeps no positions, so each query parses the file again. */
#pragma once

#include "compiler/compiler.h"

/* `point` is on `face` of the level that `input` compiles to or, if `face` is NULL, on `entity`. Returns the
 * room, solid or entity whose side that is, then any panel that gave it its surface. The message of each is
 * its noun, such as "room". */
Diagnostics source_map_find(Arena *arena, const LevelInput *input, const Face *face, EntityId entity,
                            vec3s point);

/* A fault that only the caller can know of, at a key of an entity. */
typedef struct SourceWarning {
    EntityId entity;
    const char *key, *message;
} SourceWarning;

/* Adds warnings to those of a valid level, up to DIAGNOSTICS_MAX of them. */
void source_map_warn(Arena *arena, Diagnostics *warnings, const LevelInput *input, const SourceWarning *added,
                     int count);

/* Adds a warning at a top-level key of a valid level, for a fault that only the caller can know of. If the
 * level leaves that key to the files that it includes, the warning is at `includes`, and `hints` stands in
 * for `hint`. */
void source_map_warn_at_key(Arena *arena, Diagnostics *warnings, const void *bytes, size_t size,
                            const char *key, const char *message);
