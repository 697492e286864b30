/* What every draw module shares: the frame, the camera, and the program in use with its uniforms. */
#pragma once

#include "assets/level_render_data.h"
#include "gl/device/pass_state.h"
#include "gl/device/programs.h"
#include "gl/device/resources.h"
#include "gl/software/quirks.h"
#include "scene/frame_effects.h"

typedef struct RenderCamera {
    Transform pose;
    Projection projection;
    float near, far; /* a `far` of 0 is infinity */
} RenderCamera;

typedef struct RenderContext {
    Arena arena; /* lasts as long as the renderer */
    DriverQuirks quirks;
    GlProgram programs[PROGRAM_COUNT];
    GlGeometry no_vertices; /* for shaders that make their corners from gl_VertexID */

    const Level *level;
    const LevelRenderData *render_data;

    const Frame *frame;
    const Effects *effects;
    const QualityPreset *preset;
    bool is_final; /* and not the position view */
    GLint samples; /* in each pixel of the views */
    RenderCamera camera;
    unsigned frame_serial, view_serial;
    const GlProgram *program;
} RenderContext;

/* Needs a current OpenGL context. Returns false if a program does not link. */
bool render_context_open(RenderContext *context);
void render_context_set_level(RenderContext *context, const Level *level, const LevelRenderData *render_data);
void render_context_begin_frame(RenderContext *context, const Frame *frame, bool is_final);
void render_context_set_camera(RenderContext *context, RenderCamera camera);

/* Links a program ahead of its first use, unless it is linked already. */
void render_context_link(RenderContext *context, ProgramId id);

/* Also sets face culling for the program, and brings its uniforms for the frame and the camera up to date. */
void render_context_use(RenderContext *context, ProgramId id);

/* Each of the rest sets a uniform of the program in use. */
GLint uniform_location(const RenderContext *context, UniformId uniform);
void uniform_int(const RenderContext *context, UniformId uniform, int value);
void uniform_float(const RenderContext *context, UniformId uniform, float value);
void uniform_vector(const RenderContext *context, UniformId uniform, vec3s value);
void uniform_color(const RenderContext *context, UniformId uniform, Color color);
void uniform_basis(const RenderContext *context, UniformId uniform, const Basis *basis);

/* User clip planes: only what is in front of all of them is drawn. */
void uniform_clips(const RenderContext *context, const Plane *planes, int count);

/* Clips away all that lies between a view's camera and its exit portal. */
void uniform_exit_clip(const RenderContext *context, const View *view);
