/* Each function is the shader of the same name in shaders/finishes, made to repeat every 2 m, and with lines
 * wide enough for 32 texels a metre. */
#include "rom/pack/patterns.h"

#include "base/core/hash.h"
#include "base/math/trig.h"

#define SAMPLES 3

/* As in level.vert. */
#define DARK_BOLDNESS 2.6f

/* A place on a wall, in metres across and up, and the form to draw there. */
typedef struct PatternPoint {
    float x, y;
    float boldness, mortar;
} PatternPoint;

/* Gives what multiplies the finish's colour. */
typedef float PatternFunction(PatternPoint at);

static float fraction(float value) {
    return value - floorf(value);
}

static float from_whole(float value) {
    return fabsf(value - roundf(value));
}

static float wave(float turns) {
    return trig_sin(360 * turns);
}

/* From -0.5 to 0.5 for each cell of a grid that repeats every `columns` by `rows`. */
static float scatter(float x, float y, int columns, int rows) {
    uint32_t column = (uint32_t)(floorf(x) + 64 * (float)columns) % (uint32_t)columns,
             row = (uint32_t)(floorf(y) + 64 * (float)rows) % (uint32_t)rows;
    return (float)(hash_word(hash_word(hash_word(HASH_START, column), row), 0) >> 20 & 255) / 255 - 0.5f;
}

static float toned(PatternPoint at, float tone) {
    return 1 + 0.075f * at.boldness * tone;
}

/* A head joint straddles two texels, or the smallest mipmap would be a chequerboard. */
static float brick(PatternPoint at) {
    float y = 4 * at.y, x = 2 * at.x + 0.5f * floorf(y);
    return from_whole(x) < 0.05f || fraction(y) < 0.125f ? 1 + 0.8f * at.mortar
                                                         : toned(at, scatter(x, y, 4, 8)) - 0.12f * at.mortar;
}

static float timber(PatternPoint at) {
    float y = 3 * at.y, x = at.x / 2 + 0.375f * floorf(y), plank = scatter(0, y, 1, 6);
    if (from_whole(y) < 0.06f || from_whole(x) < 0.008f)
        return 0.8f - 0.09f * at.boldness;
    return toned(at, plank + 0.4f -
                         0.7f * (float)(from_whole(2.2f * y + (0.4f + plank) * wave(x + plank)) < 0.12f));
}

static float tile(PatternPoint at) {
    float across = from_whole(2 * at.x + 0.03f), up = from_whole(2 * at.y + 0.03f);
    if (across + up < 0.2f)
        return 1 + 0.8f * at.mortar;
    return float_min(across, up) < 0.03f ? 1 + 0.45f * at.mortar
                                         : toned(at, 0.7f * scatter(2 * at.x, 2 * at.y, 4, 4));
}

static float rock(PatternPoint at) {
    float strata = at.y + 0.6f * from_whole(at.x / 2 + at.y / 2) + 0.2f * from_whole(1.5f * at.x);
    float bed = floorf(strata), height = strata - bed;
    float along = at.x / 2 + 0.5f * bed + 0.3f * from_whole(0.5f * bed + 0.6f * height);
    float chance = scatter(0, strata, 1, 2), across = fraction(along);
    return toned(at, chance - 0.8f * (float)(across + (height - 0.5f) * chance > 0.6f) + 0.6f * height +
                         0.1f - 1.9f * (float)(height > 0.88f || across < 0.02f));
}

static float cobble(PatternPoint at) {
    float y = 2.5f * at.y + 0.12f * wave(at.x / 2), x = 1.5f * at.x + 0.4f * floorf(y);
    float across = 2 * fraction(x) - 1, up = 2 * fraction(y) - 1;
    return toned(at, across * across * across * across + up * up * up * up > 0.7f
                         ? -1.6f
                         : scatter(x - 0.4f * floorf(y) + 0.5f - 0.5f * across, y, 3, 5) + 0.3f * up + 0.4f);
}

static float shingle(PatternPoint at) {
    float row = floorf(3 * at.y), height = 3 * at.y - row;
    float along = 2 * at.x + 0.5f * row, square = (fraction(along) - 0.5f) * (fraction(along) - 0.5f);
    float over_edge = height - square * (1.2f + 11 * square), under = (float)(over_edge < 0);
    float chance = scatter(along - 0.5f * under - floorf((row - under) / 2), row - under, 4, 6);
    return toned(at, chance - 0.6f * (height + under) + 0.75f - 2 * under * (float)(over_edge > -0.22f));
}

/* A bare patch would show the repeat. */
static float plaster(PatternPoint at) {
    float drift = wave(at.x / 2 + at.y / 2), ripple = wave(at.y - at.x + 0.3f * drift);
    return toned(at, 0.2f * wave(at.y / 2 + 0.15f * ripple) + 0.15f * drift +
                         0.3f * scatter(16 * at.x, 16 * at.y, 32, 32));
}

static float plate(PatternPoint at) {
    float y = at.y / 2 + 0.5f * floorf(at.x), edge = float_min(from_whole(at.x), 2 * from_whole(y));
    float across = fraction(4 * at.x) - 0.5f, up = fraction(4 * at.y) - 0.5f;
    if (edge < 0.25f && across * across + up * up < 0.03f)
        return toned(at, 14 * up - 1);
    return toned(at, edge < 0.02f ? -2.6f : 0.5f * floorf(at.x) + 0.6f * fraction(y) - 0.5f);
}

static float marble(PatternPoint at) {
    float x = (at.x + at.y) / 2, y = (at.y - at.x) / 2, chequer = fraction((floorf(x) + floorf(y)) / 2);
    float flow =
        1.3f * fraction(x) + (2 * chequer - 0.6f) * fraction(y) + 0.13f * wave(1.6f * fraction(y) + chequer);
    float line = float_min(from_whole(x), from_whole(y)) < 0.012f ? 0.8f
                 : from_whole(flow) < 0.025f                      ? 0.4f
                                                                  : 0;
    return 1 + 0.12f * at.boldness * (0.25f - chequer) + at.mortar * line;
}

static float panelling(PatternPoint at) {
    float is_tall = (float)(at.y > 0.75f), across = fraction(at.x) - 0.5f, up = at.y - 0.375f - is_tall;
    float sideways = 0.5f - fabsf(across), depth = float_min(sideways, 0.375f + 0.25f * is_tall - fabsf(up));
    float side = depth == sideways ? 0.6f * float_sign(across) : float_sign(up);
    return toned(at, depth < 0.1f    ? 0
                     : depth < 0.14f ? -1.3f - 1.3f * side
                     : depth < 0.2f  ? 0.8f * side - 0.5f
                                     : 0.35f);
}

static float ground(PatternPoint at) {
    float sway = wave(at.x / 2 + at.y / 2),
          ripples = 2.5f * at.y + 0.3f * sway + 0.16f * wave(at.x - at.y / 2);
    float stroke = 0.16f * wave(at.x / 2 + 0.4f * floorf(ripples));
    return toned(at, 0.15f * sway + 0.4f * scatter(16 * at.x, 16 * at.y, 32, 32) -
                         0.9f * (float)(fabsf(fraction(ripples) - 0.5f) < stroke));
}

/* The factor of a texel, as the mean of some samples. Stone has a picture already, which platforms share. */
static float pattern_texel(FinishPattern pattern, Surface surface, int x, int y) {
    static PatternFunction *const functions[FINISH_BUILT_IN_COUNT] = {
        [FINISH_BRICK] = brick,         [FINISH_TIMBER] = timber, [FINISH_TILE] = tile,
        [FINISH_ROCK] = rock,           [FINISH_COBBLE] = cobble, [FINISH_SHINGLE] = shingle,
        [FINISH_PLASTER] = plaster,     [FINISH_PLATE] = plate,   [FINISH_MARBLE] = marble,
        [FINISH_PANELLING] = panelling, [FINISH_GROUND] = ground};
    bool is_dark = surface == SURFACE_DARK;
    float sum = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int across = x * SAMPLES + i % SAMPLES, down = y * SAMPLES + i / SAMPLES;
        const float metres = 1.0f / (SAMPLES * STONE_TEXELS_PER_METRE);
        sum += functions[pattern]((PatternPoint){((float)across + 0.5f) * metres,
                                                 TEXTURE_METRES - ((float)down + 0.5f) * metres,
                                                 is_dark ? DARK_BOLDNESS : 1, is_dark ? 0.4f : -0.2f});
    }
    return sum / (SAMPLES * SAMPLES);
}

/* A picture's stand-in is its brightness alone, a whole number of times in each TEXTURE_METRES. */
static float picture_texel(const Look *look, const Finish *finish, const FinishForm *form, int x, int y) {
    const int place[] = {x, y}, sizes[] = {form->width, form->height};
    int first[2], count[2];
    for (int axis = 0; axis < 2; axis++) {
        int span = sizes[axis] * int_max(float_round(TEXTURE_METRES / finish->size[axis]), 1);
        first[axis] = place[axis] * span / STONE_SIZE;
        count[axis] = int_max((place[axis] + 1) * span / STONE_SIZE - first[axis], 1);
    }
    float sum = 0;
    for (int row = first[1]; row < first[1] + count[1]; row++)
        for (int column = first[0]; column < first[0] + count[0]; column++)
            sum += color_luma(rgba_color(
                look->texels[form->first_texel + row % form->height * form->width + column % form->width]));
    return sum / (float)(count[0] * count[1]) / float_max(color_luma(rgba_color(form->color)), 0.01f);
}

/* A texel cannot be over 1, so the brightest is made 1, and the colour that much brighter. */
Rgba pattern_bake(const Look *look, FinishId id, Surface surface, StoneImage *image) {
    const Finish *finish = look_finish(look, id);
    const FinishForm *form = &finish->forms[surface];
    if (finish->pattern == FINISH_STONE) {
        stone_image_make(
            image, &assets_coarse.textures[surface == SURFACE_DARK ? TEXTURE_BASALT : TEXTURE_LIMESTONE]);
        return form->color;
    }
    vec3s color = rgba_color(form->color);
    float factors[STONE_SIZE * STONE_SIZE], peak = 1;
    for (int i = 0; i < COUNT_OF(factors); i++) {
        factors[i] =
            finish->pattern == FINISH_PICTURE
                ? picture_texel(look, finish, form, i % STONE_SIZE, i / STONE_SIZE)
                : pattern_texel((FinishPattern)finish->pattern, surface, i % STONE_SIZE, i / STONE_SIZE);
        peak = float_max(peak, factors[i]);
    }
    peak = float_min(peak, 1 / float_max(color.raw[vec_largest_axis(color)], 0.25f));
    uint8_t texels[COUNT_OF(factors)];
    for (int i = 0; i < COUNT_OF(factors); i++)
        texels[i] = (uint8_t)rgba_byte(factors[i] / peak);
    stone_image_make(image, &(Bitmap){STONE_SIZE, STONE_SIZE, texels});

    /* Trim and gel divide by it. */
    return rgba_pack(vec_max(vec_scale(color, peak), vec_splat(0.1f)), 1);
}
