#include "sim/world/object.h"
#include "sim/world/world.h"

Object *object_find(const World *world, EntityId id) {
    return object_of(
        entity_search((Entity *const *)world->objects.items, world->objects.count, id));
}

int object_name_index(const World *world, const char *name) {
    int low = 0, high = world->named_objects.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(world->named_objects.items[middle]->entry.name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Object *object_named(const World *world, const char *name) {
    int index = object_name_index(world, name);
    Object *object = index < world->named_objects.count ? world->named_objects.items[index] : NULL;
    return object && strcmp(object->entry.name, name) == 0 ? object : NULL;
}

const char *object_label(const Object *object) {
    const ObjectEntry *form = &object->form;
    return form->name         ? form->name
           : form->type       ? form->type
           : form->class_name ? form->class_name
                              : "unnamed";
}

void object_wake(World *world, Object *object) {
    object->may_update = true;
    if (object->awake)
        return;
    object->awake = true;
    arena_push(world->host->arena, &world->awake_objects, object);
}

static SolidForm placed(SolidForm form, Vec3 position, double yaw) {
    bool is_on_axis = form.center.x == 0 && form.center.y == 0; /* as most are: no sine is needed */
    form.center = vec3_add(position, is_on_axis ? form.center : vec3_turned(form.center, yaw));
    form.yaw += yaw;
    return form;
}

VolumeForm object_solid_at(const Object *object, Vec3 position, double yaw) {
    return (VolumeForm){placed(object->form.solid.form, position, yaw), 0};
}

VolumeForm object_trigger_at(const Object *object, Vec3 position, double yaw) {
    const Trigger *trigger = &object->form.trigger;
    SolidForm box = {SOLID_BOX, trigger->center, trigger->size, .yaw = trigger->yaw};
    return (VolumeForm){placed(box, position, yaw), trigger->radius};
}
