/* Three passes: refuse what cannot be carried over; close the windows that will not survive, while
   the old content still holds; then swap every pointer, with no script running. */
#include "sim/play/rebind.h"
#include "sim/animation/playback.h"
#include "sim/animation/stance.h"
#include "sim/combat/equip.h"
#include "sim/movement/movement.h"
#include "sim/play/placements.h"
#include "sim/play/play.h"
#include "sim/play/spawn.h"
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
    const Weapon *weapon = actor_weapon(actor);
    if (weapon && !carries(character, weapon->type->name)) {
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

static bool level_is_content(const World *world) {
    return world->level->name &&
           content_find(world->content->levels, world->level->name) == world->level;
}

static bool check_world(const World *world, const Content *content, Problems *problems) {
    size_t before = problems->reports;
    if (level_is_content(world) && !content_find(content->levels, world->level->name))
        problems_add(problems, "content/levels/%s.json: is gone, but it is being played",
                     world->level->name);
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->entity.removed)
            check_actor(content, world->actors.items[i], problems);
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

static Weapon rebound_weapon(World *world, Actor *actor, Weapon weapon, const WeaponType *type,
                             bool in_hand) {
    const Attachment *old = &weapon.type->attachment;
    if (weapon.socket == (in_hand ? old->hand_socket : old->holster_socket))
        weapon.socket = in_hand ? type->attachment.hand_socket : type->attachment.holster_socket;
    rebind_ammunition(&weapon, weapon.type->fire, type->fire);
    owner_rebind(world, weapon.equipment, type->equipment);
    rebind_action(world, actor, &weapon.action, type->action);
    weapon.type = type;
    return weapon;
}

static void rebind_weapons(World *world, Actor *actor, const Character *character) {
    __typeof__(actor->loadout.weapons) weapons = {0};
    int held = -1;
    for (int i = 0; i < actor->loadout.weapons.count; i++)
        if (!carries(character, actor->loadout.weapons.items[i].type->name))
            weapon_destroy(world, &actor->loadout.weapons.items[i]);
    for (int i = 0; i < character->weapon_count; i++) {
        const WeaponType *type = character->weapons[i];
        int old = weapon_find(actor, type->name);
        if (old >= 0 && old == actor->loadout.held)
            held = i;
        Weapon weapon = old < 0
                            ? weapon_create(world, actor, type)
                            : rebound_weapon(world, actor, actor->loadout.weapons.items[old], type,
                                             held == i && actor->loadout.draw >= DRAW_IN_HAND);
        arena_push(world->host->arena, &weapons, weapon);
    }
    arena_free_list(world->host->arena, &actor->loadout.weapons);
    actor->loadout.weapons = weapons;
    actor->loadout.held = held;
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
    if (character->health != old->health)
        actor->entity.health = actor->entity.health / old->health * character->health;
    if (character->team != old->team)
        actor->entity.team = character->team;
}

static void rebind_actor(World *world, Actor *actor, const Content *old_content) {
    const Content *content = world->content;
    const Character *old = actor->character;
    actor->character = content_find(content->characters, old->name);
    actor->walker.resting = false; /* the ground may be gone */
    stance_find_locomotion(actor);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (actor->animator.slots[slot].serial)
            rebind_playback(content, &actor->animator.slots[slot]);
    rebind_weapons(world, actor, actor->character);
    rebind_action(world, actor, &actor->loadout.unarmed_action, actor->character->unarmed_action);
    if (actor->controller.brain && actor->controller.brain->class_name == old->brain &&
        actor->character->brain)
        owner_rebind(world, actor->controller.brain, (Behaviour){actor->character->brain, NULL});
    input_rebind(&actor->controller.input, &old_content->controls, &content->controls);
    take_edits(world, actor, old);
    world->host->scripts->actor_changed(world, actor, old);

    Vec3 center = actor_center(actor);
    if (query_trace(world, (Trace){MEETS_SOLIDS, center, center, .shape = actor_shape(actor)})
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
        level_is_content(world) ? content_find(content->levels, old_level->name) : NULL;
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
    const Content *old = world->content;
    if (level)
        world->level = level;
    world->content = content;
    for (int i = 0; i < world->actors.count; i++)
        rebind_actor(world, world->actors.items[i], old);
    if (world->rules && content->game.rules)
        owner_rebind(world, world->rules, (Behaviour){content->game.rules, NULL});
    if (level)
        placements_follow(world, old_level);
    start_or_stop_rules(world);
    return true;
}
