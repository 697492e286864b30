#include "desktop/workshop/workshop.h"

#include "desktop/levels.h"
#include "desktop/paths.h"

#define MESSAGE_SECONDS 6.0f
#define WARNING_SECONDS 12.0f

/* A player who has gone less far than this is at the start, and follows it if the author moves it. */
#define LEAST_JOURNEY 0.05f

void workshop_say(Workshop *workshop, const char *format, ...) {
    va_list values;
    va_start(values, format);
    phrase_vformat(&workshop->message, format, values);
    va_end(values);
    workshop->message_seconds = MESSAGE_SECONDS;
}

/* Reads the file as it is now, and returns its text if that is sound. A pipe cannot be read twice. */
static FileData review_file(Workshop *workshop) {
    const char *path = *workshop->level_path;
    arena_release(&workshop->saved_arena);
    workshop->diagnostics = (Diagnostics){0};
    FileData file = path_is_plain_file(path) ? level_read(&workshop->saved_arena, path) : (FileData){0};
    if (file.bytes && level_check_file(&workshop->saved_arena, path, file, &workshop->diagnostics))
        return file;
    return (FileData){0};
}

static bool is_built_in(const char *path) {
    Arena arena = {0};
    const char *namesake = level_find_built_in(&arena, path_base(path));
    bool is_same = namesake && paths_are_one_file(namesake, path);
    arena_release(&arena);
    return is_same;
}

static void note_start(void *context, __attribute__((unused)) Stage *stage, bool new_level) {
    Workshop *workshop = context;
    if (workshop->glider.is_flying)
        session_set_camera(workshop->shell->session, NULL);
    workshop->glider.is_flying = false;
    if (!new_level)
        return;
    workshop->has_keys = workshop->is_invited || !is_built_in(*workshop->level_path);
    FileData file = review_file(workshop);
    diagnostics_print(&workshop->diagnostics, stderr);
    workshop->warning_seconds = workshop->is_invited ? WARNING_SECONDS : 0;
    arena_release(&workshop->running_arena);
    workshop->running = (FileData){arena_copy(&workshop->running_arena, file.bytes, file.size, 1), file.size};
}

static bool handle_event(void *context, const SDL_Event *event) {
    Workshop *workshop = context;
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        workshop->was_left_playing = session_is_playing(workshop->shell->session);
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED)
        workshop->was_left_playing = false;
    if (event->type != SDL_KEYDOWN || event->key.repeat || (event->key.keysym.mod & KMOD_ALT) ||
        !workshop->has_keys || !session_is_playing(workshop->shell->session))
        return false;
    switch (event->key.keysym.scancode) {
    case SDL_SCANCODE_F1:
        workshop->shows_help = !workshop->shows_help;
        return true;
    case SDL_SCANCODE_F2:
        workshop_toggle_flight(workshop);
        return true;
    case SDL_SCANCODE_F4:
        workshop->shows_diagram = !workshop->shows_diagram;
        return true;
    case SDL_SCANCODE_F6:
        workshop_copy_aim(workshop);
        return true;
    default:
        return false;
    }
}

static void take_controls(void *context, Controls *controls, float seconds) {
    Workshop *workshop = context;
    workshop->message_seconds = float_max(workshop->message_seconds - seconds, 0);
    workshop->warning_seconds = float_max(workshop->warning_seconds - seconds, 0);
    if (workshop->glider.is_flying && session_is_playing(workshop->shell->session))
        workshop_fly(workshop, controls, seconds);
}

static void add_to_frame(void *context, Frame *frame) {
    Workshop *workshop = context;
    if (frame->viewport_count > 0)
        workshop->view = frame->views[frame->viewports[0].root].camera;
    if (frame->viewport_count > 0 && workshop->has_keys)
        workshop_draw(workshop, frame);
}

void workshop_open(Workshop *workshop, Shell *shell, const char *const *level_path, bool is_invited) {
    *workshop = (Workshop){
        .shell = shell, .level_path = level_path, .is_invited = is_invited, .view = TRANSFORM_IDENTITY};
    shell->hooks = (ShellHooks){workshop, handle_event, take_controls, add_to_frame};
    stage_watch(workshop_stage(workshop), (Watcher){.context = workshop, .started = note_start});
    if (is_invited && !is_built_in(*level_path))
        workshop_say(workshop, "F1 lists the author's keys");
}

void workshop_close(Workshop *workshop) {
    arena_release(&workshop->running_arena);
    arena_release(&workshop->saved_arena);
}

typedef struct Stance {
    bool is_kept;
    vec3s foot;
    Angles angles;
} Stance;

static Stance stance_of(const Game *game, int index) {
    const Player *player = &game->players[index];
    const EntityDef *start = &game->level->entities[player->entity];
    vec3s foot = player_foot(game, index);
    Angles angles = {player->yaw, player->pitch, 0};
    Basis look = basis_from_angles(angles),
          first_look = basis_from_angles((Angles){start->yaw, start->pitch, 0});
    bool has_stirred =
        vec_distance(foot, start->at) > LEAST_JOURNEY ||
        vec_distance(look.axis[AXIS_FACING], first_look.axis[AXIS_FACING]) > LEAST_JOURNEY / 10;
    return (Stance){has_stirred && player->alive && !game->won, foot, angles};
}

void workshop_reload(Workshop *workshop, Recording *recording) {
    Stage *stage = workshop_stage(workshop);
    Stance stances[MAX_PLAYERS] = {{0}};
    for (int player = 0; player < stage->game->player_count; player++)
        stances[player] = stance_of(stage->game, player);
    Glider glider = workshop->glider;
    if (!stage_reload(stage)) {
        review_file(workshop);
        workshop->warning_seconds = WARNING_SECONDS;
        workshop->has_keys = true;
        return;
    }
    stage->was_assisted = true;
    workshop->warning_seconds = WARNING_SECONDS;

    /* The menu would hide what the author has just changed. */
    if (workshop->was_left_playing)
        session_resume(workshop->shell->session);
    recording_start_over(recording, stage);
    workshop_say(workshop, "Reloaded");
    for (int player = 0; player < stage->game->player_count; player++)
        if (stances[player].is_kept &&
            !workshop_place_player(workshop, player, stances[player].foot, stances[player].angles))
            workshop_say(workshop,
                         "Reloaded. There is no room where you stood, so you are back at the start.");
    workshop->glider = glider;
    if (glider.is_flying)
        session_set_camera(workshop->shell->session, &workshop->glider.camera);
}
