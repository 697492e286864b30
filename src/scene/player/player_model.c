#include "scene/player/player_model.h"

#include "base/math/trig.h"

#define BREATH_TICKS 200
#define BREATH 0.008f
#define BLINK_PERIOD_TICKS 230U
#define BLINK_TICKS 7U
#define HEM_DROP 0.38f
#define HEM_CLEARANCE 0.06f

#define MIN_HURT 0.3f /* for the least damage */
#define HURT_FADE_TICKS 50.0f

/* No part counts as smaller than this, so that all turn coarse at about one distance. */
#define MIN_PART_RADIUS 0.7f

/* The hair over the eyes is modelled under them, and laid over them again as a veil. */
#define FRINGE_OPACITY 0.42f

/* Skin in blue shade would be grey, so a head always keeps some warm light. */
#define FACE_LIGHT vec(1.0f, 0.92f, 0.84f)
#define FACE_LIGHT_SHARE 0.45f

#define COLOR_UNFIRED ((Color){0.80f, 0.97f, 0.95f, 1})
#define GUN_RING_TRAVEL 0.035f

#define COLOR_GHOST ((Color){0.30f, 0.76f, 1.00f, 1})
#define GHOST_OPACITY 0.48f
#define GHOST_GLOW 0.55f

/* A ghost fades out near a player, or one that runs the same way would fill the screen. */
#define GHOST_FADE_NEAR 0.8f
#define GHOST_FADE_FAR 2.2f

/* The viewmodel's grip, from the eye. The gun is turned a little inwards, towards the crosshair. */
#define GRIP vec(0.46f, -0.32f, -0.94f)
#define GRIP_YAW 6.0f
#define GRIP_PITCH 6.0f
#define MUZZLE vec(0, 0, -0.36f)
#define RECOIL_BACK 0.07f
#define RECOIL_DEGREES 7.0f
#define BOB 0.01f
#define LANDING_DIP 0.025f
#define CARRYING_DIP 0.03f
#define STOWING_DIP 0.4f /* in low detail, out of the picture, which a carried cube fills enough */

#define FINE_SCARF_ROWS 8
#define COARSE_SCARF_ROWS 3
#define KNOT vec(0.06f, 0.6f, 0.19f)          /* on the trunk */
#define SCARF_HALF_WIDTH vec(0.05f, 0.04f, 0) /* on the slant, to show from the side as it streams */
#define SCARF_LENGTH 0.64f
#define SCARF_REACH 1.3f /* from the player's centre */

#define SCARF_DRAG 7.0f
#define MAX_HEADWIND 7.0f /* any more would only pull it straight */
#define FLUTTER_TICKS 24
#define BREEZE_TICKS 140
#define FLUTTER 0.4f /* of the player's speed */
#define BREEZE 0.35f

#define BACK_RADIUS 0.27f
#define WALL_GAP 0.03f
#define TELEPORT_DISTANCE 2.0f /* a knot that moves so far in a tick has been teleported */

/* The players differ in shape as well as in colour. */
typedef struct PlayerOutfit {
    MeshId head, trunk;
    Color robe, scarf, hair; /* the last two match data/models */
} PlayerOutfit;

static const PlayerOutfit outfits[MAX_PLAYERS] = {
    {MESH_KEEPER_HEAD,
     MESH_KEEPER_BODY,
     {0.24f, 0.36f, 0.70f, 1},
     {0.91f, 0.31f, 0.23f, 1},
     {0.60f, 0.34f, 0.20f, 1}},
    {MESH_PARTNER_HEAD,
     MESH_PARTNER_BODY,
     {0.27f, 0.58f, 0.33f, 1},
     {1.00f, 0.80f, 0.22f, 1},
     {0.93f, 0.55f, 0.24f, 1}},
};

/* A player or ghost while it is drawn. */
typedef struct PlayerModel {
    const VisualContext *context;
    int player;
    const Gait *gait;
    Transform root; /* model space in the world */
    Skeleton skeleton;
    LightSample light;
    bool has_gun, is_hurt, is_impostor;
} PlayerModel;

Color player_scarf_color(int player) {
    return outfits[player].scarf;
}

static vec3s knot_corner(const Transform *trunk, float stature, int column) {
    return vec_flush(transform_apply(
        trunk, vec_along(vec_mul(KNOT, vec(1, stature, 1)), SCARF_HALF_WIDTH, column ? 1 : -1)));
}

/* The scarf widens towards an end that is cut on the slant. */
static void tie_scarf(Scarf *scarf, const Transform *trunk, float stature) {
    Cloth *cloth = &scarf->cloth;
    for (int i = 0; i < 2 * cloth->rows; i++) {
        int row = i / 2;
        float share = (float)row / (float)(cloth->rows - 1), side = i % 2 ? 1 : -1;
        vec3s drop = vec(0.035f * side, -SCARF_LENGTH, 0.1f);
        cloth->points[i] =
            vec_flush(vec_along(knot_corner(trunk, stature, i % 2), basis_apply(&trunk->basis, drop), share));
    }
    cloth_set_rest_shape(cloth);
    scarf->is_tied = true;
    scarf->has_wall = false;
}

static void carry_through(Scarf *scarf, const Transform *through) {
    Cloth *cloth = &scarf->cloth;
    for (int i = 0; i < 2 * cloth->rows; i++) {
        cloth->points[i] = vec_flush(transform_apply(through, cloth->points[i]));
        cloth->previous[i] = vec_flush(transform_apply(through, cloth->previous[i]));
    }
    scarf->has_wall = false;
}

static void keep_off_back(Cloth *cloth, const Transform *trunk, float stature) {
    vec3s low = transform_apply(trunk, vec(0, -0.3f * stature, 0.03f));
    vec3s high = transform_apply(trunk, vec(0, 0.4f * stature, 0));
    for (int i = 2; i < 2 * cloth->rows; i++) {
        vec3s spine = segment_closest_point(low, high, cloth->points[i]),
              out = vec_sub(cloth->points[i], spine);
        if (vec_length(out) < BACK_RADIUS)
            cloth->points[i] = vec_flush(vec_along(spine, vec_normalize(out), BACK_RADIUS));
    }
}

/* Finds the wall between a point and the body's centre, which is always in the air. An opening is no wall. */
static bool find_wall(const World *world, const Body *body, vec3s point, float margin, Plane *wall) {
    vec3s way = vec_sub(point, body->position);
    Ray ray = ray_make(body->position, vec_normalize(way), vec_length(way) + margin, SURFACES_STOP_BODIES, 0);
    ray.ignored = (BodyId)(body - world->bodies);
    RayPath path;
    ray_cast(world, &ray, &path);
    if (!path.hit || path.count > 1)
        return false;
    *wall = plane_through(vec_along(ray_path_end(&path), path.normal, WALL_GAP), path.normal);
    return true;
}

/* In a corner, a point that is pushed out of one wall may still be in the other. */
static void keep_off_walls(Cloth *cloth, const World *world, const Body *body) {
    for (vec3s *point = cloth->points + 2; point < cloth->points + 2 * (ptrdiff_t)cloth->rows; point++) {
        Plane wall;
        for (int tries = 0; tries < 3 && find_wall(world, body, *point, WALL_GAP, &wall); tries++)
            *point = vec_flush(vec_along(*point, wall.normal, float_max(-plane_distance(wall, *point), 0)));
    }
}

static ClothForces forces_on(const Game *game, const Body *body, const Transform *trunk) {
    vec3s velocity = vec_flush(vec_scale(vec_sub(body->position, body->previous_position), TICKS_PER_SECOND));
    vec3s headwind = vec_clamp_length(velocity, MAX_HEADWIND);
    float speed = vec_length(headwind);
    vec3s across = vec_normalize(vec_cross(headwind, trunk->basis.axis[AXIS_RIGHT]));
    vec3s breeze = vec_scale(trunk->basis.axis[AXIS_RIGHT], BREEZE);
    return (ClothForces){vec(0, -GRAVITY * 0.6f, 0), vec_sub(velocity, headwind),
                         vec_flush(vec_along(breeze, across, FLUTTER * speed)),
                         phase_at(game, speed > 1 ? FLUTTER_TICKS : BREEZE_TICKS, 0), SCARF_DRAG};
}

/* `trunk` is in world space, and `stature` is Skeleton.stature. */
static void scarf_tick(Scarf *scarf, const VisualContext *context, const Body *body, const Transform *trunk,
                       float stature) {
    const Game *game = context->game;
    Cloth *cloth = &scarf->cloth;
    if (body->crossed != OPENING_NONE && opening_is_linked(&game->world.openings[body->crossed]))
        carry_through(scarf, &game->world.openings[body->crossed].through);
    if (!scarf->is_tied || vec_distance(cloth->points[0], knot_corner(trunk, stature, 0)) > TELEPORT_DISTANCE)
        tie_scarf(scarf, trunk, stature);
    for (int column = 0; column < 2; column++) {
        cloth->previous[column] = cloth->points[column];
        cloth->points[column] = knot_corner(trunk, stature, column);
    }
    ClothForces forces = forces_on(game, body, trunk);
    cloth_step(cloth, &forces, TICK_SECONDS, context->lod.is_coarse ? 1 : 4);
    keep_off_back(cloth, trunk, stature);
    if (!context->lod.is_coarse)
        keep_off_walls(cloth, &game->world, body);
    else if (has_ray_turn(context, TURN_SCARF))
        scarf->has_wall =
            find_wall(&game->world, body, cloth->points[2 * cloth->rows - 1], SCARF_LENGTH / 2, &scarf->wall);
    if (scarf->has_wall)
        cloth_collide_plane(cloth, scarf->wall);
}

/* The cloth is taken relative to `facing`, the player's at the last tick, and drawn at `pose`. So it turns
 * with view angles that are newer than the tick. */
static void scarf_add(Scarf *scarf, const VisualContext *context, const Body *body, const Basis *facing,
                      const Transform *pose, LightSample light, Color color) {
    if (!scarf->is_tied || context->lod.is_plain)
        return;
    Transform frame = {*facing, vec_lerp(body->previous_position, body->position, context->blend)};
    cloth_update_mesh(&scarf->cloth, &context->daylight, context->blend, &frame, &pose->basis, light);
    context_add_dynamic_mesh(context, &scarf->cloth.mesh, pose, SCARF_REACH, color, COLOR_WHITE);
}

void player_visual_start(PlayerVisual *visual, const VisualContext *context, Arena *arena, int player) {
    *visual = (PlayerVisual){
        .player = player,
        .scarf.cloth = cloth_start(arena, 2, context->lod.is_coarse ? COARSE_SCARF_ROWS : FINE_SCARF_ROWS)};
    player_visual_resync(visual, context);
}

void player_visual_resync(PlayerVisual *visual, const VisualContext *context) {
    *visual = (PlayerVisual){.player = visual->player,
                             .animation = animation_start(context->game, visual->player),
                             .scarf = {.cloth = visual->scarf.cloth}};
    player_visual_tick(visual, context);
    visual->animation.previous = visual->animation.gait;
}

void player_visual_tick(PlayerVisual *visual, const VisualContext *context) {
    const Game *game = context->game;
    const Player *state = &game->players[visual->player];
    const Body *body = player_body(game, visual->player);
    float damage = (float)int_min(state->damage, PLAYER_FATAL_DAMAGE) / PLAYER_FATAL_DAMAGE;
    visual->hurt = float_max(damage > 0 ? float_lerp(MIN_HURT, 1, damage) : 0,
                             float_flush(visual->hurt - 1 / HURT_FADE_TICKS));

    PlayerAnimation *animation = &visual->animation;
    animation_tick(animation, game, visual->player);
    bool is_seen = !context->lod.is_coarse || game->tick - visual->seen_tick < UNSEEN_TICKS;
    if (!body->present || !is_seen || context->lod.is_plain)
        return;
    Skeleton skeleton = skeleton_of(&animation->gait, body->half_extents.y, state->pitch, 0);
    Transform root = skeleton_root(&(Transform){animation->facing, body->position}, &animation->gait);
    Transform trunk = transform_compose(&root, &skeleton.trunk);
    animation_fit_to_world(animation, context, visual->player, &skeleton);
    scarf_tick(&visual->scarf, context, body, &trunk, skeleton.stature);
}

void player_visual_fire(PlayerVisual *visual) {
    visual->has_fired = true;
    visual->animation.gait.recoil = 1;
}

static PlayerModel pose_model(const VisualContext *context, int player, const Gait *gait,
                              const Transform *pose, float half_height, float pitch) {
    float breath = float_flush(BREATH * trig_sin(context_phase(context, BREATH_TICKS)));
    return (PlayerModel){context,
                         player,
                         gait,
                         skeleton_root(pose, gait),
                         skeleton_of(gait, half_height, pitch, breath),
                         LIGHT_FULL_BRIGHT};
}

static RenderItem limb_item(const PlayerModel *model, MeshId mesh, const Transform *own, Color accent) {
    Transform pose = transform_compose(&model->root, own);
    RenderItem item = item_model(model->context, mesh, &pose, model->light, accent);
    if (!model->context->lod.is_coarse)
        item.radius = float_max(item.radius, MIN_PART_RADIUS);
    return item;
}

static void add_limb(const PlayerModel *model, MeshId mesh, const Transform *own, float height_scale) {
    RenderItem item = limb_item(model, mesh, own, outfits[model->player].robe);
    item.scale.y = height_scale;
    if (model->context->assets->meshes[mesh].quad_count > 0)
        render_list_add(model->context->list, &item);
}

/* The eyes shut to blink, and when the player is hurt or lands. */
static void add_face(const PlayerModel *model) {
    uint32_t own_tick = model->context->game->tick + BLINK_PERIOD_TICKS / 3 * (uint32_t)(model->player + 1);
    bool is_shut =
        own_tick % BLINK_PERIOD_TICKS < BLINK_TICKS || model->gait->landing > 0.5f || model->is_hurt;
    add_limb(model, is_shut ? MESH_KEEPER_LIDS : MESH_KEEPER_EYES, &model->skeleton.head, 1);
    RenderItem fringe =
        limb_item(model, MESH_KEEPER_FRINGE, &model->skeleton.head, outfits[model->player].hair);
    item_make_translucent(&fringe, FRINGE_OPACITY);
    render_list_add(model->context->list, &fringe);
}

static void add_head(PlayerModel *model) {
    vec3s ambient = model->light.ambient;
    model->light.ambient = vec_lerp(ambient, FACE_LIGHT, FACE_LIGHT_SHARE * (1 - model->light.sun / 2));
    add_limb(model, outfits[model->player].head, &model->skeleton.head, 1);
    if (!model->context->lod.is_coarse)
        add_face(model);
    model->light.ambient = ambient;
}

/* The skirt hangs straight whatever the trunk does, and is hitched up to clear the higher foothold. */
static void add_skirt(const PlayerModel *model) {
    const Skeleton *skeleton = &model->skeleton;
    const Foothold *holds = model->gait->footholds;
    float room = skeleton->hips.origin.y - skeleton->floor - float_max(holds[0].height, holds[1].height);
    Transform pose = pose_joint(&skeleton->hips, VEC_ZERO, AXIS_UP, 9 * skeleton->swing);
    add_limb(model, MESH_KEEPER_SKIRT, &pose,
             float_clamp((room - HEM_CLEARANCE) / HEM_DROP, 0.4f, model->is_impostor ? 2 : 1));
}

/* Adds all but the scarf's tail and the gun. */
static void add_model(PlayerModel *model) {
    const Skeleton *skeleton = &model->skeleton;
    add_limb(model, outfits[model->player].trunk, &skeleton->trunk, skeleton->stature);
    add_skirt(model);
    add_head(model);
    for (int side = -1; side <= 1 && !model->is_impostor; side += 2) {
        LegPose leg = skeleton_leg(skeleton, model->gait, side);
        Transform arm = skeleton_arm(skeleton, model->gait, side, model->has_gun && side > 0);
        add_limb(model, MESH_KEEPER_SHIN, &leg.shin, leg.shin_scale);
        add_limb(model, MESH_KEEPER_FOOT, &leg.foot, 1);
        add_limb(model, MESH_KEEPER_ARM, &arm, skeleton_arm_scale(skeleton));
    }
}

static Color gun_color(const PlayerVisual *visual, const VisualContext *context) {
    const Player *state = &context->game->players[visual->player];
    OpeningId portal =
        portal_id(visual->player, state->gun == GUN_ORANGE ? PORTAL_ORANGE : state->last_fired);
    return visual->has_fired ? context->colors->portals[portal] : COLOR_UNFIRED;
}

static void add_gun(const VisualContext *context, const Transform *grip, const Gait *gait, LightSample light,
                    Color color) {
    color = color_mix(color, COLOR_WHITE, 0.1f + 0.6f * float_max(2 * gait->recoil - 1, 0));
    Transform ring = pose_joint(grip, vec(0, 0, -GUN_RING_TRAVEL * float_max(gait->carry, gait->recoil)),
                                AXIS_FACING, 45 * gait->carry + 90 * gait->recoil * gait->recoil);
    context_add_model(context, MESH_GUN, grip, light, color);
    context_add_model(context, MESH_GUN_RING, &ring, light, color);
}

void player_visual_add(PlayerVisual *visual, const VisualContext *context, const Transform *pose, float pitch,
                       LightSample light, bool is_impostor) {
    const Body *body = player_body(context->game, visual->player);
    Gait gait = animation_interpolate(&visual->animation, context->blend);
    PlayerModel model = pose_model(context, visual->player, &gait, pose, body->half_extents.y, pitch);
    model.light = light;
    model.has_gun = context->game->players[visual->player].gun != GUN_NONE && !is_impostor;
    model.is_hurt = visual->hurt > 0;
    model.is_impostor = is_impostor;
    add_model(&model);
    if (model.has_gun) {
        Transform grip = skeleton_grip(&model.skeleton, &gait);
        grip = transform_compose(&model.root, &grip);
        add_gun(context, &grip, &gait, light, gun_color(visual, context));
    }
    scarf_add(&visual->scarf, context, body, &visual->animation.facing, pose, light,
              player_scarf_color(visual->player));
    visual->seen_tick = context->game->tick;
}

static float ghost_opacity(const Game *game, vec3s foot) {
    float nearest = GHOST_FADE_FAR;
    for (int player = 0; player < game->player_count; player++)
        nearest = float_min(nearest, vec_distance(player_foot(game, player), foot));
    return GHOST_OPACITY * (nearest - GHOST_FADE_NEAR) / (GHOST_FADE_FAR - GHOST_FADE_NEAR);
}

void player_visual_add_ghost(const VisualContext *context, int player, const Transform *pose, float pitch,
                             const Gait *gait, bool is_hurt) {
    float opacity = ghost_opacity(context->game, transform_apply(pose, vec(0, -PLAYER_HEIGHT / 2, 0)));
    if (opacity < 0.01f)
        return;
    PlayerModel model = pose_model(context, player, gait, pose, PLAYER_HEIGHT / 2, pitch);
    model.is_hurt = is_hurt;
    int first = context->list->count;
    add_model(&model);
    for (int i = first; i < context->list->count; i++) {
        RenderItem *item = &context->list->items[i];
        item->accent = COLOR_GHOST;
        item->glow = GHOST_GLOW;
        item_make_translucent(item, item->tint.alpha * opacity);
    }
}

void player_visual_add_viewmodel(const PlayerVisual *visual, const VisualContext *context,
                                 const Transform *camera, LightSample light) {
    const Player *state = &context->game->players[visual->player];
    Gait gait = animation_interpolate(&visual->animation, context->blend);
    if (state->gun == GUN_NONE || !state->alive || (context->lod.is_coarse && gait.carry >= 1))
        return;
    float bob = BOB * gait.pace * (1 - gait.airborne), recoil = gait.recoil * gait.recoil;
    float height = bob * trig_cos(2 * gait.stride) / 2 - LANDING_DIP * trig_sin(180 * gait.landing) -
                   (context->lod.is_coarse ? STOWING_DIP : CARRYING_DIP) * gait.carry;
    vec3s sway = vec_flush(vec(bob * trig_sin(gait.stride), height, RECOIL_BACK * recoil));
    Transform grip = pose_joint(camera, vec_add(GRIP, sway), AXIS_UP, GRIP_YAW);
    grip = pose_joint(&grip, VEC_ZERO, AXIS_RIGHT, GRIP_PITCH + RECOIL_DEGREES * recoil);
    Color color = gun_color(visual, context);
    add_gun(context, &grip, &gait, light, color);
    context_add_model(context, MESH_GUN_SLEEVE, &grip, light, outfits[visual->player].robe);
    if (recoil > 0.1f)
        context_add_sprite(context, PATTERN_GLOW, transform_apply(&grip, MUZZLE), 0.2f * recoil,
                           color_fade(color, recoil));
}
