/* Reads the game into the caster's own terms. */
#include "raycaster/caster.h"

/* How far a model may reach beyond the box that collides. */
#define OVERHANG 1.0
#define LOOSE_OVERHANG 0.03

/* How far the camera may be eased from a player's eye. */
#define EYE_PLAY 0.25

/* A body that is sunk no deeper than this only rests on the rim. */
#define RESTING 0.004

#define MAX_ALLOWED_BOXES 256

static void add_facet(FacetMesh *mesh, const Point *corners, int count, bool is_sky) {
    Facet *facet = &mesh->facets[mesh->count];
    *facet = (Facet){.count = count, .is_sky = is_sky};
    for (int i = 0; i < count; i++) {
        facet->corners[i] = corners[i];
        Point to_next = minus(corners[(i + 1) % count], corners[0]);
        facet->normal = plus(facet->normal, cross(minus(corners[i], corners[0]), to_next), 1);
    }
    mesh->count += dot(facet->normal, facet->normal) > 0;
}

static FacetMesh level_facets(Arena *arena, const Level *level) {
    FacetMesh mesh = {.facets = ARENA_NEW(arena, Facet, level->face_count)};
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++) {
        Point corners[FACE_MAX_POINTS];
        for (int i = 0; i < face->points.count; i++)
            corners[i] = point_of(level->points[face->points.first + i]);
        if (face->owner == ENTITY_NONE && surface_in(face->surface, SURFACES_STOP_SIGHT))
            add_facet(&mesh, corners, face->points.count, face->surface == SURFACE_SKY);
    }
    return mesh;
}

static FacetMesh model_facets(Arena *arena, const Mesh *mesh) {
    FacetMesh facets = {.facets = ARENA_NEW(arena, Facet, 2 * mesh->quad_count)};
    for (const MeshQuad *quad = mesh->quads; quad < mesh->quads + mesh->quad_count; quad++) {
        Point corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = point_of(mesh->vertices[quad->corners[i]].position);
        add_facet(&facets, corners, 3, false);
        add_facet(&facets, (Point[]){corners[0], corners[2], corners[3]}, 3, false);
    }
    return facets;
}

static void add_openings(Caster *caster, const World *world) {
    for (int i = 0; i < world->opening_count; i++) {
        const Opening *opening = &world->openings[i];
        const vec3s *axis = opening->pose.basis.axis;
        Point up = point_of(axis[AXIS_UP]), facing = point_of(axis[AXIS_FACING]);
        caster->openings[i] =
            (CasterOpening){{point_of(opening->pose.origin), cross(up, facing), up, facing},
                            (double)opening->half_width,
                            (double)opening->half_height,
                            i < PORTAL_COUNT,
                            opening->partner == OPENING_NONE ? NULL : &caster->openings[opening->partner]};
    }
}

static void add_pane(Caster *caster, const EntityDef *def, Point at, Point facing) {
    CasterOpening *opening = &caster->openings[caster->opening_count++];
    Point up = point_of(def->up);
    *opening = (CasterOpening){{at, cross(up, facing), up, facing},
                               (double)def->width / 2,
                               (double)def->height / 2,
                               .partner = opening,
                               .is_mirror = def->type == ENTITY_MIRROR,
                               .is_crystal = def->type == ENTITY_CRYSTAL};
    if (opening->is_crystal)
        opening->shift = (double)def->thickness - (double)def->thickness / (double)def->index;
}

static void add_panes(Caster *caster, const Level *level) {
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        Point at = point_of(def->at), facing = point_of(def->facing);
        if (def->type == ENTITY_MIRROR || def->type == ENTITY_CRYSTAL)
            add_pane(caster, def, at, facing);
        if (def->type == ENTITY_CRYSTAL)
            add_pane(caster, def, plus(at, facing, -(double)def->thickness), minus((Point){0}, facing));
    }
}

static Point rotate(Quat rotation, Point direction) {
    Point axis = {(double)rotation.x, (double)rotation.y, (double)rotation.z};
    return plus(direction, cross(axis, plus(cross(axis, direction), direction, (double)rotation.w)), 2);
}

/* Whether a line from the centre to one of the solid's corners goes in by the opening's rectangle. */
static bool reaches_into(const Solid *solid, Point corner, const CasterOpening *opening) {
    Point from = point_in(&opening->place, solid->place.at);
    Point to = point_in(&opening->place, point_from(&solid->place, corner));
    if (from.z < 0 || to.z >= -RESTING)
        return false;
    Point crossing = plus(from, minus(to, from), from.z / (from.z - to.z));
    return fabs(crossing.x) < opening->half_width && fabs(crossing.y) < opening->half_height;
}

/* Whether a body lies on the opening's rectangle without going through its plane. */
static bool rests_on(const Solid *solid, const CasterOpening *opening) {
    for (const Facet *facet = solid->mesh->facets; facet < solid->mesh->facets + solid->mesh->count; facet++)
        if (point_in(&opening->place, point_from(&solid->place, facet->corners[0])).z < -RESTING)
            return false;
    Point centre = point_in(&opening->place, solid->place.at);
    Point nearest = {fmin(fmax(centre.x, -opening->half_width), opening->half_width),
                     fmin(fmax(centre.y, -opening->half_height), opening->half_height), 0};
    Point local = point_in(&solid->place, point_from(&opening->place, nearest));
    return centre.z >= 0 && fabs(local.x) < solid->half.x && fabs(local.y) < solid->half.y &&
           fabs(local.z) < solid->half.z;
}

static bool is_in(const Solid *solid, const CasterOpening *opening) {
    if (!solid->mesh) {
        Point inward = direction_in(&solid->place, plus((Point){0}, opening->place.facing, -1));
        Point corner = {copysign(solid->half.x, inward.x), copysign(solid->half.y, inward.y),
                        copysign(solid->half.z, inward.z)};
        return reaches_into(solid, plus((Point){0}, inward, dot(corner, inward)), opening);
    }
    for (const Facet *facet = solid->mesh->facets; facet < solid->mesh->facets + solid->mesh->count; facet++)
        if (reaches_into(solid, facet->corners[0], opening))
            return true;
    return false;
}

static void add_solid(Caster *caster, const Solid *solid) {
    if (caster->solid_count < caster->solid_capacity)
        caster->solids[caster->solid_count++] = *solid;
}

static void add_with_duplicates(Caster *caster, Solid solid) {
    for (const CasterOpening *opening = caster->openings; opening < caster->openings + caster->opening_count;
         opening++) {
        if (!opening->partner || solid.opening_count == SOLID_MAX_OPENINGS)
            continue;
        if (!is_in(&solid, opening)) {
            if (solid.mesh && rests_on(&solid, opening))
                solid.openings[solid.opening_count++] = opening;
            continue;
        }
        Solid duplicate = solid;
        duplicate.place = (Place){
            point_through(opening, solid.place.at), direction_through(opening, solid.place.right),
            direction_through(opening, solid.place.up), direction_through(opening, solid.place.facing)};
        duplicate.is_duplicate = true;
        duplicate.opening_count = 1;
        duplicate.openings[0] = opening->partner;
        add_solid(caster, &duplicate);
        if (solid.mesh)
            solid.openings[solid.opening_count++] = opening;
    }
    add_solid(caster, &solid);
}

static const FacetMesh *box_facets(Arena *arena, Point half) {
    FacetMesh *mesh = ARENA_NEW(arena, FacetMesh, 1);
    mesh->facets = ARENA_NEW(arena, Facet, 6);
    const Point axes[] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    for (int face = 0; face < 6; face++) {
        const double side = face < 3 ? 1 : -1;
        Point corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = plus(plus(plus((Point){0}, axes[face % 3], side), axes[(face + 1) % 3],
                                   i == 1 || i == 2 ? side : -side),
                              axes[(face + 2) % 3], i < 2 ? -1 : 1);
        add_facet(mesh, corners, 4, false);
    }
    return mesh;
}

static void add_body(Caster *caster, Arena *arena, const Game *game, const Body *body) {
    Quat turn = body->type == BODY_CHARACTER ? (Quat){0, 0, 0, 1} : body->rotation;
    Solid solid = {.place = {point_of(body->position), rotate(turn, (Point){1, 0, 0}),
                             rotate(turn, (Point){0, 1, 0}), rotate(turn, (Point){0, 0, 1})},
                   .half = plus(point_of(body->half_extents), (Point){1, 1, 1},
                                body->type == BODY_DYNAMIC ? LOOSE_OVERHANG : OVERHANG),
                   .is_player = body->type == BODY_CHARACTER};
    if (body->type == BODY_DYNAMIC) {
        solid.mesh = body->shape == SHAPE_SPHERE ? &caster->ball : &caster->cube;
    } else if (game->level->entities[body->entity].keeps_portals && body->surface == SURFACE_WHITE) {
        solid.mesh = box_facets(arena, point_of(body->half_extents));
    } else {
        Point moved = direction_in(&solid.place, minus(solid.place.at, point_of(body->previous_position)));
        solid.half = plus(solid.half, (Point){fabs(moved.x), fabs(moved.y), fabs(moved.z)}, 1);
        solid.eye_play = EYE_PLAY + sqrt(dot(moved, moved));
    }
    for (const Player *player = game->players; player < game->players + game->player_count; player++) {
        if (body != &game->world.bodies[player->body])
            continue;
        Point lag = point_of(player->eye_offset);
        solid.eye = plus(lag, (Point){0, 1, 0}, (double)(body->half_extents.y - PLAYER_EYE_BELOW_TOP));
        solid.half.y += fabs(lag.y); /* the figure crouches no faster than its eye */
    }
    if (body->type == BODY_KINEMATIC)
        add_solid(caster, &solid);
    else
        add_with_duplicates(caster, solid);
}

Caster *caster_create(Arena *arena, const Game *game, const Assets *assets) {
    const World *world = &game->world;
    Caster *caster = ARENA_NEW(arena, Caster, 1);
    caster->low = point_of(game->level->bounds.min);
    caster->size = minus(point_of(game->level->bounds.max), caster->low);
    caster->level = level_facets(arena, game->level);
    caster->cube = model_facets(arena, &assets->meshes[MESH_CUBE]);
    caster->ball = model_facets(arena, &assets->meshes[MESH_BALL]);

    caster->opening_count = world->opening_count;
    caster->openings = ARENA_NEW(arena, CasterOpening, caster->opening_count + 2 * game->level->entity_count);
    add_openings(caster, world);

    caster->solid_capacity = world->body_count * (1 + SOLID_MAX_OPENINGS) + MAX_ALLOWED_BOXES;
    caster->solids = ARENA_NEW(arena, Solid, caster->solid_capacity);
    for (const Body *body = world->bodies; body < world->bodies + world->body_count; body++)
        if (body->present)
            add_body(caster, arena, game, body);
    add_panes(caster, game->level);
    return caster;
}

void caster_allow(Caster *caster, Aabb box) {
    Point half = plus((Point){0}, minus(point_of(box.max), point_of(box.min)), 0.5);
    add_solid(caster, &(Solid){.place = {plus(point_of(box.min), half, 1), {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                               .half = half});
}
