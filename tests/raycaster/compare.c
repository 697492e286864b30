#include "raycaster/caster.h"

/* A doubtful pixel is cast again on a grid that reaches this many steps each way. */
#define STEPS 2
#define SAMPLES ((2 * STEPS + 1) * (2 * STEPS + 1))

typedef struct Judge {
    const Caster *caster;
    const Photo *photo;
    Place camera;
    double focal;
    double color_tolerance, edge_tolerance, oval_tolerance;
} Judge;

static double radians(float degrees) {
    return (double)degrees * acos(-1) / 180;
}

static Judge judge_of(const Caster *caster, const Photo *photo, Tolerance tolerance) {
    double yaw = radians(photo->angles.yaw), pitch = radians(photo->angles.pitch);
    double roll = radians(photo->angles.roll);
    Point ahead = {sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)};
    Point level_right = {cos(yaw), 0, sin(yaw)};
    Point up = plus(plus((Point){0}, cross(level_right, ahead), cos(roll)), level_right, sin(roll));
    return (Judge){caster,
                   photo,
                   {point_of(photo->eye), cross(ahead, up), up, ahead},
                   photo->height / 2.0 / tan(radians(photo->field_of_view) / 2),
                   (double)tolerance.color,
                   (double)tolerance.edge,
                   (double)tolerance.oval};
}

static void cast_at(const Judge *judge, double x, double y, Shortfall shortfall, Sighting *sighting) {
    Point local = {x + 0.5 - judge->photo->width / 2.0, judge->photo->height / 2.0 - y - 0.5, judge->focal};
    caster_cast(judge->caster, judge->camera.at, direction_from(&judge->camera, local), judge->photo->depth,
                shortfall, sighting);
}

static double channel(double place, double low, double size) {
    return 255 * fmin(fmax((place - low) / size, 0), 1);
}

static Point color_at(const Caster *caster, Point point) {
    return (Point){channel(point.x, caster->low.x, caster->size.x),
                   channel(point.y, caster->low.y, caster->size.y),
                   channel(point.z, caster->low.z, caster->size.z)};
}

static Point color_of(const Caster *caster, const Sighting *sighting) {
    return sighting->facet ? color_at(caster, sighting->point) : (Point){0};
}

static bool is_between(double value, double a, double b, double tolerance) {
    return value >= fmin(a, b) - tolerance && value <= fmax(a, b) + tolerance;
}

static bool color_is_between(const Judge *judge, Point color, Point a, Point b) {
    double tolerance = judge->color_tolerance;
    return is_between(color.x, a.x, b.x, tolerance) && is_between(color.y, a.y, b.y, tolerance) &&
           is_between(color.z, a.z, b.z, tolerance);
}

static bool matches_surface(const Judge *judge, Point color, const Sighting *sighting) {
    Point expected = color_of(judge->caster, sighting);
    return color_is_between(judge, color, expected, expected);
}

static bool matches_box(const Judge *judge, Point color, const Sighting *sighting) {
    for (const Stretch *part = sighting->stretches; part < sighting->stretches + sighting->stretch_count;
         part++)
        if (color_is_between(judge, color, color_at(judge->caster, part->from),
                             color_at(judge->caster, part->to)))
            return true;
    return false;
}

/* On a surface seen edge on, the colour changes much between samples. Anything between two that met the same
 * facet is on that facet. */
static bool matches_nearby(const Judge *judge, Point color, int x, int y, Shortfall shortfall) {
    Sighting samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        int column = i % (2 * STEPS + 1) - STEPS, row = i / (2 * STEPS + 1) - STEPS;
        Sighting *sample = &samples[i];
        cast_at(judge, x + judge->edge_tolerance * column / STEPS, y + judge->edge_tolerance * row / STEPS,
                shortfall, sample);
        if (matches_box(judge, color, sample))
            return true;
        for (const Sighting *other = samples; other <= sample; other++)
            if (other->facet == sample->facet && other->solid == sample->solid &&
                other->depth == sample->depth &&
                color_is_between(judge, color, color_of(judge->caster, other),
                                 color_of(judge->caster, sample)))
                return true;
    }
    return false;
}

static void write_color(Point color, uint8_t *bytes) {
    bytes[0] = (uint8_t)lround(color.x);
    bytes[1] = (uint8_t)lround(color.y);
    bytes[2] = (uint8_t)lround(color.z);
}

static void judge_pixel(const Judge *judge, int x, int y, Verdict *verdict) {
    const uint8_t *bytes = judge->photo->pixels + 3 * (y * judge->photo->width + x);
    Point color = {bytes[0], bytes[1], bytes[2]};
    Sighting sighting;
    cast_at(judge, x, y, (Shortfall){0}, &sighting);
    verdict->through += sighting.depth > 0;
    verdict->bodies += sighting.solid != NULL;
    verdict->duplicates += sighting.solid && sighting.solid->is_duplicate;
    verdict->escaped += sighting.escaped;
    verdict->deepest = sighting.depth > verdict->deepest ? sighting.depth : verdict->deepest;

    if (matches_surface(judge, color, &sighting))
        return;
    if (matches_box(judge, color, &sighting)) {
        verdict->allowed++;
        return;
    }
    for (int step = 0; step <= STEPS; step++) {
        Shortfall shortfall = {judge->oval_tolerance * step / STEPS,
                               judge->edge_tolerance * step / STEPS / 2};
        if (matches_nearby(judge, color, x, y, shortfall))
            return;
    }
    if (verdict->wrong++ == 0) {
        verdict->wrong_x = x;
        verdict->wrong_y = y;
        write_color(color_of(judge->caster, &sighting), verdict->expected);
    }
}

Verdict caster_compare(const Caster *caster, const Photo *photo, Tolerance tolerance) {
    Judge judge = judge_of(caster, photo, tolerance);
    Verdict verdict = {0};
    for (int y = 0; y < photo->height; y++)
        for (int x = 0; x < photo->width; x++)
            judge_pixel(&judge, x, y, &verdict);
    return verdict;
}

void caster_paint(const Caster *caster, const Photo *photo, uint8_t *pixels) {
    Judge judge = judge_of(caster, photo, (Tolerance){0});
    for (int y = 0; y < photo->height; y++) {
        for (int x = 0; x < photo->width; x++) {
            Sighting sighting;
            cast_at(&judge, x, y, (Shortfall){0}, &sighting);
            write_color(color_of(caster, &sighting), pixels + 3 * (y * photo->width + x));
        }
    }
}
