#include "platform/processes/isolated_job.h"
#include "platform/address_space.h"
#include <errno.h>
#include <stdlib.h>

/* Of the result, and of what the child may allocate for itself. */
enum { MOST_MEGABYTES = 1024, MOST_WORKING_MEGABYTES = 4096 };
enum { MOST_SECONDS = 30, ALIGNMENT = 16 };

#define ROOM ((size_t)MOST_MEGABYTES << 20)

/* From the child. */
enum {
    JOB_ASKS,   /* for the file that the text names, or with none for the input's own */
    JOB_FAILED, /* the text is why */
    JOB_DONE,   /* the bytes are the block */
};

/* The start of the block. Both are addresses in the child. */
typedef struct {
    _Alignas(ALIGNMENT) uintptr_t origin;
    const void *result;
} IsolatedBlock;

struct IsolatedJob {
    IsolatedBlock *block;
    Child parent; /* in the child only, like `used` */
    size_t used;
};

void *isolated_alloc(IsolatedJob *job, size_t count, size_t size) {
    if (count > (ROOM - job->used) / size)
        isolated_fail(job, "it unpacks to more than the limit of %d MB", MOST_MEGABYTES);
    void *items = (char *)job->block + job->used;
    job->used += (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return items;
}

const char *isolated_text(IsolatedJob *job, const char *text) {
    char *shown = text_printable(text, strlen(text), "");
    size_t size = strlen(shown) + 1;
    const char *copy = memcpy(isolated_alloc(job, size, 1), shown, size);
    free(shown);
    return copy;
}

const Source *isolated_open(IsolatedJob *job, const char *wanted) {
    Message answer;
    child_send(&job->parent, (Message){JOB_ASKS, .text = (char *)wanted});
    if (!child_receive(&job->parent, &answer))
        _Exit(EXIT_FAILURE);
    return answer.bytes ? source_create(answer.text, answer.bytes, answer.size) : NULL;
}

void isolated_fail(IsolatedJob *job, const char *format, ...) {
    char failure[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure, sizeof failure, format, arguments);
    va_end(arguments);
    child_send(&job->parent, (Message){JOB_FAILED, .text = failure});
    _Exit(EXIT_SUCCESS);
}

void isolated_fail_for_memory(IsolatedJob *job) {
    isolated_fail(job, "it is damaged, or reading it needs more than the limit of %d MB",
                  MOST_WORKING_MEGABYTES);
}

static IsolatedJob served;

/* memory_alloc gives up by exit(). */
static void on_early_exit(void) {
    isolated_fail_for_memory(&served);
}

void isolated_serve(const Child *parent, IsolatedWork *work) {
    served = (IsolatedJob){ADDRESS_SPACE.reserve(ROOM), *parent, .used = sizeof(IsolatedBlock)};
    if (!served.block)
        isolated_fail(&served, "there is no memory to read it into: %s", strerror(errno));
    atexit(on_early_exit);
    child_confine((size_t)MOST_WORKING_MEGABYTES << 20);
    child_limit_time(MOST_SECONDS);
    const void *result = work(&served, isolated_open(&served, NULL));
    *served.block = (IsolatedBlock){(uintptr_t)served.block, result};
    child_send(parent, (Message){JOB_DONE, .bytes = served.block, .size = served.used});
    _Exit(EXIT_SUCCESS);
}

void *isolated_relocate(const IsolatedJob *job, const void *address) {
    char *pointer;
    memcpy(&pointer, address, sizeof pointer);
    if (pointer)
        pointer = (char *)job->block + ((uintptr_t)pointer - job->block->origin);
    memcpy((void *)address, &pointer, sizeof pointer);
    return pointer;
}

static void send_file(const Child *child, IsolatedInput input, const char *wanted) {
    const Source *file = input.file;
    if (wanted)
        file = input.find ? input.find(input.sources, file->path, wanted) : NULL;
    Message answer = {0};
    if (file)
        answer =
            (Message){.text = (char *)file->path, .bytes = (void *)file->bytes, .size = file->size};
    child_send(child, answer);
}

/* The block; or NULL, with `*failure` set. */
static IsolatedBlock *attend(Child *child, IsolatedInput input, char **failure) {
    for (Message message; child_receive(child, &message); free(message.text)) {
        if (message.kind == JOB_ASKS) {
            send_file(child, input, message.text);
            continue;
        }
        child_kill(child);
        *failure = message.text ? text_printable(message.text, strlen(message.text), "") : NULL;
        free(message.text);
        return message.bytes;
    }
    char *ending = child_finish(child);
    *failure = ending && strcmp(ending, CHILD_RAN_OUT_OF_TIME) == 0
                   ? text_format("reading it took more than the limit of %d s", MOST_SECONDS)
                   : text_copy("it is damaged, and the reader crashed on it");
    free(ending);
    return NULL;
}

IsolatedJob *isolated_run(const IsolatedReader *reader, IsolatedInput input, char **failure) {
    Child child;
    if (!child_start(&child, reader->child_job)) {
        *failure = text_format("no process could be started to read it: %s", strerror(errno));
        return NULL;
    }
    IsolatedBlock *block = attend(&child, input, failure);
    if (!block)
        return NULL;
    IsolatedJob *job = memory_alloc(sizeof *job);
    job->block = block;
    reader->relocate(job, isolated_relocate(job, &block->result));
    return job;
}

const void *isolated_result(const IsolatedJob *job) {
    return job->block->result;
}

void isolated_destroy(void *job) {
    free(((IsolatedJob *)job)->block);
    free(job);
}
