#include "gl/device/context.h"

#include "game/state.h"

#define MAX_IDLE_LEVELS 3

GLint uniform_location(const RenderContext *context, UniformId uniform) {
    return context->program->uniforms[uniform];
}

void uniform_int(const RenderContext *context, UniformId uniform, int value) {
    glUniform1i(uniform_location(context, uniform), value);
}

void uniform_float(const RenderContext *context, UniformId uniform, float value) {
    glUniform1f(uniform_location(context, uniform), value);
}

void uniform_vector(const RenderContext *context, UniformId uniform, vec3s value) {
    glUniform3fv(uniform_location(context, uniform), 1, value.raw);
}

void uniform_color(const RenderContext *context, UniformId uniform, Color color) {
    glUniform4f(uniform_location(context, uniform), color.red, color.green, color.blue, color.alpha);
}

void uniform_basis(const RenderContext *context, UniformId uniform, const Basis *basis) {
    glUniformMatrix3fv(uniform_location(context, uniform), 1, GL_FALSE, (const GLfloat *)basis);
}

/* The planes are made relative to the eye, like the points that they clip. An unused plane passes everything,
 * so the enabled set never changes, and no driver recompiles a program for another number of planes. */
void uniform_clips(const RenderContext *context, const Plane *planes, int count) {
    GLfloat values[DRAW_MAX_CLIPS][4] = {{0}};
    for (int i = 0; i < DRAW_MAX_CLIPS; i++) {
        for (int axis = 0; axis < 3 && i < count; axis++)
            values[i][axis] = planes[i].normal.raw[axis];
        values[i][3] = i < count ? plane_distance(planes[i], context->camera.pose.origin) : 1;
    }
    glUniform4fv(uniform_location(context, UNIFORM_CLIPS), DRAW_MAX_CLIPS, (const GLfloat *)values);
}

void uniform_exit_clip(const RenderContext *context, const View *view) {
    uniform_clips(context, &view->frustum.planes[FRUSTUM_EXIT], view->frustum.count - FRUSTUM_EXIT);
}

static void set_daylight(const RenderContext *context, Sky sky) {
    Daylight daylight = daylight_of(sky);
    uniform_vector(context, UNIFORM_SUN_DIRECTION, daylight.sun_direction);
    uniform_vector(context, UNIFORM_SUN_COLOR, daylight.sun);
    uniform_vector(context, UNIFORM_ZENITH, daylight.zenith);
    uniform_vector(context, UNIFORM_HORIZON, daylight.horizon);
    uniform_vector(context, UNIFORM_SUN_GLOW, daylight.glow);
    uniform_vector(context, UNIFORM_SEA, daylight.sea);
    uniform_vector(context, UNIFORM_CLOUD, daylight.cloud);
    uniform_vector(context, UNIFORM_CLOUD_SHADE, daylight.cloud_shade);
    uniform_float(context, UNIFORM_STARS, daylight.stars);
}

/* A sea that comes into the level is seen from close by, so its foam is finer and its waves lower. */
static void set_sea(const RenderContext *context) {
    float level = context->frame->sea_level;
    bool is_inshore = context->level->look.horizon.shore != ENTITY_NONE;
    uniform_vector(context, UNIFORM_SEA_STATE, is_inshore ? vec(level, 3, 0.6f) : vec(level, 8, 1.5f));
}

static void set_portals(const RenderContext *context) {
    const RenderList *list = &context->frame->render_list;
    Transform poses[PORTAL_COUNT] = {0};
    for (const RenderItem *item = list->items; item < list->items + list->count; item++)
        if (item->kind == ITEM_PORTAL)
            poses[item->portal] = item->pose;
    glUniformMatrix4x3fv(uniform_location(context, UNIFORM_PORTALS), PORTAL_COUNT, GL_FALSE,
                         (const GLfloat *)poses);
}

static void set_gel_colors(const RenderContext *context) {
    vec3s colors[GEL_COUNT];
    for (Gel gel = 0; gel < GEL_COUNT; gel++)
        colors[gel] = color_channels(context->frame->colors->gels[gel]);
    glUniform3fv(uniform_location(context, UNIFORM_GEL_COLORS), GEL_COUNT, (const GLfloat *)colors);
}

static void set_frame_uniforms(const RenderContext *context) {
    const Frame *frame = context->frame;
    const Level *level = context->level;
    glUniform2f(uniform_location(context, UNIFORM_SCREEN), (float)frame->width, (float)frame->height);
    uniform_float(context, UNIFORM_SECONDS, frame->seconds);
    if (frame->viewport_count == 0)
        return;
    uniform_vector(context, UNIFORM_LEVEL_MIN, level->bounds.min);
    uniform_vector(context, UNIFORM_LEVEL_SIZE, vec_sub(level->bounds.max, level->bounds.min));
    uniform_float(context, UNIFORM_FINE, context->preset->has_fine_shading ? 1 : 0);
    const LevelRenderData *render_data = context->render_data;
    glUniform2f(uniform_location(context, UNIFORM_LIGHTMAP_SIZE), (float)render_data->lightmap_width,
                (float)render_data->lightmap_height);
    set_daylight(context, (Sky)level->sky);
    set_sea(context);
    set_portals(context);
    set_gel_colors(context);
}

static void set_view_uniforms(const RenderContext *context) {
    const RenderCamera *camera = &context->camera;
    float width = (float)context->frame->width, height = (float)context->frame->height;
    Basis to_camera = basis_inverse(&camera->pose.basis);
    uniform_vector(context, UNIFORM_EYE, camera->pose.origin);
    uniform_basis(context, UNIFORM_TO_CAMERA, &to_camera);
    uniform_float(context, UNIFORM_NEAR, camera->near);
    uniform_float(context, UNIFORM_DEPTH_SCALE,
                  camera->far > 0 ? camera->far / (camera->far - camera->near) : 1);
    uniform_float(context, UNIFORM_FOCAL, camera->projection.focal);
    glUniform4f(uniform_location(context, UNIFORM_PROJECTION), 2 * camera->projection.focal / width,
                2 * camera->projection.focal / height, 2 * camera->projection.centre_x / width - 1,
                1 - 2 * camera->projection.centre_y / height);
}

bool render_context_open(RenderContext *context) {
    context->quirks = quirks_detect();
    context->no_vertices = geometry_create(NULL, 0, 0);

    /* Even a lazy driver links one program now, so that a driver which cannot is refused at the start. */
    for (int id = 0; id < (context->quirks.links_lazily ? 1 : PROGRAM_FIRST_FINISH); id++)
        if (!program_link(&context->programs[id], (ProgramId)id, context->quirks.relays_uniforms))
            return false;
    return true;
}

void render_context_set_level(RenderContext *context, const Level *level,
                              const LevelRenderData *render_data) {
    context->level = level;
    context->render_data = render_data;
    context->program = NULL;
    for (int id = 0; id < PROGRAM_COUNT && context->quirks.links_lazily; id++) {
        GlProgram *program = &context->programs[id];
        if (program->name && program->idle_levels++ == MAX_IDLE_LEVELS) {
            glDeleteProgram(program->name);
            *program = (GlProgram){0};
        }
    }
}

void render_context_begin_frame(RenderContext *context, const Frame *frame, bool is_final) {
    context->frame = frame;
    context->effects = frame_effects(frame);
    context->preset = quality_preset(frame->quality == QUALITY_AUTOMATIC ? context->quirks.default_quality
                                                                         : frame->quality);
    context->is_final = is_final;
    context->frame_serial++;
    quirks_begin_frame(&context->quirks);
}

void render_context_set_camera(RenderContext *context, RenderCamera camera) {
    const vec3s *axis = camera.pose.basis.axis;
    bool is_mirrored = vec_dot(vec_cross(axis[AXIS_RIGHT], axis[AXIS_UP]), axis[AXIS_FACING]) < 0;
    glFrontFace(is_mirrored ? GL_CW : GL_CCW);
    context->camera = camera;
    context->view_serial++;
}

void render_context_link(RenderContext *context, ProgramId id) {
    if (context->programs[id].name)
        return;
    program_link(&context->programs[id], id, context->quirks.relays_uniforms);
    context->program = NULL;
}

void render_context_use(RenderContext *context, ProgramId id) {
    GlProgram *program = &context->programs[id];
    render_context_link(context, id);
    if (context->program != program)
        glUseProgram(program->name);
    (program->is_two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    context->program = program;
    program->idle_levels = 0;
    if (program->frame_serial != context->frame_serial)
        set_frame_uniforms(context);
    if (program->view_serial != context->view_serial)
        set_view_uniforms(context);
    program->frame_serial = context->frame_serial;
    program->view_serial = context->view_serial;
}
