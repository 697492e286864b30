/* Whole files: reading, atomic writing, and watching for changes. Every failure is reported, with the path
 * and the reason. */
#pragma once

#include "base/text/string_view.h"
#include "host/os.h"

typedef struct FileData {
    char *bytes; /* with a NUL after the end; NULL on failure */
    size_t size;
} FileData;

/* Refuses a file of more than `limit` bytes. */
FileData file_read(Arena *arena, const char *path, size_t limit);

/* Reads `max_size` bytes, or all if there are fewer. */
FileData file_read_start(Arena *arena, const char *path, size_t max_size);

/* The same, but a failure is not reported: `fault` is set to its reason. */
FileData file_try_read(Arena *arena, const char *path, size_t max_size, const char **fault);

/* Reads one of the game's own files, such as "data/campaign.txt". */
FileData file_read_resource(Arena *arena, const char *name);

/* As file_read and file_read_resource, and decoded to UTF-8. */
FileData file_read_text(Arena *arena, const char *path, size_t limit);
FileData file_read_text_resource(Arena *arena, const char *name);

/* Renames a file to `stem` and the first number from 1 that gives an unused name, and returns that name. On
 * failure it returns NULL, with the reason in errno and not reported. */
char *file_move_to_numbered(Arena *arena, const char *path, const char *stem);

/* A file that is written under a temporary name and then renamed, so that `path` is replaced whole or not at
 * all. "-" is standard output, and a device or pipe is written in place. */
typedef struct OutputFile {
    FILE *stream;
    const char *path;
    char *target, *temporary; /* NULL when written in place */
    bool keeps_earlier;       /* the replaced file becomes PATH.1, PATH.2 and so on, which is reported */
    Arena arena;
} OutputFile;

/* Both replace whatever is there. A path that the user gave goes through overwrite.h instead. */
bool output_file_open(OutputFile *file, const char *path);
bool file_write(const char *path, const void *bytes, size_t size);

/* A failed write shows when the file is next published. */
TextSink output_file_sink(OutputFile *file);

/* Puts what has been written in place, and keeps the stream open for more. */
bool output_file_publish(OutputFile *file);

/* Publishes and closes. */
bool output_file_finish(OutputFile *file);

/* Closes, and drops the file unless it was published. */
void output_file_abandon(OutputFile *file);

/* Polls a file, and so notices a save whether it is in place or renames another file over the old one. */
typedef struct FileWatch {
    Hash loaded, polled; /* the file's stamps when it was last read, and last polled */
    uint32_t idle_microseconds;
} FileWatch;

/* Call just before reading the file. */
FileWatch file_watch_start(const char *path);

/* Returns true once for each save, when the file has stopped changing. */
bool file_watch_poll(FileWatch *watch, const char *path, uint32_t elapsed_microseconds);
