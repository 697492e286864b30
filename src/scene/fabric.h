/* A surface that the scene shapes and lights itself: cloth, grass, or a picture. */
#pragma once

#include "level/look_assets.h"

/* In low detail no fabric has more points than this, and no picture more texels. */
#define FABRIC_SMALL_POINTS 64
#define FABRIC_SMALL_TEXELS 4096

typedef struct FabricPoint {
    vec3s position;
    Rgba color;
    float s, t; /* in texels from the picture's top left corner; its edges go on for ever */
} FabricPoint;

/* It shows from both sides, and takes no light. Its colour is a point's times a blend from its thing's tint,
 * where the picture is 0 or there is none, to its thing's accent. */
typedef struct Fabric {
    int point_count, quad_count;
    FabricPoint *points;
    MeshQuad *quads;
    Picture picture; /* of no texels if there is none; they and each row start at a multiple of 8 bytes */
    uint32_t stamp;  /* differs whenever the texels do, from level to level too */
    bool is_sharp;   /* its texels show as squares */
} Fabric;
