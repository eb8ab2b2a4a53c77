/* An arc is cut until each piece is nearly straight. Along a piece the blade then goes forward by
   no more than its gap to the target, so it cannot step over one, however thin. */
#include "sim/combat/blade.h"
#include "sim/animation/hurtbox.h"
#include "sim/animation/playback.h"
#include "sim/animation/stance.h"
#include "sim/combat/touch.h"
#include "sim/sight/sight.h"
#include "sim/world/dispatch.h"

#define LONGEST_PIECE 12.0 /* cm that either end of the blade moves */
#define MOST_PIECE_FRAMES 0.5
#define MOST_PIECE_DEGREES 45.0
#define SHORTEST_ADVANCE 0.05 /* cm */
enum { MOST_CUTS = 7, MOST_PIECES = 4096 };

typedef struct {
    Vec3 from, to;
} Blade;

typedef struct {
    Owner *owner;
    const Entity *target;
    Name montage, window, weapon, part;
    Vec3 point, normal;
} Strike;

typedef LIST(Strike) Strikes;

/* One window's sweep over one stretch of its montage; a `share` runs from 0 to 1 along that. */
typedef struct {
    World *world;
    Playback *playback;
    Actor *actor;
    int window;
    Name socket;
    Blade shape; /* in the socket's frame */
    double radius;
    Strikes *strikes;
} Swing;

static Blade blade_at(const Swing *swing, double share) {
    const Playback *playback = swing->playback;
    const Actor *actor = swing->actor;
    /* An actor with no such socket swings from its middle, so that a bare capsule can fight. */
    Transform socket = {vec3_sub(actor_center(actor), actor->entity.position), QUAT_IDENTITY};
    stance_socket(actor, swing->socket, playback,
                  lerp(playback->swept_frame, playback->frame, share), &socket);
    double yaw =
        playback->swept_yaw + wrap_degrees(actor->entity.yaw - playback->swept_yaw) * share;
    Transform place = transform_mul(
        transform_upright(vec3_lerp(playback->swept_position, actor->entity.position, share), yaw),
        socket);
    return (Blade){transform_point(place, swing->shape.from),
                   transform_point(place, swing->shape.to)};
}

static bool already_struck(const Swing *swing, EntityId target) {
    for (int i = 0; i < swing->playback->struck.count; i++) {
        Struck struck = swing->playback->struck.items[i];
        if (struck.window == swing->window && struck.target == target)
            return true;
    }
    return false;
}

static bool wall_between(const Swing *swing, const Entity *target, Vec3 point) {
    const Actor *actor = swing->actor;
    Vec3 from = actor_center(actor);
    from.z = clamp(point.z, from.z, greater(from.z, actor_eye(actor).z));
    return query_trace(swing->world, (Trace){MEETS_SOLIDS, from, point, .ignored = &target->id,
                                             .ignored_count = 1})
        .blocked;
}

static void record(const Swing *swing, Touch touch) {
    Playback *playback = swing->playback;
    const Weapon *weapon = actor_weapon(swing->actor);
    Arena *arena = swing->world->host->arena;
    arena_push(arena, &playback->struck, (Struck){swing->window, touch.target->id});
    arena_push(arena, swing->strikes,
               (Strike){playback->owner, entity_find(swing->world, touch.target->id),
                        playback->montage->name,
                        playback_section(playback)->windows[swing->window].name,
                        weapon ? weapon->type->name : NULL, touch.part, touch.point, touch.normal});
}

static Capsule blade_between(const Swing *swing, Blade start, Blade end, double share) {
    return (Capsule){vec3_lerp(start.from, end.from, share), vec3_lerp(start.to, end.to, share),
                     swing->radius};
}

static void strike_actor(const Swing *swing, Blade start, Blade end, double travel,
                         const Actor *target) {
    Capsule hurtboxes[MOST_HURTBOXES];
    int count =
        hurtboxes_near(target, (Capsule){start.from, start.to, swing->radius + travel}, hurtboxes);
    for (double along = 0; count != 0;) {
        Touch touch = touch_actor(blade_between(swing, start, end, travel > 0 ? along / travel : 0),
                                  target, hurtboxes, count);
        bool touches = touch.gap < -TRACE_TOUCH;
        if (touches && !wall_between(swing, &target->entity, touch.point)) {
            record(swing, touch);
            return;
        }
        if (along >= travel)
            return;
        along =
            lesser(travel, along + (touches ? travel / 4 : greater(touch.gap, SHORTEST_ADVANCE)));
    }
}

/* A solid gives no gap to go by, so the blade goes forward by no more than its own thickness. */
static void strike_object(const Swing *swing, Blade start, Blade end, double travel,
                          const Object *target) {
    int steps = (int)clamp(ceil(travel / greater(swing->radius, 1)), 1, MOST_PIECES);
    for (int step = 0; step <= steps; step++) {
        Capsule blade = blade_between(swing, start, end, (double)step / steps);
        Hit hit =
            trace_volume(target->collider.volume, (Shape){blade.radius, 0}, blade.from, blade.to);
        if (hit.blocked && !wall_between(swing, &target->entity, hit.impact_point)) {
            record(swing, (Touch){&target->entity, 0, hit.impact_point, hit.impact_normal, NULL});
            return;
        }
    }
}

static void strike_objects(const Swing *swing, Blade start, Blade end, double travel) {
    Box box = box_grown(box_with((Box){start.from, start.from}, start.to), swing->radius + travel);
    Entities nearby = query_objects_in(swing->world, box);
    for (int i = 0; i < nearby.count; i++)
        if (nearby.items[i]->max_health > 0 && !already_struck(swing, nearby.items[i]->id))
            strike_object(swing, start, end, travel, object_of(nearby.items[i]));
    arena_free_list(swing->world->host->arena, &nearby);
}

static void strike_actors(const Swing *swing, Blade start, Blade end, double travel) {
    double reach = vec3_distance(start.from, start.to) / 2 + swing->radius + travel +
                   swing->world->content->hurtbox_reach;
    EntityId nearby[MOST_ACTORS];
    int count = query_actors(swing->world, (Shape){reach, reach},
                             vec3_lerp(start.from, start.to, 0.5), nearby, MOST_ACTORS);
    for (int i = 0; i < count; i++)
        if (nearby[i] != swing->actor->entity.id && !already_struck(swing, nearby[i]))
            strike_actor(swing, start, end, travel, actor_find(swing->world, nearby[i]));
}

/* The index of bodies knows only the present. */
static void strike_actors_as_seen(const Swing *swing, Sight sight, Blade start, Blade end,
                                  double travel) {
    Capsule probe = {start.from, start.to, swing->radius + travel};
    for (int i = 0; i < swing->world->actors.count; i++) {
        RecalledActor room;
        const Actor *target = swing->world->actors.items[i];
        if (target != swing->actor && !already_struck(swing, target->entity.id) &&
            (target = sight_target(sight, target, probe, &room)))
            strike_actor(swing, start, end, travel, target);
    }
}

static void sweep_straight(const Swing *swing, Blade start, Blade end, double travel) {
    swing->world->host->scripts->check_time(swing->world);
    DebugDraw *debug = &swing->world->host->debug;
    if (debug_wanted(debug, "sweeps"))
        debug_add(debug,
                  (DebugMark){end.from, end.to, swing->radius, {1, 0.6F, 0.1F, 1}, .seconds = 0.5});
    Sight sight = sight_of_attacker(swing->world, &swing->actor->entity);
    if (sight.lag > 0)
        strike_actors_as_seen(swing, sight, start, end, travel);
    else
        strike_actors(swing, start, end, travel);
    strike_objects(swing, start, end, travel);
}

static void sweep_piece(const Swing *swing, double from, Blade start, double to, Blade end,
                        int cuts) {
    double travel = greater(vec3_distance(start.from, end.from), vec3_distance(start.to, end.to));
    if (travel <= LONGEST_PIECE || cuts == MOST_CUTS) {
        sweep_straight(swing, start, end, travel);
        return;
    }
    double middle = (from + to) / 2;
    Blade between = blade_at(swing, middle);
    sweep_piece(swing, from, start, middle, between, cuts + 1);
    sweep_piece(swing, middle, between, to, end, cuts + 1);
}

/* False for a "weapon" window with nothing in hand. */
static bool choose_shape(Swing *swing) {
    const Window *window = &playback_section(swing->playback)->windows[swing->window];
    double scale = swing->actor->character->model.scale;
    if (window->sweep == SWEEP_SOCKET) {
        swing->socket = window->socket;
        swing->radius = window->radius * scale;
        return true;
    }
    if (swing->actor->loadout.draw < DRAW_IN_HAND)
        return false;
    const Attachment *attachment = &actor_weapon(swing->actor)->type->attachment;
    swing->socket = attachment->hand_socket;
    swing->shape =
        (Blade){vec3_scale(attachment->shape_from, scale), vec3_scale(attachment->shape_to, scale)};
    swing->radius = attachment->shape_radius * scale;
    return true;
}

static void sweep_window(Swing swing) {
    if (!choose_shape(&swing))
        return;
    const Playback *playback = swing.playback;
    double by_time = (playback->frame - playback->swept_frame) / MOST_PIECE_FRAMES;
    double by_turn =
        fabs(wrap_degrees(swing.actor->entity.yaw - playback->swept_yaw)) / MOST_PIECE_DEGREES;
    int pieces = (int)clamp(ceil(greater(by_time, by_turn)), 1, MOST_PIECES);
    Blade start = blade_at(&swing, 0);
    for (int i = 1; i <= pieces; i++) {
        Blade end = blade_at(&swing, (double)i / pieces);
        sweep_piece(&swing, (double)(i - 1) / pieces, start, (double)i / pieces, end, 0);
        start = end;
    }
}

static void gather(World *world, Actor *actor, Playback *playback, Strikes *strikes) {
    for (uint32_t left = playback_sweeping(playback); left; left &= left - 1)
        sweep_window((Swing){world, playback, actor, __builtin_ctz(left), .strikes = strikes});
    playback->swept_frame = playback->frame;
    playback->swept_position = actor->entity.position;
    playback->swept_yaw = actor->entity.yaw;
}

static void deliver(World *world, const Strike *strike) {
    if (!strike->owner->running || strike->target->removed)
        return;
    Value hit = VALUE_FIELDS(
        {"target", entity_value(strike->target)}, {"point", value_vector(strike->point)},
        {"normal", value_vector(strike->normal)}, {"window", value_text(strike->window)},
        {"montage", value_text(strike->montage)}, {"weapon", value_text(strike->weapon)},
        {"part", value_text(strike->part)}, {"object", entity_object_value(strike->target)});
    world_emit(world, "hit", strike->owner->entity->id, hit);
    world_call(world, strike->owner, HOOK_ON_HIT, &hit, 1);
}

void sweeps_run(World *world) {
    Strikes strikes = {0};
    for (int i = 0; i < world->actors.count; i++) {
        Actor *actor = world->actors.items[i];
        for (int slot = 0; slot < SLOT_COUNT && actor->animator.playing && !actor->entity.frozen;
             slot++)
            if (actor->animator.slots[slot].open_windows)
                gather(world, actor, &actor->animator.slots[slot], &strikes);
    }
    Owner *outer = world_hold(world, NULL);
    for (int i = 0; i < strikes.count; i++)
        deliver(world, &strikes.items[i]);
    arena_free_list(world->host->arena, &strikes);
    world_release(world, outer);
}
