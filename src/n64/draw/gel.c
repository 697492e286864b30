#include "n64/draw/gel.h"

#include <assert.h>

#include "n64/draw/modes.h"
#include "n64/draw/textures.h"

/* Marks have no mipmaps, so they fade away by this depth, before they would shimmer. */
#define MARKS_SIGHT 9.0f
#define MARKS_OPACITY 0.7f
#define LEAST_MARKED_SHARE 0.5f /* of the screen, for a view through an opening */
#define MARKS_SHADE 0.45f       /* of their gel's colour */

/* The combiner clamps up to one and a half, and past that wraps round to black. */
#define MOST_BRIGHTNESS 1.4f

/* What is the same for all the smears on one polygon. */
typedef struct Ground {
    const Canvas *canvas;
    SmearSearch search;
    Mode mode;
    vec3s light;           /* about what falls on it */
    vec3s stone;           /* the colour that is part of its lightmap */
    vec3s brightest;       /* in that lightmap */
    Rgba gains[GEL_COUNT]; /* each 0 until it is needed */
    int32_t corner[2];     /* the tile at whose lower left s and t are zero */
} Ground;

typedef struct Stroke {
    Ground *ground;
    const Stain *stain;
} Stroke;

static vec3s gel_tone(const Ground *ground, Gel gel) {
    Color color = ground->canvas->hues->gels[gel];
    return vec(color.red, color.green, color.blue);
}

/* What turns the stone's lightmap into the gel's. */
static Rgba gain_for(const Ground *ground, Gel gel) {
    vec3s gain = gel_tone(ground, gel);
    float peak = MOST_BRIGHTNESS;
    for (int channel = 0; channel < 3; channel++) {
        gain.raw[channel] /= ground->stone.raw[channel];
        peak = float_max(peak, gain.raw[channel] * ground->brightest.raw[channel]);
    }
    return rgba_pack(vec_scale(gain, MOST_BRIGHTNESS / 4 / peak), 1);
}

static void paint_piece(const void *context, __attribute__((unused)) const Shard *shard, Fan *fan) {
    Ground *ground = ((const Stroke *)context)->ground;
    const Stain *stain = ((const Stroke *)context)->stain;
    Rgba marks = 0;
    for (int i = 0; i < fan->count; i++)
        marks |= fan->vertices[i].color;
    for (Gel gel = GEL_BOUNCE; gel < GEL_COUNT; gel++) {
        if (!(stain->gels & GEL_BIT(gel)))
            continue;
        textures_use_stain(stain, gel, (stain->column - ground->corner[0]) * PAINT_TILE_CELLS,
                           (ground->corner[1] - stain->row - 1) * PAINT_TILE_CELLS);
        vec3s lit = vec_mul(gel_tone(ground, gel), ground->light);
        mode_set(ground->mode);
        if (ground->mode == MODE_GEL && !ground->gains[gel])
            ground->gains[gel] = gain_for(ground, gel);
        if (ground->mode == MODE_GEL)
            mode_set_gain(ground->gains[gel]);
        else
            mode_set_ink(rgba_pack(lit, 1));
        triangles_fan(fan->vertices, fan->count);
        if (!marks)
            continue;
        mode_set(MODE_GEL_MARKS);
        mode_set_ink(rgba_pack(vec_scale(lit, MARKS_SHADE), 1));
        triangles_fan(fan->vertices, fan->count);
    }
}

/* A corner's colour is only the opacity of the marks there. */
static void draw_smear(Ground *ground, const Smear *smear, const Transform *to_camera) {
    const Canvas *canvas = ground->canvas;
    float left = (float)ground->corner[0] * STAIN_METRES, bottom = (float)ground->corner[1] * STAIN_METRES;
    float opacity = ground->search.frustum->count > FRUSTUM_EXIT &&
                            (canvas->share < LEAST_MARKED_SHARE || canvas->thrift->trimmed_depths < 2)
                        ? 0
                        : MARKS_OPACITY;
    Shard shard;
    shard.count = smear->polygon.count;
    for (int i = 0; i < shard.count; i++) {
        vec3s point = smear->polygon.points[i], at = transform_apply(to_camera, point);
        shard.corners[i] = (Corner){at, (point.x - left) * STONE_TEXELS_PER_METRE,
                                    (bottom - point.y) * STONE_TEXELS_PER_METRE,
                                    rgba_byte(float_min(2 + at.z * (2 / MARKS_SIGHT), 1) * opacity)};
    }
    const Frustum *frustum = ground->search.frustum;
    if (frustum->count > FRUSTUM_EXIT) {
        Plane exit = plane_transform(&canvas->from_world, frustum->planes[FRUSTUM_EXIT]);
        if (!shard_split(&shard, &exit, NULL))
            return;
    }
    Fan fan;
    if (canvas_confine(canvas, &shard) && canvas_crop(canvas, &shard, &fan))
        canvas_paint_around_windows(canvas, &shard, &fan,
                                    (Painter){paint_piece, &(Stroke){ground, smear->stain}});
}

static void draw_smears(Ground *ground) {
    Transform to_camera = transform_compose(&ground->canvas->from_world, &ground->search.grid);
    mode_set_threshold(STAIN_EDGE);
    for (int gel = 0; gel < GEL_COUNT; gel++)
        ground->gains[gel] = 0;
    for (Smear smear; smears_next(&ground->search, &smear);) {
        /* A pane may be longer than texture coordinates reach. */
        if (ground->mode == MODE_GEL_ON_GLASS) {
            ground->corner[0] = smear.stain->column;
            ground->corner[1] = smear.stain->row;
        }
        draw_smear(ground, &smear, &to_camera);
    }
}

void gel_draw_on_patch(const Canvas *canvas, const Frustum *frustum, const Stains *stains,
                       const Scenery *scenery, const Patch *patch) {
    /* So that a patch's s and t start at the corner of a tile. */
    assert(STAIN_METRES == TEXTURE_METRES); /* NOLINT(cert-dcl03-c,misc-static-assert): floats */
    const SceneryVertex *vertices = scenery->vertices + patch->vertices.first;
    vec3s points[POLYGON_MAX_POINTS];
    for (int i = 0; i < patch->vertices.count; i++)
        points[i] = vertices[i].position;
    Ground ground;
    if (!smears_search(&ground.search, stains, &stains->paint->level->faces[patch->face], points,
                       patch->vertices.count, frustum))
        return;

    ground.canvas = canvas;
    ground.mode = MODE_GEL;
    ground.stone = rgba_color(look_surface_color((Surface)patch->surface));
    ground.brightest = patch->brightest;
    ground.light = vec_splat(float_min(patch->brightest.y / ground.stone.y, 1));
    vec3s first = ground.search.border.points[0];
    ground.corner[0] = float_round((first.x - vertices->s / STONE_TEXELS_PER_METRE) / STAIN_METRES);
    ground.corner[1] = float_round((first.y + vertices->t / STONE_TEXELS_PER_METRE) / STAIN_METRES);
    draw_smears(&ground);
}

void gel_draw_on_glass(const Canvas *canvas, const Frustum *frustum, const Stains *stains,
                       const Scenery *scenery) {
    const Level *level = stains->paint->level;
    for (int i = 0; i < stains->face_count; i++) {
        const Face *face = &level->faces[stains->faces[i]];
        Ground ground;
        if (!face_is_glass(face) ||
            !smears_search(&ground.search, stains, face, level_face_points(level, face), face->points.count,
                           frustum))
            continue;
        ground.canvas = canvas;
        ground.mode = MODE_GEL_ON_GLASS;
        ground.light = light_grid_sample(&scenery->look.grid, bounds_centre(face->bounds), vec_splat(1));
        draw_smears(&ground);
    }
}
