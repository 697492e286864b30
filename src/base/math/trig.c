#include "base/math/trig.h"

#include "base/math/scalar.h"

/* The sine of `degrees` plus `quarters` right angles, 0 or 1. Taylor series converge fast within 45 degrees.
 */
static float sine_turned(float degrees, int quarters) {
    if (degrees == 0)
        return (float)quarters;
    int32_t nearest = float_round(degrees / 90);
    float x = float_flush((degrees - 90 * (float)nearest) * TRIG_RADIANS_PER_DEGREE);
    float x2 = x * x;
    uint32_t quadrant = (uint32_t)(nearest + quarters) % 4;
    float value =
        quadrant % 2 == 0
            ? x + x * x2 * (-1.0f / 6 + x2 * (1.0f / 120 + x2 * (-1.0f / 5040 + x2 * (1.0f / 362880))))
            : 1 + x2 * (-0.5f + x2 * (1.0f / 24 + x2 * (-1.0f / 720 + x2 * (1.0f / 40320))));
    return quadrant < 2 ? value : 0 - value;
}

float trig_sin(float degrees) {
    return sine_turned(degrees, 0);
}

float trig_cos(float degrees) {
    return sine_turned(degrees, 1);
}

/* The angle of a `slope` in [0, 1]. Beyond 22.5 degrees the series would converge slowly, so the angle is
 * measured from 45. */
static float arctangent(float slope) {
    bool steep = slope > 0.41421356f;
    float x = float_flush(steep ? (slope - 1) / (slope + 1) : slope);
    float x2 = x * x;
    float series = 0;
    for (int power = 15; power >= 1; power -= 2)
        series = 1 / (float)power - x2 * series;
    return (steep ? 45.0f : 0.0f) + x * series / TRIG_RADIANS_PER_DEGREE;
}

float trig_atan2(float y, float x) {
    float run = fabsf(float_flush(x));
    float rise = fabsf(float_flush(y));
    if (run == 0 && rise == 0)
        return 0;
    float angle = rise <= run ? arctangent(rise / run) : 90 - arctangent(run / rise);
    if (x < 0)
        angle = 180 - angle;
    return y < 0 && angle < 180 ? 0 - angle : angle;
}

float trig_wrap(float degrees) {
    float wrapped = degrees - 360 * (float)float_round(degrees / 360);
    if (wrapped <= -180)
        return wrapped + 360;
    return wrapped > 180 ? wrapped - 360 : wrapped;
}
