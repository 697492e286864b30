#include "scene/views/camera.h"

#include "base/math/trig.h"
#include "game/player/player_view.h"
#include "scene/views/portal_polygon.h"

/* The least distance from an eye to an opening: a few float steps at the edge of the largest level. */
#define EYE_CLEARANCE 0.00025f

/* How far an eye stays from a wall that it would otherwise enter. */
#define WALL_CLEARANCE 0.01f

/* The eye starts to move inside the oval this far from its plane, and is there at EASED_WITHIN. A player who
 * is not in the opening never gets so near, so opening a portal cannot jolt the view. */
#define EASED_FROM PLAYER_EYE_BELOW_TOP
#define EASED_WITHIN 0.02f

/* The share of an opening's radii that an eye in its plane stays within. */
#define EYE_ZONE 0.9f

#define GROWTH_TICKS 12.0f
#define MIN_PORTAL_SIZE 0.02f

/* An eye starts to force a portal open at the first distance, and has it wide open at the second. */
#define FORCED_FROM 1.2f
#define WIDE_OPEN_WITHIN 0.3f

/* The transform from a body's present side to the side where `centre`, a blend of its positions, lies. */
static Transform side_of_blend(const World *world, OpeningId crossed, vec3s centre) {
    if (crossed == OPENING_NONE || !opening_is_linked(&world->openings[crossed]))
        return TRANSFORM_IDENTITY;
    const Opening *exit = &world->openings[world->openings[crossed].partner];
    return plane_distance(opening_plane(exit), centre) < 0 ? exit->through : TRANSFORM_IDENTITY;
}

Transform body_interpolated_pose(const World *world, const Body *body, float blend) {
    Transform pose = {quat_to_basis(quat_nlerp(body->previous_rotation, body->rotation, blend)),
                      vec_lerp(body->previous_position, body->position, blend)};
    if (body->crossed == OPENING_NONE)
        return pose;
    Transform side = side_of_blend(world, body->crossed, pose.origin);
    return transform_compose(&side, &pose);
}

Projectile projectile_interpolated(const World *world, Projectile projectile, float blend) {
    projectile.position = vec_lerp(projectile.previous_position, projectile.position, blend);
    if (projectile.crossed == OPENING_NONE)
        return projectile;
    Transform side = side_of_blend(world, projectile.crossed, projectile.position);
    projectile.position = transform_apply(&side, projectile.position);
    projectile.velocity = vec_flush(basis_apply(&side.basis, projectile.velocity));
    return projectile;
}

/* Where the eye belongs, in the opening's own space, when it is in the opening's plane. */
static vec3s inside_zone(const Opening *opening, OpeningId id, vec3s local) {
    float width = EYE_ZONE * opening->half_width, height = EYE_ZONE * opening->half_height;
    if (!opening_is_oval(id)) {
        width = float_max(width, opening->half_width - EASED_WITHIN);
        height = float_max(height, opening->half_height - EASED_WITHIN);
        return vec(float_clamp(local.x, -width, width), float_clamp(local.y, -height, height), local.z);
    }
    float reach = float_max(vec_length(vec(local.x / width, local.y / height, 0)), 1);
    return vec(local.x / reach, local.y / reach, local.z);
}

/* A portal is solid as a rectangle but drawn as an oval, so an eye could pass through wall in its corners.
 * The pull depends only on the eye's place, and alike on both sides, so a crossing does not show it. */
static vec3s ease_inside_openings(const World *world, vec3s eye) {
    for (OpeningId id = 0; id < world->opening_count; id++) {
        const Opening *opening = &world->openings[id];
        if (!opening_is_linked(opening))
            continue;
        vec3s local = transform_apply_inverse(&opening->pose, eye);
        float beside = float_max(fabsf(local.x) - opening->half_width, fabsf(local.y) - opening->half_height);
        if (local.z < -EYE_CLEARANCE || local.z > EASED_FROM || beside > EASED_FROM)
            continue;
        float pull =
            float_smoothstep(EASED_FROM, EASED_WITHIN, local.z) * float_smoothstep(EASED_FROM, 0, beside);
        vec3s shift = vec_scale(vec_sub(inside_zone(opening, id, local), local), pull);
        eye = vec_add(eye, basis_apply(&opening->pose.basis, vec_flush(shift)));
    }
    return eye;
}

vec3s eye_clear_of_openings(const World *world, vec3s eye) {
    for (OpeningId id = 0; id < world->opening_count; id++) {
        const Opening *opening = &world->openings[id];
        if (!opening_is_linked(opening))
            continue;
        vec3s local = transform_apply_inverse(&opening->pose, eye);
        if (fabsf(local.z) < EYE_CLEARANCE && fabsf(local.x) <= opening->half_width &&
            fabsf(local.y) <= opening->half_height)
            eye = vec_along(eye, opening_facing(opening), EYE_CLEARANCE - local.z);
    }
    return eye;
}

/* Casts a ray from the centre to the eye, through any opening. The ray stops short of rock, where the head of
 * a player is while a ceiling portal closes round it. */
static void place_eye(const World *world, BodyId body, vec3s reach, const Basis *gaze,
                      PlayerPose *player_pose) {
    Ray neck = ray_make(eye_clear_of_openings(world, player_pose->pose.origin), vec_normalize(reach),
                        vec_length(reach), SURFACES_STOP_SIGHT, 0);
    neck.near_faces = &world->near_faces[body];
    player_pose->eye = player_pose->pose.origin;
    player_pose->camera = (Transform){*gaze, neck.from};
    if (neck.length > 0) {
        RayPath path;
        ray_cast(world, &neck, &path);
        player_pose->eye = vec_along(neck.from, neck.direction, path.length);
        player_pose->camera = (Transform){basis_compose(&path.rotation, gaze), ray_path_end(&path)};
        if (path.hit)
            player_pose->camera.origin = vec_along(player_pose->camera.origin, path.normal, WALL_CLEARANCE);
    }
    player_pose->camera.origin =
        eye_clear_of_openings(world, ease_inside_openings(world, player_pose->camera.origin));
}

/* Takes a gaze from the player's frame to the world. The lag behind a corner is split into a swing of the
 * line of sight and a twist about it, and steadiness leaves out the twist. */
static Basis gaze_on_floor(const Player *player, const Basis *own, float blend, float steadiness) {
    Quat lean = quat_nlerp(player->previous_lean, player->lean, blend);
    if (steadiness > 0) {
        const Basis settled = player_view_to_world(player, QUAT_IDENTITY, own), lag = quat_to_basis(lean);
        const vec3s back = settled.axis[AXIS_FACING];
        lean = quat_nlerp(lean, floor_turn(back, vec_flush(basis_apply(&lag, back))), steadiness);
    }
    return player_view_to_world(player, lean, own);
}

PlayerPose player_pose_at(const Game *game, const Viewer *viewer, float blend) {
    const Player *player = &game->players[viewer->player];
    const Body *body = player_body(game, viewer->player);
    float yaw = viewer->has_live_angles ? viewer->yaw : player->yaw;
    float pitch = viewer->has_live_angles ? viewer->pitch : player->pitch;

    const Basis heading = quat_to_basis(quat_from_yaw(yaw)), box = quat_to_basis(body->rotation);
    Transform pose = {player_view_to_world(player, QUAT_IDENTITY, &heading),
                      vec_lerp(body->previous_position, body->position, blend)};
    Transform side = side_of_blend(&game->world, body->crossed, pose.origin);
    PlayerPose player_pose = {.pose = transform_compose(&side, &pose),
                              .box_basis =
                                  body_is_turned(body) ? basis_compose(&side.basis, &box) : side.basis,
                              .pitch = pitch};

    float roll = player->previous_roll + trig_wrap(player->roll - player->previous_roll) * blend;
    float tilt = float_lerp(player->previous_tilt, player->tilt, blend);
    Basis gaze = basis_from_angles(
        (Angles){yaw, pitch + tilt,
                 viewer->steadiness > 0 ? float_flush(trig_wrap(roll) * (1 - viewer->steadiness)) : roll});
    if (game->paint.has_sticky)
        gaze = gaze_on_floor(player, &gaze, blend, viewer->steadiness);
    gaze = basis_compose(&side.basis, &gaze);
    vec3s reach =
        vec_lerp(player->previous_eye_from_centre, player_eye_from_centre(game, viewer->player), blend);
    place_eye(&game->world, game->players[viewer->player].body, basis_apply(&side.basis, reach), &gaze,
              &player_pose);
    return player_pose;
}

PortalAperture portal_aperture_at(const Game *game, OpeningId portal, const PlayerPose *players,
                                  float blend) {
    const Opening *opening = &game->world.openings[portal];
    float forced = 0;
    for (int player = 0; player < game->player_count && opening_is_linked(opening); player++) {
        vec3s beyond =
            vec_sub(vec_abs(transform_apply_inverse(&opening->pose, players[player].camera.origin)),
                    vec(opening->half_width, opening->half_height, 0));
        float distance = vec_length(vec_max(beyond, VEC_ZERO));
        forced = float_max(forced, float_smoothstep(FORCED_FROM, WIDE_OPEN_WITHIN, distance));
    }
    float left =
        float_flush(float_max(1 - ((float)game->portals[portal].age_ticks + blend) / GROWTH_TICKS, 0));
    return (PortalAperture){float_max(float_max(1 - left * left * left, MIN_PORTAL_SIZE), forced), forced};
}
