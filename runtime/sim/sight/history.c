#include "sim/sight/history.h"
#include <stdlib.h>

/* A ring, by tick. */
struct History {
    int64_t oldest, newest;
    int depth;
    PastTick ticks[];
};

typedef struct History History;

static size_t history_size(int depth) {
    return sizeof(History) + (size_t)depth * sizeof(PastTick);
}

static Stand stand_before(const Entity *entity) {
    return (Stand){entity->previous_position,
                   entity->yaw - wrap_degrees(entity->yaw - entity->previous_yaw)};
}

static PastActor past_of(const Actor *actor) {
    const Entity *entity = &actor->entity;
    const Walker *walker = &actor->walker;
    const Animator *animator = &actor->animator;
    const Loadout *loadout = &actor->loadout;
    PastActor past = {.id = entity->id,
                      .floor = walker->floor,
                      .from = stand_before(entity),
                      .to = {entity->position, entity->yaw},
                      .velocity = walker->velocity,
                      .aim_yaw = actor->controller.aim_yaw,
                      .aim_pitch = actor->controller.aim_pitch,
                      .time = entity->time.now,
                      .pace = entity->pace,
                      .radius = walker->numbers[MOVEMENT_CAPSULE_RADIUS],
                      .height = walker->numbers[MOVEMENT_CAPSULE_HEIGHT],
                      .solid = actor->collider.solid,
                      .visible = entity->visible,
                      .on_ground = walker->on_ground,
                      .use_control_rotation = walker->use_control_rotation,
                      .is_carried = walker->grip != NULL,
                      .grip_rotation = walker->grip_rotation,
                      .locomotion = animator->locomotion,
                      .locomotion_clip = animator->locomotion_clip,
                      .locomotion_phase = animator->locomotion_phase,
                      .held = actor_weapon(actor) ? actor_weapon(actor)->type : NULL,
                      .draw = loadout->draw,
                      .weapon_count = loadout->weapons.count};
    for (int slot = 0; slot < SLOT_COUNT && animator->playing; slot++) {
        const Playback *is = &animator->slots[slot];
        past.slots[slot] = (PastPlayback){is->serial,  is->pass,  is->open_windows, is->section,
                                          is->montage, is->frame, is->rate};
    }
    for (int i = 0; i < loadout->weapons.count && i < MOST_PAST_WEAPONS; i++)
        past.sockets[i] = loadout->weapons.items[i]->socket;
    return past;
}

static void recall_weapons(const PastActor *past, RecalledActor *recalled) {
    Loadout *loadout = &recalled->actor.loadout;
    if (loadout->weapons.count != past->weapon_count || past->weapon_count > MOST_PAST_WEAPONS)
        return;
    loadout->held = -1;
    for (int i = 0; i < past->weapon_count; i++) {
        Weapon *weapon = recalled->list[i] = &recalled->weapons[i];
        *weapon = *loadout->weapons.items[i];
        weapon->socket = past->sockets[i];
        loadout->held = weapon->type == past->held ? i : loadout->held;
    }
    loadout->weapons.items = recalled->list;
    loadout->draw = loadout->held < 0 ? DRAW_NONE : past->draw;
}

void history_recall(const Actor *actor, const PastActor *past, RecalledActor *recalled) {
    Actor *copy = &recalled->actor;
    *copy = *actor;
    copy->entity.time.now = past->time;
    copy->entity.pace = past->pace;
    copy->entity.visible = past->visible;
    copy->controller.aim_yaw = past->aim_yaw;
    copy->controller.aim_pitch = past->aim_pitch;
    Walker *walker = &copy->walker;
    walker->floor = past->floor;
    walker->velocity = past->velocity;
    walker->numbers[MOVEMENT_CAPSULE_RADIUS] = past->radius;
    walker->numbers[MOVEMENT_CAPSULE_HEIGHT] = past->height;
    walker->on_ground = past->on_ground;
    walker->use_control_rotation = past->use_control_rotation;
    walker->grip = past->is_carried ? walker->grip : NULL;
    walker->grip_rotation = past->grip_rotation;
    Animator *animator = &copy->animator;
    animator->locomotion = past->locomotion;
    animator->locomotion_clip = past->locomotion_clip;
    animator->locomotion_phase = past->locomotion_phase;
    animator->playing = 0;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        PastPlayback was = past->slots[slot];
        animator->slots[slot] = (Playback){
            was.serial,       was.montage,      .section = was.section,          .frame = was.frame,
            .rate = was.rate, .pass = was.pass, .open_windows = was.open_windows};
        animator->playing |= (uint8_t)((was.serial != 0) << slot);
    }
    recall_weapons(past, recalled);
}

static void keep_object(World *world, Object *object, PastTick *past) {
    Stand is = object_stand(object), before = object->has_been_kept ? object->kept : is;
    if (!vec3_equal(is.position, before.position) || is.yaw != before.yaw)
        object->stirred_ticks = world->history->depth + 1;
    else if (object->has_been_kept && object->stirred_ticks == 0)
        return;
    object->has_been_kept = true;
    object->kept = is;
    if (object->stirred_ticks > 0 && --object->stirred_ticks > 0)
        arena_push(world->host->arena, &past->objects,
                   (PastObject){object->entity.id, stand_before(&object->entity), is, before});
}

PastTick *history_keep(World *world) {
    const NetworkSettings *settings = &world->content->game.network;
    Arena *arena = world->host->arena;
    if (settings->others != OTHERS_DELAYED)
        return NULL;
    if (!world->history) {
        /* The oldest moment lies between two ticks, and is drawn as a move from one more. */
        int depth = (int)ceil(settings->rewind * TICK_RATE) + 2;
        world->history = arena_alloc(arena, history_size(depth));
        *world->history = (History){.oldest = world->tick, .depth = depth};
    }
    History *history = world->history;
    history->newest = world->tick;
    if (history->newest - history->oldest >= history->depth)
        history->oldest = history->newest - history->depth + 1;
    PastTick *past = &history->ticks[world->tick % history->depth];
    past->actors.count = past->objects.count = past->projectiles.count = 0;
    for (int i = 0; i < world->actors.count; i++)
        arena_push(arena, &past->actors, past_of(world->actors.items[i]));
    for (int i = 0; i < world->objects.count; i++)
        keep_object(world, world->objects.items[i], past);
    return past;
}

void history_clear(World *world) {
    History *history = world->history;
    Arena *arena = world->host->arena;
    if (!history)
        return;
    for (PastTick *past = history->ticks; past < history->ticks + history->depth; past++) {
        arena_free_list(arena, &past->actors);
        arena_free_list(arena, &past->objects);
        arena_free_list(arena, &past->projectiles);
    }
    arena_free(arena, history, history_size(history->depth));
    world->history = NULL;
    for (int i = 0; i < world->objects.count; i++) {
        world->objects.items[i]->has_been_kept = false;
        world->objects.items[i]->stirred_ticks = 0;
    }
}

const PastTick *history_tick(const World *world, int64_t tick) {
    const History *history = world->history;
    if (!history || tick > history->newest)
        return NULL;
    return &history->ticks[(tick < history->oldest ? history->oldest : tick) % history->depth];
}

const PastTick *history_newest(const World *world) {
    return world->history ? history_tick(world, world->history->newest) : NULL;
}

/* Each kind of record begins with its id. */
static int compare_id(const void *id, const void *record) {
    EntityId a = *(const EntityId *)id, b = *(const EntityId *)record;
    return (a > b) - (a < b);
}

static const void *search(const void *records, int count, size_t size, EntityId id) {
    return count ? bsearch(&id, records, (size_t)count, size, compare_id) : NULL;
}

static int64_t first_tick(const World *world, double moment) {
    return (int64_t)greater(ceil(moment), world->history ? (double)world->history->oldest : 0);
}

static Stand stand_at(Stand from, Stand to, double share) {
    return share == 1 ? to
                      : (Stand){vec3_lerp(from.position, to.position, share),
                                lerp(from.yaw, to.yaw, share)};
}

const PastActor *history_actor(const World *world, EntityId id, double moment, Stand *stand) {
    const PastTick *past;
    for (int64_t tick = first_tick(world, moment); (past = history_tick(world, tick)); tick++) {
        const PastActor *found = search(past->actors.items, past->actors.count, sizeof *found, id);
        if (found) {
            *stand = stand_at(found->from, found->to, greater(1 + moment - (double)tick, 0));
            return found;
        }
    }
    return NULL;
}

Stand history_object(const World *world, const Object *object, double moment) {
    const PastTick *past;
    for (int64_t tick = first_tick(world, moment);
         object->stirred_ticks > 0 && (past = history_tick(world, tick)); tick++) {
        const PastObject *found =
            search(past->objects.items, past->objects.count, sizeof *found, object->entity.id);
        double share = 1 + moment - (double)tick;
        if (found)
            return share > 0 ? stand_at(found->from, found->to, share) : found->before;
    }
    return object_stand(object);
}
