#include "app/saves/save_format.h"

#include "base/text/number.h"

#define PREFIX "postern-"
#define CHECKSUM "check "
#define CHECKSUM_LINE_BYTES (sizeof CHECKSUM - 1 + HASH_DIGITS + 1)
#define MAX_COUNT_DIGITS 9

static const struct {
    const char *name;
    uint32_t version;
} formats[SAVE_KIND_COUNT] = {
    [SAVE_SETTINGS] = {"settings", 1},
    [SAVE_PROGRESS] = {"progress", 2},
    [SAVE_GHOST] = {"ghost", 2},
    [SAVE_QUICK] = {"quicksave", 2},
};

const char *save_kind_name(SaveKind kind) {
    return formats[kind].name;
}

/* Word processors and some keyboard layouts type these for a space: U+00A0, U+2007 and U+202F. */
static bool skip_no_break_space(StringView *text) {
    return string_skip(text, "\xc2\xa0") || string_skip(text, "\xe2\x80\x87") ||
           string_skip(text, "\xe2\x80\xaf");
}

/* Each byte of a no-break space becomes a space, so that offsets in the copy are those of the file. */
bool line_reader_next(LineReader *reader) {
    if (reader->rest.size == 0)
        return false;
    reader->number++;
    reader->typed = string_take_line(&reader->rest);
    StringView line = {reader->typed.bytes, 0};
    for (StringView rest = reader->typed; rest.size > 0 && rest.bytes[0] != '#' && !string_skip(&rest, "//");
         line.size++)
        string_take(&rest, 1);
    if (line.size <= sizeof reader->buffer) {
        StringView rest = {memcpy(reader->buffer, line.bytes, line.size), line.size};
        line = rest;
        while (rest.size > 0) {
            char *start = reader->buffer + (line.size - rest.size);
            if (skip_no_break_space(&rest))
                memset(start, ' ', (size_t)(rest.bytes - start));
            else
                string_take(&rest, 1);
        }
    }
    reader->content = string_trim(line);
    if (reader->content.size > 0 && reader->content.bytes[0] == ';')
        reader->content.size = 0;
    reader->tail = reader->typed;
    string_take(&reader->tail, (size_t)(reader->content.bytes - line.bytes) + reader->content.size);
    return true;
}

static bool joins_words(char letter) {
    return letter == '_' || letter == '-' || ascii_is_blank(letter);
}

bool line_take_name(StringView *line, const char *name) {
    StringView rest = *line;
    for (; *name; name++) {
        if (joins_words(*name) && name[1]) {
            while (rest.size > 0 && joins_words(rest.bytes[0]))
                string_take(&rest, 1);
        } else if (rest.size == 0 || ascii_lower(*string_take(&rest, 1).bytes) != ascii_lower(*name)) {
            return false;
        }
    }
    bool ends_word = rest.size == 0 || ascii_is_blank(rest.bytes[0]);
    rest = string_trim(rest);
    if (!string_skip(&rest, "=") && !string_skip(&rest, ":") && !ends_word)
        return false;
    *line = string_trim(rest);
    return true;
}

bool line_take_count(StringView *line, uint32_t *count) {
    StringView word = string_take_word(line);
    long long value = 0;
    bool is_count = word.size > 0 && word.size <= MAX_COUNT_DIGITS && word.bytes[0] >= '0' &&
                    number_parse_integer(word, &value);
    *count = is_count ? (uint32_t)value : 0;
    return is_count;
}

bool line_take_fingerprint(StringView *line, Fingerprint *fingerprint) {
    StringView word = string_take_word(line);
    *fingerprint = (Fingerprint){""};
    if (word.size > FINGERPRINT_LETTERS)
        return false;
    size_t letters = 0;
    for (size_t i = 0; i < word.size; i++) {
        fingerprint->string[i] = (char)ascii_lower(word.bytes[i]);
        letters += fingerprint->string[i] >= 'a' && fingerprint->string[i] <= 'z';
    }
    return letters == FINGERPRINT_LETTERS || line_take_count(&word, &(uint32_t){0});
}

static bool checksum_is_valid(StringView file) {
    StringView covered = string_take(&file, file.size - CHECKSUM_LINE_BYTES);
    ShortString expected = hash_format(hash_bytes(HASH_START, covered.bytes, covered.size));
    return string_skip(&file, CHECKSUM) && string_skip(&file, expected.text) && string_skip(&file, "\n");
}

/* Returns 0 if the line is no header of this kind. */
static uint32_t header_version(SaveKind kind, StringView line) {
    uint32_t version = 0;
    bool is_header = line_take_name(&line, string_format(PREFIX "%s", formats[kind].name).text) &&
                     line_take_count(&line, &version);
    return is_header ? version : 0;
}

bool save_is_header(SaveKind kind, StringView line) {
    return header_version(kind, line) > 0;
}

static bool is_text(StringView file) {
    for (size_t i = 0; i < file.size; i++)
        if (ascii_is_control(file.bytes[i]) && !ascii_is_blank(file.bytes[i]) && file.bytes[i] != '\n' &&
            file.bytes[i] != '\r')
            return false;
    return true;
}

/* Text with no header is taken for the expected kind of save. */
static SaveStatus check_text_save(SaveKind kind, StringView file) {
    LineReader lines = {file, .content = {"", 0}};
    while (lines.content.size == 0 && line_reader_next(&lines))
        continue;
    for (SaveKind found = 0; found < SAVE_KIND_COUNT; found++) {
        uint32_t version = header_version(found, lines.content);
        if (version > 0 && found != kind)
            return SAVE_STATUS_DAMAGED;
        if (version > 0)
            return version > formats[kind].version ? SAVE_STATUS_NEWER : SAVE_STATUS_OK;
    }
    return is_text(file) ? SAVE_STATUS_OK : SAVE_STATUS_DAMAGED;
}

/* The version is checked first, since a newer format may have another kind of checksum. */
SaveStatus save_unwrap(SaveKind kind, StringView file, StringView *contents) {
    if (file.size == 0)
        return SAVE_STATUS_DAMAGED;
    *contents = string_without_bom(file);
    if (save_kind_is_text(kind))
        return check_text_save(kind, *contents);
    uint32_t version = header_version(kind, string_take_line(contents));
    if (version > formats[kind].version)
        return SAVE_STATUS_NEWER;
    if (version == 0 || contents->size < CHECKSUM_LINE_BYTES || !checksum_is_valid(file))
        return SAVE_STATUS_DAMAGED;
    contents->size -= CHECKSUM_LINE_BYTES;
    return SAVE_STATUS_OK;
}

SaveWriter save_writer_begin_bare(Arena *arena, SaveKind kind, size_t max_bytes) {
    size_t capacity = max_bytes + SAVE_FRAMING_BYTES;
    return (SaveWriter){kind, ARENA_NEW(arena, char, capacity), .capacity = capacity};
}

SaveWriter save_writer_begin(Arena *arena, SaveKind kind, size_t max_bytes) {
    SaveWriter writer = save_writer_begin_bare(arena, kind, max_bytes);
    save_writer_format(&writer, PREFIX "%s %u\n", formats[kind].name, (unsigned)formats[kind].version);
    return writer;
}

void *save_writer_extend(SaveWriter *writer, size_t size) {
    writer->has_overflowed |= size > writer->capacity - writer->size;
    if (writer->has_overflowed)
        return NULL;
    writer->size += size;
    return writer->bytes + writer->size - size;
}

void save_writer_put(SaveWriter *writer, StringView bytes) {
    void *room = save_writer_extend(writer, bytes.size);
    if (room && bytes.size > 0)
        memcpy(room, bytes.bytes, bytes.size);
}

void save_writer_put_line(SaveWriter *writer, StringView line) {
    save_writer_put(writer, line);
    save_writer_put(writer, string_view("\n"));
}

/* No formatted piece of a save is as long as the ROM's ShortString. */
void save_writer_format(SaveWriter *writer, const char *format, ...) {
    FORMAT_ARGUMENTS(piece, format);
    save_writer_put(writer, string_view(piece.text));
}

StringView save_writer_finish(SaveWriter *writer) {
    if (!save_kind_is_text(writer->kind))
        save_writer_format(writer, CHECKSUM "%s\n",
                           hash_format(hash_bytes(HASH_START, writer->bytes, writer->size)).text);
    return writer->has_overflowed ? (StringView){0} : (StringView){writer->bytes, writer->size};
}

const ReleasedChamber released_chambers[] = {
    {"aviary", {"99185982"}, {"xbhsnagyg"}},
    {"beacon", {"105847721"}, {"fbgzqkalw"}},
    {"boathouse", {"968902434"}, {"mdkwwmadc"}},
    {"bowls", {"247892770"}, {"gdszolrvi"}},
    {"casement", {"68151720"}, {"gmltttjlp"}},
    {"causeway", {"584089758"}, {"awhsvgosu"}},
    {"courier", {"324228060"}, {"bnsfqniwl"}},
    {"deadfall", {"731908646"}, {"ajelkalua"}},
    {"dyeworks", {"810060767"}, {"pgbsyftsp"}},
    {"fishpond", {"853490835"}, {"hbykvmzft"}},
    {"gap", {"197550807"}, {"ttodfweil"}},
    {"gatehouse", {"221405423"}, {"wyofvzkgm"}},
    {"green", {"293673600"}, {"bfmkixdxb"}},
    {"ladder", {"488426587"}, {"puhwwloro"}},
    {"lens", {"835914623"}, {"yditjdnbq"}},
    {"limewash", {"23198649"}, {"dpouhajlt"}},
    {"loom", {"925800069"}, {"nzvjpzkim"}},
    {"moat", {"393634105"}, {"ndcdtspwz"}},
    {"net", {"402604316"}, {"rcoibbymv"}},
    {"offering", {"696292017"}, {"hfvsdhzxw"}},
    {"owlery", {"982321801"}, {"sgtpsbdzy"}},
    {"pendant", {"653522002"}, {"ppghlxcab"}},
    {"porter", {"253461962"}, {"ufmzymbsu"}},
    {"postern", {"270015048"}, {"ejhtdlatb"}},
    {"roads", {"907508324"}, {"hydjmpvur"}},
    {"ropewalk", {"861874354"}, {"vfyvejhvb"}},
    {"sandbox", {"808723336"}, {"rbwrnozrg"}},
    {"scales", {"19489685"}, {"szwrdmros"}},
    {"stones", {"139034273"}, {"gbwqxwggs"}},
    {"sundial", {"8003062"}, {"gnpfiukvm"}},
    {"thread", {"114316995"}, {"ycibmoicb"}},
    {"tower", {"823265173"}, {"mtiosgugm"}},
    {"trust", {"278766897"}, {"pxxamxcnz"}},
    {"turnkeys", {"363467296"}, {"pqppndaee"}},
    {"updraught", {"612397262"}, {"tlucavaha"}},
    {"veil", {"560720002"}, {"dbxmjdjar"}},
    {"vigil", {"971894745"}, {"rndejjvqp"}},
    {"washhouse", {"477202742"}, {"kkyrwywyg"}},
    {"watch", {"621307875"}, {"rhsjnslme"}},
    {"winnow", {"622646981"}, {"tadoxdevt"}},
    {NULL},
};

Fingerprint fingerprint_upgrade(const char *chamber, Fingerprint stored) {
    for (const ReleasedChamber *old = released_chambers; old->name; old++)
        if (fingerprints_match(stored, old->format_1) && string_is(string_view(chamber), old->name))
            return old->fingerprint;
    return stored;
}
