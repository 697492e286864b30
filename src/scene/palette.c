#include "scene/palette.h"

/* White gel is limestone in every palette, since it takes portals as that does. */
#define WATER                                                                                                \
    { 0.62f, 0.88f, 1.00f, 0.6f }
#define LIMEWASH                                                                                             \
    { 0.95f, 0.94f, 0.89f, 1 }

/* Where an eye has only one axis of hue left, the second player's colours differ from the first's in
 * lightness. */
static const PaletteColors palettes[PALETTE_COUNT] = {
    [PALETTE_DEFAULT] = {.portals = {{0.10f, 0.56f, 1.00f, 1},
                                     {1.00f, 0.45f, 0.04f, 1},
                                     {0.58f, 0.36f, 1.00f, 1},
                                     {1.00f, 0.24f, 0.36f, 1}},
                         .gels = {WATER,
                                  {0.36f, 0.80f, 0.16f, 1},
                                  {0.84f, 0.17f, 0.62f, 1},
                                  LIMEWASH,
                                  {0.86f, 0.63f, 0.08f, 1}},
                         .laser = {1.00f, 0.10f, 0.16f, 1},
                         .pushing = {0.36f, 0.52f, 1.00f, 1},
                         .pulling = {1.00f, 0.42f, 0.30f, 1}},
    [PALETTE_RED_GREEN] = {.portals = {{0.10f, 0.62f, 1.00f, 1},
                                       {0.92f, 0.40f, 0.00f, 1},
                                       {0.20f, 0.10f, 0.55f, 1},
                                       {1.00f, 0.96f, 0.30f, 1}},
                           .gels = {WATER,
                                    {0.92f, 0.80f, 0.04f, 1},
                                    {0.40f, 0.20f, 0.86f, 1},
                                    LIMEWASH,
                                    {0.42f, 0.22f, 0.04f, 1}},
                           .laser = {0.80f, 0.10f, 1.00f, 1},
                           .pushing = {0.20f, 0.45f, 1.00f, 1},
                           .pulling = {1.00f, 0.66f, 0.05f, 1}},
    [PALETTE_BLUE_YELLOW] = {.portals = {{0.00f, 0.76f, 0.90f, 1},
                                         {1.00f, 0.16f, 0.12f, 1},
                                         {0.04f, 0.32f, 0.34f, 1},
                                         {1.00f, 0.56f, 0.76f, 1}},
                             .gels = {WATER,
                                      {0.04f, 0.66f, 0.52f, 1},
                                      {0.86f, 0.10f, 0.24f, 1},
                                      LIMEWASH,
                                      {0.30f, 0.17f, 0.10f, 1}},
                             .laser = {1.00f, 0.10f, 0.16f, 1},
                             .pushing = {0.05f, 0.70f, 0.85f, 1},
                             .pulling = {1.00f, 0.24f, 0.24f, 1}},
};

const PaletteColors *palette_colors(Palette palette) {
    return &palettes[palette];
}
