/* Wires: a dotted line from each source of a signal to each entity that it drives, like Portal's indicator
 * lights. Most gates have no place, so each term of a `when` is traced back through them to the sources that
 * have one, and a gate shows as a mark on the wire. */
#include "bake/mesh_builder.h"

#include "bake/decor/wire_router.h"
#include "base/math/trig.h"

typedef enum WireMark {
    WIRE_MARK_NOT,
    WIRE_MARK_TIMER,
    WIRE_MARK_LATCH,
    WIRE_MARK_RESET,
    WIRE_MARK_XOR,
    WIRE_MARK_TOGGLE,
    WIRE_MARK_COUNTER,
    WIRE_MARK_DELAY,
} WireMark;

/* The mark of each gate that holds a signal, so that what it delivers is no longer what its source gives. */
static const WireMark holder_marks[ENTITY_TYPE_COUNT] = {
    [ENTITY_TIMER] = WIRE_MARK_TIMER,     [ENTITY_LATCH] = WIRE_MARK_LATCH,
    [ENTITY_XOR] = WIRE_MARK_XOR,         [ENTITY_TOGGLE] = WIRE_MARK_TOGGLE,
    [ENTITY_COUNTER] = WIRE_MARK_COUNTER, [ENTITY_DELAY] = WIRE_MARK_DELAY};

#define WIRE_MAX_MARKS 3

/* A wire shows its source's own signal up to its marks, and from there on the signal that it delivers. */
typedef struct Wire {
    WireRoute route;
    EntityId source, target;
    Condition delivered;
    int mark_count;
    WireMark marks[WIRE_MAX_MARKS];
} Wire;

#define WIRE_WIDTH 0.25f
#define TERMINAL_WIDTH 0.46f
#define WIRE_COLOR 0x38ccc6ffU
#define PLATE_COLOR 0x14303cffU
#define NOT_COLOR 0xd8402cffU

#define MARK_RADIUS 0.375f
#define MARK_SIDES 12

/* Marks stand this far along the wire where they can: clear of the source, but in sight of who works it. */
#define MARKS_FROM_SOURCE 1.75f

#define DUCT_HALF_WIDTH 0.16f
#define DUCT_REACH 1.5f  /* from a door's plane */
#define DUCT_MARGIN 0.8f /* beyond its sides and top, where its frame may still hide a wire */
#define CHEVRON_SPACING 0.5f

/* A straight piece of the wire, which begins `start` metres along it. */
typedef struct WireSegment {
    const Face *face;
    Transform pose; /* at its beginning, with x along it and z out of the face */
    float start, length;
} WireSegment;

typedef struct WireInterval {
    float from, to;
} WireInterval;

/* Each part of a wire holds beads, a mark, or a piece of the duct that takes it past a door that it does not
 * drive. Marks and ducts are solid polygons of the wire's material, so backends need no code for them. */
typedef struct WireMesher {
    LevelMeshBuilder *builder;
    const Wire *wire;
    int segment_count;
    WireSegment *segments;
    float length;
    WireInterval marks; /* empty, and at 0, if the wire has no marks */
    int duct_count;
    WireInterval *ducts; /* in order, and apart */
} WireMesher;

/* The corners run anticlockwise. Units are a mark's radius, with x along the wire. */
typedef struct SymbolQuad {
    float corners[4][2];
} SymbolQuad;

typedef struct WireSymbol {
    int count;
    SymbolQuad quads[4];
} WireSymbol;

/* clang-format off */
static const WireSymbol symbols[] = {
    /* The bar of a no-entry sign, across the wire. */
    [WIRE_MARK_NOT] = {1, {{{{-0.2f, -0.7f}, {0.2f, -0.7f}, {0.2f, 0.7f}, {-0.2f, 0.7f}}}}},
    /* An hourglass. */
    [WIRE_MARK_TIMER] = {2, {{{{-0.6f, 0.45f}, {-0.6f, -0.45f}, {0, -0.06f}, {0, 0.06f}}},
                             {{{0.6f, -0.45f}, {0.6f, 0.45f}, {0, 0.06f}, {0, -0.06f}}}}},
    /* A padlock. */
    [WIRE_MARK_LATCH] = {4, {{{{-0.6f, -0.48f}, {0.08f, -0.48f}, {0.08f, 0.48f}, {-0.6f, 0.48f}}},
                             {{{0.08f, -0.34f}, {0.54f, -0.34f}, {0.54f, -0.18f}, {0.08f, -0.18f}}},
                             {{{0.08f, 0.18f}, {0.54f, 0.18f}, {0.54f, 0.34f}, {0.08f, 0.34f}}},
                             {{{0.54f, -0.34f}, {0.7f, -0.2f}, {0.7f, 0.2f}, {0.54f, 0.34f}}}}},
    /* A cross. */
    [WIRE_MARK_RESET] = {2, {{{{-0.6f, -0.38f}, {-0.38f, -0.6f}, {0.6f, 0.38f}, {0.38f, 0.6f}}},
                             {{{0.38f, -0.6f}, {0.6f, -0.38f}, {-0.38f, 0.6f}, {-0.6f, 0.38f}}}}},
    /* Two squares of a chequerboard. */
    [WIRE_MARK_XOR] = {2, {{{{-0.55f, -0.55f}, {0, -0.55f}, {0, 0}, {-0.55f, 0}}},
                           {{{0, 0}, {0.55f, 0}, {0.55f, 0.55f}, {0, 0.55f}}}}},
    /* Two arrowheads that point apart. */
    [WIRE_MARK_TOGGLE] = {2, {{{{-0.45f, 0.12f}, {0.45f, 0.12f}, {0.03f, 0.7f}, {-0.03f, 0.7f}}},
                              {{{0.45f, -0.12f}, {-0.45f, -0.12f}, {-0.03f, -0.7f}, {0.03f, -0.7f}}}}},
    /* Three strokes of a tally. */
    [WIRE_MARK_COUNTER] = {3, {{{{-0.54f, -0.5f}, {-0.32f, -0.5f}, {-0.32f, 0.5f}, {-0.54f, 0.5f}}},
                               {{{-0.11f, -0.5f}, {0.11f, -0.5f}, {0.11f, 0.5f}, {-0.11f, 0.5f}}},
                               {{{0.32f, -0.5f}, {0.54f, -0.5f}, {0.54f, 0.5f}, {0.32f, 0.5f}}}}},
    /* The hands of a clock. */
    [WIRE_MARK_DELAY] = {2, {{{{-0.11f, -0.11f}, {0.75f, -0.11f}, {0.75f, 0.11f}, {-0.11f, 0.11f}}},
                             {{{-0.11f, -0.55f}, {0.11f, -0.55f}, {0.11f, -0.11f}, {-0.11f, -0.11f}}}}},
};

/* The units are half a duct's width. */
static const WireSymbol chevron = {2, {{{{-1.1f, -0.75f}, {-0.1f, -0.75f}, {1.1f, 0}, {0.1f, 0}}},
                                   {{{0.1f, 0}, {1.1f, 0}, {-0.1f, 0.75f}, {-1.1f, 0.75f}}}}};
/* clang-format on */

static bool runs_on(const WireLeg *leg, const WireLeg *next) {
    vec3s turn = vec_cross(vec_sub(leg->to, leg->from), vec_sub(next->to, next->from));
    return next->face == leg->face && vec_length(turn) < 0.01f;
}

static void join_legs(WireMesher *mesher, Arena *arena) {
    WireRoute route = mesher->wire->route;
    mesher->segments = ARENA_NEW(arena, WireSegment, route.count);
    for (int i = 0; i < route.count; i++) {
        WireLeg leg = route.legs[i];
        while (i + 1 < route.count && runs_on(&leg, &route.legs[i + 1]))
            leg.to = route.legs[++i].to;
        float length = vec_distance(leg.from, leg.to);
        if (length < 1e-3f)
            continue;
        vec3s along = vec_normalize(vec_sub(leg.to, leg.from)), normal = leg.face->plane.normal;
        mesher->segments[mesher->segment_count++] = (WireSegment){
            leg.face, {{{along, vec_cross(normal, along), normal}}, leg.from}, mesher->length, length};
        mesher->length += length;
    }
}

static const WireSegment *segment_at(const WireMesher *mesher, float distance) {
    int low = 0, high = mesher->segment_count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (mesher->segments[middle].start <= distance)
            low = middle;
        else
            high = middle - 1;
    }
    return &mesher->segments[low];
}

static Transform pose_along(const WireSegment *segment, float distance) {
    return (Transform){segment->pose.basis,
                       transform_apply(&segment->pose, vec(distance - segment->start, 0, 0))};
}

static Condition signal_at(const WireMesher *mesher, float distance) {
    return distance < mesher->marks.from ? (Condition){mesher->wire->source} : mesher->wire->delivered;
}

/* Where the wire goes through a door's opening, in metres along it; or a negative number. */
static float crossing_of(const WireSegment *segment, const EntityDef *door) {
    float closing = -vec_dot(segment->pose.basis.axis[0], door->facing);
    if (fabsf(closing) < FLOAT_TINY)
        return -1;
    float run = vec_dot(vec_sub(segment->pose.origin, door->at), door->facing) / closing;
    if (run < -1e-3f || run > segment->length + 1e-3f)
        return -1;
    Transform frame = entity_pose(door);
    vec3s local = transform_apply_inverse(&frame, transform_apply(&segment->pose, vec(run, 0, 0)));
    bool is_within = fabsf(local.x) < door->width / 2 + DUCT_MARGIN &&
                     fabsf(local.y - door->height / 2) < door->height / 2 + DUCT_MARGIN;
    return is_within ? segment->start + run : -1;
}

/* Inserts a duct, merged with any that it overlaps. */
static void add_duct_interval(WireMesher *mesher, WireInterval duct) {
    int kept = 0;
    for (int i = 0; i < mesher->duct_count; i++) {
        WireInterval other = mesher->ducts[i];
        if (other.to < duct.from || other.from > duct.to)
            mesher->ducts[kept++] = other;
        else
            duct = (WireInterval){float_min(duct.from, other.from), float_max(duct.to, other.to)};
    }
    mesher->duct_count = kept + 1;
    for (; kept > 0 && mesher->ducts[kept - 1].from > duct.from; kept--)
        mesher->ducts[kept] = mesher->ducts[kept - 1];
    mesher->ducts[kept] = duct;
}

static float whole_dots(float distance) {
    return WIRE_DOT_SPACING * roundf(distance / WIRE_DOT_SPACING);
}

static void find_ducts(WireMesher *mesher, Arena *arena) {
    const Level *level = mesher->builder->level;
    mesher->ducts = ARENA_NEW(arena, WireInterval, 1 + (int)(mesher->length / DUCT_REACH) + 2);
    for (EntityId id = 0; id < level->entity_count; id++) {
        if (level->entities[id].type != ENTITY_DOOR || id == mesher->wire->source ||
            id == mesher->wire->target)
            continue;
        for (int i = 0; i < mesher->segment_count; i++) {
            float crossing = crossing_of(&mesher->segments[i], &level->entities[id]);
            if (crossing >= 0)
                add_duct_interval(mesher, (WireInterval){whole_dots(crossing - DUCT_REACH),
                                                         whole_dots(crossing + DUCT_REACH)});
        }
    }
}

/* Whether a mark would lie flat on masonry there, and in plain sight. */
static bool mark_fits(const WireMesher *mesher, const WireRouter *router, float distance) {
    for (int i = 0; i < mesher->duct_count; i++)
        if (distance + MARK_RADIUS > mesher->ducts[i].from && distance - MARK_RADIUS < mesher->ducts[i].to)
            return false;
    Transform pose = pose_along(segment_at(mesher, distance), distance);
    for (int side = 0; side < 4; side++) {
        vec3s rim = vec_along(pose.origin, pose.basis.axis[side % 2], side < 2 ? MARK_RADIUS : -MARK_RADIUS);
        const Face *face =
            level_raycast(mesher->builder->level, vec_along(rim, pose.basis.axis[AXIS_FACING], 0.01f),
                          vec_scale(pose.basis.axis[AXIS_FACING], -0.02f), SURFACES_STOP_SIGHT)
                .face;
        if (!face || !face_is_masonry(face))
            return false;
    }
    return !wire_router_is_hidden(router, pose.origin);
}

/* Finds where all the marks fit: the first such place from the usual one onwards, or else the nearest before
 * it, or else the usual place. */
static WireInterval place_marks(const WireMesher *mesher, const WireRouter *router) {
    int count = mesher->wire->mark_count;
    if (count == 0)
        return (WireInterval){0};
    float length = 2 * MARK_RADIUS * (float)count;
    int places = int_max((int)((mesher->length - length) / WIRE_DOT_SPACING), 0) + 1;
    int usual = int_min((int)(MARKS_FROM_SOURCE / WIRE_DOT_SPACING), places - 1);
    for (int i = 0; i < places; i++) {
        float from = WIRE_DOT_SPACING * (float)(usual + i < places ? usual + i : places - 1 - i);
        int fitting = 0;
        while (fitting < count && mark_fits(mesher, router, from + MARK_RADIUS * (float)(2 * fitting + 1)))
            fitting++;
        if (fitting == count)
            return (WireInterval){from, from + length};
    }
    return (WireInterval){WIRE_DOT_SPACING * (float)usual, WIRE_DOT_SPACING * (float)usual + length};
}

static void add_solid(LevelMeshBuilder *builder, const Face *face, Condition signal, Rgba color,
                      const Polygon *polygon) {
    TexGen middle = {VEC_ZERO, 0.5f};
    mesh_builder_add(
        builder, &(PolygonStyle){MATERIAL_WIRE, signal.source, face, color, middle, middle, signal.negated},
        polygon);
}

static void add_symbol(LevelMeshBuilder *builder, const Face *face, const Transform *pose, float unit,
                       const WireSymbol *symbol, Condition signal) {
    for (const SymbolQuad *quad = symbol->quads; quad < symbol->quads + symbol->count; quad++) {
        Polygon polygon = {.count = 4};
        for (int i = 0; i < 4; i++)
            polygon.points[i] =
                transform_apply(pose, vec(unit * quad->corners[i][0], unit * quad->corners[i][1], 0));
        add_solid(builder, face, signal, WIRE_COLOR, &polygon);
    }
}

/* Polygons with no signal are drawn before all others, so a plate lies under its symbol. */
static void add_mark(const WireMesher *mesher, WireMark mark, float distance) {
    const WireSegment *segment = segment_at(mesher, distance);
    Transform pose = pose_along(segment, float_min(distance, mesher->length));
    Polygon plate = {.count = MARK_SIDES};
    for (int i = 0; i < MARK_SIDES; i++) {
        float angle = 360 * (float)i / MARK_SIDES;
        plate.points[i] =
            transform_apply(&pose, vec(MARK_RADIUS * trig_cos(angle), MARK_RADIUS * trig_sin(angle), 0));
    }
    add_solid(mesher->builder, segment->face, (Condition){ENTITY_NONE},
              mark == WIRE_MARK_NOT ? NOT_COLOR : PLATE_COLOR, &plate);
    add_symbol(mesher->builder, segment->face, &pose, MARK_RADIUS, &symbols[mark], mesher->wire->delivered);
}

static Polygon strip_of(const WireSegment *segment, WireInterval part, float width) {
    Transform pose = pose_along(segment, (part.from + part.to) / 2);
    Polygon strip;
    polygon_set_rectangle(&strip, &pose, (part.to - part.from) / 2, width / 2);
    return strip;
}

/* Beads are `width` across, and as far apart. The first begins `first` metres along the wire. */
static void add_beads(const WireMesher *mesher, const WireSegment *segment, WireInterval part, float width,
                      float first) {
    Condition signal = signal_at(mesher, (part.from + part.to) / 2);
    const Transform *pose = &segment->pose;
    Polygon strip = strip_of(segment, part, width);
    mesh_builder_add(
        mesher->builder,
        &(PolygonStyle){MATERIAL_WIRE, signal.source, segment->face, WIRE_COLOR,
                        texgen_through(pose->origin, (segment->start - first) / width,
                                       vec_scale(pose->basis.axis[0], 1 / width)),
                        texgen_through(pose->origin, 0.5f, vec_scale(pose->basis.axis[1], 1 / width)),
                        signal.negated},
        &strip);
}

static void add_duct(const WireMesher *mesher, const WireSegment *segment, WireInterval part) {
    Polygon channel = strip_of(segment, part, 2 * DUCT_HALF_WIDTH);
    add_solid(mesher->builder, segment->face, (Condition){ENTITY_NONE}, PLATE_COLOR, &channel);
    int count = (int)((part.to - part.from) / CHEVRON_SPACING + 0.25f);
    for (int i = 0; i < count; i++) {
        float distance = float_lerp(part.from, part.to, ((float)i + 0.5f) / (float)count);
        Transform pose = pose_along(segment, distance);
        add_symbol(mesher->builder, segment->face, &pose, DUCT_HALF_WIDTH, &chevron,
                   signal_at(mesher, distance));
    }
}

/* Ends `part` where `interval` next begins or ends, and returns whether it is then inside that. */
static bool cut_at(WireInterval *part, WireInterval interval) {
    bool is_inside = part->from >= interval.from && part->from < interval.to;
    if (part->from < interval.to)
        part->to = float_min(part->to, is_inside ? interval.to : interval.from);
    return is_inside;
}

static void add_segment(const WireMesher *mesher, const WireSegment *segment) {
    float end = segment->start + segment->length;
    for (WireInterval part = {segment->start, end}; part.from < end; part = (WireInterval){part.to, end}) {
        bool is_marked = cut_at(&part, mesher->marks), is_ducted = false;
        for (int i = 0; i < mesher->duct_count; i++)
            is_ducted |= cut_at(&part, mesher->ducts[i]);
        if (is_marked || part.to - part.from < 1e-3f)
            continue;
        if (is_ducted)
            add_duct(mesher, segment, part);
        else
            add_beads(mesher, segment, part, WIRE_WIDTH, 0);
    }
}

static void add_terminal(const WireMesher *mesher) {
    const WireSegment *last = &mesher->segments[mesher->segment_count - 1];
    WireInterval part = {float_max(mesher->length, mesher->marks.to)};
    part.to = part.from + TERMINAL_WIDTH;
    if (face_contains(mesher->builder->level, last->face, pose_along(last, part.to).origin, 0.05f))
        add_beads(mesher, last, part, TERMINAL_WIDTH, part.from);
}

static void add_wire_polygons(LevelMeshBuilder *builder, const WireRouter *router, const Wire *wire) {
    Arena arena = {0};
    WireMesher mesher = {.builder = builder, .wire = wire};
    join_legs(&mesher, &arena);
    if (mesher.segment_count > 0) {
        find_ducts(&mesher, &arena);
        mesher.marks = place_marks(&mesher, router);
        for (int i = 0; i < mesher.segment_count; i++)
            add_segment(&mesher, &mesher.segments[i]);
        for (int i = 0; i < wire->mark_count; i++)
            add_mark(&mesher, wire->marks[i], mesher.marks.from + MARK_RADIUS * (float)(2 * i + 1));
        add_terminal(&mesher);
    }
    arena_release(&arena);
}

/* How near a wire comes to the place of what it drives. One that drives a portal stops beside the oval. */
#define DEVICE_REACH 0.8f
#define PORTAL_REACH 1.9f

/* Bounds the depth-first searches through gates, of which there is one for each driven entity. */
#define MAX_VISITS 4000000

/* An entity is visited once for each combination of being held, negated and on the way to a reset. */
#define VISIT_STATES 8

typedef struct WireTracer {
    LevelMeshBuilder *builder;
    WireRouter *router;
    int visits_left;
    WireOmissions omissions;
    EntityId target;
    int traversal_count, target_traversal;
    /* by entity: the traversal that last came there, so that cycles end */
    int (*last_traversals)[VISIT_STATES];
} WireTracer;

/* The gates and negations between a term and the target. */
typedef struct SignalPath {
    int traversal;   /* each target has one, and so has each gate that holds its wires */
    bool is_negated; /* an odd number of times */
    bool is_reset;
    /* The signal of the holding gate nearest the target, or one whose source is ENTITY_NONE. */
    Condition holder;
} SignalPath;

static vec3s place_of(const EntityDef *def) {
    if (vec_length_squared(aabb_half_extents(def->box)) == 0)
        return def->at;
    vec3s centre = aabb_centre(def->box);
    return vec(centre.x, def->box.min.y, centre.z);
}

static void omit(WireTracer *tracer, int count) {
    if (tracer->omissions.count == 0)
        tracer->omissions.first_target = tracer->target;
    tracer->omissions.count += count;
}

static void add_wire(WireTracer *tracer, EntityId source, SignalPath path) {
    const EntityDef *entities = tracer->builder->level->entities, *target = &entities[tracer->target];
    bool is_held = path.holder.source != ENTITY_NONE;
    Wire wire = {.source = source,
                 .target = tracer->target,
                 .delivered = is_held ? path.holder : (Condition){source, path.is_negated}};
    if (path.is_negated)
        wire.marks[wire.mark_count++] = WIRE_MARK_NOT;
    if (is_held)
        wire.marks[wire.mark_count++] = holder_marks[entities[path.holder.source].type];
    if (path.is_reset)
        wire.marks[wire.mark_count++] = WIRE_MARK_RESET;
    wire.route = wire_router_find(tracer->router, place_of(&entities[source]), place_of(target),
                                  target->type == ENTITY_PORTAL ? PORTAL_REACH : DEVICE_REACH);
    omit(tracer, wire.route.was_given_up);
    add_wire_polygons(tracer->builder, tracer->router, &wire);
}

/* By De Morgan's law a negated `any` is all of its terms negated, and likewise an `all`, so each of its
 * inputs keeps a wire of its own. */
static void wire_inputs(WireTracer *tracer, Span conditions, SignalPath onward) {
    const Level *level = tracer->builder->level;
    for (int i = 0; i < conditions.count; i++) {
        if (tracer->visits_left-- <= 0) {
            omit(tracer, conditions.count - i);
            return;
        }
        Condition term = level->conditions[conditions.first + i];
        const EntityDef *def = &level->entities[term.source];
        SignalPath path = onward;
        path.is_negated = onward.is_negated != (term.negated != 0);
        bool is_held = path.holder.source != ENTITY_NONE;
        int *last_traversal =
            &tracer->last_traversals[term.source][4 * is_held + 2 * path.is_negated + path.is_reset];
        if (*last_traversal == path.traversal || term.source == tracer->target || !def->has_wire)
            continue;
        *last_traversal = path.traversal;
        if (entity_has_place(def)) {
            add_wire(tracer, term.source, path);
            continue;
        }
        if (!is_held && def->type != ENTITY_ANY && def->type != ENTITY_ALL) {
            path.holder = (Condition){term.source, path.is_negated};
            path.traversal = ++tracer->traversal_count;
        }
        wire_inputs(tracer, def->when, path);
        wire_inputs(tracer, def->reset,
                    (SignalPath){tracer->target_traversal, .is_reset = true, .holder = {ENTITY_NONE}});
    }
}

WireOmissions wires_add(LevelMeshBuilder *builder) {
    const Level *level = builder->level;
    if (level->condition_count == 0)
        return (WireOmissions){0};
    WireTracer tracer = {
        .builder = builder, .router = wire_router_start(builder->scratch, level), .visits_left = MAX_VISITS};
    tracer.last_traversals =
        arena_allocate(builder->scratch, (size_t)level->entity_count, sizeof *tracer.last_traversals);
    for (tracer.target = 0; tracer.target < level->entity_count; tracer.target++) {
        const EntityDef *def = &level->entities[tracer.target];
        if (!entity_has_place(def) || entity_traits[def->type].is_cue)
            continue;
        tracer.target_traversal = ++tracer.traversal_count;
        SignalPath direct = {tracer.target_traversal, .holder = {ENTITY_NONE}};
        wire_inputs(&tracer, def->when, direct);
        direct.is_reset = def->type != ENTITY_TRACTOR;
        wire_inputs(&tracer, def->second_input, direct);
    }
    return tracer.omissions;
}
