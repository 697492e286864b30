#include "n64/draw/sky.h"

#include "n64/draw/modes.h"
#include "n64/draw/textures.h"

/* One side of the cube: the axis of the world that it lies along, and those of its picture. */
typedef struct Side {
    vec3s forward, right, down;
} Side;

static Side side_in_view(const Canvas *canvas, int index) {
    const int8_t *codes = scenery_sky_axes[index];
    vec3s axes[3];
    for (int i = 0; i < 3; i++)
        axes[i] = codes[i] > 0 ? canvas->from_world.basis.axis[codes[i] - 1]
                               : vec_negate(canvas->from_world.basis.axis[-codes[i] - 1]);
    return (Side){axes[0], axes[1], axes[2]};
}

static bool cut_to_side(const Shard *shard, const Side *side, Shard *piece) {
    if (!shard_reaches(shard, &(Plane){side->forward, 0}))
        return false;
    const Plane edges[] = {{vec_sub(side->forward, side->down), 0},
                           {vec_add(side->forward, side->down), 0},
                           {vec_sub(side->forward, side->right), 0},
                           {vec_add(side->forward, side->right), 0}};
    shard_copy(piece, shard);
    for (int i = 0; i < COUNT_OF(edges); i++)
        if (!shard_split(piece, &edges[i], NULL))
            return false;
    return true;
}

/* The piece keeps its depth, but takes the perspective that it would have if it lay on the side. */
static void map_onto_side(const Side *side, const Shard *piece, Fan *fan) {
    for (int i = 0; i < piece->count; i++) {
        vec3s at = piece->corners[i].at;
        float scale = 1 / float_max(vec_dot(at, side->forward), CANVAS_NEAR / 4), depth = -at.z * scale;
        screen_vertex_map(&fan->vertices[i], SKY_HALF_SPAN * (1 + vec_dot(at, side->right) * scale),
                          SKY_HALF_SPAN * (1 + vec_dot(at, side->down) * scale), depth, 1 / depth);
    }
}

void sky_paint(const void *context, const Shard *shard, const Fan *fan) {
    (void)fan;
    const Backdrop *backdrop = context;
    for (int index = 0; index < SKY_SIDES; index++) {
        Side side = side_in_view(backdrop->canvas, index);
        Shard piece;
        Fan mapped;
        if (!cut_to_side(shard, &side, &piece) || !canvas_crop(backdrop->canvas, &piece, &mapped))
            continue;
        map_onto_side(&side, &piece, &mapped);
        textures_use_sky(&backdrop->scenery->sky[index]);
        mode_set(MODE_SKY);
        mode_set_ink(backdrop->scenery->cloud_color);
        triangles_fan(mapped.vertices, mapped.count);
    }
}
