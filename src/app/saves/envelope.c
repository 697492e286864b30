#include "app/saves/envelope.h"

#include "app/number.h"
#include "app/saves/bytes.h"

#define PREFIX "postern-"
#define SEAL "check "
#define SEAL_BYTES (sizeof SEAL - 1 + HASH_DIGITS + 1)
#define MOST_DIGITS 9

typedef struct Format {
    const char *name;
    uint32_t version;
    bool is_sealed;
} Format;

static const Format formats[SAVE_KIND_COUNT] = {
    [SAVE_SETTINGS] = {"settings", 1, false},
    [SAVE_PROGRESS] = {"progress", 1, true},
    [SAVE_GHOST] = {"ghost", 1, true},
    [SAVE_QUICK] = {"quicksave", 1, true},
};

const char *save_kind_name(SaveKind kind) {
    return formats[kind].name;
}

bool take_count(Text *line, uint32_t *count) {
    Text word = text_take_word(line);
    *count = 0;
    if (word.size == 0 || word.size > MOST_DIGITS)
        return false;
    for (size_t i = 0; i < word.size; i++) {
        if (word.bytes[i] < '0' || word.bytes[i] > '9')
            return false;
        *count = *count * 10 + (uint32_t)(word.bytes[i] - '0');
    }
    return true;
}

static bool seal_holds(Text file) {
    Text sealed = text_take(&file, file.size - SEAL_BYTES);
    HashText expected = hash_text(hash_bytes(HASH_START, sealed.bytes, sealed.size));
    return text_skip(&file, SEAL) && text_skip(&file, expected.string) && text_skip(&file, "\n");
}

/* The version is judged first, since a newer format may be sealed in another way. */
Reading envelope_open(SaveKind kind, Text file, Text *contents) {
    const Format *format = &formats[kind];
    if (file.size == 0)
        return READING_DAMAGED;
    *contents = text_without_bom(file);
    Text line = text_take_line(contents);
    uint32_t version = 0;
    if (!text_skip(&line, PREFIX) || !text_is(text_take_word(&line), format->name) ||
        !take_count(&line, &version) || version == 0)
        return READING_DAMAGED;
    if (version > format->version)
        return READING_NEWER;
    if (!format->is_sealed)
        return READING_GOOD;
    if (contents->size < SEAL_BYTES || !seal_holds(file))
        return READING_DAMAGED;
    contents->size -= SEAL_BYTES;
    return READING_GOOD;
}

Envelope envelope_begin(Arena *arena, SaveKind kind, size_t most) {
    Envelope envelope = {kind, ARENA_NEW(arena, char, most + ENVELOPE_BYTES),
                         .capacity = most + ENVELOPE_BYTES};
    TextSink sink = envelope_sink(&envelope);
    sink_print(&sink, PREFIX "%s %u\n", formats[kind].name, (unsigned)formats[kind].version);
    return envelope;
}

void *envelope_extend(Envelope *envelope, size_t size) {
    envelope->has_overflowed |= size > envelope->capacity - envelope->size;
    if (envelope->has_overflowed)
        return NULL;
    envelope->size += size;
    return envelope->bytes + envelope->size - size;
}

static void append(void *envelope, const char *bytes, size_t size) {
    void *room = envelope_extend(envelope, size);
    if (room && size > 0)
        memcpy(room, bytes, size);
}

TextSink envelope_sink(Envelope *envelope) {
    return (TextSink){envelope, append};
}

Text envelope_seal(Envelope *envelope) {
    TextSink sink = envelope_sink(envelope);
    if (formats[envelope->kind].is_sealed)
        sink_print(&sink, SEAL "%s\n",
                   hash_text(hash_bytes(HASH_START, envelope->bytes, envelope->size)).string);
    return envelope->has_overflowed ? (Text){0} : (Text){envelope->bytes, envelope->size};
}
