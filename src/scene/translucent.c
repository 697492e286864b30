/* Orders a view's translucent draws from back to front.
 *
 * Distance alone fails for flat things: a long pane's centre can be far beyond a small pane that it covers.
 * So the draws are sorted by distance, and then each is held back until all that it covers has been drawn. */
#include "scene/planner.h"

/* Bounds the pairs tested and the depth of recursion. Flat things farther than the nearest so many go by
 * distance alone. */
#define MOST_FLATS 48

/* Panes that meet at an edge do not count as crossing. */
#define TOUCHING 0.005f

struct SortedDraw {
    Draw draw;
    const Thing *thing;
    float distance; /* squared */
    bool is_flat, is_taken;
};

typedef struct Sorter {
    vec3s eye;
    int count;
    SortedDraw *items;
    int flat_count;
    int flats[MOST_FLATS];
    Draw *next;
} Sorter;

void translucent_start(Scene *scene, Arena *arena) {
    scene->sorted = ARENA_NEW(arena, SortedDraw, int_min(scene->frame.things.capacity, scene->budget.draws));
}

/* The thing's plane, facing the eye. */
static Plane near_side(const Sorter *sorter, const Thing *thing) {
    Plane plane = plane_through(thing->pose.origin, thing->pose.basis.axis[AXIS_FACING]);
    return plane_distance(plane, sorter->eye) < 0 ? plane_flip(plane) : plane;
}

/* Whether all of `item` is behind `plane`. What is not flat counts as a point. */
static bool is_behind(const SortedDraw *item, Plane plane) {
    const Thing *thing = item->thing;
    float height = plane_distance(plane, thing->pose.origin);
    if (!item->is_flat)
        return height < 0;
    vec3s normal = basis_unapply(&thing->pose.basis, plane.normal);
    return height + fabsf(normal.x) * thing->scale.x + fabsf(normal.y) * thing->scale.y < TOUCHING;
}

/* Whether a plane of either has `near` on the eye's side and `far` on the other. */
static bool is_parted_from(const Sorter *sorter, const SortedDraw *near, const SortedDraw *far) {
    return (near->is_flat && is_behind(far, near_side(sorter, near->thing))) ||
           (far->is_flat && is_behind(near, plane_flip(near_side(sorter, far->thing))));
}

/* If each is parted from the other, then no line of sight meets both. */
static bool may_cover(const Sorter *sorter, const SortedDraw *near, const SortedDraw *far) {
    return is_parted_from(sorter, near, far) && !is_parted_from(sorter, far, near);
}

static void take(Sorter *sorter, SortedDraw *item) {
    item->is_taken = true;
    int count = item->is_flat ? sorter->count : sorter->flat_count;
    for (int i = 0; i < count; i++) {
        SortedDraw *other = &sorter->items[item->is_flat ? i : sorter->flats[i]];
        if (!other->is_taken && may_cover(sorter, item, other))
            take(sorter, other);
    }
    *sorter->next++ = item->draw;
}

static bool is_farther(const SortedDraw *a, const SortedDraw *b) {
    return a->distance > b->distance || (a->distance == b->distance && a->draw.thing < b->draw.thing);
}

/* Shell's sort: qsort may allocate. */
static void sort_by_distance(SortedDraw *items, int count) {
    int gap = 1;
    while (gap < count / 3)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (int i = gap; i < count; i++) {
            SortedDraw item = items[i];
            int place = i;
            for (; place >= gap && is_farther(&item, &items[place - gap]); place -= gap)
                items[place] = items[place - gap];
            items[place] = item;
        }
    }
}

void translucent_sort(Scene *scene, const View *view) {
    Draw *draws = scene->frame.draws + view->translucent.first;
    Sorter sorter = {.eye = view->camera.origin, .items = scene->sorted, .next = draws};
    for (int i = 0; i < view->translucent.count; i++) {
        const Thing *thing = &scene->frame.things.items[draws[i].thing];
        float distance = vec_length_squared(vec_flush(vec_sub(thing->pose.origin, sorter.eye)));

        /* A rim lies on an opaque wall, so whatever else shows there is in front of it. */
        if (thing->kind == THING_PORTAL)
            *sorter.next++ = draws[i];
        else
            sorter.items[sorter.count++] =
                (SortedDraw){.draw = draws[i], .thing = thing, .distance = distance};
    }
    sort_by_distance(sorter.items, sorter.count);

    for (int i = sorter.count - 1; i >= 0 && sorter.flat_count < MOST_FLATS; i--) {
        ThingKind kind = sorter.items[i].thing->kind;
        sorter.items[i].is_flat = kind == THING_CHUNK || kind == THING_SHEET;
        if (sorter.items[i].is_flat)
            sorter.flats[sorter.flat_count++] = i;
    }
    for (int i = 0; i < sorter.count; i++)
        if (!sorter.items[i].is_taken)
            take(&sorter, &sorter.items[i]);
}
