#include "app/settings.h"

#include "app/number.h"

void option_step(Option *option, int steps, bool wraps) {
    int count = 1;
    while (count < OPTION_MAX_CHOICES && option->choices[count])
        count++;
    int chosen = option->chosen + steps;
    option->chosen = wraps ? (chosen % count + count) % count : int_clamp(chosen, 0, count - 1);
}

#define FULL_VOLUME 10

static Option volume_option(const char *label) {
    return (Option){label, {"off", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"}, FULL_VOLUME};
}

Settings settings_default(void) {
    return (Settings){{
        [SETTING_SENSITIVITY] = {"sensitivity",
                                 {"0.1", "0.2", "0.35", "0.5", "0.75", "1", "1.25", "1.5", "2", "3", "4"},
                                 5},
        [SETTING_INVERSION] = {"inversion", {"off", "on"}, 0},
        [SETTING_FIELD_OF_VIEW] = {"field_of_view", {"55", "60", "65", "70", "75", "80", "85", "90"}, 3},
        [SETTING_SOUND_VOLUME] = volume_option("sound_volume"),
        [SETTING_MUSIC_VOLUME] = volume_option("music_volume"),
    }};
}

static float number_chosen(const Option *option) {
    double value = 0;
    number_read(text_of(option->choices[option->chosen]), &value);
    return (float)value;
}

LookSettings settings_look(const Settings *settings) {
    return (LookSettings){number_chosen(&settings->options[SETTING_SENSITIVITY]),
                          settings->options[SETTING_INVERSION].chosen != 0};
}

float settings_field_of_view(const Settings *settings) {
    return number_chosen(&settings->options[SETTING_FIELD_OF_VIEW]);
}

/* Squared, so that the steps sound about even. */
float settings_volume(const Settings *settings, int setting) {
    float share = (float)settings->options[setting].chosen / FULL_VOLUME;
    return share * share;
}
