#include "app/input/tutorial.h"

#include "game/player/carry.h"
#include "game/player/player_view.h"

#define WITHIN_REACH 2.5f
#define FACING_COSINE 0.8f
#define OBSTACLE_DISTANCE 1.3f
#define ABOVE_A_STEP 0.5f
#define ABOVE_A_JUMP 1.15f
#define LEDGE_DEPTH 0.7f
#define FAR_WALL 25.0f
#define STALLED_SPEED (TRACTOR_SPEED / 2)

#define SETTLED_TICKS (5 * TICKS_PER_SECOND)
#define PUZZLED_TICKS (90 * TICKS_PER_SECOND)
#define STUCK_TICKS (240 * TICKS_PER_SECOND)

#define MAX_SHOWN_PROMPTS 2
#define CHOOSING_SECONDS 0.25f /* not every frame, since some prompts cast rays */
#define PRACTICE_SECONDS 0.8f
#define OPTIONAL_SECONDS 9.0f
#define FADE_SECONDS 0.3f

#define PROMPT_ROW(id, name, action) {name, action},
static const struct {
    const char *name;
    Action action;
} prompt_defs[PROMPT_COUNT] = {PROMPTS(PROMPT_ROW)};

const char *prompt_name(TutorialPrompt prompt) {
    return prompt_defs[prompt].name;
}

Action prompt_action(TutorialPrompt prompt) {
    return prompt_defs[prompt].action;
}

static vec3s heading(const PromptContext *context) {
    Basis basis = basis_from_angles((Angles){.yaw = context->game->players[context->player].yaw});
    return vec_scale(basis.axis[2], -1);
}

static bool faces(const PromptContext *context, vec3s point) {
    vec3s way = vec_flush(vec_sub(point, player_body(context->game, context->player)->position));
    return vec_length(way) < WITHIN_REACH &&
           vec_dot(way, heading(context)) > FACING_COSINE * vec_length(vec(way.x, 0, way.z));
}

static bool faces_switch(const PromptContext *context) {
    FOR_EACH_ENTITY (context->game, id, ENTITY_SWITCH)
        if (faces(context, entity_top(&context->game->level->entities[id])))
            return true;
    return false;
}

static bool faces_dynamic_body(const PromptContext *context) {
    const World *world = &context->game->world;
    for (const Body *body = world->bodies; body < world->bodies + world->body_count; body++)
        if (body->type == BODY_DYNAMIC && body->present && faces(context, body->position))
            return true;
    return false;
}

/* Whether something steep is just ahead at `height` above the feet. */
static bool is_blocked_at(const PromptContext *context, float height) {
    vec3s from = vec_along(player_foot(context->game, context->player), VEC_UP, height);
    const Face *face = level_raycast(context->game->level, from,
                                     vec_scale(heading(context), OBSTACLE_DISTANCE), SURFACES_STOP_BODIES)
                           .face;
    return face && face->plane.normal.y < 0.5f && face->owner == ENTITY_NONE;
}

/* A parapet is as high as a ledge, but has the sea behind it. */
static bool faces_ledge(const PromptContext *context) {
    vec3s above = vec_along(player_foot(context->game, context->player), VEC_UP, ABOVE_A_JUMP);
    vec3s beyond = vec_along(above, heading(context), OBSTACLE_DISTANCE + LEDGE_DEPTH);
    return is_blocked_at(context, ABOVE_A_STEP) && !is_blocked_at(context, ABOVE_A_JUMP) &&
           level_raycast(context->game->level, beyond, vec_scale(VEC_DOWN, ABOVE_A_JUMP - ABOVE_A_STEP),
                         SURFACES_STOP_BODIES)
               .face;
}

static bool aims_far(const PromptContext *context) {
    Transform eye = player_eye(context->game, context->player);
    FaceHit hit = level_raycast(context->game->level, eye.origin, vec_scale(eye.basis.axis[2], -4 * FAR_WALL),
                                SURFACES_STOP_SHOTS);
    return hit.face && hit.face->surface == SURFACE_WHITE && hit.fraction * 4 > 1;
}

/* Whether anything in the level takes portals, or may come to. */
static bool has_white(const Game *game) {
    const Level *level = game->level;
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++)
        if (face->surface == SURFACE_WHITE)
            return true;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        bool is_panel = def->type == ENTITY_PLATFORM || def->type == ENTITY_FLAP;
        if (def->gel == GEL_WHITE ||
            (is_panel && (def->surface == SURFACE_WHITE || def->back == SURFACE_WHITE)))
            return true;
    }
    return false;
}

bool prompt_is_needed(TutorialPrompt prompt, const PromptContext *context) {
    const Game *game = context->game;
    const Player *player = &game->players[context->player];
    bool has_free_hands = player->holding == BODY_NONE;
    bool is_on_ground = player->grounded && !player_is_on_wall(player);
    switch (prompt) {
    case PROMPT_PRESS:
        return has_free_hands && faces_switch(context);
    case PROMPT_PICK_UP:
        return has_free_hands && faces_dynamic_body(context);
    case PROMPT_PUT_DOWN:
        return !has_free_hands;
    case PROMPT_JUMP:
        return is_on_ground && (player->ground_gel == GEL_BOUNCE || faces_ledge(context));
    case PROMPT_CROUCH:
        return is_on_ground && is_blocked_at(context, PLAYER_HEIGHT - PLAYER_EYE_BELOW_TOP) &&
               !is_blocked_at(context, PLAYER_CROUCHED_HEIGHT) && !is_blocked_at(context, ABOVE_A_STEP);
    case PROMPT_LET_GO:
        return player->in_tractor && vec_length(player_body(game, context->player)->velocity) < STALLED_SPEED;
    case PROMPT_BLUE:
        return has_free_hands && gun_fires(player->gun, PORTAL_BLUE) && has_white(game);
    case PROMPT_ORANGE:
        return has_free_hands && gun_fires(player->gun, PORTAL_ORANGE) && has_white(game);
    case PROMPT_POINT:
        return game->player_count > 1 && context->level_ticks > SETTLED_TICKS;
    case PROMPT_ZOOM:
        return player->gun != GUN_NONE && context->level_ticks > SETTLED_TICKS && aims_far(context);
    case PROMPT_HINT:
        return context->level_ticks > PUZZLED_TICKS && *level_text(game->level, game->level->hint);
    case PROMPT_QUICK_SAVE:
        return context->deaths > 0;
    case PROMPT_QUICK_LOAD:
        return context->deaths > 0 && context->has_quick_save;
    case PROMPT_RESTART:
        return context->level_ticks > STUCK_TICKS;
    default:
        return true;
    }
}

/* Whether the player is using the control, with or without its prompt. */
static bool prompt_is_practised(TutorialPrompt prompt, const PromptContext *context,
                                const Controls *controls) {
    const bool *held = controls->held;
    if (prompt == PROMPT_LOOK)
        return controls->mouse_x != 0 || stick_is_pushed(controls->look);
    if (prompt == PROMPT_WALK)
        return held[ACTION_FORWARD] || held[ACTION_BACKWARD] || held[ACTION_LEFT] || held[ACTION_RIGHT] ||
               stick_is_pushed(controls->move);

    /* These buttons do nothing until they are needed, so pressing them earlier teaches nothing. */
    Action action = prompt_action(prompt);
    bool can_be_idle = action == ACTION_USE || action == ACTION_FIRE_BLUE || action == ACTION_FIRE_ORANGE ||
                       prompt == PROMPT_LET_GO;
    if (controls->presses[action] == 0 || (can_be_idle && !prompt_is_needed(prompt, context)))
        return false;

    /* Pressing use teaches nothing if it reaches no switch or body. */
    return (prompt != PROMPT_PRESS && prompt != PROMPT_PICK_UP) ||
           carry_find_usable(context->game, context->player) != ENTITY_NONE;
}

/* The game can be played without these controls, so their prompts go away by themselves. */
static bool prompt_is_optional(TutorialPrompt prompt) {
    return prompt >= PROMPT_POINT;
}

static PromptSet choose(const Tutorial *tutorial, const PromptContext *context, PromptSet allowed) {
    PromptSet chosen = 0;
    if (context->game->won || !context->game->players[context->player].alive)
        return chosen;
    int count = 0;
    for (TutorialPrompt prompt = 0; prompt < PROMPT_COUNT && count < MAX_SHOWN_PROMPTS; prompt++) {
        bool must_wait = prompt_is_optional(prompt) && count > 0;
        if (allowed & ~tutorial->learnt & PROMPT_BIT(prompt) && !must_wait &&
            prompt_is_needed(prompt, context)) {
            chosen |= PROMPT_BIT(prompt);
            count++;
        }
    }
    return chosen;
}

static bool has_learnt(Tutorial *tutorial, TutorialPrompt prompt, const PromptContext *context,
                       const Controls *controls, float seconds) {
    bool is_practised = prompt_is_practised(prompt, context, controls);
    if (prompt_action(prompt) == ACTION_COUNT) {
        tutorial->practice_seconds[prompt] += is_practised ? seconds : 0;
        return tutorial->practice_seconds[prompt] >= PRACTICE_SECONDS;
    }
    if (prompt_is_optional(prompt) && tutorial->shown & PROMPT_BIT(prompt))
        tutorial->practice_seconds[prompt] += seconds;
    return is_practised || tutorial->practice_seconds[prompt] >= OPTIONAL_SECONDS;
}

void tutorial_update(Tutorial *tutorial, const PromptContext *context, const Controls *controls,
                     PromptSet allowed, float seconds) {
    for (TutorialPrompt prompt = 0; prompt < PROMPT_COUNT; prompt++)
        if (!(tutorial->learnt & PROMPT_BIT(prompt)) &&
            has_learnt(tutorial, prompt, context, controls, seconds))
            tutorial->learnt |= PROMPT_BIT(prompt);
    tutorial->seconds_to_choose -= seconds;
    if (tutorial->seconds_to_choose <= 0) {
        tutorial->seconds_to_choose = CHOOSING_SECONDS;
        tutorial->shown = choose(tutorial, context, allowed);
    }
    tutorial->shown &= ~tutorial->learnt;
    for (TutorialPrompt prompt = 0; prompt < PROMPT_COUNT; prompt++)
        tutorial->opacity[prompt] = float_flush(float_approach(
            tutorial->opacity[prompt], tutorial->shown & PROMPT_BIT(prompt) ? 1 : 0, seconds / FADE_SECONDS));
}
