#include "net/client/server_clock.h"
#include "sim/play/play.h"

/* In ticks. */
#define JUMP 15.0
#define CLOSE_ENOUGH 0.25

#define SHARE_ON_TIME 0.95
#define FASTEST_SLEW 0.08

void server_clock_add(ServerClock *pace, double time, double clock) {
    double sample = clock - time * TICK_RATE;
    /* The server has lost time, so what was measured before is no guide. */
    if (pace->started && sample < pace->offset - 2 * JUMP)
        pace->count = pace->next = 0;
    pace->samples[pace->next] = sample;
    pace->next = (pace->next + 1) % PACE_SAMPLES;
    pace->count += pace->count < PACE_SAMPLES;
}

/* The sample that only the slowest few are above. */
static double slow_sample(const ServerClock *pace) {
    double slowest[PACE_SAMPLES] = {0};
    int wanted = 1 + (int)((1 - SHARE_ON_TIME) * pace->count), found = 0;
    for (int i = 0; i < pace->count; i++) {
        int at = found < wanted ? found++ : wanted;
        for (; at > 0 && slowest[at - 1] < pace->samples[i]; at--)
            slowest[at] = slowest[at - 1];
        slowest[at] = pace->samples[i];
    }
    return slowest[wanted - 1];
}

double server_clock_advance(ServerClock *pace, double now, double margin) {
    double error = slow_sample(pace) + margin - pace->offset;
    double most = FASTEST_SLEW * TICK_RATE * (now - pace->time);
    if (!pace->started || fabs(error) > JUMP)
        pace->offset += error;
    else if (fabs(error) > CLOSE_ENOUGH)
        pace->offset += clamp(error, -most, most);
    pace->started = true;
    pace->time = now;
    return now * TICK_RATE + pace->offset;
}
