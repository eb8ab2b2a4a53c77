/* Real time, in seconds. Nothing in the simulation may read it. */
#pragma once

/* Monotonic, from an arbitrary start. */
double clock_seconds(void);

/* Processor time used by this thread. */
double clock_cpu_seconds(void);

/* Returns at once if `seconds` is not positive, and early on a signal. */
void clock_sleep(double seconds);
