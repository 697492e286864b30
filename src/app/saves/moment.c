#include "app/saves/moment.h"

#include "app/saves/progress.h"
#include "game/snapshot.h"

#define NUMBERS_BYTES 64

Reading moment_read(Moment *moment, Text file) {
    Text rest;
    Reading reading = envelope_open(SAVE_QUICK, file, &rest);
    if (reading != READING_GOOD)
        return reading;
    Text line = text_take_line(&rest);
    uint32_t is_ranked = 0, name_size = 0, poses_size = 0;
    if (!take_count(&line, &moment->fingerprint) || !take_count(&line, &moment->portals) ||
        !take_count(&line, &is_ranked) || !take_count(&line, &name_size) || !take_count(&line, &poses_size))
        return READING_DAMAGED;
    if (name_size == 0 || name_size > MOMENT_MAX_NAME_BYTES || name_size + poses_size > rest.size ||
        memchr(rest.bytes, 0, name_size))
        return READING_DAMAGED;
    moment->is_ranked = is_ranked != 0;
    moment->level = text_take(&rest, name_size);
    moment->poses = text_take(&rest, poses_size);
    moment->snapshot = rest;
    return READING_GOOD;
}

Text moment_write(Arena *arena, const char *level, const Game *game, const Run *run) {
    size_t snapshot_size = snapshot_write(game, NULL, 0);
    Envelope envelope =
        envelope_begin(arena, SAVE_QUICK, NUMBERS_BYTES + strlen(level) + run->track.size + snapshot_size);
    TextSink sink = envelope_sink(&envelope);
    sink_print(&sink, "%lu %lu %d %lu %lu\n", (unsigned long)level_fingerprint(game->level),
               (unsigned long)run->portals, run->is_ranked, (unsigned long)strlen(level),
               (unsigned long)run->track.size);
    sink_put(&sink, level);
    sink.write(sink.context, (const char *)run->track.bytes, run->track.size);
    snapshot_write(game, envelope_extend(&envelope, snapshot_size), snapshot_size);
    return envelope_seal(&envelope);
}
