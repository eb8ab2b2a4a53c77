#include "tools/runner/worker_pool.h"
#include "platform/clock.h"
#include "tools/runner/worker.h"
#include "tools/test/coverage.h"
#include <errno.h>
#include <stdlib.h>

/* Orders go out in batches, so that a worker seldom waits for the next. A batch is small enough
   that sending it never blocks. */
enum { LARGEST_BATCH = 32 };

/* A second worker must load a file for itself, which pays only if its tests are slow to finish. */
#define SECONDS_BEFORE_HELP 0.05

/* What a worker has yet to answer: a file's loading, or some of its tests in a row. */
typedef struct {
    SuiteFile *file; /* the one that it has open, or NULL */
    SuiteEntry *next, *end;
} Assignment;

typedef struct {
    Suite *suite;
    const Sources *sources;
    Child *children;
    Assignment *batches;
} WorkerPool;

static bool is_busy(const Assignment *batch) {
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

static bool is_open(const WorkerPool *pool, const SuiteFile *file) {
    for (int i = 0; i < pool->suite->setup.jobs; i++)
        if (pool->batches[i].file == file)
            return true;
    return false;
}

/* Its own file; or else the first that nobody has; or else one that is taking long. */
static SuiteFile *choose_file(const WorkerPool *pool, SuiteFile *own) {
    if (has_waiting_tests(own))
        return own;
    SuiteFile *slow = NULL;
    for (int i = 0; i < pool->suite->files.count; i++) {
        SuiteFile *file = &pool->suite->files.items[i];
        bool waits = has_waiting_tests(file);
        if (file->loading.state == ENTRY_WAITING || (waits && !is_open(pool, file)))
            return file;
        if (waits && !slow && clock_seconds() - file->sorted_at > SECONDS_BEFORE_HELP)
            slow = file;
    }
    return slow;
}

/* Batches shrink toward a file's end, so that the workers finish together. */
static Assignment next_batch(SuiteFile *file, int jobs) {
    if (file->loading.state == ENTRY_WAITING)
        return (Assignment){file, &file->loading, &file->loading + 1};
    int left = file->tests.count - file->first_waiting;
    int size = (int)clamp(jobs == 1 ? left : left / (4 * jobs), 1, LARGEST_BATCH);
    SuiteEntry *first = &file->tests.items[file->first_waiting], *end = first;
    while (end < first + size && end->state == ENTRY_WAITING)
        end++;
    return (Assignment){file, first, end};
}

static void give_work(WorkerPool *pool, int worker) {
    Assignment *batch = &pool->batches[worker];
    Child *child = &pool->children[worker];
    SuiteFile *file = choose_file(pool, batch->file);
    if (!file)
        return;
    if (!child->process && !worker_start(child, pool->sources, &pool->suite->setup.scenario)) {
        problems_add(&pool->suite->problems, "tests: cannot start a process to run them: %s",
                     strerror(errno));
        pool->suite->stopped = true;
        return;
    }
    if (file->changes != (batch->file ? batch->file->changes : NULL)) {
        child_send(child, (Message){.kind = ORDER_CHANGE});
        child_send_sources(child, file->changes ? file->changes : &(Sources){0});
    }
    *batch = next_batch(file, pool->suite->setup.jobs);
    for (SuiteEntry *entry = batch->next; entry < batch->end; entry++) {
        entry->state = ENTRY_GIVEN_OUT;
        child_send(child, (Message){entry->name ? ORDER_RUN : ORDER_LIST,
                                    .numbers = {file->source, entry->index, entry->seed}});
    }
}

/* What it was doing fails, and the rest of its batch waits for another. */
static void bury(WorkerPool *pool, int worker) {
    Assignment batch = pool->batches[worker];
    pool->batches[worker] = (Assignment){0};
    char *how = child_finish(&pool->children[worker]);
    if (is_busy(&batch)) {
        for (SuiteEntry *entry = batch.next + 1; entry < batch.end; entry++)
            entry->state = ENTRY_WAITING;
        batch.file->first_waiting = 0;
        suite_finish_entry(pool->suite, batch.next,
                           text_format("%s: the process that %s %s", batch.file->path,
                                       batch.next->name ? "ran this test" : "loaded this file",
                                       how ? how : "ended"));
    }
    free(how);
}

static void take_news(WorkerPool *pool, Assignment *batch, Message news) {
    SuiteFile *file = batch->file;
    switch (news.kind) {
    case NEWS_OUTPUT: list_push(&batch->next->output, news.text); return;
    case NEWS_NAME:
        list_push(&file->tests, (SuiteEntry){.name = news.text, .index = news.numbers[0]});
        return;
    case NEWS_MEASURE:
        list_push(&batch->next->measures, *(Measure *)news.bytes);
        batch->next->measures.items[batch->next->measures.count - 1].name = news.text;
        free(news.bytes);
        return;
    case NEWS_VERDICT:
        coverage_add(pool->suite->setup.scenario.coverage, news.bytes, news.size);
        free(news.bytes);
        batch->next->seconds = news.seconds;
        suite_finish_entry(pool->suite, batch->next++, news.text);
        return;
    default: /* NEWS_BROKEN_GAME */
        if (file->changes) {
            suite_finish_entry(pool->suite, batch->next++, news.text);
            return;
        }
        problems_add(&pool->suite->problems, "%s", news.text);
        pool->suite->stopped = true;
        free(news.text);
    }
}

/* False once there is nothing to wait for. */
static bool serve(WorkerPool *pool, bool *ready) {
    int jobs = pool->suite->setup.jobs;
    bool any_busy = false;
    for (int i = 0; i < jobs && !pool->suite->stopped; i++) {
        if (!is_busy(&pool->batches[i]))
            give_work(pool, i);
        any_busy |= is_busy(&pool->batches[i]);
    }
    if (!any_busy || pool->suite->stopped)
        return false;
    children_await(pool->children, jobs, SECONDS_BEFORE_HELP, ready);
    for (int i = 0; i < jobs && !pool->suite->stopped; i++) {
        Message news;
        if (ready[i] && child_receive(&pool->children[i], &news))
            take_news(pool, &pool->batches[i], news);
        else if (ready[i])
            bury(pool, i);
    }
    return true;
}

static void dismiss(WorkerPool *pool, int worker) {
    Child *child = &pool->children[worker];
    if (child->process && is_busy(&pool->batches[worker]))
        child_kill(child);
    char *how = child->process ? child_finish(child) : NULL;
    if (how)
        problems_add(&pool->suite->problems, "tests: a process %s after its last test", how);
    free(how);
}

void worker_pool_run(Suite *suite, Generation *generation, Report *report) {
    size_t jobs = (size_t)suite->setup.jobs;
    Region memory = {0};
    WorkerPool pool = {suite, &generation->sources, region_alloc(&memory, jobs, sizeof(Child)),
                       region_alloc(&memory, jobs, sizeof(Assignment))};
    bool *ready = region_alloc(&memory, jobs, sizeof *ready);
    suite_sort(suite);
    do
        report_progress(report, suite);
    while (serve(&pool, ready));
    for (int i = 0; i < suite->setup.jobs; i++)
        dismiss(&pool, i);
    region_free(&memory);
}
