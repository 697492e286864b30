#include "scene/lists/depth_sort.h"

#include "scene/views/visibility.h"

/* Bounds the pairs tested and the depth of recursion. Flat items farther than the nearest so many go by
 * distance alone. */
#define MAX_FLATS 48

/* Panes that meet at an edge do not count as crossing. */
#define TOUCHING 0.005f

typedef struct DepthSorter {
    vec3s eye;
    int count;
    SortedDraw *items;
    int flat_count;
    int flats[MAX_FLATS];
    DrawCall *next;
} DepthSorter;

DepthSortScratch depth_sort_scratch(Arena *arena, int capacity) {
    return (DepthSortScratch){capacity, capacity, ARENA_NEW(arena, SortedDraw, capacity),
                              ARENA_NEW(arena, DrawCall, capacity)};
}

/* Most of a draw is room for clip planes that it does not have. */
static void draw_copy(DrawCall *copy, const DrawCall *draw) {
    copy->item = draw->item;
    copy->is_coarse = draw->is_coarse;
    copy->clip_count = draw->clip_count;
    for (int i = 0; i < draw->clip_count; i++)
        copy->clips[i] = draw->clips[i];
}

/* How far a flat item reaches from its centre along `normal`. */
static float flat_reach(const RenderItem *item, vec3s normal) {
    const vec3s *axis = item->pose.basis.axis;
    return fabsf(vec_dot(normal, axis[AXIS_RIGHT])) * item->scale.x +
           fabsf(vec_dot(normal, axis[AXIS_UP])) * item->scale.y;
}

/* A beam is far too long to go by its centre or its radius. Anything else that is not flat reaches
 * `otherwise`. */
static float reach_of(const SortedDraw *entry, vec3s normal, float otherwise) {
    const RenderItem *item = entry->item;
    if (entry->is_flat || item->kind == ITEM_RAY)
        return flat_reach(item, normal);
    if (item->mesh != MESH_TRACTOR_TUBE && item->mesh != MESH_TRACTOR_SLEEVE)
        return otherwise;
    return vec_dot(vec_abs(basis_apply_inverse(&item->pose.basis, normal)), item->scale);
}

/* Whether one of the axes of `flat` has the eye and `near` on one side of a gap, and `far` on the other. An
 * eye within the gap sees neither through the other. What is small goes by its centre. */
static bool is_nearer(const DepthSorter *sorter, const RenderItem *flat, const SortedDraw *near,
                      const SortedDraw *far) {
    vec3s apart = vec_sub(far->item->pose.origin, near->item->pose.origin);
    for (int i = AXIS_FACING; i >= 0; i--) {
        vec3s axis =
            vec_scale(flat->pose.basis.axis[i], float_sign(vec_dot(apart, flat->pose.basis.axis[i])));
        float near_reach = reach_of(near, axis, 0);
        float far_reach = reach_of(far, axis, 0);
        if (vec_dot(apart, axis) > near_reach + far_reach - TOUCHING)
            return vec_dot(vec_sub(sorter->eye, near->item->pose.origin), axis) < near_reach;
    }
    return false;
}

/* Whether `other` is wholly past one of the edges of `flat`, as the eye sees them. */
static bool is_beside(const DepthSorter *sorter, const RenderItem *flat, const SortedDraw *other) {
    vec3s centre = vec_sub(flat->pose.origin, sorter->eye);
    for (int side = 0; side < 4; side++) {
        int across = side % 2;
        vec3s out = vec_scale(flat->pose.basis.axis[across], side < 2 ? 1.0f : -1.0f);
        vec3s edge = vec_along(centre, out, flat->scale.raw[across]);
        vec3s normal = vec_normalize(vec_cross(edge, flat->pose.basis.axis[1 - across]));
        normal = vec_scale(normal, float_sign(vec_dot(normal, out)));
        float reach = reach_of(other, normal, other->item->radius);
        if (vec_dot(normal, vec_sub(other->item->pose.origin, sorter->eye)) - reach > -TOUCHING)
            return true;
    }
    return false;
}

/* Pairs that do not overlap on the screen must not count, or they close false cycles with those that do. */
static bool covers(const DepthSorter *sorter, const SortedDraw *near, const SortedDraw *far) {
    if (near->distance - near->item->radius > far->distance + far->item->radius)
        return false;
    bool is_before = (near->is_flat && is_nearer(sorter, near->item, near, far)) ||
                     (far->is_flat && is_nearer(sorter, far->item, near, far));
    return is_before && !(near->is_flat && is_beside(sorter, near->item, far)) &&
           !(far->is_flat && is_beside(sorter, far->item, near));
}

/* A depth-first search, which writes a draw out after all that it covers. */
static void take(DepthSorter *sorter, SortedDraw *entry) {
    entry->is_taken = true;
    int count = entry->is_flat ? sorter->count : sorter->flat_count;
    for (int i = 0; i < count; i++) {
        SortedDraw *other = &sorter->items[entry->is_flat ? i : sorter->flats[i]];
        if (!other->is_taken && covers(sorter, entry, other))
            take(sorter, other);
    }
    draw_copy(sorter->next++, entry->draw);
}

static bool is_farther(const SortedDraw *a, const SortedDraw *b) {
    return a->distance > b->distance || (a->distance == b->distance && a->item < b->item);
}

/* Shell sort, since qsort may allocate. */
static void sort_by_distance(SortedDraw *items, int count) {
    int gap = 1;
    while (gap < count / 3)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (int i = gap; i < count; i++) {
            SortedDraw entry = items[i];
            int place = i;
            for (; place >= gap && is_farther(&entry, &items[place - gap]); place -= gap)
                items[place] = items[place - gap];
            items[place] = entry;
        }
    }
}

/* At a low resolution, no one can tell the order of two faint sheets of light. */
static bool counts_as_flat(const Lod *lod, const RenderItem *item) {
    return item->kind == ITEM_CHUNK ||
           (item->kind == ITEM_SHEET &&
            (!lod->simplifies_sheets || item->pattern == PATTERN_WATER || item->pattern == PATTERN_OFFING));
}

void depth_sort(DepthSortScratch *scratch, FramePlan *plan, const View *view) {
    if (!POOL_RESERVE(plan->pool_arena, scratch->sorted, scratch->sorted_capacity, view->translucent.count) ||
        !POOL_RESERVE(plan->pool_arena, scratch->unsorted, scratch->unsorted_capacity,
                      view->translucent.count))
        return;
    DrawCall *draws = plan->frame.draws + view->translucent.first;
    DepthSorter sorter = {.eye = view->camera.origin, .items = scratch->sorted, .next = draws};
    for (int i = 0; i < view->translucent.count; i++) {
        const RenderItem *item = &plan->frame.render_list.items[draws[i].item];
        float distance = vec_distance(item->pose.origin, sorter.eye);

        /* A rim lies on an opaque wall, so whatever else shows there is in front of it. What is out of
         * sight is listed only in a naive frame, where it must not disturb the order of the rest. */
        if (item->kind == ITEM_PORTAL ||
            (plan->request.naive && !view_may_show_item(view, item, draws[i].clips, draws[i].clip_count))) {
            draw_copy(sorter.next++, &draws[i]);
            continue;
        }
        draw_copy(&scratch->unsorted[sorter.count], &draws[i]);
        sorter.items[sorter.count] = (SortedDraw){&scratch->unsorted[sorter.count], item, distance};
        sorter.count++;
    }
    sort_by_distance(sorter.items, sorter.count);

    for (int i = sorter.count - 1; i >= 0 && sorter.flat_count < MAX_FLATS; i--) {
        sorter.items[i].is_flat = counts_as_flat(plan->request.lod, sorter.items[i].item);
        if (sorter.items[i].is_flat)
            sorter.flats[sorter.flat_count++] = i;
    }
    for (int i = 0; i < sorter.count; i++)
        if (!sorter.items[i].is_taken)
            take(&sorter, &sorter.items[i]);
}
