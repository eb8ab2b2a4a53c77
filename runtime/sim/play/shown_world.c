#include "sim/play/shown_world.h"
#include "sim/animation/grip.h"
#include "sim/combat/projectile.h"
#include "sim/sight/sight.h"
#include <stdlib.h>

typedef struct {
    RecalledActor recalled;
    Grip grip; /* by the carrier's copy, which is found through `owner` */
    Owner owner;
} ShownActor;

/* The lists of the world, and the copies that they point to. */
struct ShownWorld {
    World world;
    LIST(Actor *) actors;
    LIST(Object *) objects;
    LIST(Projectile *) projectiles;
    LIST(ShownActor) actor_copies;
    LIST(Object) object_copies;
    LIST(Projectile) projectile_copies;
};

ShownWorld *shown_world_create(void) {
    return memory_alloc(sizeof(ShownWorld));
}

void shown_world_destroy(ShownWorld *shown) {
    void *lists[] = {shown->actors.items,        shown->objects.items,
                     shown->projectiles.items,   shown->actor_copies.items,
                     shown->object_copies.items, shown->projectile_copies.items};
    for (int i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
    free(shown);
}

static void show_actors(ShownWorld *shown, Sight sight) {
    World *world = &shown->world;
    while (shown->actor_copies.count < world->actors.count)
        list_push(&shown->actor_copies, (ShownActor){0});
    shown->actors.count = 0;
    for (int i = 0; i < world->actors.count; i++)
        list_push(&shown->actors, (Actor *)sight_actor(sight, world->actors.items[i],
                                                       &shown->actor_copies.items[i].recalled));
    world->actors.items = shown->actors.items;
    for (int i = 0; i < world->actors.count; i++) {
        ShownActor *copy = &shown->actor_copies.items[i];
        Walker *walker = &copy->recalled.actor.walker;
        if (world->actors.items[i] != &copy->recalled.actor || !walker->grip)
            continue;
        copy->grip = *walker->grip;
        copy->owner = (Owner){.entity = entity_find(world, copy->grip.owned.owner->entity->id)};
        copy->grip.owned.owner = &copy->owner;
        walker->grip = &copy->grip;
    }
}

static void show_objects(ShownWorld *shown, Sight sight) {
    World *world = &shown->world;
    while (shown->object_copies.count < history_newest(world)->objects.count)
        list_push(&shown->object_copies, (Object){0});
    shown->objects.count = 0;
    Object *copy = shown->object_copies.items;
    for (int i = 0; i < world->objects.count; i++) {
        Object *object = world->objects.items[i];
        if (object->stirred_ticks > 0) {
            sight_object(sight, object, copy);
            object = copy++;
        }
        list_push(&shown->objects, object);
    }
    world->objects.items = shown->objects.items;
}

/* `rest` is the share of its last move that it has yet to be seen to make. */
static void add_projectile(ShownWorld *shown, Projectile copy, double rest) {
    const Entity *bearer = entity_find(&shown->world, copy.stuck_to);
    if (copy.stuck_to && !bearer)
        return;
    if (bearer) {
        projectile_ride(&copy, (Stand){bearer->previous_position, bearer->previous_yaw});
        copy.previous_position = copy.position;
        projectile_ride(&copy, (Stand){bearer->position, bearer->yaw});
    } else {
        Vec3 back = vec3_scale(vec3_sub(copy.previous_position, copy.position), rest);
        copy.position = vec3_add(copy.position, back);
        copy.previous_position = vec3_add(copy.previous_position, back);
    }
    list_push(&shown->projectile_copies, copy);
}

static bool is_anothers(ActorId source, Sight sight) {
    return source && !(sight.own && source == sight.own->entity.id);
}

/* Each is in the time of the actor that launched it. */
static void show_projectiles(ShownWorld *shown, Sight sight) {
    World *world = &shown->world;
    shown->projectile_copies.count = shown->projectiles.count = 0;
    for (int i = 0; i < world->projectiles.count; i++)
        if (world->projectiles.items[i] && !is_anothers(world->projectiles.items[i]->source, sight))
            add_projectile(shown, *world->projectiles.items[i], 0);
    const PastTick *past = history_tick(world, world->tick - (int64_t)floor(sight.lag));
    for (int i = 0; past && i < past->projectiles.count; i++)
        if (is_anothers(past->projectiles.items[i].source, sight))
            add_projectile(shown, projectile_recall(&past->projectiles.items[i]),
                           sight.lag - floor(sight.lag));
    for (int i = 0; i < shown->projectile_copies.count; i++)
        list_push(&shown->projectiles, &shown->projectile_copies.items[i]);
    world->projectiles.items = shown->projectiles.items;
    world->projectiles.count = shown->projectiles.count;
}

const World *shown_world_of(ShownWorld *shown, const World *world, int player) {
    Sight sight = sight_of_player(world, player);
    if (sight.lag == 0 || !world->history)
        return world;
    shown->world = *world;
    shown->world.original = world;
    shown->world.shown_to = player;
    show_actors(shown, sight);
    show_objects(shown, sight);
    show_projectiles(shown, sight);
    return &shown->world;
}
