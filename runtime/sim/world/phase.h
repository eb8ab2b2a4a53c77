/* The parts of a tick, in order, for a tool that follows one. docs/architecture.md describes them.
 */
#pragma once

#define PHASES(X)                                                                                  \
    X(START, "the start of the game")                                                              \
    X(INPUT, "input and brains")                                                                   \
    X(TIMERS, "timers and tasks")                                                                  \
    X(UPDATES, "updates")                                                                          \
    X(MONTAGES, "montages")                                                                        \
    X(MOVEMENT, "movement")                                                                        \
    X(HITS, "hit windows")                                                                         \
    X(SHOTS, "projectiles and guns")                                                               \
    X(LEVEL_LOAD, "the level load")                                                                \
    X(BETWEEN, "between ticks")

#define PHASE_CONSTANT(constant, name) PHASE_##constant,
typedef enum { PHASES(PHASE_CONSTANT) } TickPhase;

/* Is told as each begins. All zero is none. */
typedef struct {
    void (*see)(void *context, TickPhase phase);
    void *context;
} PhaseWatcher;

static inline void phase_begin(const PhaseWatcher *watcher, TickPhase phase) {
    if (watcher->see)
        watcher->see(watcher->context, phase);
}
