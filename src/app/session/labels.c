#include "app/session/state.h"

Label label_of_button(const Session *session, Button button) {
    const char *name =
        session->config.key_legend && button_has_legend(button) ? session->config.key_legend(button) : NULL;
    name = name && *name ? name : button_name(button);
    return label_print("%s", name ? name : "");
}

Label label_of_action(const Session *session, Scheme scheme, Action action) {
    return label_of_button(session, bindings_first(&session->settings.bindings, scheme, action));
}

static Label label_of_walking_keys(const Session *session) {
    static const Action ways[] = {ACTION_FORWARD, ACTION_LEFT, ACTION_BACKWARD, ACTION_RIGHT};
    Label keys[COUNT_OF(ways)];
    for (int i = 0; i < COUNT_OF(ways); i++)
        keys[i] = label_of_action(session, SCHEME_KEYBOARD, ways[i]);
    return label_print("%s %s %s %s", keys[0].string, keys[1].string, keys[2].string, keys[3].string);
}

/* A hint with no button of its own is in the pause menu. */
Label label_of_lesson(const Session *session, Scheme scheme, Lesson lesson) {
    if (lesson_action(lesson) != ACTION_COUNT) {
        Label label = label_of_action(session, scheme, lesson_action(lesson));
        return *label.string || lesson != LESSON_HINT ? label
                                                      : label_of_action(session, scheme, ACTION_PAUSE);
    }
    if (scheme == SCHEME_KEYBOARD && lesson == LESSON_WALK)
        return label_of_walking_keys(session);
    const char *device =
        scheme == SCHEME_CONSOLE ? settings_word(&session->settings, SETTING_LAYOUT) : scheme_name(scheme);
    const char *words = glossary_joined(&session->text, device, lesson_name(lesson));
    return label_print("%s", words ? words : "");
}

Label label_of_time(uint32_t ticks) {
    unsigned long seconds = ticks / TICKS_PER_SECOND,
                  hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    return label_print("%lu:%02lu.%02lu", seconds / 60, seconds % 60, hundredths);
}
