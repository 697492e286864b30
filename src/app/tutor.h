/* Chooses the prompts that one player sees, and notices what they have learnt. */
#pragma once

#include "app/lesson.h"

#define TUTOR_MOST_PROMPTS 2

/* A zeroed one has everything still to teach. */
typedef struct Tutor {
    Lessons learnt, shown;
    float seconds_to_choose;
    float practice[LESSON_COUNT]; /* in seconds: of looking or walking, or that an optional prompt has been up
                                   */
    float opacity[LESSON_COUNT];
} Tutor;

/* Once a frame, before its ticks. Only lessons in `possible` are shown. */
void tutor_update(Tutor *tutor, const Situation *situation, const Controls *controls, Lessons possible,
                  float seconds);
