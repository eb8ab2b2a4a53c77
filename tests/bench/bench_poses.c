/* bench_poses [GAME]

   Times the loading of a game's content, and the sampling and resolving of each of its clips at
   every tick, and prints one JSON object. Its hash of every pose is the same from any compiler. */
#include "content/kinds/content.h"
#include "platform/clock.h"
#include "platform/files/source_folder.h"
#include <inttypes.h>

enum { ROUNDS = 20, TICKS_PER_SECOND = 60 };

static Hash hash_pose(Hash hash, const Pose *pose, const Rig *rig) {
    for (int i = 0; i < rig->bone_count; i++)
        hash = hash_vec3(hash, transform_point(pose->bones[i], (Vec3){1, 2, 3}));
    return hash;
}

/* Returns the number of poses. `hash` may be NULL. */
static int pose_all(const Content *content, Hash *hash) {
    int count = 0;
    for (int i = 0; i < content->rigs.count; i++) {
        const Rig *rig = &content->rigs.items[i];
        for (const Clip *clip = rig->clips; clip < rig->clips + rig->clip_count; clip++) {
            for (int tick = 0; tick < clip->seconds * TICKS_PER_SECOND; tick++, count++) {
                Pose pose;
                pose_sample(&pose, rig, clip, (double)tick / TICKS_PER_SECOND);
                pose_resolve(&pose, rig, 20 * clip->aim);
                if (hash)
                    *hash = hash_pose(*hash, &pose, rig);
            }
        }
    }
    return count;
}

static bool measure(const Sources *sources, Names *names, Problems *problems) {
    double load_seconds = INFINITY, pose_seconds = INFINITY;
    Hash hash = 0;
    for (int i = 0; i < ROUNDS; i++) {
        double start = clock_cpu_seconds();
        Content *content = content_load(sources, names, problems);
        if (!content)
            return false;
        double loaded = clock_cpu_seconds();
        int poses = pose_all(content, NULL);
        pose_seconds = lesser(pose_seconds, (clock_cpu_seconds() - loaded) / greater(poses, 1));
        load_seconds = lesser(load_seconds, loaded - start);
        if (i == 0)
            pose_all(content, &hash);
        content_destroy(content);
    }
    printf("{\"load_ms\": %.2f, \"pose_us\": %.2f, \"hash\": \"%016" PRIx64 "\"}\n",
           load_seconds * 1e3, pose_seconds * 1e6, hash);
    return true;
}

int main(int count, char **arguments) {
    Sources sources = {0};
    Problems problems = {0};
    Names *names = names_create();
    bool measured = sources_read(&sources, count > 1 ? arguments[1] : ".", false, &problems) &&
                    measure(&sources, names, &problems);
    problems_print(&problems, stderr);
    problems_clear(&problems);
    sources_free(&sources);
    names_destroy(names);
    return measured ? 0 : 1;
}
