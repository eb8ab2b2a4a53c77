/* Three passes: refuse what cannot be carried over; close the windows that will not survive, while
   the old content still holds; then swap every pointer, with no script running. */
#include "sim/play/rebind.h"
#include "sim/animation/grip.h"
#include "sim/animation/playback.h"
#include "sim/animation/stance.h"
#include "sim/combat/equip.h"
#include "sim/combat/trait.h"
#include "sim/movement/movement.h"
#include "sim/play/objects.h"
#include "sim/play/placements.h"
#include "sim/play/play.h"
#include "sim/play/spawn.h"
#include "sim/sight/history.h"
#include "sim/world/dispatch.h"
#include "sim/world/query.h"
#include <assert.h>

typedef struct {
    const Montage *montage;
    int section; /* -1 if either is gone */
} Place;

static Place new_place(const Content *content, const Playback *playback) {
    const Montage *montage = content_find(content->montages, playback->montage->name);
    return (Place){montage,
                   montage ? montage_find_section(montage, playback_section(playback)->name) : -1};
}

static bool carries(const Character *character, Name weapon) {
    for (int i = 0; i < character->weapon_count; i++)
        if (character->weapons[i]->name == weapon)
            return true;
    return false;
}

static bool is_dropped(const Character *old, const Character *character, Name weapon) {
    return carries(old, weapon) && !carries(character, weapon);
}

static void check_playback(const Content *content, const Actor *actor, const Playback *playback,
                           Problems *problems) {
    Place place = new_place(content, playback);
    if (!place.montage)
        problems_add(problems, "content/montages/%s.json: is gone, but actor %u (%s) is playing it",
                     playback->montage->name, actor->entity.id, actor->character->name);
    else if (place.section < 0)
        problems_add(problems,
                     "content/montages/%s.json: sections: \"%s\" is gone, but actor %u (%s) is "
                     "playing it",
                     place.montage->name, playback_section(playback)->name, actor->entity.id,
                     actor->character->name);
}

static void check_actor(const Content *content, const Actor *actor, Problems *problems) {
    Name name = actor->character->name;
    const Character *character = content_find(content->characters, name);
    if (!character) {
        problems_add(problems, "content/characters/%s.json: is gone, but actor %u is one", name,
                     actor->entity.id);
        return;
    }
    for (int i = 0; i < actor->loadout.weapons.count; i++) {
        Name carried = actor->loadout.weapons.items[i]->type->name;
        if (!carries(actor->character, carried) && !content_find(content->weapons, carried)) {
            problems_add(problems,
                         "content/weapons/%s.json: is gone, but actor %u (%s) was given it",
                         carried, actor->entity.id, name);
            return;
        }
    }
    const Grip *grip = actor->walker.grip;
    const Character *carrier =
        grip ? content_find(content->characters,
                            actor_of(grip->owned.owner->entity)->character->name)
             : NULL;
    if (carrier && !(carrier->model.rig && rig_socket(carrier->model.rig, grip->socket)))
        problems_add(
            problems,
            "content/characters/%s.json: the socket \"%s\" is gone, but actor %u is carried at it",
            carrier->name, grip->socket, actor->entity.id);
    const Weapon *weapon = actor_weapon(actor);
    if (weapon && is_dropped(actor->character, character, weapon->type->name)) {
        problems_add(
            problems,
            "content/characters/%s.json: weapons: \"%s\" is gone, but actor %u is holding it", name,
            weapon->type->name, actor->entity.id);
    } else if (actor->controller.action) {
        Behaviour action = weapon ? content_find(content->weapons, weapon->type->name)->action
                                  : character->unarmed_action;
        if (!action.class_name)
            problems_add(problems,
                         "content/%s/%s.json: the action is gone, but actor %u is using it",
                         weapon ? "weapons" : "characters", weapon ? weapon->type->name : name,
                         actor->entity.id);
    }
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (actor->animator.slots[slot].serial)
            check_playback(content, actor, &actor->animator.slots[slot], problems);
}

/* One that a level of the content placed takes that level's new entry, which has been checked. */
static void check_object(const Content *content, const Object *object, Problems *problems) {
    const ObjectEntry *entry = &object->entry;
    bool lacks_type = entry->type && !content_find(content->objects, entry->type);
    bool lacks_prop = entry->prop && !content_find(content->props, entry->prop);
    if ((lacks_type || lacks_prop) && !object->follows_level)
        problems_add(problems, "content/%s/%s.json: is gone, but object %u (%s) is using it",
                     lacks_type ? "objects" : "props", lacks_type ? entry->type : entry->prop,
                     object->entity.id, object_label(object));
}

static bool check_world(const World *world, const Content *content, Problems *problems) {
    size_t before = problems->reports;
    if (world_level_is_content(world) && !content_find(content->levels, world->level->name))
        problems_add(problems, "content/levels/%s.json: is gone, but it is being played",
                     world->level->name);
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->entity.removed)
            check_actor(content, world->actors.items[i], problems);
    for (int i = 0; i < world->objects.count; i++)
        if (!world->objects.items[i]->entity.removed)
            check_object(content, world->objects.items[i], problems);
    return problems->reports == before;
}

/* The window of `section` that carries on an open one, or -1. */
static int successor(const Playback *playback, int window, const Section *section) {
    Name name = playback_section(playback)->windows[window].name;
    for (int turn = 0; turn < section->window_count; turn++) {
        int i = (window + turn) % section->window_count;
        const Window *other = &section->windows[i];
        if (other->name == name && other->from <= playback->frame && playback->frame < other->to)
            return i;
    }
    return -1;
}

static void close_lost_windows(World *world, const Content *content, Playback *playback) {
    if (!playback->open_windows)
        return;
    Place place = new_place(content, playback);
    uint32_t lost = 0;
    for (uint32_t left = playback->open_windows; left; left &= left - 1)
        if (successor(playback, __builtin_ctz(left), &place.montage->sections[place.section]) < 0)
            lost |= left & -left;
    playback_close_windows(world, playback, lost);
}

static void rebind_playback(const Content *content, Playback *playback) {
    Place place = new_place(content, playback);
    const Section *section = &place.montage->sections[place.section];
    uint32_t open = 0;
    for (uint32_t left = playback->open_windows; left; left &= left - 1) {
        int window = successor(playback, __builtin_ctz(left), section);
        assert(window >= 0); /* close_lost_windows has closed the rest */
        open |= 1U << window;
    }
    for (int i = 0; i < playback->struck.count; i++)
        playback->struck.items[i].window =
            successor(playback, playback->struck.items[i].window, section);
    playback->open_windows = open;
    playback->montage = place.montage;
    playback->section = place.section;
    /* Between ticks, every cue up to the frame has fired, unless the section has only just begun.
     */
    playback->next_cue = 0;
    while (playback->announced && playback->next_cue < section->cue_count &&
           section->cues[playback->next_cue].frame <= playback->frame)
        playback->next_cue++;
    playback->frame = lesser(playback->frame, section->frames);
    playback->swept_frame = lesser(playback->swept_frame, playback->frame);
}

static void rebind_action(World *world, Actor *actor, Owner **action, Behaviour behaviour) {
    if (*action && behaviour.class_name) {
        owner_rebind(world, *action, behaviour);
        return;
    }
    owner_destroy(world, *action);
    *action =
        behaviour.class_name ? owner_create(world, CLASS_ACTION, behaviour, &actor->entity) : NULL;
}

static void rebind_ammunition(Weapon *weapon, const Fire *old, const Fire *fire) {
    if (!fire)
        return;
    if (!old || (old->magazine != fire->magazine &&
                 (weapon->ammo == old->magazine || weapon->ammo > fire->magazine)))
        weapon->ammo = fire->magazine;
    if (!old || old->reserve != fire->reserve)
        weapon->reserve = fire->reserve;
}

static void rebind_weapon(World *world, Actor *actor, Weapon *weapon) {
    const WeaponType *type = content_find(world->content->weapons, weapon->type->name);
    const Attachment *old = &weapon->type->attachment;
    bool in_hand = weapon == actor_weapon(actor) && actor->loadout.draw >= DRAW_IN_HAND;
    if (weapon->socket == (in_hand ? old->hand_socket : old->holster_socket))
        weapon->socket = in_hand ? type->attachment.hand_socket : type->attachment.holster_socket;
    rebind_ammunition(weapon, weapon->type->fire, type->fire);
    owner_rebind(world, weapon->equipment, type->equipment);
    rebind_action(world, actor, &weapon->action, type->action);
    weapon->type = type;
}

/* The character's own come first, in its order, less those that play has taken; then those that
   play has given. */
static void rebind_weapons(World *world, Actor *actor, const Character *old) {
    const Character *character = actor->character;
    Loadout *loadout = &actor->loadout;
    Arena *arena = world->host->arena;
    const Weapon *held = actor_weapon(actor);
    __typeof__(loadout->weapons) weapons = {0};
    int room = MOST_WEAPONS;
    for (int i = 0; i < loadout->weapons.count; i++)
        room -= !is_dropped(old, character, loadout->weapons.items[i]->type->name);
    for (int i = 0; i < character->weapon_count; i++) {
        const WeaponType *type = character->weapons[i];
        int index = weapon_find(actor, type->name);
        if (index >= 0)
            arena_push(arena, &weapons, loadout->weapons.items[index]);
        else if (!carries(old, type->name) && room-- > 0)
            arena_push(arena, &weapons, weapon_create(world, actor, type));
    }
    for (int i = 0; i < loadout->weapons.count; i++) {
        Weapon *weapon = loadout->weapons.items[i];
        if (is_dropped(old, character, weapon->type->name)) {
            weapon_destroy(world, weapon);
            continue;
        }
        if (!carries(character, weapon->type->name))
            arena_push(arena, &weapons, weapon);
        rebind_weapon(world, actor, weapon);
    }
    arena_free_list(arena, &loadout->weapons);
    loadout->weapons = weapons;
    for (int i = 0; i < weapons.count; i++)
        if (weapons.items[i] == held)
            loadout->held = i;
}

/* Starts the traits that were added to its character, and ends those that were taken from it. */
static void follow_traits(World *world, Actor *actor, const Character *old) {
    const Character *character = actor->character;
    for (int i = 0; i < old->trait_count; i++)
        if (!character_has_trait(character, old->traits[i]) && trait_find(actor, old->traits[i]))
            trait_end(world, trait_find(actor, old->traits[i]));
    for (int i = 0; i < character->trait_count && !actor->entity.removed; i++)
        if (!character_has_trait(old, character->traits[i]) &&
            !trait_find(actor, character->traits[i]))
            trait_add(world, actor, character->traits[i], 0);
}

#define MOVEMENT_KEY(constant, key, ...) key,
static const char *const MOVEMENT_KEYS[] = {MOVEMENT_NUMBERS(MOVEMENT_KEY)};

static void write_field(World *world, Actor *actor, const char *key, Value value) {
    field_set(world, &actor->entity, fields_find(actor->entity.kind, key, FOR_WRITING), value);
}

/* As with a script's locals, a number that was edited takes its new value, and any other keeps its
   running one. */
static void take_edits(World *world, Actor *actor, const Character *old) {
    const Character *character = actor->character;
    for (int i = 0; i < MOVEMENT_COUNT; i++)
        if (character->movement[i] != old->movement[i])
            write_field(world, actor, MOVEMENT_KEYS[i], value_number(character->movement[i]));
    if (character->locomotion != old->locomotion)
        write_field(world, actor, "locomotion", value_text(character->locomotion));
    if (character->health != old->health) {
        actor->entity.health = actor->entity.health / actor->entity.max_health * character->health;
        actor->entity.max_health = character->health;
    }
    if (character->team != old->team)
        actor->entity.team = character->team;
}

/* Swaps its pointers, and does not move it. */
static void rebind_parts(World *world, Actor *actor, const Content *old_content) {
    const Content *content = world->content;
    const Character *old = actor->character;
    actor->character = content_find(content->characters, old->name);
    actor->walker.resting = false; /* the ground may be gone */
    stance_find_locomotion(actor);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (actor->animator.slots[slot].serial)
            rebind_playback(content, &actor->animator.slots[slot]);
    rebind_weapons(world, actor, old);
    rebind_action(world, actor, &actor->loadout.unarmed_action, actor->character->unarmed_action);
    if (actor->controller.brain && actor->controller.brain->class_name == old->brain &&
        actor->character->brain)
        owner_rebind(world, actor->controller.brain, (Behaviour){actor->character->brain, NULL});
    input_rebind(&actor->controller.input, &old_content->controls, &content->controls);
    world->host->scripts->data_edited(world, &actor->entity, old->data, actor->character->data);
}

static void refit(World *world, Actor *actor, const Content *old_content) {
    take_edits(world, actor, content_find(old_content->characters, actor->character->name));
    Vec3 center = actor_center(actor);
    if (!actor->walker.grip &&
        query_trace(world, (Trace){MEETS_SOLIDS, center, center, .shape = actor_shape(actor)})
            .blocked)
        movement_teleport(world, actor, actor->entity.position);
}

static void start_or_stop_rules(World *world) {
    if (world->rules && !world->content->game.rules) {
        owner_stop(world, world->rules, -1, NULL, 0);
        owner_destroy(world, world->rules);
        world->rules = NULL;
    } else if (world->has_begun) {
        world_start_rules(world);
    }
}

bool world_rebind(World *world, const Content *content, Problems *problems) {
    const Level *old_level = world->level;
    const Level *level =
        world_level_is_content(world) ? content_find(content->levels, old_level->name) : NULL;
    if (level)
        placements_remove_lost(world, level);
    if (!check_world(world, content, problems))
        return false;
    Owner *outer = world_hold(world, NULL);
    for (int i = 0; i < world->actors.count; i++)
        for (int slot = 0; slot < SLOT_COUNT; slot++)
            close_lost_windows(world, content, &world->actors.items[i]->animator.slots[slot]);
    world_release(world, outer);
    if (!check_world(world, content, problems)) /* those hooks may have started anything */
        return false;

    actors_collect(world);
    objects_collect(world);
    history_clear(world);
    const Content *old = world->content;
    if (level)
        world->level = level;
    world->content = content;
    for (int i = 0; i < world->actors.count; i++)
        rebind_parts(world, world->actors.items[i], old);
    placements_rebind_objects(world, old, level ? old_level : NULL);
    for (int i = 0; i < world->actors.count; i++)
        refit(world, world->actors.items[i], old);
    for (int i = 0; i < MOST_PLAYERS; i++)
        input_rebind(&world->players[i].input, &old->controls, &content->controls);
    if (world->rules && content->game.rules)
        owner_rebind(world, world->rules, (Behaviour){content->game.rules, NULL});
    for (int i = 0, count = world->actors.count; i < count; i++) {
        Actor *actor = world->actors.items[i];
        follow_traits(world, actor, content_find(old->characters, actor->character->name));
    }
    for (int i = 0, count = world->objects.count; i < count; i++)
        object_resume(world, world->objects.items[i]);
    if (level)
        placements_follow(world, old_level);
    start_or_stop_rules(world);
    return true;
}
