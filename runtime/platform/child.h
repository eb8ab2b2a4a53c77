/* A forked copy of this process, which ends with its parent, and whole messages to and from it. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* All zero is no child. A child is given one of these for its parent. */
typedef struct {
    int process, socket;
} Child;

/* What the numbers mean is for the two ends to agree. */
typedef struct {
    int kind, numbers[2];
    double seconds;
    char *text; /* may be NULL; once received, the receiver's to free */
} Message;

/* Runs `body` in a new process, which then exits. False, with errno set, if the system refuses. */
bool child_start(Child *child, void (*body)(const Child *parent, void *context), void *context);

/* In a child: becomes a new run of this program, whose standard input is the way to the parent.
   `arguments` end with NULL. */
_Noreturn void child_run_afresh(const Child *parent, const char *const *arguments);

/* Both block, and are false once the other end has gone. */
bool child_send(const Child *peer, Message message);
bool child_receive(const Child *peer, Message *message);

/* Waits up to `seconds` for any of them to have a message or to end, and marks those that do. */
void children_await(const Child *children, int count, double seconds, bool *ready);

/* Hangs up, and waits for the child to end. NULL if all was well; otherwise how it ended, such as
   "crashed (Segmentation fault)", for the caller to free. */
char *child_finish(Child *child);

/* Ends it at once. */
void child_kill(Child *child);

/* In a child: ends it when it has used this much more processor time. Zero lifts the limit. */
void child_limit_time(int seconds);

/* Zeroed memory that children started later write to as well. */
void *children_share(size_t size) __attribute__((returns_nonnull));
void children_unshare(void *block, size_t size);

/* How many can run at once. */
int children_processors(void);
