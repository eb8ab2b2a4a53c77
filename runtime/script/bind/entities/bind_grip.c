/* self:carry. A grip lives inside its handle. */
#include "script/bind/bindings.h"
#include "sim/animation/grip.h"

int owner_carry(lua_State *L) {
    Owner *owner = check_actor_owner(L);
    const Actor *carrier = actor_of(owner->entity);
    lua_settop(L, 4);
    Grip start = {.carried = check_actor(L, 2), .socket = check_socket(L, 3, carrier)};
    check_options(L, 4, "carry", (const char *[]){"offset", "yaw", NULL});
    start.offset = option_vector(L, 4, "offset", (Vec3){0, 0, 0});
    start.yaw = wrap_degrees(option_number(L, 4, "yaw", 0, -LARGEST_NUMBER, LARGEST_NUMBER));
    const char *refusal = grip_refusal(script_of(L)->world, carrier, start.carried);
    if (refusal)
        raise_error(L, "actor %u %s", carrier->entity.id, refusal);
    Grip *grip = userdata_push(L, USERDATA_GRIP, sizeof *grip, 0, 0);
    *grip = start;
    grip_begin(script_of(L)->world, grip, owner, keep_value(L, -1));
    return 1;
}
