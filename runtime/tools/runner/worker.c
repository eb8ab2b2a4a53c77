#include "tools/runner/worker.h"
#include "platform/clock.h"
#include "tools/runner/verify.h"
#include <stdlib.h>

enum { MOST_OUTPUT_MEGABYTES = 4 };

/* The scenario stops a slow test itself, and can say where it was. The process is ended only when
   it is stuck where that cannot happen, so it is given longer. */
enum { GRACE_FACTOR = 4, GRACE_SECONDS = 10 };

typedef struct {
    WorkerSetup setup;
    const Child *parent;
    ScenarioFile *file; /* or NULL */
    int file_index;
    Verifier verifier;
    bool muted;
    size_t output_size; /* for this order */
} Worker;

static void tell(const Worker *worker, WorkerMessageKind kind, const char *text) {
    child_send(worker->parent, (Message){kind, .text = (char *)text});
}

static void log_line(void *context, const char *line) {
    Worker *worker = context;
    size_t most = (size_t)MOST_OUTPUT_MEGABYTES << 20;
    if (worker->muted || worker->output_size > most)
        return;
    worker->output_size += strlen(line) + 1;
    tell(worker, NEWS_OUTPUT,
         worker->output_size > most ? "(the rest of this test's output is left out)" : line);
}

static void mute(Worker *worker, bool muted) {
    worker->muted = muted;
    coverage_pause(worker->setup.scenario.coverage, muted);
}

/* NULL, or why it does not load. */
static char *open_file(Worker *worker, int index) {
    if (worker->file)
        scenario_close(worker->file);
    Generation *generation = worker->setup.generation;
    Problems problems = {0};
    coverage_ignore_none(worker->setup.scenario.coverage);
    worker->file_index = index;
    worker->file = scenario_open(generation, generation->sources.items[index]->path,
                                 worker->setup.scenario, &problems);
    char *failure = worker->file ? NULL : problems_text(&problems);
    problems_clear(&problems);
    return failure;
}

/* NULL, or why the scripts do not load by themselves. */
static char *try_game_alone(const Worker *worker) {
    Problems problems = {0};
    Game *game = game_create(worker->setup.generation, (GameSetup){.presents = true}, &problems);
    char *failure = game ? NULL : problems_text(&problems);
    if (game)
        game_destroy(game);
    problems_clear(&problems);
    return failure;
}

static Message list_file(Worker *worker, int index) {
    char *failure = open_file(worker, index);
    char *games_failure = failure ? try_game_alone(worker) : NULL;
    if (games_failure) {
        free(failure);
        return (Message){NEWS_BROKEN_GAME, .text = games_failure};
    }
    for (int i = 0; worker->file && i < scenario_count(worker->file); i++)
        tell(worker, NEWS_NAME, scenario_name(worker->file, i));
    return (Message){NEWS_VERDICT, .text = failure};
}

static Message run_test(Worker *worker, int index, int test) {
    char *failure = NULL;
    if (!worker->file || worker->file_index != index) {
        mute(worker, true); /* whoever listed the file has told what loading it does */
        failure = open_file(worker, index);
        mute(worker, false);
    }
    if (!worker->file)
        return (Message){NEWS_VERDICT, .text = failure};
    double start = clock_seconds();
    failure = scenario_run(worker->file, test);
    if (!failure && worker->setup.scenario.verifies) {
        child_limit_time(0); /* the test is known to end */
        failure = verify_test(&worker->verifier, worker->file,
                              worker->setup.generation->sources.items[index]->path, test);
    }
    return (Message){NEWS_VERDICT, .seconds = clock_seconds() - start, .text = failure};
}

void worker_main(const Child *parent, void *setup) {
    Worker worker = {*(const WorkerSetup *)setup, parent, .file = NULL};
    ScenarioSetup *scenario = &worker.setup.scenario;
    worker.verifier.folder = scenario->folder;
    scenario->log = log_line;
    scenario->log_context = &worker;
    for (Message order; child_receive(parent, &order);) {
        if (scenario->seconds_allowed)
            child_limit_time(GRACE_FACTOR * scenario->seconds_allowed + GRACE_SECONDS);
        worker.output_size = 0;
        Message answer = order.kind == ORDER_LIST
                             ? list_file(&worker, order.numbers[0])
                             : run_test(&worker, order.numbers[0], order.numbers[1]);
        child_send(parent, answer);
        free(answer.text);
    }
    verifier_close(&worker.verifier);
    if (worker.file)
        scenario_close(worker.file);
}
