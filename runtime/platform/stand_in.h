/* A thread that does a chore for its owner while the owner is stuck in a call that it cannot cut
   short. The two never run at once, so the chore may use all that the owner does, but for what that
   call uses. */
#pragma once

typedef struct StandIn StandIn;

/* It begins once a call has taken `patience` seconds, and then does the chore every `period`. If
   the system has no thread to give, it never does. */
StandIn *stand_in_create(void (*chore)(void *context), void *context, double patience,
                         double period);
void stand_in_destroy(StandIn *stand_in);

/* The owner brackets the call with these. The second waits for a chore that is under way. */
void stand_in_begin_absence(StandIn *stand_in);
void stand_in_end_absence(StandIn *stand_in);
