/* A file of "key text" lines with # comments, such as the menus' words or the campaign. */
#pragma once

#include "app/text.h"
#include "base/arena.h"

typedef struct GlossaryEntry {
    const char *key, *text;
} GlossaryEntry;

typedef struct Glossary {
    int count;
    GlossaryEntry *entries; /* in the order of the file */
} Glossary;

Glossary glossary_read(Arena *arena, Text file);

/* Returns the entry's index, or -1. */
int glossary_find(const Glossary *glossary, const char *key);

/* A key with no entry stands for itself. */
const char *glossary_text(const Glossary *glossary, const char *key);

/* The text of "FIRST_SECOND", or NULL. */
const char *glossary_joined(const Glossary *glossary, const char *first, const char *second);
