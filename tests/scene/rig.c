#include "scene/rig.h"

#include <string.h>

#include "compiler/compiler.h"
#include "compiler/look/bake.h"
#include "desktop/float_traps.h"

/* Two portals whose centres are this far apart cannot overlap. */
#define PORTAL_DIAGONAL 3.25f

const char *rig_json(Arena *arena, const char *json) {
    char *text = arena_copy_text(arena, json);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}

void rig_open(Rig *rig, const char *json) {
    *rig = (Rig){0};
    rig->level = level_compile_text(&rig->arena, rig_json(&rig->arena, json));
    assert_non_null(rig->level);
    rig->look = look_bake(&rig->arena, rig->level);
    rig_restart(rig);
}

void rig_close(Rig *rig) {
    arena_release(&rig->scene_arena);
    arena_release(&rig->game_arena);
    arena_release(&rig->arena);
}

void rig_restart(Rig *rig) {
    arena_release(&rig->game_arena);
    rig->game = game_start(&rig->game_arena, rig->level);
    rig->request = (FrameRequest){.width = 160,
                                  .height = 90,
                                  .field_of_view = DEFAULT_FIELD_OF_VIEW,
                                  .blend = 1,
                                  .viewer_count = 1,
                                  .hides_hud = true};
    Budget budget = budget_default();
    budget.oval_error = EXACT_OVAL_ERROR;
    budget.least_area = 0.25f;
    budget.detail_radius = 0;
    rig_set_budget(rig, budget);
}

void rig_set_budget(Rig *rig, Budget budget) {
    arena_release(&rig->scene_arena);
    rig->budget = budget;
    rig->scene = scene_start(&rig->scene_arena, rig->game, rig->look, &assets_fine, &budget);
}

void rig_tick(Rig *rig, PlayerInput input) {
    game_tick(rig->game, &(Input){{input}});
    scene_tick(rig->scene);
}

const Frame *rig_plan(Rig *rig) {
    FloatMode before = float_traps_enable();
    const Frame *frame = scene_plan(rig->scene, &rig->request);
    float_traps_restore(before);
    return frame;
}

Transform flat_pose(vec3s at, vec3s facing) {
    return (Transform){basis_facing(vec_normalize(facing), VEC_UP), at};
}

void rig_link(Rig *rig, int player, Transform blue, Transform orange) {
    World *world = &rig->game->world;
    OpeningId first = portal_id(player, PORTAL_BLUE), second = portal_id(player, PORTAL_ORANGE);
    world_place(world, first, &blue);
    world_place(world, second, &orange);
    world_link(world, first, second);
    world_refresh(world);
    rig->game->portals[first].age_ticks = rig->game->portals[second].age_ticks = PORTAL_OLD_TICKS;
    rig_set_budget(rig, rig->budget);
}

void rig_link_facing(Rig *rig) {
    rig_link(rig, 0, flat_pose(vec(0, 1.4f, 5), vec(1, 0, 0)), flat_pose(vec(10, 1.4f, 5), vec(-1, 0, 0)));
}

static bool lies_on_white(const Level *level, const Transform *pose) {
    vec3s facing = pose->basis.axis[AXIS_FACING];
    for (int column = -10; column <= 10; column++) {
        for (int row = -18; row <= 18; row++) {
            vec3s local =
                vec(PORTAL_HALF_WIDTH * (float)column / 10, PORTAL_HALF_HEIGHT * (float)row / 18, 0.01f);
            FaceHit hit = level_cast(level, transform_apply(pose, local), vec_scale(facing, -0.02f),
                                     SURFACES_STOP_SIGHT);
            if (!hit.face || hit.face->surface != SURFACE_WHITE ||
                vec_dot(hit.face->plane.normal, facing) < 0.999f)
                return false;
        }
    }
    return true;
}

static bool may_overlap(const Transform *a, const Transform *b) {
    return vec_dot(a->basis.axis[AXIS_FACING], b->basis.axis[AXIS_FACING]) > 0.99f &&
           vec_distance(a->origin, b->origin) < PORTAL_DIAGONAL;
}

Transform rig_random_portal(const Rig *rig, Random *random, const Transform *other) {
    const Level *level = rig->level;
    const World *world = &rig->game->world;
    for (;;) {
        const Face *face = &level->faces[random_below(random, level->face_count)];
        vec3s point = random_point(random, face->bounds.min, face->bounds.max);
        vec3s up = random_chance(random, 0.5f) ? VEC_UP : random_direction(random);
        Transform pose = {basis_facing(face->plane.normal, up),
                          vec_along(point, face->plane.normal, -plane_distance(face->plane, point))};
        bool is_free = !other || !may_overlap(&pose, other);
        for (int i = 0; i < world->opening_count; i++)
            is_free &= !world->openings[i].placed || !may_overlap(&pose, &world->openings[i].pose);
        if (is_free && lies_on_white(level, &pose))
            return pose;
    }
}

BodyId rig_body(const Rig *rig, const char *id) {
    EntityId entity = level_find(rig->level, id);
    assert_int_not_equal(entity, ENTITY_NONE);
    return rig->game->entities[entity].body;
}

void rig_put(Rig *rig, const char *id, vec3s centre, Quat rotation) {
    world_put_body(&rig->game->world, rig_body(rig, id), centre, rotation);
    world_refresh(&rig->game->world);
}

void rig_look(Rig *rig, vec3s eye, Angles angles) {
    rig->request.viewers[0] = (Viewer){.is_free = true, .camera = {basis_from_angles(angles), eye}};
}

void rig_look_at(Rig *rig, vec3s eye, vec3s target) {
    rig_look(rig, eye, angles_towards(vec_sub(target, eye)));
}
