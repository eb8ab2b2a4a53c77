#include "net/shared/input_queue.h"

bool input_queue_add(InputQueue *queue, const TimedFrame *frame) {
    if (frame->tick <= queue->newest)
        return true;
    if (queue->count == QUEUED_FRAMES)
        return false;
    queue->frames[queue->count++] = *frame;
    queue->newest = frame->tick;
    return true;
}

static void stand_on(InputQueue *queue, int64_t tick, const InputFrame *frame) {
    queue->standing = *frame;
    queue->standing.pressed = 0;
    queue->standing_tick = tick;
    queue->presses_taken += frame->pressed != 0;
}

/* Its aim goes with the picture that it was made by, however late it is played. */
static void grow_older(InputFrame *frame, int64_t ticks) {
    if (frame->delay)
        frame->age =
            (uint16_t)lesser(frame->age + (double)ticks * LAG_STEPS_PER_TICK, MOST_LAG_STEPS);
}

bool input_queue_take(InputQueue *queue, int64_t tick, InputFrame *frame) {
    if (tick - queue->standing_tick > STARVED_TICKS)
        queue->standing = (InputFrame){.yaw = queue->standing.yaw,
                                       .pitch = queue->standing.pitch,
                                       .is_look = queue->standing.is_look,
                                       .delay = queue->standing.delay};
    *frame = queue->standing;
    int taken = 0;
    while (taken < queue->count && queue->frames[taken].tick <= tick && !frame->pressed)
        *frame = queue->frames[taken++].frame;
    if (taken > 0) {
        grow_older(frame, tick - queue->frames[taken - 1].tick);
        stand_on(queue, tick, frame);
        queue->count -= taken;
        memmove(queue->frames, queue->frames + taken, queue->count * sizeof *queue->frames);
    }
    return queue->standing_tick > 0;
}

void input_queue_confirm(InputQueue *queue, int64_t tick, const InputFrame *frame) {
    stand_on(queue, tick, frame);
    bool press_owed = frame->pressed != 0;
    int kept = 0;
    for (int i = 0; i < queue->count; i++) {
        const TimedFrame *timed = &queue->frames[i];
        if (timed->frame.pressed && press_owed)
            press_owed = false;
        else if (timed->frame.pressed || timed->tick > tick)
            queue->frames[kept++] = *timed;
    }
    queue->count = kept;
}

int input_queue_presses(const InputQueue *queue) {
    int presses = 0;
    for (int i = 0; i < queue->count; i++)
        presses += queue->frames[i].frame.pressed != 0;
    return presses;
}
