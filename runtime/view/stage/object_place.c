#include "view/stage/object_place.h"
#include "content/rig/skin.h"

#define SMALL_BOX 40.0

double object_turn(const Object *object) {
    return wrap_degrees(object->entity.yaw - object->entity.previous_yaw);
}

static double yaw_at(const Object *object, double blend) {
    return object->entity.previous_yaw + object_turn(object) * blend;
}

Transform object_place(const Object *object, double blend) {
    const Entity *entity = &object->entity;
    return transform_upright(vec3_lerp(entity->previous_position, entity->position, blend),
                             yaw_at(object, blend));
}

Vec3 object_carry(const Object *object, Vec3 point) {
    Vec3 offset = vec3_sub(point, object->entity.previous_position);
    return vec3_add(object->entity.position, vec3_turned(offset, object_turn(object)));
}

static SolidForm box_about(const Skin *skin, Vec3 origin, double yaw) {
    Vec3 middle = vec3_turned(vec3_scale(box_center(skin->box), skin->scale), yaw);
    return (SolidForm){SOLID_BOX, vec3_add(origin, middle),
                       vec3_scale(box_size(skin->box), skin->scale), .yaw = yaw};
}

SolidForm object_outline(const Object *object, double blend) {
    const ObjectEntry *form = &object->form;
    Vec3 position = object_place(object, blend).position;
    double yaw = yaw_at(object, blend);
    if (form->has_solid) {
        SolidForm solid = object_solid_at(object, position, yaw).solid;
        return form->solid.skin ? box_about(form->solid.skin, solid.center, solid.yaw) : solid;
    }
    if (form->skin)
        return box_about(form->skin, position, yaw);
    if (!form->has_trigger)
        return (SolidForm){SOLID_BOX,
                           vec3_raised(position, SMALL_BOX / 2),
                           {SMALL_BOX, SMALL_BOX, SMALL_BOX},
                           .yaw = yaw};
    VolumeForm trigger = object_trigger_at(object, position, yaw);
    if (trigger.radius > 0)
        trigger.solid.size = vec3_scale((Vec3){2, 2, 2}, trigger.radius);
    return trigger.solid;
}
