/* The head-up display's text: the chamber's name, hint, prompts, timer, subtitles and victory card. The
 * crosshair and the gun belong to the scene. */
#pragma once

#include "app/hud/subtitles.h"
#include "app/input/local_players.h"
#include "app/run.h"
#include "app/ui/labels.h"

#define HINT_SECONDS 15.0f

/* A hint is shown a page at a time. Offsets are in bytes of its text. */
typedef struct HintView {
    float seconds_left; /* of this page; 0 while the hint is closed */
    int page;
    size_t page_offset;
    size_t next_page_offset; /* 0 on the last page, and until this page has been drawn */
} HintView;

typedef struct Hud {
    const Labels *labels;
    const Run *run;
    const LocalPlayers *players;
    const Progress *progress;
    HintView hint;
    int hint_number;     /* of the one that is open, or that opens next */
    bool has_shown_hint; /* that one, already */
    float speech_height; /* that prompts keep above, eased */

    /* Of the frame that is being drawn. */
    Overlay *overlay;
    TextSizes sizes;
} Hud;

/* Opens the hint after the last that was shown, or the first after the last of all. */
void hud_open_next_hint(Hud *hud);

/* Forgets which hints were shown, for a new level. */
static inline void hud_reset_hints(Hud *hud) {
    hud->hint = (HintView){0};
    hud->hint_number = 0;
    hud->has_shown_hint = false;
}

/* Opens the hint that was shown last, so that one press gives nothing away. A press while it is open turns
 * its page, then goes on to the next hint, and closes the last. */
void hud_press_hint(Hud *hud);

void hud_update(Hud *hud, float seconds);

/* Prompts need the `scene`, and are left out if it is NULL. */
void hud_draw(Hud *hud, Frame *frame, const Scene *scene, const Subtitles *subtitles);
