/* The shader programs and their uniforms. The build embeds the files of shaders/ with their #include lines
 * filled in, and each program is two of those files and some #defines. */
#pragma once

#include <glad/gl.h>

#include "level/look.h"

/* X(ID, vertex shader, fragment shader, sides of a triangle that are drawn, names to #define) */
/* clang-format off */
#define PROGRAM_LIST(X) \
    X(BASALT,         "level/level.vert",          "finishes/stone.frag",       1, "BASALT") \
    X(FINE_BASALT,    "level/level.vert",          "finishes/stone.frag",       1, "BASALT FINE") \
    X(CORNICE,        "level/level.vert",          "level/cornice.frag",        1, "CORNICE") \
    X(TRIM,           "level/trim.vert",           "level/trim.frag",           1, "") \
    X(IVY,            "level/level.vert",          "level/ivy.frag",            1, "") \
    X(WIRE,           "level/level.vert",          "level/wire.frag",           1, "") \
    X(GLASS,          "level/level.vert",          "level/glass.frag",          1, "") \
    X(GRATE,          "level/level.vert",          "level/grate.frag",          1, "") \
    X(LEVEL_POSITION, "level/level.vert",          "common/position.frag",      1, "") \
    X(GEL,            "level/gel.vert",            "level/gel.frag",            2, "") \
    X(GEL_ON_GLASS,   "level/gel.vert",            "level/gel.frag",            2, "GLASS") \
    X(SKY,            "sky/backdrop.vert",         "sky/sky.frag",              1, "INFINITELY_FAR") \
    X(STARRY_SKY,     "sky/backdrop.vert",         "sky/sky.frag",              1, "") \
    X(SEA,            "sky/backdrop.vert",         "sky/sea.frag",              1, "INFINITELY_FAR SEA") \
    X(WAVES,          "sky/waves.vert",            "sky/waves.frag",            1, "INFINITELY_FAR") \
    X(STARS,          "sky/stars.vert",            "sky/stars.frag",            2, "") \
    X(SUN,            "sky/distant.vert",          "sky/sun.frag",              2, "SUN") \
    X(CLOUDS,         "sky/distant.vert",          "sky/clouds.frag",           2, "CLOUDS") \
    X(HEADLANDS,      "sky/distant.vert",          "sky/headland.frag",         2, "HEADLANDS") \
    X(CRAGS,          "sky/distant.vert",          "sky/tower.frag",            2, "TOWERS CRAG") \
    X(TOWERS,         "sky/distant.vert",          "sky/tower.frag",            2, "TOWERS") \
    X(LANDMARK,       "sky/landmark.vert",         "sky/landmark.frag",         1, "") \
    X(INSHORE_SEA,    "sky/inshore.vert",          "sky/sea.frag",              2, "INSHORE") \
    X(INSHORE_WAVES,  "sky/inshore.vert",          "sky/waves.frag",            2, "INSHORE") \
    X(MODEL,          "models/model.vert",         "models/model.frag",         1, "") \
    X(MODEL_BATCH,    "models/model.vert",         "models/model.frag",         1, "BATCH") \
    X(PLATFORM,       "models/model.vert",         "models/model.frag",         1, "PLATFORM") \
    X(GEL_ON_MODEL,   "models/model.vert",         "models/model.frag",         1, "GEL") \
    X(MODEL_POSITION, "models/model.vert",         "common/position.frag",      1, "") \
    X(TRACTOR,        "models/tractor.vert",       "models/tractor.frag",       1, "") \
    X(DYNAMIC_MESH,   "models/dynamic_mesh.vert",  "models/dynamic_mesh.frag",  2, "") \
    X(PICTURE,        "models/dynamic_mesh.vert",  "models/dynamic_mesh.frag",  2, "PICTURE") \
    X(BLUE_RIM,       "effects/sheet.vert",        "portals/rim.frag",          2, "PORTAL BLUE") \
    X(ORANGE_RIM,     "effects/sheet.vert",        "portals/rim.frag",          2, "PORTAL") \
    X(BLUE_SWIRL,     "effects/sheet.vert",        "portals/rim.frag",          2, "PORTAL BLUE SWIRL") \
    X(ORANGE_SWIRL,   "effects/sheet.vert",        "portals/rim.frag",          2, "PORTAL SWIRL") \
    X(OPENING,        "portals/opening.vert",      "common/flat_color.frag",    2, "") \
    X(FEEDBACK,       "portals/opening.vert",      "portals/feedback.frag",     2, "FEEDBACK INFINITELY_FAR") \
    X(SHEET,          "effects/sheet.vert",        "effects/sheet.frag",        2, "") \
    X(GLOW,           "effects/sheet.vert",        "effects/sheet.frag",        2, "GLOW") \
    X(WATER,          "effects/sheet.vert",        "effects/water.frag",        2, "") \
    X(FIZZLER,        "effects/sheet.vert",        "effects/fizzler.frag",      2, "") \
    X(LASER_FIELD,    "effects/sheet.vert",        "effects/laser_field.frag",  2, "") \
    X(BRIDGE,         "effects/sheet.vert",        "effects/bridge.frag",       2, "") \
    X(RAY,            "effects/ray.vert",          "effects/ray.frag",          2, "") \
    X(SUBMERGED,      "water/submerged.vert",      "water/submerged.frag",      1, "COLOR_ONLY") \
    X(DEEP_SUBMERGED, "water/submerged.vert",      "water/submerged.frag",      1, "COLOR_ONLY DEEP") \
    X(FINE_SUBMERGED, "water/submerged.vert",      "water/submerged.frag",      1, "COLOR_ONLY FINE") \
    X(SUBMERGED_MODEL, "water/submerged.vert",      "water/submerged.frag",      1, "COLOR_ONLY MODEL") \
    X(SUBMERGED_OPENING, "water/submerged.vert",      "water/submerged.frag",      2, "COLOR_ONLY OPENING") \
    X(WATER_LINE,     "water/submerged.vert",      "water/line.frag",           1, "") \
    X(SURFACE,        "effects/sheet.vert",        "water/surface.frag",        2, "") \
    X(FINE_SURFACE,   "effects/sheet.vert",        "water/surface.frag",        2, "FINE") \
    X(UNDERSIDE,      "effects/sheet.vert",        "water/surface.frag",        2, "COLOR_ONLY FROM_BELOW") \
    X(SHORE_FOAM,     "water/foam.vert",           "water/foam.frag",           2, "SHORE") \
    X(FOAM,           "water/foam.vert",           "water/foam.frag",           2, "") \
    X(JET,            "water/jet.vert",            "water/jet.frag",            2, "") \
    X(CURRENT,        "effects/sheet.vert",        "water/spray.frag",          2, "CURRENT") \
    X(SPRAY,          "effects/sheet.vert",        "water/spray.frag",          2, "") \
    X(SILHOUETTE,     "effects/silhouette.vert",   "effects/silhouette.frag",   2, "") \
    X(LIGHT,          "effects/light.vert",        "effects/light.frag",        1, "") \
    X(SHADOW_CASTER,  "effects/shadow_caster.vert", "effects/shadow_caster.frag", 1, "") \
    X(SHADOW,         "effects/shadow.vert",       "effects/shadow.frag",       1, "") \
    X(SOFT_SHADOW,    "effects/shadow.vert",       "effects/shadow.frag",       1, "SOFT") \
    X(BEAM_CASTER,    "light/caster.vert",         "effects/shadow_caster.frag", 2, "COLOR_ONLY") \
    X(PATCH,          "light/patch.vert",          "light/beam.frag",           1, "") \
    X(SHADOWED_PATCH, "light/patch.vert",          "light/beam.frag",           1, "SHADOWED") \
    X(MODEL_IN_BEAM,  "light/model.vert",          "light/beam.frag",           1, "SHADOWED MODEL") \
    X(SHAFT,          "light/shaft.vert",          "light/shaft.frag",          1, "") \
    X(SHADOWED_SHAFT, "light/shaft.vert",          "light/shaft.frag",          1, "SHADOWED") \
    X(FLARE,          "post/flare.vert",           "post/flare.frag",           2, "") \
    X(EXPOSURE,       "post/fullscreen.vert",      "common/flat_color.frag",    2, "") \
    X(PRESENT,        "post/fullscreen.vert",      "post/present.frag",         2, "COLOR_ONLY") \
    X(COPY,           "post/fullscreen.vert",      "post/copy.frag",            2, "") \
    X(BLUR,           "post/fullscreen.vert",      "post/blur.frag",            2, "") \
    X(DEPTH_OF_FIELD, "post/fullscreen.vert",      "post/depth_of_field.frag",  2, "") \
    X(LINE,           "overlay/line.vert",         "overlay/line.frag",         2, "") \
    X(OVERLAY,        "overlay/overlay.vert",      "overlay/overlay.frag",      2, "")

/* X(ID, name in the shaders). A program that lacks a uniform ignores it. */
#define UNIFORM_LIST(X) \
    /* Set for each frame. */ \
    X(SCREEN, screen) X(SECONDS, seconds) X(LEVEL_MIN, level_min) X(LEVEL_SIZE, level_size) X(PORTALS, portals) \
    X(SUN_DIRECTION, sun_direction) X(SUN_COLOR, sun_color) X(ZENITH, zenith) X(HORIZON, horizon) \
    X(SUN_GLOW, sun_glow) X(SEA, sea) X(CLOUD, cloud) X(CLOUD_SHADE, cloud_shade) X(STARS, stars) \
    X(GEL_COLORS, gel_colors) X(LIGHTMAP_SIZE, lightmap_size) X(FINE, fine) X(SEA_STATE, sea_state) \
    /* For each view. */ \
    X(EYE, eye) X(TO_CAMERA, to_camera) X(PROJECTION, projection) X(NEAR, near) X(FOCAL, focal) \
    X(DEPTH_SCALE, depth_scale) \
    /* For each beam of light. */ \
    X(TO_BEAM, to_beam) X(EYE_IN_BEAM, eye_in_beam) X(BEAM_SLOPE, beam_slope) X(BEAM_SIZE, beam_size) X(TILE, tile) \
    X(SOURCE, source) X(FALLOFF, falloff) X(BEAM_STEP, beam_step) X(BEAM_COLOR, beam_color) X(CUTS, cuts) \
    /* For each basin. */ \
    X(EXIT_PLANE, exit_plane) X(WET, wet) X(SKYLINE_TOPS, skyline_tops) X(SKYLINE_COLORS, skyline_colors) \
    /* For each draw. */ \
    X(CLIPS, clips) X(ORIGIN, origin) X(BASIS, basis) X(SCALE, scale) X(LIFT, lift) X(VARIANT, variant) \
    X(TINT, tint) X(ACCENT, accent) X(LIGHT, light) X(SUN, sun) X(GLOW, glow) X(FILL, fill) \
    X(SHADED_HEIGHT, shaded_height) X(TO_LAST, to_last) X(PIECES, pieces) X(FEEDBACK_RECT, feedback_rect) \
    X(BOX_MIN, box_min) X(BOX_MAX, box_max) X(PHASE, phase) X(GEL, gel) X(SIDES, sides)
/* clang-format on */

#define UNIFORM_ENUMERATOR(id, name) UNIFORM_##id,
typedef enum UniformId { UNIFORM_LIST(UNIFORM_ENUMERATOR) UNIFORM_COUNT } UniformId;

#define PROGRAM_ENUMERATOR(id, ...) PROGRAM_##id,
typedef enum ProgramId {
    PROGRAM_LIST(PROGRAM_ENUMERATOR)

    /* Each FinishPattern has a plain and a fine program, which are linked only for a level that uses them. */
    PROGRAM_FIRST_FINISH,
    PROGRAM_COUNT = PROGRAM_FIRST_FINISH + 2 * (FINISH_PICTURE + 1)
} ProgramId;

/* One program serves both forms of a finish, except that basalt has its own. */
ProgramId program_of_finish(FinishPattern pattern, Surface surface, bool is_fine);

typedef struct GlProgram {
    GLuint name; /* 0 until it is linked */
    bool is_two_sided;
    GLint uniforms[UNIFORM_COUNT];
    unsigned frame_serial, view_serial; /* of the uniforms that it was last given */
    int idle_levels;                    /* that have been loaded since it was last used */
} GlProgram;

/* Returns false after printing the driver's log. */
bool program_link(GlProgram *program, ProgramId id, bool relays_uniforms);

typedef struct ShaderFile {
    const char *name, *text;
} ShaderFile;

/* Generated from shaders/. It ends with a NULL name. */
extern const ShaderFile shader_files[];
