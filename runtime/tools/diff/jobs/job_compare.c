/* Compares one play under some base files with the same play under each of several causes.

   Each cause has a game of its own from the start, for as long as its world stays the same as the
   base's. So its first difference is exact, and so is the finding that there is none. Once the two
   have parted, all that follows would differ. From then on each window starts from the base's
   world, with the cause reloaded into it. */
#include "tools/diff/jobs/plays.h"
#include "tools/diff/journal/observer.h"
#include "tools/diff/versions/changed_lines.h"
#include <stdlib.h>

/* One version of the game on its way through the play. */
typedef struct {
    Generation *files;
    InputLog log;
    LogCursor cursor;
    Game *game; /* NULL once it has parted from the base */
    Cast cast;
    Coverage *coverage; /* or NULL */
    Journal journal;    /* of the window under way */
    bool is_fresh;      /* in that window */
    bool was_refused;   /* likewise */
    bool has_stopped;   /* on an error */
    bool has_run_away;  /* which costs seconds each time, and so is not tried again */
    cJSON *answer;
} Run;

typedef struct {
    Job *job;
    const Play *play;
    Run *runs; /* the base, and then the causes */
    int run_count;
    Topics topics;
    int64_t first_tick, last_tick; /* of the window under way */
    bool is_close;                 /* files' data is looked at on each of its ticks */
    int window_count;
} Trial;

static void look(Run *run, Game *game, int64_t *events_seen, bool with_files) {
    const World *world = game->world;
    observer_look(&run->journal, game, world->tick, with_files);
    list_push(&run->journal.chance, world->random.state);
    for (; *events_seen < world->event_count; ++*events_seen)
        if (event_log_at(&game->host.events, *events_seen))
            journal_add_event(&run->journal, event_log_at(&game->host.events, *events_seen));
}

/* Takes over `text`. */
static void note_error(Run *run, char *text, int64_t tick) {
    if (run->journal.error) {
        free(text);
        return;
    }
    run->journal.error = text;
    run->journal.error_tick = tick;
}

/* What the files hold before play is taken from a game that is loaded and never started. */
static void start(const Trial *trial, Run *run) {
    Problems problems = {0};
    GameSetup setup = {.seed = input_log_start(&run->log).seed};
    Game *loaded = game_create(run->files, setup, &problems);
    if (loaded) {
        observer_look(&run->journal, loaded, GIVEN, true);
        game_destroy(loaded);
    }
    setup.tool = changed_lines_tool(run->coverage);
    run->game = rerun_start_on(&run->log, &run->cursor, setup, run->files, &problems);
    run->has_stopped = !run->game;
    if (run->game) {
        look(run, run->game, &(int64_t){0}, true);
    } else {
        run->journal.tick = GIVEN;
        note_error(run, problems_text(&problems), trial->first_tick);
    }
    problems_clear(&problems);
}

static void check_digest(const Trial *trial, const Run *run) {
    const World *world = run->game->world;
    if (world->tick == trial->play->checked_tick && !job_part(trial->job, "base")->child &&
        play_digest(world) != trial->play->digest)
        cJSON_AddTrueToObject(trial->job->answer, "is_inexact");
}

/* With no `game`, it only moves on through the log. */
static void play_window(const Trial *trial, Run *run, Game *game) {
    bool survives_errors = input_log_start(&run->log).survives_errors;
    int64_t events_seen = game ? game->world->event_count : 0;
    LogEntry entry;
    while (run->cursor.tick < trial->last_tick && input_log_read(&run->log, &run->cursor, &entry)) {
        if (!game)
            continue;
        ScriptError error;
        ScriptOutcome outcome = rerun_entry(game, &run->log, &entry, &error);
        if (outcome != SCRIPT_OK)
            note_error(run, script_error_text(&error), run->cursor.tick);
        if (outcome == SCRIPT_FATAL || (outcome == SCRIPT_FAULT && !survives_errors)) {
            run->has_stopped = true;
            run->has_run_away = outcome == SCRIPT_FATAL;
            game = NULL;
        } else if (entry.kind == ENTRY_INPUT) {
            look(run, game, &events_seen, trial->is_close || run->cursor.tick == trial->last_tick);
            if (run == trial->runs)
                check_digest(trial, run);
        }
    }
}

static void play_own_game(const Trial *trial, Run *run) {
    if (trial->window_count == 0)
        start(trial, run);
    else
        observer_look(&run->journal, run->game, GIVEN, true);
    play_window(trial, run, run->game);
}

/* Counts, under `key`, the windows of which something is so, and keeps the first one's text. */
static void count_note(const Run *run, const char *key, char *text) {
    cJSON *note = cJSON_GetObjectItemCaseSensitive(run->answer, key);
    if (note) {
        cJSON *count = cJSON_GetObjectItemCaseSensitive(note, "windows");
        cJSON_SetNumberValue(count, cJSON_GetNumberValue(count) + 1);
        free(text);
        return;
    }
    note = cJSON_AddObjectToObject(run->answer, key);
    cJSON_AddNumberToObject(note, "windows", 1);
    job_add_text(note, "text", text);
}

static void note_what_was_left(const Run *run, const ReloadReport *report) {
    for (int i = 0; i < report->notes.count; i++) {
        const ReloadNote *note = &report->notes.items[i];
        if (note->kind != NOTE_APPLIED) {
            count_note(run, "left", text_format("%s:%d: %s", note->path, note->line, note->text));
            return;
        }
    }
}

static void play_in_base(const Trial *trial, Run *run, const Snapshot *snapshot) {
    Game *game = trial->runs->game;
    Problems problems = {0};
    free(run->cast.items);
    run->cast = cast_copy(&trial->runs->cast);
    if (run->has_run_away)
        problems_add(&problems, "a script had run out of time or memory");
    run->was_refused = run->has_run_away || !game_reload(game, run->files, &problems);
    if (run->was_refused) {
        count_note(run, "refused", text_copy(problems.items[0]));
    } else {
        note_what_was_left(run, &game->reload_report);
        observer_look(&run->journal, game, GIVEN, true);
    }
    play_window(trial, run, run->was_refused ? NULL : game);
    game_restore(game, snapshot);
    problems_clear(&problems);
}

static void part(Run *run) {
    if (run->game)
        game_destroy(run->game);
    run->game = NULL;
}

static void judge(const Trial *trial, Run *run) {
    bool is_visible = false;
    cJSON *window = run->was_refused
                        ? NULL
                        : journals_compare(&trial->runs->journal, &run->journal, &is_visible);
    if (is_visible || run->has_stopped)
        part(run);
    if (!window)
        return;
    if (!run->is_fresh)
        cJSON_AddNumberToObject(window, "from", (double)trial->first_tick);
    cJSON_AddNumberToObject(window, "to", (double)trial->last_tick);
    cJSON_AddItemToArray(cJSON_GetObjectItemCaseSensitive(run->answer, "windows"), window);
}

static void play_all(Trial *trial) {
    Snapshot snapshot = {0};
    for (Run *run = trial->runs + trial->run_count - 1; run >= trial->runs; run--) {
        run->journal = (Journal){.topics = &trial->topics, .cast = &run->cast};
        run->is_fresh = run->game || trial->window_count == 0;
        if (!run->is_fresh && !snapshot.generation)
            game_save(trial->runs->game, &snapshot);
        if (run->is_fresh)
            play_own_game(trial, run);
        else
            play_in_base(trial, run, &snapshot);
    }
    snapshot_free(&snapshot);
}

static void compare_window(Trial *trial) {
    cJSON *answer = trial->job->answer;
    Run *base = trial->runs;
    trial->topics = topics_create();
    play_all(trial);
    trial->window_count++;
    for (int i = 1; i < trial->run_count && base->game; i++)
        judge(trial, &trial->runs[i]);
    if (!base->game) {
        problems_add(&trial->job->problems, "%s", base->journal.error);
    } else if (base->has_stopped) {
        job_add_text(answer, "stop", text_copy(base->journal.error));
        cJSON_AddNumberToObject(answer, "stop_tick", (double)base->journal.error_tick);
    }
    for (Run *run = base; run < base + trial->run_count; run++) {
        if (run->journal.is_partial && !cJSON_HasObjectItem(answer, "is_partial"))
            cJSON_AddTrueToObject(answer, "is_partial");
        journal_free(&run->journal);
    }
    topics_free(&trial->topics);
}

static bool add_run(Trial *trial, const cJSON *changes) {
    Job *job = trial->job;
    Generation *files = job_files(job, changes);
    if (!files)
        return false;
    Run *run = &trial->runs[trial->run_count++];
    *run = (Run){.files = files, .log = play_for_files(trial->play, files)};
    if (run == trial->runs)
        return true;
    run->coverage =
        changed_lines_create(&trial->runs->files->sources, &files->sources, &job->region);
    run->answer = cJSON_CreateObject();
    cJSON_AddArrayToObject(run->answer, "windows");
    cJSON_AddItemToArray(cJSON_GetObjectItemCaseSensitive(job->answer, "causes"), run->answer);
    return true;
}

static void compare_windows(Trial *trial) {
    int64_t ticks = job_number(trial->job, "window", 1);
    int64_t end = job_number(trial->job, "closely_until", trial->play->log.end.tick);
    LogCursor start = {0};
    for (LogEntry entry; !start.started && input_log_read(&trial->play->log, &start, &entry);)
        trial->last_tick = start.tick;
    do {
        trial->first_tick = trial->last_tick;
        trial->last_tick = trial->first_tick + ticks < end ? trial->first_tick + ticks : end;
        trial->is_close = trial->last_tick == job_number(trial->job, "closely_until", -1);
        compare_window(trial);
    } while (trial->last_tick < end && !trial->runs->has_stopped);
    cJSON_AddNumberToObject(trial->job->answer, "windows", trial->window_count);
    cJSON_AddNumberToObject(trial->job->answer, "start_tick", (double)start.tick);
    cJSON_AddNumberToObject(trial->job->answer, "end_tick", (double)end);
}

void job_compare(Job *job) {
    const cJSON *causes = job_part(job, "causes");
    size_t most_runs = (size_t)cJSON_GetArraySize(causes) + 1;
    Trial trial = {job, play_read(job), .runs = region_alloc(&job->region, most_runs, sizeof(Run))};
    cJSON_AddArrayToObject(job->answer, "causes");
    bool is_ready = trial.play && add_run(&trial, job_part(job, "base"));
    for (const cJSON *changes = causes->child; changes && is_ready; changes = changes->next)
        is_ready = add_run(&trial, changes);
    if (is_ready)
        compare_windows(&trial);
    for (Run *run = trial.runs; run < trial.runs + trial.run_count; run++) {
        if (run->game)
            changed_lines_tell(run->coverage, run->answer);
        part(run);
        input_log_free(&run->log);
        free(run->cast.items);
    }
}
