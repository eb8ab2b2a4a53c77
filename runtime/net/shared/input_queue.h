/* One player's frames, waiting for their ticks. The server and that player's prediction both take
   from one by the same rule, which never waits and never loses a press: a late frame with a press
   gets a tick to itself, in order and with its own aim, and any other late frame is passed over. */
#pragma once
#include "net/shared/protocol.h"

enum { QUEUED_FRAMES = MOST_SENT_FRAMES + MOST_PREDICTED + 30 };

/* With no frame for this many ticks, a player lets go of everything. */
enum { STARVED_TICKS = 30 };

/* All zero is empty. */
typedef struct {
    int64_t newest;        /* the tick of the last frame added */
    InputFrame standing;   /* what a tick gets if no frame is due */
    int64_t standing_tick; /* when that was taken; 0 if none has been */
    int64_t presses_taken;
    int count;
    TimedFrame frames[QUEUED_FRAMES];
} InputQueue;

/* One that is no newer than the newest is a repeat, and is ignored. False if the queue is full. */
bool input_queue_add(InputQueue *queue, const TimedFrame *frame);

/* The frame for a tick; ask for each in turn. False until the first has been due. */
bool input_queue_take(InputQueue *queue, int64_t tick, InputFrame *frame);

/* For the player's own copy: the server gave this frame to this tick, so drop what that used up. */
void input_queue_confirm(InputQueue *queue, int64_t tick, const InputFrame *frame);

int input_queue_presses(const InputQueue *queue);
