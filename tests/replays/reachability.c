#include "replays/reachability.h"

#include "game/queries.h"
#include "game/tuning.h"
#include "replays/chamber_fixture.h"

#define FLIGHT_STEP_SECONDS 0.05f
#define FLIGHT_MOST_STEPS 120

static const char WALKS[] = "walks to";

typedef struct Flood {
    ReachableSet reach;
    const Game *game;
    Gun gun;
    float jump_height;
    int unreached_count, unseen_count, seen_count;
    vec3s *unreached;
    Transform *unseen, *seen;
} Flood;

static bool is_open(const Flood *flood, vec3s from, vec3s to) {
    return terrain_is_clear(flood->reach.terrain, from, to, SURFACES_STOP_BODIES);
}

static int add_step(Flood *flood, vec3s at, int before, const char *how) {
    flood->reach.steps[flood->reach.step_count] = (ReachStep){.at = at, .before = before, .how = how};
    return flood->reach.step_count++;
}

/* Lands on every new spot that the leap reaches. Returns whether there was one. */
static bool land(Flood *flood, Leap leap, int before) {
    int count = flood->unreached_count;
    for (int i = count - 1; i >= 0; i--) {
        vec3s spot = flood->unreached[i];
        if (!leap_reaches(flood->reach.terrain, leap, spot))
            continue;
        const char *how = fabsf(spot.y - leap.from.y) < STEP_HEIGHT ? WALKS : "leaps to";
        flood->reach.steps[add_step(flood, spot, before, how)].has_landed = true;
        flood->unreached[i] = flood->unreached[--flood->unreached_count];
    }
    return flood->unreached_count < count;
}

/* A step in mid-air is kept only if it leads somewhere new. */
static void land_from_air(Flood *flood, Leap leap, int before, const char *how) {
    if (!land(flood, leap, add_step(flood, leap.from, before, how)))
        flood->reach.step_count--;
}

static Leap jump_from(const Flood *flood, int step) {
    return (Leap){flood->reach.steps[step].at, flood->jump_height, WALK_SPEED};
}

/* Where the feet are of a player who is just clear of an opening. */
static vec3s threshold(const Transform *pose, float half_height) {
    vec3s out = pose->basis.axis[AXIS_FACING];
    vec3s before = vec_along(pose->origin, out, out.y > HORIZONTAL_COSINE ? 0 : PLAYER_HALF_WIDTH);
    return vec_along(before, pose->basis.axis[AXIS_UP], fabsf(out.y) > HORIZONTAL_COSINE ? 0 : -half_height);
}

static void look_for_sites(Flood *flood, vec3s foot) {
    vec3s eye = vec_along(foot, VEC_UP, PLAYER_HEIGHT - PLAYER_EYE_BELOW_TOP);
    if (!is_open(flood, vec_along(foot, VEC_UP, SOLE), eye))
        return;
    for (int i = flood->unseen_count - 1; i >= 0; i--) {
        const Transform *site = &flood->unseen[i];
        vec3s out = site->basis.axis[AXIS_FACING], mark = vec_along(site->origin, out, 0.01f);
        if (vec_dot(vec_sub(eye, mark), out) <= 0 ||
            !terrain_is_clear(flood->reach.terrain, eye, mark, SURFACES_STOP_SHOTS) ||
            fizzler_cast(flood->game, eye, vec_sub(mark, eye)) <= 1)
            continue;
        flood->seen[flood->seen_count++] = *site;
        flood->unseen[i] = flood->unseen[--flood->unseen_count];
    }
}

static void pass_doorways(Flood *flood, int step) {
    FOR_EACH_ENTITY (flood->game, id, ENTITY_DOORWAY) {
        const EntityDef *def = &flood->game->level->entities[id];
        Transform entry = entity_pose(def), exit = entity_pose(&flood->game->level->entities[def->to]);
        bool fits = def->width >= 2 * PLAYER_HALF_WIDTH && def->height >= PLAYER_CROUCHED_HEIGHT;
        if (fits &&
            leap_reaches(flood->reach.terrain, jump_from(flood, step), threshold(&entry, def->height / 2)))
            land_from_air(flood, (Leap){threshold(&exit, def->height / 2), SOLE, WALK_SPEED}, step,
                          "comes out of the doorway at");
    }
}

/* The step from which any of `sites` is entered fastest, or -1. */
static int find_entry(const Flood *flood, const Transform *sites, int count, float *speed) {
    int best = -1;
    float longest_fall = -1;
    for (const Transform *site = sites; site < sites + count; site++) {
        float upness = site->basis.axis[AXIS_FACING].y;
        vec3s goal = threshold(site, PORTAL_HALF_HEIGHT);
        for (int step = 0; step < flood->reach.step_count && upness > -HORIZONTAL_COSINE; step++) {
            float fall =
                upness > HORIZONTAL_COSINE ? flood->reach.steps[step].at.y + JUMP_HEIGHT - goal.y : 0;
            if (fall > longest_fall && flood->reach.steps[step].has_landed &&
                leap_reaches(flood->reach.terrain, jump_from(flood, step), goal)) {
                longest_fall = fall;
                best = step;
            }
        }
    }
    *speed = sqrtf(2 * GRAVITY * float_max(longest_fall, 0));
    return best;
}

/* Follows a flight until it strikes something, and lets the player drop from there. */
static void fly(Flood *flood, const Transform *exit, float speed, int before) {
    vec3s out = exit->basis.axis[AXIS_FACING];
    if (out.y > HORIZONTAL_COSINE) {
        land_from_air(flood, (Leap){exit->origin, speed * speed / (2 * GRAVITY), WALK_SPEED / 2}, before,
                      "is flung up from");
        return;
    }
    vec3s at = vec_along(exit->origin, out, PLAYER_HALF_WIDTH), velocity = vec_scale(out, speed);
    for (int i = 0; i < FLIGHT_MOST_STEPS; i++) {
        velocity.y -= GRAVITY * FLIGHT_STEP_SECONDS;
        vec3s next = vec_along(at, velocity, FLIGHT_STEP_SECONDS);
        if (!is_open(flood, at, next))
            break;
        at = next;
    }
    land_from_air(flood, (Leap){at, 0, WALK_SPEED / 2}, before, "is flung to");
}

static void link_sites(Flood *flood, const Transform *entries, int entry_count, const Transform *exits,
                       int exit_count, Technique technique) {
    float speed;
    int before = find_entry(flood, entries, entry_count, &speed);
    for (const Transform *exit = exits; exit < exits + exit_count && before >= 0; exit++) {
        bool is_floor = exit->basis.axis[AXIS_FACING].y > HORIZONTAL_COSINE;
        float rise = is_floor ? PLAYER_MIN_EXIT_SPEED * PLAYER_MIN_EXIT_SPEED / (2 * GRAVITY) : SOLE;
        land_from_air(flood, (Leap){threshold(exit, PORTAL_HALF_HEIGHT), rise, WALK_SPEED}, before,
                      "comes out of a portal at");
        for (int share = 1; share <= 3 && technique >= BY_FLING && speed > WALK_SPEED; share++)
            fly(flood, exit, speed * (float)share / 3, before);
    }
}

/* Each end is any site in sight if the gun has its colour, and otherwise where the level has put it. */
static void use_portals(Flood *flood, int player, Technique technique) {
    const Opening *blue = &flood->game->world.openings[portal_id(player, PORTAL_BLUE)];
    const Opening *orange = &flood->game->world.openings[portal_id(player, PORTAL_ORANGE)];
    const Transform *blues = gun_fires(flood->gun, PORTAL_BLUE) ? flood->seen : &blue->pose;
    const Transform *oranges = gun_fires(flood->gun, PORTAL_ORANGE) ? flood->seen : &orange->pose;
    int blue_count = gun_fires(flood->gun, PORTAL_BLUE) ? flood->seen_count : blue->placed;
    int orange_count = gun_fires(flood->gun, PORTAL_ORANGE) ? flood->seen_count : orange->placed;
    link_sites(flood, blues, blue_count, oranges, orange_count, technique);
    if (flood->gun != GUN_BOTH)
        link_sites(flood, oranges, orange_count, blues, blue_count, technique);
}

static float height_from_cubes(const Flood *flood) {
    float height = JUMP_HEIGHT;
    for (EntityId id = 0; id < flood->game->level->entity_count; id++) {
        const EntityDef *def = &flood->game->level->entities[id];
        if (def->type != ENTITY_CUBE && def->type != ENTITY_PRISM)
            continue;
        const Body *body = &flood->game->world.bodies[flood->game->entities[id].body];
        if (body->present &&
            reach_find(&flood->reach, aabb_around(body->position, body->half_extents), 2) >= 0)
            height += 2 * BODY_HALF_SIZE;
    }
    return height;
}

static ReachableSet flood_with_gun(Arena *arena, const Terrain *terrain, int player, Gun gun,
                                   Technique technique, const vec3s *starts, int start_count) {
    const Game *game = terrain->game;
    int most_steps = 2 * terrain->spot_count + start_count + 1;
    Flood flood = {
        .reach = {terrain, 0, ARENA_NEW(arena, ReachStep, most_steps)},
        .game = game,
        .gun = gun,
        .jump_height = JUMP_HEIGHT,
        .unreached_count = terrain->spot_count,
        .unseen_count = technique >= BY_PORTAL ? terrain->site_count : 0,
        .unreached = arena_copy(arena, terrain->spots, (size_t)terrain->spot_count, sizeof(vec3s)),
        .unseen = arena_copy(arena, terrain->sites, (size_t)terrain->site_count, sizeof(Transform)),
        .seen = ARENA_NEW(arena, Transform, terrain->site_count),
    };
    for (int i = 0; i < start_count; i++)
        land_from_air(&flood, (Leap){starts[i], SOLE, WALK_SPEED}, -1, "starts at");
    for (int step = 0; step < flood.reach.step_count;) {
        for (; step < flood.reach.step_count; step++) {
            if (!flood.reach.steps[step].has_landed)
                continue;
            land(&flood, jump_from(&flood, step), step);
            pass_doorways(&flood, step);
            look_for_sites(&flood, flood.reach.steps[step].at);
        }
        if (technique >= BY_PORTAL)
            use_portals(&flood, player, technique);
        float height = height_from_cubes(&flood);
        if (height > flood.jump_height)
            step = 0;
        flood.jump_height = height;
    }
    return flood.reach;
}

/* Starts again with a better gun whenever a pickup comes within a jump. */
ReachableSet reach_flood_from(Arena *arena, const Terrain *terrain, int player, Technique technique,
                              const vec3s *starts, int start_count) {
    const Game *game = terrain->game;
    for (Gun gun = game->players[player].gun;;) {
        ReachableSet reach = flood_with_gun(arena, terrain, player, gun, technique, starts, start_count);
        Gun before = gun;
        FOR_EACH_ENTITY (game, id, ENTITY_PICKUP) {
            vec3s centre = game->entities[id].pickup.centre;
            if (reach_find(&reach, (Aabb){centre, centre}, PLAYER_HEIGHT / 2 + JUMP_HEIGHT) >= 0)
                gun = gun_union(gun, (Gun)game->level->entities[id].gun);
        }
        if (gun == before)
            return reach;
    }
}

ReachableSet reach_flood(Arena *arena, const Terrain *terrain, int player, Technique technique) {
    vec3s start = player_foot(terrain->game, player);
    return reach_flood_from(arena, terrain, player, technique, &start, 1);
}

int reach_find(const ReachableSet *reach, Aabb box, float distance) {
    for (int step = 0; step < reach->step_count; step++) {
        vec3s centre = vec_along(reach->steps[step].at, VEC_UP, PLAYER_HEIGHT / 2);
        vec3s nearest = aabb_closest_point(&box, centre);
        if (vec_distance(centre, nearest) <= distance &&
            terrain_is_clear(reach->terrain, centre, nearest, SURFACES_STOP_BODIES))
            return step;
    }
    return -1;
}

void reach_print(const ReachableSet *reach, int step) {
    print_error("Backwards from the end, the player:\n");
    for (bool led_on = true; step >= 0; step = reach->steps[step].before) {
        const ReachStep *own = &reach->steps[step];
        if (own->how != WALKS || led_on)
            print_error("  %s %.1f %.1f %.1f\n", own->how, (double)own->at.x, (double)own->at.y,
                        (double)own->at.z);
        led_on = own->how != WALKS;
    }
}
