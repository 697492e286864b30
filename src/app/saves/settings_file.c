#include "app/saves/settings_file.h"

#define MOST_BYTES 4096

static bool read_buttons(Button *pair, Scheme scheme, Text names) {
    names = text_take_until(&names, '#');
    for (int i = 0; i < BUTTONS_PER_ACTION; i++) {
        pair[i] = BUTTON_NONE;
        if (names.size == 0)
            continue;
        pair[i] = button_find(scheme, text_take_until(&names, ','));
        if (!button_can_be_bound(pair[i]))
            return false;
    }
    return names.size == 0;
}

static bool read_binding(Bindings *bindings, Scheme scheme, Text line) {
    Text name = text_take_word(&line);
    for (Action action = 0; action < ACTION_REBINDABLE_COUNT; action++)
        if (text_is(name, action_name(action)))
            return read_buttons(bindings->buttons[scheme][action], scheme, line);
    return false;
}

static bool read_line(Settings *settings, Text line) {
    Text key = text_take_word(&line);
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++)
        if (text_is(key, scheme_name(scheme)))
            return read_binding(&settings->bindings, scheme, line);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (text_is(key, option_of(setting)->name)) {
            settings->chosen[setting] = option_find_choice(option_of(setting), text_take_word(&line));
            return settings->chosen[setting] >= 0 && text_take_word(&line).size == 0;
        }
    }
    return key.size == 0;
}

Reading settings_read(Settings *settings, Text file) {
    Text rest;
    Reading reading = envelope_open(SAVE_SETTINGS, file, &rest);
    if (reading != READING_GOOD)
        return reading;
    Settings read = settings_default();
    while (rest.size > 0)
        if (!read_line(&read, text_take_line(&rest)))
            return READING_DAMAGED;
    *settings = read;
    return READING_GOOD;
}

static void write_bindings(const TextSink *sink, const Bindings *bindings, Scheme scheme) {
    sink_put(sink, "\n");
    for (Action action = 0; action < ACTION_REBINDABLE_COUNT; action++) {
        const Button *pair = bindings->buttons[scheme][action];
        sink_print(sink, "%s %s", scheme_name(scheme), action_name(action));
        for (int i = 0; i < BUTTONS_PER_ACTION && pair[i] != BUTTON_NONE; i++)
            sink_print(sink, "%s %s", i > 0 ? "," : "", button_name(pair[i]));
        sink_put(sink, "\n");
    }
}

Text settings_write(Arena *arena, const Settings *settings, unsigned schemes) {
    Envelope envelope = envelope_begin(arena, SAVE_SETTINGS, MOST_BYTES);
    TextSink sink = envelope_sink(&envelope);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        sink_print(&sink, "%s %s\n", option_of(setting)->name, settings_word(settings, setting));
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++)
        if (schemes & SCHEME_BIT(scheme))
            write_bindings(&sink, &settings->bindings, scheme);
    return envelope_seal(&envelope);
}
