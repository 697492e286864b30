/* One line of a replay, as the parser gives it to the runner, and the readers of its operands. */
#pragma once

#include "base/text/number.h"

#define REPLAY_MAX_PATH 1024
#define REPLAY_MAX_COORDINATE 1e5

/* A trail has a mark for each tick: the last TRAIL_DIGITS hexadecimal digits of the hash after it. */
#define TRAIL_DIGITS 3

static inline unsigned trail_mark(Hash hash) {
    return (unsigned)(hash & ((1U << 4 * TRAIL_DIGITS) - 1));
}

/* An error, warning or notice. A line of 0 means that there is none. */
typedef struct ReplayMessage {
    int line;
    char text[512];
} ReplayMessage;

/* Returns false, for the caller to pass on. */
PRINTF_LIKE(3) bool replay_message_set(ReplayMessage *message, int line, const char *format, ...);

/* Adds a clause if there is room for all of it. */
PRINTF_LIKE(2) void replay_message_append(ReplayMessage *message, const char *format, ...);

/* Each has a row in replay_verbs. */
typedef enum Verb {
    VERB_END, /* of the text */
    VERB_FORMAT,
    VERB_LEVEL,
    VERB_RESTART,
    VERB_LOOK,
    VERB_AIM,
    VERB_MOVE,
    VERB_CROUCH,
    VERB_FIRE,
    VERB_JUMP,
    VERB_USE,
    VERB_TELEPORT,
    VERB_PLAYER,
    VERB_WAIT,
    VERB_WALK,
    VERB_UNTIL,
    VERB_EXPECT,
    VERB_SIMULATION,
    VERB_HASH,
    VERB_TRAIL,
    VERB_COUNT
} Verb;

/* What `until` waits for and `expect` checks. */
typedef enum PredicateKind {
    PREDICATE_WON,
    PREDICATE_DEAD,
    PREDICATE_CROSSED,
    PREDICATE_GROUNDED,
    PREDICATE_ON,
    PREDICATE_OFF,
    PREDICATE_NEAR,
    PREDICATE_UP
} PredicateKind;

typedef struct Statement {
    Verb verb;
    int line;
    int32_t integers[3]; /* in the units of PlayerInput or TeleportTarget; else a count, index or switch */
    vec3s point;
    float radius;
    Hash hash;
    StringView name; /* the digits of a trail, or an id or a path as it was written */
    PredicateKind predicate;
    bool negated;
} Statement;

/* The path of a `level` statement, or the id in another, without its quotes. */
void statement_path(const Statement *statement, char path[REPLAY_MAX_PATH]);

/* The statement's id, within quotes, for a message. */
ShortString statement_quote_id(const Statement *statement);

/* One more than the longest line has: "expect not ID near X Y Z RADIUS". */
#define STATEMENT_MAX_OPERANDS 8

/* A cursor over the words that follow a verb. Set the first five fields, then call operands_split. */
typedef struct OperandReader {
    const char *verb, *usage; /* for messages */
    StringView text;
    Statement *statement;
    ReplayMessage *error;
    int count, next;
    StringView words[STATEMENT_MAX_OPERANDS];
} OperandReader;

void operands_split(OperandReader *line);

/* Each reader takes the next words, or returns false with an error that shows the verb's usage. */
bool operands_end(OperandReader *line);
bool operands_count(OperandReader *line, int32_t most);                       /* into integers[0] */
bool operands_either(OperandReader *line, const char *zero, const char *one); /* into integers[0] */
bool operands_steps(OperandReader *line, double limit, int steps_per_unit, int32_t *steps);
bool operands_coordinate(OperandReader *line, float *coordinate);
bool operands_point_or_id(OperandReader *line);
bool operands_hash(OperandReader *line);
bool operands_trail(OperandReader *line);
bool operands_predicate(OperandReader *line);
bool operands_path(OperandReader *line);
