/* Measures frames of the real main loop in the chamber `bench->name`, and logs a "@sample" line for each. */
#pragma once

#include "n64/rom/bench.h"

void cost_measure_replay(Bench *bench);
void cost_measure_stances(Bench *bench);
