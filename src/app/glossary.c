#include "app/glossary.h"

#include <stdio.h>
#include <string.h>

static const char *keep(Arena *arena, Text text) {
    return memcpy(arena_allocate(arena, text.size + 1, 1), text.bytes, text.size);
}

Glossary glossary_read(Arena *arena, Text file) {
    int line_count = 0;
    for (Text rest = file; rest.size > 0; text_take_line(&rest))
        line_count++;
    Glossary glossary = {.entries = ARENA_NEW(arena, GlossaryEntry, line_count)};
    for (Text rest = text_without_bom(file); rest.size > 0;) {
        Text line = text_take_line(&rest);
        Text key = text_take_word(&line);
        if (key.size > 0)
            glossary.entries[glossary.count++] =
                (GlossaryEntry){keep(arena, key), keep(arena, text_trim(line))};
    }
    return glossary;
}

int glossary_find(const Glossary *glossary, const char *key) {
    Text wanted = text_of(key);
    for (int i = 0; i < glossary->count; i++)
        if (text_is(wanted, glossary->entries[i].key))
            return i;
    return -1;
}

const char *glossary_text(const Glossary *glossary, const char *key) {
    int index = glossary_find(glossary, key);
    return index < 0 ? key : glossary->entries[index].text;
}

const char *glossary_joined(const Glossary *glossary, const char *first, const char *second) {
    char key[64];
    (void)snprintf(key, sizeof key, "%s_%s", first, second);
    int index = glossary_find(glossary, key);
    return index < 0 ? NULL : glossary->entries[index].text;
}
