#include "desktop/audio_device.h"

#include <SDL.h>

#include "desktop/music_player.h"
#include "host/os.h"

#define BUFFER_SAMPLES 1024

/* A search for a device can cost a frame, so each failure doubles the wait before the next. */
#define FIRST_RETRY_SECONDS 0.5f
#define LAST_RETRY_SECONDS 16.0f

struct AudioDevice {
    Mixer *mixer;
    MusicPlayer music;
    bool has_driver;
    SDL_AudioDeviceID id; /* or 0 */
    int output_count;     /* that the driver listed in the last frame */
    float seconds_since_search, retry_seconds;
};

static void fill_buffer(void *context, Uint8 *buffer, int size) {
    AudioDevice *audio = context;
    StereoSample *samples = SDL_memset(buffer, 0, (size_t)size);
    music_player_add(&audio->music, samples, size / (int)sizeof *samples);
    mixer_render_over(audio->mixer, samples, size / (int)sizeof *samples);
}

static int count_outputs(const AudioDevice *audio) {
    return audio->has_driver ? SDL_GetNumAudioDevices(0) : 0;
}

static void disconnect(AudioDevice *audio) {
    if (audio->id)
        SDL_CloseAudioDevice(audio->id);
    if (audio->has_driver)
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    audio->id = 0;
    audio->has_driver = false;
}

void audio_device_close(AudioDevice *audio) {
    disconnect(audio);
    music_player_close(&audio->music);
}

/* The driver starts afresh too, since its connection to a sound server may be what was lost. A stream that
 * names no device is moved by the server when the default changes. ALSA and JACK complain on standard error
 * as they fail to find a device, and no setting stops them. */
static void connect_to_default(AudioDevice *audio) {
    SDL_AudioSpec format = {.freq = MIXER_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_SAMPLES,
                            .callback = fill_buffer,
                            .userdata = audio};
    int saved_stderr = os_mute_stderr();
    disconnect(audio);
    audio->has_driver = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (audio->has_driver)
        audio->id = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    audio->output_count = count_outputs(audio);
    os_restore_stderr(saved_stderr);
    if (audio->id)
        SDL_PauseAudioDevice(audio->id, 0);
    audio->seconds_since_search = 0;
    audio->retry_seconds = float_clamp(2 * audio->retry_seconds, FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS);
}

AudioDevice *audio_device_open(Arena *arena, const void *file) {
    AudioDevice *audio = ARENA_NEW(arena, AudioDevice, 1);
    audio->mixer = mixer_create(arena, file);
    connect_to_default(audio);
    return audio;
}

bool audio_device_is_connected(const AudioDevice *audio) {
    return audio->id && SDL_GetAudioDeviceStatus(audio->id) == SDL_AUDIO_PLAYING;
}

static void keep_connected(AudioDevice *audio, float seconds) {
    int output_count = count_outputs(audio);
    bool has_new_output = output_count > audio->output_count, is_connected = audio_device_is_connected(audio);
    audio->output_count = output_count;
    audio->seconds_since_search += seconds;
    bool is_due = audio->seconds_since_search >= audio->retry_seconds;
    if (has_new_output || (is_due && !is_connected))
        connect_to_default(audio);
    else if (is_due)
        audio->retry_seconds = 0;
}

void audio_device_play(AudioDevice *audio, VoiceList voices, float seconds) {
    keep_connected(audio, seconds);
    MusicStream *music = music_player_prepare(&audio->music, voices.music.path);
    if (audio->id)
        SDL_LockAudioDevice(audio->id);
    mixer_set_voices(audio->mixer, voices);
    music_player_set(&audio->music, music, voices.music.gain);
    if (audio->id)
        SDL_UnlockAudioDevice(audio->id);
}
