/* An OpenGL context with no window to show, for pictures and measurements. It needs no display. */
#pragma once

#include "desktop/gl/renderer.h"

typedef struct Offscreen {
    struct SDL_Window *window;
    void *context;
    Renderer *renderer;
} Offscreen;

/* Reports any failure, and then leaves nothing to close. */
bool offscreen_open(Offscreen *offscreen);
void offscreen_close(Offscreen *offscreen);

/* Writes rows of red, green and blue bytes, from the top down, as a PNG file. Reports any failure. */
bool picture_write(const char *path, int width, int height, const uint8_t *pixels);
