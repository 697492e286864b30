#include "compiler/review/review.h"

#include <string.h>

static bool is_deliberate(Source *source, const Json *object) {
    const Json *note = json_member(source, object, "note");
    if (!note)
        return false;
    static const char rest[] = "eliberate";
    for (int i = note->start; i + (int)sizeof rest <= note->end; i++)
        if ((source->text[i] == 'd' || source->text[i] == 'D') &&
            strncmp(source->text + i + 1, rest, sizeof rest - 1) == 0)
            return true;
    return false;
}

void review_warn(const Review *review, const Json *object, const char *key, const char *format, ...) {
    Source *source = review->draft->source;
    if (is_deliberate(source, object))
        return;
    Phrase message;
    va_list arguments;
    va_start(arguments, format);
    phrase_vformat(&message, format, arguments);
    va_end(arguments);
    const Json *value = key ? json_member(source, object, key) : NULL;
    json_error(source, value ? value : object, "%s", message.text);
}

bool review_anyone_has_gun(const Review *review) {
    const Level *level = review->level;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        if (def->type == ENTITY_PLAYER && def->gun != GUN_NONE)
            return true;
    return false;
}

void review_level(const Draft *draft, const Level *level) {
    void (*const checks[])(Review *) = {review_wiring, review_sealing, review_arcs, review_patches};
    for (int i = 0; i < COUNT_OF(checks); i++) {
        Arena arena = {0};
        checks[i](&(Review){draft, level, &arena, REVIEW_STEPS});
        arena_release(&arena);
    }
}
