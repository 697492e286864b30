#include "replays/dead_ends.h"

#include "game/tuning.h"

typedef struct Escape {
    const ReachableSet *reach;
    int safe_count, spread_count;
    int *safe; /* steps, in the order found; the first spread_count have been spread from */
    bool *is_safe;
} Escape;

/* Where an entity offers a way on, or an empty box. */
static Aabb help_from(const EntityDef *def) {
    switch (def->type) {
    case ENTITY_PLAYER:
    case ENTITY_DOORWAY:
    case ENTITY_LAUNCHER:
    case ENTITY_TRACTOR:
        return (Aabb){def->at, def->at};
    case ENTITY_SWITCH:
        return aabb_around(entity_top(def), vec_splat(2 * SWITCH_HALF_WIDTH));
    case ENTITY_EXIT:
    case ENTITY_PLATFORM:
        return def->box;
    case ENTITY_PAINT:
        return def->gel == GEL_BOUNCE || def->gel == GEL_STICKY ? def->box : AABB_EMPTY;
    default:
        return AABB_EMPTY;
    }
}

static bool jump_reaches(const Terrain *terrain, vec3s from, vec3s to) {
    return leap_reaches(terrain, (Leap){from, JUMP_HEIGHT, WALK_SPEED}, to);
}

/* Water may run on under a quay, so it is sought a stride away on each side. */
static bool can_drown(const Terrain *terrain, vec3s foot, const EntityDef *water) {
    const vec3s sides[] = {vec(1, 0, 0), vec(-1, 0, 0), vec(0, 0, 1), vec(0, 0, -1)};
    for (int i = 0; i < 4; i++) {
        vec3s surface = aabb_closest_point(&water->box, vec_add(foot, sides[i]));
        if (foot.y > water->box.max.y && jump_reaches(terrain, foot, surface))
            return true;
    }
    return false;
}

static bool has_help(const Terrain *terrain, vec3s foot) {
    const Level *level = terrain->game->level;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        Aabb help = help_from(def);
        if (def->type == ENTITY_WATER && can_drown(terrain, foot, def))
            return true;
        if (help.min.x <= help.max.x &&
            jump_reaches(terrain, foot, aabb_closest_point(&help, vec_along(foot, VEC_UP, SOLE))))
            return true;
    }
    return false;
}

static void add_safe(Escape *escape, int step) {
    escape->is_safe[step] = true;
    escape->safe[escape->safe_count++] = step;
}

/* Whatever can jump to a safe place is safe. */
static void spread(Escape *escape) {
    const ReachableSet *reach = escape->reach;
    while (escape->spread_count < escape->safe_count) {
        vec3s goal = reach->steps[escape->safe[escape->spread_count++]].at;
        for (int step = 0; step < reach->step_count; step++)
            if (!escape->is_safe[step] && jump_reaches(reach->terrain, reach->steps[step].at, goal))
                add_safe(escape, step);
    }
}

static bool portals_lead_to_help(Arena *arena, const Terrain *terrain, vec3s foot) {
    ReachableSet onward = reach_flood_from(arena, terrain, 0, BY_FLING, &foot, 1);
    for (int step = 0; step < onward.step_count; step++)
        if (has_help(terrain, onward.steps[step].at))
            return true;
    return false;
}

int dead_end_find(Arena *arena, const ReachableSet *reach) {
    Escape escape = {.reach = reach,
                     .safe = ARENA_NEW(arena, int, reach->step_count),
                     .is_safe = ARENA_NEW(arena, bool, reach->step_count)};
    for (int step = 0; step < reach->step_count; step++)
        if (has_help(reach->terrain, reach->steps[step].at))
            add_safe(&escape, step);
    for (int step = 0; step < reach->step_count; step++) {
        spread(&escape);
        if (escape.is_safe[step] || !reach->steps[step].has_landed)
            continue;
        if (!portals_lead_to_help(arena, reach->terrain, reach->steps[step].at))
            return step;
        add_safe(&escape, step);
    }
    return -1;
}
