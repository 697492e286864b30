/* The steps that follow a shape in a model's text: paint, placing and copies. */
#pragma once

#include "models.h"
#include "words.h"

/* So that a mesh's vertices can be counted in 16 bits. */
#define MODEL_MAX_FACETS 16000

/* Applies the next step to `facets`. Returns false if the next word starts none. */
bool step_apply(Words *words, const Library *library, Facets *facets);
