/* The types of entity, what each type is like (its traits), and an entity as its author wrote it. */
#pragma once

#include "base/math/aabb.h"
#include "level/sizes.h"
#include "level/surface.h"

/* The one list of types, as an X macro of rows X(NAME, name, traits...). Each layer expands it into a table
 * of what it needs from every type, such as `door_class`, so a type that lacks one fails the build.
 *
 * `name` is the type in a level file, and fingerprints hash it, so it never changes. A row may go anywhere.
 * The traits initialize an EntityTraits. */
/* clang-format off */
#define ENTITY_TYPES(X) \
    X(PLAYER, player, .mover_bit = 1 << 0, .is_placed_by_foot = true, \
      .half_extents = {{PLAYER_HALF_WIDTH, PLAYER_HEIGHT / 2, PLAYER_HALF_WIDTH}}) \
    X(EXIT, exit, .needs_volume = true, .is_invisible_box = true) \
    X(PORTAL, portal, .is_opening = true) \
    X(DOORWAY, doorway, .is_opening = true) \
    X(CUBE, cube, BODY_TRAITS(1), .floats = true) \
    X(BALL, ball, BODY_TRAITS(2), .is_sphere = true, .floats = true) \
    X(PRISM, prism, BODY_TRAITS(3), .is_aimed = true) \
    X(TURRET, turret, .mover_bit = 1 << 4, .is_body = true, .is_placed_by_foot = true, .is_aimed = true, \
      .half_extents = {{TURRET_HALF_WIDTH, TURRET_HEIGHT / 2, TURRET_HALF_WIDTH}}) \
    X(PROP, prop, .is_inert = true, .is_ornament = true, .covers_floor = true) \
    X(DROPPER, dropper, .housing = {STRUT_FOOT_RADIUS, STRUT_FOOT_RADIUS, 0.1f}) \
    X(FLOOR_BUTTON, floor_button, .gives_signal = true, .senses_movers = true, .covers_floor = true, \
      .height = BUTTON_HEIGHT) \
    X(SWITCH, switch, .gives_signal = true, .counts_down = true, .height = SWITCH_HEIGHT) \
    X(TRIGGER, trigger, .gives_signal = true, .senses_movers = true, .is_invisible_box = true) \
    X(ANY, any, LOGIC_TRAITS) \
    X(ALL, all, LOGIC_TRAITS) \
    X(XOR, xor, LOGIC_TRAITS) \
    X(LATCH, latch, LOGIC_TRAITS) \
    X(TOGGLE, toggle, LOGIC_TRAITS) \
    X(COUNTER, counter, LOGIC_TRAITS) \
    X(TIMER, timer, LOGIC_TRAITS, .counts_down = true) \
    X(DELAY, delay, LOGIC_TRAITS, .counts_down = true) \
    X(DOOR, door, MACHINE_TRAITS, .is_upright = true, .housing = {DOOR_JAMB_WIDTH, 0.25f, 0.4f}) \
    X(PLATFORM, platform, MACHINE_TRAITS, .is_panel = true, .needs_volume = true) \
    X(STAIRS, stairs, MACHINE_TRAITS, .is_upright = true, .needs_volume = true, .housing = {.depth = 0.03f}) \
    X(FIZZLER, fizzler, NO_TRAITS) \
    X(LASER_FIELD, laser_field, NO_TRAITS) \
    X(WATER, water, .is_ornament = true) \
    X(BASIN, basin, .gives_signal = true, .needs_volume = true, .is_invisible_box = true) \
    X(LIGHT, light, .is_inert = true, .is_ornament = true) \
    X(FLAP, flap, .is_panel = true, .needs_volume = true) \
    X(LASER, laser, EMITTER_TRAITS(SURFACES_STOP_SIGHT), .housing = {0.42f, 0.42f, 0.4f}) \
    X(BRIDGE, bridge, EMITTER_TRAITS(SURFACES_STOP_SHOTS), .housing = {0.92f, 0.3f, 0.24f}) \
    X(TRACTOR, tractor, EMITTER_TRAITS(SURFACES_STOP_SHOTS), .housing = {0.95f, 0.95f, 0.25f}) \
    X(PELLET_GUN, pellet_gun, EMITTER_TRAITS(SURFACES_STOP_SHOTS), .housing = {0.56f, 0.56f, 0.5f}) \
    X(CATCHER, catcher, RECEIVER_TRAITS(LASER, SURFACES_STOP_SIGHT), .housing = {0.56f, 0.56f, 0.24f}) \
    X(RELAY, relay, RECEIVER_TRAITS(LASER, SURFACES_STOP_SIGHT), .housing = {0.46f, 0.46f, 0.5f}) \
    X(PELLET_SOCKET, pellet_socket, RECEIVER_TRAITS(PELLET_GUN, SURFACES_STOP_SHOTS), \
      .housing = {0.6f, 0.6f, 0.2f}) \
    X(LAUNCHER, launcher, .has_arc = true, .covers_floor = true, .blocked_by = SURFACES_STOP_BODIES, \
      .housing = {0.8f, 0.8f, 0.03f}) \
    X(FLING_HELPER, fling_helper, .is_invisible_box = true) \
    X(PLACEMENT_HELPER, placement_helper, NO_TRAITS) \
    X(GEL_PIPE, gel_pipe, EMITTER_TRAITS(SURFACES_STOP_SHOTS), .brings_gel = true, \
      .housing = {0.46f, 0.46f, 0.38f}) \
    X(PAINT, paint, .brings_gel = true, .is_ornament = true) \
    X(CHECKPOINT, checkpoint, .gives_signal = true, .is_machine = true, .is_invisible_box = true) \
    X(PICKUP, pickup, .gives_signal = true, .is_machine = true) \
    X(SPEECH, speech, CUE_TRAITS) \
    X(MUSIC, music, CUE_TRAITS) \
    X(SOUND, sound, CUE_TRAITS) \
    X(VIEWPOINT, viewpoint, .is_inert = true, .is_ornament = true) \
    X(MIRROR, mirror, HANGING_TRAITS, .is_pane = true, .housing = {.depth = 0.06f}) \
    X(CRYSTAL, crystal, HANGING_TRAITS, .is_pane = true, .housing = {.depth = 0.06f}) \
    X(SIGN, sign, HANGING_TRAITS, .is_ornament = true, .housing = {0.9f, 0.65f, 0.06f}) \
    X(SCREEN, screen, HANGING_TRAITS, .housing = {0.5f, 0.55f, 0.06f}) \
    X(BANNER, banner, HANGING_TRAITS, .is_ornament = true, .housing = {.depth = 0.06f}) \
    X(TORCH, torch, HANGING_TRAITS, .is_ornament = true, .housing = {0.1f, 0.25f, 0.25f}) \
    X(GLOOM, gloom, .is_inert = true, .is_ornament = true, .is_invisible_box = true) \
    X(FIREFLIES, fireflies, .is_inert = true, .is_ornament = true) \
    X(GRASS, grass, .is_inert = true, .is_ornament = true)

#define NO_TRAITS .is_inert = false
#define BODY_TRAITS(bit) .mover_bit = 1 << (bit), .is_body = true, \
                         .half_extents = {{BODY_HALF_SIZE, BODY_HALF_SIZE, BODY_HALF_SIZE}}
#define EMITTER_TRAITS(stops) .is_emitter = true, .has_strut = true, .blocked_by = (stops)
#define RECEIVER_TRAITS(SOURCE, stops) .gives_signal = true, .has_strut = true, .blocked_by = (stops), \
                                       .powered_by = ENTITY_##SOURCE
#define LOGIC_TRAITS .gives_signal = true, .is_logic = true, .hangs_on_wall = true, \
                     .housing = {GAUGE_RADIUS, GAUGE_RADIUS, 0.1f}
#define MACHINE_TRAITS .gives_signal = true, .is_machine = true
#define CUE_TRAITS .is_inert = true, .is_cue = true
#define HANGING_TRAITS .is_inert = true, .hangs_on_wall = true

#define ENTITY_ENUMERATOR(NAME, ...) ENTITY_##NAME,
typedef enum EntityType { ENTITY_TYPES(ENTITY_ENUMERATOR) ENTITY_TYPE_COUNT } EntityType;
/* clang-format on */

/* The box round a device's model, out from its fixing point. Portals are kept off it (see footprint.h). The
 * first two are 0 for a type that has a `size`, and all three for one with no housing. */
typedef struct DeviceHousing {
    float half_width, half_height, depth;
} DeviceHousing;

/* Code that cares about a property of entities asks for it here, and does not list the types that have it. */
typedef struct EntityTraits {
    const char *name;

    /* The simulation keeps no state for an inert entity, so adding one changes no hash and spoils no save. */
    bool is_inert;

    /* Signals. */
    bool gives_signal;
    bool is_logic;      /* only turns signals into another signal; it has no place unless it is given one */
    bool is_machine;    /* is of use even if nothing hears its signal, which only says where it is */
    bool counts_down;   /* counts `seconds` down */
    bool is_cue;        /* only speaks or sounds on a signal, so it gets no wire and needs no place */
    bool senses_movers; /* has the key `accepts` */
    /* The type that alone can turn a receiver on. ENTITY_PLAYER, which is 0, stands for none. */
    EntityType powered_by;

    /* Movers: players and bodies. Each has a bit of its own in `accepts`, and other types have 0. */
    uint32_t mover_bit;
    vec3s half_extents;
    bool is_body;           /* a dynamic rigid body, which can be carried and dropped */
    bool is_sphere;         /* and not a box */
    bool floats;            /* in a basin, where other bodies sink */
    bool is_placed_by_foot; /* `at` is the middle of the underside, not the centre */
    bool is_aimed;          /* has a front, which turns the way that its holder faces */

    /* Shape and place. */
    bool is_opening;    /* a portal or doorway, which must lie on a wall */
    bool is_pane;       /* a mirror or crystal, which shows a view of its own */
    bool is_panel;      /* a kinematic box that takes portals while it is white, and at rest or keeps them */
    bool is_upright;    /* `facing` must be horizontal */
    bool needs_volume;  /* `box` must not be flat */
    bool hangs_on_wall; /* is laid exactly on a wall that it is near, but needs none */
    bool covers_floor;  /* hides the floor round `at`, so wires keep away */
    float height;       /* of a device that stands on `at`, along `mount` */

    /* Devices. */
    bool is_emitter;        /* sends a beam or projectiles along `facing` */
    bool has_strut;         /* in mid-air it is fixed to the nearest surface */
    bool has_arc;           /* throws movers from `at` to `target` */
    bool brings_gel;        /* has the key `gel` */
    SurfaceMask blocked_by; /* the surfaces that it cannot work behind; 0 for a type that is no device */
    DeviceHousing housing;

    /* The editor outlines an invisible box, and gives an ornament no label. */
    bool is_invisible_box, is_ornament;
} EntityTraits;

/* By EntityType. The row after the last has no traits: the compiler gives an unknown type that number. */
extern const EntityTraits entity_traits[ENTITY_TYPE_COUNT + 1];

#define MOVER_BIT(type) (entity_traits[type].mover_bit)

static inline bool entity_gives_signal(int type) {
    return entity_traits[type].gives_signal;
}

/* Whether an entity of the type is one body, which moves as a whole. */
static inline bool entity_is_one_body(int type) {
    return entity_traits[type].mover_bit != 0 || entity_traits[type].is_panel;
}

/* Whether the type is built on a wall or a strut, and looks along `facing`. */
static inline bool entity_is_mounted(int type) {
    return entity_traits[type].has_strut || entity_traits[type].hangs_on_wall;
}

/* A gun is a set, with the bit 1 << color for each colour that it fires. */
typedef enum Gun { GUN_NONE, GUN_BLUE, GUN_ORANGE, GUN_BOTH } Gun;
typedef enum PortalColor { PORTAL_BLUE, PORTAL_ORANGE } PortalColor;

/* The gun that fires what either does. */
static inline Gun gun_union(Gun a, Gun b) {
    return a == GUN_NONE || a == b ? b : b == GUN_NONE ? a : GUN_BOTH;
}

static inline bool gun_fires(Gun gun, int color) {
    return gun >> color & 1;
}

typedef enum PlatformMode { PLATFORM_SHUTTLE, PLATFORM_HOLD, PLATFORM_FLOAT } PlatformMode;

/* What a speech, a music and a sound entity may sound like. */
typedef enum SpeechVoice {
    SPEECH_FLUTE,
    SPEECH_REED,
    SPEECH_CHIME,
    SPEECH_HARP,
    SPEECH_SILENT,
    SPEECH_VOICE_COUNT
} SpeechVoice;
typedef enum MusicTrack {
    TRACK_SKY,
    TRACK_DAY,
    TRACK_DUSK,
    TRACK_NIGHT,
    TRACK_DANGER,
    TRACK_WONDER,
    TRACK_SILENCE,
    TRACK_COUNT
} MusicTrack;
typedef enum StorySound {
    STORY_BELL,
    STORY_CHIME,
    STORY_ALARM,
    STORY_RUMBLE,
    STORY_KNOCK,
    STORY_DISCOVERY,
    STORY_CRASH,
    STORY_SPLASH,
    STORY_SOUND_COUNT
} StorySound;

/* Water washes the other gels off, so what it paints is GEL_NONE. */
typedef enum Gel {
    GEL_NONE,
    GEL_WATER = GEL_NONE,
    GEL_BOUNCE,
    GEL_SPEED,
    GEL_WHITE,
    GEL_STICKY,
    GEL_COUNT
} Gel;

/* An index into Level.entities. */
typedef int32_t EntityId;
#define ENTITY_NONE (-1)

/* An offset into Level.text. 0 is the empty string. */
typedef int32_t TextId;

/* A run of items in one of the level's arrays. */
typedef struct Span {
    int32_t first, count;
} Span;

/* One term of a `when`. */
typedef struct Condition {
    EntityId source;
    int32_t negated;
} Condition;

/* What a sensor notices: every mover of some types, and some movers by name. */
typedef struct MoverFilter {
    uint32_t types; /* a set of MOVER_BIT */
    Span named;     /* in Level.conditions, whose sources are the movers */
} MoverFilter;

/* An entity's keys, with defaults filled in and ids resolved. Every field is made of 32-bit words, which
 * keeps the binary level simple. A type leaves zero in the fields that it has no key for, and ENTITY_NONE in
 * `partner`. Keys of different types that share a field have a name each, beside the name for code that
 * treats all types alike. */
typedef struct EntityDef {
    int32_t type; /* EntityType */
    TextId id;    /* in lower case; "player" and "player2" for the players */
    vec3s at;
    vec3s facing, up; /* unit vectors at right angles; those of a portal or doorway match its wall exactly */
    vec3s mount;      /* away from the surface that it stands on; straight up for a type with no such key */
    Aabb box;
    float yaw, pitch;
    vec3s velocity;
    Span when; /* in Level.conditions */
    union {
        Span second_input;
        Span reset;        /* of a latch, toggle, counter or socket */
        Span reverse_when; /* of a tractor */
    };
    /* Partners name each other. */
    union {
        EntityId partner;
        EntityId to;      /* of a doorway */
        EntityId drops;   /* of a dropper */
        EntityId dropper; /* of a body */
    };
    EntityId on;           /* the platform or flap that a portal or doorway is fixed to, or ENTITY_NONE */
    int32_t keeps_portals; /* of a platform or flap */
    int32_t has_at;        /* false for a body that waits in its dropper */
    int32_t player;        /* 0 or 1: which player this is, or whose portal */
    int32_t gun;           /* Gun */
    int32_t portal_color;  /* PortalColor */
    float width, height;   /* `size` */
    float seconds;
    float pause;       /* of a platform, in seconds */
    float lifetime;    /* of a gun's pellets, in seconds */
    float rate;        /* of a pipe, in blobs a second */
    int32_t count;     /* at which a counter turns on */
    int32_t replaces;  /* false for a dropper that leaves a lost body lost */
    int32_t steers;    /* whether a launcher leaves its flight to the player */
    int32_t takes_gel; /* of a platform or flap */
    int32_t has_wire;  /* false if the wires that carry its signal are hidden */
    vec3s shaft;       /* from a piston's head to `target`, where its shaft stands; zero for no shaft */
    MoverFilter accepts;
    int32_t surface; /* Surface */
    int32_t back; /* the Surface of the side that is opposite to `facing`; for most, the same as `surface` */
    int32_t mode; /* PlatformMode */
    union {
        float speed;     /* of a platform, of a pipe's blobs, or of a flap's edge, where 0 is the usual */
        float min_speed; /* of a fling helper */
        float volume;    /* of music or a sound, from 0 to 1 */
    };
    Span path; /* in Level.path_points: offsets from the start, the first of which is zero */
    TextId model;
    union {
        TextId text; /* of a speech or a sign */
        TextId file; /* of music: the real path of an Ogg file, which a cartridge leaves empty */
    };
    TextId speaker;
    union {
        int32_t voice; /* SpeechVoice */
        int32_t track; /* MusicTrack */
        int32_t sound; /* StorySound */
    };
    union {
        vec3s color; /* 0 to 1 */
        vec3s scale; /* of a prop, along its own axes */
    };
    union {
        float radius;
        float darkness; /* of gloom */
    };
    vec3s hinge[2];
    float angle; /* anticlockwise, seen from hinge[1] */
    vec3s target;
    vec3s target_normal; /* of the surface that a launcher's target is on; straight up for any floor */
    float apex;
    int32_t gel;             /* Gel */
    float index, thickness;  /* of a crystal */
    float depth, mark, tide; /* of a basin; see basin_has_tide */
    int32_t has_spring, is_sea;
    int32_t is_optional; /* decor that the N64 leaves out of its picture and sound, but never out of play */

    /* The compiler moves a device out of a wall that it is sunk in. Saves of format 1 know it by the place
     * where it was. */
    int32_t was_sunk;
    vec3s sunk_at;
} EntityDef;

/* The floats of an EntityDef, as rows X(name, field). Loading a level checks that they are in range. Those
 * that affect play have a name, by which fingerprints hash them, and keep their order. */
/* clang-format off */
#define ENTITY_FLOAT_FIELDS(X) \
    X("at", at) X("facing", facing) X("up", up) X("min", box.min) X("max", box.max) X("yaw", yaw) \
    X("pitch", pitch) X("velocity", velocity) X("width", width) X("height", height) X("seconds", seconds) \
    X("speed", speed) X("radius", radius) X("hinge", hinge) X("angle", angle) X("target", target) \
    X("apex", apex) X("depth", depth) X("mark", mark) X("tide", tide) \
    X(NULL, color) X(NULL, index) X(NULL, thickness) X(NULL, sunk_at) \
    X("mount", mount) X("target_normal", target_normal) X("pause", pause) X("lifetime", lifetime) \
    X("rate", rate) X("shaft", shaft)
/* clang-format on */

/* Logic that is given an `at` shows its state there, on a gauge, and a cue is heard from there. */
static inline bool entity_has_place(const EntityDef *def) {
    return def->has_at || !(entity_traits[def->type].is_logic || entity_traits[def->type].is_cue);
}

/* Whether the entity is a doorway that a `when`, its own or its partner's, can shut. */
static inline bool doorway_can_shut(const EntityDef *entities, const EntityDef *def) {
    return def->type == ENTITY_DOORWAY && def->when.count + entities[def->to].when.count > 0;
}

/* Whether the entity is a platform or flap with a side of this surface. */
static inline bool panel_has_surface(const EntityDef *def, Surface surface) {
    return entity_traits[def->type].is_panel &&
           (def->surface == (int32_t)surface || def->back == (int32_t)surface);
}

/* The pose of a flat entity. */
static inline Transform entity_pose(const EntityDef *def) {
    return (Transform){basis_facing(def->facing, def->up), def->at};
}

/* The pose of a device that stands on a surface, with its own y along `mount`. */
static inline Transform entity_stance(const EntityDef *def) {
    if (def->mount.y == 1)
        return (Transform){BASIS_IDENTITY, def->at};
    Basis flat = basis_facing(def->mount, VEC_UP);
    return (Transform){{{flat.axis[AXIS_RIGHT], def->mount, vec_negate(flat.axis[AXIS_UP])}}, def->at};
}

/* The top of such a device: a switch's knob, or a button's cap. */
static inline vec3s entity_top(const EntityDef *def) {
    return vec_along(def->at, def->mount, entity_traits[def->type].height);
}

static inline bool entity_is_carried(const EntityDef *def) {
    return entity_traits[def->type].is_opening && def->on != ENTITY_NONE;
}

/* Water that no signal drains can be baked into the level's render data. */
static inline bool entity_is_still_water(const EntityDef *def) {
    return def->type == ENTITY_WATER && def->when.count == 0;
}

/* The `tide` of a basin that has no sluice. */
#define NO_TIDE (-1.0f)

static inline bool basin_has_tide(const EntityDef *basin) {
    return basin->tide >= 0;
}

static inline bool entity_is_float(const EntityDef *def) {
    return def->type == ENTITY_PLATFORM && def->mode == PLATFORM_FLOAT;
}

/* A flight cannot rise from a ceiling or come down on one, so there it takes the other branch of its
 * parabola, whose top then lies in the rock. */
static inline bool normal_is_ceiling(vec3s normal) {
    return normal.y < -0.7f;
}

/* A flight is fastest at its lower end. This is its speed there: across in x, and vertically in y. */
static inline vec3s launcher_fastest_velocity(const EntityDef *launcher) {
    vec3s way = vec_sub(launcher->target, launcher->at);
    bool passes_top = !normal_is_ceiling(launcher->mount) && !normal_is_ceiling(launcher->target_normal);
    float high_end = sqrtf(2 * GRAVITY * launcher->apex),
          low_end = sqrtf(2 * GRAVITY * (launcher->apex + fabsf(way.y)));
    float seconds = (low_end + (passes_top ? high_end : -high_end)) / GRAVITY;
    return vec(vec_length(vec_horizontal(way)) / float_max(seconds, FLOAT_TINY), low_end, 0);
}

/* A point on a launcher's parabola. `progress` runs evenly in time, from 0 on the plate to 1 on the target.
 */
static inline vec3s launcher_arc_point(const EntityDef *launcher, float progress) {
    float top = float_max(launcher->at.y, launcher->target.y) + launcher->apex;
    float rising = sqrtf(top - launcher->at.y), falling = sqrtf(top - launcher->target.y);
    float from_top = float_lerp(normal_is_ceiling(launcher->mount) ? rising : -rising,
                                normal_is_ceiling(launcher->target_normal) ? -falling : falling, progress);
    vec3s point = vec_lerp(launcher->at, launcher->target, progress);
    point.y = top - from_top * from_top;
    return point;
}
