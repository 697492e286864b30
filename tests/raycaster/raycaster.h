/* Checks a picture in the position view, pixel by pixel, against rays cast through the same world.
 *
 * It shares no code with the scene or a backend. It reads the level's faces, the places of the openings and
 * the poses of the bodies, and works the rest out in doubles from the rules: a portal is a true ellipse, and
 * the point (x, y, z) of an opening is (-x, y, -z) of its partner. A mirror reflects a ray, and a crystal
 * moves it on along its normal. */
#pragma once

#include "assets/assets.h"
#include "game/state.h"

typedef struct Caster Caster;

/* The game as it is now. Cubes and balls have their meshes from `assets`, and a panel that keeps portals is
 * an exact box. Players, doors and other panels are known only by a box that they stayed within during the
 * last tick. Portals count as fully open. */
Caster *caster_create(Arena *arena, const Game *game, const Assets *assets);

/* Allows for a model that it does not know: a picture may show any point of this box. */
void caster_allow(Caster *caster, Aabb box);

typedef struct Photo {
    const uint8_t *pixels; /* red, green and blue, in rows from the top down */
    int width, height;

    vec3s eye;
    Angles angles;
    float field_of_view; /* vertical */
    int depth;           /* past which it is black */
} Photo;

typedef struct Tolerance {
    float color; /* in 255ths, on each channel */
    float edge;  /* how far an edge may be out of place, in pixels */
    float oval;  /* the share of its radii that a portal may lack, for being a polygon */

    /* A face paints every pixel that it touches, however thin it is, and its colour there runs on past its
     * edge. */
    bool overpaints;
} Tolerance;

typedef struct Verdict {
    int wrong;            /* pixels */
    int wrong_x, wrong_y; /* the first of them */
    uint8_t expected[3];  /* there */
    int overpainted;      /* pixels that are right only by Tolerance.overpaints */

    /* What the picture put to the test, in pixels. */
    int through;    /* seen through an opening */
    int bodies;     /* on a cube or ball */
    int duplicates; /* on the part of one that is beyond an opening */
    int allowed;    /* on something known only by its box */
    int escaped;    /* where the ray met nothing, which only an eye inside rock can do */
    int deepest;    /* the most openings that a ray went through */
} Verdict;

Verdict caster_compare(const Caster *caster, const Photo *photo, Tolerance tolerance);

/* Paints what the caster expects, for a person to look at. It ignores the photo's own pixels. */
void caster_paint(const Caster *caster, const Photo *photo, uint8_t *pixels);

typedef struct CasterLight {
    vec3s source; /* a lamp's place, or the direction of the sun */
    float radius; /* 0 for the sun */
} CasterLight;

typedef enum Lit { LIT_NO, LIT_PERHAPS, LIT_YES } Lit;

/* Whether the light comes to a point of a surface through one link or more. The answer is sure only if it
 * holds for `margin` all round. */
Lit caster_light_at(const Caster *caster, const CasterLight *light, vec3s point, vec3s normal, float margin);

typedef struct LightVerdict {
    int wrong, wrong_x, wrong_y;

    /* Pixels that had to be brighter: on the level, on bodies, and those of either seen through an opening.
     */
    int lit, lit_bodies, lit_through;
} LightVerdict;

/* Holds a photo of the final view to the same one without any light through links. It must be brighter where
 * that light falls on the level, and the same where none falls on the level or a body. */
LightVerdict caster_compare_light(const Caster *caster, const CasterLight *light, const Photo *photo,
                                  const uint8_t *unlit, float margin);
