/* The face of a chamber's signs: its number, its name, and a pictogram for each kind of element in it. All
 * such signs of a level share one texture, and a sign with words of its own has another. */
#include <string.h>

#include "base/text/string_view.h"
#include "scene/decor/canvas.h"
#include "scene/entities/entities.h"

#define FACE_CENTRE vec(0, 0, 0.062f)
#define FACE_HALF vec(0.8f, 0.5f, 0)
#define COLOR_ENAMEL ((Color){0.07f, 0.27f, 0.32f, 1})
#define COLOR_GILT ((Color){1.00f, 0.93f, 0.72f, 1})
#define MIN_LIGHT 0.8f /* so that a sign can be read at night */

/* The layout is in the texels of low detail. */
#define WIDTH 128
#define HEIGHT 80
#define FINE_TEXELS 6
#define MARGIN 6.0f
#define HEADING_BASELINE 14.0f
#define HEADING_LINE 13.0f
#define NAME_LINE 17.0f
#define MIN_NAME_LINE 11.0f   /* a name that would be smaller takes two lines */
#define MIN_LEGIBLE_LINE 3.0f /* a name that would be smaller still ends in dots */
#define ELLIPSIS "..."
#define TILES_TOP 38.0f
#define TILES_HEIGHT 36.0f
#define MAX_PITCH 25.0f
#define RULE_INK 150
#define MAX_TEXT_LINE 24.0f
#define TEXT_BASELINE 0.78f /* of the way down a line */

typedef struct SignFace {
    TextureCanvas canvas;
    CanvasQuad quad;
    float unit; /* texels to a unit of the layout */
    const Assets *assets;
    int font;
} SignFace;

typedef struct SignFaces {
    SignFace *common;
    SignFace **by_entity;
} SignFaces;

static ScreenRect in_texels(const SignFace *face, ScreenRect area) {
    float unit = face->unit;
    return (ScreenRect){area.x * unit, area.y * unit, area.width * unit, area.height * unit};
}

/* The number, or a diamond, between two rules. */
static void draw_heading(const SignFace *face, int number) {
    const Font *font = &face->assets->fonts[face->font];
    const float middle = HEADING_BASELINE - 4, gap = 12, reach = WIDTH / 2.0f - 3 * MARGIN;
    float thickness = float_max(0.8f, 1 / face->unit);
    canvas_fill(&face->canvas,
                in_texels(face, (ScreenRect){WIDTH / 2.0f - reach, middle, reach - gap, thickness}),
                RULE_INK);
    canvas_fill(&face->canvas,
                in_texels(face, (ScreenRect){WIDTH / 2.0f + gap, middle, reach - gap, thickness}), RULE_INK);
    char digits[3];
    int first = COUNT_OF(digits);
    for (; number > 0 && first > 0; number /= 10)
        digits[--first] = (char)('0' + number % 10);
    canvas_text(&face->canvas, face->assets, face->font, digits + first, (size_t)(COUNT_OF(digits) - first),
                HEADING_BASELINE * face->unit, HEADING_LINE * face->unit / font->size);
    if (first == COUNT_OF(digits))
        canvas_glyph(&face->canvas, in_texels(face, (ScreenRect){WIDTH / 2.0f - 5, middle - 4.75f, 10, 10}),
                     font, ICON_DIAMOND, UINT8_MAX);
}

/* Where to break a name in two: at the space nearest to its middle, or else at half its width. */
static size_t line_break(const SignFace *face, const char *name, size_t size) {
    for (size_t step = 0; step < size / 2; step++) {
        if (name[size / 2 + step] == ' ')
            return size / 2 + step;
        if (name[size / 2 - step] == ' ')
            return size / 2 - step;
    }
    float width = typeset_width(face->assets, face->font, name, size);
    return typeset_fit(face->assets, face->font, name, size, width / 2, WRAP_AT_WORDS);
}

/* The height of line, up to `most`, at which the text fits. */
static float fitting_line(const SignFace *face, const char *text, size_t size, float most) {
    float width = typeset_width(face->assets, face->font, text, size);
    return float_min(most, (WIDTH - 2 * MARGIN) * face->assets->fonts[face->font].size / float_max(width, 1));
}

static void draw_line(const SignFace *face, const char *text, size_t size, float baseline, float line) {
    canvas_text(&face->canvas, face->assets, face->font, text, size, baseline * face->unit,
                line * face->unit / face->assets->fonts[face->font].size);
}

static void draw_name(const SignFace *face, const char *whole) {
    float font_size = face->assets->fonts[face->font].size;
    char name[TYPESET_MAX_LINE_BYTES + sizeof ELLIPSIS] = "";
    size_t size = typeset_fit(face->assets, face->font, whole, strlen(whole),
                              2 * WIDTH * font_size / MIN_LEGIBLE_LINE, WRAP_AT_WORDS);
    for (size_t i = 0; i < size; i++)
        name[i] = (unsigned char)whole[i] < ' ' ? ' ' : whole[i];
    if (whole[size])
        memcpy(name + size, ELLIPSIS, sizeof ELLIPSIS);
    size = strlen(name);

    float line = fitting_line(face, name, size, float_min(NAME_LINE, font_size));
    if (line >= MIN_NAME_LINE) {
        draw_line(face, name, size, 31, line);
        return;
    }
    size_t split = line_break(face, name, size);
    const char *rest = name + split + (name[split] == ' ');
    line = fitting_line(face, name, split, fitting_line(face, rest, strlen(rest), MIN_NAME_LINE));
    draw_line(face, name, split, 25, line);
    draw_line(face, rest, strlen(rest), 35, line);
}

static void draw_tile(const SignFace *face, const Bitmap *pictograms, int pictogram, ScreenRect cell) {
    float gap = 0.06f * cell.width, inset = 0.13f * cell.width, side = (float)pictograms->width;
    ScreenRect tile = {cell.x + gap, cell.y + gap, cell.width - 2 * gap, cell.height - 2 * gap};
    ScreenRect mark = {cell.x + inset, cell.y + inset, cell.width - 2 * inset, cell.height - 2 * inset};
    canvas_fill(&face->canvas, in_texels(face, tile), UINT8_MAX);
    canvas_blit(&face->canvas, in_texels(face, mark), pictograms,
                (ScreenRect){0, side * (float)(pictogram - 1), side, side}, 0);
}

static float tile_pitch(int count, int rows) {
    int columns = int_max((count + rows - 1) / rows, 1);
    return floorf(
        float_min(MAX_PITCH, float_min((WIDTH - MARGIN) / (float)columns, TILES_HEIGHT / (float)rows)));
}

/* The tiles go in as many centred rows as make them largest. */
static void draw_tiles(const SignFace *face, const Bitmap *pictograms, uint64_t set) {
    int shown[PICTOGRAM_COUNT], count = 0, rows = 1;
    for (int pictogram = 0; pictogram < PICTOGRAM_COUNT; pictogram++)
        if (set >> pictogram & 1)
            shown[count++] = pictogram;
    while (tile_pitch(count, rows + 1) > tile_pitch(count, rows))
        rows++;
    int columns = (count + rows - 1) / rows;
    float pitch = tile_pitch(count, rows), top = TILES_TOP + floorf((TILES_HEIGHT - pitch * (float)rows) / 2);
    for (int i = 0; i < count; i++) {
        int row = i / columns, beside = int_min(columns, count - row * columns);
        float left = floorf((WIDTH - pitch * (float)beside) / 2);
        draw_tile(face, pictograms, shown[i],
                  (ScreenRect){left + pitch * (float)(i % columns), top + pitch * (float)row, pitch, pitch});
    }
}

/* Wraps the text at a height of line, and draws it from `top` unless that is NULL. Returns the number of
 * lines, or one more than fit. With `keeps_words`, a word that is wider than the sign does not fit either. */
static int lay_out_text(const SignFace *face, const char *text, float line, bool keeps_words,
                        const float *top) {
    float room = (WIDTH - 2 * MARGIN) * face->assets->fonts[face->font].size / line;
    int count = 0, most = (int)((HEIGHT - MARGIN) / line);
    for (StringView rest = string_view(text); (rest = string_trim(rest)).size > 0; count++) {
        if (count == most)
            return most + 1;
        StringView words = string_take(
            &rest, typeset_fit(face->assets, face->font, rest.bytes, rest.size, room, WRAP_AT_WORDS));
        bool splits_word = words.size > 0 && rest.size > 0 && (signed char)rest.bytes[0] > ' ' &&
                           (signed char)rest.bytes[-1] > '-';
        if (keeps_words && splits_word)
            return most + 1;
        rest = string_trim(rest);
        string_skip(&rest, "\n");
        char plain[TYPESET_MAX_LINE_BYTES + 1] = "";
        words = string_trim(words);
        for (size_t i = 0; i < words.size && i < TYPESET_MAX_LINE_BYTES; i++)
            plain[i] = ascii_is_control(words.bytes[i]) ? ' ' : words.bytes[i];
        if (top)
            draw_line(face, plain, strlen(plain), *top + line * ((float)count + TEXT_BASELINE), line);
    }
    return count;
}

/* The letters are as large as let all the text fit. Coarse ones are crisp only at their own size, so they are
 * never larger. */
static void draw_text(const SignFace *face, const char *text) {
    float line = float_min(MAX_TEXT_LINE, face->assets->fonts[face->font].size);
    while (line > MIN_LEGIBLE_LINE &&
           (float)lay_out_text(face, text, line, line > MIN_NAME_LINE, NULL) * line > HEIGHT - MARGIN)
        line--;
    float top = float_max(floorf((HEIGHT - line * (float)lay_out_text(face, text, line, false, NULL)) / 2),
                          MARGIN / 2);
    lay_out_text(face, text, line, false, &top);
    canvas_quad_set_revision(&face->quad, canvas_hash(&face->canvas));
}

void entity_visuals_number_signs(EntityVisuals *visuals, int number) {
    const Game *game = visuals->context->game;
    const SignFaces *faces = visuals->by_type[ENTITY_SIGN];
    const SignFace *face = faces ? faces->common : NULL;
    if (!face)
        return;
    memset(face->canvas.texels, 0, (size_t)face->canvas.width * (size_t)face->canvas.height);
    draw_heading(face, number);
    draw_name(face, level_text(game->level, game->level->name));
    draw_tiles(face, &face->assets->pictograms, entity_visuals_pictograms(game));
    canvas_quad_set_revision(&face->quad, canvas_hash(&face->canvas));
}

static SignFace *start_face(const VisualContext *context, Arena *arena) {
    int unit = context->lod.is_coarse ? 1 : FINE_TEXELS;
    SignFace *face = ARENA_NEW(arena, SignFace, 1);
    *face = (SignFace){.canvas = canvas_start(arena, WIDTH * unit, HEIGHT * unit),
                       .unit = (float)unit,
                       .assets = context->assets,
                       .font = context->lod.is_coarse ? FONT_SMALL : FONT_LARGE};
    face->quad = canvas_quad_start(arena, &face->canvas, FACE_CENTRE, FACE_HALF, context->lod.is_coarse);
    return face;
}

static void *start_signs(const VisualContext *context, const EntityVisual *by_entity, Arena *arena) {
    (void)by_entity;
    const Level *level = context->game->level;
    SignFaces *faces = ARENA_NEW(arena, SignFaces, 1);
    faces->by_entity = ARENA_NEW(arena, SignFace *, level->entity_count);
    FOR_EACH_ENTITY (context->game, id, ENTITY_SIGN) {
        const char *text = level_text(level, level->entities[id].text);
        if (context_leaves_out(context, &level->entities[id]))
            continue;
        if (!*text && !faces->common)
            faces->common = start_face(context, arena);
        faces->by_entity[id] = *text ? start_face(context, arena) : faces->common;
        if (*text)
            draw_text(faces->by_entity[id], text);
    }
    return faces;
}

static void add_sign(const EntityDrawContext *draw) {
    const SignFace *face = ((const SignFaces *)draw->shared)->by_entity[draw->id];
    Transform pose = entity_pose(draw->def);
    vec3s light = context_surface_light(draw->context, *draw->light, draw->def->facing);
    part_add(draw, MESH_SIGN, pose);
    canvas_quad_add(&face->quad, draw->context, &pose, color_lit(COLOR_ENAMEL, light),
                    color_lit(COLOR_GILT, vec_max(light, vec_splat(MIN_LIGHT))));
}

const EntityVisualClass sign_visual = {.add = add_sign, .start = start_signs};
