#include "tools/monkey/moves.h"
#include "sim/play/player.h"
#include <stdlib.h>

/* The bot turns a little on every tick, which would make a move of each. */
enum { TICKS_BETWEEN_AIMS = 10 };

/* A choice counts round a menu, so there are more of them than any has buttons. */
enum { TICKS_PER_CHOICE = 30, MOST_CHOICE = 1000, CHOICES_PER_LINE = 6 };

static int in_whole_degrees(int32_t steps) {
    return steps / AIM_STEPS_PER_DEGREE * AIM_STEPS_PER_DEGREE;
}

static void add_aim(Moves *moves, int tick, const InputFrame *frame, Move *last) {
    Move aim = {tick, MOVE_AIM, 0, in_whole_degrees(frame->yaw), in_whole_degrees(frame->pitch)};
    if (tick % TICKS_BETWEEN_AIMS == 0 && (aim.amount != last->amount || aim.pitch != last->pitch))
        list_push(&moves->list, *last = aim);
}

Moves moves_at_random(Bot *bot, const Controls *controls, double yaw, int ticks) {
    Moves moves = {.ticks = ticks};
    Actor aimer = {.controller.aim_yaw = yaw};
    InputFrame before = {0};
    Move last_aim = {0};
    Random chance = {~bot->random.state};
    for (int tick = 1; tick <= ticks; tick++) {
        InputFrame frame = bot_next(bot, controls, &aimer);
        aimer.controller.aim_yaw = (double)frame.yaw / AIM_STEPS_PER_DEGREE;
        aimer.controller.aim_pitch = (double)frame.pitch / AIM_STEPS_PER_DEGREE;
        for (int i = 0; i < controls->action_count; i++) {
            int held = frame.held & input_bit(i) ? bot->ticks_held[i] + 1 : 0;
            if (frame.pressed & input_bit(i))
                list_push(&moves.list, (Move){tick, MOVE_PRESS, i, .amount = held});
        }
        for (int i = 0; i < controls->axis_count; i++)
            if (frame.axes[i] != before.axes[i])
                list_push(&moves.list, (Move){tick, MOVE_AXIS, i, .amount = frame.axes[i]});
        add_aim(&moves, tick, &frame, &last_aim);
        if (random_below(&chance, TICKS_PER_CHOICE) == 0) {
            int choice = 1 + (int)random_below(&chance, MOST_CHOICE);
            list_push(&moves.list, (Move){tick, MOVE_CHOICE, .amount = choice});
        }
        before = frame;
    }
    return moves;
}

Moves moves_copy(const Moves *moves) {
    Moves copy = {.ticks = moves->ticks};
    for (int i = 0; i < moves->list.count; i++)
        list_push(&copy.list, moves->list.items[i]);
    return copy;
}

void moves_free(Moves *moves) {
    free(moves->list.items);
    *moves = (Moves){0};
}

void moves_cut(Moves *moves, int ticks) {
    moves->ticks = ticks < moves->ticks ? ticks : moves->ticks;
    while (moves->list.count > 0 && moves->list.items[moves->list.count - 1].tick > moves->ticks)
        moves->list.count--;
}

static const char *label_at(const ChoiceLabels *labels, int tick) {
    for (int i = 0; i < labels->count; i++)
        if (labels->items[i].tick == tick)
            return labels->items[i].lua;
    return NULL;
}

/* Shrinking may bring two to one tick, and then the later stands. */
void moves_put_choices(const Moves *moves, const ChoiceLabels *labels, FILE *out) {
    int count = 0;
    for (int i = 0; i < moves->list.count; i++) {
        const Move *move = &moves->list.items[i];
        if (move->kind != MOVE_CHOICE)
            continue;
        fputs(count == 0 ? "{ choices = { " : count % CHOICES_PER_LINE ? ", " : ",\n    ", out);
        const char *label = label_at(labels, move->tick);
        if (label)
            fprintf(out, "[%d] = %s", move->tick, label);
        else
            fprintf(out, "[%d] = %d", move->tick, move->amount);
        count++;
    }
    fputs(count ? " } }" : "", out);
}

void moves_add_to_log(const Moves *moves, double yaw, InputLog *log) {
    LogEntry entry = {ENTRY_INPUT, .input = {.present = 1, .driven = 1}};
    InputFrame *frame = &entry.input.frames[0];
    player_turn_frame(frame, yaw, 0);
    int release_ticks[MOST_ACTIONS] = {0};
    for (int tick = 1, next = 0; tick <= moves->ticks; tick++) {
        frame->pressed = frame->held = 0;
        for (; next < moves->list.count && moves->list.items[next].tick <= tick; next++) {
            const Move *move = &moves->list.items[next];
            if (move->kind == MOVE_PRESS) {
                frame->pressed |= input_bit(move->control);
                release_ticks[move->control] = tick + move->amount;
            } else if (move->kind == MOVE_AXIS) {
                frame->axes[move->control] = (int16_t)move->amount;
            } else if (move->kind == MOVE_AIM) {
                frame->yaw = move->amount;
                frame->pitch = move->pitch;
            }
        }
        for (int action = 0; action < MOST_ACTIONS; action++)
            frame->held |= tick < release_ticks[action] ? input_bit(action) : 0;
        input_log_add(log, &entry);
    }
}
