/* The sizes that the compiler, the simulation and the renderers must agree on, in metres. */
#pragma once

#define TICKS_PER_SECOND 60
#define TICK_SECONDS (1.0f / TICKS_PER_SECOND)
#define GRAVITY 15.0f
#define SPEED_LIMIT 40.0f

#define MAX_PLAYERS 2

#define PROP_LEAST_SCALE 0.1f
#define PROP_MOST_SCALE 10.0f
#define PLAYER_HALF_WIDTH 0.35f
#define PLAYER_HEIGHT 1.8f
#define PLAYER_CROUCHED_HEIGHT 0.9f
#define PLAYER_EYE_BELOW_TOP 0.2f

#define PORTAL_HALF_WIDTH 0.8f
#define PORTAL_HALF_HEIGHT 1.4f

#define BODY_HALF_SIZE 0.4f /* of a cube or ball */

#define BUTTON_RADIUS 0.75f
#define BUTTON_TOP_RADIUS 0.45f
#define BUTTON_HEIGHT 0.15f

#define DOOR_HALF_WIDTH 1.0f /* this and the height are the defaults of `size` */
#define DOOR_HEIGHT 3.0f
#define DOOR_JAMB_WIDTH 0.25f
#define DOOR_HALF_THICKNESS 0.1f

#define SWITCH_HALF_WIDTH 0.15f
#define SWITCH_HEIGHT 1.15f

#define TURRET_HALF_WIDTH 0.25f
#define TURRET_HEIGHT 1.1f
#define TURRET_EYE_HEIGHT 0.85f

#define GAUGE_RADIUS 0.6f
#define SHAFT_HALF_WIDTH 0.25f

#define PELLET_SECONDS 12
#define BLOBS_PER_SECOND 10 /* from a pipe, by default and at most */
#define DELAY_MAX_SECONDS 600
#define COUNTER_MAX_COUNT 10000

#define STRUT_FOOT_RADIUS 0.26f

#define HINGE_LEAST_LENGTH 0.005f

#define LAUNCHER_RADIUS 0.75f /* its plate is flush with the floor */
#define BRIDGE_HALF_WIDTH 0.7f
#define BRIDGE_THICKNESS 0.06f /* below the line of its beam, which is what one walks on */
#define TRACTOR_RADIUS 0.75f   /* by default */
#define TRACTOR_MAX_RADIUS 1.5f
#define CATCHER_RADIUS 0.5f /* also of a relay and a pellet socket */
#define PELLET_RADIUS 0.2f
#define BLOB_RADIUS 0.2f
