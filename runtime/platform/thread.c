#include "platform/thread.h"
#include "base/memory.h"
#include <pthread.h>
#include <sched.h>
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

int processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

typedef struct {
    void (*work)(void *context, int index);
    void *context;
    int count;
    atomic_int next;
} SharedWork;

static void take_shares(void *context) {
    SharedWork *shared = context;
    for (int index = shared->next++; index < shared->count; index = shared->next++)
        shared->work(shared->context, index);
}

void thread_share(int count, void (*work)(void *context, int index), void *context) {
    SharedWork shared = {work, context, count, 0};
    LIST(Thread *) others = {0};
    for (int i = 1, most = processor_count(); i < count && i < most; i++)
        list_push(&others, thread_start(take_shares, &shared));
    take_shares(&shared);
    for (int i = 0; i < others.count; i++)
        thread_join(others.items[i]);
    free(others.items);
}
