#include "scene/views/view_tree.h"

#include "scene/frame_effects.h"
#include "scene/views/portal_polygon.h"
#include "scene/views/visibility.h"

/* The gun keeps its size and place whatever field of view the player chooses. */
#define VIEWMODEL_FIELD_OF_VIEW 55.0f

/* The gun needs this share of the height to the right of the middle, and shrinks in a narrower viewport. */
#define VIEWMODEL_REACH 0.66f
#define MIN_VIEWMODEL_SIZE 0.72f

/* The near plane's share of the distance to a view's opening. The rest is for what pokes out of it. */
#define NEAR_SHARE 0.5f

/* There is room for this many ends for each real view. Past that, the smallest openings are left as wall. */
#define ENDS_PER_VIEW 2
#define MIN_ENDS 8

/* A small view costs a slow processor nearly as much as a large one. After Lod.max_small_views, a view must
 * have this many times the budget's least area. */
#define LARGE_VIEW_FACTOR 10.0f

#define CORNER_SHARE 0.7f /* of the way to an opening's corner, which is still inside an oval */

#define HAZE_KEPT 0.6f
#define MIN_HAZE 0.02f

/* Nearer to a corner of the picture than any sample is. */
#define CORNER_INSET 0.1f

#define MIRROR_TINT ((Color){0.62f, 0.76f, 0.78f, 0.12f})
#define CRYSTAL_TINT ((Color){0.72f, 0.66f, 0.95f, 0.14f})

/* Mirrors and crystals: views that no link lies behind. Each face is given the form of an opening, so that
 * the tree of views treats it like any other. */
typedef struct MirrorFace {
    EntityId entity;
    Opening entrance; /* its `through` reflects or shifts the camera */
    Opening exit;     /* where the view is clipped */
    bool reflects;
    Color tint;
} MirrorFace;

static Opening face_at(const EntityDef *def, vec3s centre, vec3s facing) {
    Opening face = {.placed = true,
                    .pose = {basis_facing(facing, def->up), centre},
                    .half_width = def->width / 2,
                    .half_height = def->height / 2,
                    .partner = OPENING_NONE};
    face.aabb = aabb_of_box(&face.pose, vec(face.half_width, face.half_height, OPENING_PLANE_TOLERANCE));
    return face;
}

static MirrorFace mirror(const EntityDef *def, EntityId id) {
    Opening face = face_at(def, def->at, def->facing);
    Transform behind = face.pose, to_face = transform_inverse(&face.pose);
    behind.basis.axis[AXIS_FACING] = vec_negate(behind.basis.axis[AXIS_FACING]);
    face.through = transform_compose(&behind, &to_face);
    return (MirrorFace){id, face, face, true, MIRROR_TINT};
}

/* Near its normal, a slab of thickness t and index n bends rays as t / n of air would, so the eye seems to
 * have come the difference nearer. */
static MirrorFace crystal_face(const EntityDef *def, EntityId id, vec3s centre, vec3s facing) {
    vec3s shift = vec_flush(vec_scale(facing, -def->thickness * (1 - 1 / def->index)));
    Opening face = face_at(def, centre, facing);
    face.through = (Transform){BASIS_IDENTITY, shift};
    return (MirrorFace){id, face, face_at(def, vec_add(centre, shift), vec_negate(facing)), false,
                        CRYSTAL_TINT};
}

/* What leads to a view. */
typedef struct ViewLink {
    const Opening *entrance, *exit;
    OpeningId opening; /* the entrance, or OPENING_NONE if that is a mirror's or crystal's */
    const MirrorFace *mirror;
    float area;       /* in pixels */
    float rank;       /* the highest are made real first */
    bool is_attached; /* to its parent's list of children */
} ViewLink;

struct ViewTree {
    FramePlan *plan;
    PortalClipper clipper;
    int mirror_count;
    MirrorFace *mirrors;
    SightlineCache sightlines;
    ViewLink *links;     /* by ViewId */
    Occluder *occluders; /* by ViewId */
};

/* One face for each mirror, and two for each crystal. */
static void add_mirror_faces(ViewTree *tree, Arena *arena, const Game *game) {
    int count = game_count_of(game, ENTITY_MIRROR) + 2 * game_count_of(game, ENTITY_CRYSTAL);
    tree->mirrors = ARENA_NEW(arena, MirrorFace, count);
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        const EntityDef *def = &game->level->entities[id];
        if (def->type == ENTITY_MIRROR)
            tree->mirrors[tree->mirror_count++] = mirror(def, id);
        if (def->type != ENTITY_CRYSTAL)
            continue;
        vec3s back = vec_along(def->at, def->facing, -def->thickness);
        tree->mirrors[tree->mirror_count++] = crystal_face(def, id, def->at, def->facing);
        tree->mirrors[tree->mirror_count++] = crystal_face(def, id, back, vec_negate(def->facing));
    }
}

ViewTree *view_tree_create(Arena *arena, FramePlan *plan) {
    const SceneBudget *budget = &plan->budget;
    Frame *frame = &plan->frame;
    frame->view_capacity = MAX_PLAYERS + (1 + ENDS_PER_VIEW) * budget->views + MIN_ENDS;
    ViewTree *tree = ARENA_NEW(arena, ViewTree, 1);
    tree->plan = plan;
    tree->clipper = portal_clipper_create(arena, budget->oval_points, budget->oval_error, budget->lift);
    add_mirror_faces(tree, arena, plan->game);
    tree->links = ARENA_NEW(arena, ViewLink, frame->view_capacity);
    tree->occluders = ARENA_NEW(arena, Occluder, frame->view_capacity);
    frame->views = ARENA_NEW(arena, View, frame->view_capacity);
    frame->polygon_points = ARENA_NEW(arena, ScreenPoint, frame->view_capacity * tree->clipper.capacity);
    return tree;
}

/* The gun shrinks towards the bottom of the viewport, so that the arm still comes from beyond that edge. */
static Projection viewmodel_projection_for(Scissor scissor) {
    Projection projection = projection_for(scissor, VIEWMODEL_FIELD_OF_VIEW);
    float height = (float)(scissor.bottom - scissor.top), room = (float)(scissor.right - scissor.left) / 2;
    float size = float_clamp(room / (VIEWMODEL_REACH * height), MIN_VIEWMODEL_SIZE, 1);
    return (Projection){projection.centre_x, projection.centre_y + (1 - size) * height / 2,
                        projection.focal * size};
}

/* Two viewports stand side by side, which keeps the height that floor and ceiling portals need. */
void view_tree_add_roots(ViewTree *tree) {
    const FrameRequest *request = &tree->plan->request;
    Frame *frame = &tree->plan->frame;
    for (int i = 0; i < frame->viewport_count; i++) {
        const Viewer *viewer = &request->viewers[i];
        Scissor scissor = {frame->width * i / frame->viewport_count, 0,
                           frame->width * (i + 1) / frame->viewport_count, frame->height};
        Transform camera = viewer->is_free ? viewer->camera : tree->plan->players[viewer->player].camera;
        camera.origin = eye_clear_of_openings(&tree->plan->game->world, camera.origin);

        Viewport *viewport = &frame->viewports[i];
        *viewport = (Viewport){.projection = projection_for(scissor, request->field_of_view),
                               .root = frame->view_count++,
                               .viewmodel_projection = viewmodel_projection_for(scissor)};
        viewport->projection.focal *= zoom_magnification(viewer->zoom);
        viewport->viewmodel_projection.focal *= zoom_magnification(viewer->zoom);
        frame->views[viewport->root] =
            (View){.kind = VIEW_EYE,
                   .viewport = i,
                   .parent = VIEW_NONE,
                   .first_child = VIEW_NONE,
                   .next_sibling = VIEW_NONE,
                   .entrance = OPENING_NONE,
                   .exit = OPENING_NONE,
                   .pane = ENTITY_NONE,
                   .camera = camera,
                   .near = VIEW_MIN_NEAR,
                   .frustum = frustum_from_scissor(&camera, &viewport->projection, scissor),
                   .scissor = scissor,
                   .ray_origins = {camera.origin, camera.origin}};
    }
}

/* Room for a view: a new slot, or else that of the end of least rank, if that is less than `rank`. */
static ViewId claim_view(ViewTree *tree, float rank) {
    Frame *frame = &tree->plan->frame;
    if (frame->view_count < frame->view_capacity)
        return frame->view_count++;
    ViewId smallest = VIEW_NONE;
    for (ViewId id = 0; id < frame->view_count; id++) {
        if (frame->views[id].kind == VIEW_END && tree->links[id].rank < rank) {
            rank = tree->links[id].rank;
            smallest = id;
        }
    }
    return smallest;
}

static bool may_show(ViewTree *tree, ViewId id, const Opening *opening) {
    const View *view = &tree->plan->frame.views[id];
    return plane_distance(opening_plane(opening), view->camera.origin) > 0 &&
           frustum_overlaps_aabb(&view->frustum, &opening->aabb) &&
           !occluder_hides_box(view->occluder, opening->pose.origin, aabb_half_extents(opening->aabb)) &&
           !opening_is_occluded(tree->plan->game->level, opening, view,
                                tree->plan->request.lod->spares_rays ? &tree->sightlines : NULL);
}

/* A portal lies wholly on its surface, but that may be a kinematic body's, or be cut off by the parent's
 * exit. */
static bool is_set_in_wall(const World *world, const Opening *portal, const View *parent) {
    if (parent->frustum.count > FRUSTUM_EXIT &&
        box_max_distance(plane_flip(parent->frustum.planes[FRUSTUM_EXIT]), portal->pose.origin,
                         aabb_half_extents(portal->aabb)) > 0)
        return false;
    Aabb near = aabb_expand(portal->aabb, OPENING_FRAME_DEPTH);
    for (const Collider *collider = world->colliders; collider < world->colliders + world->collider_count;
         collider++)
        if (aabb_overlaps(&near, &collider->aabb) && world->bodies[collider->body].type == BODY_KINEMATIC &&
            !world->bodies[collider->body].is_bridge)
            return false;
    return true;
}

/* An opening ranks by its area, unless walls hide its middle and all its corners: then it ranks below all
 * that are in sight. */
static float rank_of(const FramePlan *plan, const View *parent, const Opening *opening, float area) {
    if (plan->request.lod->spares_rays)
        return area;
    for (int i = 0; i < 5; i++) {
        vec3s corner = vec(i % 2 ? opening->half_width : -opening->half_width,
                           i / 2 ? opening->half_height : -opening->half_height, 0);
        if (view_has_sightline(plan->game->level, parent,
                               transform_apply(&opening->pose, vec_scale(corner, i < 4 ? CORNER_SHARE : 0))))
            return area;
    }
    return -1 / (1 + area);
}

static void add_end(ViewTree *tree, ViewId parent_id, ViewLink link) {
    Frame *frame = &tree->plan->frame;
    const View *parent = &frame->views[parent_id];
    bool is_oval = !link.mirror && opening_is_oval(link.opening);
    Aperture aperture = {link.entrance, is_oval, is_oval ? tree->plan->portals[link.opening].size : 1};
    PortalPolygon polygon =
        portal_polygon_find(&tree->clipper, &aperture, parent, frame->polygon_points + parent->polygon.first,
                            view_projection(frame, parent));
    if (polygon.area <= 0)
        return;
    link.rank = rank_of(tree->plan, parent, link.entrance, polygon.area);
    ViewId id = claim_view(tree, link.rank);
    if (id == VIEW_NONE)
        return;

    int first_point = id * tree->clipper.capacity;
    link.area = polygon.area;
    tree->links[id] = link;
    frame->views[id] = (View){
        .kind = VIEW_END,
        .viewport = parent->viewport,
        .depth = parent->depth + 1,
        .parent = parent_id,
        .first_child = VIEW_NONE,
        .next_sibling = VIEW_NONE,
        .entrance = link.opening,
        .exit = link.entrance->partner,
        .pane = link.mirror ? link.mirror->entity : ENTITY_NONE,
        .is_mirrored = parent->is_mirrored != (link.mirror && link.mirror->reflects),
        .near = float_max(polygon.min_depth * NEAR_SHARE, VIEW_MIN_NEAR),
        .scissor = polygon.scissor,
        .polygon = {first_point, portal_polygon_write(&tree->clipper, frame->polygon_points + first_point)},
        .wall = opening_plane(link.entrance),
        .surround =
            is_oval && is_set_in_wall(&tree->plan->game->world, link.entrance, parent) ? link.entrance : NULL,
        .color = link.mirror ? link.mirror->tint : visuals_opening_color(tree->plan->visuals, link.opening),
    };
    frame->views[id].color.alpha = 1;
}

static void add_ends(ViewTree *tree, ViewId id) {
    const World *world = &tree->plan->game->world;
    const View *view = &tree->plan->frame.views[id];
    for (OpeningId entrance = 0; entrance < world->opening_count; entrance++) {
        const Opening *opening = &world->openings[entrance];
        if (opening_is_linked(opening) && entrance != view->exit && may_show(tree, id, opening))
            add_end(tree, id, (ViewLink){opening, &world->openings[opening->partner], entrance});
    }
    for (const MirrorFace *face = tree->mirrors; face < tree->mirrors + tree->mirror_count; face++)
        if (face->entity != view->pane && may_show(tree, id, &face->entrance))
            add_end(tree, id, (ViewLink){&face->entrance, &face->exit, OPENING_NONE, face});
}

static ViewId largest_end(const ViewTree *tree, float min_area) {
    const Frame *frame = &tree->plan->frame;
    ViewId largest = VIEW_NONE;
    for (ViewId id = 0; id < frame->view_count; id++) {
        const View *view = &frame->views[id];
        if (view->kind == VIEW_END && view->depth <= tree->plan->request.depth &&
            tree->links[id].area > min_area &&
            (largest == VIEW_NONE || tree->links[id].rank > tree->links[largest].rank))
            largest = id;
    }
    return largest;
}

static void make_real(ViewTree *tree, ViewId id) {
    View *view = &tree->plan->frame.views[id];
    const View *parent = &tree->plan->frame.views[view->parent];
    const ViewLink *link = &tree->links[id];
    view->kind = VIEW_LINK;
    view->color.alpha = link->mirror ? link->mirror->tint.alpha : 0;
    view->ray_origins = link->exit->aabb;
    view->camera = transform_compose(&link->entrance->through, &parent->camera);
    view->occluder = occluder_transform(&tree->occluders[id], parent->occluder, &link->entrance->through);
    view->frustum =
        frustum_from_scissor(&view->camera, view_projection(&tree->plan->frame, view), view->scissor);
    view->frustum.planes[view->frustum.count++] = opening_plane(link->exit);
}

/* A corridor fades into the colour of its end, and does not stop short at it. A view takes as much of the
 * haze as its child fills of it, so a small end leaves the views round it clear. */
static void spread_haze(ViewTree *tree, ViewId end) {
    View *views = tree->plan->frame.views;
    Color haze = views[end].color;
    for (ViewId id = end, parent; views[parent = views[id].parent].kind == VIEW_LINK; id = parent) {
        haze.alpha *= HAZE_KEPT * tree->links[id].area / tree->links[parent].area;
        if (haze.alpha < float_max(views[parent].color.alpha, MIN_HAZE))
            return;
        views[parent].color = haze;
    }
}

/* Two openings in one view both face the eye and neither cuts the other, so `near` can cover `far` only if
 * `far` is partly behind it and it is partly in front of `far`. */
static bool may_cover(const Opening *near, const Opening *far) {
    return !opening_lies_behind(far, plane_flip(opening_plane(near))) &&
           !opening_lies_behind(near, opening_plane(far));
}

/* Makes a view its parent's last child, after any sibling that it may cover. */
static void attach_after_covered(ViewTree *tree, ViewId id) {
    View *views = tree->plan->frame.views, *view = &views[id];
    tree->links[id].is_attached = true;
    for (ViewId other = tree->plan->frame.viewport_count; other < tree->plan->frame.view_count; other++) {
        if (!tree->links[other].is_attached && views[other].parent == view->parent &&
            scissor_overlaps(views[other].scissor, view->scissor) &&
            may_cover(tree->links[id].entrance, tree->links[other].entrance))
            attach_after_covered(tree, other);
    }
    ViewId *next = &views[view->parent].first_child;
    while (*next != VIEW_NONE)
        next = &views[*next].next_sibling;
    *next = id;
}

void view_tree_grow(ViewTree *tree) {
    const Frame *frame = &tree->plan->frame;
    const SceneBudget *budget = &tree->plan->budget;
    const Lod *lod = tree->plan->request.lod;
    tree->clipper.max_points = lod->max_oval_points;
    tree->sightlines.has_cast = false;
    for (ViewId root = 0; root < frame->viewport_count; root++)
        add_ends(tree, root);

    int max_views = lod->max_views > 0 ? int_min(lod->max_views, budget->views) : budget->views;
    for (int spent = 0; spent < max_views; spent++) {
        bool must_be_large = lod->max_small_views > 0 && spent >= lod->max_small_views;
        ViewId id = largest_end(tree, budget->min_view_area * (must_be_large ? LARGE_VIEW_FACTOR : 1));
        if (id == VIEW_NONE)
            break;
        make_real(tree, id);
        if (scissor_area(frame->views[id].scissor) >= lod->min_parent_view_area)
            add_ends(tree, id);
    }
    for (ViewId id = frame->viewport_count; id < frame->view_count; id++)
        if (!tree->links[id].is_attached)
            attach_after_covered(tree, id);
}

void view_tree_add_haze(ViewTree *tree) {
    const Frame *frame = &tree->plan->frame;
    for (ViewId id = frame->viewport_count; id < frame->view_count; id++)
        if (frame->views[id].kind == VIEW_END &&
            view_effects(frame, &frame->views[id])->feedback.opacity == 0)
            spread_haze(tree, id);
}

/* A view's polygon is convex and runs clockwise, so it covers what lies to the right of all its sides. */
static bool covers_pixel(const Frame *frame, const View *view, float x, float y) {
    const ScreenPoint *points = frame->polygon_points + view->polygon.first;
    for (int i = 0; i < view->polygon.count; i++) {
        ScreenPoint from = points[i], to = points[(i + 1) % view->polygon.count];
        if ((to.x - from.x) * (y - from.y) <= (to.y - from.y) * (x - from.x))
            return false;
    }
    return true;
}

static bool is_filled(const Frame *frame, const View *root) {
    if (frame->naive || frame->line_count > 0 || view_effects(frame, root)->lights.count > 0 ||
        root->first_child == VIEW_NONE)
        return false;
    const View *child = &frame->views[root->first_child];
    bool covers = child->kind == VIEW_LINK && child->next_sibling == VIEW_NONE;
    for (int corner = 0; corner < 4 && covers; corner++)
        covers = covers_pixel(frame, child,
                              corner % 2 ? (float)root->scissor.right - CORNER_INSET
                                         : (float)root->scissor.left + CORNER_INSET,
                              corner / 2 ? (float)root->scissor.bottom - CORNER_INSET
                                         : (float)root->scissor.top + CORNER_INSET);
    return covers;
}

void view_tree_find_filled(Frame *frame) {
    for (int i = 0; i < frame->viewport_count; i++)
        frame->viewports[i].is_filled = is_filled(frame, &frame->views[frame->viewports[i].root]);
}
