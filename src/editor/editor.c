#include "editor/editor.h"

#include "app/ui/text_layout.h"
#include "compiler/format/describe.h"
#include "compiler/format/schema.h"
#include "compiler/source_map.h"
#include "compiler/terminal.h"
#include "editor/diagram.h"
#include "editor/level_warnings.h"
#include "game/player/player_view.h"
#include "host/level_files.h"
#include "host/paths.h"

#define MESSAGE_SECONDS 6.0f
#define WARNING_SECONDS 12.0f

/* A player who has gone less far than this is at the start, and follows it if the author moves it. */
#define MIN_DISTANCE_MOVED 0.05f

#define COLUMN_SHARE 0.5f
#define MAX_DIAGNOSTICS_SHOWN 6
#define MAX_CARD_LINES 12
#define CARD_COLOR ui_fade(UI_BACKING, 0.86f)
#define ERROR_COLOR ((Color){1, 0.55f, 0.5f, 1})

static const char help[] = "F1  hides these keys\n"
                           "F2  flies, and lands you there\n"
                           "F3  shows what collides in portals\n"
                           "F4  shows ids, wiring and arcs\n"
                           "F6  copies the point under the crosshair\n"
                           "Saving the file reloads it.";

/* Picking: the point under the crosshair, through any portals, and the entries of the level's file that made
 * what is there. */

#define REACH 8000.0f

static void cast(const Game *game, const Transform *view, RayPath *path) {
    Ray ray = {.from = view->origin,
               .direction = vec_negate(view->basis.axis[AXIS_FACING]),
               .length = REACH,
               .stops = SURFACES_STOP_BODIES & ~SURFACE_BIT(SURFACE_CLIP),
               .body_types = 1U << BODY_DYNAMIC,
               .ignored = BODY_NONE};
    ray_cast(&game->world, &ray, path);
}

/* Rounds to the hundredth. Adding zero takes the sign off a zero. */
static ShortString format_vector(vec3s vector) {
    ShortString list = {""};
    for (int axis = 0; axis < 3; axis++)
        string_append(&list, "%s%g%s", axis == 0 ? "[" : ", ",
                      round((double)vector.raw[axis] * 100) / 100 + 0.0, axis == 2 ? "]" : "");
    return list;
}

static EntityId entity_hit(const Game *game, const RayPath *path) {
    if (path->face)
        return path->face->owner;
    return path->body == BODY_NONE ? ENTITY_NONE : game->world.bodies[path->body].entity;
}

/* Such as "white, facing east". */
static ShortString describe_hit(const Game *game, const RayPath *path) {
    EntityId entity = entity_hit(game, path);
    ShortString words = {""};
    if (entity != ENTITY_NONE)
        string_append(&words, "%s, ", entity_traits[game->level->entities[entity].type].name);
    else if (path->face)
        string_append(&words, "%s, ", surface_words[path->face->surface]);
    const char *direction = describe_direction(path->normal);
    string_append(&words, "facing %s", direction ? direction : format_vector(path->normal).text);
    return words;
}

/* The point as "[x, y, z]", with words for what it is on. Empty if nothing is there. */
static ShortString picking_describe(const Game *game, const Transform *view) {
    RayPath path;
    cast(game, view, &path);
    if (!path.hit)
        return (ShortString){""};
    return string_format("%s  %s", format_vector(ray_path_end(&path)).text, describe_hit(game, &path).text);
}

/* The same with the entries too, as JSON that can be pasted into a level. Also prints each entry's place, for
 * a text editor to jump to. `file` is what `file_path` holds.
 * All but the point is a comment, so the whole can be pasted into a level. */
static ShortString picking_cite(const Game *game, const Transform *view, const char *file_path,
                                FileData file) {
    RayPath path;
    cast(game, view, &path);
    if (!path.hit)
        return (ShortString){""};
    Arena arena = {0};
    LevelFolder folder = {file_path};
    LevelInput input = level_folder_input(&folder, file);
    Diagnostics entries =
        source_map_find(&arena, &input, path.face, entity_hit(game, &path), ray_path_end(&path));
    level_folder_close(&folder);
    ShortString point = format_vector(ray_path_end(&path)), text = point;
    string_append(&text, " /* %s", describe_hit(game, &path).text);
    for (const Diagnostic *entry = entries.items; entry < entries.items + entries.count; entry++) {
        string_append(&text, "; %s, line %d", entry->path, entry->line);
        if (entry->file)
            string_append(&text, " of %s", path_base(entry->file));
        terminal_print_line(stderr, "%s:%d:%d: note: %s: this %s made the face at %s",
                            diagnostic_file(&entries, entry), entry->line, entry->column, entry->path,
                            entry->message, point.text);
    }
    string_append(&text, " */");
    arena_release(&arena);
    return text;
}

typedef struct CardColumn {
    Overlay *overlay;
    ScreenRect free_space;
    float size;
} CardColumn;

/* Adds text on a card with a coloured edge. A card that is `fitted` is no wider than its text. */
static void add_card(CardColumn *column, const char *text, Color edge, int max_lines, bool fitted) {
    float size = column->size, padding = floorf(size / 2);
    ScreenRect words = {column->free_space.x + padding, column->free_space.y + padding / 2,
                        column->free_space.width - 2 * padding,
                        float_min((float)max_lines * size, column->free_space.height - padding)};
    ScreenRect used = text_layout_paragraph(column->overlay, words, (TextStyle){.size = size}, text);
    if (used.height == 0)
        return;
    words.x += fitted ? floorf(words.width - used.width) : 0;
    ScreenRect card = {words.x - padding, column->free_space.y,
                       column->free_space.x + column->free_space.width + padding - words.x,
                       used.height + padding};
    overlay_rectangle(column->overlay, card, CARD_COLOR);
    overlay_rectangle(column->overlay, (ScreenRect){card.x, card.y, ceilf(size / 8), card.height}, edge);
    text_layout_paragraph(column->overlay, words, (TextStyle){size, ALIGN_LEFT, UI_TEXT}, text);
    column->free_space.y += card.height + 2;
    column->free_space.height -= card.height + 2;
}

static void add_diagnostics(CardColumn *column, const Diagnostics *diagnostics) {
    bool are_warnings = diagnostics->are_warnings;
    Color edge = are_warnings ? UI_ACCENT : ERROR_COLOR;
    ShortString head = string_format("%s has %s%d %s%s.%s", path_base(diagnostics->file),
                                     diagnostics->has_more ? "over " : "", diagnostics->count,
                                     are_warnings ? "warning" : "error", diagnostics->count == 1 ? "" : "s",
                                     are_warnings ? "" : " You are in the last version that loaded.");
    add_card(column, head.text, edge, MAX_CARD_LINES, false);
    for (int i = 0; i < int_min(diagnostics->count, MAX_DIAGNOSTICS_SHOWN); i++) {
        const Diagnostic *item = &diagnostics->items[i];
        ShortString line =
            string_format("%s%s %d, column %d%s%s\n%s", item->file ? path_base(item->file) : "",
                          item->file ? ", line" : "Line", item->line, item->column, *item->path ? ": " : "",
                          item->path, item->message);
        add_card(column, line.text, edge, MAX_CARD_LINES, false);
    }
}

static void add_diagram(const Game *game, Frame *frame, float size) {
    Arena arena = {0};
    Diagram diagram = {.arena = &arena};
    diagram_add_game(&diagram, game);
    for (int i = 0; i < diagram.lines.count; i++)
        frame_add_line(frame, diagram.lines.items[i]);
    diagram_draw_labels(&diagram, frame, size);
    arena_release(&arena);
}

static void add_crosshair(Frame *frame, float size) {
    Projection projection = viewport_display_projection(frame, &frame->viewports[0]);
    ScreenRect area = {projection.centre_x - size / 5, projection.centre_y - size / 5, 2 * size / 5,
                       2 * size / 5};
    overlay_icon(&frame->overlay, ICON_DOT, area, UI_TEXT);
}

/* The cards go down the right of the picture, where the game has no text. Diagnostics show over the pause
 * menu too, since turning to a text editor pauses the game. */
static void draw_panel(Editor *editor, Frame *frame) {
    ScreenRect screen = frame_display(frame);
    float size = text_sizes_for(screen).small, width = floorf(screen.width * COLUMN_SHARE);
    CardColumn column = {
        &frame->overlay, {screen.width - width - size, size, width, screen.height - 2 * size}, size};
    bool is_playing = session_is_playing(editor->session);
    if (is_playing && editor->shows_diagram)
        add_diagram(editor->host->game, frame, size);
    if (is_playing && editor->noclip.is_flying)
        add_crosshair(frame, size);

    const Diagnostics *diagnostics = &editor->diagnostics;
    if (diagnostics->count > 0 &&
        (!diagnostics->are_warnings || editor->warning_seconds > 0 || editor->shows_help))
        add_diagnostics(&column, diagnostics);
    if (is_playing && (editor->shows_diagram || editor->noclip.is_flying))
        add_card(&column, picking_describe(editor->host->game, &editor->view).text, DIAGRAM_OFF, 1, true);
    if (is_playing && editor->shows_help)
        add_card(&column, help, UI_DIM, MAX_CARD_LINES, true);
    if (editor->message_seconds > 0)
        add_card(&column, editor->message.text, UI_DIM, MAX_CARD_LINES, true);
}

PRINTF_LIKE(2) static void show_message(Editor *editor, const char *format, ...) {
    FORMAT_ARGUMENTS(message, format);
    editor->message = message;
    editor->message_seconds = MESSAGE_SECONDS;
}

/* Reads the file as it is now, and forgets the old diagnostics. A pipe cannot be read twice. */
static FileData read_file(Editor *editor) {
    const char *path = *editor->level_path;
    arena_release(&editor->saved_arena);
    editor->diagnostics = (Diagnostics){0};
    return path_is_regular_file(path) ? level_file_read(&editor->saved_arena, path) : (FileData){0};
}

/* Returns the file's text if the level is valid. */
static FileData check_file(Editor *editor) {
    FileData file = read_file(editor);
    if (file.bytes &&
        level_warnings_check(&editor->saved_arena, *editor->level_path, file, &editor->diagnostics))
        return file;
    return (FileData){0};
}

static void stop_flying(void *context, __attribute__((unused)) GameHost *host) {
    Editor *editor = context;
    if (editor->noclip.is_flying)
        session_set_camera(editor->session, NULL);
    editor->noclip.is_flying = false;
}

static void on_started(void *context, GameHost *host, bool new_level) {
    Editor *editor = context;
    stop_flying(editor, host);
    if (!new_level)
        return;
    const char *path = *editor->level_path;
    editor->has_keys = editor->is_author_session || !level_file_is_built_in(path_base(path), path);

    /* A check routes all the wires, which takes several frames' time, and a player has no use for it. */
    FileData file = editor->has_keys ? check_file(editor) : read_file(editor);
    diagnostics_print(&editor->diagnostics, stderr);
    editor->warning_seconds = editor->is_author_session ? WARNING_SECONDS : 0;
    arena_release(&editor->running_arena);
    editor->running = (FileData){arena_copy(&editor->running_arena, file.bytes, file.size, 1), file.size};
}

static void toggle_flight(Editor *editor) {
    NoclipCamera *noclip = &editor->noclip;
    if (noclip->is_flying) {
        vec3s foot = vec_along(noclip->camera.origin, VEC_DOWN, PLAYER_HEIGHT - PLAYER_EYE_BELOW_TOP);
        bool landed = noclip_place_player(editor->host, 0, foot, noclip->angles);
        noclip->is_flying = false;
        show_message(editor, "%s",
                     landed ? "Landed" : "There is no room to land there, so you are back where you stood.");
    } else {
        *noclip = noclip_start(&editor->view);
        show_message(editor, "Flying. Jump and crouch go up and down, Shift is faster, and F2 lands.");
    }
    session_set_camera(editor->session, noclip->is_flying ? &noclip->camera : NULL);
}

static void copy_picked_point(Editor *editor) {
    ShortString json = picking_cite(editor->host->game, &editor->view, *editor->level_path, editor->running);
    if (*json.text)
        show_message(editor, "%s %s", SDL_SetClipboardText(json.text) == 0 ? "Copied" : "Could not copy",
                     json.text);
    else
        show_message(editor, "There is nothing under the crosshair");
}

static bool handle_event(void *context, const SDL_Event *event) {
    Editor *editor = context;
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        editor->was_left_playing = session_is_playing(editor->session);
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED)
        editor->was_left_playing = false;
    if (event->type != SDL_KEYDOWN || event->key.repeat || (event->key.keysym.mod & KMOD_ALT) ||
        !editor->has_keys || !session_is_playing(editor->session))
        return false;
    switch (event->key.keysym.scancode) {
    case SDL_SCANCODE_F1:
        editor->shows_help = !editor->shows_help;
        return true;
    case SDL_SCANCODE_F2:
        toggle_flight(editor);
        return true;
    case SDL_SCANCODE_F4:
        editor->shows_diagram = !editor->shows_diagram;
        return true;
    case SDL_SCANCODE_F6:
        copy_picked_point(editor);
        return true;
    default:
        return false;
    }
}

static void take_controls(void *context, Controls *controls, float seconds) {
    Editor *editor = context;
    editor->message_seconds = float_max(editor->message_seconds - seconds, 0);
    editor->warning_seconds = float_max(editor->warning_seconds - seconds, 0);
    Session *session = editor->session;
    if (!editor->noclip.is_flying || !session_is_playing(session))
        return;
    noclip_fly(&editor->noclip, controls, session_settings(session),
               session_host(session)->game->level->bounds, seconds);
    session_set_camera(session, &editor->noclip.camera);
}

static void add_to_frame(void *context, Frame *frame) {
    Editor *editor = context;
    if (frame->viewport_count > 0)
        editor->view = frame->views[frame->viewports[0].root].camera;
    if (frame->viewport_count > 0 && editor->has_keys)
        draw_panel(editor, frame);
}

void editor_open(Editor *editor, MainLoop *loop, const char *const *level_path, bool is_author_session) {
    *editor = (Editor){.session = loop->session,
                       .host = session_host(loop->session),
                       .level_path = level_path,
                       .is_author_session = is_author_session,
                       .view = TRANSFORM_IDENTITY};
    loop->hooks = (MainLoopHooks){editor, handle_event, take_controls, add_to_frame};
    game_host_observe(editor->host, (GameObserver){editor, .is_cosmetic = true, .started = on_started,
                                                   .restored = stop_flying});
    if (is_author_session && !level_file_is_built_in(path_base(*level_path), *level_path))
        show_message(editor, "F1 lists the author's keys");
}

void editor_close(Editor *editor) {
    arena_release(&editor->running_arena);
    arena_release(&editor->saved_arena);
}

typedef struct KeptPose {
    bool is_kept;
    vec3s foot;
    Angles angles;
} KeptPose;

static KeptPose pose_of(const Game *game, int index) {
    const Player *player = &game->players[index];
    const EntityDef *start = &game->level->entities[player->entity];
    const Body *body = player_body(game, index);
    vec3s foot = vec_along(body->position, VEC_DOWN,
                           player_is_on_wall(player) ? PLAYER_HALF_WIDTH : body->half_extents.y);
    Angles angles = player_upright_angles(player);
    Basis look = basis_from_angles(angles),
          first_look = basis_from_angles((Angles){start->yaw, start->pitch, 0});
    bool has_moved =
        vec_distance(foot, start->at) > MIN_DISTANCE_MOVED ||
        vec_distance(look.axis[AXIS_FACING], first_look.axis[AXIS_FACING]) > MIN_DISTANCE_MOVED / 10;
    return (KeptPose){has_moved && player->alive && !game->won, foot, angles};
}

void editor_reload(Editor *editor, Recording *recording) {
    GameHost *host = editor->host;
    KeptPose poses[MAX_PLAYERS] = {{0}};
    for (int player = 0; player < host->game->player_count; player++)
        poses[player] = pose_of(host->game, player);
    NoclipCamera noclip = editor->noclip;
    if (!game_host_reload(host)) {
        check_file(editor);
        editor->warning_seconds = WARNING_SECONDS;
        editor->has_keys = true;
        return;
    }
    host->was_assisted = true;
    editor->warning_seconds = WARNING_SECONDS;

    /* The menu would hide what the author has just changed. */
    if (editor->was_left_playing)
        session_resume(editor->session);
    recording_start_over(recording, host);
    show_message(editor, "Reloaded");
    for (int player = 0; player < host->game->player_count; player++)
        if (poses[player].is_kept &&
            !noclip_place_player(host, player, poses[player].foot, poses[player].angles))
            show_message(editor, "Reloaded. There is no room where you stood, so you are back at the start.");
    editor->noclip = noclip;
    if (noclip.is_flying)
        session_set_camera(editor->session, &editor->noclip.camera);
}
