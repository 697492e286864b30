/* The level linter: warns of likely mistakes in a level that has no errors. Each pass stays silent when it is
 * unsure, or when its budget of steps runs out. */
#pragma once

#include "compiler/csg/csg.h"

#define LINT_STEPS 30000000

/* What the passes so far have found about an entity. */
typedef struct LintFinding {
    bool was_warned_of; /* for where it is */
    bool is_buried;     /* nothing can reach it */
} LintFinding;

typedef struct Linter {
    const ParsedLevel *parsed;
    const Level *level;
    const CsgModel *csg;
    LintFinding *findings; /* by entity */
    Arena *arena;
    long steps_left; /* for the current pass */
    bool has_gun;    /* whether any player has one, or can pick one up */
} Linter;

/* Warns at `object`, or at its `key` if that is not NULL, unless its note calls it deliberate or the
 * steps have run out. */
void linter_warn(const Linter *linter, const Json *object, const char *key, const char *format, ...)
    PRINTF_LIKE(4);

/* Charges `steps`, and those that CSG queries have taken since the last call. Returns false once the budget
 * is spent. */
static inline bool linter_spend(Linter *linter, long steps) {
    linter->steps_left -= steps + linter->csg->budget->steps;
    linter->csg->budget->steps = 0;
    return linter->steps_left >= 0;
}

/* Whether `point` is in a room, and within no solid whose surface is in `stops`. Props do not count. A point
 * on a face is open. */
bool linter_point_is_open(Linter *linter, vec3s point, SurfaceMask stops);

/* Whether any part of `box` is open, as linter_point_is_open defines it. */
bool linter_box_is_open(Linter *linter, Aabb box, SurfaceMask stops);

/* The next face of a room or solid that has some area within the box of the query, or NULL. */
const Face *linter_next_face(Linter *linter, FaceQuery *query);

/* What fills a point that is not open, worded to follow "is": "inside solids[2]", or "in the rock". */
ShortString linter_describe_solid(Linter *linter, vec3s point);

/* A point for a message, such as "[1, 0, 2.5]". */
ShortString linter_describe_point(vec3s point);

/* A direction for a message: a word in quotes, or a vector. */
ShortString linter_describe_direction(vec3s direction);

/* Runs every pass. The warnings go into the parsed level's SourceFile, as errors would. */
void lint_level(const ParsedLevel *parsed, const CsgModel *csg, const Level *level);

/* The passes in shapes.c, entities.c, basins.c, carriers.c, signals.c, story.c and reachability.c, which say
 * what each warns of.
 */
void lint_rooms(Linter *linter);
void lint_solids(Linter *linter);
void lint_panels(Linter *linter);
void lint_patches(Linter *linter);
void lint_entities(Linter *linter);
void lint_basins(Linter *linter);
void lint_carriers(Linter *linter);
void lint_arcs(Linter *linter);
void lint_signals(Linter *linter);
void lint_story(Linter *linter);
void lint_reachability(Linter *linter);
