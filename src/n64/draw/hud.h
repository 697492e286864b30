/* Draws a frame's overlay: the crosshair, captions and menus. */
#pragma once

#include "base/arena.h"
#include "scene/frame.h"

typedef struct Hud Hud;

const Hud *hud_prepare(Arena *arena, const Assets *assets);
void hud_draw(const Hud *hud, const Frame *frame);
