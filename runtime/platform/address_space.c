#include "platform/address_space.h"
#include "platform/write_watch.h"
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

/* A crowd's tick reads a little from each of thousands of small pages, so large ones are asked for.
 */
static void *reserve(size_t size) {
    void *range = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (range == MAP_FAILED)
        return NULL;
    madvise(range, size, MADV_HUGEPAGE);
    return range;
}

static void trim(void *range, size_t kept, size_t used) {
    size_t page = (size_t)getpagesize(), start = (kept + page - 1) / page * page;
    if (used > start)
        madvise((char *)range + start, used - start, MADV_DONTNEED);
}

static void release(void *range, size_t size) {
    munmap(range, size);
}

const AddressSpace ADDRESS_SPACE = {
    reserve, trim, release, write_watch_begin, write_watch_forget, write_watch_end};

/* Only there under a sanitizer, whose own allocator mallinfo2 does not see. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

size_t memory_in_use(void) {
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 use = mallinfo2();
    return use.uordblks + use.hblkhd;
}
