#include "game/obstacles.h"

#include "physics/carve.h"

#define MAX_WHITE_FACES 96

/* What stands on the wall is outlined where it cuts a plane this far before it. */
#define SECTION_HEIGHT 5e-3f

/* A box that comes this near to the wall meets it. */
#define BOX_REACH 0.1f

/* An edge is a seam where there is more white this far beyond it. Shorter pieces of edge are rounding. */
#define SEAM_WIDTH 1e-3f
#define LEAST_EDGE 4e-3f

typedef struct Survey {
    const Level *level;
    const Transform *aim;
    Bounds window;
    Obstacles *obstacles;
    bool overflowed;
    int white_count;
    const Face *whites[MAX_WHITE_FACES];
} Survey;

static bool is_white_wall(const Level *level, const Face *face, Plane plane) {
    return face->surface == SURFACE_WHITE && face_lies_in(face, level_face_points(level, face), plane);
}

bool wall_is_white_at(const Level *level, Plane plane, vec3s point) {
    FaceSearch search = level_search(level, bounds_around(point, vec_splat(SECTION_HEIGHT)));
    for (const Face *face; (face = level_next_face(&search));)
        if (is_white_wall(level, face, plane) &&
            polygon_covers(level_face_points(level, face), face->points.count, plane.normal, point,
                           SEAM_WIDTH))
            return true;
    return false;
}

static void add(Survey *survey, const vec3s *points, int count) {
    Obstacle obstacle = {.count = int_min(count, OBSTACLE_MAX_POINTS)};
    Bounds box = BOUNDS_EMPTY, window = bounds_around(VEC_ZERO, OBSTACLE_WINDOW);
    for (int i = 0; i < obstacle.count; i++) {
        vec3s local = vec_flush(transform_unapply(survey->aim, points[i]));
        obstacle.points[i] = (vec2s){{local.x, local.y}};
        box = bounds_include(box, vec(local.x, local.y, 0));
    }
    if (!bounds_overlap(&box, &window))
        return;
    survey->overflowed |= survey->obstacles->count == MAX_OBSTACLES;
    if (!survey->overflowed)
        survey->obstacles->items[survey->obstacles->count++] = obstacle;
}

typedef struct Interval {
    float from, to;
} Interval;

/* The stretch of the line `start + along * t` that lies on `face`. */
static Interval stretch_on(const Level *level, const Face *face, vec3s start, vec3s along) {
    const vec3s *points = level_face_points(level, face);
    Interval stretch = {-FLOAT_HUGE, FLOAT_HUGE};
    for (int i = 0, previous = face->points.count - 1; i < face->points.count; previous = i++) {
        vec3s inward = vec_cross(face->plane.normal, vec_sub(points[i], points[previous]));
        float inside = vec_dot(inward, vec_sub(start, points[i])), rate = vec_dot(inward, along);
        if (rate > FLOAT_TINY)
            stretch.from = float_max(stretch.from, -inside / rate);
        else if (rate < -FLOAT_TINY)
            stretch.to = float_min(stretch.to, -inside / rate);
        else if (inside < 0)
            return (Interval){0, -1};
    }
    return stretch;
}

/* Adds the parts of a white face's edge that have no white beyond them. */
static void add_open_edge(Survey *survey, vec3s from, vec3s to) {
    vec3s along = vec_normalize(vec_sub(to, from));
    vec3s beyond = vec_along(from, vec_cross(along, survey->aim->basis.axis[AXIS_FACING]), SEAM_WIDTH);
    Interval seams[MAX_WHITE_FACES];
    int seam_count = 0;
    for (int i = 0; i < survey->white_count; i++) {
        seams[seam_count] = stretch_on(survey->level, survey->whites[i], beyond, along);
        seam_count += seams[seam_count].from < seams[seam_count].to;
    }
    float length = vec_distance(from, to);
    for (float done = 0; done < length;) {
        Interval next = {length, length};
        for (int i = 0; i < seam_count; i++)
            if (seams[i].to > done && seams[i].from < next.from)
                next = seams[i];
        if (next.from > done + LEAST_EDGE)
            add(survey, (vec3s[]){vec_along(from, along, done), vec_along(from, along, next.from)}, 2);
        done = next.to;
    }
}

/* Adds the line along which a face cuts the plane just before the wall. */
static void add_section(Survey *survey, const Face *face, Plane wall) {
    const vec3s *points = level_face_points(survey->level, face);
    vec3s ends[2];
    int count = 0;
    for (int i = 0, previous = face->points.count - 1; i < face->points.count && count < 2; previous = i++) {
        float before = plane_distance(wall, points[previous]) - SECTION_HEIGHT,
              after = plane_distance(wall, points[i]) - SECTION_HEIGHT;
        if ((before < 0) != (after < 0))
            ends[count++] = vec_lerp(points[previous], points[i], before / (before - after));
    }
    if (count == 2)
        add(survey, ends, 2);
}

/* An opaque solid needs no outline of its own, as the white ends where it stands. */
static void add_faces(Survey *survey, Plane wall) {
    FaceSearch search = level_search(survey->level, survey->window);
    for (const Face *face; (face = level_next_face(&search)) && !survey->overflowed;) {
        if (is_white_wall(survey->level, face, wall)) {
            survey->whites[survey->white_count++] = face;
            survey->overflowed |= survey->white_count == MAX_WHITE_FACES;
        } else if (face->owner != ENTITY_NONE || !surface_in(face->surface, SURFACES_STOP_SIGHT)) {
            add_section(survey, face, wall);
        }
    }
    for (int i = 0; i < survey->white_count && !survey->overflowed; i++) {
        const vec3s *points = level_face_points(survey->level, survey->whites[i]);
        for (int k = 0, previous = survey->whites[i]->points.count - 1; k < survey->whites[i]->points.count;
             previous = k++)
            add_open_edge(survey, points[previous], points[k]);
    }
}

/* Adds the part of the wall that a box stands on. */
static void add_box(Survey *survey, const Transform *pose, vec3s half) {
    Bounds near = bounds_grow(bounds_of_box(pose, half), BOX_REACH);
    if (!bounds_overlap(&near, &survey->window))
        return;
    vec3s facing = survey->aim->basis.axis[AXIS_FACING];
    Polygon outline;
    polygon_set_rectangle(&outline, survey->aim, 2 * OBSTACLE_WINDOW.x, 2 * OBSTACLE_WINDOW.y);
    for (int side = 0; side < 6; side++) {
        vec3s inward = vec_scale(pose->basis.axis[side / 2], side % 2 ? 1 : -1);
        Plane plane =
            plane_through(vec_along(pose->origin, inward, -half.raw[side / 2] - SEAM_WIDTH), inward);
        float lean = vec_dot(inward, facing);
        plane.offset -= lean * (lean > 0 ? BOX_REACH : SECTION_HEIGHT);
        polygon_clip(&outline, plane, 0);
    }
    if (outline.count > 0)
        add(survey, outline.points, outline.count);
}

static void add_things(Survey *survey, const Game *game, OpeningId portal, Plane wall) {
    const World *world = &game->world;
    for (OpeningId id = 0; id < world->opening_count; id++) {
        const Opening *opening = &world->openings[id];
        if (id == portal || !opening->placed ||
            vec_dot(opening_facing(opening), wall.normal) < LEVEL_COSINE ||
            fabsf(plane_distance(wall, opening->pose.origin)) > SECTION_HEIGHT)
            continue;
        Polygon outline;
        polygon_set_rectangle(&outline, &opening->pose, opening->half_width, opening->half_height);
        add(survey, outline.points, outline.count);
    }
    for (BodyId id = 0; id < world->body_count; id++)
        if (world->bodies[id].kind == BODY_MACHINE && world->bodies[id].present)
            add_box(survey, &world->presences[id].pose, world->bodies[id].half);
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        const EntityDef *def = &game->level->entities[id];
        if (def->type == ENTITY_FIZZLER && game->entities[id].active)
            add_box(survey, &(Transform){BASIS_IDENTITY, bounds_centre(def->box)}, bounds_half(def->box));
    }
}

bool obstacles_gather(const Game *game, OpeningId portal, const Transform *aim, Obstacles *obstacles) {
    Survey survey = {.level = game->level,
                     .aim = aim,
                     .window = bounds_of_box(aim, OBSTACLE_WINDOW),
                     .obstacles = obstacles};
    Plane wall = plane_through(aim->origin, aim->basis.axis[AXIS_FACING]);
    obstacles->count = 0;
    add_faces(&survey, wall);
    add_things(&survey, game, portal, wall);
    return !survey.overflowed;
}
