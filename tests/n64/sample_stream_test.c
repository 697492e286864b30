#include "n64/sound/sample_stream.h"
#include "support/testing.h"

#define PASS_SAMPLES 440
#define PASSES 40
#define UNIT (1U << STREAM_FRACTION_BITS)

/* Each sample of the clip is its own index. */
static void fill(SampleStream *stream, int length, int least, bool is_greedy) {
    const StreamFill copy = stream_fill(stream, least, is_greedy);
    assert_true(copy.count > 0 && copy.count <= STREAM_WINDOW_SAMPLES && copy.first + copy.count <= length);
    for (int i = 0; i < copy.count; i++)
        copy.window[i] = (int16_t)(copy.first + i);
}

/* Plays as the mixer does, filling ahead after every `period`th pass, and returns how many samples came out.
 */
static int play(SoundId sound, int length, uint32_t step, int period) {
    static int16_t windows[2][STREAM_WINDOW_SAMPLES];
    const SoundClip clip = {.sound = sound, .length = length};
    SampleStream stream = {{windows[0], windows[1]}};
    stream_start(&stream, &clip);
    int total = 0;
    for (int pass = 1; pass <= PASSES; pass++) {
        int runs = 0;
        for (int done = 0; done < PASS_SAMPLES && stream.clip;) {
            if (stream_samples_left(&stream) <= 0 && stream_wants_fill(&stream))
                fill(&stream, length, (int)(step * (uint32_t)(PASS_SAMPLES - done) / UNIT) + 3, false);
            const StreamRun run = stream_take(&stream, step, PASS_SAMPLES - done);
            for (uint32_t i = 0; i < (uint32_t)run.count; i++, total++)
                assert_int_equal(run.window[(run.position + i * step) / UNIT],
                                 (uint64_t)total * step / UNIT % (uint64_t)length);
            done += run.count;
            runs += run.count > 0;
        }
        assert_true(runs <= 2); /* a third would overwrite a window that the RSP has yet to read */
        if (pass % period == 0 && stream_wants_fill(&stream))
            fill(&stream, length, 0, true);
    }
    return total;
}

static const int lengths[] = {STREAM_MAX_PASS_SAMPLES, 1001, 2048, 2049, 2747, 4097, 9000};
static const uint32_t steps[] = {UNIT * 2 / 3, UNIT, UNIT + 1234, UNIT * 3 / 2};
static const int periods[] = {1, 7, PASSES};

TEST(a_loop_repeats_with_no_gap_however_seldom_it_is_filled_ahead) {
    assert_true(sound_is_loop(SOUND_COUNT - 1));
    for (int i = 0; i < COUNT_OF(lengths); i++)
        for (int k = 0; k < COUNT_OF(steps); k++)
            for (int m = 0; m < COUNT_OF(periods); m++)
                assert_int_equal(play(SOUND_COUNT - 1, lengths[i], steps[k], periods[m]),
                                 PASSES * PASS_SAMPLES);
}

TEST(a_one_shot_plays_to_its_last_sample_and_ends) {
    assert_int_equal(play(SOUND_FIRST, 1, UNIT, 1), 1);
    for (int i = 0; i < COUNT_OF(lengths); i++)
        for (int k = 0; k < COUNT_OF(steps); k++)
            for (int m = 0; m < COUNT_OF(periods); m++)
                assert_int_equal(play(SOUND_FIRST, lengths[i], steps[k], periods[m]),
                                 ((uint32_t)lengths[i] * UNIT + steps[k] - 1) / steps[k]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_repeats_with_no_gap_however_seldom_it_is_filled_ahead),
        cmocka_unit_test(a_one_shot_plays_to_its_last_sample_and_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
