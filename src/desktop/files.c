#include "desktop/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "desktop/interruption.h"
#include "desktop/paths.h"
#include "desktop/report.h"

#define FIRST_READ_BYTES ((size_t)64 * 1024)
#define RESOURCE_LIMIT_BYTES ((size_t)256 * 1024 * 1024)
#define PERMISSION_BITS 0777
#define NEW_FILE_PERMISSIONS 0666

/* It grows as it goes, because a pipe has no size to ask for. */
static FileData read_stream(Arena *scratch, FILE *stream, size_t most) {
    FileData data = {0};
    for (size_t capacity = FIRST_READ_BYTES;; capacity *= 4) {
        capacity = capacity < most ? capacity : most;
        char *larger = arena_allocate(scratch, capacity + 1, 1);
        if (data.bytes)
            memcpy(larger, data.bytes, data.size);
        data.bytes = larger;
        data.size += fread(data.bytes + data.size, 1, capacity - data.size, stream);
        if (data.size < capacity || data.size == most)
            return data;
    }
}

FileData file_read_start(Arena *arena, const char *path, size_t most) {
    Arena scratch = {0};
    FILE *stream = fopen(path, "rb");
    FileData read = stream ? read_stream(&scratch, stream, most) : (FileData){0};
    FileData data = {0};
    if (!stream || ferror(stream))
        report("cannot read %s: %s", path, strerror(errno));
    else
        data = (FileData){arena_copy(arena, read.bytes, read.size + 1, 1), read.size};
    if (stream)
        (void)fclose(stream);
    arena_release(&scratch);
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

static mode_t default_permissions(void) {
    mode_t mask = umask(0);
    umask(mask);
    return NEW_FILE_PERMISSIONS & ~mask;
}

/* The temporary file lies beside the target, since a rename cannot cross file systems. */
static FILE *open_temporary(OutputFile *file, mode_t permissions) {
    file->target = path_resolve(&file->arena, file->path);
    char *name = path_join(&file->arena, path_folder(&file->arena, file->target), ".postern-XXXXXX");
    interruption_remove(name);
    int descriptor = mkstemp(name);
    if (descriptor < 0) {
        interruption_forget(name);
        return NULL;
    }
    file->temporary = name;
    (void)fchmod(descriptor, permissions);
    return fdopen(descriptor, "wb");
}

static bool report_write_failure(const OutputFile *file) {
    report("cannot write %s: %s", file->path, strerror(errno));
    return false;
}

bool output_open(OutputFile *file, const char *path) {
    *file = (OutputFile){.path = path};
    struct stat existing;
    if (strcmp(path, "-") == 0)
        file->stream = stdout;
    else if (stat(path, &existing) != 0)
        file->stream = errno == ENOENT ? open_temporary(file, default_permissions()) : NULL;
    else if (!S_ISREG(existing.st_mode))
        file->stream = fopen(path, "wb");
    else if (access(path, W_OK) == 0)
        file->stream = open_temporary(file, existing.st_mode & PERMISSION_BITS);
    if (file->stream)
        return true;
    report_write_failure(file);
    output_abandon(file);
    return false;
}

static void write_to_stream(void *stream, const char *bytes, size_t size) {
    (void)fwrite(bytes, 1, size, stream);
}

TextSink output_sink(OutputFile *file) {
    return (TextSink){file->stream, write_to_stream};
}

bool output_publish(OutputFile *file) {
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return report_write_failure(file);
    if (file->temporary && (fsync(fileno(file->stream)) != 0 || rename(file->temporary, file->target) != 0))
        return report_write_failure(file);
    interruption_forget(file->temporary);
    file->temporary = NULL;
    return true;
}

bool output_finish(OutputFile *file) {
    bool published = output_publish(file);
    output_abandon(file);
    return published;
}

void output_abandon(OutputFile *file) {
    if (file->stream == stdout)
        clearerr(stdout);
    else if (file->stream)
        (void)fclose(file->stream);
    if (file->temporary)
        (void)unlink(file->temporary);
    interruption_forget(file->temporary);
    arena_release(&file->arena);
    *file = (OutputFile){0};
}

bool file_write(const char *path, const void *bytes, size_t size) {
    OutputFile file;
    if (!output_open(&file, path))
        return false;
    (void)fwrite(bytes, 1, size, file.stream);
    return output_finish(&file);
}
