#include "n64/draw/sky.h"

#include <stdlib.h>

#include "n64/draw/cutter.h"
#include "n64/draw/rdp_modes.h"
#include "n64/draw/textures.h"

/* The width and height together of a polygon that is too small to cut between sides. */
#define UNCUT_PIXELS 50

#define FILL_INVERSE_DEPTH 0.002f

static SkyboxAxes side_in_view(const ViewContext *context, int index) {
    const int8_t *codes = skybox_axes[index];
    vec3s axes[3];
    for (int i = 0; i < 3; i++)
        axes[i] = codes[i] > 0 ? context->from_world.basis.axis[codes[i] - 1]
                               : vec_negate(context->from_world.basis.axis[-codes[i] - 1]);
    return (SkyboxAxes){axes[0], axes[1], axes[2]};
}

/* A direction's side is that of its largest component, so each pair of axes gives two planes between sides.
 * The result has a bit for each of those 6 planes that `at` is in front of, and then one for each that it is
 * behind. */
static unsigned planes_in_front(const ViewContext *context, vec3s at) {
    vec3s direction = basis_apply_inverse(&context->from_world.basis, at);
    unsigned bits = 0;
    for (int axis = 0; axis < 3; axis++) {
        float own = direction.raw[axis], next = direction.raw[axis == 2 ? 0 : axis + 1];
        bits |= (own > next ? 1U : 1U << 6) << 2 * axis | (own > -next ? 2U : 2U << 6) << 2 * axis;
    }
    return bits;
}

static unsigned planes_of_side(int index) {
    const int8_t code = skybox_axes[index][0];
    int axis = abs(code) - 1, before = axis == 0 ? 2 : axis - 1;
    return code > 0 ? 3U << 2 * axis | (2U | 1U << 6) << 2 * before
                    : 3U << 6 << 2 * axis | (1U | 2U << 6) << 2 * before;
}

static bool clip_to_side(ClipPolygon *piece, const SkyboxAxes *side) {
    const Plane edges[] = {{vec_sub(side->forward, side->down), 0},
                           {vec_add(side->forward, side->down), 0},
                           {vec_sub(side->forward, side->right), 0},
                           {vec_add(side->forward, side->right), 0}};
    for (int i = 0; i < COUNT_OF(edges); i++)
        if (!clip_split(piece, &edges[i], NULL))
            return false;
    return true;
}

/* The piece keeps its depth, but takes the perspective that it would have if it lay on the side. */
static void map_onto_side(const SkyboxAxes *side, float half_width, float half_height,
                          const ClipPolygon *piece, TriangleFan *fan) {
    for (int i = 0; i < piece->count; i++) {
        vec3s at = piece->vertices[i].at;
        float scale = 1 / float_max(vec_dot(at, side->forward), NEAR_CLIP_DEPTH / 4), depth = -at.z * scale;
        screen_vertex_map(&fan->vertices[i], half_width * (1 + vec_dot(at, side->right) * scale),
                          half_height * (1 + vec_dot(at, side->down) * scale), depth, 1 / depth);
    }
}

static void draw_side(const ViewContext *context, const RomMesh *rom_mesh, int index, const SkyboxAxes *side,
                      ClipPolygon *polygon, TriangleFan *fan) {
    textures_use_sky(&rom_mesh->sky[index]);
    mode_set(MODE_SKY);
    mode_set_color(rom_mesh->cloud_color);
    map_onto_side(side, SKY_HALF_SPAN, SKY_HALF_SPAN, polygon, fan);
    context_draw_around_cutouts(context, polygon, fan, (FanDrawer){0});
}

/* The bits of planes_in_front that `any` corner has, and that `all` have. A small polygon is not worth
 * cutting, and goes by its middle: the side's last texels stretch over the rest. */
static void find_sides(const ViewContext *context, const ClipPolygon *polygon, const TriangleFan *fan,
                       unsigned *any, unsigned *all) {
    if (fan->box.right - fan->box.left + fan->box.bottom - fan->box.top <
        (context->lod->is_bare ? 2 : 1) * UNCUT_PIXELS * SUBPIXELS) {
        *any = *all = planes_in_front(
            context, vec_add(polygon->vertices[0].at, polygon->vertices[polygon->count / 2].at));
        return;
    }
    for (int i = 0; i < polygon->count; i++) {
        unsigned bits = planes_in_front(context, polygon->vertices[i].at);
        *any |= bits;
        *all &= bits;
    }
}

void sky_draw(const ViewContext *context, const RomMesh *rom_mesh, ClipPolygon *polygon, TriangleFan *fan) {
    unsigned any = 0, all = ~0U;
    find_sides(context, polygon, fan, &any, &all);
    for (int index = 0; index < SKY_SIDES; index++) {
        unsigned needed = planes_of_side(index);
        if (needed & ~any)
            continue;
        SkyboxAxes side = side_in_view(context, index);
        bool is_whole = !(needed & ~all);
        ClipPolygon piece;
        if (!is_whole) {
            clip_copy(&piece, polygon);
            if (!clip_to_side(&piece, &side) || !context_clip(context, &piece, fan))
                continue;
        }
        draw_side(context, rom_mesh, index, &side, is_whole ? polygon : &piece, fan);
        if (is_whole)
            return;
    }
}

void sky_find_landmarks(const ViewContext *context, const Frame *frame, const View *view,
                        const RomMesh *rom_mesh, SkyLandmarks *landmarks) {
    landmarks->count = 0;
    for (int i = 0; i < rom_mesh->impostor_count; i++) {
        const Impostor *impostor = &rom_mesh->impostors[i];
        vec3s centre = vec_along(impostor->centre, VEC_UP, frame->sea_level),
              forward = vec_cross(VEC_UP, impostor->right);
        vec3s reach = vec_sub(centre, context->eye);
        float distance = vec_dot(reach, forward);
        if (distance < 1 || !planes_overlap_sphere(view->frustum.planes, FRUSTUM_EXIT, centre,
                                                   vec_length(vec(impostor->half[0], impostor->half[1], 0))))
            continue;

        /* A sight line meets the picture's plane at `distance` over its share along `forward`. */
        const vec3s ways[] = {impostor->right, VEC_DOWN};
        vec3s axes[2];
        for (int axis = 0; axis < 2; axis++)
            axes[axis] = basis_apply(
                &context->from_world.basis,
                vec_scale(vec_along(vec_scale(ways[axis], distance), forward, -vec_dot(reach, ways[axis])),
                          1 / impostor->half[axis]));
        bool is_on = frame->landmarks_on >> impostor->landmark & 1;
        landmarks->items[landmarks->count++] =
            (ImpostorInView){{basis_apply(&context->from_world.basis, forward), axes[0], axes[1]},
                             impostor,
                             rom_mesh->texels + impostor->texels + (is_on ? IMPOSTOR_BYTES : 0)};
    }
}

void sky_draw_with_landmarks(const ViewContext *context, const RomMesh *rom_mesh,
                             const SkyLandmarks *landmarks, ClipPolygon *polygon, TriangleFan *fan) {
    ClipPolygon whole;
    clip_copy(&whole, polygon);
    sky_draw(context, rom_mesh, polygon, fan);
    for (const ImpostorInView *seen = landmarks->items; seen < landmarks->items + landmarks->count; seen++) {
        clip_copy(polygon, &whole);
        if (!clip_to_side(polygon, &seen->axes) || !context_clip(context, polygon, fan))
            continue;
        textures_use_impostor(seen->impostor, seen->texels);
        mode_set(MODE_IMPOSTOR);
        map_onto_side(&seen->axes, (float)(seen->impostor->size[0] - 1) / 2,
                      (float)(seen->impostor->size[1] - 1) / 2, polygon, fan);
        context_draw_around_cutouts(context, polygon, fan, (FanDrawer){0});
    }
}

void sky_fill(const ViewContext *context, const RomMesh *rom_mesh, Scissor scissor) {
    ClipPolygon polygon;
    polygon.count = 4;
    for (int i = 0; i < 4; i++) {
        ScreenPoint point = {(float)(i == 1 || i == 2 ? scissor.right : scissor.left),
                             (float)(i < 2 ? scissor.top : scissor.bottom), FILL_INVERSE_DEPTH};
        polygon.vertices[i] = (ClipVertex){context_unproject(context, point), 0, 0, 0};
    }
    TriangleFan fan;
    if (context_clip_spill(context, &polygon) && context_clip(context, &polygon, &fan))
        sky_draw(context, rom_mesh, &polygon, &fan);
}
