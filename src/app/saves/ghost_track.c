#include "app/saves/ghost_track.h"

#include "base/core/bytes.h"
#include "base/math/trig.h"
#include "game/player/player_view.h"

/* A pose is three 16-bit coordinates, a byte of yaw, and a byte of two flags and pitch. In a level with
 * sticky gel a byte for each part of `up` follows. */
#define STEPS_PER_METRE 32.0f
#define POSITION_BIAS 32768
#define YAW_STEP (360.0f / 256)
#define PITCH_STEP 3.0f
#define UP_STEPS 127
enum { PITCH_BITS = 0x3f, CROUCHED_BIT = 0x40, CROSSED_BIT = 0x80 };

static size_t pose_bytes(const Game *game) {
    return game->paint.has_sticky ? GHOST_STICKY_POSE_BYTES : GHOST_POSE_BYTES;
}

static size_t sample_bytes(const Game *game) {
    return (size_t)game->player_count * pose_bytes(game);
}

static void write_pose(uint8_t *bytes, const Game *game, int index, bool crossed) {
    const Player *player = &game->players[index];
    vec3s foot = player_foot(game, index);
    for (int axis = 0; axis < 3; axis++)
        be16_write(bytes + 2 * axis,
                   (uint16_t)int_clamp(float_round(foot.raw[axis] * STEPS_PER_METRE) + POSITION_BIAS, 0,
                                       UINT16_MAX));
    bytes[6] = (uint8_t)float_round(player->yaw / YAW_STEP);
    bytes[7] = (uint8_t)(float_round((player->pitch + 90) / PITCH_STEP) |
                         (player->crouched ? CROUCHED_BIT : 0) | (crossed ? CROSSED_BIT : 0));
    for (int axis = 0; axis < 3 && game->paint.has_sticky; axis++)
        bytes[GHOST_POSE_BYTES + axis] = (uint8_t)(float_round(player->up.raw[axis] * UP_STEPS) + UP_STEPS);
}

static const uint8_t *find_pose(const GhostTrack *track, const Game *game, size_t sample, int player) {
    return track->bytes + sample * sample_bytes(game) + (size_t)player * pose_bytes(game);
}

static bool has_crossed(const uint8_t *pose) {
    return (pose[7] & CROSSED_BIT) != 0;
}

static GhostPose read_pose(const Game *game, const uint8_t *pose) {
    GhostPose ghost = {.is_shown = true,
                       .is_crouched = (pose[7] & CROUCHED_BIT) != 0,
                       .yaw = (float)pose[6] * YAW_STEP,
                       .pitch = float_min((float)(pose[7] & PITCH_BITS) * PITCH_STEP - 90, 90)};
    for (int axis = 0; axis < 3; axis++)
        ghost.foot.raw[axis] = (float)(be16_read(pose + 2 * axis) - POSITION_BIAS) / STEPS_PER_METRE;
    vec3s up = VEC_UP;
    for (int axis = 0; axis < 3 && game->paint.has_sticky; axis++)
        up.raw[axis] = (float)(pose[GHOST_POSE_BYTES + axis] - UP_STEPS) / UP_STEPS;
    up = floor_snap(up);
    ghost.is_on_wall = up.y != 1;
    ghost.floor = floor_turn(VEC_UP, up);
    return ghost;
}

/* A yaw means nothing apart from its frame, so round a corner the two are blended as one rotation. */
static void blend_facing(GhostPose *from, const GhostPose *to, float share) {
    if (!from->is_on_wall && !to->is_on_wall) {
        from->yaw = trig_wrap(from->yaw + trig_wrap(to->yaw - from->yaw) * share);
        return;
    }
    from->floor = quat_nlerp(quat_compose(from->floor, quat_from_yaw(from->yaw)),
                             quat_compose(to->floor, quat_from_yaw(to->yaw)), share);
    from->yaw = 0;
    from->is_on_wall = true;
}

void ghost_track_sample(GhostTrack *track, const Game *game) {
    bool is_due = game->tick % GHOST_SAMPLE_TICKS == 0 &&
                  track->size == game->tick / GHOST_SAMPLE_TICKS * sample_bytes(game);
    if (!is_due || track->size + sample_bytes(game) > track->capacity)
        return;
    for (int player = 0; player < game->player_count; player++) {
        uint32_t crossings = (uint32_t)player_body(game, player)->crossings;
        write_pose(track->bytes + track->size, game, player, crossings != track->crossings[player]);
        track->crossings[player] = crossings;
        track->size += pose_bytes(game);
    }
}

size_t ghost_track_size_at(const Game *game, uint32_t ticks) {
    return (size_t)(ticks / GHOST_SAMPLE_TICKS + 1) * sample_bytes(game);
}

bool ghost_track_is_complete(const GhostTrack *track, const Game *game) {
    return track->size == ghost_track_size_at(game, game->tick);
}

void ghost_track_load(GhostTrack *track, StringView poses) {
    track->size = poses.size <= track->capacity ? poses.size : 0;
    if (track->size > 0)
        memcpy(track->bytes, poses.bytes, track->size);
}

GhostPose ghost_track_pose(const GhostTrack *track, const Game *game, float blend, int player) {
    uint32_t tick = game->tick > 0 ? game->tick - 1 : 0;
    size_t sample = tick / GHOST_SAMPLE_TICKS, count = track->size / sample_bytes(game);
    if (sample + 1 >= count)
        return (GhostPose){0};
    const uint8_t *pose = find_pose(track, game, sample, player),
                  *next = find_pose(track, game, sample + 1, player);
    GhostPose from = read_pose(game, pose), to = read_pose(game, has_crossed(next) ? pose : next);

    /* A blend across a portal would cut through the level, so the ghost runs on into the opening. */
    if (has_crossed(next) && !has_crossed(pose) && sample > 0)
        to.foot = vec_lerp(read_pose(game, find_pose(track, game, sample - 1, player)).foot, from.foot, 2);

    float share = ((float)(tick % GHOST_SAMPLE_TICKS) + blend) / GHOST_SAMPLE_TICKS;
    from.displacement = vec_flush(vec_scale(vec_sub(to.foot, from.foot), share));
    from.foot = vec_add(from.foot, from.displacement);
    blend_facing(&from, &to, share);
    from.pitch = float_lerp(from.pitch, to.pitch, share);
    return from;
}

SaveStatus ghost_file_read(StringView file, Fingerprint *fingerprint, StringView *poses) {
    SaveStatus status = save_unwrap(SAVE_GHOST, file, poses);
    if (status != SAVE_STATUS_OK)
        return status;
    StringView line = string_take_line(poses);
    return line_take_fingerprint(&line, fingerprint) &&
                   (poses->size % GHOST_POSE_BYTES == 0 || poses->size % GHOST_STICKY_POSE_BYTES == 0)
               ? SAVE_STATUS_OK
               : SAVE_STATUS_DAMAGED;
}

StringView ghost_file_write(Arena *arena, Fingerprint fingerprint, StringView poses) {
    SaveWriter writer =
        save_writer_begin(arena, SAVE_GHOST, poses.size + GHOST_FRAMING_BYTES - SAVE_FRAMING_BYTES);
    save_writer_format(&writer, "%s\n", fingerprint.string);
    save_writer_put(&writer, poses);
    return save_writer_finish(&writer);
}
