/* The limits on a level's size, which together bound the compiler's time and memory. */
#pragma once

/* A caller need read no more than one byte past this size for a larger file to be refused. */
#define LEVEL_MAX_FILE_BYTES ((size_t)16 * 1024 * 1024)

#define LIMIT_NESTING 32
#define LIMIT_INCLUDES 1000 /* every use counts, and so does its size towards LEVEL_MAX_FILE_BYTES */
#define LIMIT_INCLUDE_DEPTH 16
#define LIMIT_FILE_NAME_BYTES 1024
#define LIMIT_SHAPES 20000 /* rooms, solids and panels together */
#define LIMIT_ENTITIES 2000
#define LIMIT_BODIES 256
#define LIMIT_STEPS 2048
#define LIMIT_BRIDGES 256      /* each is several solid pieces, which every other one is traced against */
#define LIMIT_WORDED_SIGNS 128 /* each has a texture of its own */
#define LIMIT_COORDINATE 1024
#define LIMIT_HULL_POINTS 256
#define LIMIT_PICTURE_BYTES ((size_t)2 * 1024 * 1024)
#define LIMIT_LIST_ITEMS 1000 /* in a `when`, `accepts` or `path` */

/* A few thousand crossing beams would make a hundred million faces, so the result is bounded as well. */
#define LIMIT_FACE_PIECES 500000
#define LIMIT_GEOMETRY_STEPS 600000000
