#include "game/systems/paint.h"

#include <stdlib.h>

#include "level/footprint.h"
#include "physics/query/ray.h"

#define TILES_PER_BUCKET 4

_Static_assert(GEL_STICKY == 4 && GEL_COUNT == 5, "a tile's third bit is for sticky gel alone");

/* Planes that agree to these steps are one sheet. */
#define NORMAL_STEPS 1000
#define OFFSET_STEPS 200

/* Line of sight to a cell is tested this far before its face. */
#define SIGHT_HEIGHT 0.002f

typedef struct SheetKey {
    int32_t plane[4], face;
} SheetKey;

static int compare_keys(const void *left, const void *right) {
    const SheetKey *a = left, *b = right;
    for (int i = 0; i < 4; i++)
        if (a->plane[i] != b->plane[i])
            return a->plane[i] < b->plane[i] ? -1 : 1;
    return a->face - b->face;
}

static SheetKey key_of(Plane plane, int32_t face) {
    vec3s normal = vec_scale(plane.normal, NORMAL_STEPS);
    return (SheetKey){{float_round(normal.x), float_round(normal.y), float_round(normal.z),
                       float_round(plane.offset * OFFSET_STEPS)},
                      face};
}

int32_t paint_sheet_in(const Paint *paint, Plane plane) {
    SheetKey wanted = key_of(plane, 0);
    for (int32_t i = 0; i < paint->level->face_count; i++) {
        if (paint->sheets[i] != i)
            continue;
        SheetKey key = key_of(paint->level->faces[i].plane, 0);
        if (compare_keys(&key, &wanted) == 0)
            return i;
    }
    return -1;
}

static void find_sheets(const Level *level, int32_t *sheets) {
    Arena scratch = {0};
    SheetKey *keys = ARENA_NEW(&scratch, SheetKey, level->face_count);
    for (int32_t i = 0; i < level->face_count; i++)
        keys[i] = key_of(level->faces[i].plane, i);
    qsort(keys, (size_t)level->face_count, sizeof *keys, compare_keys);
    for (int32_t i = 0, first = 0; i < level->face_count; i++) {
        first = memcmp(keys[i].plane, keys[first].plane, sizeof keys[i].plane) == 0 ? first : i;
        sheets[keys[i].face] = keys[first].face;
    }
    arena_release(&scratch);
}

void paint_create(Paint *paint, Arena *arena, const World *world) {
    const Level *level = world->level;
    *paint = (Paint){.level = level, .world = world, .tile_capacity = level_paint_tiles(level).granted};
    if (paint->tile_capacity == 0)
        return;
    paint->has_sticky = level_has_gel(level, GEL_STICKY);
    paint->tiles = ARENA_NEW(arena, PaintTile, paint->tile_capacity);
    for (paint->bucket_count = 1; paint->bucket_count * TILES_PER_BUCKET <= paint->tile_capacity;)
        paint->bucket_count *= 2;
    paint->buckets = ARENA_NEW(arena, int32_t, paint->bucket_count);
    paint_rebuild(paint);
    paint->sheets = ARENA_NEW(arena, int32_t, level->face_count);
    find_sheets(level, paint->sheets);
}

void paint_copy(Paint *to, const Paint *from) {
    if (from->tile_capacity == 0)
        return;
    to->tile_count = from->tile_count;
    to->revision = from->revision;
    to->hash = from->hash;
    to->lost_white = from->lost_white;
    memcpy(to->tiles, from->tiles, (size_t)from->tile_count * sizeof *to->tiles);
    memcpy(to->buckets, from->buckets, (size_t)from->bucket_count * sizeof *to->buckets);
}

static int32_t sheet_of(const Paint *paint, const Face *face) {
    return paint->sheets[face - paint->level->faces];
}

Transform paint_grid(const Paint *paint, const Face *face) {
    Plane plane = paint->sheets ? paint->level->faces[sheet_of(paint, face)].plane : face->plane;
    return (Transform){face_texture_axes(plane.normal), vec_scale(plane.normal, plane.offset)};
}

/* The tile that holds a cell. Rounds down, also below zero. */
static int32_t tile_of(int32_t cell) {
    return (cell - (cell & (PAINT_TILE_CELLS - 1))) / PAINT_TILE_CELLS;
}

static Hash hash_place(int32_t sheet, int32_t column, int32_t row) {
    return hash_word(hash_word(hash_word(HASH_START, (uint32_t)sheet), (uint32_t)column), (uint32_t)row);
}

static int32_t *bucket_of(const Paint *paint, int32_t sheet, int32_t column, int32_t row) {
    uint32_t key = (uint32_t)sheet * 7919U + (uint32_t)column * 181U + (uint32_t)row;
    return &paint->buckets[key & (uint32_t)(paint->bucket_count - 1)];
}

PaintTile *paint_tile(const Paint *paint, int32_t sheet, int32_t column, int32_t row) {
    for (int32_t i = *bucket_of(paint, sheet, column, row); i >= 0; i = paint->tiles[i].next)
        if (paint->tiles[i].sheet == sheet && paint->tiles[i].column == column && paint->tiles[i].row == row)
            return &paint->tiles[i];
    return NULL;
}

Gel paint_cell(const Paint *paint, const Face *face, int32_t column, int32_t row) {
    if (paint->tile_count == 0 || !face_takes_gel(face))
        return GEL_NONE;
    const PaintTile *tile = paint_tile(paint, sheet_of(paint, face), tile_of(column), tile_of(row));
    return tile ? paint_tile_gel(tile, column & (PAINT_TILE_CELLS - 1), row & (PAINT_TILE_CELLS - 1))
                : GEL_NONE;
}

Gel paint_at(const Paint *paint, const Face *face, vec3s point) {
    Transform grid = paint_grid(paint, face);
    vec3s local = transform_apply_inverse(&grid, point);
    return paint_cell(paint, face, paint_cell_of(local.x), paint_cell_of(local.y));
}

/* The hash is a sum over painted cells, so it does not depend on the order in which they were painted. */
static Hash hash_cell(const PaintTile *tile, int column, int row) {
    return hash_place(tile->sheet, tile->column * PAINT_TILE_CELLS + column,
                      tile->row * PAINT_TILE_CELLS + row) *
           paint_tile_gel(tile, column, row);
}

void paint_rebuild(Paint *paint) {
    paint->hash = 0;
    for (int i = 0; i < paint->bucket_count; i++)
        paint->buckets[i] = -1;
    for (int32_t i = 0; i < paint->tile_count; i++) {
        PaintTile *tile = &paint->tiles[i];
        int32_t *bucket = bucket_of(paint, tile->sheet, tile->column, tile->row);
        tile->next = *bucket;
        *bucket = i;
        for (int cell = 0; cell < PAINT_TILE_CELLS * PAINT_TILE_CELLS; cell++)
            paint->hash += hash_cell(tile, cell % PAINT_TILE_CELLS, cell / PAINT_TILE_CELLS);
    }
}

static void set_in_tile(Paint *paint, PaintTile *tile, int column, int row, Gel gel) {
    Gel old = paint_tile_gel(tile, column, row);
    paint->hash -= hash_cell(tile, column, row);
    paint->lost_white |= old == GEL_WHITE;
    tile->rows[row] = (uint16_t)(tile->rows[row] ^ ((old ^ gel) & 3) << 2 * column);
    tile->sticky[row] = (uint8_t)(tile->sticky[row] ^ (old ^ gel) >> 2 << column);
    paint->hash += hash_cell(tile, column, row);
    tile->revision = ++paint->revision;
}

static PaintTile *evict_oldest_tile(Paint *paint) {
    PaintTile *oldest = paint->tiles;
    for (PaintTile *tile = paint->tiles; tile < paint->tiles + paint->tile_count; tile++)
        oldest = tile->revision < oldest->revision ? tile : oldest;
    for (int cell = 0; cell < PAINT_TILE_CELLS * PAINT_TILE_CELLS; cell++)
        set_in_tile(paint, oldest, cell % PAINT_TILE_CELLS, cell / PAINT_TILE_CELLS, GEL_NONE);
    int32_t *link = bucket_of(paint, oldest->sheet, oldest->column, oldest->row);
    while (&paint->tiles[*link] != oldest)
        link = &paint->tiles[*link].next;
    *link = oldest->next;
    return oldest;
}

static void set_cell(Paint *paint, int32_t sheet, int32_t column, int32_t row, Gel gel) {
    PaintTile *tile = paint_tile(paint, sheet, tile_of(column), tile_of(row));
    if (!tile) {
        tile = paint->tile_count < paint->tile_capacity ? &paint->tiles[paint->tile_count++]
                                                        : evict_oldest_tile(paint);
        int32_t *bucket = bucket_of(paint, sheet, tile_of(column), tile_of(row));
        *tile = (PaintTile){.sheet = sheet, .column = tile_of(column), .row = tile_of(row), .next = *bucket};
        *bucket = (int32_t)(tile - paint->tiles);
    }
    set_in_tile(paint, tile, column & (PAINT_TILE_CELLS - 1), row & (PAINT_TILE_CELLS - 1), gel);
}

/* Where gel goes: a box, and within that a ball in sight of its centre if the radius is not 0. */
typedef struct PaintRegion {
    Aabb box;
    vec3s centre;
    float radius;
    Gel gel;
} PaintRegion;

/* Whether gel gets to a cell. The cell's `middle` may be a little off the face. */
static bool region_reaches(const Paint *paint, const PaintRegion *region, const Face *face, vec3s middle) {
    const Level *level = paint->level;
    vec3s point =
        polygon_closest_point(level_face_points(level, face), face->points.count, face->plane.normal, middle);
    if (vec_distance(point, middle) > PAINT_CELL * 0.49f)
        return false;
    if (region->radius == 0)
        return aabb_contains(&region->box, point);
    return ray_is_clear(paint->world, region->centre, vec_along(point, face->plane.normal, SIGHT_HEIGHT),
                        SURFACES_STOP_SHOTS, 0);
}

static void paint_face(Paint *paint, const PaintRegion *region, const Face *face) {
    Transform grid = paint_grid(paint, face), to_grid = transform_inverse(&grid);
    Aabb reach = {vec_max(region->box.min, face->bounds.min), vec_min(region->box.max, face->bounds.max)};
    to_grid.origin = transform_apply(&to_grid, aabb_centre(reach));
    reach = aabb_of_box(&to_grid, aabb_half_extents(reach));
    vec3s centre = transform_apply_inverse(&grid, region->centre);
    for (int32_t row = paint_cell_of(reach.min.y); row <= paint_cell_of(reach.max.y); row++) {
        for (int32_t column = paint_cell_of(reach.min.x); column <= paint_cell_of(reach.max.x); column++) {
            if (region->radius == 0 &&
                (region->gel == GEL_NONE || paint->tile_count == paint->tile_capacity) &&
                !paint_tile(paint, sheet_of(paint, face), tile_of(column), tile_of(row))) {
                /* A box has nothing to wash off this tile, or no room to start it. */
                column |= PAINT_TILE_CELLS - 1;
                continue;
            }
            vec3s middle = vec(((float)column + 0.5f) * PAINT_CELL, ((float)row + 0.5f) * PAINT_CELL, 0);
            if (region->radius > 0 &&
                vec_length_squared(vec_flush(vec_sub(middle, centre))) > region->radius * region->radius)
                continue;
            if (paint_cell(paint, face, column, row) != region->gel &&
                region_reaches(paint, region, face, transform_apply(&grid, middle)))
                set_cell(paint, sheet_of(paint, face), column, row, region->gel);
        }
    }
}

static void paint_region(Paint *paint, const PaintRegion *region) {
    FaceQuery search = level_query_faces(paint->level, region->box);
    for (const Face *face; (face = face_query_next(&search));)
        if (face_takes_gel(face) && (region->radius == 0 || plane_distance(face->plane, region->centre) > 0))
            paint_face(paint, region, face);
}

void paint_splash(Paint *paint, vec3s centre, float radius, Gel gel) {
    paint_region(paint, &(PaintRegion){aabb_around(centre, vec_splat(radius)), centre, radius, gel});
}

void paint_box(Paint *paint, Aabb box, Gel gel) {
    paint_region(paint, &(PaintRegion){.box = aabb_expand(box, 1e-3f), .gel = gel});
}
