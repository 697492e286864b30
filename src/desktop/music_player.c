#include "desktop/music_player.h"

#include <string.h>

#include "host/files.h"
#include "host/report.h"

/* As for the game's own music: a change of piece is slow, and a pause is quick. */
#define CROSS_FADE_SECONDS 1.5f
#define MUTE_SECONDS 0.15f

static MusicStream *open_unless_playing(MusicStream *playing, const char *path) {
    Arena scratch = {0};
    FileData file = file_read_start(&scratch, path, MUSIC_MAX_BYTES);
    MusicStream *stream = NULL;
    if (file.bytes)
        stream = playing && music_stream_is_of(playing, file.bytes, file.size)
                     ? playing
                     : music_stream_open(file.bytes, file.size);
    if (file.bytes && !stream)
        report("cannot play %s: it is damaged, or is not Ogg Vorbis", path);
    arena_release(&scratch);
    return stream;
}

MusicStream *music_player_prepare(MusicPlayer *player, const char *path) {
    Hash stamp = path ? file_watch_start(path).loaded : 0;
    if (path && player->path && strcmp(path, player->path) == 0 && stamp == player->stamp)
        return player->playing;
    arena_release(&player->arena);
    player->path = path ? arena_copy_string(&player->arena, path) : NULL;
    player->stamp = stamp;
    return path ? open_unless_playing(player->playing, path) : NULL;
}

void music_player_set(MusicPlayer *player, MusicStream *stream, float gain) {
    if (stream != player->playing && player->playing) {
        music_stream_close(player->fading);
        player->fading = player->playing;
    }
    player->playing = stream;
    player->gain = gain;
}

void music_player_add(MusicPlayer *player, StereoSample *samples, int count) {
    if (player->playing)
        music_stream_add(player->playing, player->gain, player->gain > 0 ? CROSS_FADE_SECONDS : MUTE_SECONDS,
                         samples, count);
    if (player->fading)
        music_stream_add(player->fading, 0, CROSS_FADE_SECONDS, samples, count);
}

void music_player_close(MusicPlayer *player) {
    music_stream_close(player->playing);
    music_stream_close(player->fading);
    arena_release(&player->arena);
    *player = (MusicPlayer){0};
}
