/* Errors and warnings with their places in a level's file, printed in the form that editors know from gcc. */
#pragma once

#include <stdio.h>

#include "base/core/list.h"
#include "base/text/short_string.h"

#define DIAGNOSTICS_MAX 100

typedef struct Diagnostic {
    int line, column;    /* from 1, with columns in characters; 0 if the file could not be read */
    const char *path;    /* such as "entities[2].when"; empty for the file as a whole */
    const char *message; /* one line of UTF-8 */
    const char *file;    /* the included file that it is in, or NULL */
} Diagnostic;

typedef struct Diagnostics {
    const char *file;
    int count;
    Diagnostic *items; /* in the order of the file */
    bool has_more;     /* there were more than DIAGNOSTICS_MAX */
    bool are_warnings; /* and not errors: the level is valid */
} Diagnostics;

static inline const char *diagnostic_file(const Diagnostics *diagnostics, const Diagnostic *item) {
    return item->file ? item->file : diagnostics->file;
}

/* "FILE:LINE:COLUMN: error: PATH: MESSAGE", or "warning", with no newline. */
const char *diagnostic_text(Arena *arena, const Diagnostics *diagnostics, int index);

/* Prints one line for each diagnostic. */
void diagnostics_print(const Diagnostics *diagnostics, FILE *stream);

typedef struct SourceError {
    int offset;
    const char *path, *message;
} SourceError;

/* One use of an included file. */
typedef struct SourcePart {
    const char *file;
    const char *included_from; /* such as "wing.json:3, from mill.json:12" */
    int start;                 /* in the source's text */
} SourcePart;

/* The text of the file that is being compiled, and the errors found in it so far. The text of each included
 * file follows, once for each use, as in the source manager of a C compiler. An offset alone then tells the
 * file, the place in it and the use. */
typedef struct SourceFile {
    Arena *arena;     /* for everything that lasts as long as the compilation */
    const char *text; /* UTF-8, with a NUL after each file */
    int size, capacity;
    LIST(SourcePart) included;

    /* The earliest errors in the file, sorted by offset, whatever the order in which they were found. */
    SourceError errors[DIAGNOSTICS_MAX];
    int error_count;
    int found_count; /* including those that did not fit */
} SourceFile;

/* Decodes UTF-8 or UTF-16, with or without a byte order mark. Returns false after an error. */
bool source_open(SourceFile *source, Arena *arena, const void *bytes, size_t size);

/* Decodes an included file on to the end of the text, which may move. Returns false after an error. */
bool source_append(SourceFile *source, SourcePart part, const void *bytes, size_t size);

/* 0 for an offset in the level's own file, and otherwise 1 more than its index in `included`. */
int source_part_at(const SourceFile *source, int offset);

/* A cursor that counts lines and columns. It only moves forwards. */
typedef struct SourcePlace {
    int offset, line, column;
} SourcePlace;

void source_advance(const SourceFile *source, SourcePlace *place, int offset);

/* Whether an error at `offset` would be kept. Callers stop looking for errors once it would not. */
bool source_has_room(const SourceFile *source, int offset);

void source_error(SourceFile *source, int offset, const char *path, const char *format, ...) PRINTF_LIKE(4);

/* Copies the errors to `arena`, with their lines and columns. */
Diagnostics source_diagnostics(const SourceFile *source, Arena *arena, const char *file);
