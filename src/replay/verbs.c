#include "replay/verbs.h"

#include "base/math/trig.h"
#include "game/player/player_view.h"
#include "replay/autopilot.h"
#include "replay/inspect.h"

#define LARGEST_YAW 1e6

/* Turning the view by less than this many degrees spoils no aim. */
#define SAME_AIM_DEGREES 0.05f

/* Sets the error of the current line, and gives false. */
#define FAIL(replay, ...) replay_message_set(&(replay)->error, (replay)->statement.line, __VA_ARGS__)

static PlayerInput *own_input(Replay *replay) {
    return &replay->input.players[replay->player];
}

/* Levels and players. */

static void begin_game(Replay *replay) {
    replay->input = (Input){0};
    replay->player = 0;
    replay->matched_tick = 0;
    replay->has_diverged = false;
    replay->trail = (StringView){0};
    replay->postmortem = (Postmortem){0};
    postmortem_observe(&replay->postmortem, replay->host->game);
}

/* Runs when the replay leaves a level, and at its end. */
static bool check_win(Replay *replay) {
    const Game *game = replay->host->game;
    if (!replay->requires_win || game->won)
        return true;
    FAIL(replay, "a win is required, but the level is not won at tick %lu", (unsigned long)game->tick);
    postmortem_explain_no_win(&replay->postmortem, game, &replay->error);
    return false;
}

static bool execute_level(Replay *replay) {
    if (!check_win(replay))
        return false;
    char path[REPLAY_MAX_PATH];
    statement_path(&replay->statement, path);
    if (!game_host_load(replay->host, path))
        return FAIL(replay, "cannot load the level \"%s\"", string_excerpt(string_view(path)).text);
    begin_game(replay);
    return true;
}

static bool execute_restart(Replay *replay) {
    game_host_restart(replay->host);
    begin_game(replay);
    return true;
}

static bool parse_player(OperandReader *line) {
    return operands_either(line, "1", "2");
}

static bool execute_player(Replay *replay) {
    if (replay->statement.integers[0] >= replay->host->game->player_count)
        return FAIL(replay, "the level has only one player");
    replay->player = replay->statement.integers[0];
    return true;
}

/* Predicates. */

static bool bind_predicate(Replay *replay) {
    return predicate_bind(&replay->predicate, replay->host, replay->player, &replay->statement,
                          &replay->error);
}

static void explain_predicate(Replay *replay) {
    predicate_explain(&replay->predicate, &replay->error);
    postmortem_explain_predicate(&replay->postmortem, &replay->predicate, &replay->error);
}

static bool execute_expect(Replay *replay) {
    if (!bind_predicate(replay))
        return false;
    if (predicate_holds(&replay->predicate))
        return true;
    replay->error = (ReplayMessage){.line = replay->statement.line};
    explain_predicate(replay);
    return false;
}

/* The view. A press goes by the view at its tick, so a line that turns the player before that tick is noted,
 * for a warning. */

/* The line of the chosen player's first shot or use that waits for its tick, or 0. */
static int pending_press_line(const Replay *replay) {
    const Postmortem *postmortem = &replay->postmortem;
    const ButtonPress *presses[] = {&postmortem->shots[portal_id(replay->player, PORTAL_BLUE)],
                                    &postmortem->shots[portal_id(replay->player, PORTAL_ORANGE)],
                                    &postmortem->uses[replay->player]};
    int line = 0;
    for (int i = 0; i < COUNT_OF(presses); i++)
        if (presses[i]->is_pending && (line == 0 || presses[i]->line < line))
            line = presses[i]->line;
    return line;
}

static void note_override(Replay *replay) {
    int press_line = pending_press_line(replay);
    if (press_line == 0)
        return;
    if (replay->override_count < REPLAY_MAX_OVERRIDES)
        replay->overrides[replay->override_count] = (AimOverride){replay->statement.line, press_line};
    replay->override_count++;
}

/* Call before `input` takes effect. */
static void note_turn(Replay *replay, const PlayerInput *input) {
    const Player *player = &replay->host->game->players[replay->player];
    if (!input->looks || pending_press_line(replay) == 0)
        return;
    float turn = (float)input->yaw / INPUT_STEPS_PER_DEGREE - player->yaw;
    if (fabsf(trig_wrap(turn)) > SAME_AIM_DEGREES ||
        fabsf((float)input->pitch / INPUT_STEPS_PER_DEGREE - player->pitch) > SAME_AIM_DEGREES)
        note_override(replay);
}

static bool parse_look(OperandReader *line) {
    int32_t *steps = line->statement->integers;
    return operands_steps(line, LARGEST_YAW, INPUT_STEPS_PER_DEGREE, &steps[0]) &&
           operands_steps(line, 90, INPUT_STEPS_PER_DEGREE, &steps[1]);
}

static bool apply_look(Replay *replay) {
    note_turn(replay, own_input(replay));
    player_look(replay->host->game, replay->player, own_input(replay));
    return true;
}

static bool execute_look(Replay *replay) {
    PlayerInput *input = own_input(replay);
    input->looks = true;
    input->yaw = replay->statement.integers[0];
    input->pitch = replay->statement.integers[1];
    return apply_look(replay);
}

/* Gives an `aim ID` its point. */
static bool find_target(Replay *replay) {
    const Game *game = replay->host->game;
    const Predicate *target = &replay->predicate;
    Statement *statement = &replay->statement;
    if (!bind_predicate(replay))
        return false;
    if (target->entity == game->players[replay->player].entity)
        return FAIL(replay, "a player cannot aim at itself");
    if (target->portal != OPENING_NONE && game->world.openings[target->portal].placed) {
        statement->point = game->world.openings[target->portal].pose.origin;
        return true;
    }
    if (target->entity != ENTITY_NONE && inspect_centre(game, target->entity, &statement->point))
        return true;
    FAIL(replay, "cannot aim at %s, which has no place in the level at tick %lu",
         statement_quote_id(statement).text, (unsigned long)game->tick);
    postmortem_explain_predicate(&replay->postmortem, target, &replay->error);
    return false;
}

static bool execute_aim(Replay *replay) {
    if (replay->statement.name.size > 0 && !find_target(replay))
        return false;
    autopilot_aim(replay->host->game, replay->player, replay->statement.point, own_input(replay));
    return apply_look(replay);
}

static bool parse_teleport(OperandReader *line) {
    for (int axis = 0; axis < 3; axis++)
        if (!operands_steps(line, REPLAY_MAX_COORDINATE, TELEPORT_STEPS_PER_METRE,
                            &line->statement->integers[axis]))
            return false;
    return true;
}

static bool execute_teleport(Replay *replay) {
    const int32_t *steps = replay->statement.integers;
    if (replay->requires_win)
        return FAIL(replay, "a win is required, and one with a \"teleport\" does not count");
    note_override(replay);
    return game_host_teleport(replay->host, replay->player,
                              &(TeleportTarget){{steps[0], steps[1], steps[2]}}) ||
           FAIL(replay, "there is no room for the player there");
}

/* Sticks and buttons. */

static bool parse_move(OperandReader *line) {
    int32_t *steps = line->statement->integers;
    return operands_steps(line, 1, INPUT_FULL_MOVE, &steps[0]) &&
           operands_steps(line, 1, INPUT_FULL_MOVE, &steps[1]);
}

static bool execute_move(Replay *replay) {
    own_input(replay)->forward = replay->statement.integers[0];
    own_input(replay)->right = replay->statement.integers[1];
    return true;
}

static bool parse_crouch(OperandReader *line) {
    return operands_either(line, "off", "on");
}

static bool execute_crouch(Replay *replay) {
    own_input(replay)->crouch = replay->statement.integers[0];
    return true;
}

static bool parse_fire(OperandReader *line) {
    _Static_assert(PORTAL_BLUE == 0 && PORTAL_ORANGE == 1, "the words are in the order of PortalColor");
    return operands_either(line, "blue", "orange");
}

static bool execute_fire(Replay *replay) {
    PortalColor color = (PortalColor)replay->statement.integers[0];
    own_input(replay)->fire[color] = true;
    replay->postmortem.shots[portal_id(replay->player, color)] = (ButtonPress){replay->statement.line, true};
    return true;
}

static bool execute_jump(Replay *replay) {
    own_input(replay)->jump = true;
    return true;
}

static bool execute_use(Replay *replay) {
    own_input(replay)->use = true;
    replay->postmortem.uses[replay->player] = (ButtonPress){replay->statement.line, true};
    return true;
}

/* Time. */

static bool parse_wait(OperandReader *line) {
    return operands_count(line, REPLAY_MAX_TICKS);
}

static bool wait_needs_tick(Replay *replay) {
    return replay->statement_ticks < replay->statement.integers[0];
}

static bool parse_walk(OperandReader *line) {
    vec3s *point = &line->statement->point;
    const bool has_height = line->count == 3;
    line->statement->integers[0] = has_height;
    return operands_coordinate(line, &point->x) && (!has_height || operands_coordinate(line, &point->y)) &&
           operands_coordinate(line, &point->z);
}

static bool walk_needs_tick(Replay *replay) {
    const Game *game = replay->host->game;
    PlayerInput *input = own_input(replay);
    PlayerInput step = *input;
    vec3s goal = replay->statement.point;
    bool crossed = player_body(game, replay->player)->crossings != replay->predicate.crossings_before;
    bool has_arrived = replay->statement.integers[0]
                           ? autopilot_walk_to(game, replay->player, goal, &step)
                           : autopilot_walk(game, replay->player, goal.x, goal.z, &step);
    if (crossed || game->won || has_arrived) {
        input->forward = input->right = 0;
        return false;
    }
    note_turn(replay, &step);
    *input = step;
    return true;
}

static void explain_walk(Replay *replay) {
    const Game *game = replay->host->game;
    vec3s goal = replay->statement.point, at = player_foot(game, replay->player);
    const ShortString height =
        replay->statement.integers[0] ? string_format(" %g", (double)goal.y) : (ShortString){0};
    replay_message_append(
        &replay->error, "expected to walk to %g%s %g, but at tick %lu the player is %sat %.2f %.2f %.2f",
        (double)goal.x, height.text, (double)goal.z, (unsigned long)game->tick,
        game->players[replay->player].alive ? "" : "dead ", (double)at.x, (double)at.y, (double)at.z);
    postmortem_explain_walk(&replay->postmortem, game, replay->player, goal, &replay->error);
}

/* A press has its tick first, or "jump" and "until grounded" would end before the jump began. */
static bool until_needs_tick(Replay *replay) {
    const PlayerInput *input = own_input(replay);
    return input->jump || input->use || input->fire[PORTAL_BLUE] || input->fire[PORTAL_ORANGE] ||
           !predicate_holds(&replay->predicate);
}

/* Determinism checks. */

static bool parse_version(OperandReader *line) {
    return operands_count(line, INT32_MAX);
}

static bool execute_simulation(Replay *replay) {
    int32_t version = replay->statement.integers[0];
    replay->checks_hashes = version == SIMULATION_VERSION;
    if (!replay->checks_hashes)
        replay_message_set(
            &replay->notice, replay->statement.line,
            "recorded with simulation %ld, and this build has %d: the input plays, but hashes are not "
            "checked",
            (long)version, SIMULATION_VERSION);
    return true;
}

static bool execute_hash(Replay *replay) {
    if (!replay->checks_hashes)
        return true;
    const Game *game = replay->host->game;
    Hash actual = game_hash(game);
    if (actual == replay->statement.hash) {
        replay->matched_tick = game->tick;
        replay->has_diverged = false;
        return true;
    }
    unsigned long now = game->tick, first = replay->matched_tick < now ? replay->matched_tick + 1 : now;
    ShortString verdict = replay->has_diverged || first == now
                              ? string_format("tick %lu is the first that differs", first)
                              : string_format("no hash differed up to tick %lu", first - 1);
    return FAIL(replay, "expected hash %s, but at tick %lu it is %s (%s)",
                hash_format(replay->statement.hash).text, now, hash_format(actual).text, verdict.text);
}

static bool execute_trail(Replay *replay) {
    replay->trail = replay->checks_hashes ? replay->statement.name : (StringView){0};
    return true;
}

const VerbDef replay_verbs[VERB_COUNT] = {
    [VERB_END] = {.execute = check_win},
    [VERB_FORMAT] = {"postern-replay", "1", parse_version},
    [VERB_LEVEL] = {"level", "PATH", operands_path, execute_level},
    [VERB_RESTART] = {"restart", "", NULL, execute_restart},
    [VERB_LOOK] = {"look", "YAW PITCH", parse_look, execute_look},
    [VERB_AIM] = {"aim", "X Y Z|ID", operands_point_or_id, execute_aim},
    [VERB_MOVE] = {"move", "FORWARD RIGHT", parse_move, execute_move},
    [VERB_CROUCH] = {"crouch", "on|off", parse_crouch, execute_crouch},
    [VERB_FIRE] = {"fire", "blue|orange", parse_fire, execute_fire},
    [VERB_JUMP] = {"jump", "", NULL, execute_jump},
    [VERB_USE] = {"use", "", NULL, execute_use},
    [VERB_TELEPORT] = {"teleport", "X Y Z", parse_teleport, execute_teleport},
    [VERB_PLAYER] = {"player", "1|2", parse_player, execute_player},
    [VERB_WAIT] = {"wait", "TICKS", parse_wait, NULL, wait_needs_tick},
    [VERB_WALK] = {"walk", "X [Y] Z", parse_walk, bind_predicate, walk_needs_tick, explain_walk},
    [VERB_UNTIL] = {"until", "crossed|grounded|ID on|ID off", operands_predicate, bind_predicate,
                    until_needs_tick, explain_predicate},
    [VERB_EXPECT] = {"expect", "[not] won|dead|ID on|ID off|ID near X Y Z RADIUS", operands_predicate,
                     execute_expect},
    [VERB_SIMULATION] = {"simulation", "N", parse_version, execute_simulation},
    [VERB_HASH] = {"hash", "HEX", operands_hash, execute_hash},
    [VERB_TRAIL] = {"trail", "HEX", operands_trail, execute_trail},
};
