#include "sim/play/player.h"
#include "sim/play/spawn.h"
#include "sim/world/dispatch.h"
#include <stdio.h>

void player_possess(World *world, int player, Actor *actor) {
    Actor *old = actor_find(world, world->players[player].actor);
    if (old && old != actor)
        input_apply(&old->controller.input, &(InputFrame){0}); /* or it would run on for ever */
    int rival = actor ? actor_player(world, actor) : -1;
    if (rival >= 0)
        world->players[rival].actor = 0;
    world->players[player].actor = actor ? actor->entity.id : 0;
}

Placement players_start(const World *world) {
    const Level *level = world->level;
    const Marker *marker = world->start_marker ? content_search(level->markers, level->marker_count,
                                                                sizeof *marker, world->start_marker)
                                               : NULL;
    return (Placement){.position = marker ? marker->position : level->start_position,
                       .yaw = marker ? marker->yaw : level->start_yaw,
                       .brainless = true};
}

static void join(World *world, int player) {
    Placement placement = players_start(world);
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

static double in_degrees(int32_t steps) {
    return (double)steps / AIM_STEPS_PER_DEGREE;
}

/* A first look has none before it. At the start of play it is an aim; but after a load, one that
   was sent from the last level must not turn the new actor. */
static InputFrame wanted_aim(const World *world, const Player *player, const InputFrame *frame) {
    if (!frame->is_look || (!player->has_look && world->start_tick == 0))
        return *frame;
    InputFrame aim = player_resting_frame(actor_find(world, player->actor));
    if (player->has_look)
        player_turn_frame(&aim, in_degrees(frame->yaw - player->look_yaw),
                          wrap_degrees(in_degrees(frame->pitch - player->look_pitch)));
    return aim;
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
        InputFrame aim = wanted_aim(world, player, frame);
        player->has_look = is_driven;
        player->look_yaw = frame->yaw;
        player->look_pitch = frame->pitch;
        bool lags = is_driven && world->content->game.network.others == OTHERS_DELAYED;
        player->delay = lags ? frame->delay : 0;
        player->age = lags ? frame->age : 0;
        Actor *actor = is_driven && !world->paused ? actor_find(world, player->actor) : NULL;
        if (!actor)
            continue;
        input_apply(&actor->controller.input, frame);
        if (actor->controller.look_locked)
            continue;
        actor->controller.aim_yaw = wrap_degrees(in_degrees(aim.yaw));
        actor->controller.aim_pitch = clamp(in_degrees(aim.pitch), -MOST_PITCH, MOST_PITCH);
    }
}

const char *player_name(const World *world, int player) {
    static const char *const numbered[MOST_PLAYERS] = {
        "Player 1",  "Player 2",  "Player 3",  "Player 4",  "Player 5",  "Player 6",
        "Player 7",  "Player 8",  "Player 9",  "Player 10", "Player 11", "Player 12",
        "Player 13", "Player 14", "Player 15", "Player 16"};
    return world->players[player].name[0] ? world->players[player].name : numbered[player];
}

void player_set_name(World *world, int player, const char *name) {
    snprintf(world->players[player].name, sizeof world->players[player].name, "%s", name);
}

static const char *keep_text(World *world, const char *text) {
    return memcpy(arena_alloc(world->host->arena, strlen(text) + 1), text, strlen(text) + 1);
}

void player_send(World *world, const Command *command) {
    Command kept = {command->player, keep_text(world, command->name),
                    keep_text(world, command->fields)};
    arena_push(world->host->arena, &world->commands, kept);
}

static void deliver(World *world, const Command *command) {
    Owner *outer = world_hold(world, world->rules);
    world_emit(world, "command", world->players[command->player].actor,
               VALUE_FIELDS({"player", value_integer(command->player + 1)},
                            {"name", value_text(command->name)}));
    if (world->rules)
        world->host->scripts->command_given(world, world->rules, command);
    world_release(world, outer);
}

void players_deliver_commands(World *world) {
    for (int i = 0; i < world->commands.count; i++) {
        Command command = world->commands.items[i];
        if (world->players[command.player].present)
            deliver(world, &command);
        arena_free(world->host->arena, (char *)command.name, strlen(command.name) + 1);
        arena_free(world->host->arena, (char *)command.fields, strlen(command.fields) + 1);
    }
    world->commands.count = 0;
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

static int32_t wrap_steps(int32_t steps) {
    return (int32_t)round(wrap_degrees(in_degrees(steps)) * AIM_STEPS_PER_DEGREE);
}

InputFrame player_look_frame(const World *world, int player, InputFrame frame) {
    const Player *looker = &world->players[player];
    InputFrame resting = player_resting_frame(actor_find(world, looker->actor));
    frame.is_look = true;
    if (looker->has_look || world->start_tick > 0) {
        frame.yaw = wrap_steps(looker->look_yaw + frame.yaw - resting.yaw);
        frame.pitch = wrap_steps(looker->look_pitch + frame.pitch - resting.pitch);
    }
    return frame;
}
