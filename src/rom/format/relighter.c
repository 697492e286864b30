#include "rom/format/relighter.h"

#include "base/core/bytes.h"

/* Rays are cast from every so many texels, and the light is interpolated between in fixed point. */
#define STRIDE_BITS 2
#define STRIDE (1 << STRIDE_BITS)
#define FIELD_SIZE (LIGHTMAP_MAX_WIDTH / STRIDE + 2)
#define FRACTION_BITS 8
#define CHANNEL_MAX 31

/* What is added to the texels, on a lattice that starts at the patch's s and t of zero. */
typedef struct LampField {
    int first[2];
    int32_t light[FIELD_SIZE][FIELD_SIZE][3];
} LampField;

Relighter relighter_start(Arena *arena, const Level *level, const RomMesh *rom_mesh) {
    Relighter relighter = {level, rom_mesh};
    int count = level_has_live_lamps(level) ? rom_mesh->patch_count : 0;
    relighter.patches = ARENA_NEW(arena, RelitPatch, count);
    for (int i = 0; i < count; i++)
        if (surface_is_stone(rom_mesh->patches[i].surface))
            relighter.patches[relighter.patch_count++].patch = (WallPatch *)&rom_mesh->patches[i];
    return relighter;
}

static void measure_field(const Relighter *relighter, const LiveLamps *live, const WallPatch *patch,
                          LampField *field) {
    const Face *face = &relighter->level->faces[patch->face];
    const RomVertex *vertex = &relighter->rom_mesh->vertices[patch->vertices.first];
    Basis axes = face_texture_axes(face->plane.normal);
    vec3s gain = vec_scale(
        vec_mul(rgba_color(surface_color((Surface)patch->surface)), lamp_gain((Surface)patch->surface)),
        CHANNEL_MAX << FRACTION_BITS);
    int last[2];
    for (int axis = 0; axis < 2; axis++)
        last[axis] = (patch->light_corner[axis] + patch->light_size[axis] + STRIDE - 2) >> STRIDE_BITS;
    for (int y = field->first[1]; y <= last[1]; y++) {
        for (int x = field->first[0]; x <= last[0]; x++) {
            float s = (float)(x * STRIDE << patch->light_shift),
                  t = (float)(y * STRIDE << patch->light_shift);
            vec3s place =
                vec((s - vertex->s) / STONE_TEXELS_PER_METRE, (vertex->t - t) / STONE_TEXELS_PER_METRE, 0);
            vec3s point = vec_add(vertex->position, basis_apply(&axes, vec_flush(place)));
            vec3s light = vec_mul(live_lamps_light_face(live, relighter->level, face, point), gain);
            for (int channel = 0; channel < 3; channel++)
                field->light[y - field->first[1]][x - field->first[0]][channel] =
                    (int32_t)float_min(light.raw[channel], CHANNEL_MAX << FRACTION_BITS);
        }
    }
}

static void relight_row(const LampField *field, const WallPatch *patch, int y, const uint8_t *baked,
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
    LampField field = {{patch->light_corner[0] >> STRIDE_BITS, patch->light_corner[1] >> STRIDE_BITS}};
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
        float distance = vec_length_squared(vec_flush(vec_sub(relit->patch->centre, eye)));
        if (relit->wanted != relit->shown && distance < least) {
            least = distance;
            nearest = relit;
        }
    }
    return nearest;
}
