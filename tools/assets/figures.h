/* Finds a font's lining figures, which stb_truetype cannot. In old-style figures 1 is a small capital I. */
#pragma once

#include <stdint.h>

/* The glyph that the OpenType feature `lnum` puts in the place of `glyph`, or else `glyph` itself. */
int lining_figure(const uint8_t *truetype, int glyph);
