#include "sim/data/input.h"
#include "sim/data/ticks.h"
#include <string.h>

void input_press(Input *input, int action) {
    input->next.pressed |= input_bit(action) & ~input->next.held;
    input->next.held |= input_bit(action);
}

void input_release(Input *input, int action) {
    input->next.released |= input_bit(action) & input->next.held;
    input->next.held &= ~input_bit(action);
}

void input_tap(Input *input, int action) {
    input_release(input, action);
    input_press(input, action);
    input_release(input, action);
}

void input_set_axis(Input *input, int axis, double value) {
    input->next.axes[axis] = (int16_t)round(clamp(value, -1, 1) * AXIS_STEPS);
}

void input_apply(Input *input, const InputFrame *frame) {
    InputState *next = &input->next;
    uint64_t pressed = frame->pressed | (frame->held & ~next->held);
    next->released |= ((next->held | pressed) & ~frame->held) | (next->held & pressed);
    next->pressed |= pressed;
    next->held = frame->held;
    for (int i = 0; i < MOST_AXES; i++)
        next->axes[i] = (int16_t)clamp(frame->axes[i], -AXIS_STEPS, AXIS_STEPS);
}

void input_latch(Input *input, int32_t clock) {
    input->now = input->next;
    input->next.pressed = input->next.released = 0;
    input->buffered |= input->now.pressed;
    for (uint64_t left = input->now.pressed; left; left &= left - 1)
        input->press_ticks[__builtin_ctzll(left)] = clock;
}

double input_axis(const Input *input, int axis) {
    return (double)input->now.axes[axis] / AXIS_STEPS;
}

int32_t input_held_ticks(const Input *input, int action, int32_t clock) {
    bool counts = (input->now.held | input->now.released) & input_bit(action);
    return counts ? clock - input->press_ticks[action] : 0;
}

static bool is_fresh(const Input *input, int action, double ticks, int32_t clock) {
    return clock - input->press_ticks[action] <= ticks + ROUNDING_TICKS;
}

bool input_any_buffered(const Input *input, double ticks, int32_t clock) {
    for (uint64_t left = input->buffered; left; left &= left - 1)
        if (is_fresh(input, __builtin_ctzll(left), ticks, clock))
            return true;
    return false;
}

bool input_consume(Input *input, int action, double ticks, int32_t clock) {
    if (!(input->buffered & input_bit(action)) || !is_fresh(input, action, ticks, clock))
        return false;
    input_clear(input, action);
    return true;
}

void input_clear(Input *input, int action) {
    input->buffered &= ~input_bit(action);
    input->now.pressed &= ~input_bit(action);
}

static uint64_t moved_bit(uint64_t mask, int from, int to) {
    return (mask >> from & 1) << to;
}

static void move_action(InputState *state, const InputState *old, int from, int to) {
    state->held |= moved_bit(old->held, from, to);
    state->pressed |= moved_bit(old->pressed, from, to);
    state->released |= moved_bit(old->released, from, to);
}

void input_rebind(Input *input, const Controls *old, const Controls *controls) {
    Input before = *input;
    memset(input, 0, sizeof *input);
    for (int to = 0; to < controls->action_count; to++) {
        int from = controls_find_action(old, controls->actions[to].name);
        if (from < 0)
            continue;
        move_action(&input->now, &before.now, from, to);
        move_action(&input->next, &before.next, from, to);
        input->buffered |= moved_bit(before.buffered, from, to);
        input->press_ticks[to] = before.press_ticks[from];
    }
    for (int to = 0; to < controls->axis_count; to++) {
        int from = controls_find_axis(old, controls->axes[to].name);
        if (from < 0)
            continue;
        input->now.axes[to] = before.now.axes[from];
        input->next.axes[to] = before.next.axes[from];
    }
}

static Hash hash_state(Hash hash, const InputState *state) {
    uint64_t masks[] = {state->held, state->pressed, state->released};
    return hash_bytes(hash_bytes(hash, masks, sizeof masks), state->axes, sizeof state->axes);
}

Hash input_hash(const Input *input) {
    return hash_state(hash_state(input->buffered, &input->now), &input->next);
}
