#include "n64/draw/rdp_modes.h"

#include "n64/draw/rdp_stats.h"
#include "n64/libdragon_shim.h"

#define COMMON (SOM_TF0_RGB | SOM_TF1_RGB | SOM_SAMPLE_BILINEAR | SOM_ALPHADITHER_NONE)
#define TEXTURED (COMMON | SOM_TEXTURE_PERSP)

/* Antialiasing, without reading the picture back. The RDP then fills every pixel that a polygon touches,
 * which closes the cracks between patches, and the video interface softens the edges. */
#define OPAQUE (SOM_AA_ENABLE | SOM_COVERAGE_DEST_CLAMP | SOM_Z_WRITE)

#define BLENDED                                                                                              \
    (RDPQ_BLENDER((IN_RGB, IN_ALPHA, MEMORY_RGB, INV_MUX_ALPHA)) | SOM_BLENDING | SOM_READ_ENABLE |          \
     SOM_COVERAGE_DEST_SAVE)
#define BLENDED_LATE                                                                                         \
    (RDPQ_BLENDER2((IN_RGB, 0, IN_RGB, INV_MUX_ALPHA), (CYCLE1_RGB, IN_ALPHA, MEMORY_RGB, INV_MUX_ALPHA)) |  \
     SOM_BLENDING | SOM_READ_ENABLE | SOM_COVERAGE_DEST_SAVE)
#define DEPTH_TESTED_BLEND (BLENDED | SOM_Z_COMPARE | SOM_ZMODE_TRANSPARENT)

/* Writes full coverage, so that the video interface does not blur text or a panel that lies over an edge. */
#define OVERLAID (BLENDED & ~SOM_COVERAGE_DEST_MASK)

/* The alpha test is faulty in two-cycle mode, but coverage times alpha also drops a pixel, once alpha is
 * under an eighth. The combiner steepens a mask m to m + (m - 1) / 2, which is an eighth near GEL_DECAL_EDGE.
 * It takes the half from the primitive colour's alpha. Any more would wrap round where m is 0. */
#define CUT_OUT_BY_COVERAGE (SOM_BLALPHA_CVG_TIMES_CC | SOM_COVERAGE_DEST_ZAP)
#define MASK_STEEPENING 127

/* See textures.h. Sharpening keeps the two tiles apart under magnification, and has no other effect here. */
#define ALTERNATING_TILES (SOM_TEXTURE_LOD | SOM_TEXTURE_SHARPEN)

typedef struct RdpModeDef {
    uint64_t other_modes, combiner;
    TriangleAttributes attributes;
} RdpModeDef;

static RdpMode current_mode;
static Rgba current_gain;
static uint64_t dither;

static RdpModeDef mode_def(RdpMode mode) {
    switch (mode) {
    case MODE_WALL:
    case MODE_GRAZED_WALL:
        return (RdpModeDef){
            SOM_CYCLE_2 | TEXTURED | OPAQUE | (mode == MODE_WALL ? ALTERNATING_TILES : 0),
            RDPQ_COMBINER2((TEX0, 0, TEX1, 0), (0, 0, 0, 1), (PRIM, ENV, COMBINED, COMBINED), (0, 0, 0, 1)),
            ATTRIBUTES_TEXTURE};
    case MODE_SKY:
        return (RdpModeDef){
            SOM_CYCLE_2 | TEXTURED | OPAQUE,
            RDPQ_COMBINER2((PRIM, TEX0, TEX1, TEX0), (0, 0, 0, 1), (0, 0, 0, COMBINED), (0, 0, 0, 1)),
            ATTRIBUTES_TEXTURE};
    case MODE_FLAT:
        return (RdpModeDef){COMMON | OPAQUE, RDPQ_COMBINER_SHADE, ATTRIBUTES_SHADE};
    case MODE_DEPTH_ONLY:
        return (RdpModeDef){SOM_RGBDITHER_NONE | SOM_ALPHADITHER_NONE | BLENDED | SOM_Z_WRITE,
                            RDPQ_COMBINER1((0, 0, 0, 0), (0, 0, 0, 0)), ATTRIBUTES_NONE};
    case MODE_WIRE:
        return (RdpModeDef){TEXTURED | BLENDED, RDPQ_COMBINER1((0, 0, 0, PRIM), (TEX0, 0, PRIM, 0)),
                            ATTRIBUTES_TEXTURE};
    case MODE_IMPOSTOR:
        return (RdpModeDef){TEXTURED | BLENDED, RDPQ_COMBINER1((0, 0, 0, TEX0), (0, 0, 0, TEX0)),
                            ATTRIBUTES_TEXTURE};
    case MODE_TINT:
        return (RdpModeDef){COMMON | BLENDED, RDPQ_COMBINER_SHADE, ATTRIBUTES_SHADE};
    case MODE_GEL:
        /* The second cycle doubles deep gel and adds only a half to its edge, which darkens the lip. */
        return (RdpModeDef){SOM_CYCLE_2 | TEXTURED | OPAQUE | CUT_OUT_BY_COVERAGE,
                            RDPQ_COMBINER2((PRIM, ENV, TEX1, TEX1), (0, 0, 0, TEX0),
                                           (COMBINED, 0, COMBINED_ALPHA, COMBINED),
                                           (COMBINED, 1, PRIM, COMBINED)),
                            ATTRIBUTES_TEXTURE};
    case MODE_GEL_MARKS:
        /* Marks are as opaque as the product of the two masks exceeds the colour's alpha. */
        return (RdpModeDef){
            SOM_CYCLE_2 | TEXTURED | BLENDED_LATE | SOM_Z_COMPARE | SOM_ZMODE_DECAL,
            RDPQ_COMBINER2((0, 0, 0, PRIM), (TEX0, 0, TEX1, 0), (0, 0, 0, PRIM), (COMBINED, PRIM, SHADE, 0)),
            ATTRIBUTES_SHADE_AND_TEXTURE};
    case MODE_GEL_ON_GLASS:
        return (RdpModeDef){TEXTURED | OPAQUE | SOM_Z_COMPARE | SOM_ALPHACOMPARE_THRESHOLD,
                            RDPQ_COMBINER1((TEX0, 0, PRIM, 0), (0, 0, 0, TEX0)), ATTRIBUTES_TEXTURE};
    case MODE_SOLID:
        return (RdpModeDef){COMMON | OPAQUE | SOM_Z_COMPARE, RDPQ_COMBINER_SHADE, ATTRIBUTES_SHADE};
    case MODE_SOLID_STONE:
        return (RdpModeDef){TEXTURED | OPAQUE | SOM_Z_COMPARE,
                            RDPQ_COMBINER1((TEX0, 0, SHADE, 0), (0, 0, 0, 1)), ATTRIBUTES_SHADE_AND_TEXTURE};
    case MODE_BLENDED:
        return (RdpModeDef){COMMON | DEPTH_TESTED_BLEND, RDPQ_COMBINER_SHADE, ATTRIBUTES_SHADE};
    case MODE_BLENDED_MASK:
        return (RdpModeDef){TEXTURED | DEPTH_TESTED_BLEND,
                            RDPQ_COMBINER1((0, 0, 0, SHADE), (TEX0, 0, SHADE, 0)),
                            ATTRIBUTES_SHADE_AND_TEXTURE};
    case MODE_DUOTONE:
    case MODE_SHARP_DUOTONE:
        return (RdpModeDef){
            (SOM_CYCLE_2 | TEXTURED | OPAQUE | SOM_Z_COMPARE) & ~(mode == MODE_DUOTONE ? 0 : SOM_SAMPLE_MASK),
            RDPQ_COMBINER2((PRIM, ENV, TEX0, ENV), (0, 0, 0, 1), (COMBINED, 0, SHADE, 0), (0, 0, 0, 1)),
            ATTRIBUTES_SHADE_AND_TEXTURE};
    case MODE_PANEL:
        return (RdpModeDef){COMMON | OVERLAID, RDPQ_COMBINER_FLAT, ATTRIBUTES_NONE};
    default:
        return (RdpModeDef){COMMON | OVERLAID, RDPQ_COMBINER1((0, 0, 0, PRIM), (TEX0, 0, PRIM, 0)),
                            ATTRIBUTES_TEXTURE};
    }
}

void modes_reset(bool dithers) {
    dither = dithers ? SOM_RGBDITHER_SQUARE : SOM_RGBDITHER_NONE;
    current_mode = MODE_COUNT;
    current_gain = 0;
}

__attribute__((noinline)) static void change_mode(RdpMode mode) {
    current_mode = mode;
    RdpModeDef def = mode_def(mode);
    rdp_send(RDPQ_CMD_SYNC_PIPE, 0, 0);
    rdpq_set_other_modes_raw(def.other_modes | dither);
    rdpq_set_combiner_raw(def.combiner);
    triangles_choose(def.attributes, mode == MODE_GRAZED_WALL || mode == MODE_GEL_MARKS ? TILE4 : TILE0,
                     (def.other_modes & SOM_TEXTURE_LOD) != 0);
}

void mode_set(RdpMode mode) {
    if (mode != current_mode)
        change_mode(mode);
}

void mode_set_color(Rgba color) {
    current_gain = 0;
    rdp_send(RDPQ_CMD_SET_PRIM_COLOR, 0, color);
}

void mode_set_duotone(Rgba ground, Rgba ink) {
    rdp_send(RDPQ_CMD_SYNC_PIPE, 0, 0);
    rdp_send(RDPQ_CMD_SET_ENV_COLOR, 0, ground);
    mode_set_color(ink);
}

/* The combiner multiplies by 1 + primitive - environment. */
void mode_set_gain(Rgba gain) {
    if (gain == current_gain)
        return;
    Rgba more = MASK_STEEPENING, less = 0;
    for (int shift = 8; shift < 32; shift += 8) {
        int change = 2 * ((int)(gain >> shift & 255) - 128);
        more |= (Rgba)int_max(change, 0) << shift;
        less |= (Rgba)int_clamp(-change, 0, 255) << shift;
    }
    rdp_send(RDPQ_CMD_SYNC_PIPE, 0, 0);
    rdp_send(RDPQ_CMD_SET_PRIM_COLOR, 0, more);
    rdp_send(RDPQ_CMD_SET_ENV_COLOR, 0, less);
    current_gain = gain;
}

void mode_set_threshold(float depth) {
    rdp_send(RDPQ_CMD_SYNC_PIPE, 0, 0);
    rdp_send(RDPQ_CMD_SET_BLEND_COLOR, 0, rgba_byte(depth));
}

void mode_set_scissor(Scissor scissor) {
    rdpq_set_scissor(scissor.left, scissor.top, scissor.right, scissor.bottom);
    rdp_stats_set_scissor(scissor);
}
