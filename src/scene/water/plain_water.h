/* A basin in low detail, where there are no shaders: a tinted sheet, lines on the walls, and a film over each
 * opening that looks into water. */
#pragma once

#include "scene/visuals/context.h"
#include "scene/water/basin_view.h"

/* The lines on one basin's walls. That of the shore is cut again whenever the level has moved some way. */
typedef struct PlainLines {
    DynamicMesh mark, tide, shore;
    float shore_height;
} PlainLines;

PlainLines plain_lines_start(const Level *level, const BasinView *view, Arena *arena);
void plain_water_add(const VisualContext *context, const BasinView *view, PlainLines *lines);

/* One for each opening. */
DynamicMesh *plain_films_start(const Game *game, Arena *arena);
void plain_films_add(const VisualContext *context, DynamicMesh *films);

/* Tints a player's part of the screen if their camera is under water. */
void plain_water_add_tint(const VisualContext *context, const ScreenProjection *projection, Overlay *overlay);
