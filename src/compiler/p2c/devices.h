/* Turns a puzzle's items into entities and solids, in an order that suits a reader: the doors, what gives
 * signals, what they work, and then the loose things. Goo and light are in architecture.h. */
#pragma once

#include "compiler/p2c/conversion.h"

/* Why the item cannot be converted where it is, or NULL. */
const char *device_fault(const Conversion *conversion, const ItemNode *node);

void devices_convert(Conversion *conversion);
