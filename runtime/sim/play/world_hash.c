/* Logical state, field by field: never pointers, padding or anything that only the eye sees. */
#include "sim/combat/projectile.h"
#include "sim/play/play.h"
#include "sim/world/object.h"

Hash world_hash(const World *world) {
    Hash hash = hash_integer(world->event_digest, world->tick);
    hash = hash_integer(hash, (int64_t)world->random.state);
    for (int i = 0; i < world->streams.count; i++)
        hash = hash_integer(hash, (int64_t)world->streams.items[i].random.state);
    hash = hash_integer(hash, (int64_t)timers_hash(&world->clock));
    hash = hash_integer(hash, (int64_t)timers_hash(&world->rules_clock));
    hash = hash_number(hash + world->paused, world->time_scale);
    for (int i = 0; i < MOST_PLAYERS; i++) {
        const Player *player = &world->players[i];
        if (player->delay)
            hash = hash_integer(hash_integer(hash, player->delay), player->age);
        if (player->present)
            hash = hash_integer(hash_integer(hash + (Hash)i, player->actor),
                                (int64_t)input_hash(&player->input));
        if (player->name[0])
            hash = hash_text(hash, player->name);
    }
    for (int i = 0; i < world->commands.count; i++) {
        const Command *command = &world->commands.items[i];
        hash = hash_text(hash_text(hash + (Hash)command->player, command->name), command->fields);
    }
    if (world->start_marker)
        hash = hash_text(hash, world->start_marker);
    if (world->next_level)
        hash = hash_text(hash_text(hash, world->next_level), world->next_marker);
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->entity.removed)
            hash = fields_hash(hash, world, &world->actors.items[i]->entity);
    for (int i = 0; i < world->objects.count; i++)
        if (!world->objects.items[i]->entity.removed)
            hash = fields_hash(hash, world, &world->objects.items[i]->entity);
    for (int i = 0; i < world->projectiles.count; i++) {
        const Projectile *projectile = world->projectiles.items[i];
        if (projectile)
            hash = hash_vec3(hash_vec3(hash, projectile->position), projectile->velocity);
    }
    return hash;
}
