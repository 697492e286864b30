/* How water feels. Chambers are built round these numbers. Metres and seconds unless named otherwise. */
#pragma once

#define FLOW_LEVEL_SPEED 0.5f /* the fastest that flow moves a level */
#define SLUICE_SPEED 1.0f
#define SPRING_SPEED 0.5f

/* A spring waits while more head than this drives water out of its basin. */
#define TRICKLE_HEAD 0.005f

#define JET_RADIUS 0.5f
#define JET_FULL_HEAD 1.5f     /* with less, a jet is thinner */
#define JET_DROWNING_HEAD 0.8f /* an end with this much water over its lowest point pours no jet */
#define JET_PUSH 26.0f         /* m/s^2; more than gravity, so a fountain can hold a cube up */
#define JET_WASH_RADIUS 1.4f

/* The share of its weight that water bears of a body that is wholly under. So a cube floats half out. */
#define FLOATING_LIFT 2.0f
#define SINKING_LIFT 0.6f

/* The change of lift that wakes a body: that of 2 mm of water on a floating cube. */
#define WAKING_LIFT 0.005f

/* A body that is this near under a player's feet begins to sink. */
#define LOADING_GAP 0.3f

/* Drag on what is wholly under water: times the speed, and times its square. */
#define WATER_DRAG 5.0f
#define WATER_QUADRATIC_DRAG 0.6f
#define WATER_SPIN_DRAG 4.0f
#define RIGHTING_ACCELERATION 12.0f /* rad/s^2, for each radian that a floating box leans */

/* Slower entries than this make no event. */
#define PLUNGE_MIN_SPEED 1.5f

/* A swimmer's feet are this far under, which leaves the eye 0.3 m above the water. */
#define SWIM_DEPTH 1.3f
#define SWIM_SPEED 2.6f
#define SWIM_GRIP 3.0f       /* times the speed that is missing */
#define SWIM_STIFFNESS 18.0f /* m/s^2 for each metre above or below the swimming depth */
#define SWIM_MAX_LIFT 9.0f
#define SWIM_DRAG 5.5f
#define WADING_SLOWDOWN 0.4f /* the share of the walking speed that is lost at the swimming depth */

#define CLIMB_HEIGHT 0.5f /* of a ledge, above the water */
#define CLIMB_SPEED 3.2f
