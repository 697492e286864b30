#include "app/tutor.h"

#define CHOOSING_SECONDS 0.25f /* some lessons cast rays */
#define PRACTICE_SECONDS 0.8f
#define OPTIONAL_SECONDS 9.0f
#define FADE_SECONDS 0.3f

static Lessons choose(const Tutor *tutor, const Situation *situation, Lessons possible) {
    Lessons chosen = 0;
    if (situation->game->won || !situation->game->players[situation->player].alive)
        return chosen;
    int count = 0;
    for (Lesson lesson = 0; lesson < LESSON_COUNT && count < TUTOR_MOST_PROMPTS; lesson++) {
        bool must_wait = lesson_is_optional(lesson) && count > 0;
        if (possible & ~tutor->learnt & LESSON_BIT(lesson) && !must_wait &&
            lesson_is_needed(lesson, situation)) {
            chosen |= LESSON_BIT(lesson);
            count++;
        }
    }
    return chosen;
}

static bool has_learnt(Tutor *tutor, Lesson lesson, const Situation *situation, const Controls *controls,
                       float seconds) {
    bool is_practised = lesson_is_practised(lesson, situation, controls);
    if (lesson_action(lesson) == ACTION_COUNT) {
        tutor->practice[lesson] += is_practised ? seconds : 0;
        return tutor->practice[lesson] >= PRACTICE_SECONDS;
    }
    if (lesson_is_optional(lesson) && tutor->shown & LESSON_BIT(lesson))
        tutor->practice[lesson] += seconds;
    return is_practised || tutor->practice[lesson] >= OPTIONAL_SECONDS;
}

void tutor_update(Tutor *tutor, const Situation *situation, const Controls *controls, Lessons possible,
                  float seconds) {
    for (Lesson lesson = 0; lesson < LESSON_COUNT; lesson++)
        if (!(tutor->learnt & LESSON_BIT(lesson)) && has_learnt(tutor, lesson, situation, controls, seconds))
            tutor->learnt |= LESSON_BIT(lesson);
    tutor->seconds_to_choose -= seconds;
    if (tutor->seconds_to_choose <= 0) {
        tutor->seconds_to_choose = CHOOSING_SECONDS;
        tutor->shown = choose(tutor, situation, possible);
    }
    tutor->shown &= ~tutor->learnt;
    for (Lesson lesson = 0; lesson < LESSON_COUNT; lesson++)
        tutor->opacity[lesson] = float_flush(float_approach(
            tutor->opacity[lesson], tutor->shown & LESSON_BIT(lesson) ? 1 : 0, seconds / FADE_SECONDS));
}
