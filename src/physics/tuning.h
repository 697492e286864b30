/* Tuning values of the physics. The unit of mass is one cube, so a force on a cube is given in m/s^2. */
#pragma once

/* The solver takes more substeps than this only while a stack taller than STABLE_STACK_HEIGHT is awake. */
#define SUBSTEPS 4
#define STABLE_STACK_HEIGHT 10

/* A contact whose impulses change by more than this in a pass is solved again, with its neighbours. */
#define CONVERGED_IMPULSE 0.15f
#define MAX_PASSES 6

/* Contacts are stiff, heavily damped springs. A quarter of the substep rate is as stiff as stays stable. */
#define CONTACT_CYCLES_PER_SUBSTEP 0.25f
#define CONTACT_DAMPING_RATIO 5.0f
#define CONTACT_MAX_PUSH_SPEED 2.0f

/* Shapes this near to each other get a speculative contact, on top of what their motion calls for. */
#define CONTACT_MARGIN 0.02f

/* Corners that overlap by less than this pass each other. Resting bodies sink in a little, and would
 * otherwise catch on every seam and flush edge, as "ghost collisions". */
#define GRAZE_DEPTH 0.01f

/* A point on an opening's plane is kept on both sides rather than lost between them. */
#define OPENING_CLIP_TOLERANCE 5e-3f

/* A body that the solver leaves deeper in the level than this is moved out. */
#define DEPENETRATION_DEPTH 0.012f

/* A body that is left deeper than this in another is moved out. The depth is larger because a flap turns
 * into a body, and leaves the contacts to push it out. */
#define BODY_DEPENETRATION_DEPTH 0.045f

/* Bodies that an opening brings together deeper than this pass through each other until they are apart. */
#define REVEALED_DEPTH 0.04f

/* A contact that is pressed deeper than this is being crushed, and its impulse is no guide to the next step.
 */
#define CRUSHED_DEPTH 0.008f

/* Within this distance of an opening's plane, a slow body feels a blend of the gravity on the two sides. */
#define GRAVITY_BLEND_DISTANCE 0.01f
#define GRAVITY_BLEND_SPEED 0.5f

#define CUBE_MASS 1.0f
#define CHARACTER_MASS 8.0f /* counts only when a jump lifts a body */

#define FRICTION 0.6f
#define SLIPPERY_FRICTION 0.05f
#define BALL_RESTITUTION 0.35f
#define RESTITUTION_MIN_SPEED 2.0f
#define BALL_ROLLING_DRAG 1.2f      /* rad/s^2 */
#define BOX_MAX_ANGULAR_SPEED 15.0f /* rad/s: faster, and corners would outrun their contacts */
#define BALL_MAX_ANGULAR_SPEED 100.0f

/* A platform is a body on a rail. Its motor's force is enough for a dozen cubes, and too little to crush
 * one. */
#define PLATFORM_MASS 3.0f
#define MOTOR_ACCELERATION 70.0f
#define MOTOR_RECOIL_SPEED 0.5f

#define SLEEP_SPEED 0.03f
#define SLEEP_TICKS 30

#define BODY_MIN_EXIT_SPEED 4.0f

/* How a body leaves the eject volume of a closed portal. */
#define EJECT_SPEED 1.5f
#define EJECT_MIN_SPEED 0.4f
#define EJECT_RATE 15.0f /* more speed for each metre of depth */
#define EJECT_ACCELERATION 90.0f

/* Sweeps stop this far short of what they hit. */
#define SWEEP_SKIN 1e-3f
