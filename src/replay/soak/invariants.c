#include "replay/soak/invariants.h"

#include "game/water/basins.h"
#include "physics/query/sweep.h"

#define STAY_RADIUS 0.1f
#define STILL_DISTANCE 1e-4f
#define GROUND_PROBE 0.03f

/* An attempt to escape succeeds when it takes the player this far across the ground, or to other ground. */
#define ESCAPE_DISTANCE 0.25f
#define ESCAPE_TICKS 120
#define ESCAPE_BEARINGS 8

/* Only a fall between two facing openings crosses more often than every CHATTER_TICKS, and that is fast. */
#define CHATTER_TICKS 5
#define CHATTER_SPEED 8.0f

typedef enum EscapeStyle { ESCAPE_WALK, ESCAPE_JUMP, ESCAPE_CROUCH, ESCAPE_STYLE_COUNT } EscapeStyle;

static MobilityState mobility_start(Arena *arena, const Game *game) {
    MobilityState mobility = {.chatter = ARENA_NEW(arena, int, game->world.body_count)};
    for (int player = 0; player < game->player_count; player++)
        mobility.stays[player].foot = player_foot(game, player);
    return mobility;
}

/* A partner does the same as the player, since one who stands in the way can step out of it. */
static bool escapes(Game *game, int player, int bearing, EscapeStyle style) {
    const vec3s start = player_foot(game, player);
    Input input = {0};
    for (int tick = 0; tick < ESCAPE_TICKS; tick++) {
        for (int i = 0; i < game->player_count; i++)
            input.players[i] =
                (PlayerInput){.looks = true,
                              .yaw = bearing * (360 / ESCAPE_BEARINGS) * INPUT_STEPS_PER_DEGREE,
                              .forward = INPUT_FULL_MOVE,
                              .jump = style == ESCAPE_JUMP,
                              .crouch = style == ESCAPE_CROUCH,
                              .use = game->players[i].holding != BODY_NONE};
        game_tick(game, &input);
        vec3s way = vec_sub(player_foot(game, player), start);
        bool is_away =
            vec_length(game->players[player].grounded ? way : vec_horizontal(way)) > ESCAPE_DISTANCE;
        if ((is_away && player_body(game, player)->crossed == OPENING_NONE) || !game->players[player].alive)
            return true;
    }
    return false;
}

/* Plays each attempt on a copy of the game, so the answer rests on no theory of what holds a player. */
static bool can_escape(const Game *game, int player) {
    Arena arena = {0};
    Game *copy = game_start(&arena, game->level);
    bool has_escaped = false;
    for (int attempt = 0; attempt < ESCAPE_STYLE_COUNT * ESCAPE_BEARINGS && !has_escaped; attempt++) {
        game_copy(copy, game);
        /* Each bearing is far from the one before, so that a wall costs only one attempt. */
        has_escaped =
            escapes(copy, player, attempt * 3 % ESCAPE_BEARINGS, (EscapeStyle)(attempt / ESCAPE_BEARINGS));
    }
    arena_release(&arena);
    return has_escaped;
}

/* A body that the partner holds bears a player without being ground, or two could lift each other. */
static bool is_hanging(const Game *game, int index) {
    const Player *player = &game->players[index];
    const Body *body = player_body(game, index);
    if (player->grounded || player->in_tractor ||
        vec_distance(body->position, body->previous_position) > STILL_DISTANCE ||
        (player->swimming &&
         water_immersion(game, body->position, body->half_extents.y) > body->half_extents.y))
        return false;
    BodyId under = sweep_player(&game->world, player->body, body->position,
                                vec_scale(player->up, -GROUND_PROBE), BODY_NONE)
                       .body;
    return under == BODY_NONE || !game->world.bodies[under].held;
}

static bool is_wedged(PlayerStay *stay, const Game *game, int player) {
    stay->hanging_ticks = is_hanging(game, player) ? stay->hanging_ticks + 1 : 0;
    if (vec_distance(player_foot(game, player), stay->foot) > STAY_RADIUS) {
        stay->foot = player_foot(game, player);
        stay->ticks = 0;
    }
    return stay->hanging_ticks >= INVARIANT_WEDGED_TICKS ||
           (++stay->ticks % INVARIANT_WEDGED_TICKS == 0 && !can_escape(game, player));
}

/* A player may choose to step to and fro, to swim against a tractor, or to wave a body through an opening. */
static bool is_steered(const Game *game, const Input *input, BodyId id) {
    int player = player_with_body(game, id);
    if (player < 0)
        return game->world.bodies[id].held;
    const bool moves = input->players[player].forward != 0 || input->players[player].right != 0;
    return game->players[player].grounded ||
           ((game->players[player].in_tractor || game->players[player].swimming) && moves);
}

Fault mobility_check(MobilityState *mobility, const Game *game, const Input *input,
                     InvariantCoverage *coverage) {
    for (int player = 0; player < game->player_count; player++)
        if (game->players[player].alive && coverage_count(coverage, INVARIANT_MOBILITY, true) &&
            is_wedged(&mobility->stays[player], game, player))
            return (Fault){FAULT_WEDGED, game->players[player].entity, 0};
    for (BodyId id = 0; id < game->world.body_count; id++) {
        const Body *body = &game->world.bodies[id];
        bool crossed_slowly = body->crossed != OPENING_NONE && vec_length(body->velocity) < CHATTER_SPEED &&
                              !is_steered(game, input, id);
        mobility->chatter[id] = int_max(mobility->chatter[id] + (crossed_slowly ? CHATTER_TICKS : 0) - 1, 0);
        if (mobility->chatter[id] > INVARIANT_WEDGED_TICKS)
            return (Fault){FAULT_CHATTERS, body->entity, 0};
    }
    return NO_FAULT;
}

static const struct {
    const char *text, *unit;
} FAULTS[] = {
    [FAULT_NONE] = {"has no fault"},
    [FAULT_NOT_FINITE] = {"is not finite"},
    [FAULT_LOST] = {"is lost"},
    [FAULT_IN_ROCK] = {"is in rock", "m"},
    [FAULT_IMAGE_IN_ROCK] = {"is in rock beyond an opening", "m"},
    [FAULT_OVERLAP] = {"overlaps another body", "m"},
    [FAULT_WEDGED] = {"is wedged"},
    [FAULT_CHATTERS] = {"keeps crossing to and fro"},
    [FAULT_ENERGY] = {"gained energy", "J/kg"},
    [FAULT_VOLUME] = {"broke the rules of flow", "m"},
    [FAULT_UNSUPPORTED] = {"is stuck to nothing"},
    [FAULT_VIEW_JUMPS] = {"has a jump in their view", "m"},
};

const char *fault_text(FaultKind kind) {
    return FAULTS[kind].text;
}

const char *fault_unit(FaultKind kind) {
    return FAULTS[kind].unit;
}

const char *invariant_name(Invariant invariant) {
    static const char *const NAMES[INVARIANT_COUNT] = {
        [INVARIANT_ROCK] = "rock",       [INVARIANT_PORTAL_IMAGE] = "far copy",
        [INVARIANT_OVERLAP] = "overlap", [INVARIANT_MOBILITY] = "mobility",
        [INVARIANT_ENERGY] = "energy",   [INVARIANT_CROSSING_ENERGY] = "energy at crossings",
        [INVARIANT_VOLUME] = "volume",   [INVARIANT_FOOTING] = "footing",
    };
    return NAMES[invariant];
}

/* Judges by the bits, because the N64 traps on comparing a NaN. */
static bool all_finite(const float *values, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        if ((bits >> 23 & 0xff) == 0xff)
            return false;
    }
    return true;
}

static Fault check_finite(const World *world) {
    for (const Body *body = world->bodies; body < world->bodies + world->body_count; body++) {
        const float rotation[] = {body->rotation.x, body->rotation.y, body->rotation.z, body->rotation.w};
        if (!all_finite(body->position.raw, 3) || !all_finite(body->velocity.raw, 3) ||
            !all_finite(body->angular_velocity.raw, 3) || !all_finite(rotation, 4))
            return (Fault){FAULT_NOT_FINITE, body->entity, 0};
    }
    return NO_FAULT;
}

InvariantChecker invariants_start(Arena *arena, const Game *game) {
    return (InvariantChecker){.overlaps = penetration_start(arena, game),
                              .mobility = mobility_start(arena, game),
                              .energy = energy_start(arena, game),
                              .volumes = volume_start(arena, game),
                              .footing = footing_start(arena, game)};
}

Fault invariants_tick(InvariantChecker *checker, Game *game, const Input *input) {
    InvariantCoverage *coverage = &checker->coverage;
    energy_before_tick(&checker->energy, game);
    volume_before_tick(checker->volumes, game);
    footing_before_tick(&checker->footing, game, input);
    game_pre_physics(game, input);
    const Fault volume = volume_check(checker->volumes, game, coverage);
    Fault energy = energy_before_step(&checker->energy, game, coverage);
    game_step(game);
    Fault fault = check_finite(&game->world);
    if (fault.kind == FAULT_NONE && energy.kind == FAULT_NONE)
        energy = energy_after_step(&checker->energy, game, coverage);
    game_post_physics(game);

    if (fault.kind == FAULT_NONE)
        fault = check_finite(&game->world);
    if (fault.kind == FAULT_NONE)
        fault = penetration_check(checker->overlaps, game, coverage);
    if (fault.kind == FAULT_NONE)
        fault = mobility_check(&checker->mobility, game, input, coverage);
    if (fault.kind == FAULT_NONE)
        fault = volume;
    if (fault.kind == FAULT_NONE)
        fault = footing_check(&checker->footing, game, coverage);
    return fault.kind == FAULT_NONE ? energy : fault;
}
