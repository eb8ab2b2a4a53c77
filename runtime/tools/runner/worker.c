#include "tools/runner/worker.h"
#include "platform/clock.h"
#include "tools/runner/verify.h"
#include "tools/test/coverage.h"
#include <stdlib.h>

enum { MOST_OUTPUT_MEGABYTES = 4 };

/* The scenario stops a slow test itself, and can say where it was. The process is ended only when
   it is stuck where that cannot happen, so it is given longer. */
enum { GRACE_FACTOR = 4, GRACE_SECONDS = 10 };

typedef struct {
    ChildGame game;
    const Child *parent;
    Sources unchanged;  /* the game's files, once an ORDER_CHANGE has come */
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
    if (worker->muted || worker->game.setup.measures || worker->output_size > most)
        return;
    worker->output_size += strlen(line) + 1;
    tell(worker, NEWS_OUTPUT,
         worker->output_size > most ? "(the rest of this test's output is left out)" : line);
}

static void mute(Worker *worker, bool muted) {
    worker->muted = muted;
    coverage_pause(worker->game.setup.coverage, muted);
}

/* NULL, or why it does not load. */
static char *open_file(Worker *worker, int index) {
    if (worker->file)
        scenario_close(worker->file);
    Generation *generation = worker->game.generation;
    Problems problems = {0};
    coverage_ignore_none(worker->game.setup.coverage);
    worker->file_index = index;
    worker->file = scenario_open(generation, generation->sources.items[index]->path,
                                 worker->game.setup, &problems);
    char *failure = worker->file ? NULL : problems_text(&problems);
    problems_clear(&problems);
    return failure;
}

/* NULL, or why the scripts do not load by themselves. */
static char *try_game_alone(const Worker *worker) {
    Problems problems = {0};
    Game *game = game_create(worker->game.generation, (GameSetup){.presents = true}, &problems);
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
        if (!worker->game.setup.measures || scenario_may_measure(worker->file, i))
            child_send(worker->parent,
                       (Message){NEWS_NAME, {i}, .text = (char *)scenario_name(worker->file, i)});
    return (Message){NEWS_VERDICT, .text = failure};
}

static void tell_measures(const Worker *worker) {
    const Measures *measures = scenario_measures(worker->file);
    for (Measure *measure = measures->items; measure < measures->items + measures->count; measure++)
        child_send(worker->parent, (Message){NEWS_MEASURE, .text = measure->name, .bytes = measure,
                                             .size = sizeof *measure});
}

static Message run_test(Worker *worker, int index, int test, int seed) {
    char *failure = NULL;
    if (!worker->file || worker->file_index != index) {
        mute(worker, true); /* whoever listed the file has told what loading it does */
        failure = open_file(worker, index);
        mute(worker, false);
    }
    if (!worker->file)
        return (Message){NEWS_VERDICT, .text = failure};
    double start = clock_seconds();
    scenario_set_seed(worker->file, seed);
    failure = scenario_run(worker->file, test);
    if (!failure && worker->game.setup.measures && scenario_measures(worker->file)->count)
        tell_measures(worker);
    if (!failure && worker->game.setup.verifies_every) {
        child_limit_time(0); /* the test is known to end */
        failure = verify_test(&worker->verifier, worker->file,
                              worker->game.generation->sources.items[index]->path, test, seed);
    }
    return (Message){NEWS_VERDICT, .seconds = clock_seconds() - start, .text = failure};
}

static void change_files(Worker *worker) {
    ChildGame *game = &worker->game;
    if (game->generation && !worker->unchanged.count)
        worker->unchanged = sources_copy(&game->generation->sources);
    Sources sources = sources_copy(&worker->unchanged);
    if (!child_receive_sources(worker->parent, &sources))
        _Exit(EXIT_FAILURE);
    if (worker->file)
        scenario_close(worker->file);
    worker->file = NULL;
    problems_clear(&game->problems);
    Generation *changed = generation_create(&sources, game->names, &game->problems);
    generation_release(game->generation);
    game->generation = changed;
    sources_free(&sources);
}

static Message obey(Worker *worker, Message order) {
    ChildGame *game = &worker->game;
    if (!game->generation)
        return (Message){NEWS_BROKEN_GAME, .text = problems_text(&game->problems)};
    if (game->setup.seconds_allowed)
        child_limit_time(GRACE_FACTOR * game->setup.seconds_allowed + GRACE_SECONDS);
    worker->output_size = 0;
    Message answer = order.kind == ORDER_LIST
                         ? list_file(worker, order.numbers[0])
                         : run_test(worker, order.numbers[0], order.numbers[1], order.numbers[2]);
    if (answer.kind == NEWS_VERDICT)
        answer.bytes = coverage_take(game->setup.coverage, &answer.size);
    return answer;
}

static void work(const Child *parent) {
    Worker worker = {child_game_receive(parent), parent, .file = NULL};
    worker.verifier.game = &worker.game;
    worker.game.setup.log = log_line;
    worker.game.setup.log_context = &worker;
    for (Message order; child_receive(parent, &order);) {
        if (order.kind == ORDER_CHANGE) {
            change_files(&worker);
            continue;
        }
        Message answer = obey(&worker, order);
        child_send(parent, answer);
        free(answer.text);
        free(answer.bytes);
    }
    verifier_close(&worker.verifier);
    if (worker.file)
        scenario_close(worker.file);
    sources_free(&worker.unchanged);
    child_game_free(&worker.game);
}

CHILD_JOB(TEST_WORKER, work)

bool worker_start(Child *child, const Sources *sources, const ScenarioSetup *setup) {
    return child_game_start(child, &TEST_WORKER, sources, setup);
}
