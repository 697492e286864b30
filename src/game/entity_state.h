/* The state of an entity during a game: the parts that types share, and a struct for each type's own. */
#pragma once

#include "level/basin_shape.h"
#include "physics/query/ray.h"

/* One straight piece of a beam. */
typedef struct BeamPiece {
    vec3s from, to;
    vec3s up; /* the emitter's, turned by each link on the way */
} BeamPiece;

/* A laser, bridge, tractor or turret's sight. It is traced anew every tick, and has no pieces while its
 * entity is off. */
typedef struct Beam {
    int count, capacity;
    BeamPiece *pieces;
    bool hit;     /* whether the beam ends on something */
    vec3s normal; /* of what it ends on */

    /* One for each piece, with room for a ray that starts at the last. They only save time, and are no part
     * of the state. */
    RayCache *ray_caches;
} Beam;

/* A pellet or a blob of gel: a point that flies through links. It blends between ticks as a Body does. */
typedef struct Projectile {
    bool present;
    vec3s position, previous_position, velocity;
    OpeningId crossed;
    int age_ticks;
    EntityId source; /* the gun or pipe */
    Aabb clear;      /* a box that no face of the level reaches into, which spares ray casts; not state */
} Projectile;

static inline int pellet_life_ticks(const EntityDef *gun) {
    return float_round(gun->lifetime * TICKS_PER_SECOND);
}

typedef struct BasinState {
    int index; /* in Water.basins */
} BasinState;

typedef struct BridgeState {
    BodyId extra_bodies; /* the first of the pieces beyond BRIDGE_BASE_PIECES */
} BridgeState;

typedef struct CheckpointState {
    /* One more than the last tick at which each player was inside; 0 for never. */
    int last_ticks[MAX_PLAYERS];
} CheckpointState;

/* A switch, a timer, or a delay with a change on its way. */
typedef struct CountdownState {
    int ticks_left;
} CountdownState;

typedef struct CounterState {
    int tally; /* up to `count` */
} CounterState;

typedef struct DoorState {
    int open_ticks; /* from 0 (shut) to DOOR_TICKS */
    float openness; /* the same, from 0 to 1 */
} DoorState;

typedef struct DoorwayState {
    OpeningId opening;
} DoorwayState;

typedef struct DropperState {
    int wait_ticks;   /* until the next drop; stays at 1 while something is in the way */
    bool has_dropped; /* the body has been in the game */
} DropperState;

typedef struct FlapState {
    float turn;        /* from 0 (as written) to 1 (the whole `angle`) */
    int blocked_ticks; /* goes on counting while the flap retreats from a player */
    float next_turn;   /* where the coming step is taking a carrier */
} FlapState;

typedef struct GelPipeState {
    uint32_t seed;  /* of the blobs' scatter */
    int wait_ticks; /* until the next blob */
    vec3s puddle;   /* where the stream lands */
    float puddle_radius;
} GelPipeState;

typedef struct PelletGunState {
    int reload_ticks;
    bool is_renewed; /* the pellet has been through a portal, which renews its life once */
    bool is_spent;   /* the pellet has filled a socket */
} PelletGunState;

typedef struct PelletSocketState {
    bool is_filled;
    int filler; /* with a `reset`: which of the level's pellet guns filled it, from 1; otherwise 0 */
} PelletSocketState;

typedef struct PickupState {
    int taker;    /* one more than the player who has it; 0 until it is taken */
    vec3s centre; /* which the level determines */
} PickupState;

typedef struct PlacementHelperState {
    int opt_out_ticks; /* for how long another shot here is left alone */
} PlacementHelperState;

typedef struct PlatformState {
    float distance; /* along the path */
    bool is_returning;
    FloatTravel travel; /* of a float; it never changes */
    int pause_ticks;    /* left of its wait at an end */
    int held_ticks;     /* for which a shuttle that is a carrier has been held up */
    float length;       /* of the path; never changes */
} PlatformState;

/* A catcher or a relay. */
typedef struct ReceiverState {
    bool is_lit; /* by a laser, since the receiver's last update */
} ReceiverState;

/* The steps' bodies hold the rest. */
typedef struct StairsState {
    float height; /* to which its top step has risen */
    bool is_at_rest, is_raised;
} StairsState;

/* When a speech is said, which may be later than now. Both are 0 until its `when` has held. */
typedef struct SpeechState {
    int start_tick, end_tick;
} SpeechState;

typedef struct TractorState {
    bool is_reversed;
} TractorState;

typedef enum TurretMode {
    TURRET_WATCHING,
    TURRET_WARNING,
    TURRET_FIRING,
    TURRET_HELD,
    TURRET_DEAD
} TurretMode;

typedef struct TurretState {
    TurretMode mode;
    int sighted_ticks; /* for how long a player has been in sight */
    bool is_lit;       /* by a laser, since the turret's last update */
    int heat_ticks;    /* builds up in a laser, and burns the turret at TURRET_BURN_TICKS */
} TurretState;

#define TURRET_BURN_TICKS 45

/* The state of the entity with the same index in the level. */
typedef struct Entity {
    bool active, was_active; /* whether its `when` holds, and did a tick ago */
    bool on;                 /* the signal that it gives */
    bool is_buried;          /* an emitter's mouth is covered by matter that stops what it emits */

    BodyId body; /* its first, or BODY_NONE */
    Gel gel;     /* that coats a dynamic body */
    bool guided; /* a launcher or fling helper has set the body's flight */

    int32_t side_gels; /* of a platform or flap: see systems/panel_gel.h */

    Beam *beam; /* or NULL */

    /* A delay's past inputs, a bit for each tick. */
    uint32_t *history;
    int history_words;

    /* A pellet gun has one slot. A pipe takes more of its slots into use as it needs them. */
    Projectile *projectiles;
    int projectile_count, projectile_capacity;

    /* Only the member for the entity's type is valid. None holds a pointer, so game_copy can copy them. */
    union {
        BasinState basin;
        BridgeState bridge;
        CheckpointState checkpoint;
        CountdownState countdown;
        CounterState counter;
        DoorState door;
        DoorwayState doorway;
        DropperState dropper;
        FlapState flap;
        GelPipeState gel_pipe;
        PelletGunState pellet_gun;
        PelletSocketState pellet_socket;
        PickupState pickup;
        PlacementHelperState placement_helper;
        PlatformState platform;
        ReceiverState receiver;
        StairsState stairs;
        SpeechState speech;
        TractorState tractor;
        TurretState turret;
    };
} Entity;
