/* What the options menu sets. */
#pragma once

#include "app/pilot.h"

#define OPTION_MAX_CHOICES 12

/* A row of the options menu. Its words are keys in data/text.txt. If a choice's key with "_help" added is
 * there too, that list of controls shows under the menu, and while paused. */
typedef struct Option {
    const char *label;
    const char *choices[OPTION_MAX_CHOICES]; /* the rest are NULL */
    int chosen;
} Option;

/* Moves the choice by `steps`: round and round if it `wraps`, else no further than the ends. */
void option_step(Option *option, int steps, bool wraps);

enum {
    SETTING_SENSITIVITY,
    SETTING_INVERSION,
    SETTING_FIELD_OF_VIEW,
    SETTING_SOUND_VOLUME,
    SETTING_MUSIC_VOLUME,
    SETTING_COUNT
};

typedef struct Settings {
    Option options[SETTING_COUNT];
} Settings;

Settings settings_default(void);
LookSettings settings_look(const Settings *settings);
float settings_field_of_view(const Settings *settings);

/* As a gain from 0 to 1. `setting` is one of the two volumes. */
float settings_volume(const Settings *settings, int setting);
