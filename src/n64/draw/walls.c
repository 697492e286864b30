#include "n64/draw/walls.h"

#include "n64/draw/cutter.h"
#include "n64/draw/gel.h"
#include "n64/draw/rdp_modes.h"
#include "n64/draw/sky.h"
#include "n64/draw/textures.h"

#define WIRE_LIT 0xffd24affU

/* The mipmaps end where a pixel spans 4 m of stone. This leaves a margin. */
#define GRAZING_METRES 2.0f

/* Decals fade out sooner in a small view, down to this. */
#define MIN_DETAIL 0.2f

/* A view smaller than this is quicker to fill with sky than to draw the outer sky faces in. */
#define SKY_FILL_PIXELS 9000

/* A view that starts nearer than this to a plane counts as on it. Gaps lie a little way into their wall. */
#define START_CLEARANCE 0.02f

/* The planes that something may cross, one bit each: a frustum's, then the context's spill planes. The top
 * bit says that the view's occluder may hide it, and is left out where that would make ALL_OUTSIDE. */
typedef uint32_t PlaneSet;
#define MAX_PLANES (FRUSTUM_MAX_PLANES + CUTOUT_MAX_EDGES)
#define MAY_BE_HIDDEN (1U << 31)
#define ALL_OUTSIDE UINT32_MAX
_Static_assert(MAX_PLANES <= 31, "a bit for each plane");

typedef struct BspWalk {
    const ViewContext *context;
    const Frustum *frustum;
    const RomMesh *rom_mesh;
    const Frame *frame;
    const View *view;
    const GelDecals *gel_decals; /* NULL to draw no gel */
    Scissor scissor;
    bool is_sky_filled;  /* so the outer sky faces are skipped */
    float detail;        /* scales the square of how far off decals are drawn */
    Plane exit;          /* in the camera's space */
    const Plane *planes; /* of a PlaneSet, in the level's space */
    vec3s start_centre, start_half;
    OccludingWalls *walls;         /* NULL while looking through the gaps of one */
    const SkyLandmarks *landmarks; /* NULL if none shows */
} BspWalk;

/* 1 if the box is wholly in front of the plane, -1 if it is wholly behind, and otherwise 0. `size` is no less
 * than the box reaches in any direction, which settles most cases. */
static inline int side_of_box(const Plane *plane, vec3s centre, vec3s half, float size) {
    /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): each plane with a bit is set */
    const float height = plane_distance(*plane, centre), distance = fabsf(height);
    if (distance < size && distance < vec_dot(vec_abs(plane->normal), half))
        return 0;
    return height > 0 ? 1 : -1;
}

/* Those of `planes` that the box crosses, or ALL_OUTSIDE if none of it shows. */
static PlaneSet cull_box(const BspWalk *walk, PlaneSet planes, const vec3s *box_centre,
                         const vec3s *box_half) {
    const vec3s centre = *box_centre, half = *box_half;
    const float size = half.x + half.y + half.z;
    const Plane *plane = walk->planes;
    for (PlaneSet bit = 1, left = planes & ~MAY_BE_HIDDEN; bit <= left; bit <<= 1, plane++) {
        const int side = left & bit ? side_of_box(plane, centre, half, size) : 0;
        if (side < 0)
            return ALL_OUTSIDE;
        planes &= side > 0 ? ~bit : ~0U;
    }
    if (!(planes & MAY_BE_HIDDEN))
        return planes;
    plane = walk->view->occluder->planes;
    for (const Plane *end = plane + OCCLUDER_PLANES; plane < end; plane++) {
        const int side = side_of_box(plane, centre, half, size);
        if (side <= 0)
            return side < 0 ? planes & ~MAY_BE_HIDDEN : planes;
    }
    return ALL_OUTSIDE;
}

static bool load_polygon(const BspWalk *walk, Span vertices, PlaneSet planes, ClipPolygon *polygon,
                         TriangleFan *fan) {
    const RomVertex *vertex = walk->rom_mesh->vertices + vertices.first;
    const Transform from_world = walk->context->from_world;
    polygon->count = vertices.count;
    for (int i = 0; i < vertices.count; i++, vertex++)
        polygon->vertices[i] =
            (ClipVertex){transform_apply(&from_world, vertex->position), vertex->s, vertex->t, 0};
    if (planes >> FRUSTUM_EXIT & 1 && !clip_split(polygon, &walk->exit, NULL))
        return false;
    return clip_to_planes(polygon, walk->context->spill->planes,
                          (planes & ~MAY_BE_HIDDEN) >> FRUSTUM_MAX_PLANES) &&
           context_clip(walk->context, polygon, fan);
}

static float distance_squared_to_box(vec3s point, const vec3s *centre, const vec3s *half) {
    return vec_length_squared(vec_max(vec_sub(vec_abs(vec_sub(point, *centre)), *half), VEC_ZERO));
}

static bool is_near_enough(const BspWalk *walk, const WallDecal *decal, float distance_squared) {
    return distance_squared <= decal->draw_distance * decal->draw_distance * walk->detail;
}

__attribute__((noinline)) static void draw_decal(const BspWalk *walk, const WallDecal *decal,
                                                 PlaneSet planes) {
    ClipPolygon polygon;
    TriangleFan fan;
    if (!is_near_enough(walk, decal,
                        distance_squared_to_box(walk->context->eye, &decal->centre, &decal->half)) ||
        cull_box(walk, planes, &decal->centre, &decal->half) == ALL_OUTSIDE ||
        !load_polygon(walk, decal->vertices, planes, &polygon, &fan))
        return;
    if (decal->material == MATERIAL_WIRE) {
        textures_use_mask(TEXTURE_WIRE);
        mode_set(MODE_WIRE);
        mode_set_color(frame_wire_is_lit(walk->frame, decal->signal, decal->is_negated) ? WIRE_LIT
                                                                                        : decal->color);
    } else {
        mode_set_gain(decal->color);
    }
    context_draw_around_cutouts(walk->context, &polygon, &fan, (FanDrawer){0});
}

/* On a plane `height` from the eye, a pixel at some depth spans depth^2 / (height * focal length) metres. */
static void use_patch(const BspWalk *walk, const WallPatch *patch, float deepest, float height) {
    bool is_grazed =
        deepest * deepest > GRAZING_METRES / SUBPIXELS * walk->context->projection.focal * height;
    textures_use_patch(walk->rom_mesh, patch);
    mode_set(is_grazed ? MODE_GRAZED_WALL : MODE_WALL);
    mode_set_gain(GAIN_NONE);
}

__attribute__((noinline)) static void draw_water(const BspWalk *walk, const WallPatch *patch,
                                                 ClipPolygon *polygon, TriangleFan *fan) {
    Rgba color = rgba_pack(patch->brightest, 1);
    for (int i = 0; i < polygon->count; i++)
        polygon->vertices[i].color = fan->vertices[i].color = color;
    mode_set(MODE_FLAT);
    context_draw_around_cutouts(walk->context, polygon, fan, (FanDrawer){0});
}

/* Returns whether the patch is stone and any of it shows. */
__attribute__((noinline)) static bool draw_patch_surface(const BspWalk *walk, const WallPatch *patch,
                                                         PlaneSet planes, float height) {
    ClipPolygon polygon;
    TriangleFan fan;
    if (!load_polygon(walk, patch->vertices, planes, &polygon, &fan))
        return false;
    if (patch->surface == SURFACE_SKY) {
        if (walk->landmarks)
            sky_draw_with_landmarks(walk->context, walk->rom_mesh, walk->landmarks, &polygon, &fan);
        else
            sky_draw(walk->context, walk->rom_mesh, &polygon, &fan);
        return false;
    }
    if (patch->surface == ROM_SURFACE_WATER) {
        draw_water(walk, patch, &polygon, &fan);
        return false;
    }
    float deepest = 0;
    for (int i = 0; i < polygon.count; i++)
        deepest = float_min(deepest, polygon.vertices[i].at.z);
    use_patch(walk, patch, deepest, height);
    context_draw_around_cutouts(walk->context, &polygon, &fan, (FanDrawer){0});
    return true;
}

static void draw_patch(const BspWalk *walk, const WallPatch *patch, PlaneSet planes, float height) {
    if (!draw_patch_surface(walk, patch, planes, height))
        return;

    /* Gel covers trim, but not wires, which a player needs. */
    const WallDecal *decal = walk->rom_mesh->decals + patch->decals.first, *end = decal + patch->decals.count;
    float distance =
        decal < end ? distance_squared_to_box(walk->context->eye, &patch->centre, &patch->half) : 0;
    bool is_trimmed = walk->view->depth < walk->context->lod->scene.trim_depth;
    for (; decal < end && decal->material != MATERIAL_WIRE; decal++)
        if (is_trimmed && is_near_enough(walk, decal, distance))
            draw_decal(walk, decal, planes);
    if (walk->gel_decals && walk->gel_decals->is_listed[patch->face])
        gel_draw_on_patch(walk->context, walk->frustum, walk->gel_decals, walk->rom_mesh, patch);
    bool is_wired = walk->view->depth == 0 || !walk->context->lod->is_bare;
    for (; decal < end && is_wired; decal++)
        if (is_near_enough(walk, decal, distance))
            draw_decal(walk, decal, planes);
}

static void draw_patches(const BspWalk *walk, Span patches, PlaneSet planes, float height) {
    for (int i = 0; i < patches.count; i++) {
        const WallPatch *patch = &walk->rom_mesh->patches[patches.first + i];
        if (walk->is_sky_filled && patch->is_outer_sky)
            continue;
        PlaneSet crossed = cull_box(walk, planes, &patch->centre, &patch->half);
        if (crossed != ALL_OUTSIDE)
            draw_patch(walk, patch, crossed, height);
    }
}

/* The pixels round those gaps of `node` that show. The result's `right` is 0 if none does. */
static Scissor find_gaps(const BspWalk *walk, const BspNode *node) {
    Scissor all = walk->scissor, box = {all.right, all.bottom, 0, 0};
    for (int gap = 0; gap < node->gaps.count; gap++) {
        ClipPolygon polygon;
        TriangleFan fan;
        if (!load_polygon(walk, (Span){node->gaps.first + 4 * gap, 4}, 0, &polygon, &fan))
            continue;
        Scissor span = fan.box;
        box = (Scissor){
            int_min(box.left, span.left / SUBPIXELS - 1), int_min(box.top, span.top / SUBPIXELS - 1),
            int_max(box.right, span.right / SUBPIXELS + 2), int_max(box.bottom, span.bottom / SUBPIXELS + 2)};
    }
    box = (Scissor){int_max(box.left, all.left), int_max(box.top, all.top), int_min(box.right, all.right),
                    int_min(box.bottom, all.bottom)};
    return box.left < box.right && box.top < box.bottom ? box : (Scissor){0};
}

static void draw_tree(const BspWalk *walk, int32_t index, PlaneSet planes);

/* Draws what is across a wall from the eye, only where the wall has gaps. */
__attribute__((noinline)) static void draw_through_gaps(const BspWalk *walk, const BspNode *node,
                                                        int far_side, PlaneSet planes) {
    Scissor box = find_gaps(walk, node);
    if (scissor_area(box) * 4 > scissor_area(walk->scissor) * 3) {
        draw_tree(walk, node->children[far_side], planes);
        return;
    }
    OccludingWall wall = {far_side ? node->plane : plane_flip(node->plane)};
    if (box.right > 0)
        wall.gaps = frustum_from_scissor(&walk->view->camera, view_projection(walk->frame, walk->view), box);
    if (walk->walls && walk->walls->count < MAX_OCCLUDING_WALLS)
        walk->walls->items[walk->walls->count++] = wall;
    if (box.right == 0)
        return;

    ViewContext context = *walk->context;
    context_narrow(&context, box);
    wall.gaps.planes[FRUSTUM_EXIT] = walk->frustum->planes[FRUSTUM_EXIT];
    Plane narrow_planes[MAX_PLANES];
    for (int i = 0; i < FRUSTUM_EXIT || (planes & ~MAY_BE_HIDDEN) >> i; i++)
        narrow_planes[i] = i < FRUSTUM_EXIT ? wall.gaps.planes[i] : walk->planes[i];
    BspWalk narrowed = *walk;
    narrowed.planes = narrow_planes;
    narrowed.context = &context;
    narrowed.frustum = &wall.gaps;
    narrowed.scissor = box;
    narrowed.walls = NULL;
    mode_set_scissor(box);
    draw_tree(&narrowed, node->children[far_side], planes | ((1U << FRUSTUM_EXIT) - 1));
    mode_set_scissor(walk->scissor);
}

/* What lies across a node's plane from the eye can hide nothing on the eye's side. */
static void draw_tree(const BspWalk *walk, int32_t index, PlaneSet planes) {
    while (index != BSP_NO_NODE) {
        const BspNode *node = &walk->rom_mesh->nodes[index];
        float height = plane_distance(node->plane, walk->context->eye);
        int near_side = height < 0;
        if (node->children[0] == BSP_NO_NODE && node->children[1] == BSP_NO_NODE &&
            node->patches[near_side].count == 0 && node->gaps.count == BSP_PLANE_OPEN)
            return; /* a leaf that faces away */
        planes = cull_box(walk, planes, &node->centre, &node->half);
        if (planes == ALL_OUTSIDE)
            return;

        /* A view out of an exit may start on either side, wherever its eye is. */
        float start = plane_distance(node->plane, walk->start_centre) * float_sign(height);
        float spread = vec_dot(vec_abs(node->plane.normal), walk->start_half) + START_CLEARANCE;
        if (node->gaps.count != BSP_PLANE_OPEN && start > spread && fabsf(height) > START_CLEARANCE)
            draw_through_gaps(walk, node, !near_side, planes);
        else if (node->children[!near_side] != BSP_NO_NODE)
            draw_tree(walk, node->children[!near_side], planes);
        if (start < -spread)
            return;
        draw_patches(walk, node->patches[near_side], planes, fabsf(height));
        index = node->children[near_side];
    }
}

void walls_draw(const ViewContext *context, const Frame *frame, const View *view, const RomMesh *rom_mesh,
                bool with_gel, OccludingWalls *walls) {
    BspWalk walk = {context,
                    &view->frustum,
                    rom_mesh,
                    frame,
                    view,
                    with_gel && frame->gel_decals->count > 0 ? frame->gel_decals : NULL,
                    view->scissor,
                    .detail = float_max(context->share * context->share, MIN_DETAIL),
                    .start_centre = aabb_centre(view->ray_origins),
                    .start_half = aabb_half_extents(view->ray_origins),
                    .walls = walls};
    if (view->frustum.count > FRUSTUM_EXIT)
        walk.exit = plane_transform(&context->from_world, view->frustum.planes[FRUSTUM_EXIT]);
    Plane planes[MAX_PLANES];
    walk.planes = planes;
    for (int i = 0; i < view->frustum.count; i++)
        planes[i] = view->frustum.planes[i];
    for (int i = 0; i < context->spill->count; i++)
        planes[FRUSTUM_MAX_PLANES + i] = plane_transform(&view->camera, context->spill->planes[i]);
    walls->count = 0;
    mode_set_scissor(view->scissor);
    walk.is_sky_filled = rom_mesh->has_outer_sky && scissor_area(view->scissor) < SKY_FILL_PIXELS;
    if (walk.is_sky_filled)
        sky_fill(context, rom_mesh, view->scissor);
    SkyLandmarks landmarks;
    if (rom_mesh->impostor_count > 0 && scissor_area(view->scissor) >= SKY_FILL_PIXELS &&
        (view->depth == 0 || view->depth < context->lod->scene.trim_depth)) {
        sky_find_landmarks(context, frame, view, rom_mesh, &landmarks);
        walk.landmarks = landmarks.count > 0 ? &landmarks : NULL;
    }
    if (rom_mesh->node_count > 0)
        draw_tree(&walk, 0,
                  ((1U << view->frustum.count) - 1) |
                      ((1U << context->spill->count) - 1) << FRUSTUM_MAX_PLANES |
                      (view->occluder && context->spill->count < CUTOUT_MAX_EDGES ? MAY_BE_HIDDEN : 0));
    if (walk.gel_decals)
        gel_draw_on_glass(context, &view->frustum, walk.gel_decals, rom_mesh);
}

bool walls_hide_sphere(const OccludingWalls *walls, vec3s centre, float radius) {
    for (const OccludingWall *wall = walls->items; wall < walls->items + walls->count; wall++)
        if (plane_distance(wall->plane, centre) < -radius - START_CLEARANCE &&
            (wall->gaps.count == 0 ||
             !planes_overlap_sphere(wall->gaps.planes, FRUSTUM_EXIT, centre, radius)))
            return true;
    return false;
}
