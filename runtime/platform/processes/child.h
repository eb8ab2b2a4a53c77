/* A fresh run of this program that does one named job and ends with the thread that started it, and
   whole messages to and from it. It has the parent's environment, working folder and standard
   streams, but none of its memory: whatever it must know is sent to it. */
#pragma once
#include "base/sources/sources.h"

/* All zero is no child. A child is given one of these for its parent. */
typedef struct {
    intptr_t process, channel;
} Child;

typedef struct {
    const char *name; /* unique in the program */
    void (*run)(const Child *parent);
} ChildJob;

/* At file scope: defines the ChildJob `name`. A run that was started for it calls `function` in
   place of main(), so any program that can start the job can also do it. */
#define CHILD_JOB(name, function)                                                                  \
    static const ChildJob name = {#name, function};                                                \
    __attribute__((constructor)) static void offer_##name(void) {                                  \
        child_run_if_asked(&(name));                                                               \
    }

/* For CHILD_JOB. It returns only if this run was not started for the job. */
void child_run_if_asked(const ChildJob *job);

/* What the numbers mean is for the two ends to agree. */
typedef struct {
    int kind, numbers[3];
    double seconds;
    /* Either may be NULL. Once received, each ends with a zero and is the receiver's to free. */
    char *text;
    void *bytes;
    size_t size; /* of the bytes */
} Message;

/* False, with errno set, if the system refuses. Where this program cannot simply be run, as under
   an emulator, the environment's RIPOSTE_PROGRAM names a file that runs it. */
bool child_start(Child *child, const ChildJob *job);

/* These block, and are false once the other end has gone. */
bool child_send(const Child *peer, Message message);
bool child_receive(const Child *peer, Message *message);

/* The same for a game's files, byte for byte. They are added to `sources`. */
bool child_send_sources(const Child *peer, const Sources *sources);
bool child_receive_sources(const Child *peer, Sources *sources);

/* Waits up to `seconds` for any of them to have a message or to end, and marks those that do. */
void children_await(const Child *children, int count, double seconds, bool *ready);

#define CHILD_RAN_OUT_OF_TIME "ran out of time"

/* Hangs up, and waits for the child to end. NULL if all was well; otherwise how it ended, such as
   "crashed (Segmentation fault)" or CHILD_RAN_OUT_OF_TIME, for the caller to free. */
char *child_finish(Child *child);

/* Ends it at once. */
void child_kill(Child *child);

/* In a child: ends it when it has used this much more processor time. Zero lifts the limit. */
void child_limit_time(int seconds);

/* In a child: allocations fail once it has `bytes` more than now. From then on it prints nothing,
   and a crash leaves no dump. */
void child_confine(size_t bytes);
