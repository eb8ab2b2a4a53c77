#include "platform/processes/process.h"
#include "base/memory.h"
#include "base/text.h"
#include <errno.h>
#include <link.h>

const char *process_program_name(void) {
    return program_invocation_name;
}

const char *process_program_file(void) {
    return "/proc/self/exe";
}

typedef struct {
    void (*visit)(void *context, const char *path);
    void *context;
} LibraryVisit;

static int visit_library(struct dl_phdr_info *library, size_t size, void *context) {
    static const char *const OF_GLIBC[] = {"ld-linux",   "libc.so",    "libm.so",
                                           "libmvec.so", "libdl.so",   "libpthread.so",
                                           "librt.so",   "libutil.so", "libresolv.so"};
    (void)size;
    const LibraryVisit *visit = context;
    bool is_wanted = strchr(library->dlpi_name, '/');
    for (int i = 0; i < COUNT_OF(OF_GLIBC); i++)
        is_wanted &= !text_starts_with(text_after_last(library->dlpi_name, "/"), OF_GLIBC[i]);
    if (is_wanted)
        visit->visit(visit->context, library->dlpi_name);
    return 0;
}

void process_each_library(void (*visit)(void *context, const char *path), void *context) {
    dl_iterate_phdr(visit_library, &(LibraryVisit){visit, context});
}
