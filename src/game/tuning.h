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
#define PLAYER_MIN_EXIT_SPEED 7.0f

/* A player who bobs between two floor portals, slower than this, steers harder: enough to cross a portal's
 * length in one bounce. */
#define BOBBING_SPEED 8.0f
#define BOBBING_ACCELERATION 9.0f

/* Rising faster than this, a player skims a slope instead of landing on it. */
#define SKIM_SPEED 3.5f

/* A player cannot stand on a dynamic body that moves faster than this. */
#define GROUND_BODY_MAX_SPEED 3.0f

#define PUSH_SPEED 2.2f
#define SHOULDERING_SPEED 0.6f
#define PUSH_ACCELERATION 36.0f /* slides three cubes */

/* The fastest that a player is moved out of a dynamic body. */
#define UNSTICK_SPEED 2.0f

/* Each tick the horizon rights itself by this share, within these bounds: upside down takes 27 ticks. */
#define ROLL_EASE_SHARE 0.22f
#define ROLL_EASE_MIN 1.2f
#define ROLL_EASE_MAX 10.0f
#define EYE_EASE_SHARE 0.13f
#define EYE_EASE_MIN 0.004f
#define EYE_CLEARANCE 0.1f
#define EYE_FORESIGHT_SECONDS 0.15f
#define EYE_HURRY_STEP 0.1f
#define EYE_HURRY_STEPS 2 /* in one tick */

/* Round a corner of sticky gel the view gathers speed, and then slows by a share of what is left: a right
 * angle takes 35 ticks. Degrees and ticks. */
#define LEAN_ACCELERATION 0.7f
#define LEAN_EASE_SHARE 0.15f
#define LEAN_EASE_MIN 0.25f
#define LEAN_EASE_MAX 5.5f

/* A player waits at a corner that would leave the view farther behind than this. The eye would otherwise be
 * left on the other side of a thin wall. */
#define LEAN_LIMIT 130.0f

/* Within this of straight up or down, an upturned view pitches back over instead of spinning round. */
#define TILT_RANGE 25.0f

/* A portal on a wall drops to a floor that is at most this far below it. */
#define PORTAL_DROP_HEIGHT 0.5f

/* A second shot near a placement helper within this time is not snapped. */
#define HELPER_OPT_OUT_TICKS (3 * TICKS_PER_SECOND)

#define USE_RANGE 2.5f

/* The line of sight may miss what is used by this much: a horizontal one passes 0.3 m over a switch. */
#define USE_FORGIVENESS 0.4f

#define HOLD_DISTANCE 1.5f
#define HOLD_LOWEST_PITCH (-50.0f) /* keeps a held body clear of the holder's feet */
#define HOLD_GAIN 16.0f            /* speed for each metre that the body is out of place */
#define HOLD_SPEED 12.0f
#define HOLD_ACCELERATION 180.0f
#define HOLD_TURN_GAIN 7.0f
#define HOLD_TURN_SPEED 12.0f         /* rad/s */
#define HOLD_TURN_ACCELERATION 240.0f /* rad/s^2 */
#define HOLD_STRAIN_DISTANCE 1.6f     /* farther out of place than this for too long, the body is dropped */
#define HOLD_STRAIN_TICKS 50
#define HOLD_REACH 6.0f  /* no pull acts over a longer way */
#define THROW_SPEED 2.5f /* the most that letting go adds to the holder's speed */

#define BOUNCE_MIN_IMPACT 3.0f
#define BOUNCE_MIN_SPEED 12.5f
#define SPEED_GEL_ACCELERATION 12.0f
#define SPEED_GEL_LIMIT 16.0f
#define SPEED_GEL_GRIP 5.0f /* friction across the way that the player wants to go */

/* How a body that is coated in bounce gel leaves whatever it touches. */
#define COATED_BOUNCE_SPEED 7.0f
#define COATED_BOUNCE_SWERVE_SPEED 2.5f
#define COATED_BOUNCE_SPIN 5.0f
#define COATED_BOUNCE_KEPT_SHARE 0.8f

#define BLOB_DRAG 0.15f    /* times the speed */
#define BLOB_SCATTER 0.12f /* of place and of speed */
#define BLOB_MIN_EXIT_SPEED 4.0f
#define SPLASH_RADIUS 0.7f
#define PUDDLE_RADIUS 2.3f
#define PUDDLE_GROWTH 0.06f /* with each blob */

#define TRACTOR_GRIP 150.0f   /* stops a fall of 20 m within the beam */
#define TRACTOR_CENTRING 4.0f /* speed for each metre off the axis */
#define TRACTOR_STEERING 2.5f
#define TRACTOR_BODY_SIZE 0.2f /* a centre this far outside the beam is still taken */
#define TRACTOR_KEPT_SPIN 0.95f

#define LASER_PUSH_SPEED 5.0f
#define PRISM_HORIZONTAL_SINE 0.1f

#define PELLET_SPEED 5.0f
#define PELLET_RELOAD_TICKS 90
#define PELLET_KNOCK_SPIN 7.0f

#define TURRET_RANGE 20.0f
#define TURRET_VIEW_COSINE 0.57f /* of 55 degrees */
#define TURRET_UPRIGHT_COSINE 0.5f
#define TURRET_WARNING_TICKS 60
#define TURRET_SHOT_TICKS 7
#define HEAL_DELAY_TICKS 60
#define HEAL_TICKS 6 /* for each point of damage */

#define STAIRS_SPEED 2.4f

#define FLAP_EDGE_SPEED 3.0f
#define FLAP_MIN_SECONDS 0.5f
#define FLAP_MAX_DEGREES_A_SECOND 720.0f /* whatever its `speed` */

/* The funnel's cone widens by this for each metre of height, from the places where a fall goes cleanly in. */
#define FUNNEL_SLOPE 0.17f
#define FUNNEL_CLEARANCE 0.05f
#define FUNNEL_ACCELERATION 7.0f
#define FUNNEL_MIN_SPEED 0.5f
#define FUNNEL_MIN_HEIGHT 0.2f
#define FUNNEL_GAZE_COSINE 0.75f
#define GUIDE_MIN_SECONDS 0.1f

#define DOOR_TICKS 24
#define REDROP_TICKS 40
#define RESPAWN_TICKS 60

/* Slower impacts than this make no event. */
#define IMPACT_MIN_SPEED 1.0f
