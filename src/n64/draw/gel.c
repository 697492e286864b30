#include "n64/draw/gel.h"

#include <assert.h>

#include "n64/draw/cutter.h"
#include "n64/draw/rdp_modes.h"
#include "n64/draw/textures.h"

/* Marks have no mipmaps, so they fade away by this depth, before they would shimmer. */
#define MARKS_DISTANCE 9.0f
#define MIN_MARKED_SHARE 0.5f /* of the screen, for a view through an opening */
#define MARKS_SHADE 0.35f     /* of their gel's colour */

/* The combiner clamps up to one and a half, and past that wraps round to black. */
#define MAX_BRIGHTNESS 1.4f

/* What is the same for all the pieces of gel on one polygon. */
typedef struct GelSurface {
    const ViewContext *context;
    GelPolygonQuery query;
    RdpMode mode;
    vec3s light;           /* about what falls on the polygon */
    vec3s stone;           /* the colour that is part of its lightmap */
    vec3s brightest;       /* in that lightmap */
    Rgba gains[GEL_COUNT]; /* each 0 until it is needed */
    int32_t corner[2];     /* the tile at whose lower left s and t are zero */
} GelSurface;

typedef struct GelDraw {
    GelSurface *surface;
    const GelDecal *decal;
} GelDraw;

static vec3s gel_tone(const GelSurface *surface, Gel gel) {
    return color_channels(surface->context->colors->gels[gel]);
}

/* What turns the stone's lightmap into the gel's. */
static Rgba gain_for(const GelSurface *surface, Gel gel) {
    vec3s gain = gel_tone(surface, gel);
    float peak = MAX_BRIGHTNESS;
    for (int channel = 0; channel < 3; channel++) {
        gain.raw[channel] /= surface->stone.raw[channel];
        peak = float_max(peak, gain.raw[channel] * surface->brightest.raw[channel]);
    }
    return rgba_pack(vec_scale(gain, MAX_BRIGHTNESS / 4 / peak), 1);
}

static void draw_fan(const void *user, const TriangleFan *fan) {
    GelSurface *surface = ((const GelDraw *)user)->surface;
    const GelDecal *decal = ((const GelDraw *)user)->decal;
    Rgba marks = 0;
    for (int i = 0; i < fan->count; i++)
        marks |= fan->vertices[i].color;
    for (Gel gel = GEL_BOUNCE; gel < GEL_COUNT; gel++) {
        if (!(decal->gels & GEL_BIT(gel)))
            continue;
        textures_use_gel(decal, gel, (decal->column - surface->corner[0]) * PAINT_TILE_CELLS,
                         (surface->corner[1] - decal->row - 1) * PAINT_TILE_CELLS);
        vec3s lit = vec_mul(gel_tone(surface, gel), surface->light);
        mode_set(surface->mode);
        if (surface->mode == MODE_GEL && !surface->gains[gel])
            surface->gains[gel] = gain_for(surface, gel);
        if (surface->mode == MODE_GEL)
            mode_set_gain(surface->gains[gel]);
        else
            mode_set_color(rgba_pack(lit, 1));
        triangles_fan(fan->vertices, fan->count);
        if (!marks)
            continue;
        mode_set(MODE_GEL_MARKS);
        mode_set_color(rgba_pack(vec_scale(lit, MARKS_SHADE), GEL_DECAL_EDGE));
        triangles_fan(fan->vertices, fan->count);
    }
}

/* A vertex's colour is only the opacity of the marks there. */
static void draw_piece(GelSurface *surface, const GelPolygon *piece, const Transform *to_camera) {
    const ViewContext *context = surface->context;
    float left = (float)surface->corner[0] * GEL_DECAL_METRES,
          bottom = (float)surface->corner[1] * GEL_DECAL_METRES;
    float opacity = surface->query.frustum->count > FRUSTUM_EXIT &&
                            (context->share < MIN_MARKED_SHARE || context->lod->scene.trim_depth < 2)
                        ? 0
                        : 1;
    ClipPolygon polygon;
    polygon.count = piece->polygon.count;
    for (int i = 0; i < polygon.count; i++) {
        vec3s point = piece->polygon.points[i], at = transform_apply(to_camera, point);
        polygon.vertices[i] = (ClipVertex){
            at, (point.x - left) * STONE_TEXELS_PER_METRE, (bottom - point.y) * STONE_TEXELS_PER_METRE,
            rgba_byte(float_min(2 + at.z * (2 / MARKS_DISTANCE), 1) * opacity)};
    }
    const Frustum *frustum = surface->query.frustum;
    if (frustum->count > FRUSTUM_EXIT) {
        Plane exit = plane_transform(&context->from_world, frustum->planes[FRUSTUM_EXIT]);
        if (!clip_split(&polygon, &exit, NULL))
            return;
    }
    TriangleFan fan;
    if (context_clip_spill(context, &polygon) && context_clip(context, &polygon, &fan))
        context_draw_around_cutouts(context, &polygon, &fan,
                                    (FanDrawer){draw_fan, &(GelDraw){surface, piece->decal}});
}

static void draw_pieces(GelSurface *surface) {
    Transform to_camera = transform_compose(&surface->context->from_world, &surface->query.grid);
    if (surface->mode == MODE_GEL_ON_GLASS)
        mode_set_threshold(GEL_DECAL_EDGE);
    for (int gel = 0; gel < GEL_COUNT; gel++)
        surface->gains[gel] = 0;
    for (GelPolygon piece; gel_polygons_next(&surface->query, &piece);) {
        /* A pane may be longer than texture coordinates reach. */
        if (surface->mode == MODE_GEL_ON_GLASS) {
            surface->corner[0] = piece.decal->column;
            surface->corner[1] = piece.decal->row;
        }
        draw_piece(surface, &piece, &to_camera);
    }
}

void gel_draw_on_patch(const ViewContext *context, const Frustum *frustum, const GelDecals *decals,
                       const RomMesh *rom_mesh, const WallPatch *patch) {
    /* So that a patch's s and t start at the corner of a tile. */
    assert(GEL_DECAL_METRES == TEXTURE_METRES); /* NOLINT(cert-dcl03-c,misc-static-assert): floats */
    const RomVertex *vertices = rom_mesh->vertices + patch->vertices.first;
    vec3s points[POLYGON_MAX_POINTS];
    for (int i = 0; i < patch->vertices.count; i++)
        points[i] = vertices[i].position;
    GelSurface surface;
    if (!gel_polygons_begin(&surface.query, decals, &decals->paint->level->faces[patch->face], points,
                            patch->vertices.count, frustum))
        return;

    surface.context = context;
    surface.mode = MODE_GEL;
    surface.stone = rgba_color(patch->color);
    surface.brightest = patch->brightest;
    surface.light = vec_splat(float_min(patch->brightest.y / surface.stone.y, 1));
    vec3s first = surface.query.border.points[0];
    surface.corner[0] = float_round((first.x - vertices->s / STONE_TEXELS_PER_METRE) / GEL_DECAL_METRES);
    surface.corner[1] = float_round((first.y + vertices->t / STONE_TEXELS_PER_METRE) / GEL_DECAL_METRES);
    draw_pieces(&surface);
}

void gel_draw_on_glass(const ViewContext *context, const Frustum *frustum, const GelDecals *decals,
                       const RomMesh *rom_mesh) {
    const Level *level = decals->paint->level;
    for (int i = 0; i < decals->face_count; i++) {
        const Face *face = &level->faces[decals->faces[i]];
        GelSurface surface;
        if (!face_is_glass(face) ||
            !gel_polygons_begin(&surface.query, decals, face, level_face_points(level, face),
                                face->points.count, frustum))
            continue;
        surface.context = context;
        surface.mode = MODE_GEL_ON_GLASS;
        surface.light =
            light_grid_sample(&rom_mesh->render_data.grid, aabb_centre(face->bounds), vec_splat(1));
        draw_pieces(&surface);
    }
}
