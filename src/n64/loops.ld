/* The instruction cache holds 16 KiB, and gives each address one place in it. Two functions that share a place and
 * are called in turn are fetched anew every time, which can be a sixth of a frame. So the functions of each loop are
 * linked side by side. A name that no longer exists costs only time. */
SECTIONS {
    .loops : {
        /* Things, then what all polygons go through, then walls. The middle part fits with either of the others. */
        *things.c.obj(.text.draw_facet_with_care* .text.draw_model* .text.thing_draw)
        *shading.c.obj(.text.*)
        *job.c.obj(.text.job_fill)
        *canvas.c.obj(.text.project_shard* .text.paint_* .text.canvas_crop .text.canvas_paint_around_windows)
        *shard.c.obj(.text.blend_corners* .text.shard_copy .text.shard_split .text.shard_cut)
        *triangles.c.obj(.text.triangles_fan)
        *modes.c.obj(.text.change_mode* .text.mode_set .text.mode_set_gain)
        *walls.c.obj(.text.cull_box* .text.distance_squared_to_box* .text.crop_polygon* .text.paint_patch* .text.draw_*)
        *sky.c.obj(.text.paint_* .text.find_sides* .text.sky_paint)
        *textures.c.obj(.text.load_block* .text.textures_use_stone .text.textures_use_patch .text.textures_use_sky)

        /* Likewise a player's sweep, a shape's surroundings, and a body's contacts with them. */
        *sweep.c.obj(.text.sweep_player .text.first_stop* .text.can_meet*)
        *presence.c.obj(.text.settle* .text.presence_of .text.presence_cast_shadows .text.upright_copy*)
        *(.text.quat_to_basis .text.basis_compose .text.opening_line_up .text.bodies_collide)
        *surroundings.c.obj(.text.surroundings_* .text.yield_strip*)
        *separation.c.obj(.text.separation_add_polygon_* .text.polygon_to_local)
        *(.text.presence_reach .text.level_next_face .text.face_lies_in .text.points_bounds .text.polygon_set)
        *manifold.c.obj(.text.manifold_with_facet .text.*_meeting* .text.meet_faces* .text.box_face* .text.clip_over*)
        *(.text.polygon_clip .text.contact_add .text.fill_side* .text.memory_recall)

        /* Rays, and the routes that turrets and hands look for. */
        *ray.c.obj(.text.*)
        *route.c.obj(.text.*)
        *(.text.level_cast .text.polygon_covers .text.world_first_crossing .text.opening_is_crossed .text.beam_extend)

        /* Putting things together. */
        *(.text.pose_joint .text.sine_turned* .text.trig_sin .text.trig_cos .text.transform_compose .text.basis_facing)
        *(.text.model_thing .text.add_model .text.sheet_thing .text.add_site* .text.looks_add_body)
        *keeper.c.obj(.text.*)
        *skeleton.c.obj(.text.*)

        . = ALIGN(16);
        __text_end = .; /* libdragon's backtraces take what is past this for data */
    }
}
INSERT AFTER .text;
