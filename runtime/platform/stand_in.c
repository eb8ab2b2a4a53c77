#include "platform/stand_in.h"
#include "base/memory.h"
#include "platform/clock.h"
#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

struct StandIn {
    void (*chore)(void *context);
    void *context;
    double patience, period;
    pthread_t thread;
    bool has_thread;
    atomic_bool ends;
    pthread_mutex_t lock; /* held for each chore, and to change: */
    double absent_since;  /* infinite while the owner is present */
};

static void *run(void *argument) {
    StandIn *stand_in = argument;
    while (!stand_in->ends) {
        pthread_mutex_lock(&stand_in->lock);
        if (clock_seconds() - stand_in->absent_since >= stand_in->patience)
            stand_in->chore(stand_in->context);
        pthread_mutex_unlock(&stand_in->lock);
        clock_sleep(stand_in->period);
    }
    return NULL;
}

StandIn *stand_in_create(void (*chore)(void *context), void *context, double patience,
                         double period) {
    StandIn *stand_in = memory_alloc(sizeof *stand_in);
    *stand_in = (StandIn){chore, context, patience, period, .absent_since = INFINITY};
    pthread_mutex_init(&stand_in->lock, NULL);
    stand_in->has_thread = pthread_create(&stand_in->thread, NULL, run, stand_in) == 0;
    return stand_in;
}

void stand_in_destroy(StandIn *stand_in) {
    assert(isinf(stand_in->absent_since));
    stand_in->ends = true;
    if (stand_in->has_thread)
        pthread_join(stand_in->thread, NULL);
    pthread_mutex_destroy(&stand_in->lock);
    free(stand_in);
}

static void set_absence(StandIn *stand_in, double since) {
    pthread_mutex_lock(&stand_in->lock);
    stand_in->absent_since = since;
    pthread_mutex_unlock(&stand_in->lock);
}

void stand_in_begin_absence(StandIn *stand_in) {
    set_absence(stand_in, clock_seconds());
}

void stand_in_end_absence(StandIn *stand_in) {
    set_absence(stand_in, INFINITY);
}
