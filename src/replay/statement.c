#include "replay/statement.h"

#include <stdio.h>

bool replay_message_set(ReplayMessage *message, int line, const char *format, ...) {
    va_list values;
    va_start(values, format);
    message->line = line;
    (void)vsnprintf(message->text, sizeof message->text, format, values);
    va_end(values);
    return false;
}

void replay_message_append(ReplayMessage *message, const char *format, ...) {
    size_t used = strlen(message->text);
    va_list values;
    va_start(values, format);
    int size = vsnprintf(message->text + used, sizeof message->text - used, format, values);
    va_end(values);
    if ((size_t)size >= sizeof message->text - used)
        message->text[used] = 0;
}

void statement_path(const Statement *statement, char path[REPLAY_MAX_PATH]) {
    StringView rest = statement->name;
    bool quoted = rest.size > 1 && rest.bytes[rest.size - 1] == '"' && string_skip(&rest, "\"");
    rest.size -= quoted;
    while (rest.size > 0) {
        if (quoted && rest.size > 1)
            string_skip(&rest, "\"");
        *path++ = string_take(&rest, 1).bytes[0];
    }
    *path = 0;
}

ShortString statement_quote_id(const Statement *statement) {
    const char *quote = statement->name.bytes[0] == '"' ? "" : "\"";
    return string_format("%s%s%s", quote, string_excerpt(statement->name).text, quote);
}

/* Takes a path up to its closing quote, or up to a comment that has a blank before it. Within quotes, a quote
 * is written twice. */
static bool take_path(StringView *rest, StringView *path) {
    const char *bytes = rest->bytes;
    bool quoted = bytes[0] == '"';
    for (size_t i = 1; i < rest->size; i++) {
        if (quoted && bytes[i] == '"' && i + 1 < rest->size && bytes[i + 1] == '"') {
            i++;
        } else if (quoted ? bytes[i] == '"' : bytes[i] == '#' && ascii_is_blank(bytes[i - 1])) {
            *path = string_trim(string_take(rest, i + quoted));
            return true;
        }
    }
    *path = string_take(rest, rest->size);
    return !quoted;
}

/* A word that starts with a quote runs to the closing quote, if one ends a word. */
static StringView take_operand(StringView *rest) {
    StringView after = string_trim(*rest), quoted;
    if (after.size == 0 || after.bytes[0] != '"' || !take_path(&after, &quoted) ||
        (after.size > 0 && !ascii_is_blank(after.bytes[0]) && after.bytes[0] != '#'))
        return string_take_word(rest);
    *rest = after;
    return quoted;
}

void operands_split(OperandReader *line) {
    StringView rest = line->text, word;
    while (line->count < STATEMENT_MAX_OPERANDS && (word = take_operand(&rest)).size > 0)
        line->words[line->count++] = word;
}

/* Says that the next word is not `wanted`. */
static bool refuse(const OperandReader *line, const char *wanted) {
    if (line->next == line->count)
        replay_message_set(line->error, line->statement->line, "%s is missing", wanted);
    else
        replay_message_set(line->error, line->statement->line, "expected %s, not \"%s\"", wanted,
                           string_excerpt(line->words[line->next]).text);
    replay_message_append(line->error, " (write: %s%s%s)", line->verb, *line->usage ? " " : "", line->usage);
    return false;
}

bool operands_end(OperandReader *line) {
    return line->next == line->count || refuse(line, "the end of the line");
}

static bool accept(OperandReader *line, const char *word) {
    bool is_next = line->next < line->count && string_is(line->words[line->next], word);
    line->next += is_next;
    return is_next;
}

static bool read_number(OperandReader *line, double low, double high, bool whole, double *value) {
    if (line->next < line->count && number_parse(line->words[line->next], value) && *value >= low &&
        *value <= high && (!whole || *value == (int32_t)*value)) {
        line->next++;
        return true;
    }
    return refuse(
        line, string_format("a %snumber from %ld to %ld", whole ? "whole " : "", (long)low, (long)high).text);
}

bool operands_count(OperandReader *line, int32_t most) {
    double value = 0;
    bool valid = read_number(line, 0, most, true, &value);
    line->statement->integers[0] = valid ? (int32_t)value : 0;
    return valid;
}

bool operands_steps(OperandReader *line, double limit, int steps_per_unit, int32_t *steps) {
    double value = 0;
    bool valid = read_number(line, -limit, limit, false, &value);
    *steps = valid ? (int32_t)(value * steps_per_unit + (value < 0 ? -0.5 : 0.5)) : 0;
    return valid;
}

static bool read_metres(OperandReader *line, double low, float *metres) {
    double value = 0;
    bool valid = read_number(line, low, REPLAY_MAX_COORDINATE, false, &value);
    *metres = valid ? (float)value : 0;
    return valid;
}

bool operands_coordinate(OperandReader *line, float *coordinate) {
    return read_metres(line, -REPLAY_MAX_COORDINATE, coordinate);
}

bool operands_either(OperandReader *line, const char *zero, const char *one) {
    line->statement->integers[0] = accept(line, one);
    return line->statement->integers[0] || accept(line, zero) ||
           refuse(line, string_format("%s or %s", zero, one).text);
}

static bool read_point(OperandReader *line) {
    vec3s *point = &line->statement->point;
    return operands_coordinate(line, &point->x) && operands_coordinate(line, &point->y) &&
           operands_coordinate(line, &point->z);
}

static bool read_id(OperandReader *line) {
    line->statement->name = line->words[line->next++];
    return line->statement->name.size < REPLAY_MAX_PATH ||
           replay_message_set(line->error, line->statement->line, "the id is over the limit of %d bytes",
                              REPLAY_MAX_PATH - 1);
}

/* Numbers with commas between them are a point that was written wrongly, and no id. */
bool operands_point_or_id(OperandReader *line) {
    StringView rest = line->words[0];
    double x = 0;
    bool is_id = line->count == 1 && !(number_parse(string_take_until(&rest, ','), &x) && rest.size > 0);
    return is_id ? read_id(line) : read_point(line);
}

bool operands_hash(OperandReader *line) {
    if (line->count == 0 || !number_parse_hex(line->words[0], &line->statement->hash))
        return refuse(line, "a hash of 16 hexadecimal digits");
    line->statement->name = line->words[line->next++];
    return true;
}

bool operands_trail(OperandReader *line) {
    StringView rest = line->words[0];
    Hash mark;
    do {
        if (rest.size < TRAIL_DIGITS || !number_parse_hex(string_take(&rest, TRAIL_DIGITS), &mark))
            return refuse(line, "a trail of three hexadecimal digits a tick");
    } while (rest.size > 0);
    line->statement->name = line->words[line->next++];
    return true;
}

static bool accept_predicate(OperandReader *line, const char *word, PredicateKind predicate) {
    line->statement->predicate = predicate;
    return accept(line, word);
}

static bool refuse_condition(const OperandReader *line, const char *wanted) {
    refuse(line, wanted);
    if (line->count > 2 || memchr(line->text.bytes, '#', line->text.size))
        replay_message_append(line->error, "; an id with a space or # goes in double quotes");
    return false;
}

/* Words are counted, so that an entity may be called "won" or "not". */
bool operands_predicate(OperandReader *line) {
    Statement *statement = line->statement;
    bool about_not =
        line->count == 6 ||
        (line->count == 2 && (string_is(line->words[1], "on") || string_is(line->words[1], "off")));
    statement->negated = !about_not && accept(line, "not");
    if (line->count - line->next <= 1)
        return accept_predicate(line, "won", PREDICATE_WON) ||
               accept_predicate(line, "dead", PREDICATE_DEAD) ||
               accept_predicate(line, "grounded", PREDICATE_GROUNDED) ||
               (statement->verb == VERB_UNTIL && accept_predicate(line, "crossed", PREDICATE_CROSSED)) ||
               refuse_condition(line, "a condition");
    if (line->count - line->next == 4 && !string_is(line->words[line->next + 1], "near") &&
        accept_predicate(line, "up", PREDICATE_UP))
        return read_point(line) && (vec_length(statement->point) > 0 ||
                                    replay_message_set(line->error, statement->line,
                                                       "\"up\" needs a direction, and 0 0 0 is none"));
    if (!read_id(line))
        return false;
    if (accept_predicate(line, "near", PREDICATE_NEAR))
        return read_point(line) && read_metres(line, 0, &statement->radius);
    return accept_predicate(line, "on", PREDICATE_ON) || accept_predicate(line, "off", PREDICATE_OFF) ||
           refuse_condition(line, "on, off or near");
}

bool operands_path(OperandReader *line) {
    Statement *statement = line->statement;
    StringView rest = string_trim(line->text);
    if (line->count == 0)
        return refuse(line, "a path");
    line->next = line->count;
    if (!take_path(&rest, &statement->name) || string_take_word(&rest).size > 0)
        return replay_message_set(line->error, statement->line,
                                  "a quoted path must end with its closing quote");
    if (statement->name.size >= REPLAY_MAX_PATH)
        return replay_message_set(line->error, statement->line, "the path is over the limit of %d bytes",
                                  REPLAY_MAX_PATH - 1);
    for (size_t i = 0; i < statement->name.size; i++)
        if (ascii_is_control(statement->name.bytes[i]))
            return replay_message_set(line->error, statement->line, "the path holds a control character");
    return true;
}
