#include "n64/draw/job.h"

#define SLICES 4
#define NEAREST_SLICE 0.05f

/* The RDP blends colours without perspective. Where they give a place, what is near the eye goes in slices.
 */
__attribute__((cold, noinline)) static void slice_off_near(const Job *job, Shard *shard) {
    for (int slice = 0; slice < SLICES && shard->count > 0; slice++) {
        Shard near;
        shard_split(shard, &(Plane){vec(0, 0, -1), NEAREST_SLICE * (float)(1 << slice)}, &near);
        if (near.count > 0)
            canvas_fill(job->canvas, &near);
    }
}

void job_fill(const Job *job, Shard *shard) {
    for (int i = 0; i < job->cut_count; i++)
        if (!shard_split(shard, &job->cuts[i], NULL))
            return;
    if (job->position_bounds && job->thing->mesh != MESH_BLOCK)
        slice_off_near(job, shard);
    Fan fan;
    if (shard->count == 0 || !canvas_crop(job->canvas, shard, &fan))
        return;
    if (thing_is_cut_by_windows(job->thing))
        canvas_paint_around_windows(job->canvas, shard, &fan, (Painter){0});
    else
        triangles_fan(fan.vertices, fan.count);
}
