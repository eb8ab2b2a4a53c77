/* Asynchronous write protection by userfaultfd, read and renewed by the PAGEMAP_SCAN request. A
   page counts as written until it is protected, so a failure to protect only costs time. */
#include "platform/write_watch.h"
#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* From the kernel's interface, for systems whose headers are older than their kernel. */
typedef struct {
    uint64_t start, end, categories;
} ScanRegion;

typedef struct {
    uint64_t size, flags, start, end, walk_end, regions, region_count, most_pages;
    uint64_t inverted, required, any_of, returned;
} ScanRequest;

#define SCAN_PAGES _IOWR('f', 16, ScanRequest)
enum { FEATURE_UNPOPULATED = 1 << 13, FEATURE_ASYNCHRONOUS = 1 << 15 };
enum { SCAN_PROTECTS = 1 << 0, SCAN_NEEDS_WATCH = 1 << 1, CATEGORY_WRITTEN = 1 << 1 };

struct WriteWatch {
    uintptr_t start;
    int faults, pagemap;
    pid_t process; /* in a copy made by fork, the two files still speak of this one */
};

static ScanRequest request_for(const WriteWatch *watch, size_t size, uint64_t flags) {
    size_t page = (size_t)getpagesize();
    return (ScanRequest){.size = sizeof(ScanRequest),
                         .flags = flags | SCAN_NEEDS_WATCH,
                         .start = watch->start,
                         .end = watch->start + (size + page - 1) / page * page,
                         .required = CATEGORY_WRITTEN,
                         .returned = CATEGORY_WRITTEN};
}

WriteWatch *write_watch_begin(void *range, size_t size) {
    WriteWatch *watch = memory_alloc(sizeof *watch);
    *watch = (WriteWatch){.start = (uintptr_t)range,
                          .faults = (int)syscall(SYS_userfaultfd, O_CLOEXEC | UFFD_USER_MODE_ONLY),
                          .pagemap = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC),
                          .process = getpid()};
    struct uffdio_api api = {UFFD_API, .features = FEATURE_UNPOPULATED | FEATURE_ASYNCHRONOUS};
    struct uffdio_register area = {{watch->start, request_for(watch, size, 0).end - watch->start},
                                   .mode = UFFDIO_REGISTER_MODE_WP};
    if (watch->faults >= 0 && watch->pagemap >= 0 && ioctl(watch->faults, UFFDIO_API, &api) == 0 &&
        ioctl(watch->faults, UFFDIO_REGISTER, &area) == 0)
        return watch;
    write_watch_end(watch);
    return NULL;
}

bool write_watch_list(WriteWatch *watch, size_t size, WrittenSpan *note, void *context) {
    if (watch->process != getpid())
        return false;
    ScanRegion regions[128] = {0};
    ScanRequest request = request_for(watch, size, 0);
    request.regions = (uintptr_t)regions;
    request.region_count = COUNT_OF(regions);
    for (; request.start < request.end; request.start = request.walk_end) {
        int count = ioctl(watch->pagemap, SCAN_PAGES, &request);
        if (count < 0)
            return false;
        for (int i = 0; i < count; i++)
            note(context, regions[i].start - watch->start, regions[i].end - watch->start);
    }
    return true;
}

void write_watch_forget(WriteWatch *watch, size_t size) {
    ScanRequest request = request_for(watch, size, SCAN_PROTECTS);
    if (watch->process == getpid())
        ioctl(watch->pagemap, SCAN_PAGES, &request);
}

void write_watch_end(WriteWatch *watch) {
    if (watch->faults >= 0)
        close(watch->faults);
    if (watch->pagemap >= 0)
        close(watch->pagemap);
    free(watch);
}
