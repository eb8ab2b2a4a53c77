#include "sim/play/player.h"
#include "sim/play/spawn.h"
#include "sim/world/dispatch.h"

void player_possess(World *world, int player, Actor *actor) {
    Actor *old = actor_find(world, world->players[player].actor);
    if (old && old != actor)
        input_apply(&old->controller.input, &(InputFrame){0}); /* or it would run on for ever */
    int rival = actor ? actor_player(world, actor) : -1;
    if (rival >= 0)
        world->players[rival].actor = 0;
    world->players[player].actor = actor ? actor->entity.id : 0;
}

static void join(World *world, int player) {
    Placement placement = {.position = world->level->start_position,
                           .yaw = world->level->start_yaw,
                           .brainless = true};
    world->players[player].present = true;
    Actor *actor = actor_spawn(world, world->content->game.player, &placement);
    if (actor && !actor->entity.removed)
        player_possess(world, player, actor);
    world_emit(world, "player_joined", world->players[player].actor,
               VALUE_FIELDS({"player", value_integer(player + 1)}));
}

static void leave(World *world, int player) {
    Actor *actor = actor_find(world, world->players[player].actor);
    world_emit(world, "player_left", world->players[player].actor,
               VALUE_FIELDS({"player", value_integer(player + 1)}));
    if (actor)
        actor_remove(world, actor);
    world->players[player] = (Player){0};
}

void players_set_present(World *world, uint16_t present) {
    for (int i = 0; i < MOST_PLAYERS; i++) {
        if (world->players[i].present == (present >> i & 1))
            continue;
        Owner *outer = world_hold(world, NULL);
        (world->players[i].present ? leave : join)(world, i);
        world_release(world, outer);
    }
}

void players_drive(World *world, const TickInput *input) {
    for (int i = 0; i < MOST_PLAYERS; i++) {
        Player *player = &world->players[i];
        const InputFrame *frame = &input->frames[i];
        bool is_driven = input->driven >> i & 1;
        if (!player->present)
            continue;
        if (is_driven)
            input_apply(&player->input, frame);
        input_latch(&player->input, (int32_t)world->tick);
        Actor *actor = is_driven && !world->paused ? actor_find(world, player->actor) : NULL;
        if (!actor)
            continue;
        input_apply(&actor->controller.input, frame);
        if (actor->controller.look_locked)
            continue;
        actor->controller.aim_yaw = wrap_degrees((double)frame->yaw / AIM_STEPS_PER_DEGREE);
        actor->controller.aim_pitch =
            clamp((double)frame->pitch / AIM_STEPS_PER_DEGREE, -MOST_PITCH, MOST_PITCH);
    }
}

InputFrame player_resting_frame(const Actor *actor) {
    InputFrame frame = {0};
    if (actor)
        player_turn_frame(&frame, actor->controller.aim_yaw, actor->controller.aim_pitch);
    return frame;
}

void player_turn_frame(InputFrame *frame, double yaw, double pitch) {
    yaw = wrap_degrees((double)frame->yaw / AIM_STEPS_PER_DEGREE + yaw);
    pitch = clamp((double)frame->pitch / AIM_STEPS_PER_DEGREE + pitch, -MOST_PITCH, MOST_PITCH);
    frame->yaw = (int32_t)round(yaw * AIM_STEPS_PER_DEGREE);
    frame->pitch = (int32_t)round(pitch * AIM_STEPS_PER_DEGREE);
}
