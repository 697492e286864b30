#include "app/saves/quick_save.h"

#include "game/serialize/snapshot.h"

#define NUMBERS_BYTES 96

SaveStatus quick_save_read(QuickSave *save, StringView file) {
    StringView rest;
    SaveStatus status = save_unwrap(SAVE_QUICK, file, &rest);
    if (status != SAVE_STATUS_OK)
        return status;
    StringView line = string_take_line(&rest);
    uint32_t is_ranked = 0, name_size = 0, poses_size = 0;
    if (!line_take_fingerprint(&line, &save->fingerprint) || !line_take_count(&line, &save->portals) ||
        !line_take_count(&line, &is_ranked) || !line_take_count(&line, &name_size) ||
        !line_take_count(&line, &poses_size))
        return SAVE_STATUS_DAMAGED;
    uint32_t checkpoint_size = 0;
    line_take_count(&line, &checkpoint_size);
    line_take_count(&line, &save->checkpoint.portals);
    if (name_size == 0 || name_size > QUICK_SAVE_MAX_NAME_BYTES ||
        (uint64_t)name_size + poses_size + checkpoint_size > rest.size || memchr(rest.bytes, 0, name_size))
        return SAVE_STATUS_DAMAGED;
    save->is_ranked = is_ranked != 0;
    save->level = string_take(&rest, name_size);
    save->fingerprint = fingerprint_upgrade(string_excerpt(save->level).text, save->fingerprint);
    save->poses = string_take(&rest, poses_size);
    save->checkpoint.snapshot = string_take(&rest, checkpoint_size);
    save->snapshot = rest;
    return SAVE_STATUS_OK;
}

/* Writes all but the snapshot, and reserves room for the snapshot. */
static SaveWriter begin(Arena *arena, const QuickSave *save) {
    SaveWriter writer = save_writer_begin(arena, SAVE_QUICK,
                                          NUMBERS_BYTES + save->level.size + save->poses.size +
                                              save->checkpoint.snapshot.size + save->snapshot.size);
    save_writer_format(&writer, "%s %lu %d %lu %lu", save->fingerprint.string, (unsigned long)save->portals,
                       save->is_ranked, (unsigned long)save->level.size, (unsigned long)save->poses.size);
    StringView checkpoint = save->checkpoint.snapshot;
    if (checkpoint.size > 0)
        save_writer_format(&writer, " %lu %lu", (unsigned long)checkpoint.size,
                           (unsigned long)save->checkpoint.portals);
    save_writer_put(&writer, string_view("\n"));
    save_writer_put(&writer, save->level);
    save_writer_put(&writer, save->poses);
    if (checkpoint.size > 0)
        save_writer_put(&writer, checkpoint);
    return writer;
}

StringView quick_save_write(Arena *arena, const char *level, const Game *game, const RunStats *stats) {
    QuickSave save = {.level = string_view(level),
                      .fingerprint = level_fingerprint(game->level),
                      .portals = stats->portals,
                      .is_ranked = stats->is_ranked,
                      .poses = {(const char *)stats->track.bytes, stats->track.size},
                      .snapshot.size = snapshot_write(game, NULL, 0),
                      .checkpoint = stats->checkpoints.latest};
    SaveWriter writer = begin(arena, &save);
    snapshot_write(game, save_writer_extend(&writer, save.snapshot.size), save.snapshot.size);
    return save_writer_finish(&writer);
}

StringView quick_save_rewrite(Arena *arena, const QuickSave *save) {
    SaveWriter writer = begin(arena, save);
    save_writer_put(&writer, save->snapshot);
    return save_writer_finish(&writer);
}
