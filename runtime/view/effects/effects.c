#include "sim/sight/sight.h"
#include "view/effects/effects_private.h"
#include "view/stage/object_place.h"
#include <stdlib.h>

static const int BUDGETS[FX_KIND_COUNT] = {
    [FX_FLASH] = 64,  [FX_TRACER] = 256, [FX_SHELL] = 96, [FX_PARTICLES] = 512,
    [FX_DECAL] = 256, [FX_SHAKE] = 16,   [FX_TRAIL] = 64, [FX_RING] = 128};

enum { MOST_PARTICLES = 4096 };

#define SHELL_GRAVITY 980.0
#define SHELL_BOUNCE 0.35
#define SHELL_REST_SPEED 40.0
#define SHELL_SPIN 1100.0 /* degrees a second */
#define DEEPEST_FALL 3000.0

Effects *effects_create(void) {
    return memory_alloc(sizeof(Effects));
}

static void drop(EffectList *list, int index) {
    free(list->items[index].trail);
    list_remove(list, index);
}

void effects_clear(Effects *effects) {
    for (int kind = 0; kind < FX_KIND_COUNT; kind++) {
        EffectList *list = &effects->lists[kind];
        while (list->count)
            drop(list, list->count - 1);
    }
}

void effects_destroy(Effects *effects) {
    effects_clear(effects);
    effects_release_drawing(effects);
    for (int kind = 0; kind < FX_KIND_COUNT; kind++)
        free(effects->lists[kind].items);
    free(effects->mesh.vertices.items);
    free(effects);
}

void effect_tangents(Vec3 normal, double degrees, Vec3 *along, Vec3 *across) {
    Vec3 other = fabs(normal.z) < 0.9 ? (Vec3){0, 0, 1} : (Vec3){1, 0, 0};
    *along =
        quat_rotate(quat_from_axis(normal, degrees), vec3_normalized(vec3_cross(normal, other)));
    *across = vec3_cross(normal, *along);
}

static Hit trace_level(const World *world, double radius, Vec3 from, Vec3 to) {
    if (!vec3_in_world(from) || !vec3_in_world(to))
        return (Hit){.location = to, .impact_point = to};
    return sight_trace(sight_of_picture(world),
                       (Trace){MEETS_SOLIDS, from, to, .shape = {radius, 0}});
}

static Hit surface_at(const World *world, Vec3 point, Vec3 normal) {
    return trace_level(world, 0, vec3_add(point, normal), vec3_sub(point, normal));
}

/* Shrinks a decal that would hang over the edge of its solid, and fixes it to that if it is an
   object's. */
static void fit_decal(const World *world, Effect *effect) {
    FxCommand *decal = &effect->command;
    Hit middle = surface_at(world, decal->position, decal->direction);
    if (!middle.blocked)
        return;
    for (int side = 0; side < 4; side++) {
        Vec3 along, across;
        effect_tangents(decal->direction, 90 * side, &along, &across);
        for (int tries = 0; tries < 5; tries++, decal->size *= 0.7) {
            Vec3 edge = vec3_add_scaled(decal->position, along, decal->size * 0.4);
            Hit hit = surface_at(world, edge, decal->direction);
            if (hit.blocked && hit.volume == middle.volume)
                break;
        }
    }
    const Object *object = object_find(world, middle.volume);
    if (!object)
        return;
    const Entity *entity = &object->entity;
    effect->object = entity->id;
    decal->position = vec3_turned(vec3_sub(decal->position, entity->position), -entity->yaw);
    decal->direction = vec3_turned(decal->direction, -entity->yaw);
}

static double floor_under(const World *world, const FxCommand *burst) {
    Vec3 from = vec3_add_scaled(burst->position, burst->direction, 2);
    Hit hit = trace_level(world, 0, from, vec3_raised(from, -DEEPEST_FALL));
    return hit.blocked && !hit.started_inside ? hit.impact_point.z : -INFINITY;
}

static void make_room_for_particles(EffectList *bursts, double count) {
    for (int i = 0; i < bursts->count; i++)
        count += bursts->items[i].command.count;
    while (count > MOST_PARTICLES) {
        count -= bursts->items[0].command.count;
        drop(bursts, 0);
    }
}

void effects_start(Effects *effects, const World *world, const FxCommand *command) {
    if (BUDGETS[command->kind] == 0) /* it is heard */
        return;
    EffectList *list = &effects->lists[command->kind];
    Effect effect = {*command, .seed = random_bits(&effects->random)};
    effect.command.socket =
        command->socket ? names_find(world->content->names, command->socket) : NULL;
    effect.command.window = NULL;
    switch (command->kind) {
    case FX_DECAL: fit_decal(world, &effect); break;
    case FX_SHELL:
        effect.previous = vec3_add_scaled(command->position, command->velocity, -TICK_SECONDS);
        break;
    case FX_PARTICLES:
        effect.command.count = floor(command->count);
        effect.floor = floor_under(world, command);
        make_room_for_particles(list, effect.command.count);
        break;
    case FX_TRAIL:
        effect.trail = trail_create(world, command);
        if (!effect.trail)
            return;
        break;
    default: break;
    }
    if (list->count == BUDGETS[command->kind])
        drop(list, 0);
    list_push(list, effect);
}

/* A shell goes with the object that it lies on, and falls when that is no longer under it. */
static void ride_object(Effect *effect, const World *world) {
    FxCommand *shell = &effect->command;
    const Object *object = object_find(world, effect->object);
    if (object)
        shell->position = object_carry(object, shell->position);
    Vec3 below = vec3_raised(shell->position, -shell->size);
    if (!object || !trace_level(world, 0, shell->position, below).blocked) {
        effect->rest_age = 0;
        effect->object = 0;
    }
}

static Hit trace_shell(const World *world, const FxCommand *shell) {
    return trace_level(world, shell->size / 5, shell->position,
                       vec3_add_scaled(shell->position, shell->velocity, TICK_SECONDS));
}

static void step_shell(Effect *effect, const World *world) {
    FxCommand *shell = &effect->command;
    effect->previous = shell->position;
    if (effect->object)
        ride_object(effect, world);
    if (effect->rest_age)
        return;
    shell->velocity.z -= SHELL_GRAVITY * TICK_SECONDS;
    Hit hit = trace_shell(world, shell);
    if (hit.started_inside && hit.volume) {
        shell->position = object_carry(object_find(world, hit.volume), shell->position);
        hit = trace_shell(world, shell);
    }
    if (!hit.blocked || hit.started_inside) {
        shell->position = vec3_add_scaled(shell->position, shell->velocity, TICK_SECONDS);
        return;
    }
    shell->position = vec3_add_scaled(hit.location, hit.impact_normal, 0.01);
    double into = vec3_dot(shell->velocity, hit.impact_normal);
    shell->velocity =
        vec3_scale(vec3_add_scaled(shell->velocity, hit.impact_normal, -2 * into), SHELL_BOUNCE);
    if (hit.impact_normal.z > 0.7 && vec3_length(shell->velocity) < SHELL_REST_SPEED) {
        effect->rest_age = effect->age;
        effect->object = hit.volume;
    }
}

/* False once it is over. */
static bool step_effect(Effect *effect, const World *world) {
    effect->age++;
    if (effect->trail)
        return trail_step(effect->trail, world, &effect->command);
    if (effect->command.kind == FX_SHELL)
        step_shell(effect, world);
    if (effect->object && !object_find(world, effect->object))
        return false;
    return effect->age < effect->command.life * TICK_RATE - 1e-9;
}

void effects_step(Effects *effects, const World *world) {
    if (world->tick <= effects->tick || world->level->name != effects->level ||
        world->start_tick != effects->start_tick)
        effects_clear(effects);
    effects->is_paused = world->tick == effects->tick + 1 && world->clock.now == effects->clock;
    effects->tick = world->tick;
    effects->clock = world->clock.now;
    effects->level = world->level->name;
    effects->start_tick = world->start_tick;
    effects->random = (Random){(uint64_t)world->tick};
    for (int kind = 0; kind < FX_KIND_COUNT && !effects->is_paused; kind++) {
        EffectList *list = &effects->lists[kind];
        for (int i = list->count - 1; i >= 0; i--) {
            if (!step_effect(&list->items[i], world))
                drop(list, i);
        }
    }
}

/* From -1 to 1, changing smoothly but with no beat that the eye can follow. */
static double tremor(Random *random, double seconds) {
    double slow = random_range(random, 0, 360), fast = random_range(random, 0, 360);
    return 0.6 * sin_degrees(slow + seconds * 360 * 11) +
           0.4 * sin_degrees(fast + seconds * 360 * 19);
}

Transform effects_shake(const Effects *effects, Transform camera, double blend) {
    blend = effects_blend(effects, blend);
    const EffectList *shakes = &effects->lists[FX_SHAKE];
    for (int i = 0; i < shakes->count; i++) {
        const Effect *effect = &shakes->items[i];
        const FxCommand *shake = &effect->command;
        double left = 1 - effect_progress(effect, blend), degrees = shake->strength * left * left;
        if (shake->placed)
            degrees *=
                greater(0, 1 - vec3_distance(shake->position, camera.position) / shake->range);
        Random random = {effect->seed};
        double pitch = degrees * tremor(&random, effect_age(effect, blend));
        double yaw = degrees * tremor(&random, effect_age(effect, blend));
        double roll = degrees * tremor(&random, effect_age(effect, blend));
        camera.rotation = quat_mul(camera.rotation, quat_from_angles(pitch, yaw, roll));
    }
    return camera;
}

void effects_add_parts(const Effects *effects, Parts *parts, double blend) {
    blend = effects_blend(effects, blend);
    const EffectList *shells = &effects->lists[FX_SHELL];
    for (int i = 0; i < shells->count; i++) {
        const Effect *effect = &shells->items[i];
        const FxCommand *shell = &effect->command;
        double size = shell->size * lesser(1, 10 * (1 - effect_progress(effect, blend)));
        double spin = effect->rest_age ? effect->rest_age * TICK_SECONDS * SHELL_SPIN
                                       : effect_age(effect, blend) * SHELL_SPIN;
        double pitch = effect->rest_age ? 90 : 90 + 0.6 * spin;
        Part part = {PART_CYLINDER, .place = TRANSFORM_IDENTITY,
                     .size = {size * 0.36, size * 0.36, size}, .color = shell->color, .shine = 0.6};
        Transform place = {vec3_lerp(effect->previous, shell->position, blend),
                           quat_from_angles(pitch, (double)(effect->seed % 360) + spin, 0)};
        if (size > 0)
            parts_add(parts, &part, place, &LOOK_PLAIN);
    }
}
