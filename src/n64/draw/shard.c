#include "n64/draw/shard.h"

static Rgba blend_colors(Rgba from, Rgba to, float amount) {
    if (from == to)
        return from;
    const uint32_t lanes = 0x00ff00ff, share = (uint32_t)(int)(amount * 256);
    uint32_t low = (from & lanes) * (256 - share) + (to & lanes) * share;
    uint32_t high = (from >> 8 & lanes) * (256 - share) + (to >> 8 & lanes) * share;
    return (low >> 8 & lanes) | (high & ~lanes);
}

static void blend_corners(Corner *out, const Corner *from, const Corner *to, float amount) {
    out->at = vec_lerp(from->at, to->at, amount);
    out->s = float_lerp(from->s, to->s, amount);
    out->t = float_lerp(from->t, to->t, amount);
    out->color = blend_colors(from->color, to->color, amount);
}

void shard_copy(Shard *copy, const Shard *shard) {
    copy->count = shard->count;
    for (int i = 0; i < shard->count; i++)
        copy->corners[i] = shard->corners[i];
}

Ball shard_ball(const Shard *shard) {
    vec3s centre = vec_lerp(shard->corners[0].at, shard->corners[shard->count / 2].at, 0.5f);
    float farthest = 0;
    for (int i = 0; i < shard->count; i++)
        farthest = float_max(farthest, vec_length_squared(vec_sub(shard->corners[i].at, centre)));
    return (Ball){centre, sqrtf(farthest)};
}

bool shard_cut(Shard *shard, const Plane *planes, uint32_t chosen) {
    for (; chosen; chosen >>= 1, planes++)
        if (chosen & 1 && !shard_split(shard, planes, NULL))
            return false;
    return true;
}

/* The corners behind the plane are `count` in a row from `first`. They give way to the two `cuts`. */
static void replace_run(Shard *shard, int first, int count, const Corner cuts[2]) {
    Corner *corners = shard->corners;
    int added = shard->count - count + 2 > SHARD_MAX_CORNERS ? 1 : 2;
    int from = first + count, kept = shard->count - from, to = first + added;
    if (kept < 0) { /* the run wraps round, so what stays is in the middle */
        from -= shard->count;
        kept = first - from;
        to = 0;
        first = kept;
    }
    if (to > from)
        for (int i = kept - 1; i >= 0; i--)
            corners[to + i] = corners[from + i];
    else if (to < from)
        for (int i = 0; i < kept; i++)
            corners[to + i] = corners[from + i];
    for (int i = 0; i < added; i++)
        corners[first + i] = cuts[i];
    shard->count += added - count;
}

bool shard_split(Shard *shard, const Plane *plane, Shard *behind) {
    const int count = shard->count;
    const Plane cutter = *plane;
    float heights[SHARD_MAX_CORNERS];
    int before_count = 0;
    for (int i = 0; i < count; i++) {
        heights[i] = plane_distance(cutter, shard->corners[i].at);
        before_count += heights[i] > 0;
    }
    if (behind)
        behind->count = 0;
    if (before_count == 0) {
        if (behind)
            shard_copy(behind, shard);
        shard->count = 0;
    }
    if (before_count == 0 || before_count == count)
        return before_count > 0;

    /* Walking out from the highest corner finds one run, even where rounding has dented the shard. */
    int highest = 0;
    for (int i = 1; i < count; i++)
        highest = heights[i] > heights[highest] ? i : highest;
    int last_before = highest, first_behind, last_behind, first_before = highest;
    while (heights[first_behind = last_before + 1 < count ? last_before + 1 : 0] > 0)
        last_before = first_behind;
    while (heights[last_behind = (first_before > 0 ? first_before : count) - 1] > 0)
        first_before = last_behind;
    int run = last_behind - first_behind + (last_behind < first_behind ? count : 0) + 1;

    Corner cuts[2];
    blend_corners(&cuts[0], &shard->corners[last_before], &shard->corners[first_behind],
                  heights[last_before] / (heights[last_before] - heights[first_behind]));
    blend_corners(&cuts[1], &shard->corners[first_before], &shard->corners[last_behind],
                  heights[first_before] / (heights[first_before] - heights[last_behind]));
    if (behind) {
        behind->corners[behind->count++] = cuts[1];
        behind->corners[behind->count++] = cuts[0];
        for (int i = first_behind; behind->count < int_min(run + 2, SHARD_MAX_CORNERS); i++)
            behind->corners[behind->count++] = shard->corners[i < count ? i : i - count];
    }
    replace_run(shard, first_behind, run, cuts);
    return true;
}
