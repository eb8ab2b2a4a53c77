#include "collision/trace/shells.h"
#include "base/hash.h"
#include "base/memory.h"
#include <stdlib.h>

static int shell_of(int *shells, int triangle) {
    while (shells[triangle] != triangle)
        triangle = shells[triangle] = shells[shells[triangle]];
    return triangle;
}

static Vec3 corner_at(const MeshTriangle *triangles, int corner) {
    return vec3_from_floats(triangles[corner / 3].corners[corner % 3]);
}

int *shells_find(const MeshTriangle *triangles, int count) {
    int *shells = memory_alloc((size_t)count * sizeof *shells);
    /* Open addressing: for each place, one more than the number of the first corner there. */
    size_t room = 4 * (size_t)count + 1;
    int *firsts = memory_alloc(room * sizeof *firsts);
    for (int corner = 0; corner < 3 * count; corner++) {
        int triangle = corner / 3;
        if (corner % 3 == 0)
            shells[triangle] = triangle;
        Vec3 place = corner_at(triangles, corner);
        size_t slot = hash_bytes(0, &place, sizeof place) % room;
        while (firsts[slot] && !vec3_equal(corner_at(triangles, firsts[slot] - 1), place))
            slot = (slot + 1) % room;
        if (!firsts[slot])
            firsts[slot] = corner + 1;
        int other = shell_of(shells, (firsts[slot] - 1) / 3);
        shells[shell_of(shells, triangle)] = other;
    }
    for (int i = 0; i < count; i++)
        shells[i] = shell_of(shells, i);
    free(firsts);
    return shells;
}
