/* The RDP's render modes and colour registers. Whatever changes them goes through here, and so waits for the
 * triangles before it. "The colour" is what mode_set_color sets. */
#pragma once

#include "scene/frame.h"

typedef enum RdpMode {
    /* These draw over whatever is there, and write depth without testing it. */
    MODE_WALL,        /* stone times light, times the gain */
    MODE_GRAZED_WALL, /* the same with blurred stone, where the mipmaps would run out */
    MODE_SKY,         /* a texture, with the colour where a second texture has cloud */
    MODE_FLAT,        /* vertex colours */
    MODE_DEPTH_ONLY,  /* depth alone */

    /* These blend, with no regard for depth. */
    MODE_WIRE,     /* the colour through a mask */
    MODE_IMPOSTOR, /* a texture with alpha */
    MODE_TINT,     /* vertex colours */

    /* These draw only where a gel decal's mask is deep enough. */
    MODE_GEL,          /* light times twice the gain */
    MODE_GEL_MARKS,    /* a wash of the colour, through a second mask */
    MODE_GEL_ON_GLASS, /* the colour; tests and writes depth */

    MODE_SOLID,        /* vertex colours */
    MODE_SOLID_STONE,  /* vertex colours times stone */
    MODE_BLENDED,      /* vertex colours, blended, writing no depth */
    MODE_BLENDED_MASK, /* the same through a mask */

    MODE_DUOTONE,       /* as MODE_SOLID, times a blend of two colours by a texture */
    MODE_SHARP_DUOTONE, /* the same with square texels */

    MODE_PANEL, /* rectangles of the colour */
    MODE_GLYPH, /* the same through a mask */
    MODE_COUNT
} RdpMode;

static inline Rgba rgba_of(Color color) {
    return rgba_pack(color_channels(color), color.alpha);
}

/* Call when a frame begins. Dither hides bands, but leaves a pixel farther from its true colour. */
void modes_reset(bool dithers);

void mode_set(RdpMode mode);
void mode_set_color(Rgba color);

/* What MODE_DUOTONE makes of a texel of 0, and of 255. */
void mode_set_duotone(Rgba ground, Rgba ink);

/* What MODE_WALL multiplies by, where 128 is 1. */
#define GAIN_NONE 0x808080ffU
void mode_set_gain(Rgba gain);

/* The alpha test of MODE_GEL_ON_GLASS, from 0 to 1. */
void mode_set_threshold(float depth);

void mode_set_scissor(Scissor scissor);
