/* The whole state of a game. Layers above read it, and change it only by calling the game's functions. */
#pragma once

#include "game/entity_state.h"
#include "game/systems/paint.h"
#include "game/water/water_state.h"
#include "level/footprint.h"

/* Portal `color` of `player` is opening number 2 * player + color. Doorways follow. */
#define PORTAL_COUNT (2 * MAX_PLAYERS)

static inline OpeningId portal_id(int player, PortalColor color) {
    return 2 * player + (int)color;
}

typedef struct Portal {
    int age_ticks;  /* since it was placed, up to PORTAL_OLD_TICKS */
    bool was_fired; /* by its player, not put there by the level */
} Portal;

/* A portal that is open from the start begins at this age. */
#define PORTAL_OLD_TICKS 600

typedef enum Swimming { SWIMMING_NOT, SWIMMING_AFLOAT, SWIMMING_CLIMBING } Swimming;

typedef struct Player {
    EntityId entity;
    BodyId body; /* holds its centre, size, velocity and crossings */
    Gun gun;
    bool alive;
    int dead_ticks;
    bool grounded, crouched;
    vec3s ground_normal;
    Basis ground_rotation;  /* takes directions at the player to directions at the body that it stands on */
    vec3s ground_velocity;  /* while grounded, the player's own velocity is relative to this */
    OpeningId ground_entry; /* in this tick, the opening beyond which the ground is; or OPENING_NONE */

    vec3s up;         /* away from the player's floor, which on sticky gel may be any face */
    bool has_slipped; /* off sticky gel, and not landed since */
    float yaw, pitch; /* in the floor_frame of `up` */

    /* View smoothing at a crossing, a step or a crouch. Each offset eases back to zero. */
    float roll;
    float tilt;       /* pitch beyond straight up or down */
    vec3s eye_offset; /* from the eye's usual place */
    Quat lean;        /* how far the view lags behind a turn round a corner, as a rotation in the world */
    float lean_speed; /* degrees a tick */

    /* The view a tick ago, carried through crossings like Body.previous_position. */
    float previous_roll, previous_tilt;
    Quat previous_lean;
    vec3s previous_eye_from_centre;

    BodyId holding;        /* or BODY_NONE */
    int hold_strain_ticks; /* for how long the held body has been out of reach */
    PortalColor last_fired;

    int damage; /* a player dies at PLAYER_FATAL_DAMAGE, and heals when left in peace */
    int ticks_since_damage;
    bool in_tractor;
    bool bobbing; /* has come slowly out of a floor portal, and not landed since */
    Gel ground_gel;
    Swimming swimming;

    /* An airborne player has stayed near this height for this long. */
    float stall_height;
    int stall_ticks;
} Player;

#define PLAYER_FATAL_DAMAGE 12

typedef enum EventType {
    EVENT_FIRED,         /* subject: portal; at the eye */
    EVENT_SHOT_FAILED,   /* subject: portal; where it struck */
    EVENT_PORTAL_OPENED, /* subject: portal */
    EVENT_PORTAL_CLOSED, /* subject: portal; where it was */
    EVENT_CROSSED,       /* subject: entity; at the exit */
    EVENT_JUMPED,        /* subject: entity, as for all below */
    EVENT_IMPACT,        /* a player lands or a body strikes; strength: the speed lost */
    EVENT_PICKED_UP,
    EVENT_DROPPED,
    EVENT_USE_FAILED,
    EVENT_TURNED_ON,
    EVENT_TURNED_OFF,
    EVENT_SPAWNED,
    EVENT_DISSOLVED,
    EVENT_SPLASHED,
    EVENT_PLUNGED, /* into a basin; at the surface; strength: the speed */
    EVENT_DIED,
    EVENT_WON,
    EVENT_LAUNCHED,     /* subject: the launcher */
    EVENT_BOUNCED,      /* off bounce gel, or coated in it; strength: the speed */
    EVENT_STUCK,        /* to sticky gel, or by it; a player does so at each corner */
    EVENT_UNSTUCK,      /* likewise */
    EVENT_SPLATTED,     /* subject: the pipe; where a blob struck */
    EVENT_PELLET_FIRED, /* subject: the gun, as for the next two */
    EVENT_PELLET_BOUNCED,
    EVENT_PELLET_EXPIRED,
    EVENT_TURRET_WARNED, /* subject: the turret, as for the next three */
    EVENT_TURRET_FIRED,  /* where the bullet struck */
    EVENT_TURRET_FELL,
    EVENT_TURRET_BURNT,
    EVENT_DAMAGED,    /* by a bullet or a laser */
    EVENT_COUNTED,    /* subject: a counter, whose tally has gone up */
    EVENT_CHECKPOINT, /* subject: the checkpoint that a player has entered */
    EVENT_TYPE_COUNT
} EventType;

/* Why a shot opened no portal. */
typedef enum ShotFailure {
    SHOT_HIT_NOTHING,
    SHOT_FIZZLED,
    SHOT_WRONG_SURFACE, /* not white, or white but moving */
    SHOT_COVERED,       /* white, but under a block of grate or clip */
    SHOT_NO_ROOM,
} ShotFailure;

/* Something that happened during the last tick, for the picture and the audio. Events are not hashed. */
typedef struct Event {
    EventType type;
    int32_t subject;
    vec3s at, normal;
    float strength;
    /* EVENT_DIED: the killer. EVENT_SHOT_FAILED: what was struck, or ENTITY_NONE for a wall. */
    EntityId cause;
    uint8_t failure; /* EVENT_SHOT_FAILED: a ShotFailure */
    uint8_t surface; /* EVENT_SHOT_FAILED: the Surface that was struck */
} Event;

typedef struct CarrierStep CarrierStep;

typedef struct Game {
    const Level *level;
    Hash play_hash; /* level_play_hash of the level, for snapshots */
    World world;
    uint32_t tick;
    bool won;

    int player_count;
    Player players[MAX_PLAYERS];
    Portal portals[PORTAL_COUNT];

    Entity *entities;
    Paint paint;
    Water water;
    EntityId *by_type; /* the entities of each type lie together, from type_starts[type] on */
    int type_starts[ENTITY_TYPE_COUNT + 1];
    EntityId *signal_order; /* every entity after those that it listens to */
    int signal_order_count; /* which leaves out scenery that listens to nothing */
    EntityId *drivers;      /* those with a pre_physics hook */
    int driver_count;

    CarrierStep *carrier_step; /* working memory, or NULL in a level with no carriers */

    LevelCapacity capacity;
    int base_body_count; /* all bodies but those of EntityClass.spawn_late, which come last */

    int footprint_count;
    Footprint *footprints;

    int event_count, event_capacity;
    Event *events;
} Game;

#define FOR_EACH_ENTITY(game, id, type)                                                                      \
    for (EntityId id##_place = (game)->type_starts[type], (id);                                              \
         id##_place < (game)->type_starts[(type) + 1] && ((id) = (game)->by_type[id##_place], true);         \
         id##_place++)

static inline int game_count_of(const Game *game, int type) {
    return game->type_starts[type + 1] - game->type_starts[type];
}

static inline const Body *player_body(const Game *game, int player) {
    return &game->world.bodies[game->players[player].body];
}

/* Whether sticky gel has given the player a floor that is not level: a slope, a wall or a ceiling. */
static inline bool player_is_on_wall(const Player *player) {
    return player->up.y != 1;
}

/* Whether a player who has let go of a wall is yet to find room to stand upright. */
static inline bool player_box_is_askew(const Player *player, const Body *body) {
    return body_is_turned(body) && !player_is_on_wall(player);
}

static inline vec3s player_foot(const Game *game, int player) {
    const Body *body = player_body(game, player);
    const bool is_lying = player_box_is_askew(&game->players[player], body);
    return vec_along(body->position, game->players[player].up,
                     is_lying ? -body->half_extents.x : -body->half_extents.y);
}

static inline Body *body_of_player(Game *game, const Player *player) {
    return &game->world.bodies[player->body];
}

/* The player whose body this is, or -1. */
static inline int player_with_body(const Game *game, BodyId body) {
    for (int index = 0; index < game->player_count; index++)
        if (game->players[index].body == body)
            return index;
    return -1;
}

static inline void game_emit(Game *game, Event event) {
    if (game->event_count < game->event_capacity)
        game->events[game->event_count++] = event;
}

static inline void game_emit_at_body(Game *game, EventType type, BodyId id, float strength) {
    const Body *body = &game->world.bodies[id];
    game_emit(game, (Event){type, body->entity, body->position, VEC_UP, strength});
}
