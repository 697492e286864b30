#include "home.h"

#include <ftw.h>
#include <stdlib.h>

#include "desktop/files.h"
#include "desktop/paths.h"
#include "desktop/user_folder.h"

#define OPEN_FOLDERS 8

Home home_make(void) {
    Home home = {0};
    home.folder = mkdtemp(arena_copy_text(&home.arena, "/tmp/postern-home-XXXXXX"));
    assert_non_null(home.folder);
    return home;
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *status,
                        __attribute__((unused)) int type, __attribute__((unused)) struct FTW *walk) {
    return remove(path);
}

void home_remove(Home *home) {
    assert_int_equal(nftw(home->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS), 0);
    arena_release(&home->arena);
}

char *home_path(Home *home, const char *name) {
    return path_join(&home->arena, home->folder, name);
}

bool home_has(Home *home, const char *name) {
    return path_is_file(home_path(home, name));
}

Text home_read(Home *home, const char *name) {
    FileData file = file_read(&home->arena, home_path(home, name), SIZE_MAX / 4);
    assert_non_null(file.bytes);
    return (Text){file.bytes, file.size};
}

void home_write(Home *home, const char *name, Text bytes) {
    assert_true(file_write(home_path(home, name), bytes.bytes, bytes.size));
}

Rig *home_open_session(Home *home, const char *campaign) {
    Rig *rig = rig_open();
    SessionConfig config = rig_config(rig, campaign);
    config.storage = user_folder_storage(home->folder);
    rig_start_session(rig, &config);
    return rig;
}
