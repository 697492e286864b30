#include "app/number.h"
#include "app/script.h"

typedef struct Tally {
    int32_t ticks, levels, restarts;
    bool is_recording;
} Tally;

static bool check_format(Script *script, Problem *problem) {
    if (memchr(script->rest.bytes, 0, script->rest.size < 4 ? script->rest.size : 4))
        return problem_set(problem, 1, "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
    Statement first;
    if (!script_next(script, &first, problem) || first.verb != VERB_FORMAT)
        return problem_set(problem, int_max(script->line, 1),
                           "a replay must begin with \"postern-replay %d\"", SCRIPT_FORMAT);
    if (first.integers[0] != SCRIPT_FORMAT)
        return problem_set(problem, first.line,
                           "this replay is in format %ld, and this build reads format %d",
                           (long)first.integers[0], SCRIPT_FORMAT);
    return true;
}

static bool check_limit(int32_t count, int32_t limit, const char *what, int line, Problem *problem) {
    return count <= limit ||
           problem_set(problem, line, "the replay is over the limit of %ld %s", (long)limit, what);
}

static bool check_statement(Tally *tally, const Statement *statement, Problem *problem) {
    int line = statement->line;
    tally->is_recording |= statement->verb == VERB_SIMULATION;
    tally->levels += statement->verb == VERB_LEVEL;
    tally->restarts += statement->verb == VERB_RESTART;
    tally->ticks += statement->verb == VERB_WAIT ? statement->integers[0] : 0;
    if (statement->verb == VERB_FORMAT)
        return problem_set(problem, line, "\"postern-replay\" belongs on the first line only");
    if (tally->levels == 0 && statement->verb != VERB_SIMULATION)
        return problem_set(problem, line, "a \"level\" line must come first");
    return check_limit(tally->levels, SCRIPT_MAX_LEVELS, "levels", line, problem) &&
           check_limit(tally->restarts, SCRIPT_MAX_RESTARTS, "restarts", line, problem) &&
           check_limit(tally->ticks, SCRIPT_MAX_TICKS, "ticks", line, problem);
}

/* The recorder ends every line, and writes no expectation, so no test is ever skipped by mistake. */
static bool is_cut_short(const Script *after, const Statement *statement, bool well_formed) {
    char last = after->rest.bytes[-1];
    if (after->rest.size > 0 || last == '\n' || last == '\r')
        return false;
    if (statement->verb == VERB_LEVEL)
        return true;
    if (statement->verb == VERB_HASH)
        return statement->name.size < HASH_DIGITS;
    return !well_formed && statement->verb != VERB_EXPECT && statement->verb != VERB_UNTIL;
}

bool script_check(Script *script, Problem *problem, Problem *notice) {
    Script reader = *script;
    if (!check_format(&reader, problem))
        return false;
    for (Tally tally = {0};;) {
        size_t unread = reader.rest.size;
        Statement statement;
        Problem reason;
        bool well_formed = script_next(&reader, &statement, &reason);
        if (tally.is_recording && tally.levels > 0 && is_cut_short(&reader, &statement, well_formed)) {
            script->rest.size -= unread;
            problem_set(notice, reader.line,
                        "the recording stops in the middle of this line, which is skipped");
            return true;
        }
        if (!well_formed) {
            *problem = reason;
            return false;
        }
        if (statement.verb == VERB_END)
            return tally.levels > 0 || problem_set(problem, reader.line, "the replay has no \"level\" line");
        if (!check_statement(&tally, &statement, problem))
            return false;
    }
}
