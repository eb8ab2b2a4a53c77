#include "tools/monkey/monkey.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/streams.h"
#include "sim/data/plain_data.h"
#include "sim/play/player.h"
#include "tools/monkey/shrink.h"
#include "tools/recorded/lua_text.h"
#include "tools/recorded/recorded_test.h"
#include "tools/test/scenario.h"
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

/* A failure that starts here is in reading this file, and no find. An invariant's starts in the
   test. */
#define SETTINGS_PATH "tests/monkey.lua:"

/* Short plays try many beginnings and shrink quickly; long ones reach what takes time. */
enum { SHORTEST_PLAY = 10 * TICK_RATE, PLAY_LENGTHS = 5 };

/* A player who keeps to one state for so long is asked there and then whether it can be left, since
   a blow may knock them out of it before the play ends. */
enum { LINGER_TICKS = 3 * TICK_RATE, MOST_LINGERS = 8 };

/* What shrinking may spend, counted in ticks so that its result is the same on any machine. Loading
   the game, and waiting for a script that never ends, count as about what they cost. */
enum { SHRINK_BUDGET = 3000000, LOAD_COST = 1500, RUNAWAY_COST = 200000 };

#define SECONDS_BETWEEN_NEWS 3.0

typedef struct {
    MonkeySetup setup;
    Problems *problems;
    uint64_t world_seed;
    char *symptom; /* of the failure that is being shrunk */
    int64_t budget;
    const Moves *best;   /* the shortest play that has that failure */
    ChoiceLabels labels; /* for the test that is kept; none until then */
    int trial_count;
    double last_told;
} Monkey;

/* What came of one play. */
typedef struct {
    char *test, *failure;
    int last_tick;
    Name state;
    int entered; /* the tick at which the player's actor came into `state` */
    int lingers[MOST_LINGERS], linger_count;
    ChoiceLabels labels;
} MonkeyPlay;

static char *write_test(const Monkey *monkey, const Moves *moves, const char *name) {
    const Controls *controls = &monkey->setup.generation->content->controls;
    const Level *level = monkey->setup.level;
    InputLog log = {0};
    input_log_add_files(&log, &(Sources){0}, &(Sources){0}, controls);
    input_log_add(
        &log, &(LogEntry){ENTRY_START, .start = {monkey->world_seed, level->name, .players = 1}});
    moves_add_to_log(moves, level->start_yaw, &log);
    MemoryStream stream;
    FILE *out = memory_stream_open(&stream);
    fputs("-- Found by `riposte monkey`. Once the fault is mended, this test keeps it mended.\n",
          out);
    recorded_test_put_opening(out, name);
    fputs("  t:monitor(", out);
    moves_put_choices(moves, &monkey->labels, out);
    fputs(")\n", out);
    recorded_test_put_replay(out, &log, moves->ticks, controls);
    fputs("  t:not_stuck()\nend)\n", out);
    input_log_free(&log);
    return memory_stream_close(&stream);
}

static void follow_tick(void *context, Game *game, const Viewer *viewer) {
    (void)viewer;
    MonkeyPlay *run = context;
    int tick = (int)game->world->tick;
    const Actor *actor = actor_find(game->world, game->world->players[0].actor);
    Name state = actor && actor->controller.state ? actor->controller.state->class_name : NULL;
    if (state != run->state) {
        run->state = state;
        run->entered = tick;
    }
    bool lingers =
        state && state != actor->character->initial_state && tick - run->entered == LINGER_TICKS;
    if (lingers && run->linger_count < MOST_LINGERS)
        run->lingers[run->linger_count++] = tick;
}

static void follow_choice(void *context, Game *game, const char *text, const double *value) {
    MemoryStream stream;
    FILE *out = memory_stream_open(&stream);
    fputs(value ? "{ " : "", out);
    lua_text_put_string(out, text);
    if (value) {
        PlainNumber number = plain_data_number(*value);
        fprintf(out, ", %s }", number.text);
    }
    ChoiceLabel label = {(int)game->world->tick, memory_stream_close(&stream)};
    list_push(&((MonkeyPlay *)context)->labels, label);
}

static void follow_end(void *context, Game *game, const char *failure) {
    (void)failure;
    ((MonkeyPlay *)context)->last_tick = (int)game->world->tick;
}

static MonkeyPlay play(const Monkey *monkey, const Moves *moves, const char *name) {
    MonkeyPlay run = {.test = write_test(monkey, moves, name)};
    const MonkeySetup *setup = &monkey->setup;
    /* It borrows all but its sources, and so must never be released. */
    Generation files = *setup->generation;
    files.sources = sources_copy(&files.sources);
    sources_put(&files.sources, setup->test_path, run.test, strlen(run.test), monkey->problems);
    Spectator follower = {&run, .tick = follow_tick, .end = follow_end, .choice = follow_choice};
    ScenarioFile *file = scenario_open(&files, setup->test_path,
                                       (ScenarioSetup){.spectator = &follower}, monkey->problems);
    if (file) {
        run.failure = scenario_run(file, 0);
        scenario_close(file);
    }
    sources_free(&files.sources);
    return run;
}

static void run_free(MonkeyPlay *run) {
    free(run->test);
    free(run->failure);
    for (int i = 0; i < run->labels.count; i++)
        free(run->labels.items[i].lua);
    free(run->labels.items);
}

/* The first line of a failure, less a place in the test, which moves as that shrinks. */
static char *headline(const Monkey *monkey, const char *failure) {
    if (text_starts_with(failure, monkey->setup.test_path) && strstr(failure, ": "))
        failure = strstr(failure, ": ") + strlen(": ");
    return text_copy_part(failure, strcspn(failure, "\n"));
}

/* What two failures share if they are the same fault: a script's line, or else the words. */
static char *symptom_of(const Monkey *monkey, const char *failure) {
    char *text = headline(monkey, failure), *place_end = strstr(text, ": ");
    if (place_end && place_end > text && isdigit((unsigned char)place_end[-1])) {
        *place_end = '\0';
        return text;
    }
    char *kept = text;
    for (const char *at = text; *at; at++)
        if (!isdigit((unsigned char)*at))
            *kept++ = *at;
    *kept = '\0';
    return text;
}

/* Takes over `news`. */
static void tell(Monkey *monkey, char *news) {
    monkey->setup.tell(news);
    monkey->last_told = clock_seconds();
    free(news);
}

static bool is_news_due(const Monkey *monkey) {
    return clock_seconds() - monkey->last_told >= SECONDS_BETWEEN_NEWS;
}

static TrialOutcome try_candidate(void *context, Moves *candidate) {
    Monkey *monkey = context;
    if (monkey->budget <= 0)
        return TRIAL_GIVE_UP;
    if (is_news_due(monkey))
        tell(monkey,
             text_format("Shrinking: %d inputs over %d ticks, after %d tries.",
                         monkey->best->list.count, monkey->best->ticks, monkey->trial_count));
    monkey->trial_count++;
    MonkeyPlay run = play(monkey, candidate, "trial");
    bool ran_away = run.failure && strstr(run.failure, "endless loop");
    monkey->budget -= run.last_tick + (ran_away ? RUNAWAY_COST : LOAD_COST);
    char *symptom = run.failure ? symptom_of(monkey, run.failure) : NULL;
    bool alike = symptom && strcmp(symptom, monkey->symptom) == 0;
    if (alike)
        moves_cut(candidate, run.last_tick);
    free(symptom);
    run_free(&run);
    return alike ? TRIAL_FAILS_ALIKE : TRIAL_DIFFERS;
}

/* NULL if the play is sound. Otherwise the failure, with `moves` cut where it came. */
static char *look_for_trouble(const Monkey *monkey, Moves *moves) {
    MonkeyPlay whole = play(monkey, moves, "trial");
    char *failure = whole.failure ? text_copy(whole.failure) : NULL;
    moves_cut(moves, failure ? whole.last_tick : moves->ticks);
    for (int i = 0; i < whole.linger_count && !failure && whole.lingers[i] < moves->ticks; i++) {
        Moves start = moves_copy(moves);
        moves_cut(&start, whole.lingers[i]);
        MonkeyPlay part = play(monkey, &start, "trial");
        failure = part.failure ? text_copy(part.failure) : NULL;
        if (failure)
            moves_cut(moves, start.ticks);
        run_free(&part);
        moves_free(&start);
    }
    run_free(&whole);
    return failure;
}

static void pin_down(Monkey *monkey, Moves *moves, const char *failure, MonkeyResult *result) {
    monkey->symptom = symptom_of(monkey, failure);
    result->moves_at_first = moves->list.count;
    monkey->best = moves;
    char *find = headline(monkey, failure);
    tell(monkey, text_format("Found: %s\nShrinking its %d inputs over %d ticks.", find,
                             moves->list.count, moves->ticks));
    free(find);
    shrink(moves, try_candidate, monkey);
    MonkeyPlay shrunk = play(monkey, moves, "trial");
    char *name = headline(monkey, shrunk.failure ? shrunk.failure : failure);
    char *title = text_format("the monkey no longer finds: %s", name);
    monkey->labels = shrunk.labels;
    MonkeyPlay named = play(monkey, moves, title);
    monkey->labels = (ChoiceLabels){0};
    result->test = text_copy(named.test);
    result->failure = text_copy(named.failure ? named.failure : failure);
    run_free(&named);
    result->moves = moves->list.count;
    result->ticks = moves->ticks;
    result->is_minimal = monkey->budget > 0;
    run_free(&shrunk);
    free(title);
    free(name);
    free(monkey->symptom);
}

MonkeyResult monkey_run(MonkeySetup setup, Problems *problems) {
    Monkey monkey = {setup, problems, .budget = SHRINK_BUDGET, .last_told = clock_seconds()};
    MonkeyResult result = {0};
    Random random = {setup.seed};
    while (result.ticks_played < setup.ticks && !result.failure && problems->count == 0) {
        if (is_news_due(&monkey))
            tell(&monkey, text_format("Played %" PRId64 " of %" PRId64 " ticks.",
                                      result.ticks_played, setup.ticks));
        int64_t left = setup.ticks - result.ticks_played;
        int64_t length = SHORTEST_PLAY << result.plays++ % PLAY_LENGTHS;
        monkey.world_seed = 1 + random_below(&random, 1000000);
        Bot bot = {.random = {random_below(&random, UINT64_MAX)}, .opens_menus = true};
        Moves moves = moves_at_random(&bot, &setup.generation->content->controls,
                                      setup.level->start_yaw, (int)(left < length ? left : length));
        char *failure = look_for_trouble(&monkey, &moves);
        result.ticks_played += moves.ticks;
        if (failure && text_starts_with(failure, SETTINGS_PATH))
            problems_add(problems, "%.*s", (int)strcspn(failure, "\n"), failure);
        else if (failure)
            pin_down(&monkey, &moves, failure, &result);
        free(failure);
        moves_free(&moves);
    }
    return result;
}
