/* Colours as the screen shows them, from 0 to 1. Alpha is not premultiplied. */
#pragma once

typedef struct Color {
    float red, green, blue, alpha;
} Color;

#define COLOR_WHITE ((Color){1, 1, 1, 1})
