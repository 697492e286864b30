#include "app/saves/progress.h"

#include <stdio.h>

#include "app/number.h"
#include "app/saves/bytes.h"

#define HASHED_MARK '+'
#define FINGERPRINT_RANGE 1000000000U /* nine digits */
#define RECORD_BYTES 64
#define OTHER_BYTES 512

static const char *const reached_words[] = {"solo", "co-op"};

static bool is_plain(int letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-' ||
           letter == '_';
}

ChamberKey chamber_key(const char *name) {
    ChamberKey key = {""};
    size_t size = 0;
    for (; size + 1 < sizeof key.string && is_plain(text_lower_case(name[size])); size++)
        key.string[size] = (char)text_lower_case(name[size]);
    if (name[size])
        (void)snprintf(key.string, sizeof key.string, "%c%s", HASHED_MARK,
                       hash_text(hash_bytes(HASH_START, name, strlen(name))).string);
    return key;
}

static Hash hash_point(Hash hash, vec3s point) {
    return hash_float(hash_float(hash_float(hash, point.x), point.y), point.z);
}

uint32_t level_fingerprint(const Level *level) {
    Hash hash = HASH_START;
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++)
        hash = hash_point(hash_point(hash_word(hash, (uint32_t)face->surface), face->bounds.min),
                          face->bounds.max);
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        hash = hash_word(hash_word(hash_word(hash, (uint32_t)def->type), (uint32_t)def->gun),
                         (uint32_t)def->when.count);
        hash = hash_point(hash_point(hash_point(hash, def->at), def->box.min), def->box.max);
        hash = hash_float(hash_float(hash_point(hash, def->facing), def->seconds), def->speed);
    }
    return (uint32_t)hash % FINGERPRINT_RANGE;
}

static int find_record(const Progress *progress, const ChamberKey *key) {
    for (int i = 0; i < progress->record_count; i++)
        if (strcmp(progress->records[i].chamber.string, key->string) == 0)
            return i;
    return -1;
}

const Record *progress_find_key(const Progress *progress, ChamberKey key) {
    int index = find_record(progress, &key);
    return index < 0 ? NULL : &progress->records[index];
}

/* The oldest of the user's own chambers makes way before any of the campaign's. */
static void make_room(Progress *progress) {
    int oldest = 0;
    for (int i = progress->record_count - 1; i >= 0; i--)
        if (progress->records[i].chamber.string[0] == HASHED_MARK)
            oldest = i;
    progress->record_count--;
    memmove(&progress->records[oldest], &progress->records[oldest + 1],
            (size_t)(progress->record_count - oldest) * sizeof(Record));
}

void progress_add(Progress *progress, const Record *record) {
    int index = find_record(progress, &record->chamber);
    if (index < 0) {
        if (progress->record_count == PROGRESS_MAX_RECORDS)
            make_room(progress);
        progress->records[progress->record_count++] = *record;
        return;
    }
    Record *kept = &progress->records[index];
    if (kept->fingerprint != record->fingerprint)
        *kept = *record;
    kept->ticks = record->ticks < kept->ticks ? record->ticks : kept->ticks;
    kept->portals = record->portals < kept->portals ? record->portals : kept->portals;
}

static bool take_key(Text *line, ChamberKey *key) {
    Text word = text_take_word(line);
    *key = (ChamberKey){""};
    if (word.size == 0 || word.size >= sizeof key->string)
        return false;
    for (size_t i = 0; i < word.size; i++)
        if (!is_plain(word.bytes[i]) && word.bytes[i] != HASHED_MARK)
            return false;
    memcpy(key->string, word.bytes, word.size);
    return true;
}

static bool read_record(Progress *progress, Text line) {
    Record record;
    if (!take_key(&line, &record.chamber) || !take_count(&line, &record.ticks) ||
        !take_count(&line, &record.portals) || !take_count(&line, &record.fingerprint))
        return false;
    progress_add(progress, &record);
    return true;
}

/* A lesson that this build does not teach is passed over. */
static void read_lessons(Progress *progress, Text line) {
    for (Text word; (word = text_take_word(&line)).size > 0;)
        for (Lesson lesson = 0; lesson < LESSON_COUNT; lesson++)
            if (text_is(word, lesson_name(lesson)))
                progress->learnt |= LESSON_BIT(lesson);
}

static bool read_line(Progress *progress, Text line) {
    Text key = text_take_word(&line);
    for (int i = 0; i < COUNT_OF(reached_words); i++)
        if (text_is(key, reached_words[i]))
            return take_key(&line, &progress->reached[i]);
    if (text_is(key, "solved"))
        return read_record(progress, line);
    read_lessons(progress, line);
    return text_is(key, "learnt");
}

Reading progress_read(Progress *progress, Text file) {
    Text rest;
    Reading reading = envelope_open(SAVE_PROGRESS, file, &rest);
    memset(progress, 0, sizeof *progress);
    while (reading == READING_GOOD && rest.size > 0)
        if (!read_line(progress, text_take_line(&rest)))
            reading = READING_DAMAGED;
    if (reading != READING_GOOD)
        memset(progress, 0, sizeof *progress);
    return reading;
}

Text progress_write(Arena *arena, const Progress *progress) {
    Envelope envelope =
        envelope_begin(arena, SAVE_PROGRESS, OTHER_BYTES + (size_t)progress->record_count * RECORD_BYTES);
    TextSink sink = envelope_sink(&envelope);
    for (int i = 0; i < COUNT_OF(reached_words); i++)
        if (*progress->reached[i].string)
            sink_print(&sink, "%s %s\n", reached_words[i], progress->reached[i].string);
    sink_put(&sink, "learnt");
    for (Lesson lesson = 0; lesson < LESSON_COUNT; lesson++)
        if (progress->learnt & LESSON_BIT(lesson))
            sink_print(&sink, " %s", lesson_name(lesson));
    sink_put(&sink, "\n");
    for (const Record *record = progress->records; record < progress->records + progress->record_count;
         record++)
        sink_print(&sink, "solved %s %lu %lu %lu\n", record->chamber.string, (unsigned long)record->ticks,
                   (unsigned long)record->portals, (unsigned long)record->fingerprint);
    return envelope_seal(&envelope);
}
