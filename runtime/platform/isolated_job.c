#include "platform/isolated_job.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Of the result, and of what the child may allocate for itself. */
enum { MOST_MEGABYTES = 1024, MOST_WORKING_MEGABYTES = 4096 };
enum { MOST_SECONDS = 30, ALIGNMENT = 16 };

#define ROOM ((size_t)MOST_MEGABYTES << 20)
#define WORKING_ROOM ((size_t)MOST_WORKING_MEGABYTES << 20)

/* The start of the shared memory. */
struct IsolatedJob {
    _Alignas(ALIGNMENT) size_t used;
    const void *result;
    char failure[512];
};

void *isolated_alloc(IsolatedJob *job, size_t count, size_t size) {
    if (count > (ROOM - job->used) / size)
        isolated_fail(job, "it unpacks to more than the limit of %d MB", MOST_MEGABYTES);
    void *block = (char *)job + job->used;
    job->used += (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return block;
}

const char *isolated_text(IsolatedJob *job, const char *text) {
    char *shown = text_printable(text, strlen(text), "");
    size_t size = strlen(shown) + 1;
    const char *copy = memcpy(isolated_alloc(job, size, 1), shown, size);
    free(shown);
    return copy;
}

void isolated_fail(IsolatedJob *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->failure, sizeof job->failure, format, arguments);
    va_end(arguments);
    _exit(EXIT_FAILURE);
}

void isolated_fail_for_memory(IsolatedJob *job) {
    isolated_fail(job, "it is damaged, or reading it needs more than the limit of %d MB",
                  MOST_WORKING_MEGABYTES);
}

/* memory_alloc gives up by exit(), which would go on to run the parent's handlers and write out its
   buffered files a second time. */
static void on_early_exit(int status, void *job) {
    (void)status;
    isolated_fail_for_memory(job);
}

static size_t address_space_in_use(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    bool known = file && fgets(line, sizeof line, file);
    if (file)
        fclose(file);
    return known ? strtoull(line, NULL, 10) * (size_t)getpagesize() : 0;
}

static void confine(IsolatedJob *job) {
    on_exit(on_early_exit, job);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS + 1});
    size_t in_use = address_space_in_use();
    if (in_use)
        setrlimit(RLIMIT_AS, &(struct rlimit){in_use + WORKING_ROOM, in_use + WORKING_ROOM});
    /* The parent's handlers would carry on with the parent's work. */
    const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        signal(faults[i], SIG_DFL);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
}

static char *run(IsolatedJob *job, IsolatedWork *work, const void *context) {
    pid_t child = fork();
    if (child < 0)
        return text_format("no process could be started to read it: %m");
    if (child == 0) {
        confine(job);
        job->result = work(job, context);
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (job->result)
        return NULL;
    if (job->failure[0])
        return text_printable(job->failure, strnlen(job->failure, sizeof job->failure), "");
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return text_format("reading it took more than the limit of %d s", MOST_SECONDS);
    return text_copy("it is damaged, and the reader crashed on it");
}

IsolatedJob *isolated_run(IsolatedWork *work, const void *context, char **failure) {
    IsolatedJob *job =
        mmap(NULL, ROOM, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (job == MAP_FAILED) {
        *failure = text_format("there is no memory to read it into: %m");
        return NULL;
    }
    job->used = sizeof *job;
    *failure = run(job, work, context);
    size_t page = (size_t)getpagesize();
    size_t kept = *failure ? 0 : (job->used + page - 1) / page * page;
    munmap((char *)job + kept, ROOM - kept);
    /* No later child can spoil it. */
    mprotect(job, kept, PROT_READ);
    return *failure ? NULL : job;
}

const void *isolated_result(const IsolatedJob *job) {
    return job->result;
}

void isolated_destroy(void *job) {
    munmap(job, ((IsolatedJob *)job)->used);
}
