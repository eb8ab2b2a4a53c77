/* Poses a stand-in actor with the code that play uses, and shapes its blade as sim/combat/blade.c
   does. */
#include "tools/check/attack_reach.h"
#include "base/memory.h"
#include "sim/animation/root_motion.h"
#include "sim/animation/stance.h"
#include <stdlib.h>

enum { SAMPLES_A_FRAME = 8, MOST_SAMPLES = 512 };

static Box window_reach(const Actor *actor, const Playback *playback, const Window *window) {
    const Character *character = actor->character;
    Name socket = window->socket;
    Capsule blade = {.radius = window->radius};
    if (window->sweep == SWEEP_WEAPON) {
        if (!actor_weapon(actor))
            return BOX_EMPTY;
        const Attachment *attachment = &actor_weapon(actor)->type->attachment;
        socket = attachment->hand_socket;
        blade = (Capsule){attachment->shape_from, attachment->shape_to, attachment->shape_radius};
    }
    double scale = character->model.scale;
    int samples = (int)clamp(ceil((window->to - window->from) * SAMPLES_A_FRAME), 1, MOST_SAMPLES);
    Box box = BOX_EMPTY;
    for (int i = 0; i <= samples; i++) {
        double frame = lerp(window->from, window->to, (double)i / samples);
        Transform place = {{0, 0, character->movement[MOVEMENT_CAPSULE_HEIGHT] / 2}, QUAT_IDENTITY};
        stance_socket(actor, socket, playback, frame, &place);
        place.position =
            vec3_add(vec3_add(place.position, actor->entity.position),
                     root_motion_travel(&character->model, playback_section(playback), 0, frame));
        box = box_with(box, transform_point(place, vec3_scale(blade.from, scale)));
        box = box_with(box, transform_point(place, vec3_scale(blade.to, scale)));
    }
    return box_grown(box, blade.radius * scale);
}

Box attack_reach(AttackSweep attack, const Character *character) {
    Weapon weapon = {.type = attack.weapon}, *carried = &weapon;
    Actor actor = {.character = character, .animator.locomotion = character->locomotion};
    actor.loadout.weapons.items = &carried;
    actor.loadout.held = attack.weapon ? 0 : -1;
    actor.loadout.draw = attack.weapon ? DRAW_COMPLETE : DRAW_NONE;
    stance_find_locomotion(&actor);
    Playback *playback = &actor.animator.slots[attack.montage->slot];
    *playback = (Playback){.serial = 1, .montage = attack.montage, .section = attack.section};
    bool *seen = memory_alloc((size_t)attack.montage->section_count * sizeof *seen);
    Box box = BOX_EMPTY;
    while (playback->section >= 0 && !seen[playback->section]) {
        const Section *section = playback_section(playback);
        for (int i = 0; i < section->window_count; i++) {
            const Window *window = &section->windows[i];
            if (window->sweep != SWEEP_NONE &&
                (!attack.window || strcmp(attack.window, window->name) == 0))
                box = box_union(box, window_reach(&actor, playback, window));
        }
        actor.entity.position =
            vec3_add(actor.entity.position,
                     root_motion_travel(&character->model, section, 0, section->frames));
        seen[playback->section] = true;
        playback->section = section->next;
    }
    free(seen);
    return box;
}
