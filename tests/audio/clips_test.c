/* The waveforms in both banks. */
#include "audio/audio_fixture.h"
#include "host/files.h"

typedef void Check(const SoundClip *clip, const char *file);

static void check_every_clip(Check *check) {
    for (int is_fine = 0; is_fine < 2; is_fine++) {
        Arena arena = {0};
        SoundBank bank;
        const char *file = bank_load(&arena, &bank, is_fine);
        assert_true(bank.clip_count >= SOUND_COUNT - SOUND_FIRST);
        for (int i = 0; i < bank.clip_count; i++)
            check(&bank.clips[i], file);
        arena_release(&arena);
    }
}

#define assert_clip_between(clip, value, low, high)                                                          \
    check_between(sound_name((clip)->sound), value, low, high, __FILE__, __LINE__)

/* Round and round, from any index down to minus its length. */
static float sample_at(const SoundClip *clip, const char *file, int index) {
    return (float)sound_clip_sample(clip, file, (index + clip->length) % clip->length) / SOUND_FULL_SCALE;
}

static float peak_between(const SoundClip *clip, const char *file, int first, int end) {
    float peak = 0;
    for (int i = first; i < end; i++)
        peak = float_max(peak, fabsf(sample_at(clip, file, i)));
    return peak;
}

static void check_peak(const SoundClip *clip, const char *file) {
    assert_clip_between(clip, peak_between(clip, file, 0, clip->length), 0.01f, 0.91f);
}

TEST(every_clip_can_be_heard_and_none_clips) {
    check_every_clip(check_peak);
}

static void check_offset(const SoundClip *clip, const char *file) {
    float sum = 0;
    for (int i = 0; i < clip->length; i++)
        sum += sample_at(clip, file, i);
    assert_clip_between(clip, sum / (float)clip->length, -0.001f, 0.001f);
}

TEST(no_clip_sits_off_zero) {
    check_every_clip(check_offset);
}

static void check_ends(const SoundClip *clip, const char *file) {
    if (sound_is_loop(clip->sound))
        return;
    assert_clip_between(clip, sample_at(clip, file, 0), 0, 0);
    assert_clip_between(clip, sample_at(clip, file, -1), 0, 0);
    float last_peak = peak_between(clip, file, -clip->rate / 50, 0);
    assert_clip_between(clip, last_peak / peak_between(clip, file, 0, clip->length), 0, 0.02f);
}

TEST(a_one_shot_starts_from_silence_and_dies_away) {
    check_every_clip(check_ends);
}

/* A click is a jump or a kink, and either stands out in the second difference. */
static float kink_at(const SoundClip *clip, const char *file, int index) {
    return fabsf(sample_at(clip, file, index - 1) - 2 * sample_at(clip, file, index) +
                 sample_at(clip, file, index + 1));
}

/* The kink at the join, against the root mean square of those within 10 ms. */
static float click_at_join(const SoundClip *clip, const char *file) {
    int reach = clip->rate / 100;
    float sum = 0;
    for (int i = 1; i <= reach; i++)
        sum += powf(kink_at(clip, file, i), 2) + powf(kink_at(clip, file, -1 - i), 2);
    return float_max(kink_at(clip, file, -1), kink_at(clip, file, 0)) / sqrtf(sum / (float)(2 * reach));
}

#define MAX_CLICK 3.5f

static void check_join(const SoundClip *clip, const char *file) {
    if (sound_is_loop(clip->sound))
        assert_clip_between(clip, click_at_join(clip, file), 0, MAX_CLICK);
}

TEST(no_loop_clicks_where_it_joins) {
    check_every_clip(check_join);
}

TEST(a_loop_that_is_cut_short_would_be_caught) {
    Arena arena = {0};
    SoundBank bank;
    const char *file = bank_load(&arena, &bank, true);
    SoundClip cut = bank.clips[bank.takes[SOUND_BRIDGE].first];
    cut.length -= 5;
    assert_at_least(click_at_join(&cut, file), MAX_CLICK);
    arena_release(&arena);
}

TEST(the_rom_has_one_rate_and_a_bank_of_at_most_5_mib) {
    Arena arena = {0};
    SoundBank bank;
    bank_load(&arena, &bank, false);
    for (const SoundClip *clip = bank.clips; clip < bank.clips + bank.clip_count; clip++) {
        assert_int_equal(clip->rate, SOUND_COARSE_RATE);
        assert_int_equal(clip->offset % 2, 0);
        assert_true(clip->offset + 2 * clip->length <= 5 * 1024 * 1024);
    }
    arena_release(&arena);
}

TEST(a_damaged_bank_is_refused_or_stays_within_its_file) {
    Arena arena = {0};
    SoundBank bank;
    FileData file = file_read(&arena, COARSE_BANK, INT32_MAX);
    assert_false(sound_bank_read(&bank, file.bytes, 7));
    assert_false(sound_bank_read(&bank, file.bytes, file.size / 2));
    for (int i = 0; i < SOUND_BANK_DIRECTORY_BYTES; i++) {
        file.bytes[i] = (char)~file.bytes[i];
        bool is_read = sound_bank_read(&bank, file.bytes, file.size);
        assert_true(!is_read || i >= 8);
        for (SoundId sound = SOUND_FIRST; is_read && sound < SOUND_COUNT; sound++) {
            const SoundClip *clip = &bank.clips[bank.takes[sound].first];
            assert_int_equal(clip->sound, sound);
            assert_in_range(clip->offset + 2 * clip->length, 2, file.size);
        }
        file.bytes[i] = (char)~file.bytes[i];
    }
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_clip_can_be_heard_and_none_clips),
        cmocka_unit_test(no_clip_sits_off_zero),
        cmocka_unit_test(a_one_shot_starts_from_silence_and_dies_away),
        cmocka_unit_test(no_loop_clicks_where_it_joins),
        cmocka_unit_test(a_loop_that_is_cut_short_would_be_caught),
        cmocka_unit_test(the_rom_has_one_rate_and_a_bank_of_at_most_5_mib),
        cmocka_unit_test(a_damaged_bank_is_refused_or_stays_within_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
