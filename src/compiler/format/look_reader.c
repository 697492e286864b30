#include "compiler/format/look_reader.h"

#include <png.h>

#include "base/text/utf8.h"
#include "compiler/format/contrast.h"
#include "compiler/format/object_reader.h"
#include "compiler/level_limits.h"

/* A channel that is darker than this on the whole is tinted as if it were this. */
#define LEAST_TINTED 0.02f

typedef struct Picture {
    int width, height;
    vec3s *texels; /* NULL after an error */
} Picture;

static uint32_t pack_color(vec3s color) {
    uint32_t packed = 0;
    for (int channel = 0; channel < 3; channel++)
        packed = packed << 8 | (uint32_t)float_round(float_clamp(color.raw[channel], 0, 1) * 255);
    return packed << 8 | 255;
}

/* The size is checked from the header, before anything is unpacked. What is transparent turns grey. */
static Picture decode_picture(SourceFile *source, const Json *value, const SideFile *file, Arena *arena) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool is_open = png_image_begin_read_from_memory(&image, file->bytes, file->size);
    if (is_open && (image.width > PICTURE_MAX_SIZE || image.height > PICTURE_MAX_SIZE)) {
        json_error(source, value, "%s is %u x %u pixels, over the limit of %d x %d",
                   json_quote(source, value).text, (unsigned)image.width, (unsigned)image.height,
                   PICTURE_MAX_SIZE, PICTURE_MAX_SIZE);
        png_image_free(&image);
        return (Picture){0};
    }
    image.format = PNG_FORMAT_RGB;
    int count = is_open ? (int)(image.width * image.height) : 0;
    uint8_t *bytes = ARENA_NEW(arena, uint8_t, 3 * count);
    if (!is_open || !png_image_finish_read(&image, &(png_color){128, 128, 128}, bytes, 0, NULL)) {
        json_error(source, value, "%s cannot be read as a PNG picture: %s", json_quote(source, value).text,
                   image.message);
        return (Picture){0};
    }
    Picture picture = {(int)image.width, (int)image.height, ARENA_NEW(arena, vec3s, count)};
    for (int i = 0; i < count; i++, bytes += 3)
        picture.texels[i] = vec_scale(vec(bytes[0], bytes[1], bytes[2]), 1.0f / 255);
    return picture;
}

static Picture read_picture(ParsedLevel *parsed, const Json *value, Arena *arena) {
    SideFile file = parsed_read_file(parsed, value, LIMIT_PICTURE_BYTES + 1);
    if (file.bytes && file.size <= LIMIT_PICTURE_BYTES)
        return decode_picture(parsed->source, value, &file, arena);
    if (file.bytes)
        json_error(parsed->source, value, "%s is over the limit of 2 MiB for a picture",
                   json_quote(parsed->source, value).text);
    return (Picture){0};
}

/* `tint` is the mean colour to give it, or NULL. */
static FinishForm add_picture(ParsedLevel *parsed, Picture picture, Surface surface, const vec3s *tint,
                              Arena *scratch) {
    int count = picture.width * picture.height;
    vec3s *texels = arena_copy(scratch, picture.texels, (size_t)count, sizeof *texels);
    vec3s mean = vec_max(picture_mean(texels, count), vec_splat(LEAST_TINTED));
    for (int i = 0; i < count && tint; i++)
        texels[i] = vec_min(vec_mul(texels[i], vec(tint->x / mean.x, tint->y / mean.y, tint->z / mean.z)),
                            vec_splat(1));
    contrast_level_picture(texels, count, surface);
    FinishForm form = {pack_color(picture_mean(texels, count)), picture.width, picture.height,
                       parsed->texels.count};
    LIST_RESERVE(parsed->source->arena, parsed->texels, count);
    for (int i = 0; i < count; i++)
        parsed->texels.items[parsed->texels.count++] = pack_color(texels[i]);
    return form;
}

static void read_pictures(ParsedLevel *parsed, const Json *object, const ParsedFinish *written,
                          Finish *finish) {
    SourceFile *source = parsed->source;
    const Json *both = json_member(source, object, "picture"),
               *dark = json_member(source, object, "dark_picture");
    if (dark && !both)
        json_error(source, object, "this finish has a \"dark_picture\", but is missing the key \"picture\"");
    if (!both)
        return;
    Arena scratch = {0};
    Picture pictures[2] = {read_picture(parsed, both, &scratch)};
    pictures[SURFACE_DARK] = dark ? read_picture(parsed, dark, &scratch) : pictures[SURFACE_WHITE];
    finish->pattern = FINISH_PICTURE;
    for (int i = 0; i < 2 && pictures[i].texels; i++) {
        finish->size[i] = written->size[i];
        finish->forms[i] =
            add_picture(parsed, pictures[i], (Surface)i,
                        json_member(source, object, surface_words[i]) ? &written->colors[i] : NULL, &scratch);
    }
    arena_release(&scratch);
}

static Finish read_finish(ParsedLevel *parsed, const Json *object) {
    SourceFile *source = parsed->source;
    ParsedFinish written = {0};
    if (!object_read(parsed, object, &finish_type, &written))
        return (Finish){0};
    Finish finish = *look_finish(NULL, written.like);
    for (Surface surface = SURFACE_WHITE; surface <= SURFACE_DARK; surface++) {
        const Json *value = json_member(source, object, surface_words[surface]);
        vec3s color = written.colors[surface];
        if (value && !contrast_allows(color, surface))
            json_error(source, value, "%s is too %s; the nearest that will do is \"#%06x\"",
                       json_quote(source, value).text,
                       surface == SURFACE_DARK ? "pale for a surface that takes no portals"
                                               : "dark for a surface that takes portals",
                       (unsigned)(pack_color(contrast_nearest(color, surface)) >> 8));
        if (value)
            finish.forms[surface].color = pack_color(color);
    }
    read_pictures(parsed, object, &written, &finish);
    return finish;
}

/* A finish with an error still takes its name, so that its uses give no further errors. */
static void add_finish(ParsedLevel *parsed, const Json *object) {
    SourceFile *source = parsed->source;
    const Json *value = json_member(source, object, "name");
    const char *name = value && value->type == JSON_STRING ? json_string(source, value) : NULL;
    for (int i = 0; name && parsed->finish_names[i]; i++)
        if (ascii_compare_folded(name, parsed->finish_names[i]) == 0)
            json_error(source, value, "there is %s finish called %s already",
                       i < FINISH_BUILT_IN_COUNT ? "a built-in" : "a", json_quote(source, value).text);
    parsed->finish_names[FINISH_BUILT_IN_COUNT + parsed->finishes.count] = name ? name : "";
    Finish finish = read_finish(parsed, object);
    LIST_PUSH(source->arena, parsed->finishes, finish);
}

static bool is_first_use(const ParsedLevel *parsed, const ParsedFile *file) {
    for (const ParsedFile *earlier = parsed->files.items; earlier < file; earlier++)
        if (earlier->identity && file->identity && strcmp(earlier->identity, file->identity) == 0)
            return false;
    return true;
}

static void settle_defaults(ParsedLevel *parsed, ParsedFile *file) {
    const LevelHeader *outer = file->parent < 0 ? NULL : &parsed->files.items[file->parent].header;
    const Json *finish = json_member(parsed->source, file->root, "finish");
    if (finish)
        file->header.finish = object_read_word(parsed, finish, parsed->finish_names, "finish");
    else if (outer)
        file->header.finish = outer->finish;
    if (outer && !json_member(parsed->source, file->root, "trim"))
        file->header.has_trim = outer->has_trim;
    file->header.finish = int_max(file->header.finish, FINISH_STONE);
}

void look_read_finishes(ParsedLevel *parsed) {
    for (int i = 0; i < FINISH_BUILT_IN_COUNT; i++)
        parsed->finish_names[i] = finish_words[i];
    for (const ParsedFile *file = parsed->files.items; file < parsed->files.items + parsed->files.count;
         file++) {
        const Json *list = file->header.finishes;
        if (!list || !is_first_use(parsed, file) ||
            !object_check_limit(parsed->source, list, parsed->finishes.count + list->count, "finishes",
                                MAX_OWN_FINISHES))
            continue;
        JSON_EACH (item, list)
            add_finish(parsed, item);
    }
    for (int i = 0; i < parsed->files.count; i++)
        settle_defaults(parsed, &parsed->files.items[i]);
}

static void read_landmarks(ParsedLevel *parsed, const Json *list) {
    if (!object_check_limit(parsed->source, list, parsed->landmarks.count + list->count, "landmarks",
                            MAX_LANDMARKS))
        return;
    JSON_EACH (item, list) {
        Landmark landmark = {0};
        if (object_read(parsed, item, &landmark_type, &landmark))
            LIST_PUSH(parsed->source->arena, parsed->landmarks, landmark);
    }
}

/* The first file to choose a coast has its way. */
void look_read_horizon(ParsedLevel *parsed) {
    bool has_coast = false;
    for (const ParsedFile *file = parsed->files.items; file < parsed->files.items + parsed->files.count;
         file++) {
        if (file->header.landmarks && is_first_use(parsed, file))
            read_landmarks(parsed, file->header.landmarks);
        if (!has_coast && json_member(parsed->source, file->root, "horizon")) {
            parsed->header.coast = file->header.coast;
            has_coast = true;
        }
    }
}
