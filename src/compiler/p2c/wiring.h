/* Turns a puzzle's connections into ids and `when` keys. */
#pragma once

#include "compiler/p2c/conversion.h"

/* Gives each part to the item that it belongs to. */
void wiring_join_parts(Conversion *conversion);

/* Lists each item's inputs and outputs, and names the items. Those that are left out must be known by now. */
void wiring_connect(Conversion *conversion);

/* What a `when` or `reverse_when` holds, as JSON. */
typedef struct WiredCondition {
    const char *json; /* NULL if nothing can change it */
    bool holds;       /* at the start */
} WiredCondition;

/* An item leaves its starting state while all of its inputs are on. This may add a gate, so it is called
 * before the item's own entity is begun. */
WiredCondition wiring_condition(Conversion *conversion, const ItemNode *node, const ItemNodes *inputs,
                                bool starts_on);

/* These two write the last keys of the entity that was begun last, since either may write its `note`. */
void wiring_write_when(Conversion *conversion, WiredCondition when);
void wiring_write_outputs(Conversion *conversion, const ItemNode *node);

void wiring_write_reverse_when(Conversion *conversion, WiredCondition reverse);

/* Adds the signal that is always on, if anything has named it. */
void wiring_add_constant(Conversion *conversion);
