/* Moving over a level's masonry as an ant would: straight on, up walls and round corners. */
#pragma once

#include "compiler/look/atlas.h"

typedef struct Crawler {
    const Face *face;
    vec3s at, heading; /* on the face, and a unit vector in it */
} Crawler;

/* Goes on by `distance`, but no farther than the edge of the face, where it steps over to the next one.
 * Returns how far it went, or a negative number if no masonry lies beyond the edge. */
float crawl(const Level *level, Crawler *crawler, float distance);

/* Stands on the masonry nearest to `point`, with floors preferred, or if none is close by on the floor below.
 * Its face is NULL if there is neither. */
Crawler crawler_near(const Level *level, vec3s point);
