/* Running another program. */
#pragma once
#include "base/bytes.h"

/* Runs one from PATH, with no shell between, and adds what it prints to `output`. `words` are its
   name and arguments, and end with NULL. Whether it started and succeeded. */
bool program_output(const char *const *words, Bytes *output);

/* A program that reads what it is fed. */
typedef struct {
    intptr_t process, channel;
} FedProgram;

/* As program_output. False, with errno set, if it does not start. */
bool program_start(FedProgram *program, const char *const *words);

/* False once it has stopped reading. */
bool program_feed(const FedProgram *program, const void *bytes, size_t size);

/* Ends its input and waits for it. Whether it succeeded. */
bool program_finish(const FedProgram *program);
