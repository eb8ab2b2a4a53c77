/* The process's memory, as the system sees it. */
#pragma once
#include "base/arena.h"

/* For arena_create. */
extern const AddressSpace ADDRESS_SPACE;

/* The bytes that the whole process has from malloc. */
size_t memory_in_use(void);
