#include "sim/animation/grip.h"
#include "sim/animation/stance.h"
#include "sim/movement/movement.h"
#include "sim/world/query.h"
#include <assert.h>

/* The longest chain of actors that hangs from this one, with itself. */
static int chain_below(const World *world, const Actor *actor) {
    int longest = 0;
    for (int i = 0; i < actor->walker.carried_count; i++) {
        int length = chain_below(world, actor_find(world, actor->walker.carried[i]));
        longest = length > longest ? length : longest;
    }
    return longest + 1;
}

const char *grip_refusal(const World *world, const Actor *carrier, const Actor *carried) {
    assert(carrier && carried);
    int depth = 0;
    for (const Actor *above = carrier; above; above = actor_carrier(above), depth++)
        if (above == carried)
            return "cannot carry itself, or an actor that carries it";
    if (depth + chain_below(world, carried) > DEEPEST_GRIP)
        return "would make a chain of more than 8 actors that carry one another, which is the "
               "limit";
    if (carrier->walker.carried_count == MOST_CARRIED_ACTORS && actor_carrier(carried) != carrier)
        return "already carries 4 actors, which is the limit";
    return carried->entity.removing ? "cannot carry an actor that is being removed" : NULL;
}

/* One that something else has put elsewhere jumps back. */
static void follow(World *world, Grip *grip, bool jumps) {
    jumps |= !vec3_equal(grip->carried->entity.position, grip->place);
    const Actor *carrier = actor_carrier(grip->carried);
    Transform socket;
    bool has_socket = stance_socket_in_world(carrier, grip->socket, &socket);
    assert(has_socket);
    Transform place = transform_mul(socket, transform_upright(grip->offset, grip->yaw));
    grip->carried->entity.yaw = wrap_degrees(carrier->entity.yaw + grip->yaw);
    grip->carried->walker.grip_rotation = place.rotation;
    movement_hold_at(world, grip->carried, place.position);
    grip->place = grip->carried->entity.position;
    if (jumps)
        movement_forget_way(grip->carried);
}

static void let_go(World *world, Owned *owned) {
    Actor *carried = ((Grip *)owned)->carried, *carrier = actor_carrier(carried);
    Walker *walker = &carrier->walker;
    int index = 0;
    while (walker->carried[index] != carried->entity.id)
        index++;
    walker->carried[index] = walker->carried[--walker->carried_count];
    carried->walker.grip = NULL;
    world->grip_count--;
    Shape shape = actor_shape(carried);
    Hit wall = query_trace(
        world, (Trace){MEETS_SOLIDS, actor_center(carrier), actor_center(carried),
                       .shape = {lesser(shape.radius, actor_shape(carrier).radius) / 2, 0}});
    if (wall.blocked)
        movement_hold_at(world, carried, vec3_raised(wall.location, -shape.half_height));
    movement_settle(world, carried);
    /* It has just left the floor that its carrier rides, and so keeps that one's speed. */
    while (actor_carrier(carrier))
        carrier = actor_carrier(carrier);
    if (!carried->walker.on_ground)
        carried->walker.floor = carrier->walker.floor;
}

void grip_begin(World *world, Grip *grip, Owner *owner, ScriptRef script) {
    Actor *carried = grip->carried, *carrier = actor_of(owner->entity);
    assert(!grip_refusal(world, carrier, carried));
    if (carried->walker.grip)
        owned_end(world, &carried->walker.grip->owned);
    owned_begin(&grip->owned, let_go, owner, script);
    carrier->walker.carried[carrier->walker.carried_count++] = carried->entity.id;
    carried->walker.grip = grip;
    world->grip_count++;
    movement_set_velocity(carried, (Vec3){0, 0, 0});
    follow(world, grip, true);
    grips_take_along(world, carried);
}

/* A carrier goes before what it carries. */
static void follow_below(World *world, const Actor *carrier, bool jumps) {
    for (int i = 0; i < carrier->walker.carried_count; i++) {
        const Actor *carried = actor_find(world, carrier->walker.carried[i]);
        follow(world, carried->walker.grip, jumps);
        follow_below(world, carried, jumps);
    }
}

void grips_follow(World *world) {
    for (int i = 0; world->grip_count > 0 && i < world->actors.count; i++)
        if (!world->actors.items[i]->walker.grip)
            follow_below(world, world->actors.items[i], false);
}

void grips_take_along(World *world, const Actor *carrier) {
    follow_below(world, carrier, true);
}
