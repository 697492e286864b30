#include "app/hearsay.h"

#define CAPTION_SECONDS 3.0f
#define LEAST_GAIN 0.04f
#define SIDEWAYS 0.45f

static void remove_line(Hearsay *hearsay, int index) {
    hearsay->count--;
    for (int i = index; i < hearsay->count; i++)
        hearsay->lines[i] = hearsay->lines[i + 1];
}

/* A sound that repeats keeps its line. */
static void add_line(Hearsay *hearsay, const char *text, vec3s direction) {
    int index = 0;
    while (index < hearsay->count && hearsay->lines[index].text != text)
        index++;
    if (index == HEARSAY_LINES) {
        remove_line(hearsay, 0);
        index--;
    }
    hearsay->count = int_max(hearsay->count, index + 1);
    hearsay->lines[index] =
        (Heard){text, (direction.x > SIDEWAYS) - (direction.x < -SIDEWAYS), CAPTION_SECONDS};
}

/* A loop starts from silence, so it is captioned when it first grows loud enough. */
void hearsay_listen(Hearsay *hearsay, const Glossary *text, SoundList sounds, float seconds) {
    for (int i = hearsay->count - 1; i >= 0; i--) {
        hearsay->lines[i].seconds_left -= seconds;
        if (hearsay->lines[i].seconds_left <= 0)
            remove_line(hearsay, i);
    }
    for (int i = 0; i < sounds.count; i++) {
        const Sound *sound = &sounds.voices[i];
        if (!sound->clip || sound->serial == hearsay->serials[i] || sound->gain < LEAST_GAIN)
            continue;
        hearsay->serials[i] = sound->serial;
        const char *caption = glossary_joined(text, "heard", sound_name(sound->clip->sound));
        if (caption)
            add_line(hearsay, caption, sound->direction);
    }
}
