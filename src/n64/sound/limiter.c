#include "n64/sound/limiter.h"

#include <stdlib.h>

#include "base/math/scalar.h"

#define UNIT 4096
#define FULL_GAIN (LIMITER_GAIN * UNIT)

/* A little under full scale, for the converter's filter to overshoot into. */
#define CEILING (30000 * UNIT)

/* For each sample. At 11,025 a second, the gain is back from 1 within 0.3 s. */
#define RELEASE 4

_Static_assert((LIMITER_GAIN & (LIMITER_GAIN - 1)) == 0, "the gain is a shift, for both channels at once");

/* Whether both channels are within about an eighth of full scale, as nearly all samples are. */
static bool is_quiet(uint32_t sample) {
    return ((sample + 0x10001000U) & 0xe000e000U) == 0;
}

/* The gain falls at once to what a peak allows, and then recovers steadily. */
void limiter_amplify(PeakLimiter *limiter, uint32_t *samples, int count) {
    int32_t gain = FULL_GAIN - limiter->reduction;
    for (uint32_t *sample = samples; sample < samples + count; sample++) {
        const uint32_t both = *sample;
        if (gain == FULL_GAIN && is_quiet(both)) {
            *sample = both * LIMITER_GAIN & ~((LIMITER_GAIN - 1U) << 16);
            continue;
        }
        int32_t left = (int16_t)(both >> 16), right = (int16_t)both;
        int32_t peak = int_max(abs(left), abs(right));
        gain = int_min(gain + RELEASE, FULL_GAIN);
        if (peak > CEILING / FULL_GAIN && peak * gain > CEILING)
            gain = CEILING / peak;
        *sample = (uint32_t)(left * gain / UNIT) << 16 | (uint16_t)(right * gain / UNIT);
    }
    limiter->reduction = FULL_GAIN - gain;
}
