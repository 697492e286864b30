#include "rom/format/relighter.h"

#include "base/core/bytes.h"

/* Light is worked out at every so many texels, and interpolated between in fixed point. */
#define STRIDE_BITS 2
#define STRIDE (1 << STRIDE_BITS)
#define FIELD_SIZE (LIGHTMAP_MAX_WIDTH / STRIDE + 2)
#define FRACTION_BITS 8
#define CHANNEL_MAX 31
#define FAINTEST (1 << (FRACTION_BITS - 1)) /* of all three channels together */

/* What is added to the texels, on a lattice that starts at the patch's s and t of zero. */
typedef struct PatchField {
    int first[2];
    int32_t light[FIELD_SIZE][FIELD_SIZE][3];
} PatchField;

/* The points of such a lattice, in the level. */
typedef struct SamplePoints {
    const Level *level;
    const Face *face;
    int size[2];
    vec3s points[FIELD_SIZE][FIELD_SIZE];
} SamplePoints;

typedef enum Sight { SIGHT_UNKNOWN, SIGHT_BLOCKED, SIGHT_CLEAR } Sight;

Relighter relighter_start(Arena *arena, const Level *level, const RomMesh *rom_mesh) {
    Relighter relighter = {level, rom_mesh};
    int count = level_has_live_lamps(level) ? rom_mesh->patch_count : 0;
    relighter.patches = ARENA_NEW(arena, RelitPatch, count);
    for (int i = 0; i < count; i++)
        if (surface_is_stone(rom_mesh->patches[i].surface))
            relighter.patches[relighter.patch_count++].patch = (WallPatch *)&rom_mesh->patches[i];
    return relighter;
}

static void place_samples(const Relighter *relighter, const WallPatch *patch, const int first[2],
                          SamplePoints *samples) {
    samples->level = relighter->level;
    samples->face = &relighter->level->faces[patch->face];
    const RomVertex *vertex = &relighter->rom_mesh->vertices[patch->vertices.first];
    Basis axes = face_texture_axes(samples->face->plane.normal);
    for (int axis = 0; axis < 2; axis++)
        samples->size[axis] =
            ((patch->light_corner[axis] + patch->light_size[axis] + STRIDE - 2) >> STRIDE_BITS) -
            first[axis] + 1;
    float step = (float)(STRIDE << patch->light_shift);
    for (int y = 0; y < samples->size[1]; y++) {
        for (int x = 0; x < samples->size[0]; x++) {
            vec3s place =
                vec((float)(first[0] + x) * step - vertex->s, vertex->t - (float)(first[1] + y) * step, 0);
            vec3s offset = basis_apply(&axes, vec_flush(vec_scale(place, 1.0f / STONE_TEXELS_PER_METRE)));
            samples->points[y][x] =
                face_sample_point(samples->level, samples->face, vec_add(vertex->position, offset));
        }
    }
}

/* Rays cost most, so only every other point each way casts one, and those between take the mean. */
static float share_in_sight(const SamplePoints *samples, const PointLamp *lamp, int x, int y,
                            uint8_t sights[FIELD_SIZE][FIELD_SIZE]) {
    int clear = 0;
    for (int corner = 0; corner < 4; corner++) {
        int column = int_min((x + corner % 2) & ~1, samples->size[0] - 1);
        int row = int_min((y + corner / 2) & ~1, samples->size[1] - 1);
        uint8_t *sight = &sights[row][column];
        if (*sight == SIGHT_UNKNOWN)
            *sight = lamp_is_in_sight(lamp, samples->level, samples->points[row][column]) ? SIGHT_CLEAR
                                                                                          : SIGHT_BLOCKED;
        clear += *sight == SIGHT_CLEAR;
    }
    return (float)clear / 4;
}

static void add_lamp(PatchField *field, const SamplePoints *samples, vec3s albedo, const PointLamp *lamp) {
    Surface surface = lamp_surface((Surface)samples->face->surface, albedo);
    vec3s gain = vec_scale(vec_mul(albedo, lamp_gain(surface)), CHANNEL_MAX << FRACTION_BITS);
    uint8_t sights[FIELD_SIZE][FIELD_SIZE] = {{SIGHT_UNKNOWN}};
    for (int y = 0; y < samples->size[1]; y++) {
        for (int x = 0; x < samples->size[0]; x++) {
            vec3s light = vec_mul(lamp_light(lamp, samples->points[y][x], samples->face->plane.normal), gain);
            if (light.x + light.y + light.z < FAINTEST)
                continue;
            light = vec_scale(light, share_in_sight(samples, lamp, x, y, sights));
            for (int channel = 0; channel < 3; channel++)
                field->light[y][x][channel] += (int32_t)light.raw[channel];
        }
    }
}

static void measure_field(const Relighter *relighter, const LiveLamps *live, const WallPatch *patch,
                          PatchField *field) {
    SamplePoints samples;
    place_samples(relighter, patch, field->first, &samples);
    Aabb box = aabb_around(patch->centre, patch->half);
    for (int i = 0; i < live->count; i++)
        if (lamp_reaches_box(&live->lamps[i], &box) &&
            plane_distance(samples.face->plane, live->lamps[i].at) > 0)
            add_lamp(field, &samples, rgba_color(patch->color), &live->lamps[i]);
}

static void relight_row(const PatchField *field, const WallPatch *patch, int y, const uint8_t *baked,
                        uint8_t *texels, int32_t brightest[3]) {
    static const int32_t dither[2][2] = {{77, 146}, {179, 110}};
    int row = (y >> STRIDE_BITS) - field->first[1], down = y & (STRIDE - 1);
    int32_t columns[FIELD_SIZE][3];
    for (int column = 0; column < FIELD_SIZE; column++)
        for (int channel = 0; channel < 3; channel++)
            columns[column][channel] = field->light[row][column][channel] * (STRIDE - down) +
                                       field->light[row + 1][column][channel] * down;
    for (int i = 0; i < patch->light_size[0]; i++, baked += 2, texels += 2) {
        int x = patch->light_corner[0] + i, column = (x >> STRIDE_BITS) - field->first[0],
            across = x & (STRIDE - 1);
        unsigned old = be16_read(baked), bits = 1;
        for (int channel = 0, shift = 11; channel < 3; channel++, shift -= 5) {
            int32_t added =
                (columns[column][channel] * (STRIDE - across) + columns[column + 1][channel] * across) >>
                2 * STRIDE_BITS;
            int32_t value = int_min((int32_t)(old >> shift & CHANNEL_MAX) +
                                        ((added + dither[y & 1][x & 1]) >> FRACTION_BITS),
                                    CHANNEL_MAX);
            brightest[channel] = int_max(brightest[channel], value);
            bits |= (unsigned)value << shift;
        }
        be16_write(texels, (uint16_t)bits);
    }
}

void relighter_relight(Relighter *relighter, const LiveLamps *live, RelitPatch *relit, const uint8_t *baked) {
    WallPatch *patch = relit->patch;
    PatchField field = {{patch->light_corner[0] >> STRIDE_BITS, patch->light_corner[1] >> STRIDE_BITS}};
    if (relit->wanted)
        measure_field(relighter, live, patch, &field);
    uint8_t *texels = (uint8_t *)relighter->rom_mesh->texels + patch->lightmap;
    int32_t brightest[3] = {0};
    for (int i = 0; i < patch->light_size[1]; i++) {
        int start = 2 * i * patch->light_size[0];
        relight_row(&field, patch, patch->light_corner[1] + i, baked + start, texels + start, brightest);
    }
    patch->brightest =
        vec_scale(vec((float)brightest[0], (float)brightest[1], (float)brightest[2]), 1.0f / CHANNEL_MAX);
    relit->shown = relit->wanted;
    relighter->stale_count--;
}

/* Only the lamps that are before a patch count. */
static void find_stale_patches(Relighter *relighter, const LiveLamps *live) {
    relighter->hash = live->hash;
    relighter->stale_count = 0;
    for (RelitPatch *relit = relighter->patches; relit < relighter->patches + relighter->patch_count;
         relit++) {
        Aabb box = aabb_around(relit->patch->centre, relit->patch->half);
        Plane plane = relighter->level->faces[relit->patch->face].plane;
        bool is_faced = false;
        for (int i = 0; i < live->count; i++)
            is_faced |= plane_distance(plane, live->lamps[i].at) > 0;
        relit->wanted = is_faced ? live_lamps_hash(live, &box) : 0;
        relighter->stale_count += relit->wanted != relit->shown;
    }
}

RelitPatch *relighter_next(Relighter *relighter, const LiveLamps *live, vec3s eye) {
    if (relighter->hash != live->hash)
        find_stale_patches(relighter, live);
    RelitPatch *nearest = NULL;
    float least = FLOAT_HUGE;
    for (int i = 0; i < relighter->patch_count && relighter->stale_count > 0; i++) {
        RelitPatch *relit = &relighter->patches[i];
        if (relit->wanted == relit->shown)
            continue;
        float distance = vec_length_squared(vec_flush(vec_sub(relit->patch->centre, eye)));
        if (distance < least) {
            least = distance;
            nearest = relit;
        }
    }
    return nearest;
}
