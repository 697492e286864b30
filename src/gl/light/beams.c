#include "gl/light/beams.h"

#include "gl/device/render_target.h"

#define FAST_TEXELS 256
#define FINE_TEXELS 512

/* The atlas has a row for each beam. The casters are on the left, and the level's own surfaces on the right.
 */
enum { TILE_CASTERS, TILE_LEVEL, TILE_COLUMNS };

/* It starts with this many rows, and doubles as needed. */
#define FIRST_ROWS 2

/* The opening takes this share of a tile, so that nothing is filtered in from the next. */
#define TILE_SHARE 0.98f

/* As in beam.frag. */
#define STEP_REMAINDER (-1)
#define STEP_BAKED_SHADOW (-2)

#define SHAFT_DENSITY 0.3f

struct GlBeams {
    RenderContext *context;
    const GlItems *items;
    GlGeometry geometry;
    RenderTarget atlas;
    int texels, rows;
    Hash hashes[MAX_DRAWN_BEAMS][TILE_COLUMNS]; /* of what each tile shows */
};

static const VertexAttribute layout[] = {
    {3, GL_FLOAT, offsetof(BeamVertex, position)}, {3, GL_FLOAT, offsetof(BeamVertex, normal)},
    {2, GL_FLOAT, offsetof(BeamVertex, texel)},    {1, GL_UNSIGNED_INT, offsetof(BeamVertex, color)},
    {3, GL_FLOAT, offsetof(BeamVertex, light)},
};

static const PassState scale_pass = {GL_LEQUAL, .writes_color = true, .is_offset = true,
                                     .blend = BLEND_SCALE};
static const PassState add_pass = {GL_LEQUAL, .writes_color = true, .is_offset = true, .blend = BLEND_ADD};
static const PassState shaft_pass = {GL_LEQUAL, .writes_color = true, .is_offset = true,
                                     .blend = BLEND_SCREEN};

GlBeams *gl_beams_create(RenderContext *context, const GlItems *items) {
    GlBeams *beams = ARENA_NEW(&context->arena, GlBeams, 1);
    *beams = (GlBeams){context, items, geometry_create(layout, COUNT_OF(layout), sizeof(BeamVertex))};
    return beams;
}

/* Sets the uniforms of beam_space.glsl. `pose` is that of the beam's space. */
static void set_beam_space(const GlBeams *beams, const DrawnBeam *drawn, const Transform *pose) {
    const RenderContext *context = beams->context;
    const LightBeam *beam = drawn->beam;
    Basis to_beam = basis_inverse(&pose->basis);
    uniform_basis(context, UNIFORM_TO_BEAM, &to_beam);
    uniform_vector(context, UNIFORM_EYE_IN_BEAM, transform_apply_inverse(pose, context->camera.pose.origin));
    uniform_vector(context, UNIFORM_BEAM_SLOPE,
                   vec(beam->space.slope_x, beam->space.slope_y, beam->space.spread));
    uniform_vector(context, UNIFORM_BEAM_SIZE, vec(beam->half_width, beam->half_height, drawn->depth));
    float rows = (float)int_max(beams->rows, 1), row = (float)(drawn - context->effects->beams);
    glUniform4f(uniform_location(context, UNIFORM_TILE), 0.5f / TILE_COLUMNS, (row + 0.5f) / rows,
                0.5f * TILE_SHARE / TILE_COLUMNS, 0.5f * TILE_SHARE / rows);
}

static void bind_atlas(GlBeams *beams) {
    render_target_bind(&beams->atlas,
                       (RenderTargetDesc){TILE_COLUMNS * beams->texels, beams->rows * beams->texels,
                                          .format = GL_DEPTH_COMPONENT16});
}

static void fit_atlas(GlBeams *beams, int row) {
    int texels = beams->context->preset->has_fine_shading ? FINE_TEXELS : FAST_TEXELS;
    if (texels == beams->texels && row < beams->rows)
        return;
    for (beams->rows = FIRST_ROWS; beams->rows <= row;)
        beams->rows *= 2;
    beams->texels = texels;
    memset(beams->hashes, 0, sizeof beams->hashes);
    bind_atlas(beams);
    texture_bind(UNIT_BEAM_SHADOWS, beams->atlas.texture);
}

/* Returns false if the tile is up to date. Where nothing is drawn, casters leave light and the level none. */
static bool begin_tile(GlBeams *beams, int row, int column, Hash hash) {
    if (beams->hashes[row][column] == hash)
        return false;
    beams->hashes[row][column] = hash;
    bind_atlas(beams);
    pass_begin(&(PassState){column == TILE_CASTERS ? GL_LESS : GL_GREATER, .writes_depth = true}, 0);
    glDepthRange(0, 1);
    glViewport(column * beams->texels, row * beams->texels, beams->texels, beams->texels);
    glScissor(column * beams->texels, row * beams->texels, beams->texels, beams->texels);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){column == TILE_CASTERS ? 1 : 0});
    return true;
}

static void draw_casters(const GlBeams *beams, const DrawnBeam *drawn) {
    RenderContext *context = beams->context;
    render_context_set_camera(context, (RenderCamera){.pose = drawn->beam->space.pose});
    render_context_use(context, PROGRAM_BEAM_CASTER);
    uniform_float(context, UNIFORM_FILL, TILE_SHARE);
    for (int i = drawn->casters.first; i < drawn->casters.first + drawn->casters.count; i++) {
        const BeamCaster *caster = &context->effects->casters[i];
        set_beam_space(beams, drawn, &caster->space_pose);
        uniform_clips(context, caster->draw.clips, caster->draw.clip_count);
        uniform_int(context, UNIFORM_VARIANT, caster->is_past_exit);
        gl_items_draw_shape(beams->items, &context->frame->render_list.items[caster->draw.item],
                            !context->preset->has_fine_shading);
    }
}

/* The ends are in beam space already, so they go through the casters' program as a model in a space that
 * changes nothing but their scale. */
static void draw_ends(const GlBeams *beams, const DrawnBeam *drawn) {
    RenderContext *context = beams->context;
    render_context_set_camera(context, (RenderCamera){.pose = TRANSFORM_IDENTITY});
    render_context_use(context, PROGRAM_BEAM_CASTER);
    set_beam_space(beams, drawn, &TRANSFORM_IDENTITY);
    uniform_vector(context, UNIFORM_BEAM_SLOPE, VEC_ZERO);
    uniform_vector(context, UNIFORM_ORIGIN, VEC_ZERO);
    uniform_basis(context, UNIFORM_BASIS, &BASIS_IDENTITY);
    uniform_vector(context, UNIFORM_SCALE, vec_splat(1));
    uniform_float(context, UNIFORM_FILL, TILE_SHARE);
    uniform_int(context, UNIFORM_VARIANT, true);
    uniform_clips(context, NULL, 0);
    geometry_draw(&beams->geometry, GL_TRIANGLES, drawn->ends.first, drawn->ends.count);
}

static bool has_shadow_maps(const DrawnBeam *drawn) {
    return drawn->casters.count > 0 || drawn->lights_models;
}

void gl_beams_update(GlBeams *beams) {
    const Effects *effects = beams->context->effects;
    if (effects->beam_count == 0)
        return;
    geometry_set_vertices(&beams->geometry, effects->beam_vertices,
                          (size_t)effects->beam_vertex_count * sizeof(BeamVertex), GL_STREAM_DRAW);

    /* From the last, so that the atlas grows before any tile is drawn. */
    for (int row = effects->beam_count - 1; row >= 0; row--) {
        const DrawnBeam *drawn = &effects->beams[row];
        if (!has_shadow_maps(drawn))
            continue;
        fit_atlas(beams, row);
        if (begin_tile(beams, row, TILE_CASTERS, drawn->casters_hash))
            draw_casters(beams, drawn);
        if (drawn->lights_models && begin_tile(beams, row, TILE_LEVEL, drawn->ends_hash))
            draw_ends(beams, drawn);
    }
}

static void use_for_beam(const GlBeams *beams, ProgramId program, const DrawnBeam *drawn, int step) {
    RenderContext *context = beams->context;
    const LightBeam *beam = drawn->beam;
    render_context_use(context, program);
    set_beam_space(beams, drawn, &beam->space.pose);
    bool is_sun = light_beam_is_sun(beam);
    vec3s source = is_sun ? light_beam_towards_source(beam, VEC_ZERO)
                          : vec_sub(beam->lamp.at, context->camera.pose.origin);
    vec3s color = beam->lamp.color;
    glUniform4f(uniform_location(context, UNIFORM_SOURCE), source.x, source.y, source.z, is_sun ? 0 : 1);
    glUniform4f(uniform_location(context, UNIFORM_FALLOFF), is_sun ? 0 : 1 / beam->lamp.radius,
                is_sun ? SUN_RAMP_FLAT_SHARE : LAMP_WRAP, LAMP_DOMINANCE * color.raw[vec_largest_axis(color)],
                beam->is_oval ? 1 : 0);
    int done = step == STEP_REMAINDER ? drawn->doublings : int_max(step, 0);
    uniform_vector(context, UNIFORM_BEAM_STEP,
                   vec((float)step, (float)(1 << done),
                       drawn->has_remainder ? FLOAT_HUGE : (float)(1 << drawn->doublings)));
    uniform_vector(context, UNIFORM_BEAM_COLOR, drawn->color);
}

static void light_patches(const GlBeams *beams, const View *view, const DrawnBeam *drawn, int step) {
    if (drawn->patches.count == 0)
        return;
    use_for_beam(beams, drawn->casters.count > 0 ? PROGRAM_SHADOWED_PATCH : PROGRAM_PATCH, drawn, step);
    uniform_exit_clip(beams->context, view);
    geometry_draw(&beams->geometry, GL_TRIANGLES, drawn->patches.first, drawn->patches.count);
}

static void light_models(const GlBeams *beams, const View *view, const DrawnBeam *drawn, int step) {
    RenderContext *context = beams->context;
    bool is_set_up = false;
    for (int i = view->opaque.first; i < view->opaque.first + view->opaque.count && drawn->lights_models;
         i++) {
        const DrawCall *draw = &context->frame->draws[i];
        if (!(context->effects->item_beams[draw->item] >> (drawn - context->effects->beams) & 1))
            continue;
        if (!is_set_up)
            use_for_beam(beams, PROGRAM_MODEL_IN_BEAM, drawn, step);
        is_set_up = true;
        const RenderItem *item = &context->frame->render_list.items[draw->item];
        uniform_clips(context, draw->clips, draw->clip_count);
        uniform_color(context, UNIFORM_TINT, item->tint);
        uniform_color(context, UNIFORM_ACCENT, item->accent);
        uniform_vector(context, UNIFORM_LIGHT, item->light);
        uniform_float(context, UNIFORM_SUN, item->sun);
        gl_items_draw_shape(beams->items, item, draw->is_coarse);
    }
}

/* Every doubling comes before any remainder, which it would double too. */
void gl_beams_light_surfaces(const GlBeams *beams, const View *view) {
    const Effects *effects = beams->context->effects;
    uint32_t shown = view_effects(beams->context->frame, view)->beams;
    if (!shown)
        return;
    pass_begin(&scale_pass, view->depth);
    for (int i = 0; shown >> i; i++) {
        const DrawnBeam *drawn = &effects->beams[i];
        if (!(shown >> i & 1))
            continue;
        if (drawn->beam->is_baked)
            light_patches(beams, view, drawn, STEP_BAKED_SHADOW);
        for (int step = 0; step < drawn->doublings; step++) {
            if (!drawn->beam->is_baked)
                light_patches(beams, view, drawn, step);
            light_models(beams, view, drawn, step);
        }
    }
    for (int i = 0; shown >> i; i++) {
        const DrawnBeam *drawn = &effects->beams[i];
        if (!(shown >> i & 1) || !drawn->has_remainder)
            continue;
        pass_begin(&add_pass, view->depth);
        if (!drawn->beam->is_baked)
            light_patches(beams, view, drawn, STEP_REMAINDER);
        light_models(beams, view, drawn, STEP_REMAINDER);
    }
}

/* Only the far side of each prism is drawn, so a shaft looks the same from within. */
void gl_beams_draw_shafts(const GlBeams *beams, const View *view) {
    RenderContext *context = beams->context;
    uint32_t shown = view_effects(context->frame, view)->beams;
    for (int i = 0; shown >> i; i++) {
        const DrawnBeam *drawn = &context->effects->beams[i];
        if (!(shown >> i & 1) || drawn->prisms.count == 0)
            continue;
        pass_begin(&shaft_pass, view->depth);
        bool has_shadows = drawn->casters.count > 0 && context->preset->has_fine_shading;
        render_context_use(context, has_shadows ? PROGRAM_SHADOWED_SHAFT : PROGRAM_SHAFT);
        set_beam_space(beams, drawn, &drawn->beam->space.pose);
        uniform_exit_clip(context, view);
        uniform_vector(context, UNIFORM_BEAM_COLOR, vec_scale(drawn->color, SHAFT_DENSITY * drawn->gloom));
        glCullFace(GL_FRONT);
        for (int j = drawn->prisms.first; j < drawn->prisms.first + drawn->prisms.count; j++) {
            const ShaftPrism *prism = &context->effects->prisms[j];
            glUniformMatrix4x3fv(uniform_location(context, UNIFORM_CUTS), 1, GL_FALSE,
                                 (const GLfloat *)prism->cuts);
            geometry_draw(&beams->geometry, GL_TRIANGLES, prism->vertices.first, prism->vertices.count);
        }
        glCullFace(GL_BACK);
    }
}
