/* Collide and slide: moves a player's box along whatever it meets, until its time is up or its centre reaches
 * an opening. It follows PM_SlideMove and PM_StepSlideMove in Quake III Arena (id Software, 1999). */
#pragma once

#include "game/state.h"

typedef struct SlideMove {
    vec3s position, velocity;
    vec3s up;      /* the player's, which tells floors from walls */
    float seconds; /* still to go */
    bool walking;  /* keeps its pace up gentle slopes, and takes steep ones for walls */
    bool pushes;   /* the dynamic bodies that it meets */
    BodyId ignored;

    /* The results. */
    bool met_wall;
    float impact; /* the most speed lost to one obstacle, other than a slope that was walked up */
    vec3s impact_normal;
    OpeningId crossed;
    vec3s arrival;
} SlideMove;

void slide_move(World *world, BodyId player, SlideMove *slide);

/* A slide move that climbs a step if that gets farther. Returns the height climbed. */
float slide_move_with_step(World *world, BodyId player, SlideMove *slide);
