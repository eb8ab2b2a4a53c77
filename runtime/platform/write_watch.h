/* Which pages of a range have been written: the members of AddressSpace with these names. A page
   is read-only until its first write, whose fault is handled here. Any thread may write, one at a
   time, but no system call may: it would fail with EFAULT. */
#pragma once
#include "base/arena.h"

WriteWatch *write_watch_begin(void *range, size_t size, uint64_t *written);
void write_watch_forget(WriteWatch *watch, size_t size);
void write_watch_end(WriteWatch *watch);
