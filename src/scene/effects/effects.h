/* Plans the optional parts of a frame, which scene/frame_effects.h describes. */
#pragma once

#include "scene/lists/gather.h"

typedef struct EffectPlanner EffectPlanner;

/* Also allocates the frame's Effects. The frame's views must have been allocated. */
EffectPlanner *effects_create(Arena *arena, FramePlan *plan);

/* Starts and ages the blasts of light that the game's events cause. */
void effects_tick(EffectPlanner *planner);

/* Forgets the last frame. */
void effects_forget(EffectPlanner *planner);

/* Forgets the last frame and all past events. */
void effects_resync(EffectPlanner *planner);

/* The steps of one frame, in order: once the views are grown, once the items are gathered, and once the views
 * are culled. */
void effects_plan_feedback(EffectPlanner *planner);
void effects_plan_shadows(EffectPlanner *planner, const ItemGroups *groups);
void effects_finish(EffectPlanner *planner);
