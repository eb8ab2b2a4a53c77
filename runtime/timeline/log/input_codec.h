/* One tick's input as its difference from another's, and what its bits are called. */
#pragma once
#include "base/bytes.h"
#include "sim/data/input.h"

/* A frame that is like `previous`, and has no new press, takes one byte. */
void input_frame_encode(Bytes *bytes, const InputFrame *previous, const InputFrame *frame);

/* Turns the previous frame into the next. An axis or an aim out of range fails the reader. */
void input_frame_decode(ByteReader *reader, InputFrame *frame);

/* The same for up to 16 players, of whom only those that changed take any room. The frame of a
   player who is not driven is not kept, and decodes as all zero. */
void tick_input_encode(Bytes *bytes, const TickInput *previous, const TickInput *input);
void tick_input_decode(ByteReader *reader, TickInput *input);

/* Brings every axis and aim into the range that can be encoded, and zeroes the frames that do not
   count. Step a world only by input that has been through this or a decoder. */
void tick_input_tidy(TickInput *input);

/* What the indices in a frame mean. It borrows the text. */
typedef struct {
    const char *actions[MOST_ACTIONS], *axes[MOST_AXES];
    int action_count, axis_count;
} ControlNames;

/* These last as long as the game's Names. */
ControlNames control_names(const Controls *controls);

/* Moves each action and axis to the index that has its name in `to`, or drops it. */
void tick_input_translate(TickInput *input, const ControlNames *from, const ControlNames *to);
