#include "tools/diff/journal/cast.h"
#include "sim/actor/actor.h"
#include "sim/world/object.h"
#include <stdlib.h>

static void add_role(Cast *cast, const World *world, EntityId id, const char *label) {
    Name kind = names_intern(world->content->names, label);
    int turn = 1;
    for (int i = 0; i < cast->count; i++)
        turn += cast->items[i].kind == kind;
    char *name = turn > 1 ? text_format("%s#%d", kind, turn) : text_copy(kind);
    list_push(cast, (Role){id, kind, names_intern(world->content->names, name)});
    free(name);
}

static int by_id(const void *a, const void *b) {
    EntityId first = ((const Role *)a)->id, second = ((const Role *)b)->id;
    return (first > second) - (first < second);
}

void cast_update(Cast *cast, const World *world) {
    int known = cast->count;
    EntityId last = known ? cast->items[known - 1].id : 0;
    for (int i = 0; i < world->actors.count; i++) {
        const Actor *actor = world->actors.items[i];
        if (actor->entity.id > last)
            add_role(cast, world, actor->entity.id, actor->character->name);
    }
    for (int i = 0; i < world->objects.count; i++) {
        const Object *object = world->objects.items[i];
        if (object->entity.id > last)
            add_role(cast, world, object->entity.id, object_label(object));
    }
    if (cast->count > known)
        qsort(cast->items + known, (size_t)(cast->count - known), sizeof(Role), by_id);
}

const char *cast_name(const Cast *cast, EntityId id) {
    const Role *role = cast->count ? bsearch(&(Role){.id = id}, cast->items, (size_t)cast->count,
                                             sizeof(Role), by_id)
                                   : NULL;
    return role ? role->name : "someone";
}

EntityId cast_find(const Cast *cast, const char *name) {
    for (int i = 0; name && i < cast->count; i++)
        if (strcmp(cast->items[i].name, name) == 0)
            return cast->items[i].id;
    return 0;
}

Cast cast_copy(const Cast *cast) {
    Cast copy = {0};
    for (int i = 0; i < cast->count; i++)
        list_push(&copy, cast->items[i]);
    return copy;
}
