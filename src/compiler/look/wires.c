#include "compiler/look/wires.h"

#include "compiler/look/route.h"

#define WIRE_WIDTH 0.25f
#define TERMINAL_WIDTH 0.46f
#define WIRE_COLOR 0x38ccc6ffU

/* How near a wire comes to the place of what it drives. One that drives a portal stops beside the oval. */
#define MACHINE_REACH 0.8f
#define PORTAL_REACH 1.9f

/* Bounds the walk back through gates, which starts afresh for each thing that is driven. */
#define MAX_VISITS 1000000

typedef struct Wiring {
    Sketch *sketch;
    Router *router;
    int visits_left;
    EntityId *last_target; /* by entity: the last one that it was wired to, so that cycles end */
} Wiring;

static bool is_gate(const EntityDef *def) {
    return def->type == ENTITY_ANY || def->type == ENTITY_LATCH || def->type == ENTITY_TIMER;
}

static vec3s place_of(const EntityDef *def) {
    if (vec_length_squared(bounds_half(def->box)) == 0)
        return def->at;
    vec3s centre = bounds_centre(def->box);
    return vec(centre.x, def->box.min.y, centre.z);
}

/* `dots` is the wire's length before the leg and along it. */
static void add_strip(Sketch *sketch, EntityId signal, const Leg *leg, float width, const float dots[2]) {
    float length = vec_distance(leg->from, leg->to);
    if (length < 1e-3f)
        return;
    vec3s along = vec_normalize(vec_sub(leg->to, leg->from)), normal = leg->face->plane.normal;
    Transform pose = {{{along, vec_cross(normal, along), normal}}, vec_lerp(leg->from, leg->to, 0.5f)};
    Polygon strip;
    polygon_set_rectangle(&strip, &pose, length / 2, width / 2);
    sketch_add(sketch,
               &(Paint){LOOK_WIRE, signal, leg->face, WIRE_COLOR,
                        ramp_through(leg->from, dots[0], vec_scale(along, dots[1] / length)),
                        ramp_through(leg->from, 0.5f, vec_scale(pose.basis.axis[1], 1 / width))},
               &strip);
}

static bool runs_on(const Leg *leg, const Leg *next) {
    vec3s turn = vec_cross(vec_sub(leg->to, leg->from), vec_sub(next->to, next->from));
    return next->face == leg->face && vec_length(turn) < 0.01f;
}

static void add_route(Sketch *sketch, EntityId signal, Route route) {
    float dots[2] = {0, 0};
    for (int i = 0; i < route.count; i++) {
        Leg leg = route.legs[i];
        while (i + 1 < route.count && runs_on(&leg, &route.legs[i + 1]))
            leg.to = route.legs[++i].to;
        dots[0] += dots[1];
        dots[1] = vec_distance(leg.from, leg.to) / WIRE_DOT_SPACING;
        add_strip(sketch, signal, &leg, WIRE_WIDTH, dots);
        if (i + 1 == route.count) {
            vec3s onward = vec_scale(vec_normalize(vec_sub(leg.to, leg.from)), TERMINAL_WIDTH);
            Leg terminal = {leg.face, leg.to, vec_add(leg.to, onward)};
            if (polygon_covers(level_face_points(sketch->level, leg.face), leg.face->points.count,
                               leg.face->plane.normal, terminal.to, 0.05f))
                add_strip(sketch, signal, &terminal, TERMINAL_WIDTH, (const float[]){0, 1});
        }
    }
}

/* Gates have no place, so wires start at what feeds them. `held_by` is the latch or timer nearest the target,
 * which keeps the wire gold after a switch has sprung back; or ENTITY_NONE. */
static void wire_inputs(Wiring *wiring, Span conditions, EntityId target, EntityId held_by) {
    const Level *level = wiring->sketch->level;
    for (int i = 0; i < conditions.count && wiring->visits_left > 0; i++) {
        wiring->visits_left--;
        EntityId source = level->conditions[conditions.first + i].source;
        const EntityDef *def = &level->entities[source];
        if (wiring->last_target[source] == target || source == target)
            continue;
        wiring->last_target[source] = target;
        EntityId signal = held_by == ENTITY_NONE ? source : held_by;
        if (is_gate(def)) {
            wire_inputs(wiring, def->when, target, def->type == ENTITY_ANY ? held_by : signal);
            wire_inputs(wiring, def->reset, target, ENTITY_NONE);
        } else {
            const EntityDef *driven = &level->entities[target];
            float reach = driven->type == ENTITY_PORTAL ? PORTAL_REACH : MACHINE_REACH;
            add_route(wiring->sketch, signal,
                      router_find(wiring->router, place_of(def), place_of(driven), reach));
        }
    }
}

void wires_add(Sketch *sketch) {
    const Level *level = sketch->level;
    if (level->condition_count == 0)
        return;
    Wiring wiring = {sketch, router_start(sketch->scratch, level), MAX_VISITS,
                     ARENA_NEW(sketch->scratch, EntityId, level->entity_count)};
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        wiring.last_target[entity] = ENTITY_NONE;
    for (EntityId target = 0; target < level->entity_count; target++) {
        const EntityDef *def = &level->entities[target];
        if (is_gate(def))
            continue;
        wire_inputs(&wiring, def->when, target, ENTITY_NONE);
        wire_inputs(&wiring, def->reset, target, ENTITY_NONE); /* what reverses a tractor */
    }
}
