/* About this run of the program. */
#pragma once

/* As it was typed, such as "build/release/riposte". */
const char *process_program_name(void);
