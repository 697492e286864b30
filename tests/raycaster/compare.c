#include "raycaster/caster.h"

/* A doubtful pixel is cast again on a grid that reaches this many steps each way. */
#define STEPS 2
#define SAMPLES ((2 * STEPS + 1) * (2 * STEPS + 1))

#define FINE_STEPS 12

typedef struct Judge {
    const Caster *caster;
    const Photo *photo;
    Place camera;
    double focal;
    double color_tolerance, edge_tolerance, oval_tolerance;
    bool overpaints;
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
                   (double)tolerance.oval,
                   tolerance.overpaints};
}

static Point ray_at(const Judge *judge, double x, double y) {
    Point local = {x + 0.5 - judge->photo->width / 2.0, judge->photo->height / 2.0 - y - 0.5, judge->focal};
    return direction_from(&judge->camera, local);
}

static void cast_at(const Judge *judge, double x, double y, Shortfall shortfall, RayResult *result) {
    caster_cast(judge->caster, judge->camera.at, ray_at(judge, x, y), judge->photo->depth, shortfall, result);
}

static double channel(double place, double low, double size) {
    return 255 * fmin(fmax((place - low) / size, 0), 1);
}

static Point color_at(const Caster *caster, Point point) {
    return (Point){channel(point.x, caster->low.x, caster->size.x),
                   channel(point.y, caster->low.y, caster->size.y),
                   channel(point.z, caster->low.z, caster->size.z)};
}

static Point color_of(const Caster *caster, const RayResult *result) {
    return result->facet ? color_at(caster, result->point) : (Point){0};
}

static bool is_between(double value, double a, double b, double tolerance) {
    return value >= fmin(a, b) - tolerance && value <= fmax(a, b) + tolerance;
}

static bool color_is_between(const Judge *judge, Point color, Point a, Point b) {
    double tolerance = judge->color_tolerance;
    return is_between(color.x, a.x, b.x, tolerance) && is_between(color.y, a.y, b.y, tolerance) &&
           is_between(color.z, a.z, b.z, tolerance);
}

static bool matches_surface(const Judge *judge, Point color, const RayResult *result) {
    Point expected = color_of(judge->caster, result);
    return color_is_between(judge, color, expected, expected);
}

static bool matches_box(const Judge *judge, Point color, const RayResult *result) {
    for (const Stretch *part = result->stretches; part < result->stretches + result->stretch_count; part++)
        if (color_is_between(judge, color, color_at(judge->caster, part->from),
                             color_at(judge->caster, part->to)))
            return true;
    return false;
}

/* On a surface seen edge on, the colour changes much between samples. Anything between two that met the same
 * facet is on that facet. */
static bool matches_nearby(const Judge *judge, Point color, int x, int y, Shortfall shortfall) {
    RayResult samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        int column = i % (2 * STEPS + 1) - STEPS, row = i / (2 * STEPS + 1) - STEPS;
        RayResult *sample = &samples[i];
        cast_at(judge, x + judge->edge_tolerance * column / STEPS, y + judge->edge_tolerance * row / STEPS,
                shortfall, sample);
        if (matches_box(judge, color, sample))
            return true;
        for (const RayResult *other = samples; other <= sample; other++)
            if (other->facet == sample->facet && other->solid == sample->solid &&
                other->depth == sample->depth &&
                color_is_between(judge, color, color_of(judge->caster, other),
                                 color_of(judge->caster, sample)))
                return true;
    }
    return false;
}

/* The colours of the sighted face's plane, from that sighting to the corners of the pixel at (x, y). Where a
 * corner is past the plane's horizon they have no bound but the face's own. */
static bool matches_plane(const Judge *judge, Point color, int x, int y, const RayResult *result) {
    const Facet *facet = result->facet;
    Point low = color_of(judge->caster, result), high = low;
    for (int corner = 0; corner < 4 && !result->solid; corner++) {
        Point from = judge->camera.at, way = ray_at(judge, x + (corner & 1) - 0.5, y + (corner >> 1) - 0.5);
        for (int i = 0; i < result->depth; i++) {
            from = point_through(result->openings[i], from);
            way = direction_through(result->openings[i], way);
        }
        double closing = -dot(way, facet->normal), height = dot(minus(from, result->point), facet->normal);
        for (int i = 0; i < (closing > 0 ? 1 : facet->count); i++) {
            Point own =
                color_at(judge->caster, closing > 0 ? plus(from, way, height / closing) : facet->corners[i]);
            low = (Point){fmin(low.x, own.x), fmin(low.y, own.y), fmin(low.z, own.z)};
            high = (Point){fmax(high.x, own.x), fmax(high.y, own.y), fmax(high.z, own.z)};
        }
    }
    return color_is_between(judge, color, low, high);
}

static bool is_overpainted(const Judge *judge, Point color, int x, int y, Shortfall shortfall) {
    for (int row = -FINE_STEPS; row <= FINE_STEPS; row++)
        for (int column = -FINE_STEPS; column <= FINE_STEPS; column++) {
            RayResult sample;
            cast_at(judge, x + judge->edge_tolerance * column / FINE_STEPS,
                    y + judge->edge_tolerance * row / FINE_STEPS, shortfall, &sample);
            if (sample.facet && sample.depth <= RAY_RESULT_MAX_OPENINGS &&
                matches_plane(judge, color, x, y, &sample))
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
    RayResult result;
    cast_at(judge, x, y, (Shortfall){0}, &result);
    verdict->through += result.depth > 0;
    verdict->bodies += result.solid != NULL;
    verdict->duplicates += result.solid && result.solid->is_duplicate;
    verdict->escaped += result.escaped;
    verdict->deepest = result.depth > verdict->deepest ? result.depth : verdict->deepest;

    if (matches_surface(judge, color, &result))
        return;
    if (matches_box(judge, color, &result)) {
        verdict->allowed++;
        return;
    }
    for (int step = 0; step <= STEPS; step++) {
        Shortfall shortfall = {judge->oval_tolerance * step / STEPS,
                               judge->edge_tolerance * step / STEPS / 2};
        if (matches_nearby(judge, color, x, y, shortfall))
            return;
    }
    const Shortfall openings[] = {{0, 0}, {judge->oval_tolerance, judge->edge_tolerance / 2}};
    for (int i = 0; judge->overpaints && i < COUNT_OF(openings); i++)
        if (is_overpainted(judge, color, x, y, openings[i])) {
            verdict->overpainted++;
            return;
        }
    if (verdict->wrong++ == 0) {
        verdict->wrong_x = x;
        verdict->wrong_y = y;
        write_color(color_of(judge->caster, &result), verdict->expected);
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
            RayResult result;
            cast_at(&judge, x, y, (Shortfall){0}, &result);
            write_color(color_of(caster, &result), pixels + 3 * (y * photo->width + x));
        }
    }
}

/* What the light does to the surface at a place in the picture. */
static Lit light_at(const Judge *judge, const CasterLight *light, double x, double y, double margin,
                    RayResult *result) {
    cast_at(judge, x, y, (Shortfall){0}, result);
    if (!result->facet || result->stretch_count > 0)
        return LIT_PERHAPS;
    if (result->facet->is_sky)
        return LIT_NO;
    Point normal =
        result->solid ? direction_from(&result->solid->place, result->facet->normal) : result->facet->normal;
    return caster_light_near(judge->caster, light, result->point, normal, margin);
}

/* A pixel may mix the surfaces that meet in it, so a doubtful one is tried at its corners too. */
static bool is_on_edge(const Judge *judge, const CasterLight *light, int x, int y, double margin,
                       Lit middle) {
    RayResult result;
    for (int i = 0; i < 4; i++)
        if (light_at(judge, light, x + (i % 2 ? 0.5 : -0.5), y + (i / 2 ? 0.5 : -0.5), margin, &result) !=
            middle)
            return true;
    return false;
}

LightVerdict caster_compare_light(const Caster *caster, const CasterLight *light, const Photo *photo,
                                  const uint8_t *unlit, float margin) {
    Judge judge = judge_of(caster, photo, (Tolerance){0});
    LightVerdict verdict = {0};
    for (int pixel = 0; pixel < photo->width * photo->height; pixel++) {
        int x = pixel % photo->width, y = pixel / photo->width;
        int gain = photo->pixels[3 * (ptrdiff_t)pixel] - unlit[3 * (ptrdiff_t)pixel];
        bool is_brighter = gain > 1;
        RayResult result;
        Lit lit = light_at(&judge, light, x, y, 0, &result);
        if (lit == LIT_YES && is_brighter) {
            verdict.lit += !result.solid;
            verdict.lit_bodies += result.solid != NULL;
            verdict.lit_through += result.depth > 0;
        }

        /* A body's own lamps take no light. */
        bool is_wrong =
            lit == LIT_YES ? !is_brighter && !result.solid : lit == LIT_NO && (gain > 1 || gain < -1);
        if (!is_wrong || light_at(&judge, light, x, y, (double)margin, &result) != lit ||
            is_on_edge(&judge, light, x, y, (double)margin, lit))
            continue;
        if (verdict.wrong++ == 0) {
            verdict.wrong_x = x;
            verdict.wrong_y = y;
        }
    }
    return verdict;
}
