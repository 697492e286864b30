#include "n64/draw/shading.h"

static vec3s vec_of(Color color) {
    return vec(color.red, color.green, color.blue);
}

void shading_start(Shading *shading, const Thing *thing, const Daylight *daylight, const Hues *hues) {
    shading->is_lit = thing->kind == THING_MODEL;
    shading->tint = vec_of(thing->tint);
    shading->alpha = thing->tint.alpha;
    if (!shading->is_lit)
        return;
    shading->sun.sun_direction = basis_unapply(&thing->pose.basis, daylight->sun_direction);
    shading->sun.sun = vec_mul(vec_scale(daylight->sun, thing->sun), shading->tint);
    shading->up = basis_unapply(&thing->pose.basis, VEC_UP);
    shading->ambient = vec_mul(thing->light, shading->tint);
    shading->accent = vec_of(thing->accent);
    shading->glow = thing->glow;
    shading->gel_cover = thing->fill;
    if (thing->fill > 0)
        shading->gel = vec_of(hues->gels[thing->gel]);
}

static vec3s lit_color(const Shading *shading, const Swatch *swatch) {
    if (swatch->finish == FINISH_LAMP)
        return vec_mul(swatch->color, shading->accent);
    vec3s light = vec_along(vec_scale(shading->ambient, 0.9f + 0.2f * vec_dot(swatch->normal, shading->up)),
                            shading->sun.sun, daylight_catch(&shading->sun, swatch->normal));
    /* A coat spares metal, so that one can tell what is under it. */
    if (shading->gel_cover > 0 && swatch->finish != FINISH_METAL)
        return vec_mul(shading->gel, light);
    vec3s color = vec_mul(swatch->color, light);
    return swatch->finish == FINISH_DYED ? vec_mul(color, shading->accent) : color;
}

/* Nothing here is negative, and converting to a signed integer is much the quicker. */
static Rgba byte_of(float value) {
    return (Rgba)int_min((int)(value * 255), 255);
}

Rgba shading_color(const Shading *shading, const Swatch *swatch) {
    vec3s color = shading->is_lit ? lit_color(shading, swatch) : vec_mul(swatch->color, shading->tint);
    if (shading->is_lit && shading->glow > 0)
        color = vec_lerp(color, shading->accent, shading->glow);
    return byte_of(color.x) << 24 | byte_of(color.y) << 16 | byte_of(color.z) << 8 |
           byte_of(swatch->alpha * shading->alpha);
}
