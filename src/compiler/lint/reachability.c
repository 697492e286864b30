/* Warns of exits that no player can reach. Space is cut into a grid at the sides of the level's boxes
 * (coordinate compression), and union-find gives the connected components of two sets of cells: where a
 * crouching player who can fly fits, and where a shot can pass. Doorways join components of both, and portals
 * join every white face that a shot may reach. Doors count as open and slanted solids as air, so an exit that
 * is still apart is surely sealed. */
#include "compiler/lint/lint.h"

#include <stdlib.h>

#include "base/core/union_find.h"
#include "compiler/validate/validate.h"
#include "level/footprint.h"

#define GRID_MAX_CELLS 1500000

typedef struct CellGrid {
    int sizes[3];    /* in cells */
    float *edges[3]; /* one more than `sizes`, in rising order */
    int cell_count;
    int *parents; /* the union-find forest, with CELL_CLOSED for a cell that is not open */
} CellGrid;

#define CELL_CLOSED (-1)

/* The cells from `low` up to, but not including, `high`. */
typedef struct CellRange {
    int low[3], high[3];
} CellRange;

/* Coordinates that differ by less than this make one edge. */
#define SAME_EDGE 0.0005f

static int compare_floats(const void *a, const void *b) {
    float left = *(const float *)a, right = *(const float *)b;
    return (left > right) - (left < right);
}

static void cut_axis(CellGrid *grid, float *edges, int count, int axis) {
    qsort(edges, (size_t)count, sizeof *edges, compare_floats);
    int last = 0;
    for (int i = 1; i < count; i++)
        if (edges[i] - edges[last] > SAME_EDGE)
            edges[++last] = edges[i];
    grid->edges[axis] = edges;
    grid->sizes[axis] = last;
}

/* Cuts `margin` inside and outside each side of each box. Every cell starts closed. Returns false if there
 * would be too many cells. */
static bool grid_make(CellGrid *grid, Arena *arena, const Aabb *boxes, int count, vec3s margin) {
    int64_t cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        float *edges = ARENA_NEW(arena, float, 4 * count);
        for (int i = 0; i < 4 * count; i++)
            edges[i] = (i & 1 ? boxes[i / 4].max : boxes[i / 4].min).raw[axis] +
                       (i & 2 ? margin.raw[axis] : -margin.raw[axis]);
        cut_axis(grid, edges, 4 * count, axis);
        cells *= grid->sizes[axis];
    }
    if (cells > GRID_MAX_CELLS)
        return false;
    grid->cell_count = (int)cells;
    grid->parents = ARENA_NEW(arena, int, cells);
    for (int cell = 0; cell < grid->cell_count; cell++)
        grid->parents[cell] = CELL_CLOSED;
    return true;
}

static int count_edges_below(const CellGrid *grid, int axis, float coordinate) {
    int low = 0, high = grid->sizes[axis] + 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (grid->edges[axis][middle] < coordinate)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The cells that share some volume with `box`, or that hold it where it is flat. */
static CellRange grid_range(const CellGrid *grid, Aabb box) {
    CellRange range;
    for (int axis = 0; axis < 3; axis++) {
        int low = count_edges_below(grid, axis, box.min.raw[axis] + SAME_EDGE) - 1;
        int high = int_max(count_edges_below(grid, axis, box.max.raw[axis] - SAME_EDGE), low + 1);
        range.low[axis] = int_clamp(low, 0, grid->sizes[axis]);
        range.high[axis] = int_clamp(high, 0, grid->sizes[axis]);
    }
    return range;
}

static long cell_range_count(CellRange range) {
    return (long)(range.high[0] - range.low[0]) * (range.high[1] - range.low[1]) *
           (range.high[2] - range.low[2]);
}

/* The cell that is number `index` in the range. */
static int grid_cell(const CellGrid *grid, CellRange range, long index) {
    int cell = 0;
    for (int axis = 0, stride = 1, rest = (int)index; axis < 3; stride *= grid->sizes[axis++]) {
        int size = range.high[axis] - range.low[axis];
        cell += stride * (range.low[axis] + rest % size);
        rest /= size;
    }
    return cell;
}

static vec3s grid_centre(const CellGrid *grid, int cell) {
    vec3s centre;
    for (int axis = 0; axis < 3; cell /= grid->sizes[axis++]) {
        const float *edge = grid->edges[axis] + cell % grid->sizes[axis];
        centre.raw[axis] = (edge[0] + edge[1]) / 2;
    }
    return centre;
}

/* Joins two components, and returns their root. If either cell is CELL_CLOSED, returns the other. */
static int grid_join(CellGrid *grid, int a, int b) {
    if (a == CELL_CLOSED || b == CELL_CLOSED)
        return a == CELL_CLOSED ? b : a;
    a = union_find_root(grid->parents, a);
    b = union_find_root(grid->parents, b);
    return grid->parents[int_max(a, b)] = int_min(a, b);
}

/* False if either cell is CELL_CLOSED. */
static bool grid_connects(CellGrid *grid, int a, int b) {
    return a != CELL_CLOSED && b != CELL_CLOSED &&
           union_find_root(grid->parents, a) == union_find_root(grid->parents, b);
}

static void grid_join_neighbours(CellGrid *grid) {
    for (int cell = 0; cell < grid->cell_count; cell++)
        for (int axis = 0, stride = 1; axis < 3 && grid->parents[cell] != CELL_CLOSED;
             stride *= grid->sizes[axis++])
            if (cell / stride % grid->sizes[axis] > 0 && grid->parents[cell - stride] != CELL_CLOSED)
                grid_join(grid, cell, cell - stride);
}

/* A little smaller than the player, so that a gap of exactly the player's size is passable. On a wall of
 * sticky gel their width is their height. */
static vec3s body_half(const Level *level) {
    const float height = level_has_gel(level, GEL_STICKY) ? PLAYER_HALF_WIDTH : PLAYER_CROUCHED_HEIGHT / 2;
    return vec_sub(vec(PLAYER_HALF_WIDTH, height, PLAYER_HALF_WIDTH), vec_splat(0.01f));
}

typedef struct Reachability {
    Linter *linter;
    Aabb *boxes; /* the rooms, then the solids that are boxes */
    int box_count;
    vec3s body_half;
    CellGrid air;      /* open where a shot may fly */
    CellGrid walkable; /* open where a player's centre may be */
} Reachability;

static void set_cells(Reachability *reach, CellGrid *grid, Aabb box, bool open) {
    CellRange range = grid_range(grid, box);
    long count = linter_spend(reach->linter, cell_range_count(range)) ? cell_range_count(range) : 0;
    for (long i = 0; i < count; i++) {
        int cell = grid_cell(grid, range, i);
        grid->parents[cell] = open ? cell : CELL_CLOSED;
    }
}

static bool is_all_air(Reachability *reach, Aabb box) {
    const Aabb *all = &reach->linter->level->bounds;
    CellRange range = grid_range(&reach->air, box);
    for (long i = 0; i < cell_range_count(range); i++)
        if (!linter_spend(reach->linter, 1) ||
            reach->air.parents[grid_cell(&reach->air, range, i)] == CELL_CLOSED)
            return false;
    return aabb_contains(all, box.min) && aabb_contains(all, box.max);
}

static void fill_walkable(Reachability *reach) {
    CellGrid *grid = &reach->walkable;
    for (int cell = 0; cell < grid->cell_count && linter_spend(reach->linter, 10); cell++)
        if (is_all_air(reach, aabb_around(grid_centre(grid, cell), reach->body_half)))
            grid->parents[cell] = cell;
}

static bool passes_shots(const ParsedShape *shape) {
    return shape_has_surface(shape) && !surface_in(shape->surface, SURFACES_STOP_SHOTS);
}

/* A later grate makes a hole in what is there, and a grate panel may make one in any solid it touches. */
static void open_grates(Reachability *reach) {
    const ParsedLevel *parsed = reach->linter->parsed;
    for (int i = 0; i < parsed->solids.count; i++) {
        const ParsedShape *solid = &parsed->solids.items[i];
        Aabb box = parsed_shape_bounds(parsed, solid);
        bool is_pierced = passes_shots(solid);
        for (int k = 0; k < parsed->panels.count && !is_pierced && linter_spend(reach->linter, 1); k++)
            is_pierced =
                passes_shots(&parsed->panels.items[k]) && aabb_overlaps(&parsed->panels.items[k].box, &box);
        if (is_pierced)
            set_cells(reach, &reach->air, box, true);
    }
}

/* Joins `root` and all the open cells in `box`, and returns the root of them all. */
static int join_box(Reachability *reach, CellGrid *grid, Aabb box, int root) {
    CellRange range = grid_range(grid, box);
    for (long i = 0; i < cell_range_count(range) && linter_spend(reach->linter, 1); i++) {
        int cell = grid_cell(grid, range, i);
        if (grid->parents[cell] != CELL_CLOSED)
            root = grid_join(grid, root, cell);
    }
    return root;
}

/* Where a player's centre can be while touching a flat box from the side of `normal`. */
static Aabb in_front_of(Aabb wall, vec3s normal) {
    return aabb_sweep(wall, vec_scale(normal, PLAYER_CROUCHED_HEIGHT * 0.6f));
}

static Aabb in_front_of_opening(const EntityDef *def) {
    Transform pose = entity_pose(def);
    return in_front_of(aabb_of_box(&pose, opening_half_size(def)), def->facing);
}

static Aabb start_of(const EntityDef *player) {
    return aabb_sweep((Aabb){player->at, player->at}, vec(0, PLAYER_HEIGHT / 2, 0));
}

/* Joins the two ends of each doorway, and all the level's own portals. Returns the root of the portals'
 * component. */
static int join_openings(Reachability *reach, CellGrid *grid) {
    const Level *level = reach->linter->level;
    int portals = CELL_CLOSED;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        if (def->type == ENTITY_PORTAL)
            portals = join_box(reach, grid, in_front_of_opening(def), portals);
        else if (def->type == ENTITY_DOORWAY)
            join_box(reach, grid, in_front_of_opening(def),
                     join_box(reach, grid, in_front_of_opening(&level->entities[def->to]), CELL_CLOSED));
    }
    return portals;
}

/* Joins to `portals` each walkable cell in `box` that a shot from the component `in_range` can reach. */
static int join_if_in_range(Reachability *reach, Aabb box, int in_range, int portals) {
    CellRange range = grid_range(&reach->walkable, box);
    for (long i = 0; i < cell_range_count(range) && linter_spend(reach->linter, 1); i++) {
        int cell = grid_cell(&reach->walkable, range, i);
        if (reach->walkable.parents[cell] == CELL_CLOSED || grid_connects(&reach->walkable, cell, portals))
            continue;
        vec3s centre = grid_centre(&reach->walkable, cell);
        int air = join_box(reach, &reach->air, (Aabb){centre, centre}, CELL_CLOSED);
        if (linter_spend(reach->linter, 10) && grid_connects(&reach->air, air, in_range))
            portals = grid_join(&reach->walkable, portals, cell);
    }
    return portals;
}

static bool brings_white(const EntityDef *def) {
    return entity_traits[def->type].is_panel ? panel_has_surface(def, SURFACE_WHITE)
                                             : entity_traits[def->type].brings_gel && def->gel == GEL_WHITE;
}

static void join_white_faces(Reachability *reach, int portals) {
    const Level *level = reach->linter->level;
    int in_range = join_openings(reach, &reach->air);
    bool is_white_anywhere = false;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        if (def->type == ENTITY_PLAYER)
            in_range = join_box(reach, &reach->air, start_of(def), in_range);
        is_white_anywhere |= brings_white(def);
    }
    if (in_range != CELL_CLOSED && is_white_anywhere)
        join_if_in_range(reach, level->bounds, in_range, portals);
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++)
        if (in_range != CELL_CLOSED && !is_white_anywhere && face->surface == SURFACE_WHITE)
            portals =
                join_if_in_range(reach, in_front_of(face->bounds, face->plane.normal), in_range, portals);
}

static bool flood_fill(Reachability *reach) {
    const ParsedLevel *parsed = reach->linter->parsed;
    Arena *arena = reach->linter->arena;
    reach->boxes = ARENA_NEW(arena, Aabb, parsed->rooms.count + parsed->solids.count);
    for (int i = 0; i < parsed->rooms.count; i++)
        reach->boxes[reach->box_count++] = parsed->rooms.items[i].box;

    /* Among very many solids, the rooms alone still show an exit that is cut off by rock. */
    int room_count = reach->box_count;
    for (int i = 0; i < parsed->solids.count; i++)
        if (parsed->solids.items[i].points.count == 0)
            reach->boxes[reach->box_count++] = parsed->solids.items[i].box;
    if (!grid_make(&reach->walkable, arena, reach->boxes, reach->box_count, reach->body_half)) {
        reach->box_count = room_count;
        if (!grid_make(&reach->walkable, arena, reach->boxes, room_count, reach->body_half))
            return false;
    }
    if (!grid_make(&reach->air, arena, reach->boxes, reach->box_count, VEC_ZERO))
        return false;

    for (int i = 0; i < reach->box_count; i++)
        set_cells(reach, &reach->air, reach->boxes[i], i < room_count);
    fill_walkable(reach);
    open_grates(reach);
    grid_join_neighbours(&reach->air);
    grid_join_neighbours(&reach->walkable);
    int portals = join_openings(reach, &reach->walkable);
    if (reach->linter->has_gun)
        join_white_faces(reach, portals);
    return true;
}

typedef enum ExitAccess { ACCESS_NO_ROOM, ACCESS_SEALED, ACCESS_OPEN } ExitAccess;

static ExitAccess access_to(Reachability *reach, Aabb box, int from) {
    ExitAccess access = ACCESS_NO_ROOM;
    CellRange range = grid_range(&reach->walkable, box);
    for (long i = 0; i < cell_range_count(range) && access != ACCESS_OPEN && linter_spend(reach->linter, 1);
         i++) {
        int cell = grid_cell(&reach->walkable, range, i);
        if (reach->walkable.parents[cell] != CELL_CLOSED)
            access = grid_connects(&reach->walkable, cell, from) ? ACCESS_OPEN : ACCESS_SEALED;
    }
    return access;
}

static void lint_exit(Reachability *reach, EntityId exit) {
    const Level *level = reach->linter->level;
    const Json *object = reach->linter->parsed->origins[exit].json;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        int start = def->type == ENTITY_PLAYER ? join_box(reach, &reach->walkable, start_of(def), CELL_CLOSED)
                                               : CELL_CLOSED;
        if (start == CELL_CLOSED)
            continue;
        ExitAccess access = access_to(reach, level->entities[exit].box, start);
        if (access == ACCESS_OPEN || reach->linter->steps_left < 0)
            continue;
        reach->linter->findings[exit].was_warned_of = true;
        linter_warn(reach->linter, object, NULL, "this exit is sealed off from %s: %s",
                    def->player ? "player2" : "the player",
                    access == ACCESS_SEALED ? "no gap that a player fits, doorway or portal leads to it"
                                            : "there is no room in it for a player's centre");
        return;
    }
}

void lint_reachability(Linter *linter) {
    Reachability reach = {.linter = linter, .body_half = body_half(linter->level)};
    for (EntityId entity = 0; entity < linter->level->entity_count; entity++) {
        if (linter->level->entities[entity].type != ENTITY_EXIT)
            continue;
        if (!reach.boxes && !flood_fill(&reach))
            return;
        lint_exit(&reach, entity);
    }
}
