/* Walks the hierarchy with a moving box, testing a node's eight children at once. */
#include "collision/trace/bvh.h"
#include <float.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

#define PADDING 1e-4               /* cm; more than any tolerance of the exact tests */
#define ROUNDING (4 * FLT_EPSILON) /* more than the relative error of a distance in floats */

/* A child is entered at (near plane - near_origin) * near_scale along each axis, and left likewise.
   The shape's extent and every allowance for rounding are folded into these numbers. */
typedef struct {
    float near_origin[3], far_origin[3], near_scale[3], far_scale[3];
    int near_side[3];
} Slabs;

typedef struct {
    int32_t child;
    float entry;
} Pending;

/* Returns a bit for each child that is met by `limit`, and writes where each is entered. */
typedef unsigned NodeTest(const BvhNode *node, const Slabs *slabs, float limit, float *entries);

INLINE void set_slab(Slabs *slabs, int axis, double from, double direction, double extent) {
    double reach = copysign(extent + PADDING + (fabs(from) + extent) * FLT_EPSILON, direction);
    float scale = 1 / (float)copysign(greater(fabs(direction), 1e-20), direction);
    slabs->near_side[axis] = signbit(direction) != 0;
    slabs->near_origin[axis] = (float)(from + reach);
    slabs->far_origin[axis] = (float)(from - reach);
    slabs->near_scale[axis] = scale * (1 - ROUNDING);
    slabs->far_scale[axis] = scale * (1 + ROUNDING);
}

INLINE float limit_of(const Sweep *sweep) {
    return (float)sweep->hit->distance * (1 + ROUNDING);
}

INLINE void walk(const Bvh *bvh, const Sweep *sweep, BvhVisit *visit, const void *context,
                 NodeTest *test) {
    Slabs slabs;
    set_slab(&slabs, 0, sweep->from.x, sweep->direction.x, sweep->radius);
    set_slab(&slabs, 1, sweep->from.y, sweep->direction.y, sweep->radius);
    set_slab(&slabs, 2, sweep->from.z, sweep->direction.z, sweep->radius + sweep->half_axis);
    Pending stack[BVH_DEPTH * BVH_WIDTH];
    int count = 0, child = 0;
    float limit = limit_of(sweep);
    for (;;) {
        if (child >= 0) {
            const BvhNode *node = &bvh->nodes[child];
            float entries[BVH_WIDTH];
            unsigned met = test(node, &slabs, limit, entries);
            if (met && !(met & (met - 1))) {
                child = node->children[__builtin_ctz(met)];
                continue;
            }
            for (int first = count; met; met &= met - 1) {
                int lane = __builtin_ctz(met), at = count++;
                for (; at > first && stack[at - 1].entry < entries[lane]; at--)
                    stack[at] = stack[at - 1];
                stack[at] = (Pending){node->children[lane], entries[lane]};
            }
        } else {
            visit(context, ~child, sweep);
            limit = limit_of(sweep);
        }
        do {
            if (count == 0)
                return;
        } while (stack[--count].entry > limit);
        child = stack[count].child;
    }
}

INLINE unsigned test_portably(const BvhNode *node, const Slabs *slabs, float limit,
                              float *entries) {
    unsigned met = 0;
    for (int lane = 0; lane < BVH_WIDTH; lane++) {
        float enter = 0, leave = limit;
        for (int axis = 0; axis < 3; axis++) {
            int side = slabs->near_side[axis];
            float near = node->planes[side][axis][lane] - slabs->near_origin[axis];
            float far = node->planes[!side][axis][lane] - slabs->far_origin[axis];
            near *= slabs->near_scale[axis];
            far *= slabs->far_scale[axis];
            enter = near > enter ? near : enter;
            leave = far < leave ? far : leave;
        }
        entries[lane] = enter;
        met |= (unsigned)(enter <= leave) << lane;
    }
    return met;
}

static __attribute__((noinline)) void walk_portably(const Bvh *bvh, const Sweep *sweep,
                                                    BvhVisit *visit, const void *context) {
    walk(bvh, sweep, visit, context, test_portably);
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))

AVX2 INLINE __m256 crossings(const float *planes, float origin, float scale) {
    return (_mm256_load_ps(planes) - _mm256_set1_ps(origin)) * _mm256_set1_ps(scale);
}

AVX2 static inline unsigned test_with_avx2(const BvhNode *node, const Slabs *slabs, float limit,
                                           float *entries) {
    __m256 near[3], far[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int side = slabs->near_side[axis];
        near[axis] =
            crossings(node->planes[side][axis], slabs->near_origin[axis], slabs->near_scale[axis]);
        far[axis] =
            crossings(node->planes[!side][axis], slabs->far_origin[axis], slabs->far_scale[axis]);
    }
    __m256 enter =
        _mm256_max_ps(_mm256_max_ps(near[0], near[1]), _mm256_max_ps(near[2], _mm256_setzero_ps()));
    __m256 leave =
        _mm256_min_ps(_mm256_min_ps(far[0], far[1]), _mm256_min_ps(far[2], _mm256_set1_ps(limit)));
    _mm256_storeu_ps(entries, enter);
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(enter, leave, _CMP_LE_OQ));
}

AVX2 __attribute__((flatten)) static void walk_with_avx2(const Bvh *bvh, const Sweep *sweep,
                                                         BvhVisit *visit, const void *context) {
    walk(bvh, sweep, visit, context, test_with_avx2);
}
#endif

void bvh_sweep(const Bvh *bvh, const Sweep *sweep, BvhVisit *visit, const void *context) {
#ifdef __x86_64__
    if (bvh->vectorized && __builtin_cpu_supports("avx2")) {
        walk_with_avx2(bvh, sweep, visit, context);
        return;
    }
#endif
    walk_portably(bvh, sweep, visit, context);
}
