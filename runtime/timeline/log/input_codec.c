#include "timeline/log/input_codec.h"
#include "base/maths/maths.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_YAW = 360 * AIM_STEPS_PER_DEGREE, STEEPEST = 90 * AIM_STEPS_PER_DEGREE };

/* A frame opens with a mask of the parts that follow. */
enum { HAS_HELD = 1, HAS_PRESSED = 2, HAS_YAW = 4, HAS_PITCH = 8, HAS_AXIS = 16 };
enum { FLIPS_LOOK = HAS_AXIS << MOST_AXES, HAS_AGE = FLIPS_LOOK << 1, HAS_DELAY = HAS_AGE << 1 };

static int32_t most_pitch(const InputFrame *frame) {
    return frame->is_look ? MOST_YAW : STEEPEST;
}

static unsigned changed_parts(const InputFrame *previous, const InputFrame *frame) {
    unsigned parts = (frame->held != previous->held ? HAS_HELD : 0) |
                     (frame->pressed ? HAS_PRESSED : 0) |
                     (frame->yaw != previous->yaw ? HAS_YAW : 0) |
                     (frame->pitch != previous->pitch ? HAS_PITCH : 0) |
                     (frame->is_look != previous->is_look ? FLIPS_LOOK : 0);
    for (int i = 0; i < MOST_AXES; i++)
        parts |= frame->axes[i] != previous->axes[i] ? HAS_AXIS << i : 0;
    return parts | (frame->age != previous->age ? HAS_AGE : 0) |
           (frame->delay != previous->delay ? HAS_DELAY : 0);
}

void input_frame_encode(Bytes *bytes, const InputFrame *previous, const InputFrame *frame) {
    unsigned parts = changed_parts(previous, frame);
    bytes_add_unsigned(bytes, parts);
    if (parts & HAS_HELD)
        bytes_add_unsigned(bytes, frame->held ^ previous->held);
    if (parts & HAS_PRESSED)
        bytes_add_unsigned(bytes, frame->pressed);
    if (parts & HAS_YAW)
        bytes_add_signed(bytes, (int64_t)frame->yaw - previous->yaw);
    if (parts & HAS_PITCH)
        bytes_add_signed(bytes, (int64_t)frame->pitch - previous->pitch);
    for (int i = 0; i < MOST_AXES; i++)
        if (parts & HAS_AXIS << i)
            bytes_add_signed(bytes, frame->axes[i] - previous->axes[i]);
    if (parts & HAS_AGE)
        bytes_add_unsigned(bytes, frame->age);
    if (parts & HAS_DELAY)
        bytes_add_unsigned(bytes, frame->delay);
}

static int32_t read_changed(ByteReader *reader, int64_t old, int64_t most) {
    int64_t change = bytes_read_signed(reader);
    reader->failed |= change < -most - old || change > most - old;
    return (int32_t)(reader->failed ? 0 : old + change);
}

void input_frame_decode(ByteReader *reader, InputFrame *frame) {
    uint64_t parts = bytes_read_unsigned(reader, 2 * HAS_DELAY - 1);
    frame->is_look ^= (parts & FLIPS_LOOK) != 0;
    if (parts & HAS_HELD)
        frame->held ^= bytes_read_unsigned(reader, UINT64_MAX);
    frame->pressed = parts & HAS_PRESSED ? bytes_read_unsigned(reader, UINT64_MAX) : 0;
    if (parts & HAS_YAW)
        frame->yaw = read_changed(reader, frame->yaw, MOST_YAW);
    if (parts & HAS_PITCH)
        frame->pitch = read_changed(reader, frame->pitch, MOST_YAW);
    reader->failed |= abs(frame->pitch) > most_pitch(frame);
    for (int i = 0; i < MOST_AXES; i++)
        if (parts & (uint64_t)HAS_AXIS << i)
            frame->axes[i] = (int16_t)read_changed(reader, frame->axes[i], AXIS_STEPS);
    if (parts & HAS_AGE)
        frame->age = (uint16_t)bytes_read_unsigned(reader, MOST_LAG_STEPS);
    if (parts & HAS_DELAY)
        frame->delay = (uint16_t)bytes_read_unsigned(reader, MOST_LAG_STEPS);
}

void tick_input_encode(Bytes *bytes, const TickInput *previous, const TickInput *input) {
    bool masks_changed = input->present != previous->present || input->driven != previous->driven;
    unsigned changed = 0;
    for (int i = 0; i < MOST_PLAYERS; i++)
        if (input->driven >> i & 1 && changed_parts(&previous->frames[i], &input->frames[i]))
            changed |= 1U << i;
    bytes_add_unsigned(bytes, changed << 1 | masks_changed);
    if (masks_changed) {
        bytes_add_unsigned(bytes, input->present);
        bytes_add_unsigned(bytes, input->driven);
    }
    for (int i = 0; i < MOST_PLAYERS; i++)
        if (changed >> i & 1)
            input_frame_encode(bytes, &previous->frames[i], &input->frames[i]);
}

void tick_input_decode(ByteReader *reader, TickInput *input) {
    uint64_t head = bytes_read_unsigned(reader, (2 << MOST_PLAYERS) - 1);
    if (head & 1) {
        input->present = (uint16_t)bytes_read_unsigned(reader, UINT16_MAX);
        input->driven = (uint16_t)bytes_read_unsigned(reader, UINT16_MAX);
    }
    for (int i = 0; i < MOST_PLAYERS; i++) {
        input->frames[i].pressed = 0;
        if (head >> (i + 1) & 1)
            input_frame_decode(reader, &input->frames[i]);
        if (!(input->driven >> i & 1))
            input->frames[i] = (InputFrame){0};
    }
}

void tick_input_tidy(TickInput *input) {
    for (int i = 0; i < MOST_PLAYERS; i++) {
        InputFrame *frame = &input->frames[i];
        if (!(input->driven >> i & 1)) {
            *frame = (InputFrame){0};
            continue;
        }
        frame->delay = (uint16_t)lesser(frame->delay, MOST_LAG_STEPS);
        frame->age = (uint16_t)lesser(frame->age, frame->delay ? MOST_LAG_STEPS : 0);
        frame->yaw %= MOST_YAW;
        frame->pitch = (int32_t)clamp(frame->pitch, -most_pitch(frame), most_pitch(frame));
        for (int axis = 0; axis < MOST_AXES; axis++)
            frame->axes[axis] = (int16_t)clamp(frame->axes[axis], -AXIS_STEPS, AXIS_STEPS);
    }
}

ControlNames control_names(const Controls *controls) {
    ControlNames names = {.action_count = controls->action_count,
                          .axis_count = controls->axis_count};
    for (int i = 0; i < controls->action_count; i++)
        names.actions[i] = controls->actions[i].name;
    for (int i = 0; i < controls->axis_count; i++)
        names.axes[i] = controls->axes[i].name;
    return names;
}

static int index_of(const char *const *names, int count, const char *name) {
    while (--count >= 0 && strcmp(names[count], name) != 0) {
    }
    return count;
}

static uint64_t translate_mask(uint64_t mask, const ControlNames *from, const ControlNames *to) {
    uint64_t translated = 0;
    for (int i = 0; mask && i < from->action_count; i++) {
        int index = mask >> i & 1 ? index_of(to->actions, to->action_count, from->actions[i]) : -1;
        translated |= index < 0 ? 0 : input_bit(index);
    }
    return translated;
}

void tick_input_translate(TickInput *input, const ControlNames *from, const ControlNames *to) {
    for (int player = 0; player < MOST_PLAYERS; player++) {
        InputFrame old = input->frames[player], *frame = &input->frames[player];
        *frame = (InputFrame){.held = translate_mask(old.held, from, to),
                              .pressed = translate_mask(old.pressed, from, to),
                              .delay = old.delay,
                              .age = old.age,
                              .yaw = old.yaw,
                              .pitch = old.pitch,
                              .is_look = old.is_look};
        for (int i = 0; i < from->axis_count; i++) {
            int index = old.axes[i] ? index_of(to->axes, to->axis_count, from->axes[i]) : -1;
            if (index >= 0)
                frame->axes[index] = old.axes[i];
        }
    }
}
