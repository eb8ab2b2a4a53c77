#include "timeline/log/bot.h"
#include "sim/play/player.h"

enum { TICKS_PER_PRESS = 12, LONGEST_HOLD = 70, LONGEST_COURSE = 80 };

static int pick(Bot *bot, int count) {
    return (int)random_below(&bot->random, (uint64_t)count);
}

/* Numbered actions, such as slot_1 to slot_9, share one chance between them. */
static int family_size(const Controls *controls, int action) {
    Name name = controls->actions[action].name;
    size_t stem = strcspn(name, "0123456789");
    int size = 0;
    for (int i = 0; name[stem] && i < controls->action_count; i++)
        size += strncmp(controls->actions[i].name, name, stem) == 0;
    return size ? size : 1;
}

static void press_something(Bot *bot, const Controls *controls) {
    int action;
    do
        action = pick(bot, controls->action_count);
    while (pick(bot, family_size(controls, action)) != 0);
    if (!bot->opens_menus && control_has_escape(&controls->actions[action]))
        return;
    bot->frame.pressed |= input_bit(action);
    bot->ticks_held[action] = pick(bot, 3) == 0 ? pick(bot, LONGEST_HOLD) : 0;
}

static void steer(Bot *bot, const Controls *controls) {
    bot->ticks_to_steer = 1 + pick(bot, LONGEST_COURSE);
    for (int axis = 0; axis < controls->axis_count; axis++) {
        bool partly = pick(bot, 5) == 0;
        int whole = (pick(bot, 3) - 1) * AXIS_STEPS;
        bot->frame.axes[axis] = (int16_t)(partly ? pick(bot, 2 * AXIS_STEPS) - AXIS_STEPS : whole);
    }
    bot->turn = pick(bot, 2) ? random_range(&bot->random, -3, 3) : 0;
    bot->tilt = random_range(&bot->random, -25, 10);
}

InputFrame bot_next(Bot *bot, const Controls *controls, const Actor *actor) {
    if (bot->ticks_to_steer-- == 0)
        steer(bot, controls);
    bot->frame.pressed = bot->frame.held = 0;
    if (controls->action_count > 0 && pick(bot, TICKS_PER_PRESS) == 0)
        press_something(bot, controls);
    for (int action = 0; action < controls->action_count; action++) {
        if (bot->ticks_held[action] > 0) {
            bot->ticks_held[action]--;
            bot->frame.held |= input_bit(action);
        }
    }
    InputFrame resting = player_resting_frame(actor);
    bot->frame.yaw = resting.yaw;
    bot->frame.pitch = resting.pitch;
    player_turn_frame(&bot->frame, bot->turn,
                      actor ? (bot->tilt - actor->controller.aim_pitch) / 20 : 0);
    return bot->frame;
}
