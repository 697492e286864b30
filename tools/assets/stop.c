#include "stop.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void stop(const char *subject, const char *reason) {
    (void)fprintf(stderr, "%s: error: %s\n", subject, reason);
    exit(EXIT_FAILURE);
}

void *read_or_stop(Arena *arena, const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0 || fseek(file, 0, SEEK_SET) != 0)
        stop(path, strerror(errno));
    void *bytes = arena_allocate(arena, (size_t)size + 1, 1);
    if (fread(bytes, 1, (size_t)size, file) != (size_t)size)
        stop(path, "cannot be read");
    (void)fclose(file);
    return bytes;
}

FILE *create_or_stop(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file)
        stop(path, strerror(errno));
    return file;
}

void finish_or_stop(FILE *file, const char *path) {
    bool has_failed = ferror(file) != 0;
    if (fclose(file) != 0 || has_failed) {
        (void)remove(path);
        stop(path, "could not be written");
    }
}
