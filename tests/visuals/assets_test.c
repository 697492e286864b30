#include "bake/baked.h"

#include "assets/landmarks.h"

static const Assets *const both[] = {&assets_fine, &assets_coarse};

static Aabb mesh_bounds(const Mesh *mesh) {
    Aabb bounds = AABB_EMPTY;
    for (int i = 0; i < mesh->vertex_count; i++)
        bounds = aabb_include(bounds, mesh->vertices[i].position);
    return bounds;
}

static int coarse_triangles(MeshId id) {
    const Mesh *mesh = &assets_coarse.meshes[id];
    int count = 0;
    for (int i = 0; i < mesh->quad_count; i++)
        count += mesh->quads[i].corners[2] == mesh->quads[i].corners[3] ? 1 : 2;
    return count;
}

static Aabb solid_bounds(const char *prop) {
    char keys[512];
    snprintf(
        keys, sizeof keys,
        "'rooms': [{'min': [-6, 0, -6], 'max': [6, 6, 6]}],"
        "'entities': [{'type': 'player', 'at': [5, 0, 5]}, {'type': 'prop', 'model': '%s', 'at': [0, 0, 0]}]",
        prop);
    Baked baked = bake(keys);
    Aabb bounds = AABB_EMPTY;
    for (int i = 0; i < baked.level->face_count; i++)
        if (baked.level->faces[i].owner != ENTITY_NONE)
            bounds = aabb_union(bounds, baked.level->faces[i].bounds);
    arena_release(&baked.arena);
    return bounds;
}

/* Plants may grow above it. */
static void assert_model_fits(const Assets *assets, const char *prop, Aabb solid) {
    MeshId mesh = assets_find_mesh(assets, prop);
    assert_in_range(mesh, MESH_NAMED_COUNT, assets->mesh_count - 1);
    Aabb drawn = mesh_bounds(&assets->meshes[mesh]);
    assert_vec_near(drawn.min, solid.min, 0.16f);
    assert_vec_near(vec_horizontal(drawn.max), vec_horizontal(solid.max), 0.16f);
    assert_between(drawn.max.y, solid.max.y - 0.01f, solid.max.y + 0.4f);
}

TEST(every_solid_prop_has_a_model_of_its_size) {
    FILE *file = fopen(POSTERN_SOURCE_DIR "/data/props.json", "r");
    assert_non_null(file);
    int count = 0;
    for (char line[256], name[64]; fgets(line, sizeof line, file);) {
        if (sscanf(line, " \"%63[a-z0-9_]\"", name) != 1 || line[2] != '"')
            continue;
        Aabb solid = solid_bounds(name);
        for (int i = 0; i < COUNT_OF(both); i++)
            assert_model_fits(both[i], name, solid);
        count++;
    }
    fclose(file);
    assert_int_equal(count, assets_fine.mesh_count - MESH_NAMED_COUNT);
}

TEST(cubes_and_balls_are_drawn_at_their_solid_size) {
    for (int i = 0; i < COUNT_OF(both); i++) {
        assert_vec_near(aabb_half_extents(mesh_bounds(&both[i]->meshes[MESH_CUBE])),
                        vec_splat(BODY_HALF_SIZE), 0.035f);
        assert_near(both[i]->meshes[MESH_BALL].radius, BODY_HALF_SIZE, 0.01f);
    }
}

TEST(coarse_models_leave_the_n64_triangles_for_the_level) {
    assert_in_range(coarse_triangles(MESH_CUBE), 12, 60);
    assert_in_range(coarse_triangles(MESH_BALL), 12, 80);
    assert_in_range(coarse_triangles(MESH_GUN) + coarse_triangles(MESH_GUN_RING), 12, 120);
    int limbs = coarse_triangles(MESH_KEEPER_ARM) + coarse_triangles(MESH_KEEPER_SHIN) +
                coarse_triangles(MESH_KEEPER_FOOT);
    int shared = coarse_triangles(MESH_KEEPER_SKIRT) + 2 * limbs;
    assert_in_range(coarse_triangles(MESH_KEEPER_HEAD) + coarse_triangles(MESH_KEEPER_BODY) + shared, 12,
                    200);
    assert_in_range(coarse_triangles(MESH_PARTNER_HEAD) + coarse_triangles(MESH_PARTNER_BODY) + shared, 12,
                    200);
    for (MeshId prop = MESH_NAMED_COUNT; prop < assets_coarse.mesh_count; prop++)
        assert_in_range(coarse_triangles(prop), 4, 80);
}

/* The ball, the gun and the turret have limits of their own. The N64 draws the near cube only from close by,
 * and a tractor's tube never. */
TEST(coarse_devices_leave_the_n64_triangles_for_the_level) {
    for (MeshId part = 0; part < MESH_NAMED_COUNT; part++)
        if (part != MESH_BALL && part != MESH_GUN && part != MESH_OWL && part != MESH_NEAR_CUBE &&
            part != MESH_TRACTOR_TUBE)
            assert_in_range(coarse_triangles(part), 0, 60);
    assert_in_range(coarse_triangles(MESH_OWL) + coarse_triangles(MESH_OWL_EYES), 12, 80);
}

static int ink_of(const Font *font, const Glyph *glyph) {
    assert_in_range(glyph->x + glyph->width, 0, font->atlas.width);
    assert_in_range(glyph->y + glyph->height, 0, font->atlas.height);
    int ink = 0;
    for (int y = glyph->y; y < glyph->y + glyph->height; y++)
        for (int x = glyph->x; x < glyph->x + glyph->width; x++)
            ink += font->atlas.texels[y * font->atlas.width + x];
    return ink;
}

TEST(every_font_has_ascii_and_a_question_mark_for_what_it_lacks) {
    for (int i = 0; i < COUNT_OF(both) * FONT_COUNT; i++) {
        const Font *font = &both[i / FONT_COUNT]->fonts[i % FONT_COUNT];
        for (uint32_t letter = '!'; letter <= '~'; letter++) {
            assert_int_equal(font_glyph(font, letter)->codepoint, letter);
            assert_true(ink_of(font, font_glyph(font, letter)) > 0);
        }
        assert_int_equal(font_glyph(font, 0x4e16)->codepoint, '?');
        assert_int_equal(font_glyph(font, 0x10ffff)->codepoint, '?');
    }
}

TEST(the_dot_icon_covers_a_circles_share_of_its_square) {
    for (int i = 0; i < COUNT_OF(both) * FONT_COUNT; i++) {
        const Font *font = &both[i / FONT_COUNT]->fonts[i % FONT_COUNT];
        const Glyph *dot = font_glyph(font, ICON_DOT);
        assert_near((float)ink_of(font, dot) / (255.0f * (float)dot->width * (float)dot->height), 0.7854f,
                    0.01f);
    }
}

TEST(figures_stand_as_tall_as_capitals_so_that_one_is_no_small_i) {
    const Font *font = &assets_fine.fonts[FONT_LARGE];
    for (uint32_t digit = '0'; digit <= '9'; digit++) {
        const Glyph *glyph = font_glyph(font, digit);
        assert_at_least((float)-glyph->top, 0.9f * (float)-font_glyph(font, 'H')->top);
        assert_at_most((float)(glyph->top + glyph->height), 0.05f * font->size);
    }
}

static bool is_as_pale_as_white(Rgba color) {
    vec3s channels = rgba_color(color);
    return color_luma(channels) >= WHITE_LEAST_LUMA + 0.05f && channels.x >= channels.z;
}

/* A page or a boat's stripe may be cream, but not a wall of it. */
TEST(no_prop_has_a_square_metre_of_the_colour_that_takes_portals) {
    for (int i = 0; i < COUNT_OF(both); i++)
        for (const Mesh *mesh = both[i]->meshes + MESH_NAMED_COUNT;
             mesh < both[i]->meshes + both[i]->mesh_count; mesh++) {
            float area = 0;
            for (const MeshQuad *quad = mesh->quads; quad < mesh->quads + mesh->quad_count; quad++) {
                vec3s points[4];
                bool is_pale = true;
                for (int corner = 0; corner < 4; corner++) {
                    points[corner] = mesh->vertices[quad->corners[corner]].position;
                    is_pale &= is_as_pale_as_white(mesh->vertices[quad->corners[corner]].color);
                }
                area += is_pale ? polygon_area(points, 4) : 0;
            }
            if (area >= 1)
                fail_msg("the prop %s has %.1f square metres of cream", mesh->name, (double)area);
        }
}

TEST(every_landmark_stands_on_the_sea_and_takes_no_room_in_the_rom) {
    for (int model = 0; model < LANDMARK_MODEL_COUNT; model++) {
        MeshId body = landmark_shape(&(Landmark){model}).body;
        assert_between(mesh_bounds(&assets_fine.meshes[body]).min.y, -0.5f, 0.01f);
        assert_int_equal(assets_coarse.meshes[body].quad_count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_solid_prop_has_a_model_of_its_size),
        cmocka_unit_test(cubes_and_balls_are_drawn_at_their_solid_size),
        cmocka_unit_test(coarse_models_leave_the_n64_triangles_for_the_level),
        cmocka_unit_test(coarse_devices_leave_the_n64_triangles_for_the_level),
        cmocka_unit_test(every_font_has_ascii_and_a_question_mark_for_what_it_lacks),
        cmocka_unit_test(the_dot_icon_covers_a_circles_share_of_its_square),
        cmocka_unit_test(figures_stand_as_tall_as_capitals_so_that_one_is_no_small_i),
        cmocka_unit_test(no_prop_has_a_square_metre_of_the_colour_that_takes_portals),
        cmocka_unit_test(every_landmark_stands_on_the_sea_and_takes_no_room_in_the_rom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
