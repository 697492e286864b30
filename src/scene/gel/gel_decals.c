#include "scene/gel/gel_decals.h"

/* The window is the cells that a decal's samples are blurred from. So many of them lie on each side of its
 * tile. */
#define WINDOW_CELLS (GEL_DECAL_SAMPLES + 2)
#define WINDOW_MARGIN (GEL_DECAL_MARGIN + 1)

/* A row of the window has two bits for each cell, as a tile's has. This is the lower of each pair. */
#define EVERY_CELL (0x55555555U >> (32 - 2 * WINDOW_CELLS))

/* The sum of the blur's weights, and the most that a sample holds. */
#define BLUR_TOTAL 16
#define SAMPLE_FULL 15

/* A blur would wipe out lone cells and thin lines, so a sample on the wrong side of these is mirrored. */
#define MIN_PAINTED 10
#define MAX_BARE 6

/* In cells: how far a decal reaches past its paint, and over the next decal so that no crack opens. */
#define FRINGE 0.5f
#define OVERLAP 0.02f

/* A face touches a cell if it comes this near to its middle, across and up. */
#define CELL_REACH 0.48f

/* In each frame this many tiles are searched for one that is nearer than a decal, by at least the margin. */
#define CANDIDATES_PER_FRAME 32
#define SWAP_MARGIN GEL_DECAL_METRES

/* A decal reaches less far than this past its tile. */
#define DECAL_REACH PAINT_CELL

typedef struct CellWindow {
    uint32_t rows[WINDOW_CELLS];
    uint32_t sticky[WINDOW_CELLS]; /* the lower bit of a pair is set where there is sticky gel */
    bool has_neighbour[2][2];      /* by axis, then low or high */
} CellWindow;

void gel_decals_init(GelDecals *decals, Arena *arena, const Paint *paint, int most) {
    *decals = (GelDecals){.paint = paint};
    if (paint->tile_capacity == 0)
        return;
    decals->capacity = most > 0 ? int_min(most, paint->tile_capacity) : paint->tile_capacity;
    decals->items = ARENA_NEW(arena, GelDecal, decals->capacity);
    const int mask_count = paint->has_sticky ? GEL_STICKY : GEL_WHITE;
    for (int i = 0; i < decals->capacity; i++)
        decals->items[i].masks = ARENA_NEW(arena, GelMask, mask_count);
    decals->slots = ARENA_NEW(arena, int32_t, paint->tile_capacity);
    decals->faces = ARENA_NEW(arena, int32_t, paint->level->face_count);
    decals->is_listed = ARENA_NEW(arena, bool, paint->level->face_count);
}

void gel_decals_clear(GelDecals *decals) {
    while (decals->count > 0)
        decals->slots[decals->items[--decals->count].tile] = 0;
    while (decals->face_count > 0)
        decals->is_listed[decals->faces[--decals->face_count]] = false;
    decals->revision = 0;
    decals->next_candidate = 0;
}

/* Marks the cells of the window that a face touches. `corners` count cells from the middle of the first. */
static void add_ground(GelDecal *decal, const vec3s *corners, int count) {
    for (int row = 0; row < WINDOW_CELLS; row++) {
        float low = (float)row - CELL_REACH, high = (float)row + CELL_REACH, left = WINDOW_CELLS, right = -1;
        for (int i = 0, previous = count - 1; i < count; previous = i++) {
            vec3s from = corners[previous], to = corners[i];
            if (float_max(from.y, to.y) < low || float_min(from.y, to.y) > high ||
                fabsf(to.y - from.y) < FLOAT_TINY)
                continue;
            float slope = (to.x - from.x) / (to.y - from.y);
            float first = from.x + slope * (float_clamp(from.y, low, high) - from.y);
            float last = from.x + slope * (float_clamp(to.y, low, high) - from.y);
            left = float_min(left, float_min(first, last) - CELL_REACH);
            right = float_max(right, float_max(first, last) + CELL_REACH);
        }
        for (int column = (int)float_max(left + 1, 0); column < WINDOW_CELLS && (float)column <= right;
             column++)
            decal->ground[row] |= 1U << 2 * column;
    }
}

/* The paint's grid, moved to the middle of a tile. */
static Transform tile_pose(const Paint *paint, const PaintTile *tile) {
    Transform grid = paint_grid(paint, &paint->level->faces[tile->sheet]);
    grid.origin = transform_apply(
        &grid, vec_scale(vec((float)tile->column + 0.5f, (float)tile->row + 0.5f, 0), GEL_DECAL_METRES));
    return grid;
}

/* Gives a decal to a tile that is new, or has been taken for another place. */
static void assign_to_tile(GelDecals *decals, GelDecal *decal, const PaintTile *tile) {
    const Level *level = decals->paint->level;
    Transform grid = tile_pose(decals->paint, tile);
    *decal = (GelDecal){.tile = (int32_t)(tile - decals->paint->tiles),
                        .sheet = tile->sheet,
                        .column = tile->column,
                        .row = tile->row,
                        .centre = grid.origin,
                        .masks = decal->masks,
                        .is_stale = true};
    decals->slots[decal->tile] = (int32_t)(decal - decals->items) + 1;
    const float half = WINDOW_CELLS * PAINT_CELL / 2;
    FaceQuery query = level_query_faces(level, aabb_of_box(&grid, vec(half, half, PAINT_CELL)));
    for (const Face *face; (face = face_query_next(&query));) {
        int32_t index = (int32_t)(face - level->faces);
        if (decals->paint->sheets[index] != tile->sheet || !face_takes_gel(face))
            continue;
        if (!decals->is_listed[index])
            decals->faces[decals->face_count++] = index;
        decals->is_listed[index] = true;

        vec3s corners[FACE_MAX_POINTS];
        for (int i = 0; i < face->points.count; i++)
            corners[i] = vec_flush(
                vec_along(vec_splat((WINDOW_CELLS - 1) / 2.0f),
                          transform_apply_inverse(&grid, level_face_points(level, face)[i]), 1 / PAINT_CELL));
        add_ground(decal, corners, face->points.count);
    }
}

static uint32_t spread_bits(uint32_t byte) {
    byte = (byte | byte << 4) & 0x0f0fU;
    byte = (byte | byte << 2) & 0x3333U;
    return (byte | byte << 1) & 0x5555U;
}

static uint32_t shift_into_window(uint32_t cells, int shift) {
    return (shift < 0 ? cells >> -shift : cells << shift) & 3 * EVERY_CELL;
}

static void read_window(const Paint *paint, const GelDecal *decal, CellWindow *window) {
    *window = (CellWindow){0};
    for (int i = 0; i < 9; i++) {
        int across = i % 3 - 1, up = i / 3 - 1;
        const PaintTile *tile = paint_tile(paint, decal->sheet, decal->column + across, decal->row + up);
        if (!tile)
            continue;
        if ((across == 0) != (up == 0))
            window->has_neighbour[up != 0][across + up > 0] = true;
        int shift = 2 * (WINDOW_MARGIN + across * PAINT_TILE_CELLS);
        for (int row = 0; row < PAINT_TILE_CELLS; row++) {
            int place = row + WINDOW_MARGIN + up * PAINT_TILE_CELLS;
            if (place < 0 || place >= WINDOW_CELLS)
                continue;
            window->rows[place] |= shift_into_window(tile->rows[row], shift);
            if (tile->sticky[row])
                window->sticky[place] |= shift_into_window(spread_bits(tile->sticky[row]), shift);
        }
    }
}

static uint32_t painted_cells(uint32_t row) {
    return (row | row >> 1) & EVERY_CELL;
}

/* Gel that reaches the end of its faces runs on for one more cell, where it is never drawn, so that it has no
 * rim along a wall. It does not run into a gap of one cell, from which it would show on the far side. */
static void run_over_edges(uint32_t *paint, const uint32_t *ground) {
    uint32_t rows[WINDOW_CELLS], solid[WINDOW_CELLS];
    for (int row = 0; row < WINDOW_CELLS; row++) {
        uint32_t cells = paint[row], on = ground[row] | painted_cells(cells);
        uint32_t from_left = on << 2 & ~on & ~(on >> 2) & EVERY_CELL;
        uint32_t from_right = on >> 2 & ~on & ~(on << 2);
        rows[row] = cells | (cells << 2 & 3 * from_left) | (cells >> 2 & 3 * from_right);
        solid[row] = on | from_left | from_right;
    }
    for (int row = 0; row < WINDOW_CELLS; row++) {
        int below = int_max(row - 1, 0), above = int_min(row + 1, WINDOW_CELLS - 1);
        uint32_t free = ~solid[row] & (solid[below] ^ solid[above]);
        paint[row] = rows[row] | ((rows[below] | rows[above]) & 3 * free);
    }
}

/* A 3x3 binomial blur. `cells` has the lower bit of each pair set where the gel is. */
static void blur(const uint32_t *cells, GelMask *mask) {
    *mask = (GelMask){0};
    for (int row = 0; row < GEL_DECAL_SAMPLES; row++) {
        uint32_t outer = cells[row] + cells[row + 2], middle = cells[row + 1];
        uint8_t *bytes = mask->rows[GEL_DECAL_SAMPLES - 1 - row];
        for (int column = 0; (outer | middle) && column < GEL_DECAL_SAMPLES;
             column++, outer >>= 2, middle >>= 2) {
            uint32_t sides = (outer & 3) + (outer >> 4 & 3) + 2 * ((middle & 1) + (middle >> 4 & 1));
            int sum = (int)(sides + 2 * (outer >> 2 & 3) + (middle & 4));
            int sample = middle & 4 ? int_max(sum, 2 * MIN_PAINTED - sum) : int_min(sum, 2 * MAX_BARE - sum);
            bytes[column / 2] |=
                (uint8_t)((sample * SAMPLE_FULL + BLUR_TOTAL / 2) / BLUR_TOTAL << (column % 2 ? 0 : 4));
        }
    }
}

/* Fits the decal's rectangle round the paint, but leaves to each neighbour what is in its tile. Returns false
 * if nothing is left. */
static bool fit_rectangle(GelDecal *decal, const CellWindow *window) {
    uint32_t lines[2] = {0};
    for (int row = GEL_DECAL_MARGIN; row < WINDOW_CELLS - GEL_DECAL_MARGIN; row++) {
        uint32_t cells = painted_cells(window->rows[row] | window->sticky[row]) >> 2 * GEL_DECAL_MARGIN;
        cells &= (1U << 2 * (PAINT_TILE_CELLS + 2)) - 1;
        lines[0] |= cells;
        lines[1] |= (uint32_t)(cells != 0) << 2 * (row - GEL_DECAL_MARGIN);
    }
    for (int axis = 0; axis < 2 && lines[axis]; axis++) {
        int first = __builtin_ctz(lines[axis]) / 2 - 1, last = (31 - __builtin_clz(lines[axis])) / 2 - 1;
        const bool *has_neighbour = window->has_neighbour[axis];
        float low = float_max((float)first - FRINGE, has_neighbour[0] ? -OVERLAP : -FRINGE);
        float high =
            float_min((float)last + 1 + FRINGE, PAINT_TILE_CELLS + (has_neighbour[1] ? OVERLAP : FRINGE));
        float start = (float)(axis == 0 ? decal->column : decal->row) * GEL_DECAL_METRES;
        decal->low[axis] = start + low * PAINT_CELL;
        decal->high[axis] = start + high * PAINT_CELL;
    }
    return lines[0] != 0;
}

static void rebuild(GelDecals *decals, GelDecal *decal) {
    CellWindow window;
    read_window(decals->paint, decal, &window);
    const bool has_sticky = decals->paint->has_sticky;
    run_over_edges(window.rows, decal->ground);
    if (has_sticky)
        run_over_edges(window.sticky, decal->ground);
    bool shows = fit_rectangle(decal, &window);
    Hash hash = HASH_START;
    for (int row = 0; row < WINDOW_CELLS; row++)
        hash = hash_word(has_sticky ? hash_word(hash, window.sticky[row]) : hash, window.rows[row]);
    if (hash == decal->hash)
        return;

    decal->hash = hash;
    decal->gels = 0;
    decals->rebuilds++;
    for (uint32_t gel = GEL_BOUNCE; shows && gel < GEL_COUNT; gel++) {
        uint32_t cells[WINDOW_CELLS], any = 0;
        for (int row = 0; row < WINDOW_CELLS; row++) {
            cells[row] = gel == GEL_STICKY ? window.sticky[row]
                                           : ~painted_cells(window.rows[row] ^ gel * EVERY_CELL) & EVERY_CELL;
            any |= cells[row];
        }
        if (!any)
            continue;
        decal->gels |= GEL_BIT(gel);
        blur(cells, &decal->masks[gel - 1]);
    }
}

static void invalidate_around(GelDecals *decals, int32_t sheet, int32_t column, int32_t row) {
    for (int i = 0; i < 9; i++) {
        GelDecal *decal =
            gel_decal_of_tile(decals, paint_tile(decals->paint, sheet, column + i % 3 - 1, row + i / 3 - 1));
        if (decal)
            decal->is_stale = true;
    }
}

static void follow_paint_changes(GelDecals *decals) {
    const Paint *paint = decals->paint;
    for (const PaintTile *tile = paint->tiles; tile < paint->tiles + paint->tile_count; tile++) {
        if (tile->revision <= decals->revision)
            continue;
        GelDecal *decal = gel_decal_of_tile(decals, tile);
        if (decal &&
            (decal->sheet != tile->sheet || decal->column != tile->column || decal->row != tile->row)) {
            invalidate_around(decals, decal->sheet, decal->column, decal->row);
            assign_to_tile(decals, decal, tile);
        } else if (!decal && decals->count < decals->capacity) {
            assign_to_tile(decals, &decals->items[decals->count++], tile);
        } else if (!decal) {
            decals->next_candidate = (int)(tile - paint->tiles);
        }
        invalidate_around(decals, tile->sheet, tile->column, tile->row);
    }
    decals->revision = paint->revision;
}

static GelDecal *farthest_decal(const GelDecals *decals, vec3s eye) {
    GelDecal *farthest = decals->items;
    float most = 0;
    for (GelDecal *decal = decals->items; decal < decals->items + decals->count; decal++) {
        float squared = vec_length_squared(vec_flush(vec_sub(decal->centre, eye)));
        farthest = squared > most ? decal : farthest;
        most = float_max(most, squared);
    }
    return farthest;
}

static void move_decals_nearer(GelDecals *decals, vec3s eye) {
    const Paint *paint = decals->paint;
    GelDecal *farthest = farthest_decal(decals, eye);
    for (int i = 0; i < CANDIDATES_PER_FRAME; i++) {
        const PaintTile *tile = &paint->tiles[decals->next_candidate];
        decals->next_candidate = (decals->next_candidate + 1) % paint->tile_count;
        if (gel_decal_of_tile(decals, tile) ||
            vec_distance(tile_pose(paint, tile).origin, eye) + SWAP_MARGIN >
                vec_distance(farthest->centre, eye))
            continue;
        decals->slots[farthest->tile] = 0;
        assign_to_tile(decals, farthest, tile);
        farthest = farthest_decal(decals, eye);
    }
}

void gel_decals_update(GelDecals *decals, vec3s eye) {
    const Paint *paint = decals->paint;
    if (!decals->items || (decals->revision == paint->revision && paint->tile_count <= decals->capacity))
        return;
    if (decals->revision != paint->revision)
        follow_paint_changes(decals);
    if (paint->tile_count > decals->capacity)
        move_decals_nearer(decals, eye);
    for (GelDecal *decal = decals->items; decal < decals->items + decals->count; decal++) {
        if (decal->is_stale)
            rebuild(decals, decal);
        decal->is_stale = false;
    }
}

/* A quadratic B-spline: the weights of the sample nearest to `place` and of its neighbours. Returns the index
 * of the first. */
static int spline_weights(float place, float weights[3]) {
    int cell = (int)(place + GEL_DECAL_MARGIN);
    float share = place + GEL_DECAL_MARGIN - (float)cell;
    weights[0] = (1 - share) * (1 - share) / 2;
    weights[2] = share * share / 2;
    weights[1] = 1 - weights[0] - weights[2];
    return cell - 1;
}

float gel_decal_depth(const GelDecal *decal, Gel gel, float x, float y) {
    if (!(decal->gels & GEL_BIT(gel)))
        return 0;
    float across[3], up[3], depth = 0;
    int left = spline_weights(x, across), bottom = spline_weights(y, up);
    for (int row = 0; row < 3; row++) {
        const uint8_t *bytes = gel_decal_mask(decal, gel)->rows[GEL_DECAL_SAMPLES - 1 - bottom - row];
        for (int column = left; column < left + 3; column++)
            depth +=
                up[row] * across[column - left] * (float)(bytes[column / 2] >> (column % 2 ? 0 : 4) & 15);
    }
    return depth / SAMPLE_FULL;
}

static int32_t tile_at(float coordinate) {
    return paint_cell_of(coordinate / PAINT_TILE_CELLS);
}

bool gel_polygons_begin(GelPolygonQuery *query, const GelDecals *decals, const Face *face,
                        const vec3s *points, int count, const Frustum *frustum) {
    const Paint *paint = decals->paint;
    if (decals->count == 0 || !decals->is_listed[face - paint->level->faces])
        return false;
    query->decals = decals;
    query->frustum = frustum;
    query->sheet = paint->sheets[face - paint->level->faces];
    query->grid = paint_grid(paint, face);
    query->border.count = count;
    for (int i = 0; i < count; i++)
        query->border.points[i] = vec_flush(transform_apply_inverse(&query->grid, points[i]));
    query->extent = aabb_of_points(query->border.points, count);
    vec3s half = aabb_half_extents(query->extent);
    query->is_square = count == 4 && polygon_area(query->border.points, count) > 3.9999f * half.x * half.y;
    for (int axis = 0; axis < 2; axis++) {
        query->first[axis] = tile_at(query->extent.min.raw[axis] - DECAL_REACH);
        query->size[axis] = tile_at(query->extent.max.raw[axis] + DECAL_REACH) + 1 - query->first[axis];
    }
    int places = query->size[0] * query->size[1];
    query->scans = places > decals->count;
    query->next = 0;
    query->end = int_min(places, decals->count);
    return true;
}

/* Returns NULL if there is no decal of the sheet at this step. */
static const GelDecal *decal_at_step(const GelPolygonQuery *query, int step) {
    const GelDecals *decals = query->decals;
    if (query->scans)
        return decals->items[step].sheet == query->sheet ? &decals->items[step] : NULL;
    return gel_decal_of_tile(decals,
                             paint_tile(decals->paint, query->sheet, query->first[0] + step % query->size[0],
                                        query->first[1] + step / query->size[0]));
}

static Aabb shared_box(const GelPolygonQuery *query, const GelDecal *decal) {
    Aabb box = query->extent;
    for (int axis = 0; axis < 2; axis++) {
        box.min.raw[axis] = float_max(box.min.raw[axis], decal->low[axis]);
        box.max.raw[axis] = float_min(box.max.raw[axis], decal->high[axis]);
    }
    return box;
}

static bool may_show(const GelPolygonQuery *query, Aabb box) {
    return box.min.x < box.max.x && box.min.y < box.max.y &&
           planes_overlap_sphere(query->frustum->planes, query->frustum->count,
                                 transform_apply(&query->grid, aabb_centre(box)),
                                 vec_length(vec_flush(aabb_half_extents(box))));
}

static bool clip_to_border(const GelPolygonQuery *query, Aabb box, GelPolygon *piece) {
    if (query->is_square) {
        piece->polygon.count = 4;
        for (int i = 0; i < 4; i++)
            piece->polygon.points[i] =
                vec(i == 1 || i == 2 ? box.max.x : box.min.x, i < 2 ? box.min.y : box.max.y, box.max.z);
        return true;
    }
    polygon_set(&piece->polygon, query->border.points, query->border.count);
    for (int axis = 0; axis < 2; axis++) {
        vec3s way = VEC_ZERO;
        way.raw[axis] = 1;
        float low = piece->decal->low[axis], high = piece->decal->high[axis];
        if (low > query->extent.min.raw[axis] && !polygon_clip(&piece->polygon, (Plane){way, low}, 0))
            return false;
        if (high < query->extent.max.raw[axis] &&
            !polygon_clip(&piece->polygon, plane_flip((Plane){way, high}), 0))
            return false;
    }
    return true;
}

bool gel_polygons_next(GelPolygonQuery *query, GelPolygon *piece) {
    while (query->next < query->end) {
        piece->decal = decal_at_step(query, query->next++);
        if (!piece->decal || !piece->decal->gels)
            continue;
        Aabb box = shared_box(query, piece->decal);
        if (may_show(query, box) && clip_to_border(query, box, piece))
            return true;
    }
    return false;
}
