/* The save format: what the four kinds of save file share. docs/saves.md describes them for players.
 *
 * A file begins with its kind and version, as in "postern-progress 2". Settings (settings_file.h) and
 * progress (progress.h) are lines of text that people may edit. Ghosts (ghost_track.h) and quick saves
 * (quick_save.h) are binary, and end with a checksum line. The game state inside a quick save is serialized
 * by game/serialize/snapshot.h. */
#pragma once

#include "app/saves/storage.h"
#include "base/text/short_string.h"
#include "game/serialize/fingerprint.h"

typedef enum SaveStatus { SAVE_STATUS_OK, SAVE_STATUS_DAMAGED, SAVE_STATUS_NEWER } SaveStatus;

/* The most that the header and checksum lines add to a save's contents. */
#define SAVE_FRAMING_BYTES 64

/* "settings", "progress", "ghost" or "quicksave". */
const char *save_kind_name(SaveKind kind);

/* Checks the header and the checksum, and finds the contents between them. A text save needs no header, and
 * its contents are the whole file, so that its lines keep their numbers. */
SaveStatus save_unwrap(SaveKind kind, StringView file, StringView *contents);

bool save_is_header(SaveKind kind, StringView line);

typedef struct SaveWriter {
    SaveKind kind;
    char *bytes;
    size_t size, capacity;
    bool has_overflowed;
} SaveWriter;

/* Makes room for `max_bytes` of contents. The bare form is for contents that have their own header. */
SaveWriter save_writer_begin(Arena *arena, SaveKind kind, size_t max_bytes);
SaveWriter save_writer_begin_bare(Arena *arena, SaveKind kind, size_t max_bytes);

/* Returns the next `size` bytes for the caller to fill, or NULL if they do not fit. */
void *save_writer_extend(SaveWriter *writer, size_t size);

void save_writer_put(SaveWriter *writer, StringView bytes);
void save_writer_put_line(SaveWriter *writer, StringView line);
PRINTF_LIKE(2) void save_writer_format(SaveWriter *writer, const char *format, ...);

/* Returns the whole file. Its `bytes` are NULL if something did not fit. */
StringView save_writer_finish(SaveWriter *writer);

/* Iterates over the lines of a text save. Set `rest` and leave the other fields zero. */
typedef struct LineReader {
    StringView rest;
    int number;         /* counting from 1 */
    StringView typed;   /* the whole line, as it is in the file */
    StringView content; /* trimmed, with no comment, and with plain spaces for no-break ones */
    StringView tail;    /* what follows the content in the file */
    char buffer[256];   /* content that is longer keeps its no-break spaces */
} LineReader;

/* Returns false after the last line. A comment follows `#` or `//`, or is a line that begins with `;`. */
bool line_reader_next(LineReader *reader);

/* Receives each line that is skipped, and the reason. */
typedef struct LineReporter {
    void *context;
    void (*report)(void *context, int line, const char *reason);
} LineReporter;

/* Takes `name` from the front, and any `=` or `:` after it. Letter case makes no difference, nor whether its
 * words are joined by `_`, `-`, a space or nothing. */
bool line_take_name(StringView *line, const char *name);

/* Takes a word of one to nine digits. */
bool line_take_count(StringView *line, uint32_t *count);

/* Takes a fingerprint of either format. */
bool line_take_fingerprint(StringView *line, Fingerprint *fingerprint);

/* Saves of format 1 hold a fingerprint that any change of scenery alters. For a built-in chamber this returns
 * the format 2 fingerprint of the same release, which survives such changes. Others come back unchanged. */
Fingerprint fingerprint_upgrade(const char *chamber, Fingerprint stored);

typedef struct ReleasedChamber {
    const char *name;
    Fingerprint format_1, fingerprint;
} ReleasedChamber;

/* The chambers as Postern 0.1.0 had them, up to a row with no name. A row stays as it is when its chamber is
 * edited. */
extern const ReleasedChamber released_chambers[];
