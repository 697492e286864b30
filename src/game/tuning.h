/* How the game feels. Chambers are built round these numbers. Metres, seconds and degrees unless named
 * otherwise. */
#pragma once

#define WALK_SPEED 4.4f
#define CROUCH_SPEED 2.0f
#define WALK_ACCELERATION 10.0f /* times the wished speed */
#define WALK_FRICTION 4.0f      /* times the speed */
#define STOP_SPEED 2.5f         /* friction is never less than at this speed */
#define STEP_HEIGHT 0.45f
#define WALKABLE_COSINE 0.705f /* of a hair over 45 degrees */
#define JUMP_HEIGHT 1.1f
#define AIR_ACCELERATION 4.0f
#define PLAYER_LEAST_EXIT_SPEED 7.0f

/* Rising faster than this, a player skims a slope instead of landing on it. */
#define SKIM_SPEED 3.5f

/* A loose body that moves faster than this is no footing. */
#define FOOTING_SPEED 3.0f

#define PUSH_SPEED 2.2f
#define PUSH_ACCELERATION 36.0f /* slides three cubes */

/* The fastest that a player is moved out of a loose body. */
#define UNSTICK_SPEED 2.0f

/* Each tick the horizon rights itself by this share, within these bounds: upside down takes 27 ticks. */
#define ROLL_EASE_SHARE 0.22f
#define ROLL_EASE_LEAST 1.2f
#define ROLL_EASE_MOST 10.0f
#define EYE_EASE_SHARE 0.13f
#define EYE_EASE_LEAST 0.004f
#define EYE_CLEARANCE 0.1f

/* Within this of straight up or down, an upturned view pitches back over instead of spinning round. */
#define TILT_RANGE 25.0f

#define SHOT_RANGE 4000.0f
#define PORTAL_DROP_HEIGHT 0.5f

#define USE_RANGE 2.5f
#define USE_FORGIVENESS 0.25f /* a look that misses a thing by this much still uses it */

#define HOLD_DISTANCE 1.5f
#define HOLD_LOWEST_PITCH (-50.0f) /* keeps a held body clear of the holder's feet */
#define HOLD_GAIN 16.0f            /* speed for each metre that the body is out of place */
#define HOLD_SPEED 12.0f
#define HOLD_ACCELERATION 180.0f
#define HOLD_TURN_GAIN 7.0f
#define HOLD_TURN_ACCELERATION 240.0f /* rad/s^2 */
#define HOLD_STRAIN_DISTANCE 1.6f     /* farther out of place than this for too long, the body is dropped */
#define HOLD_STRAIN_TICKS 50
#define HOLD_REACH 6.0f  /* no pull acts over a longer way */
#define THROW_SPEED 2.5f /* the most that letting go adds to the holder's speed */

#define DOOR_TICKS 24
#define REDROP_TICKS 40
#define RESPAWN_TICKS 60

/* Slower impacts than this make no event. */
#define IMPACT_LEAST_SPEED 1.0f
