#include "sim/animation/hurtbox.h"
#include "sim/animation/stance.h"

void hurtboxes_place(const Actor *actor, Capsule placed[MOST_HURTBOXES]) {
    const Character *character = actor->character;
    double scale = character->model.scale;
    Transform frame = actor_frame(actor);
    Pose pose;
    if (character->hurtbox_count > 0)
        stance_pose(actor, NULL, 0, &pose);
    for (int i = 0; i < character->hurtbox_count; i++) {
        Capsule capsule = character->hurtboxes[i].capsule;
        Transform bone = pose.bones[character->hurtboxes[i].bone];
        placed[i] = (Capsule){
            transform_point(frame, vec3_scale(transform_point(bone, capsule.from), scale)),
            transform_point(frame, vec3_scale(transform_point(bone, capsule.to), scale)),
            capsule.radius * scale};
    }
}

int hurtboxes_near(const void *entity, Capsule probe, Capsule placed[MOST_HURTBOXES]) {
    const Entity *actor = entity;
    const Character *character = actor_of(actor)->character;
    if (character->hurtbox_count == 0)
        return -1;
    if (vec3_distance(capsule_nearest(probe, actor->position), actor->position) >
        character->hurtbox_reach + probe.radius)
        return 0;
    hurtboxes_place(actor_of(actor), placed);
    return character->hurtbox_count;
}

const Hurtbox *hurtbox_of_hit(const World *world, const Hit *hit) {
    const Actor *actor = hit->part ? actor_find(world, hit->body) : NULL;
    return actor ? &actor->character->hurtboxes[hit->part - 1] : NULL;
}

Value hurtbox_part(const World *world, const Hit *hit) {
    const Hurtbox *hurtbox = hurtbox_of_hit(world, hit);
    return value_text(hurtbox ? hurtbox->name : NULL);
}
