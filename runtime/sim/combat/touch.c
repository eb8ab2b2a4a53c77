#include "sim/combat/touch.h"
#include "sim/animation/hurtbox.h"
#include "sim/world/object.h"
#include "sim/world/query.h"

Touch touch_actor(Capsule probe, const Actor *target, const Capsule *hurtboxes, int count) {
    Touch nearest = {&target->entity, .gap = INFINITY};
    if (count < 0)
        trace_segment_touches(probe.from, probe.to, probe.radius, actor_shape(target),
                              actor_center(target), &nearest.gap, &nearest.point, &nearest.normal);
    for (int i = 0; i < count; i++) {
        Touch touch = {&target->entity, .part = target->character->hurtboxes[i].name};
        touch.gap = capsule_gap(probe, hurtboxes[i], &touch.point, &touch.normal);
        nearest = touch.gap < nearest.gap ? touch : nearest;
    }
    return nearest;
}

static Touch touch_of(const Entity *target, Capsule ball) {
    if (target->kind->is_actor) {
        Capsule hurtboxes[MOST_HURTBOXES];
        int count = actor_of(target)->collider.solid ? hurtboxes_near(target, ball, hurtboxes) : 0;
        return touch_actor(ball, actor_of(target), hurtboxes, count);
    }
    Hit hit = trace_volume(object_of(target)->collider.volume, (Shape){ball.radius, 0}, ball.from,
                           ball.to);
    return (Touch){target, hit.blocked ? -INFINITY : INFINITY, hit.impact_point, hit.impact_normal,
                   NULL};
}

Touches touches_in_sphere(const World *world, Vec3 center, double radius) {
    Arena *arena = world->host->arena;
    Box box = box_grown((Box){center, center}, radius);
    Entities near = query_actors_in(world, box_grown(box, world->content->hurtbox_reach));
    Entities objects = query_objects_in(world, box);
    for (int i = 0; i < objects.count; i++)
        arena_push(arena, &near, objects.items[i]);
    entities_sort(near.items, near.count);
    Touches touches = {0};
    for (int i = 0; i < near.count; i++) {
        Touch touch = touch_of(near.items[i], (Capsule){center, center, radius});
        if (touch.gap < -TRACE_TOUCH)
            arena_push(arena, &touches, touch);
    }
    arena_free_list(arena, &near);
    arena_free_list(arena, &objects);
    return touches;
}
