/* A page can be written just when its bit is set. */
#include "platform/write_watch.h"
#include "base/text.h"
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* What one fault opens. A fault costs as much as comparing several times this; and a game's 512 MB
   cannot be cut into more than half of the 65,530 mappings that Linux allows a process. */
enum { LEAST_SPAN = 16 << 10 };

/* A fault on any thread reads the list with no lock. So an entry is never freed, and one that has
   ended waits for the same range to be watched again. */
struct WriteWatch {
    char *start;
    size_t size, span;
    uint64_t *_Atomic written; /* NULL once it has ended */
    WriteWatch *next;
};

static WriteWatch *_Atomic watches;
static struct sigaction earlier_action; /* such as a sanitizer's */
static bool can_watch;

static bool open_pages(const WriteWatch *watch, size_t from, size_t to) {
    for (size_t page = from / IMAGE_PAGE; page * IMAGE_PAGE < to; page++)
        watch->written[page / GROUP_PAGES] |= (uint64_t)1 << page % GROUP_PAGES;
    return mprotect(watch->start + from, to - from, PROT_READ | PROT_WRITE) == 0;
}

/* Opening it all needs no new mapping, so that serves when there is none to be had. */
static bool open_for(const void *address) {
    for (const WriteWatch *watch = watches; watch; watch = watch->next) {
        size_t offset = (uintptr_t)address - (uintptr_t)watch->start;
        if (offset >= watch->size || !watch->written)
            continue;
        size_t page = offset / IMAGE_PAGE;
        if (watch->written[page / GROUP_PAGES] >> page % GROUP_PAGES & 1)
            return false; /* it was no write, but a jump into data */
        size_t from = offset - offset % watch->span, to = from + watch->span;
        return open_pages(watch, from, to < watch->size ? to : watch->size) ||
               open_pages(watch, 0, watch->size);
    }
    return false;
}

/* Anything else is a crash, and goes on to whoever had it before: a fault by happening again. */
static void on_fault(int signal_number, siginfo_t *fault, void *context) {
    (void)context;
    int error = errno;
    bool was_sent = fault->si_code <= 0;
    if (was_sent || !open_for(fault->si_addr)) {
        sigaction(signal_number, &earlier_action, NULL);
        if (was_sent)
            raise(signal_number);
    }
    errno = error;
}

/* A debugger would stop at each of our faults, and Valgrind goes on from one with stale
   registers. */
static bool is_under_a_tool(void) {
    const char *preloaded = getenv("LD_PRELOAD");
    bool is_under = preloaded && strstr(preloaded, "vgpreload");
    FILE *status = fopen("/proc/self/status", "re");
    for (char line[256]; status && fgets(line, sizeof line, status);)
        is_under |= text_starts_with(line, "TracerPid:") && strtol(strchr(line, ':') + 1, NULL, 10);
    if (status)
        fclose(status);
    return is_under;
}

/* No other signal may come in between: the watchdog's writes to the arena too. */
static void install_handler(void) {
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    can_watch = !is_under_a_tool() && sigaction(SIGSEGV, &action, &earlier_action) == 0;
}

WriteWatch *write_watch_begin(void *range, size_t size, uint64_t *written) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handler);
    if (!can_watch)
        return NULL;
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGSEGV);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    for (WriteWatch *watch = watches; watch; watch = watch->next) {
        if (watch->start == range && watch->size == size) {
            watch->written = written;
            return watch;
        }
    }
    size_t span = getpagesize() > LEAST_SPAN ? (size_t)getpagesize() : LEAST_SPAN;
    WriteWatch *watch = memory_alloc(sizeof *watch);
    *watch = (WriteWatch){range, size, span, written, watches};
    while (!atomic_compare_exchange_weak(&watches, &watch->next, watch))
        continue;
    return watch;
}

void write_watch_forget(WriteWatch *watch, size_t size) {
    size -= size % watch->span;
    size_t pages = size / IMAGE_PAGE;
    memset(watch->written, 0, pages / GROUP_PAGES * sizeof *watch->written);
    if (pages % GROUP_PAGES)
        watch->written[pages / GROUP_PAGES] &= ~(uint64_t)0 << pages % GROUP_PAGES;
    if (mprotect(watch->start, size, PROT_READ) != 0)
        open_pages(watch, 0, watch->size);
}

void write_watch_end(WriteWatch *watch) {
    watch->written = NULL;
}
