/* Work done beside the main thread. Until it is joined, neither may change what the other reads. */
#pragma once
#include <stdbool.h>

typedef struct Thread Thread;

/* If the system has no thread to give, the work is done before this returns. */
Thread *thread_start(void (*work)(void *context), void *context);

/* Never waits. */
bool thread_is_done(const Thread *thread);

/* Waits for the work to end, and releases the thread. */
void thread_join(Thread *thread);

/* How many processors this program may run on. */
int processor_count(void);

/* Calls `work` once for each index below `count`, in any order and on all processors, and waits. */
void thread_share(int count, void (*work)(void *context, int index), void *context);
