/* Speeches, sounds and music on a signal, and a level's own Ogg file. */
#include <stdlib.h>
#include <unistd.h>

#include <vorbis/vorbisenc.h>

#include "audio/audio_fixture.h"
#include "base/math/trig.h"
#include "desktop/music_player.h"
#include "game/serialize/snapshot.h"
#include "host/level_files.h"
#include "host/paths.h"

#define IDLE ((PlayerInput){0})
#define FORWARD ((PlayerInput){.forward = INPUT_FULL_MOVE})
#define BACK ((PlayerInput){.forward = -INPUT_FULL_MOVE})
#define NORTH_END ", {'type': 'trigger', 'id': 'north', 'min': [0, 0, 0], 'max': [20, 3, 8]}"

TEST(a_speech_babbles_in_key_for_as_long_as_its_words_last) {
    AudioFixture *fixture = audio_fixture_open(
        HALL("", ", {'type': 'speech', 'voice': 'harp', 'text': 'Thirty-four letters take two secs?'},"
                 " {'type': 'speech', 'voice': 'silent', 'text': 'Hush.'}"));
    uint32_t semitones = 0;
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        audio_fixture_run(fixture, 1, IDLE);
        Voice voice = audio_fixture_voice(fixture, SOUND_VOICE_HARP);
        semitones |= voice.clip ? 1U << (float_round(12 * log2f(voice.pitch)) + 12) % 12 : 0;
    }
    const uint32_t scale = 1 << 0 | 1 << 2 | 1 << 5 | 1 << 7 | 1 << 9; /* A, B, D, E and F sharp */
    assert_int_equal(semitones & ~scale, 0);
    assert_at_least((float)__builtin_popcount(semitones), 3);
    int syllables = fixture->starts[SOUND_VOICE_HARP];
    assert_in_range(syllables, 12, 15);
    audio_fixture_run(fixture, 4 * TICKS_PER_SECOND, IDLE);
    assert_int_equal(fixture->starts[SOUND_VOICE_HARP] + fixture->starts[SOUND_VOICE_FLUTE], syllables);
    audio_fixture_close(fixture);
}

/* The way is 6 m to the portal and 2 m beyond it, which halves the gain. */
TEST(a_speech_or_a_sound_with_a_place_is_heard_through_a_portal) {
    AudioFixture *fixture = audio_fixture_open(
        FAR_ROOMS(FAR_PORTALS ", {'type': 'speech', 'text': 'Over here', 'at': [202, 1.6, 5]},"
                              " {'type': 'sound', 'sound': 'bell', 'at': [202, 1.6, 5], 'volume': 0.5}"));
    audio_fixture_run(fixture, TICKS_PER_SECOND, IDLE);
    assert_near(fixture->firsts[SOUND_VOICE_FLUTE].gain, 0.5f, 0.06f);
    assert_near(fixture->firsts[SOUND_STORY_BELL].gain, 0.25f, 0.03f);
    assert_vec_near(fixture->firsts[SOUND_STORY_BELL].direction, vec(-1, 0, 0), 0.05f);
    audio_fixture_close(fixture);
}

TEST(a_sound_plays_each_time_that_its_signal_turns_on_and_not_for_a_restore) {
    AudioFixture *fixture =
        audio_fixture_open(HALL("", NORTH_END ", {'type': 'sound', 'sound': 'knock', 'when': 'north'},"
                                              " {'type': 'pickup', 'at': [10, 0, 8]}"));
    char saved[4096];
    size_t size = 0;
    for (int visit = 1; visit <= 2; visit++) {
        audio_fixture_run(fixture, 50, FORWARD);
        size = snapshot_write(fixture->game, saved, sizeof saved);
        audio_fixture_run(fixture, 60, BACK);
        assert_int_equal(fixture->starts[SOUND_STORY_KNOCK], visit);
    }
    assert_null(snapshot_restore(fixture->game, saved, size));
    audio_cut(fixture->audio);
    audio_fixture_run(fixture, 5, IDLE);
    assert_true(fixture->game->entities[1].on);
    assert_int_equal(fixture->starts[SOUND_STORY_KNOCK], 2);
    assert_int_equal(fixture->starts[SOUND_PICKUP], 1);
    audio_fixture_close(fixture);
}

TEST(the_last_music_that_holds_replaces_the_one_before) {
    AudioFixture *fixture =
        audio_fixture_open(HALL("", NORTH_END ", {'type': 'music', 'track': 'silence'}, {'type': 'music', "
                                              "'track': 'danger', 'volume': 0.5, 'when': 'north'}"));
    audio_fixture_run(fixture, 10, IDLE);
    assert_int_equal(fixture->starts[SOUND_MUSIC_DANGER], 0);
    fixture->request.music_volume = 0.5f;
    audio_fixture_run(fixture, 100, FORWARD);
    assert_near(audio_fixture_voice(fixture, SOUND_MUSIC_DANGER).gain, 0.25f, 1e-6f);
    audio_fixture_run(fixture, 200, BACK);
    assert_null(audio_fixture_voice(fixture, SOUND_MUSIC_DANGER).clip);
    assert_int_equal(fixture->starts[SOUND_MUSIC], 0);
    audio_fixture_close(fixture);
}

enum { TONE_HERTZ = 440, TONE_RATE = 22050, TONE_SAMPLES = TONE_RATE / 4 };

static void write_pages(ogg_stream_state *stream, FILE *file) {
    for (ogg_page page; ogg_stream_flush(stream, &page);)
        assert_true(fwrite(page.header, (size_t)page.header_len, 1, file) &&
                    fwrite(page.body, (size_t)page.body_len, 1, file));
}

/* A quarter of a second of a sine wave at half of full scale, in the left channel alone. */
static void write_tone(const char *path) {
    vorbis_info info;
    vorbis_comment comment;
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_stream_state stream;
    ogg_packet packets[3];
    vorbis_info_init(&info);
    vorbis_comment_init(&comment);
    assert_int_equal(vorbis_encode_init_vbr(&info, 2, TONE_RATE, 0.6f), 0);
    vorbis_analysis_init(&state, &info);
    vorbis_block_init(&state, &block);
    ogg_stream_init(&stream, 1);
    vorbis_analysis_headerout(&state, &comment, &packets[0], &packets[1], &packets[2]);
    FILE *file = fopen(path, "wb");
    for (int i = 0; i < COUNT_OF(packets); i++) {
        ogg_stream_packetin(&stream, &packets[i]);
        write_pages(&stream, file);
    }
    float **channels = vorbis_analysis_buffer(&state, TONE_SAMPLES);
    for (int i = 0; i < TONE_SAMPLES; i++) {
        channels[0][i] = 0.5f * trig_sin((float)(i * TONE_HERTZ % TONE_RATE) * 360 / TONE_RATE);
        channels[1][i] = 0;
    }
    vorbis_analysis_wrote(&state, TONE_SAMPLES);
    vorbis_analysis_wrote(&state, 0);
    while (vorbis_analysis_blockout(&state, &block) == 1) {
        vorbis_analysis(&block, &packets[0]);
        ogg_stream_packetin(&stream, &packets[0]);
        write_pages(&stream, file);
    }
    assert_int_equal(fclose(file), 0);
    ogg_stream_clear(&stream);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&state);
    vorbis_comment_clear(&comment);
    vorbis_info_clear(&info);
}

static MusicFile music_of(Arena *arena, const Level *level, AudioBudget budget, SoundId *own) {
    SoundBank *bank = ARENA_NEW(arena, SoundBank, 1);
    bank_load(arena, bank, false);
    AudioScene *audio = audio_open(arena, bank, budget);
    audio_start(audio, arena, game_start(arena, level));
    VoiceList list = audio_plan(
        audio, &(AudioRequest){.music_volume = 0.5f, .listener_count = 1, .listeners = {TRANSFORM_IDENTITY}});
    *own = SOUND_NONE;
    for (int i = 0; i < list.count; i++)
        *own = list.voices[i].clip && sound_is_music(list.voices[i].clip->sound) ? list.voices[i].clip->sound
                                                                                 : *own;
    return list.music;
}

static StereoSample *render_second(Arena *arena, MusicPlayer *player, MusicFile music) {
    StereoSample *samples = ARENA_NEW(arena, StereoSample, MIXER_RATE);
    music_player_set(player, music_player_prepare(player, music.path), music.gain);
    music_player_add(player, samples, MIXER_RATE);
    return samples;
}

TEST(a_levels_own_music_loops_at_its_pitch_on_the_desktop_and_gives_way_to_its_track_on_the_n64) {
    static const char json[] = "{\"format\": 1, \"name\": \"\", \"rooms\": [{\"min\": [0, 0, 0], \"max\": "
                               "[4, 4, 4]}], \"entities\": ["
                               "{\"type\": \"player\", \"at\": [2, 0, 2]}, {\"type\": \"music\", \"file\": "
                               "\"tone.ogg\", \"track\": \"wonder\"}]}";
    Arena arena = {0};
    char folder[] = "/tmp/postern-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    const char *path = path_join(&arena, folder, "tone.ogg");
    write_tone(path);
    const Level *level =
        level_file_compile(&arena, path_join(&arena, folder, "a.json"),
                           (FileData){(char *)json, sizeof json - 1}, NULL, &(Diagnostics){0});
    assert_non_null(level);
    SoundId own;
    assert_null(music_of(&arena, level, AUDIO_BUDGET_SMALL, &own).path);
    assert_int_equal(own, SOUND_MUSIC_WONDER);
    MusicFile music = music_of(&arena, level, AUDIO_BUDGET_DEFAULT, &own);
    assert_int_equal(own, SOUND_NONE);

    MusicPlayer player = {0};
    render_second(&arena, &player, music);
    const StereoSample *samples = render_second(&arena, &player, music);
    int rises = 0;
    StereoSample power = {0};
    for (int i = 1; i < MIXER_RATE; i++) {
        rises += samples[i - 1].left < 0.03f && samples[i].left >= 0.03f;
        power.left += samples[i].left * samples[i].left / MIXER_RATE;
        power.right += samples[i].right * samples[i].right / MIXER_RATE;
    }
    assert_in_range(rises, TONE_HERTZ - 2, TONE_HERTZ + 2);
    assert_near(sqrtf(2 * power.left), 0.5f * 0.5f * 0.25f, 0.004f); /* the tone, the volume and a quarter */
    assert_at_most(power.right, power.left / 1000);
    assert_near(render_second(&arena, &player, (MusicFile){0})[MIXER_RATE - 1].left, 0, 0);

    FileData file = file_read_start(&arena, path, MUSIC_MAX_BYTES);
    for (size_t size = 0; size < file.size; size += file.size / 12) {
        MusicStream *cut = music_stream_open(file.bytes, size);
        assert_true(!cut || size > file.size / 2);
        if (cut)
            music_stream_add(cut, 1, 1, ARENA_NEW(&arena, StereoSample, MIXER_RATE / 2), MIXER_RATE / 2);
        music_stream_close(cut);
    }
    music_player_close(&player);
    assert_int_equal(unlink(path) | rmdir(folder), 0);
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_speech_babbles_in_key_for_as_long_as_its_words_last),
        cmocka_unit_test(a_speech_or_a_sound_with_a_place_is_heard_through_a_portal),
        cmocka_unit_test(a_sound_plays_each_time_that_its_signal_turns_on_and_not_for_a_restore),
        cmocka_unit_test(the_last_music_that_holds_replaces_the_one_before),
        cmocka_unit_test(
            a_levels_own_music_loops_at_its_pitch_on_the_desktop_and_gives_way_to_its_track_on_the_n64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
