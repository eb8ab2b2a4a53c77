/* Which pages of a range have been written: the members of AddressSpace with these names. Linux
   can tell from version 6.7, unless a container forbids userfaultfd; Windows has GetWriteWatch.
   The system keeps the marks itself, so there is no signal, and its own writes count too. */
#pragma once
#include "base/arena.h"

WriteWatch *write_watch_begin(void *range, size_t size);
bool write_watch_list(WriteWatch *watch, size_t size, WrittenSpan *note, void *context);
void write_watch_forget(WriteWatch *watch, size_t size);
void write_watch_end(WriteWatch *watch);
