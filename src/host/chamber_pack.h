/* Packs of chambers on the disk: a folder or a zip with a pack.json. Nothing here prints a message. */
#pragma once

#include "compiler/pack_manifest.h"

/* Whether `path` is a zip, a pack.json, or a folder with one. It may still have errors. */
bool chamber_pack_is_at(const char *path);

/* The path of a pack's pack.json, given any of those three. */
const char *chamber_pack_manifest_path(Arena *arena, const char *path);

/* Returns the manifest, or NULL and at least one diagnostic. */
const PackManifest *chamber_pack_read(Arena *arena, const char *path, Diagnostics *diagnostics);

/* A level's place in a pack. */
typedef struct PackPlace {
    const char *path;             /* the real path of the folder or zip */
    const PackManifest *manifest; /* NULL unless the level is listed in a valid pack */
    int index;
} PackPlace;

PackPlace chamber_pack_place_of(Arena *arena, const char *level_path);

/* The path of the chamber after this one, or NULL after the last. */
static inline const char *chamber_pack_next(const PackPlace *place) {
    return place->index + 1 < place->manifest->chamber_count ? place->manifest->chambers[place->index + 1]
                                                             : NULL;
}
