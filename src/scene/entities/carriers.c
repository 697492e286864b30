#include "scene/entities/carriers.h"

/* A cover stands this far before its opening, clear of the plane that a view through that is clipped at. */
#define COVER_LIFT 0.01f
#define COLOR_COVER ((Color){0.13f, 0.15f, 0.21f, 1})
#define RIM_TOLERANCE 2e-3f

/* A bar from `-half` to `half` along an axis of the box, through `offset`. */
static void add_bar(const EntityDrawContext *draw, MeshId mesh, const Transform *pose, int axis, vec3s offset,
                    float half, Color accent) {
    const vec3s *axes = pose->basis.axis;
    const Transform bar = {{{axes[(axis + 1) % 3], axes[(axis + 2) % 3], axes[axis]}},
                           transform_apply(pose, offset)};
    RenderItem item = part_item(draw, mesh, bar, accent);
    item.scale.z = half;
    item.radius += half;
    item.is_trim = true;
    render_list_add(draw->context->list, &item);
}

/* A post goes through each corner of the two broadest faces, and a rail along each of their edges. Low detail
 * has only the posts, which then bear the colours. */
void carriers_add_setting(const EntityDrawContext *draw, const Transform *pose) {
    static const float POST_OVERHANG = 0.04f;
    const vec3s half = draw->body->half_extents;
    const int thin = vec_largest_axis(vec_negate(half)), first = (thin + 1) % 3, second = (thin + 2) % 3;
    const Color *colors = draw->context->colors->portals;
    for (int corner = 0; corner < 4; corner++) {
        vec3s offset = VEC_ZERO;
        offset.raw[first] = corner & 1 ? half.raw[first] : -half.raw[first];
        offset.raw[second] = corner & 2 ? half.raw[second] : -half.raw[second];
        add_bar(draw, MESH_SETTING_POST, pose, thin, offset, half.raw[thin] + POST_OVERHANG,
                colors[corner == 0 || corner == 3 ? PORTAL_BLUE : PORTAL_ORANGE]);
    }
    for (int rail = 0; rail < 8 && !draw->context->lod.is_coarse; rail++) {
        const int along = rail & 4 ? first : second, across = rail & 4 ? second : first;
        vec3s offset = VEC_ZERO;
        offset.raw[thin] = rail & 1 ? half.raw[thin] : -half.raw[thin];
        offset.raw[across] = rail & 2 ? half.raw[across] : -half.raw[across];
        add_bar(draw, MESH_SETTING_RAIL, pose, along, offset, half.raw[along],
                colors[(rail & 1) == (rail >> 2) ? PORTAL_BLUE : PORTAL_ORANGE]);
    }
}

struct CoverMeshes {
    int count;
    DynamicMesh *meshes; /* one for each opening that may be carried */
};

CoverMeshes *carriers_start_covers(const Game *game, Arena *arena) {
    if (!game->world.has_carriers)
        return NULL;
    CoverMeshes *covers = ARENA_NEW(arena, CoverMeshes, 1);
    covers->count = game->world.opening_count;
    covers->meshes = ARENA_NEW(arena, DynamicMesh, covers->count);
    for (OpeningId id = 0; id < covers->count; id++) {
        if (id >= PORTAL_COUNT && !opening_is_carried(&game->world.openings[id]))
            continue;
        covers->meshes[id].vertices = ARENA_NEW(arena, DynamicVertex, DYNAMIC_MESH_SMALL_VERTICES);
        covers->meshes[id].quads = ARENA_NEW(arena, MeshQuad, DYNAMIC_MESH_SMALL_VERTICES / 2);
    }
    return covers;
}

/* A cap was cut where the opening is at the end of the tick. Where it reaches the rim it moves with the
 * opening, and elsewhere it stays with the stone. */
static vec3s cap_corner(const Opening *opening, const Transform *cut_at, vec3s point) {
    const vec3s cut = transform_apply_inverse(cut_at, point),
                seen = transform_apply_inverse(&opening->pose, point);
    return vec_flush(vec(fabsf(cut.x) > opening->half_width - RIM_TOLERANCE ? cut.x : seen.x,
                         fabsf(cut.y) > opening->half_height - RIM_TOLERANCE ? cut.y : seen.y, COVER_LIFT));
}

static void add_cap(DynamicMesh *mesh, const Opening *opening, const Transform *cut_at, const Face *cap) {
    const int first = mesh->vertex_count, last = first + cap->points.count - 1;
    if (last >= DYNAMIC_MESH_SMALL_VERTICES)
        return;
    for (int i = 0; i < cap->points.count; i++)
        mesh->vertices[mesh->vertex_count++] = (DynamicVertex){
            cap_corner(opening, cut_at, opening->mesh.points[cap->points.first + i]), RGBA_WHITE};
    for (int i = first + 1; i < last; i += 2)
        mesh->quads[mesh->quad_count++] =
            (MeshQuad){{(uint16_t)first, (uint16_t)i, (uint16_t)(i + 1), (uint16_t)int_min(i + 2, last)}};
}

void carriers_add_covers(CoverMeshes *covers, const VisualContext *context) {
    const World *world = &context->game->world;
    for (OpeningId id = 0; covers && id < covers->count; id++) {
        const Opening *opening = &world->openings[id];
        DynamicMesh *mesh = &covers->meshes[id];
        if (!opening_is_linked(opening) || !opening_is_carried(opening) || !mesh->vertices)
            continue;
        const Transform carrier = body_pose(&world->bodies[opening->carrier]),
                        cut_at = transform_compose(&carrier, &opening->mount);
        mesh->vertex_count = mesh->quad_count = 0;
        for (const Face *face = opening->mesh.faces + OPENING_FRAME_FACES;
             face < opening->mesh.faces + opening->mesh.face_count; face++)
            if (face_is_cap_of(face, opening) && surface_in(face->surface, SURFACES_STOP_SIGHT))
                add_cap(mesh, opening, &cut_at, face);
        if (mesh->quad_count > 0)
            context_add_dynamic_mesh(context, mesh, &opening->pose,
                                     opening->half_width + opening->half_height, COLOR_COVER, COLOR_COVER);
    }
}
