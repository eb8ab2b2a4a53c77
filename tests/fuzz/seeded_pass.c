/* Stands in for libFuzzer, so that every target has a quick pass in the ordinary sanitized build.
   Usage: fuzz_NAME [COUNT] */
#include "base/maths/random.h"
#include "base/memory.h"
#include "fuzz/fuzz.h"
#include <stdio.h>
#include <stdlib.h>

#ifndef WITH_LIBFUZZER
#pragma weak LLVMFuzzerInitialize
#pragma weak LLVMFuzzerCustomMutator

enum { ROOM = 1 << 18, USUAL_COUNT = 120, MUTATIONS_IN_A_ROW = 4 };

static Random generator = {1};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room) {
    size_t at = random_below(&generator, size + 1);
    uint64_t way = at == size ? 0 : random_below(&generator, 8);
    if (way == 1)
        return at;
    if (way == 0 && size < room)
        memmove(data + at + 1, data + at, size++ - at);
    if (at < size)
        data[at] = (uint8_t)random_bits(&generator);
    return size;
}

int main(int count, char **arguments) {
    long inputs = count > 1 ? strtol(arguments[1], NULL, 10) : USUAL_COUNT;
    if (LLVMFuzzerInitialize)
        LLVMFuzzerInitialize(&count, &arguments);
    uint8_t *data = memory_alloc(ROOM);
    size_t size = 0;
    for (long i = 0; i < inputs; i++) {
        if (LLVMFuzzerCustomMutator && i % MUTATIONS_IN_A_ROW == 0)
            size = LLVMFuzzerCustomMutator(data, 0, ROOM, (unsigned)random_bits(&generator));
        size = LLVMFuzzerCustomMutator
                   ? LLVMFuzzerCustomMutator(data, size, ROOM, (unsigned)random_bits(&generator))
                   : LLVMFuzzerMutate(data, size, ROOM);
        /* A block of the exact size, so that reading past its end is caught. */
        uint8_t *copy = memcpy(memory_alloc(size), data, size);
        LLVMFuzzerTestOneInput(copy, size);
        free(copy);
    }
    free(data);
    puts("1 passed, 0 failed");
    return 0;
}
#endif
