/* Make-up gain with a peak limiter, for the ROM's mixed sound. The clips are quiet so that a dozen can be
 * summed in 16 bits, and the mixer cannot amplify. */
#pragma once

#include <stdint.h>

/* 12 dB. */
#define LIMITER_GAIN 4

/* Starts as all zeros. */
typedef struct PeakLimiter {
    int32_t reduction; /* of the gain, in 4,096ths */
} PeakLimiter;

/* Amplifies `count` stereo samples in place. Each is one word, with a channel in either half. */
void limiter_amplify(PeakLimiter *limiter, uint32_t *samples, int count);
