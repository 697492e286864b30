#include "host/files.h"

#include <errno.h>
#include <string.h>

#include "compiler/decode.h"
#include "host/paths.h"
#include "host/report.h"
#include "host/zip_pack.h"

#define FIRST_READ_BYTES ((size_t)64 * 1024)
#define RESOURCE_LIMIT_BYTES ((size_t)256 * 1024 * 1024)
#define POLL_MICROSECONDS 30000
#define NO_STAMP 0

/* The buffer grows as it is filled, because a pipe has no size to ask for. */
static FileData read_stream(Arena *scratch, FILE *stream, size_t max_size) {
    FileData data = {0};
    for (size_t capacity = FIRST_READ_BYTES;; capacity *= 4) {
        capacity = capacity < max_size ? capacity : max_size;
        char *larger = arena_allocate(scratch, capacity + 1, 1);
        if (data.bytes)
            memcpy(larger, data.bytes, data.size);
        data.bytes = larger;
        data.size += fread(data.bytes + data.size, 1, capacity - data.size, stream);
        if (data.size < capacity || data.size == max_size)
            return data;
    }
}

static FileData read_from_disk(Arena *arena, const char *path, size_t max_size, const char **fault) {
    Arena scratch = {0};
    FILE *stream = fopen(path, "rb");
    FileData read = stream ? read_stream(&scratch, stream, max_size) : (FileData){0};
    FileData data = {0};
    if (!stream || ferror(stream))
        *fault = strerror(errno);
    else
        data = (FileData){arena_copy(arena, read.bytes, read.size + 1, 1), read.size};
    if (stream)
        (void)fclose(stream);
    arena_release(&scratch);
    return data;
}

static FileData read_from_zip(Arena *arena, const char *zip, const char *name, size_t max_size,
                              const char **fault) {
    ZipPack pack = zip_pack_open(zip);
    const ZipMember *member = zip_pack_find(&pack, name);
    FileData data = {0};
    if (member)
        data.bytes = zip_pack_read(&pack, arena, member, max_size, &data.size, fault);
    if (pack.fault)
        *fault = arena_format(arena, "the zip %s", pack.fault);
    else if (!data.bytes)
        *fault = member ? arena_format(arena, "it %s", *fault) : strerror(ENOENT);
    zip_pack_close(&pack);
    return data.bytes ? data : (FileData){0};
}

FileData file_try_read(Arena *arena, const char *path, size_t max_size, const char **fault) {
    const char *zip = NULL, *within = zip_pack_split_path(arena, path, &zip);
    return within ? read_from_zip(arena, zip, within, max_size, fault)
                  : read_from_disk(arena, path, max_size, fault);
}

FileData file_read_start(Arena *arena, const char *path, size_t max_size) {
    const char *fault = NULL;
    FileData data = file_try_read(arena, path, max_size, &fault);
    if (!data.bytes)
        report("cannot read %s: %s", path, fault);
    return data;
}

FileData file_read(Arena *arena, const char *path, size_t limit) {
    FileData data = file_read_start(arena, path, limit + 1);
    if (data.size <= limit)
        return data;
    report("%s is over the size limit of %zu MiB", path, limit >> 20);
    return (FileData){0};
}

FileData file_read_resource(Arena *arena, const char *name) {
    return file_read(arena, path_of_resource(arena, name), RESOURCE_LIMIT_BYTES);
}

FileData file_read_text(Arena *arena, const char *path, size_t limit) {
    Arena scratch = {0};
    FileData file = file_read(&scratch, path, limit);
    DecodedText text = text_decode(arena, file.bytes, file.size);
    if (file.bytes && !text.is_whole)
        report("cannot read %s: it is UTF-16, but a character in it is cut short", path);
    arena_release(&scratch);
    return file.bytes && text.is_whole ? (FileData){text.bytes, text.size} : (FileData){0};
}

FileData file_read_text_resource(Arena *arena, const char *name) {
    return file_read_text(arena, path_of_resource(arena, name), RESOURCE_LIMIT_BYTES);
}

char *file_move_to_numbered(Arena *arena, const char *path, const char *stem) {
    for (unsigned long number = 1;; number++) {
        char *name = arena_format(arena, "%s%lu", stem, number);
        if (os_rename_to_new(path, name))
            return name;
        if (errno != EEXIST)
            return NULL;
    }
}

/* The temporary file lies beside the target, since a rename cannot cross file systems. */
static FILE *open_temporary(OutputFile *file) {
    file->target = path_to_write(&file->arena, file->path);
    char *name = path_join(&file->arena, path_folder(&file->arena, file->target), ".postern-XXXXXX");
    FILE *stream = os_temporary_open(name, file->target);
    file->temporary = stream ? name : NULL;
    return stream;
}

static bool report_write_failure(const OutputFile *file) {
    report("cannot write %s: %s", file->path, strerror(errno));
    return false;
}

static FILE *open_stream(OutputFile *file) {
    if (strcmp(file->path, "-") == 0)
        return stdout;
    OsFileKind kind = os_file_info(file->path).kind;
    if (kind == OS_FILE_NONE)
        return errno == ENOENT ? open_temporary(file) : NULL;
    if (kind != OS_FILE_REGULAR)
        return fopen(file->path, "wb");

    /* "/dev/stdout" leads to the file that the shell redirected to, which must be added to, not replaced. */
    FILE *redirected = os_standard_stream_at(file->path);
    return redirected ? redirected : open_temporary(file);
}

bool output_file_open(OutputFile *file, const char *path) {
    *file = (OutputFile){.path = path};
    file->stream = open_stream(file);
    if (file->stream)
        return true;
    report_write_failure(file);
    output_file_abandon(file);
    return false;
}

static bool keep_earlier(OutputFile *file) {
    if (!file->keeps_earlier || os_file_info(file->target).size == 0)
        return true;
    const char *kept =
        file_move_to_numbered(&file->arena, file->target, arena_format(&file->arena, "%s.", file->target));
    if (kept)
        report("the earlier %s is kept as %s", file->path, path_base(kept));
    return kept != NULL;
}

static void write_to_stream(void *stream, const char *bytes, size_t size) {
    (void)fwrite(bytes, 1, size, stream);
}

TextSink output_file_sink(OutputFile *file) {
    return (TextSink){file->stream, write_to_stream};
}

bool output_file_publish(OutputFile *file) {
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return report_write_failure(file);
    if (file->temporary && (!os_sync(file->stream) || !keep_earlier(file) ||
                            !os_temporary_commit(file->temporary, file->target)))
        return report_write_failure(file);
    file->temporary = NULL;
    return true;
}

bool output_file_finish(OutputFile *file) {
    bool published = output_file_publish(file);
    output_file_abandon(file);
    return published;
}

void output_file_abandon(OutputFile *file) {
    if (file->stream == stdout || file->stream == stderr)
        clearerr(file->stream);
    else if (file->stream)
        (void)fclose(file->stream);
    if (file->temporary)
        os_temporary_discard(file->temporary);
    arena_release(&file->arena);
    *file = (OutputFile){0};
}

bool file_write(const char *path, const void *bytes, size_t size) {
    OutputFile file;
    if (!output_file_open(&file, path))
        return false;
    (void)fwrite(bytes, 1, size, file.stream);
    return output_file_finish(&file);
}

/* A pipe has no stamp, since it cannot be read twice. A file in a zip has the zip's. */
static Hash stamp_of(const char *path) {
    Arena scratch = {0};
    const char *zip = NULL;
    OsFileInfo info = os_file_info(zip_pack_split_path(&scratch, path, &zip) ? zip : path);
    arena_release(&scratch);
    return info.kind == OS_FILE_REGULAR ? info.stamp : NO_STAMP;
}

FileWatch file_watch_start(const char *path) {
    Hash stamp = stamp_of(path);
    return (FileWatch){.loaded = stamp, .polled = stamp};
}

bool file_watch_poll(FileWatch *watch, const char *path, uint32_t elapsed_microseconds) {
    watch->idle_microseconds += elapsed_microseconds;
    if (watch->idle_microseconds < POLL_MICROSECONDS)
        return false;
    Hash stamp = stamp_of(path);
    bool saved = stamp != NO_STAMP && stamp == watch->polled && stamp != watch->loaded;
    *watch = (FileWatch){.loaded = saved ? stamp : watch->loaded, .polled = stamp};
    return saved;
}
