/* RSP microcode that mixes voices: an overlay of libdragon's command queue. rsp_voices.h describes the commands.
 * libdragon's own mixer makes the CPU wait, both for the cartridge and for the RSP, and this needs neither.
 *
 * The instruction after a jump or branch runs too, and is indented by one more space. */
#include <rsp_queue.inc>

#include "n64/sound/rsp_voices.h"

#define CHANNEL_BYTES (2 * VOICES_MAX_SAMPLES)
#define SOURCE_BYTES 512

    .data

    RSPQ_BeginOverlayHeader
        RSPQ_DefineCommand clear_sums, 4
        RSPQ_DefineCommand add_run, VOICES_ADD_BYTES
        RSPQ_DefineCommand write_sums, 8
    RSPQ_EndOverlayHeader

    RSPQ_EmptySavedState

    .bss

    /* write_sums interleaves the sums over all of these from the start, and never overtakes its own reading. */
    .align 4
RESAMPLED: .ds.b CHANNEL_BYTES
SOURCE:    .ds.b SOURCE_BYTES
SUMS:      .ds.b 2 * CHANNEL_BYTES /* the left, then the right */

    .text

#define window      a0
#define position    a2
#define step        a3
#define out         s1
#define out_end     s2
#define source_end  s3
#define sums        s5

#define ramps       $v01 /* the command's last two words */
#define left_gain   $v02
#define right_gain  $v03
#define samples     $v04
#define left_sums   $v05
#define right_sums  $v06
#define left        $v07
#define right       $v08

    .func clear_sums
clear_sums:
    li out, %lo(SUMS)
    addiu out_end, out, 2 * CHANNEL_BYTES
    j clear_vectors
     li ra, %lo(RSPQ_Loop)
    .endfunc

    /* From `out` up to `out_end`. */
    .func clear_vectors
clear_vectors:
    addiu out, 16
    bne out, out_end, clear_vectors
     sqv vzero, -16, out
    jr ra
     nop
    .endfunc

    /* The run is resampled into a buffer that is otherwise silent, so it need not start on a whole vector. */
    .func add_run
add_run:
    li out, %lo(RESAMPLED)
    jal clear_vectors
     addiu out_end, out, CHANNEL_BYTES
    srl out, a1, 16
    sll out, 1
    andi out_end, a1, 0xffff
    sll out_end, 1
    lui source_end, SOURCE_BYTES / 2

    /* DMA starts on a multiple of four samples. The window moves up to there, and the position back. */
fetch_source:
    srl t0, position, 18
    sll t1, t0, 3
    addu window, t1
    sll t1, t0, 18
    subu position, t1
    move s0, window
    li s4, %lo(SOURCE)
    jal DMAIn
     li t0, DMA_SIZE(SOURCE_BYTES, 1)

resample:
    srl t0, position, 16
    sll t0, 1
    lh t1, %lo(SOURCE)(t0)
    addu position, step
    addiu out, 2
    sltu t0, position, source_end
    beq out, out_end, accumulate
     sh t1, %lo(RESAMPLED) - 2(out)
    bnez t0, resample
     nop
    j fetch_source
     nop

accumulate:
    addiu t0, rspq_dmem_buf_ptr, %lo(RSPQ_DMEM_BUFFER) - 8
    ldv ramps.e0, 0, t0
    vaddc left, vzero, vzero /* clears the carries, which vadd would add */
    vor left_gain, vzero, ramps.e0
    vor right_gain, vzero, ramps.e1
    li out, %lo(RESAMPLED)
    addiu out_end, out, CHANNEL_BYTES
    li sums, %lo(SUMS)
next_vector:
    lqv samples, 0, out
    lqv left_sums, 0, sums
    lqv right_sums, CHANNEL_BYTES, sums
    vmulf left, samples, left_gain
    vmulf right, samples, right_gain
    vadd left_gain, left_gain, ramps.e2
    vadd right_gain, right_gain, ramps.e3
    vadd left_sums, left_sums, left
    vadd right_sums, right_sums, right
    addiu out, 16
    sqv left_sums, 0, sums
    sqv right_sums, CHANNEL_BYTES, sums
    bne out, out_end, next_vector
     addiu sums, 16
    j RSPQ_Loop
     nop
    .endfunc

    .func write_sums
write_sums:
    sll out_end, a1, 2
    li out, 0
    li sums, %lo(SUMS)
interleave:
    lh t0, 0(sums)
    lh t1, CHANNEL_BYTES(sums)
    addiu sums, 2
    addiu out, 4
    sh t0, %lo(RESAMPLED) - 4(out)
    bne out, out_end, interleave
     sh t1, %lo(RESAMPLED) - 2(out)
    move s0, a0
    li s4, %lo(RESAMPLED)
    addiu t0, out_end, -1
    jal_and_j DMAOut, RSPQ_Loop
    .endfunc
