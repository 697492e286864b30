#include "desktop/bench/chambers.h"

#include "desktop/files.h"
#include "desktop/paths.h"

ChamberReplays chamber_replays(Arena *arena) {
    FileData campaign = file_read_resource(arena, "data/campaign.txt");
    ChamberReplays replays = {0, ARENA_NEW(arena, const char *, campaign.size)};
    for (Text rest = {campaign.bytes, campaign.size}; rest.size > 0;) {
        Text line = text_take_line(&rest), name = text_take_word(&line);
        if (name.size == 0)
            continue;
        char *stem = arena_copy(arena, name.bytes, name.size + 1, 1);
        stem[name.size] = '\0';
        replays.paths[replays.count++] =
            path_of_resource(arena, path_join(arena, "replays", path_with_suffix(arena, stem, ".replay")));
    }
    return replays;
}
