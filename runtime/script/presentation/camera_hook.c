/* The table that `update_camera` edits. */
#include "script/presentation/presentation_keys.h"
#include "script/presentation/presentation_private.h"
#include "script/values/arguments.h"

#define KEY(member, key_type, ...)                                                                 \
    { .name = #member, .type = (key_type), .offset = offsetof(CameraShot, member), __VA_ARGS__ }
#define RANGE(member, low, high) KEY(member, KEY_NUMBER, .least = (low), .most = (high))

static const TableKey KEYS[] = {KEY(pivot, KEY_VECTOR),
                                RANGE(yaw, -LARGEST_NUMBER, LARGEST_NUMBER),
                                RANGE(pitch, -360, 360),
                                RANGE(arm_length, 0, 100000),
                                RANGE(shoulder, -10000, 10000),
                                RANGE(field_of_view, 1, 170),
                                RANGE(sensitivity, 0, 100),
                                RANGE(blend, 0, 60),
                                KEY(first_person, KEY_FLAG),
                                KEY(through_walls, KEY_FLAG),
                                KEY(position, KEY_VECTOR),
                                KEY(look_at, KEY_VECTOR),
                                {0}};

static void drop_unless(lua_State *L, bool is_set, const char *key) {
    if (is_set)
        return;
    lua_pushnil(L);
    lua_setfield(L, -2, key);
}

int camera_run_handler(lua_State *L) {
    CameraShot *shot = ((Presentation *)vm_host(L))->occasion.camera, edited = *shot;
    const char *handler = lua_touserdata(L, 3);
    lua_settop(L, 2);
    table_keys_push(L, KEYS, shot);
    drop_unless(L, shot->has_position, "position");
    drop_unless(L, shot->has_look_at, "look_at");
    lua_pushvalue(L, -1);
    lua_insert(L, 1);
    lua_call(L, 2, 0);
    table_keys_read(L, handler, KEYS, &edited);
    edited.has_position = table_keys_given(L, "position");
    edited.has_look_at = table_keys_given(L, "look_at");
    if (!vec3_in_world(edited.pivot) || !vec3_in_world(edited.position) ||
        !vec3_in_world(edited.look_at))
        raise_error(L, "%s: pivot, position and look_at must be within the world's 10 km", handler);
    *shot = edited;
    return 0;
}
