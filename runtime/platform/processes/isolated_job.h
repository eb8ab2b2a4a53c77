/* Reading a file with code that may crash or never end, as a library may on a damaged one. A child
   process builds the result in one block. That is copied to the parent, where the reader's
   `relocate` mends the pointers that it holds into itself. */
#pragma once
#include "platform/processes/child.h"

typedef struct IsolatedJob IsolatedJob;

/* Runs in the child, where it need free nothing. Returns something from isolated_alloc. */
typedef const void *IsolatedWork(IsolatedJob *job, const Source *file);

typedef struct {
    const ChildJob *child_job;
    /* Runs in the parent, and gives each pointer in the result to isolated_relocate, once. */
    void (*relocate)(const IsolatedJob *job, void *result);
} IsolatedReader;

/* At file scope: defines the IsolatedReader `name`. */
#define ISOLATED_READER(name, work, relocate)                                                      \
    static void serve_##name(const Child *parent) {                                                \
        isolated_serve(parent, work);                                                              \
    }                                                                                              \
    CHILD_JOB(name##_JOB, serve_##name)                                                            \
    static const IsolatedReader name = {&name##_JOB, relocate};

/* For ISOLATED_READER. */
_Noreturn void isolated_serve(const Child *parent, IsolatedWork *work);

typedef struct {
    const Source *file;
    /* Answers isolated_open, given `sources` and the file's path. Both may be NULL. */
    const Source *(*find)(const Sources *sources, const char *path, const char *wanted);
    const Sources *sources;
} IsolatedInput;

/* Runs the job and waits for it, on any thread. NULL if it failed, crashed or passed a limit on
   time or memory; `*failure` is then the reason, safe to show, for the caller to free. */
IsolatedJob *isolated_run(const IsolatedReader *reader, IsolatedInput input, char **failure);
const void *isolated_result(const IsolatedJob *job);

/* Takes an IsolatedJob; its type suits region_adopt and asset_cache_put. */
void isolated_destroy(void *job);

/* For `relocate`: mends the pointer, which may be NULL, at `address`, and returns its new value. */
void *isolated_relocate(const IsolatedJob *job, const void *address);

/* The rest are for the work. This gives `count` zeroed items. */
void *isolated_alloc(IsolatedJob *job, size_t count, size_t size) __attribute__((returns_nonnull));

/* A copy of text from the file, which may hold any bytes, as text_printable spells it. */
const char *isolated_text(IsolatedJob *job, const char *text);

/* Another file, as the input's `find` gives it, or NULL. */
const Source *isolated_open(IsolatedJob *job, const char *wanted);

_Noreturn void isolated_fail(IsolatedJob *job, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void isolated_fail_for_memory(IsolatedJob *job);
