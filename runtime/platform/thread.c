#include "platform/thread.h"
#include "base/memory.h"
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct Thread {
    void (*work)(void *context);
    void *context;
    pthread_t handle;
    bool has_handle;
    atomic_bool is_done;
};

static void *run(void *argument) {
    Thread *thread = argument;
    thread->work(thread->context);
    thread->is_done = true;
    return NULL;
}

Thread *thread_start(void (*work)(void *context), void *context) {
    Thread *thread = memory_alloc(sizeof *thread);
    thread->work = work;
    thread->context = context;
    thread->has_handle = pthread_create(&thread->handle, NULL, run, thread) == 0;
    if (!thread->has_handle)
        run(thread);
    return thread;
}

bool thread_is_done(const Thread *thread) {
    return thread->is_done;
}

void thread_join(Thread *thread) {
    if (thread->has_handle)
        pthread_join(thread->handle, NULL);
    free(thread);
}
