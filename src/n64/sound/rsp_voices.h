/* The commands of the mixer's microcode, rsp_voices.S. A pass is one VOICES_CLEAR, a VOICES_ADD for each run
 * of each voice, and one VOICES_WRITE. The sums stay in the RSP's memory in between, so no other microcode's
 * command may interrupt a pass. The assembler reads this file too.
 *
 *     Command       Word  High half                          Low half
 *     VOICES_ADD    0     the address of the source's window
 *                   1     the first sample of output         the one after the last
 *                   2     the position in the window, with 16 bits after the point
 *                   3     the step, likewise
 *                   4     the left gain as the pass begins   the right; both have 15 bits after the point
 *                   5     what the left gains with a vector  the right
 *     VOICES_WRITE  0     the address of the output, in which left and right alternate
 *                   1     the count of samples
 */
#pragma once

#define VOICES_CLEAR 0
#define VOICES_ADD 1
#define VOICES_WRITE 2

#define VOICES_ADD_BYTES 24

/* Gains change from one vector of samples to the next. */
#define VOICES_VECTOR_SAMPLES 8
#define VOICES_MAX_SAMPLES 448
