/* An equipment or an action follows its content to a new class, and so does whatever content named
   and no longer does. The rest have only their name to go by. */
#include "script/bind/bindings.h"
#include "sim/world/object.h"

static void check_owner(lua_State *L, const Owner *owner, const char *label, Problems *problems) {
    if (!owner || !owner->running)
        return;
    if (classes_push(L, class_kind_name(owner->kind), owner->class_name))
        lua_pop(L, 1);
    else
        problems_add(problems, "scripts: %s(\"%s\") is gone, but %s %u (%s) is using it",
                     class_kind_name(owner->kind), owner->class_name, owner->entity->kind->noun,
                     owner->entity->id, label);
}

static void check_actor_classes(lua_State *L, const Actor *actor, const Content *content,
                                Problems *problems) {
    const Controller *controller = &actor->controller;
    const Character *old = actor->character,
                    *character = content_find(content->characters, old->name);
    check_owner(L, controller->state, old->name, problems);
    if (!(controller->brain && controller->brain->class_name == old->brain && character &&
          character->brain))
        check_owner(L, controller->brain, old->name, problems);
    for (int i = 0; i < controller->traits.count; i++)
        if (!character_has_trait(old, controller->traits.items[i]->class_name))
            check_owner(L, controller->traits.items[i], old->name, problems);
}

void classes_check_in_use(lua_State *L, const World *world, const Content *content,
                          Problems *problems) {
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->entity.removed)
            check_actor_classes(L, world->actors.items[i], content, problems);
    for (int i = 0; i < world->objects.count; i++) {
        const Object *object = world->objects.items[i];
        if (object->entry.class_name && !object->follows_level)
            check_owner(L, object->owner, object_label(object), problems);
    }
}
