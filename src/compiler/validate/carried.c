#include "compiler/validate/carried.h"

#include "level/panel_sides.h"

#include "compiler/validate/validate.h"

#define FIT_SLACK 0.002f

/* One of the six faces of a panel's box. */
typedef struct PanelFace {
    int axis;
    vec3s normal;
    float coordinate; /* along the axis */
} PanelFace;

static PanelFace face_towards(const EntityDef *panel, vec3s direction) {
    const int axis = vec_largest_axis(vec_abs(direction));
    PanelFace face = {axis, VEC_ZERO, (direction.raw[axis] < 0 ? panel->box.min : panel->box.max).raw[axis]};
    face.normal.raw[axis] = float_sign(direction.raw[axis]);
    return face;
}

static bool lies_on(const EntityDef *opening, const EntityDef *panel, float snap_distance,
                    float snap_cosine) {
    const PanelFace face = face_towards(panel, opening->facing);
    const Aabb near = aabb_expand(panel->box, snap_distance);
    return vec_dot(face.normal, opening->facing) >= snap_cosine && aabb_contains(&near, opening->at) &&
           fabsf(opening->at.raw[face.axis] - face.coordinate) <= snap_distance;
}

EntityId carried_find_panel(const ParsedLevel *parsed, EntityId entity, float snap_distance,
                            float snap_cosine) {
    for (EntityId panel = 0; panel < parsed->entity_count; panel++)
        if (parsed->origins[panel].is_valid && entity_traits[parsed->entities[panel].type].is_panel &&
            lies_on(&parsed->entities[entity], &parsed->entities[panel], snap_distance, snap_cosine))
            return panel;
    return ENTITY_NONE;
}

PRINTF_LIKE(4)
static bool refuse(ParsedLevel *parsed, EntityId entity, const char *key, const char *format, ...) {
    FORMAT_ARGUMENTS(fault, format);
    const Json *value = parsed_entity_key(parsed, entity, key);
    return json_error(parsed->source, value, "%s %s", json_quote(parsed->source, value).text, fault.text);
}

bool carried_attach(ParsedLevel *parsed, EntityId entity, float snap_distance, float snap_cosine) {
    EntityDef *def = &parsed->entities[entity];
    const EntityDef *panel = &parsed->entities[def->on];
    const char *noun = entity_traits[def->type].name, *panel_noun = entity_traits[panel->type].name;
    if (!parsed->origins[def->on].is_valid)
        return false;
    if (!entity_traits[panel->type].is_panel)
        return refuse(parsed, entity, "on", "is not a platform or flap");
    const Surface side = panel_side_surface(panel, box_side_towards(def->facing));
    if (!surface_in(side, def->type == ENTITY_PORTAL ? SURFACE_BIT(SURFACE_WHITE) : SURFACES_STOP_SIGHT))
        return refuse(parsed, entity, "on", "is a %s %s; a %s must lie on %s", surface_words[side],
                      panel_noun, noun, def->type == ENTITY_PORTAL ? "white" : "an opaque one");

    const PanelFace face = face_towards(panel, def->facing);
    if (!lies_on(def, panel, snap_distance, snap_cosine))
        return refuse(
            parsed, entity, "at",
            "puts the %s on no face of its %s, as that is written (the one that faces \"%s\" is at %c = %g)",
            noun, panel_noun, direction_word(face.normal), "xyz"[face.axis], (double)face.coordinate);
    def->at.raw[face.axis] = face.coordinate;
    def->facing = face.normal;
    def->up = basis_facing(def->facing, def->up).axis[AXIS_UP];

    const Transform pose = entity_pose(def);
    const vec3s half = opening_half_size(def);
    const Aabb outline = aabb_of_box(&pose, half), room = aabb_expand(panel->box, FIT_SLACK);
    return aabb_encloses(&room, &outline) ||
           refuse(parsed, entity, "at",
                  "is too near an edge: the %s, %g wide and %g high, does not fit on its %s", noun,
                  (double)(2 * half.x), (double)(2 * half.y), panel_noun);
}
