/* Saves in the cartridge's own memory, with the power cut part of the way through. */
#pragma once

#include "n64/rom/bench.h"

void saves_run(Bench *bench);
