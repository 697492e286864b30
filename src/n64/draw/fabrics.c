#include "n64/draw/fabrics.h"

#include <assert.h>

#include "n64/draw/modes.h"
#include "n64/draw/textures.h"

static Rgba multiply(Rgba a, Rgba b) {
    Rgba product = 0;
    for (int shift = 0; shift < 32 && b != RGBA_WHITE; shift += 8)
        product |= (a >> shift & 255) * ((b >> shift & 255) + 1) >> 8 << shift;
    return b == RGBA_WHITE ? a : product;
}

/* Returns what the points' colours have yet to be multiplied by. */
static Rgba choose_mode(const Thing *thing) {
    const Fabric *fabric = thing->fabric;
    if (!fabric->picture.texels) {
        mode_set(thing->translucent ? MODE_VEIL : MODE_SOLID);
        return rgba_of(thing->tint);
    }
    textures_use_print(&fabric->picture);
    mode_set(fabric->is_sharp ? MODE_SHARP_PRINT : MODE_PRINT);
    mode_set_inks(rgba_of(thing->tint), rgba_of(thing->accent));
    return RGBA_WHITE;
}

void fabric_draw(const Job *job) {
    const Fabric *fabric = job->thing->fabric;
    assert(fabric->point_count <= FABRIC_SMALL_POINTS);
    Rgba tint = choose_mode(job->thing);
    float shift = fabric->is_sharp ? 0 : 0.5f; /* the filter puts a texel's middle at whole coordinates */

    Corner corners[FABRIC_SMALL_POINTS];
    ScreenVertex vertices[FABRIC_SMALL_POINTS];
    uint8_t outs[FABRIC_SMALL_POINTS];
    for (int i = 0; i < fabric->point_count; i++) {
        const FabricPoint *point = &fabric->points[i];
        Corner *corner = &corners[i];
        *corner = (Corner){transform_apply(&job->to_camera, point->position), point->s - shift,
                           point->t - shift, multiply(point->color, tint)};
        float nearness = 0;
        outs[i] = (uint8_t)job_project(job, corner->at, &vertices[i], &nearness);
        vertices[i].color = corner->color;
        if (fabric->picture.texels && !(outs[i] & OUT_OF_RANGE))
            screen_vertex_map(&vertices[i], corner->s, corner->t, -corner->at.z, nearness);
    }

    bool meets_windows = job->canvas->window_count > 0 && thing_is_cut_by_windows(job->thing);
    for (const MeshQuad *quad = fabric->quads; quad < fabric->quads + fabric->quad_count; quad++) {
        int count = quad->corners[3] == quad->corners[2] ? 3 : 4;
        unsigned any = 0, all = job_hiding_bits(job);
        for (int i = 0; i < count; i++) {
            any |= outs[quad->corners[i]];
            all &= outs[quad->corners[i]];
        }
        if (all)
            continue;
        if (meets_windows || any & (OUT_OF_RANGE | OUT_CUT)) {
            Shard shard;
            shard.count = count;
            for (int i = 0; i < count; i++)
                shard.corners[i] = corners[quad->corners[i]];
            job_fill(job, &shard);
        } else {
            ScreenVertex fan[4];
            for (int i = 0; i < count; i++)
                fan[i] = vertices[quad->corners[i]];
            triangles_fan(fan, count);
        }
    }
}
