#include "runner/crew.h"
#include "base/clock.h"
#include "runner/worker.h"
#include <stdlib.h>

/* Orders go out in batches, so that a worker seldom waits for the next. A batch is small enough
   that sending it never blocks. */
enum { LARGEST_BATCH = 32 };

/* A second worker must load a file for itself, which pays only if its tests are slow to finish. */
#define SECONDS_BEFORE_HELP 0.05

/* What a worker has yet to answer: a file's loading, or some of its tests in a row. */
typedef struct {
    SuiteFile *file; /* the one that it has open, or NULL */
    Entry *next, *end;
} Batch;

typedef struct {
    Suite *suite;
    WorkerSetup worker;
    Child *children;
    Batch *batches;
} Crew;

static bool is_busy(const Batch *batch) {
    return batch->next != batch->end;
}

static bool has_waiting_tests(SuiteFile *file) {
    if (!file || !file->is_sorted)
        return false;
    while (file->first_waiting < file->tests.count &&
           file->tests.items[file->first_waiting].state != ENTRY_WAITING)
        file->first_waiting++;
    return file->first_waiting < file->tests.count;
}

static bool is_open(const Crew *crew, const SuiteFile *file) {
    for (int i = 0; i < crew->suite->setup.jobs; i++)
        if (crew->batches[i].file == file)
            return true;
    return false;
}

/* Its own file; or else the first that nobody has; or else one that is taking long. */
static SuiteFile *choose_file(const Crew *crew, SuiteFile *own) {
    if (has_waiting_tests(own))
        return own;
    SuiteFile *slow = NULL;
    for (int i = 0; i < crew->suite->files.count; i++) {
        SuiteFile *file = &crew->suite->files.items[i];
        bool waits = has_waiting_tests(file);
        if (file->loading.state == ENTRY_WAITING || (waits && !is_open(crew, file)))
            return file;
        if (waits && !slow && clock_seconds() - file->sorted_at > SECONDS_BEFORE_HELP)
            slow = file;
    }
    return slow;
}

/* Batches shrink toward a file's end, so that the workers finish together. */
static Batch next_batch(SuiteFile *file, int jobs) {
    if (file->loading.state == ENTRY_WAITING)
        return (Batch){file, &file->loading, &file->loading + 1};
    int left = file->tests.count - file->first_waiting;
    int size = (int)clamp(jobs == 1 ? left : left / (4 * jobs), 1, LARGEST_BATCH);
    Entry *first = &file->tests.items[file->first_waiting], *end = first;
    while (end < first + size && end->state == ENTRY_WAITING)
        end++;
    return (Batch){file, first, end};
}

static void give_work(Crew *crew, int worker) {
    Batch *batch = &crew->batches[worker];
    Child *child = &crew->children[worker];
    SuiteFile *file = choose_file(crew, batch->file);
    if (!file)
        return;
    if (!child->process && !child_start(child, worker_main, &crew->worker)) {
        problems_add(&crew->suite->problems, "tests: cannot start a process to run them: %m");
        crew->suite->stopped = true;
        return;
    }
    *batch = next_batch(file, crew->suite->setup.jobs);
    for (Entry *entry = batch->next; entry < batch->end; entry++) {
        entry->state = ENTRY_GIVEN_OUT;
        child_send(child, (Message){entry->name ? ORDER_RUN : ORDER_LIST,
                                    .numbers = {file->source, entry->index}});
    }
}

/* What it was doing fails, and the rest of its batch waits for another. */
static void bury(Crew *crew, int worker) {
    Batch batch = crew->batches[worker];
    crew->batches[worker] = (Batch){0};
    char *how = child_finish(&crew->children[worker]);
    if (is_busy(&batch)) {
        for (Entry *entry = batch.next + 1; entry < batch.end; entry++)
            entry->state = ENTRY_WAITING;
        batch.file->first_waiting = 0;
        suite_finish_entry(crew->suite, batch.next,
                           text_format("%s: the process that %s %s", batch.file->path,
                                       batch.next->name ? "ran this test" : "loaded this file",
                                       how ? how : "ended"));
    }
    free(how);
}

static void take_news(Crew *crew, Batch *batch, Message news) {
    SuiteFile *file = batch->file;
    switch (news.kind) {
    case NEWS_OUTPUT: list_push(&batch->next->output, news.text); return;
    case NEWS_NAME:
        list_push(&file->tests, (Entry){.name = news.text, .index = file->tests.count});
        return;
    case NEWS_VERDICT:
        batch->next->seconds = news.seconds;
        suite_finish_entry(crew->suite, batch->next++, news.text);
        return;
    default: /* NEWS_BROKEN_GAME */
        problems_add(&crew->suite->problems, "%s", news.text);
        crew->suite->stopped = true;
        free(news.text);
    }
}

/* False once there is nothing to wait for. */
static bool serve(Crew *crew, bool *ready) {
    int jobs = crew->suite->setup.jobs;
    bool any_busy = false;
    for (int i = 0; i < jobs && !crew->suite->stopped; i++) {
        if (!is_busy(&crew->batches[i]))
            give_work(crew, i);
        any_busy |= is_busy(&crew->batches[i]);
    }
    if (!any_busy || crew->suite->stopped)
        return false;
    children_await(crew->children, jobs, SECONDS_BEFORE_HELP, ready);
    for (int i = 0; i < jobs && !crew->suite->stopped; i++) {
        Message news;
        if (ready[i] && child_receive(&crew->children[i], &news))
            take_news(crew, &crew->batches[i], news);
        else if (ready[i])
            bury(crew, i);
    }
    return true;
}

static void dismiss(Crew *crew, int worker) {
    Child *child = &crew->children[worker];
    if (child->process && is_busy(&crew->batches[worker]))
        child_kill(child);
    char *how = child->process ? child_finish(child) : NULL;
    if (how)
        problems_add(&crew->suite->problems, "tests: a process %s after its last test", how);
    free(how);
}

void crew_run(Suite *suite, Generation *generation, Report *report) {
    size_t jobs = (size_t)suite->setup.jobs;
    Region memory = {0};
    Crew crew = {suite,
                 {generation, suite->setup.scenario},
                 region_alloc(&memory, jobs, sizeof(Child)),
                 region_alloc(&memory, jobs, sizeof(Batch))};
    bool *ready = region_alloc(&memory, jobs, sizeof *ready);
    suite_sort(suite);
    do
        report_progress(report, suite);
    while (serve(&crew, ready));
    for (int i = 0; i < suite->setup.jobs; i++)
        dismiss(&crew, i);
    region_free(&memory);
}
