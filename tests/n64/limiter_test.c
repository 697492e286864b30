/* The gain and the peak limiter on the ROM's mixed sound. */
#include "n64/sound/limiter.h"

#include "assets/sound_bank.h"
#include "base/math/trig.h"
#include "support/testing.h"

/* A buffer of 40 ms holds ten periods. */
#define COUNT (SOUND_COARSE_RATE / 25)
#define DEGREES_PER_SAMPLE (3600.0f * 25 / SOUND_COARSE_RATE)

static float wave_at(int index) {
    return trig_sin(DEGREES_PER_SAMPLE * (float)index);
}

/* The right channel is the left one, inverted and half as loud. Returns the left's peak. */
static float amplify_tone(PeakLimiter *limiter, float amplitude, uint32_t samples[COUNT]) {
    for (int i = 0; i < COUNT; i++) {
        int left = float_round(amplitude * wave_at(i));
        samples[i] = (uint32_t)left << 16 | (uint16_t)(-left / 2);
    }
    limiter_amplify(limiter, samples, COUNT);
    float peak = 0;
    for (int i = 0; i < COUNT; i++) {
        float left = (int16_t)(samples[i] >> 16), right = (int16_t)samples[i];
        assert_near(right, -left / 2, LIMITER_GAIN);
        peak = float_max(peak, fabsf(left));
    }
    return peak;
}

TEST(a_quiet_sound_gains_twelve_decibels) {
    uint32_t samples[COUNT];
    assert_near(20 * log10f(amplify_tone(&(PeakLimiter){0}, 1000, samples) / 1000), 12, 0.1f);
}

TEST(a_sound_at_full_scale_keeps_its_shape_and_the_gain_then_recovers) {
    PeakLimiter limiter = {0};
    uint32_t samples[COUNT];
    amplify_tone(&limiter, INT16_MAX, samples);
    float peak = amplify_tone(&limiter, INT16_MAX, samples);
    assert_between(peak, 0.85f * INT16_MAX, 0.95f * INT16_MAX);
    for (int i = 0; i < COUNT; i++)
        assert_near((int16_t)(samples[i] >> 16), peak * wave_at(i), 0.03f * peak);
    for (int buffer = 0; buffer < 10; buffer++)
        peak = amplify_tone(&limiter, 1000, samples);
    assert_near(peak, 4000, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quiet_sound_gains_twelve_decibels),
        cmocka_unit_test(a_sound_at_full_scale_keeps_its_shape_and_the_gain_then_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
