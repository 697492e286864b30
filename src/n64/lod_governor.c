#include "n64/lod_governor.h"

#include "base/math/scalar.h"

/* The governor acts before frames are late, since the next may cost more than the last. But one heavy frame
 * among light ones, as when a sound starts, is over before any step could help it. */
#define HEAVY_LOAD 0.86f
#define DIRE_LOAD 0.93f /* for the last step */
#define LATE_LOAD 1.0f

/* A step back must not make the load heavy again, or detail would come and go. This is about the most that a
 * step adds to the load, and how much more if it brings back a view. */
#define STEP_LOAD 0.06f
#define VIEW_LOAD 0.12f

#define CALM_TICKS 45U

#define PLAIN LOD_COARSE_BASE, .is_plain = true, .max_oval_points = 8

const RomLod lod_steps[LOD_STEPS] = {
    {LOD_COARSE},
    {{LOD_COARSE_BASE, .min_decor_radius = {5, 16}, .min_part_radius = {2, 4}, .trim_depth = 1}},
    {{PLAIN, .min_decor_radius = {8, 28}, .min_part_radius = {3, 6}, .min_player_height = 32,
      .trim_depth = 1}},
    {{PLAIN, .min_decor_radius = {14, 48}, .min_part_radius = {4, 9}, .min_player_height = 44}},
    {{PLAIN, .min_decor_radius = {20, 64}, .min_part_radius = {5, 12}, .min_player_height = 60,
      .min_limb_view_area = 5000, .min_parent_view_area = 1500, .max_views = 2}},
    {{PLAIN, .min_decor_radius = {32, 200}, .min_part_radius = {8, 28}, .min_player_height = 120,
      .min_limb_view_area = 12000, .min_parent_view_area = 3000, .max_views = 2},
     .is_bare = true},
};

/* The step with the most detail that would not make the load heavy, given the load at `step`. */
static int finest_step_within(int step, float load) {
    for (; step > 0; step--) {
        bool adds_view = lod_steps[step - 1].scene.max_views != lod_steps[step].scene.max_views;
        load += STEP_LOAD + (adds_view ? VIEW_LOAD : 0);
        if (load > HEAVY_LOAD)
            break;
    }
    return step;
}

const RomLod *lod_governor_update(LodGovernor *governor, float load, uint32_t tick) {
    if (governor->frames_to_ignore > 0) {
        governor->frames_to_ignore--;
        return &lod_steps[governor->step];
    }
    const bool was_heavy = governor->was_heavy;
    governor->was_heavy = load > HEAVY_LOAD;
    if (load > LATE_LOAD || (load > HEAVY_LOAD && was_heavy)) {
        int most = load > DIRE_LOAD ? LOD_STEPS - 1 : int_max(governor->step, LOD_STEPS - 2);
        governor->step = int_min(governor->step + (load > LATE_LOAD ? 2 : 1), most);
    }
    governor->peak_load = float_max(governor->peak_load, load);
    bool is_calm = finest_step_within(governor->step, load) < governor->step && tick >= governor->calm_since;
    if (is_calm && tick - governor->calm_since < CALM_TICKS)
        return &lod_steps[governor->step];
    if (is_calm)
        governor->step = finest_step_within(governor->step, governor->peak_load);
    governor->calm_since = tick;
    governor->peak_load = 0;
    return &lod_steps[governor->step];
}
