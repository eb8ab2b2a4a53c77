/* Lets a long-running command end tidily on Ctrl+C or SIGTERM. */
#pragma once
#include <stdbool.h>

/* From now on the first such signal only sets the flag; a second ends the process as usual. */
void interrupt_catch(void);
bool interrupt_requested(void);
