/* The colour of a thing's vertices. */
#pragma once

#include "level/look_light.h"
#include "n64/draw/models.h"
#include "scene/palette.h"
#include "scene/thing.h"

typedef struct Shading {
    bool is_lit;
    Daylight sun;  /* only its direction and colour, and in the thing's own space */
    vec3s up;      /* likewise */
    vec3s ambient; /* this and the sun's colour include the tint */
    vec3s tint, accent, gel;
    float glow, alpha, gel_cover;
} Shading;

void shading_start(Shading *shading, const Thing *thing, const Daylight *daylight, const Hues *hues);
Rgba shading_color(const Shading *shading, const Swatch *swatch);
