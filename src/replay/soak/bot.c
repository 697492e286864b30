#include "replay/soak/bot.h"

#include "base/math/trig.h"
#include "game/player/player_view.h"
#include "game/portal/gun.h"
#include "physics/portal/carrier.h"
#include "replay/autopilot.h"

/* How many places the bot considers before settling for one that takes no portal. */
#define SHOT_TRIES 6

#define FACE_TRIES 40
#define TELEPORT_CHANCE 0.4f
#define WATER_CHANCE 0.6f

/* In a level with carriers, this share of the shots is at one. */
#define CARRIER_SHOT_CHANCE 0.6f

/* A body is taken to an opening that is no farther than this. */
#define DELIVERY_RANGE 12.0f

/* The second weight is for a bot that holds a body. It mostly tries to get that through an opening, since
 * faults hide there. */
static const int GOAL_WEIGHTS[GOAL_COUNT][2] = {
    [GOAL_WANDER] = {2, 1},     [GOAL_CORNER] = {1, 1},        [GOAL_SHOOT] = {2, 0},
    [GOAL_SHOOT_NEAR] = {3, 1}, [GOAL_SHOOT_BY_BODY] = {4, 2}, [GOAL_ENTER] = {3, 0},
    [GOAL_DELIVER] = {0, 16},   [GOAL_HUG_RIM] = {3, 3},       [GOAL_FETCH] = {8, 0},
    [GOAL_PRESS] = {2, 0},      [GOAL_RANDOM_INPUT] = {1, 1},  [GOAL_REST] = {2, 1},
    [GOAL_CLIMB] = {14, 10},
};

Bot bot_start(uint32_t seed) {
    return (Bot){.random = random_seed(seed), .carrier = BODY_NONE};
}

static BotGoal choose_goal(Random *random, bool is_holding, bool can_climb) {
    int total = 0, goal = 0;
    for (int i = 0; i < GOAL_COUNT; i++)
        total += i != GOAL_CLIMB || can_climb ? GOAL_WEIGHTS[i][is_holding] : 0;
    for (int draw = random_below(random, total); draw >= GOAL_WEIGHTS[goal][is_holding]; goal++)
        draw -= GOAL_WEIGHTS[goal][is_holding];
    return (BotGoal)goal;
}

static bool is_about_a_body(BotGoal goal) {
    return goal == GOAL_FETCH || goal == GOAL_SHOOT_BY_BODY;
}

static bool suits(const Game *game, BotGoal goal, int32_t subject) {
    if (is_about_a_body(goal))
        return game->world.bodies[subject].type == BODY_DYNAMIC && game->world.bodies[subject].present;
    if (goal == GOAL_PRESS)
        return game->level->entities[subject].type == ENTITY_SWITCH ||
               game->level->entities[subject].type == ENTITY_FLOOR_BUTTON ||
               game->level->entities[subject].type == ENTITY_DOOR ||
               game->level->entities[subject].type == ENTITY_PLATFORM;
    return game->world.openings[subject].placed;
}

/* Returns -1 if the level has nothing for the goal. */
static int32_t choose_subject(Bot *bot, const Game *game) {
    int count = is_about_a_body(bot->goal) ? game->world.body_count
                : bot->goal == GOAL_PRESS  ? game->level->entity_count
                                           : game->world.opening_count;
    int32_t chosen = -1;
    for (int32_t subject = 0, seen = 0; subject < count; subject++)
        if (suits(game, bot->goal, subject) && random_below(&bot->random, ++seen) == 0)
            chosen = subject;
    return chosen;
}

/* The nearest linked opening that faces the player from within range, or OPENING_NONE. */
static OpeningId nearest_way_through(const Game *game, int player) {
    const vec3s position = player_body(game, player)->position, up = game->players[player].up;
    OpeningId nearest = OPENING_NONE;
    float least = DELIVERY_RANGE;
    for (OpeningId id = 0; id < game->world.opening_count; id++) {
        const Opening *opening = &game->world.openings[id];
        if (!opening_is_linked(opening) || plane_distance(opening_plane(opening), position) < 0 ||
            vec_dot(opening->pose.origin, up) > vec_dot(position, up) + PLAYER_HEIGHT ||
            vec_distance(opening->pose.origin, position) > least)
            continue;
        nearest = id;
        least = vec_distance(opening->pose.origin, position);
    }
    return nearest;
}

static vec3s some_corner(Random *random, const Level *level) {
    return level->points[random_below(random, level->point_count)];
}

static bool is_wide_and_white(const Face *face) {
    vec3s half = aabb_half_extents(face->bounds);
    int wide_sides =
        (half.x > PORTAL_HALF_WIDTH) + (half.y > PORTAL_HALF_WIDTH) + (half.z > PORTAL_HALF_WIDTH);
    return face->surface == SURFACE_WHITE && wide_sides >= 2;
}

/* Near the middle of a white face that is no mere trim, if one turns up. */
static vec3s some_white(Bot *bot, const Level *level) {
    for (int attempt = 0; attempt < FACE_TRIES; attempt++) {
        const Face *face = &level->faces[random_below(&bot->random, level->face_count)];
        const vec3s *points = level_face_points(level, face);
        if (!is_wide_and_white(face))
            continue;
        vec3s corner = points[random_below(&bot->random, face->points.count)];
        bot->approach = face->plane.normal;
        return vec_lerp(points_mean(points, face->points.count), corner, random_between(&bot->random, 0, 1));
    }
    return random_point(&bot->random, level->bounds.min, level->bounds.max);
}

/* The nearest to `point` of a few places on white faces, each as near to it as its face allows. */
static vec3s white_near(Bot *bot, const Level *level, vec3s point) {
    vec3s nearest = point;
    float least = FLOAT_HUGE;
    FaceQuery search = level_query_faces(level, aabb_around(point, vec_splat(DELIVERY_RANGE)));
    for (const Face *face; (face = face_query_next(&search));) {
        if (!is_wide_and_white(face) || plane_distance(face->plane, point) < 0)
            continue;
        const vec3s *points = level_face_points(level, face);
        vec3s spot = polygon_closest_point(points, face->points.count, face->plane.normal, point);
        spot = vec_add(spot, vec_clamp_length(vec_sub(points_mean(points, face->points.count), spot), 0.1f));
        float distance = vec_distance(spot, point) * random_between(&bot->random, 1, 3) +
                         random_between(&bot->random, 0, 3);
        if (distance < least) {
            least = distance;
            nearest = spot;
            bot->approach = face->plane.normal;
        }
    }
    return nearest;
}

/* The middle of a tile with sticky paint on a wall or ceiling, if one turns up. */
static vec3s some_sticky_paint(Bot *bot, const Game *game) {
    const Paint *paint = &game->paint;
    for (int attempt = 0; attempt < FACE_TRIES && paint->tile_count > 0; attempt++) {
        const PaintTile *tile = &paint->tiles[random_below(&bot->random, paint->tile_count)];
        const Transform grid = paint_grid(paint, &game->level->faces[tile->sheet]);
        if (grid.basis.axis[AXIS_FACING].y > HORIZONTAL_COSINE ||
            !tile->sticky[random_below(&bot->random, PAINT_TILE_CELLS)])
            continue;
        bot->approach = vec_scale(grid.basis.axis[AXIS_FACING], 0.5f);
        return transform_apply(&grid, vec_scale(vec((float)tile->column + 0.5f, (float)tile->row + 0.5f, 0),
                                                PAINT_CELL * PAINT_TILE_CELLS));
    }
    return some_corner(&bot->random, game->level);
}

/* A place in or just in front of an opening, or on its rim if that is the goal. */
static vec3s spot_in_opening(Bot *bot, const Opening *opening) {
    bot->approach = opening_facing(opening);
    bot->carrier = opening->carrier;
    vec3s local = random_point(&bot->random, vec(-1, -1, -1), vec(1, 1, 0));
    if (bot->goal == GOAL_HUG_RIM) {
        int side = random_below(&bot->random, 2);
        local.raw[side] = float_sign(local.raw[side]) * random_between(&bot->random, 0.4f, 1.1f);
        local.z = random_between(&bot->random, -0.1f, 0.3f);
    }
    return transform_apply(&opening->pose, vec_mul(local, vec(opening->half_width, opening->half_height, 1)));
}

/* Somewhere in a basin, between its floor and a little over its water. */
static vec3s some_water(Bot *bot, const Game *game) {
    const Basin *basin = &game->water.basins[random_below(&bot->random, game->water.basin_count)];
    Aabb box = basin->def->box;
    box.max.y = basin_level(basin) + 1;
    return random_point(&bot->random, box.min, box.max);
}

/* A place on some carrier: mostly on a face that a portal fits, and then the one towards the player if
 * `is_in_sight`. */
static vec3s spot_on_carrier(Bot *bot, const Game *game, int player, bool is_in_sight) {
    const World *world = &game->world;
    for (BodyId id = 0, seen = 0; id < world->body_count; id++)
        if (world->bodies[id].is_carrier && random_below(&bot->random, ++seen) == 0)
            bot->carrier = id;
    const Collider *box = &world->colliders[bot->carrier];
    int axis = random_below(&bot->random, 3);
    if (float_min(box->half_extents.raw[(axis + 1) % 3], box->half_extents.raw[(axis + 2) % 3]) <
        PORTAL_HALF_WIDTH)
        axis = vec_largest_axis(vec_negate(box->half_extents));
    const vec3s towards = transform_apply_inverse(&box->pose, player_body(game, player)->position);
    const float side = is_in_sight                         ? float_sign(towards.raw[axis])
                       : random_chance(&bot->random, 0.5f) ? 1
                                                           : -1;
    vec3s local = random_point(&bot->random, vec_negate(box->half_extents), box->half_extents);
    local.raw[axis] = side * box->half_extents.raw[axis];
    bot->approach = vec_scale(box->pose.basis.axis[axis], side);
    return transform_apply(&box->pose, local);
}

static vec3s choose_spot(Bot *bot, const Game *game, int player) {
    bot->carrier = BODY_NONE;
    const bool is_shot = bot->goal == GOAL_SHOOT || bot->goal == GOAL_SHOOT_BY_BODY;
    if (game->world.has_carriers && (is_shot || bot->goal == GOAL_WANDER) &&
        random_chance(&bot->random, CARRIER_SHOT_CHANCE))
        return spot_on_carrier(bot, game, player, is_shot);
    if ((bot->goal == GOAL_WANDER || bot->goal == GOAL_SHOOT) && game->water.basin_count > 0 &&
        random_chance(&bot->random, WATER_CHANCE))
        return bot->goal == GOAL_SHOOT ? white_near(bot, game->level, some_water(bot, game))
                                       : some_water(bot, game);
    switch (bot->goal) {
    case GOAL_CORNER:
        return some_corner(&bot->random, game->level);
    case GOAL_SHOOT:
        return random_chance(&bot->random, 0.2f) ? some_corner(&bot->random, game->level)
                                                 : some_white(bot, game->level);
    case GOAL_CLIMB:
        return some_sticky_paint(bot, game);
    case GOAL_FETCH:
        return game->world.bodies[bot->subject].position;
    case GOAL_SHOOT_BY_BODY:
        return white_near(bot, game->level, game->world.bodies[bot->subject].position);
    case GOAL_SHOOT_NEAR: {
        /* At the feet of the player or of some body, or at whatever is beside them. */
        const Body *body = &game->world.bodies[random_below(&bot->random, game->world.body_count)];
        return vec_add(body->present ? body->position : player_foot(game, player),
                       random_point(&bot->random, vec(-1, -1.2f, -1), vec(1, 0, 1)));
    }
    case GOAL_ENTER:
    case GOAL_DELIVER:
    case GOAL_HUG_RIM:
        return spot_in_opening(bot, &game->world.openings[bot->subject]);
    case GOAL_PRESS: {
        const EntityDef *def = &game->level->entities[bot->subject];
        return def->type == ENTITY_PLATFORM ? game->world.bodies[game->entities[bot->subject].body].position
                                            : vec_along(def->at, VEC_UP, 1);
    }
    default:
        return random_point(&bot->random, game->level->bounds.min, game->level->bounds.max);
    }
}

static void choose_goal_and_subject(Bot *bot, const Game *game, int player) {
    const BodyId holding = game->players[player].holding;
    bot->goal = choose_goal(&bot->random, holding != BODY_NONE, game->paint.has_sticky);
    /* One who is on a wall already has better things to do, half of the time. */
    if (bot->goal == GOAL_CLIMB && player_is_on_wall(&game->players[player]) &&
        random_chance(&bot->random, 0.6f))
        bot->goal = random_chance(&bot->random, 0.5f) ? GOAL_SHOOT_NEAR : GOAL_ENTER;
    bot->subject = 0;
    if (bot->goal == GOAL_DELIVER) {
        bot->subject = nearest_way_through(game, player);
        if (bot->subject == OPENING_NONE) {
            bot->goal = GOAL_SHOOT_BY_BODY;
            bot->subject = holding;
        }
    } else if (bot->goal == GOAL_ENTER || bot->goal == GOAL_HUG_RIM || bot->goal == GOAL_PRESS ||
               is_about_a_body(bot->goal)) {
        bot->subject = choose_subject(bot, game);
    }
    if (bot->subject < 0)
        bot->goal = GOAL_SHOOT;
}

static void change_goal(Bot *bot, const Game *game, int player) {
    choose_goal_and_subject(bot, game, player);
    bot->ticks_left = (bot->goal == GOAL_CLIMB ? 100 : 20) + random_below(&bot->random, 160);
    bot->approach = VEC_UP;
    bot->spot = choose_spot(bot, game, player);
    bot->askew = random_chance(&bot->random, 0.4f) ? random_between(&bot->random, -180, 180) : 0;
    bot->crouches = random_chance(&bot->random, 0.15f);
    bot->hops = random_chance(&bot->random, 0.25f);
}

bool bot_wants_teleport(Bot *bot, const Game *game, int player, TeleportTarget *spot) {
    bool is_alive = game->players[player].alive;
    if (bot->ticks_left > 0 && (is_alive || game->player_count > 1))
        return false;
    change_goal(bot, game, player);
    bool is_holding = game->players[player].holding != BODY_NONE;
    float chance = is_holding                   ? TELEPORT_CHANCE / 16
                   : is_about_a_body(bot->goal) ? 2 * TELEPORT_CHANCE
                                                : TELEPORT_CHANCE;
    /* A wall takes long to climb, and most of what is new happens on it. */
    chance /= player_is_on_wall(&game->players[player]) ? 8 : 1;
    if (is_alive && !random_chance(&bot->random, chance))
        return false;
    vec3s foot = vec_along(bot->spot, bot->approach, random_between(&bot->random, 1, 2));
    foot = vec_add(foot, random_point(&bot->random, vec(-1, -1.2f, -1), vec(1, 0, 1)));
    *spot = (TeleportTarget){0};
    for (int axis = 0; axis < 3; axis++)
        spot->steps[axis] = float_round(foot.raw[axis] * TELEPORT_STEPS_PER_METRE);
    return true;
}

static void head_for(Bot *bot, const Game *game, int player, PlayerInput *input) {
    autopilot_aim(game, player, bot->spot, input);
    input->yaw += float_round(bot->askew * INPUT_STEPS_PER_DEGREE);
    input->forward = float_round(trig_cos(bot->askew) * INPUT_FULL_MOVE);
    input->right = float_round(-trig_sin(bot->askew) * INPUT_FULL_MOVE);
    float eagerness = bot->hops ? 0.2f : 0.01f;
    input->jump =
        random_chance(&bot->random, player_is_on_wall(&game->players[player]) ? eagerness / 20 : eagerness);
}

static void shoot(Bot *bot, const Game *game, int player, PlayerInput *input) {
    PortalColor color = (PortalColor)random_below(&bot->random, 2);
    if (game->world.openings[portal_id(player, color)].placed && random_chance(&bot->random, 0.8f))
        color = color == PORTAL_BLUE ? PORTAL_ORANGE : PORTAL_BLUE;
    Transform view = player_eye(game, player);
    for (int attempt = 1; attempt < SHOT_TRIES; attempt++) {
        view.basis = basis_from_angles(angles_towards(vec_sub(bot->spot, view.origin)));
        if (gun_would_open(game, player, color, &view))
            break;
        bot->spot = choose_spot(bot, game, player);
    }
    autopilot_aim(game, player, bot->spot, input);
    input->fire[color] = true;
    bot->ticks_left = 0;
}

static void reach_for(Bot *bot, const Game *game, int player, PlayerInput *input) {
    if (bot->goal == GOAL_FETCH)
        bot->spot = game->world.bodies[bot->subject].position;
    bot->askew = 0;
    head_for(bot, game, player, input);
    input->use =
        vec_distance(bot->spot, player_body(game, player)->position) < 2 && random_chance(&bot->random, 0.2f);
    bot->ticks_left = input->use ? 0 : bot->ticks_left;
}

/* Walks the held body into the opening, and sometimes lets go of it on the way or half through. */
static void deliver(Bot *bot, const Game *game, int player, PlayerInput *input) {
    const Body *body = player_body(game, player);
    bot->askew = 0;
    head_for(bot, game, player, input);
    input->use = vec_distance(bot->spot, body->position) < 2 && random_chance(&bot->random, 0.004f);
    if (body->crossed != OPENING_NONE)
        bot->ticks_left = 0;
}

static void press_at_random(Bot *bot, PlayerInput *input) {
    input->looks = random_chance(&bot->random, 0.2f);
    input->yaw = random_below(&bot->random, 360 * INPUT_STEPS_PER_DEGREE);
    input->pitch = (random_below(&bot->random, 19) - 9) * 10 * INPUT_STEPS_PER_DEGREE;
    input->forward = (random_below(&bot->random, 3) - 1) * INPUT_FULL_MOVE;
    input->right = (random_below(&bot->random, 3) - 1) * INPUT_FULL_MOVE;
    input->crouch = random_chance(&bot->random, 0.3f);
    input->jump = random_chance(&bot->random, 0.2f);
    input->use = random_chance(&bot->random, 0.03f);
    input->fire[PORTAL_BLUE] = random_chance(&bot->random, 0.02f);
    input->fire[PORTAL_ORANGE] = random_chance(&bot->random, 0.02f);
}

PlayerInput bot_think(Bot *bot, const Game *game, int player) {
    if (bot->ticks_left-- <= 0)
        change_goal(bot, game, player);
    if (bot->carrier != BODY_NONE)
        bot->spot = vec_add(bot->spot, body_displacement_of(&game->world.bodies[bot->carrier], bot->spot));
    PlayerInput input = {.crouch = bot->crouches};
    switch (bot->goal) {
    case GOAL_SHOOT:
    case GOAL_SHOOT_NEAR:
    case GOAL_SHOOT_BY_BODY:
        shoot(bot, game, player, &input);
        break;
    case GOAL_DELIVER:
        deliver(bot, game, player, &input);
        break;
    case GOAL_FETCH:
    case GOAL_PRESS:
        reach_for(bot, game, player, &input);
        break;
    case GOAL_HUG_RIM:
        if (random_chance(&bot->random, 0.04f) && game->world.openings[bot->subject].placed)
            bot->spot = choose_spot(bot, game, player);
        head_for(bot, game, player, &input);
        input.use = random_chance(&bot->random, 0.004f);
        break;
    case GOAL_RANDOM_INPUT:
        press_at_random(bot, &input);
        break;
    case GOAL_REST:
        break;
    default:
        head_for(bot, game, player, &input);
    }
    return input;
}
