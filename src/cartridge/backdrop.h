/* Paints the sky on the sides of a cube. */
#pragma once

#include "level/look_assets.h"
#include "level/scenery.h"

void backdrop_paint(SkySide sides[SKY_SIDES], const Daylight *daylight, const Picture *clouds);
