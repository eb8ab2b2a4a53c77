/* Logical state, field by field: never pointers, padding or anything that only the eye sees. */
#include "sim/world/world.h"

static Hash hash_numbers(Hash hash, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        hash = hash_number(hash, numbers[i]);
    return hash;
}

#define HASH_NUMBERS(hash, ...)                                                                    \
    hash_numbers(hash, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

static Hash hash_owner(Hash hash, const Owner *owner) {
    return hash_text(hash, owner ? owner->class_name : NULL);
}

/* A sum, since a heap's layout is not part of its meaning. */
static Hash hash_timers(Hash hash, const TimerQueue *queue) {
    Hash sum = 0;
    for (int i = 0; i < queue->count; i++)
        sum += hash_integer(queue->items[i]->order, queue->items[i]->due_tick);
    return hash_integer(hash, (int64_t)sum);
}

static Hash hash_input(Hash hash, const InputState *input) {
    uint64_t masks[] = {input->held, input->pressed, input->released};
    return hash_bytes(hash_bytes(hash, masks, sizeof masks), input->axes, sizeof input->axes);
}

static Hash hash_playback(Hash hash, const Playback *playback) {
    if (!playback->serial)
        return hash_integer(hash, 0);
    hash = hash_text(hash_text(hash, playback->montage->name), playback_section(playback)->name);
    return HASH_NUMBERS(hash, playback->frame, playback->rate, playback->open_windows,
                        playback->struck.count);
}

static Hash hash_weapons(Hash hash, const Actor *actor) {
    for (int i = 0; i < actor->weapons.count; i++) {
        const Weapon *weapon = &actor->weapons.items[i];
        hash = hash_text(hash_text(hash, weapon->type->name), weapon->socket);
        hash = HASH_NUMBERS(hash, weapon->ammo, weapon->reserve);
    }
    return HASH_NUMBERS(hash, actor->held, actor->draw, actor->next_shot);
}

static Hash hash_actor(Hash hash, const Actor *actor) {
    hash = hash_text(hash_text(hash, actor->character->name), actor->team);
    hash = hash_vec3(hash_vec3(hash_vec3(hash, actor->position), actor->velocity), actor->stride);
    hash = HASH_NUMBERS(hash, actor->id, actor->yaw, actor->aim_yaw, actor->aim_pitch,
                        actor->on_ground, actor->health, actor->clock, actor->hit_stop_ticks,
                        actor->locomotion_phase);
    for (int i = 0; i < PROPERTY_COUNT; i++) {
        PropertyValue value = actor->properties.current[i];
        hash = i == PROPERTY_LOCOMOTION ? hash_text(hash, value.name)
                                        : hash_number(hash, value.number);
    }
    hash = hash_input(hash_input(hash, &actor->input.now), &actor->input.next);
    hash = hash_integer(hash, (int64_t)actor->input.buffered);
    hash = hash_owner(hash_owner(hash_owner(hash, actor->state), actor->action), actor->brain);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        hash = hash_playback(hash, &actor->slots[slot]);
    return hash_weapons(hash_timers(hash, &actor->timers), actor);
}

Hash world_hash(const World *world) {
    Hash hash = hash_integer(world->event_digest, world->tick);
    hash = hash_timers(hash_integer(hash, (int64_t)world->random.state), &world->timers);
    for (int i = 0; i < MOST_PLAYERS; i++)
        hash = HASH_NUMBERS(hash, world->players[i].present, world->players[i].actor);
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->removed)
            hash = hash_actor(hash, world->actors.items[i]);
    for (int i = 0; i < world->projectiles.count; i++) {
        const Projectile *projectile = world->projectiles.items[i];
        if (projectile)
            hash = hash_vec3(hash_vec3(hash, projectile->position), projectile->velocity);
    }
    return hash;
}
