#include "scene/aperture.h"

#define OPENING_TICKS 12.0f
#define LEAST_SIZE 0.02f

/* An eye hurries a portal from this distance, and has it wide open at the second. */
#define HURRIED_FROM 1.2f
#define WIDE_OPEN_WITHIN 0.3f

static float distance_to_rectangle(const Opening *opening, vec3s point) {
    vec3s beyond = vec_sub(vec_abs(transform_unapply(&opening->pose, point)),
                           vec(opening->half_width, opening->half_height, 0));
    return vec_length(vec_max(beyond, VEC_ZERO));
}

float portal_size(const Game *game, OpeningId portal, float blend, const vec3s *eyes, int eye_count) {
    float left = 1 - ((float)game->portals[portal].age_ticks + blend) / OPENING_TICKS;
    if (left < 0.01f)
        return 1;
    float size = float_max(1 - left * left * left, LEAST_SIZE);
    for (int i = 0; i < eye_count; i++) {
        float distance = distance_to_rectangle(&game->world.openings[portal], eyes[i]);
        size = float_max(size, smooth_step(HURRIED_FROM, WIDE_OPEN_WITHIN, distance));
    }
    return size;
}
