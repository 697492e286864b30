/* The parts of libdragon that the backend uses. Include this instead of libdragon.h, some of whose names are
 * the game's too. */
#pragma once

/* Newer versions of the preview branch refuse its own functions without this. */
#define LIBDRAGON_PREVIEW 2

#pragma push_macro("TICKS_PER_SECOND")
#undef TICKS_PER_SECOND

#include <audio.h>
#include <debug.h>
#include <display.h>
#include <dma.h>
#include <dragonfs.h>
#include <joypad.h>
#include <n64sys.h>
#include <rdpq.h>
#include <rdpq_attach.h>
#include <rdpq_mode.h>
#include <rdpq_rect.h>
#include <rdpq_tri.h>
#include <rsp.h>
#include <rspq.h>
#include <timer.h>

#pragma pop_macro("TICKS_PER_SECOND")

/* Sends one of the RDP's own commands. rdpq's functions do the same, but cost more than a patch of wall can
 * spare. */
static inline void rdp_send(uint32_t command, uint32_t high, uint32_t low) {
    rspq_write(RDPQ_OVL_ID, command, high, low);
}
