/* The instruction cache holds 16 KiB, and gives each address one place in it. Two functions that share a place and
 * are called in turn are fetched anew every time, which can be a sixth of a frame. So the functions of each loop are
 * linked side by side. tests/n64/loops_test.sh checks that every name exists. */
SECTIONS {
    .loops : {
        /* Items, then what all polygons go through, then walls. The middle part fits with either of the others, but
         * for the models that go to the RSP, which need only its start. */
        *rsp_models.c.obj(.text.model_box_distance_range .text.rsp_command_place .text.rsp_command_light)
        *rsp_queue.c.obj(.text.rsp_queue_draw_model)
        *items.c.obj(.text.draw_model_on_rsp*)
        *shading.c.obj(.text.lighting_init .text.lighting_color)
        *items.c.obj(.text.item_draw .text.draw_model* .text.draw_clipped_facet*)
        *rdp_modes.c.obj(.text.change_mode* .text.mode_set .text.mode_set_gain)
        *items.c.obj(.text.draw_polygon*)
        *view_context.c.obj(.text.project_polygon* .text.draw_* .text.context_clip .text.context_draw_around_cutouts)
        *clip_polygon.c.obj(.text.blend_vertices* .text.clip_copy .text.clip_split .text.clip_to_planes)
        *triangles.c.obj(.text.triangles_fan)
        *walls.c.obj(.text.cull_box* .text.distance_squared_to_box* .text.load_polygon* .text.draw_*)
        *sky.c.obj(.text.draw_* .text.sky_draw)
        *textures.c.obj(.text.load_block* .text.use_stone_image .text.textures_use_patch .text.textures_use_sky)

        /* Likewise a player's sweep, a shape's static faces, and a body's contacts with them. */
        *sweep.c.obj(.text.sweep_player .text.first_stop* .text.can_meet*)
        *collider.c.obj(.text.find_touched* .text.collider_of_body .text.collider_add_images .text.upright_image*)
        *(.text.quat_to_basis .text.basis_compose .text.bodies_collide)
        *static_faces.c.obj(.text.static_faces_* .text.yield_strip*)
        *sat.c.obj(.text.sat_add_polygon_* .text.polygon_to_local)
        *(.text.collider_extent .text.face_query_next .text.face_lies_in .text.aabb_of_points .text.polygon_set)
        *manifold.c.obj(.text.manifold_with_face .text.begin_clip* .text.clip_* .text.box_face* .text.write_manifold*)
        *(.text.polygon_clip .text.contact_add .text.fill_side* .text.warm_start_contact)

        /* Rays, and the routes that turrets and hands look for. */
        *ray.c.obj(.text.*)
        *route.c.obj(.text.*)
        *(.text.level_raycast .text.polygon_contains .text.world_first_crossing .text.opening_is_crossed .text.beam_extend)

        /* Building render items. */
        *(.text.pose_joint .text.sine_turned* .text.trig_sin .text.trig_cos .text.transform_compose .text.basis_facing)
        *(.text.item_model .text.context_add_model .text.item_sheet .text.add_fixed_parts* .text.entity_visuals_add_body)
        *player_model.c.obj(.text.*)
        *animation.c.obj(.text.skeleton_* .text.arm_angle* .text.knee_between*)

        . = ALIGN(16);
        __text_end = .; /* libdragon's backtraces take what is past this for data */
    }
}
INSERT AFTER .text;
