/* Gel that is not on a face: blobs in flight, and coats on bodies. */
#include "scene/camera.h"
#include "scene/looks/state.h"

/* A blob is this many times as long as at rest for each metre a second, and keeps its volume. */
#define STRETCH_PER_SPEED 0.11f
#define MOST_STRETCH 2.6f

/* It swells to its full size as it leaves the pipe. */
#define SWELLING_TICKS 6.0f
#define WOBBLE 0.14f
#define WOBBLE_TICKS 22

/* A slow machine draws no more blobs than this, over all pipes. */
#define COARSE_BLOBS 24

#define COAT_COVER 0.7f

Thing blob_thing(const Looks *looks, Gel gel, vec3s at, vec3s velocity, float radius, Shine shine) {
    float speed = vec_length(velocity);
    Transform pose = {speed > FLOAT_TINY ? basis_facing(velocity, VEC_UP) : BASIS_IDENTITY, at};
    Thing thing =
        model_thing(looks, looks->low_detail ? MESH_PLAIN_BLOB : MESH_BLOB, &pose, shine, COLOR_WHITE);
    float stretch = float_min(1 + STRETCH_PER_SPEED * speed, MOST_STRETCH), width = radius / sqrtf(stretch);
    thing_scale(&thing, vec(width, width, radius * stretch));
    thing.gel = gel;
    thing.fill = 1;
    thing.tint.alpha = looks->hues->gels[gel].alpha;
    thing.translucent = thing.tint.alpha < 1;
    return thing;
}

/* Its slot gives each blob a size and a beat of its own. */
static void add_blob(const Looks *looks, EntityId pipe, int slot, float blend, ThingList *things) {
    Mote blob = mote_blended(&looks->game->world, looks->game->entities[pipe].motes[slot], blend);
    Shine shine = looks->fixtures[pipe].shine;
    if (!looks->low_detail)
        shine = shine_at(looks, blob.position);
    float age = (float)blob.age_ticks + blend;
    float size =
        float_lerp(0.8f, 1.15f, (float)(slot * 5 % 8) / 7) * float_min(0.4f + age / SWELLING_TICKS, 1);
    Thing thing = blob_thing(looks, (Gel)looks->game->level->entities[pipe].gel, blob.position, blob.velocity,
                             BLOB_RADIUS * size, shine);
    float phase = ((float)((blob.age_ticks + 7 * slot) % WOBBLE_TICKS) + blend) / WOBBLE_TICKS;
    float bulge = WOBBLE * (fabsf(4 * phase - 2) - 1);
    thing.scale = vec_mul(thing.scale, vec(1 + bulge, 1 - bulge, 1));
    thing.radius *= 1 + WOBBLE;
    things_add(things, &thing);
}

static int count_blobs(const Game *game) {
    int count = 0;
    for (EntityId id = 0; id < game->level->entity_count; id++)
        for (int slot = 0; slot < game->entities[id].mote_count; slot++)
            count += game->entities[id].motes[slot].present;
    return count;
}

/* Too many are thinned out evenly, so that every stream still shows from end to end. */
void blobs_add(const Looks *looks, float blend, ThingList *things) {
    const Game *game = looks->game;
    if (game->paint.tile_capacity == 0)
        return;
    int stride = 1;
    for (int count = looks->low_detail ? count_blobs(game) : 0; count > COARSE_BLOBS * stride;)
        stride *= 2;
    for (EntityId id = 0; id < game->level->entity_count; id++)
        for (int slot = 0; slot < game->entities[id].mote_count; slot += stride)
            if (game->level->entities[id].type == ENTITY_GEL_PIPE && game->entities[id].motes[slot].present)
                add_blob(looks, id, slot, blend, things);
}

void coat_things(ThingList *things, int first, Gel gel) {
    for (int i = first; i < things->count && gel != GEL_WATER; i++) {
        Thing *thing = &things->items[i];
        if (thing->kind == THING_MODEL) {
            thing->gel = gel;
            thing->fill = COAT_COVER;
        }
    }
}
