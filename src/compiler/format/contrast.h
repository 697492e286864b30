/* Keeps an author's colours and pictures to the rule of contrast in level/look.h. */
#pragma once

#include "level/look.h"

/* Whether a finish may have this mean colour on that surface. */
bool contrast_allows(vec3s color, Surface surface);

/* The nearest colour that it allows, even once that is rounded to bytes. */
vec3s contrast_nearest(vec3s color, Surface surface);

vec3s picture_mean(const vec3s *texels, int count);

/* Darkens a picture for dark, or washes it out for white, as far as the rule needs and no further. */
void contrast_level_picture(vec3s *texels, int count, Surface surface);
