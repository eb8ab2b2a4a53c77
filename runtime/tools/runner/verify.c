#include "tools/runner/verify.h"
#include "base/bytes.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* A trace is text: a line for each tick, and one for the end, and then how the test failed. */
#define HASH_LINE "%016" PRIx64 "\n"
enum { HASH_LINE_SIZE = 17 };

typedef struct {
    int disturbs_every; /* ticks, or 0 */
    Bytes trace;
    Snapshot snapshot;
    Problems problems;
} Tracer;

static void add_hash(Tracer *tracer, Game *game) {
    char line[HASH_LINE_SIZE + 1];
    snprintf(line, sizeof line, HASH_LINE, game_deep_hash(game));
    bytes_add(&tracer->trace, line, HASH_LINE_SIZE);
}

/* The effects cannot reach the hash, so they are left out of the reload. */
static void disturb(Tracer *tracer, Game *game) {
    game_save(game, &tracer->snapshot);
    game_restore(game, &tracer->snapshot);
    game->quiet = true;
    game_reload(game, game->generation, &tracer->problems);
    game->quiet = false;
}

static void trace_tick(void *context, Game *game, const Viewer *viewer) {
    (void)viewer;
    Tracer *tracer = context;
    if (tracer->disturbs_every && game->world->tick % tracer->disturbs_every == 0)
        disturb(tracer, game);
    add_hash(tracer, game);
}

static void trace_end(void *context, Game *game, const char *failure) {
    if (!failure)
        add_hash(context, game);
}

static char *trace_test(ScenarioFile *file, int index, int disturbs_every) {
    Tracer tracer = {.disturbs_every = disturbs_every};
    Spectator spectator = {.context = &tracer, .tick = trace_tick, .end = trace_end};
    char *failure = scenario_repeat(file, index, &spectator);
    if (!failure && tracer.problems.count)
        failure = problems_text(&tracer.problems);
    bytes_add(&tracer.trace, "!", failure != NULL);
    bytes_add_text(&tracer.trace, failure ? failure : "");
    free(failure);
    problems_clear(&tracer.problems);
    snapshot_free(&tracer.snapshot);
    return (char *)tracer.trace.data;
}

static char *compare(const char *trace, const char *other, const char *circumstance) {
    const char *failure = strchr(other, '!');
    if (strchr(trace, '!'))
        return text_format("--verify: the test fails when it runs again\n%s",
                           strchr(trace, '!') + 1);
    if (!failure && strcmp(trace, other) == 0)
        return NULL;
    size_t same = 0, tick_count = strlen(trace) / HASH_LINE_SIZE - 1;
    while (trace[same] && trace[same] == other[same] && other + same != failure)
        same++;
    size_t tick = same / HASH_LINE_SIZE + 1;
    char *text = text_format("--verify: %s, ", circumstance);
    if (other + same == failure)
        text_append(&text, "the test fails");
    else if (tick > tick_count)
        text_append(&text, "the hash first differs after the last tick, %zu", tick_count);
    else
        text_append(&text, "the hash first differs at tick %zu", tick);
    if (failure)
        text_append(&text, "\n%s", failure + 1);
    return text;
}

typedef struct {
    ChildGame game;
    char *path;
    ScenarioFile *file; /* or NULL */
} Twin;

/* Takes over `path`. */
static char *serve_test(Twin *twin, char *path, int index, int seed) {
    if (twin->path && strcmp(twin->path, path) == 0) {
        free(path);
    } else {
        Problems problems = {0};
        if (twin->file)
            scenario_close(twin->file);
        free(twin->path);
        twin->path = path;
        twin->file = twin->game.generation
                         ? scenario_open(twin->game.generation, path, twin->game.setup, &problems)
                         : NULL;
        problems_clear(&problems);
    }
    if (!twin->file || index >= scenario_count(twin->file))
        return text_copy("!it does not load there");
    scenario_set_seed(twin->file, seed);
    return trace_test(twin->file, index, 0);
}

static void serve_twin(const Child *parent) {
    Twin twin = {.game = child_game_receive(parent)};
    for (Message order; child_receive(parent, &order) && order.text;) {
        char *trace = serve_test(&twin, order.text, order.numbers[0], order.numbers[1]);
        child_send(parent, (Message){.text = trace});
        free(trace);
    }
    if (twin.file)
        scenario_close(twin.file);
    free(twin.path);
    child_game_free(&twin.game);
}

CHILD_JOB(VERIFY_TWIN, serve_twin)

/* Hangs up on a twin that gives no answer. */
static char *compare_with_twin(Verifier *verifier, const char *trace) {
    Message answer;
    if (child_receive(&verifier->twin, &answer)) {
        char *difference = compare(trace, answer.text, "in a second process");
        free(answer.text);
        return difference;
    }
    char *ending = child_finish(&verifier->twin);
    char *text = text_format("--verify: the second process %s", ending ? ending : "ended");
    free(ending);
    return text;
}

char *verify_test(Verifier *verifier, ScenarioFile *file, const char *path, int index, int seed) {
    const ChildGame *game = verifier->game;
    if (!verifier->twin.process &&
        !child_game_start(&verifier->twin, &VERIFY_TWIN, &game->generation->sources,
                          &(ScenarioSetup){.folder = game->setup.folder}))
        return text_format("--verify: cannot start a second process: %s", strerror(errno));
    child_send(&verifier->twin, (Message){.numbers = {index, seed}, .text = (char *)path});
    char *trace = trace_test(file, index, 0);
    int every = game->setup.verifies_every;
    char *disturbed = trace_test(file, index, every);
    char *difference = compare_with_twin(verifier, trace);
    char *circumstance = text_copy("with a snapshot, restore and reload ");
    text_append(&circumstance, every == 1 ? "at every tick" : "every %d ticks", every);
    char *more = compare(trace, disturbed, circumstance);
    free(circumstance);
    if (more && !(difference && strcmp(more, difference) == 0))
        text_append(&difference, "%s%s", difference ? "\n" : "", more);
    free(more);
    free(disturbed);
    free(trace);
    return difference;
}

void verifier_close(Verifier *verifier) {
    if (verifier->twin.process)
        free(child_finish(&verifier->twin));
}
