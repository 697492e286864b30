/* The lint pass on what tells a story: words, music, pickups and the view for the menu. */
#include <string.h>

#include "compiler/lint/lint.h"

/* More than this is too small to read on the N64, and from across a room on the desktop. */
#define MAX_SIGN_CHARACTERS 160

static bool is_blank(const char *text) {
    return text[strspn(text, " \t\r\n")] == 0;
}

static int count_characters(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += !utf8_is_continuation(*text);
    return count;
}

static void lint_words(const Linter *linter, const EntityDef *def, const Json *object) {
    const char *text = level_text(linter->level, def->text);
    if (def->type == ENTITY_SPEECH && is_blank(text))
        linter_warn(linter, object, "text", "this speech says nothing: its text is blank");
    if (def->type == ENTITY_SIGN && count_characters(text) > MAX_SIGN_CHARACTERS)
        linter_warn(linter, object, "text",
                    "this sign has %s characters, and past %d they are too small to read; a speech may be of "
                    "any length",
                    string_count(count_characters(text)).text, MAX_SIGN_CHARACTERS);
}

static void lint_pickup(const Linter *linter, const EntityDef *def, const Json *object) {
    const Level *level = linter->level;
    for (const EntityDef *player = level->entities; player < level->entities + level->entity_count; player++)
        if (player->type == ENTITY_PLAYER && gun_union((Gun)player->gun, (Gun)def->gun) != (Gun)player->gun)
            return;
    linter_warn(linter, object, "gun",
                "this pickup gives nothing: every player starts with those portals; give the player \"gun\": "
                "\"none\"");
}

/* Later entities are visited first, since they are the ones that win. */
void lint_story(Linter *linter) {
    const ParsedLevel *parsed = linter->parsed;
    EntityId constant_music = ENTITY_NONE, viewpoint = ENTITY_NONE;
    for (EntityId entity = linter->level->entity_count - 1; entity >= 0; entity--) {
        const EntityDef *def = &linter->level->entities[entity];
        const Json *object = parsed->origins[entity].json;
        lint_words(linter, def, object);
        if (def->type == ENTITY_PICKUP)
            lint_pickup(linter, def, object);
        if ((def->type == ENTITY_MUSIC || def->type == ENTITY_SOUND) && def->volume == 0)
            linter_warn(linter, object, "volume", "this %s cannot be heard: its volume is 0",
                        entity_traits[def->type].name);
        if (def->type == ENTITY_MUSIC && constant_music != ENTITY_NONE)
            linter_warn(linter, object, NULL, "this music never plays: %s comes later, and has no \"when\"",
                        parsed_cite_entity(parsed, constant_music, entity).text);
        if (def->type == ENTITY_MUSIC && def->when.count == 0 && constant_music == ENTITY_NONE)
            constant_music = entity;
        if (def->type == ENTITY_VIEWPOINT && viewpoint != ENTITY_NONE &&
            parsed_file_of(parsed, parsed->origins[viewpoint].json)->parent < 0)
            linter_warn(linter, parsed->origins[viewpoint].json, NULL,
                        "this viewpoint does nothing: the menu shows the first, which is %s",
                        parsed_cite_entity(parsed, entity, viewpoint).text);
        viewpoint = def->type == ENTITY_VIEWPOINT ? entity : viewpoint;
    }
}
