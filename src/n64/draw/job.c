#include "n64/draw/job.h"

/* A portal may lie on a platform or flap, closer than the depth buffer can tell, so those are cut like walls.
 */
void job_fill(const Job *job, Shard *shard) {
    for (int i = 0; i < job->cut_count; i++)
        if (!shard_split(shard, &job->cuts[i], NULL))
            return;
    Fan fan;
    if (!canvas_crop(job->canvas, shard, &fan))
        return;
    if (job->thing->mesh == MESH_BLOCK)
        canvas_paint_around_windows(job->canvas, shard, &fan, (Painter){0});
    else
        triangles_fan(fan.vertices, fan.count);
}
