#include "textures.h"

#include "base/math/random.h"

#include <stb_perlin.h>

#define SAMPLES 3 /* along each side of a texel, for the small textures */

#define JOINT_HALF_WIDTH 0.022f
#define BEVEL_WIDTH 0.06f
#define BARS_PER_METRE 3.0f
#define BAR_HALF_WIDTH 0.1f /* of their spacing */

#define CLOUD_SEED 11
#define CLOUD_COUNT 17
#define PUFFS_PER_CLOUD 15

/* The distance over which a cloud's value runs from 0 to 1, in turns of the sky. */
#define CLOUD_EDGE 0.012f

/* A texture function gives the value at (x, y), both from 0 to 1, with y downwards. */
typedef float TextureFunction(float x, float y);

static float from_whole(float value) {
    return value - roundf(value);
}

static float tiling_noise(float x, float y, int cells) {
    return stb_perlin_noise3(x * (float)cells, y * (float)cells, 0.5f, cells, cells, 0);
}

/* Two courses of blocks `length` long, in a running bond, each block lit along its top and left. */
static float masonry(float x, float y, float length, float joint, float variety) {
    static const float tones[2][2] = {{0, 0.7f}, {1, 0.3f}};
    int course = y >= 0.5f;
    float along = (x * TEXTURE_METRES + 1 - (float)course) / length;
    float across = from_whole(along) * length, down = from_whole(y * TEXTURE_METRES);
    float nearest = fabsf(across) < fabsf(down) ? across : down;
    if (fabsf(nearest) < JOINT_HALF_WIDTH)
        return joint;
    float value = 0.97f - variety * tones[course][(int)along % (int)(TEXTURE_METRES / length)] +
                  0.03f * tiling_noise(x, y, 8) + 0.02f * tiling_noise(x, y, 32);
    return fabsf(nearest) < BEVEL_WIDTH ? value + 0.04f * float_sign(nearest) : value;
}

static float limestone(float x, float y) {
    return masonry(x, y, 2, 0.72f, 0.05f);
}

static float basalt(float x, float y) {
    return masonry(x, y, 1, 0.6f, 0.11f) - 0.035f * fabsf(tiling_noise(x, y, 16));
}

static float grate(float x, float y) {
    float scale = TEXTURE_METRES * BARS_PER_METRE;
    return (float)(float_min(fabsf(from_whole((x + y) * scale)), fabsf(from_whole((x - y) * scale))) <
                   BAR_HALF_WIDTH);
}

static float near_grate(float x, float y) {
    return grate(x / NEAR_GRATE_ZOOM, y / NEAR_GRATE_ZOOM);
}

static float wire(float x, float y) {
    return (float)(vec_length(vec(x - 0.5f, y - 0.5f, 0)) < 0.32f);
}

static float bubbles(float x, float y) {
    float row = floorf(3 * y), along = 3 * x + 0.4f * row;
    float radius = 0.2f + 0.07f * fmodf(floorf(along) + 2 * row, 3);
    return (float)(vec_length(vec(from_whole(along - 0.5f), from_whole(3 * y - 0.5f), 0)) < radius);
}

static float zigzags(float x, float y) {
    return (float)(fabsf(from_whole(4 * y + 2 * fabsf(from_whole(2 * x)))) < 0.17f);
}

/* The joints of limestone, widened to whole texels. */
static float joints(float x, float y) {
    float along = from_whole(x + 0.5f * (float)(y < 0.5f));
    return (float)(float_min(fabsf(along - 0.016f), fabsf(from_whole(2 * y) / 2 - 0.016f)) < 0.016f);
}

/* Hexagons, squashed a little so that two rows of them tile. */
static float honeycomb(float x, float y) {
    float reach = 1;
    for (int grid = 0; grid < 2; grid++) {
        float across = fabsf(from_whole(3 * x + 0.5f * (float)grid));
        float up = sqrtf(3) * fabsf(from_whole(2 * y + 0.5f * (float)grid));
        reach = float_min(reach, float_max(across, (across + sqrtf(3) * up) / 2));
    }
    return (float)(reach > 0.435f);
}

/* How far (x, height) is inside one cloud: a heap of round puffs, tallest in the middle, on a flat base. */
static float inside_cloud(int cloud, float x, float height) {
    Random random = random_seed((uint32_t)(CLOUD_SEED * 100 + cloud));
    float rank = ((float)cloud + 0.5f) / CLOUD_COUNT;
    float base = 0.006f + 0.17f * rank * rank + 0.02f * rank;
    float size = random_between(&random, 0.03f, 0.05f) * (0.8f + 0.6f * rank);
    float across = from_whole(x - 0.381966f * (float)cloud);
    if (fabsf(across) > 2 * size || fabsf(height - base) > size + CLOUD_EDGE)
        return -1;
    float inside = -1;
    for (int puff = 0; puff < PUFFS_PER_CLOUD; puff++) {
        float place = 2 * ((float)puff + random_between(&random, 0, 1)) / PUFFS_PER_CLOUD - 1,
              bulk = 1 - fabsf(place);
        float radius = size * (0.11f + 0.16f * bulk) * random_between(&random, 0.75f, 1.2f);
        float rise =
            0.45f * radius + size * 0.4f * bulk * bulk * (float)(puff % 2) * random_between(&random, 0.5f, 1);
        inside = float_max(inside, radius - vec_length(vec(across - place * size, height - base - rise, 0)));
    }
    return float_min(inside, height - base);
}

static float clouds(float x, float y) {
    float inside = -1;
    for (int cloud = 0; cloud < CLOUD_COUNT; cloud++)
        inside = float_max(inside, inside_cloud(cloud, x, (1 - y) / 4));
    return 0.5f + inside / CLOUD_EDGE;
}

typedef struct TextureRecipe {
    TextureFunction *function;
    int samples;
    int sizes[2][2]; /* width and height, by Detail */
} TextureRecipe;

static const TextureRecipe recipes[TEXTURE_COUNT] = {
    [TEXTURE_LIMESTONE] = {limestone, SAMPLES, {{64, 64}, {64, 64}}},
    [TEXTURE_BASALT] = {basalt, SAMPLES, {{64, 64}, {64, 64}}},
    [TEXTURE_GRATE] = {grate, SAMPLES, {{64, 64}, {64, 64}}},
    [TEXTURE_NEAR_GRATE] = {near_grate, SAMPLES, {{32, 32}, {32, 32}}},
    [TEXTURE_CLOUDS] = {clouds, 1, {{1024, 256}, {256, 64}}},
    [TEXTURE_WIRE] = {wire, SAMPLES, {{16, 16}, {16, 16}}},
    [TEXTURE_BUBBLES] = {bubbles, SAMPLES, {{32, 32}, {32, 32}}},
    [TEXTURE_ZIGZAGS] = {zigzags, SAMPLES, {{32, 32}, {32, 32}}},
    [TEXTURE_JOINTS] = {joints, SAMPLES, {{32, 32}, {32, 32}}},
    [TEXTURE_HONEYCOMB] = {honeycomb, SAMPLES, {{32, 32}, {32, 32}}},
};

Bitmap texture_generate(Arena *arena, TextureId texture, AssetDetail detail) {
    const TextureRecipe *recipe = &recipes[texture];
    int width = recipe->sizes[detail][0], height = recipe->sizes[detail][1], samples = recipe->samples;
    uint8_t *texels = ARENA_NEW(arena, uint8_t, width * height);
    for (int texel = 0; texel < width * height; texel++) {
        float sum = 0;
        for (int sample = 0; sample < samples * samples; sample++) {
            int x = texel % width * samples + sample % samples,
                y = texel / width * samples + sample / samples;
            sum += recipe->function(((float)x + 0.5f) / (float)(width * samples),
                                    ((float)y + 0.5f) / (float)(height * samples));
        }
        texels[texel] = (uint8_t)rgba_byte(sum / (float)(samples * samples));
    }
    return (Bitmap){width, height, texels};
}
