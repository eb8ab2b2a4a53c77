/* What a fuzz target, tests/fuzz/fuzz_NAME.c, defines and may call. `make CONFIG=fuzz` links it
   with libFuzzer; any other build links it with seeded_pass.c. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's. */

/* Required. It returns 0, and aborts on finding a fault. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Optional: runs once, first. */
int LLVMFuzzerInitialize(int *count, char ***arguments);

/* Optional: changes an input, and returns its new size. Given an empty one it should make a sound
   one, so that the target needs no corpus. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

/* For a mutator to call: changes a few bytes. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* NOLINTEND(readability-identifier-naming) */
