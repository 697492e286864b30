/* Depth partitioning, which keeps surfaces in order however near they are to the eye.
 *
 * One projection cannot reach from a hair's breadth to the horizon in 24 bits. So a view's usual one starts
 * at 4 cm, and what may be nearer than that is drawn again in two thin slices, each with its own near and far
 * planes and its own share of the depth range. Nothing relies on depth clamping. */
#pragma once

#include "gl/device/context.h"

/* The viewmodel has the depths up to this, and the slices have the rest. */
#define VIEWMODEL_DEPTHS (1.0 / 64)

/* Runs a pass in the usual slice, and if `is_close` in the near ones too, from back to front. Afterwards the
 * usual slice is current again. */
#define FOR_EACH_SLICE(context, is_close)                                                                    \
    for (int slice = 0, is_sliced = (is_close); depth_slice_next(context, slice, is_sliced); slice++)

bool depth_slice_next(RenderContext *context, int slice, bool is_close);

/* Makes a view's camera current, in the usual slice. */
void depth_slices_begin_view(RenderContext *context, const View *view);

/* Whether each may reach into a view's near slices. */
bool level_is_close(const RenderContext *context, const View *view);
bool item_is_close(const RenderContext *context, const View *view, const DrawCall *draw);
bool items_are_close(const RenderContext *context, const View *view, Span draws);
bool strokes_are_close(const RenderContext *context, const View *view);

static inline bool opening_is_close(const View *child) {
    return child->near <= VIEW_MIN_NEAR;
}
