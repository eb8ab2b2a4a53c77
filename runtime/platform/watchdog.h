/* Notices code that runs for too long, by a timer on the thread's processor time. The timer starts
   with a thread's first watch. It interrupts only that thread, and only
   while it computes, so a debugger's pause, a busy machine and a blocking call cost nothing. */
#pragma once
#include <stdatomic.h>

enum { WATCHDOG_PERIODS_PER_SECOND = 20 };

typedef struct Watchdog {
    /* Interrupts the thread once a period after the time is up; `times` counts from 1. It may
       leave by longjmp. */
    void (*on_late)(void *context, int times);
    void *context;
    int allowed_periods;
    atomic_int periods;
    struct Watchdog *outer;
} Watchdog;

/* Watches nest. Only the innermost is counted; an inner one that ends in time then passes what it
   used to the one around it. */
void watchdog_enter(Watchdog *watchdog);

/* Also ends any watch inside this one. */
void watchdog_leave(Watchdog *watchdog);

/* Does work that no watch of this thread counts. It must return. */
void watchdog_unwatched(void (*work)(void *context), void *context);

static inline void watchdog_renew(Watchdog *watchdog) {
    atomic_store_explicit(&watchdog->periods, 0, memory_order_relaxed);
}

static inline int watchdog_times_late(const Watchdog *watchdog) {
    int excess = watchdog->periods - watchdog->allowed_periods;
    return excess > 0 ? excess : 0;
}
