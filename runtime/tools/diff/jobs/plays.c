#include "tools/diff/jobs/plays.h"
#include "content/schema/json.h"
#include "timeline/recording/replay.h"
#include "tools/test/scenario.h"
#include "tools/test/testing.h"
#include <stdlib.h>

enum { SECONDS_FOR_A_TEST = 20 };

static void free_play(void *play) {
    input_log_free(&((Play *)play)->log);
}

static void take_entry(void *context, const LogEntry *entry) {
    InputLog *log = context;
    if (log->end.started != (entry->kind == ENTRY_START))
        input_log_add(log, entry);
}

static void begin_log(InputLog *log, const Generation *files) {
    input_log_free(log);
    input_log_add_files(log, &(Sources){0}, &(Sources){0}, &files->content->controls);
}

static ScenarioFile *open_tests(Job *job, Generation *files, const char *path, InputLog *log,
                                int seconds_allowed) {
    ScenarioSetup setup = {
        .folder = job->folder, .seconds_allowed = seconds_allowed, .input_tap = {log, take_entry}};
    return files ? scenario_open(files, path, setup, &job->problems) : NULL;
}

static bool is_wanted(const cJSON *only, const char *name) {
    for (const cJSON *item = only ? only->child : NULL; item; item = item->next)
        if (strcmp(item->valuestring, name) == 0)
            return true;
    return !only;
}

/* A test is a play if it begins with t:replay. */
void job_run_tests(Job *job) {
    InputLog log = {0};
    Generation *files = job_files(job, job_part(job, "changes"));
    ScenarioFile *file =
        open_tests(job, files, job_part(job, "file")->valuestring, &log, SECONDS_FOR_A_TEST);
    cJSON *tests = cJSON_AddArrayToObject(job->answer, "tests");
    for (int i = 0; file && i < scenario_count(file); i++) {
        if (!is_wanted(job_part(job, "only"), scenario_name(file, i)))
            continue;
        cJSON *test = cJSON_CreateObject();
        cJSON_AddItemToArray(tests, test);
        cJSON_AddStringToObject(test, "name", scenario_name(file, i));
        cJSON_AddNumberToObject(test, "index", i);
        ScriptError error;
        begin_log(&log, files);
        scenario_begin(file, i, &error);
        cJSON_AddBoolToObject(test, "is_play", log.end.started);
        if (log.end.started || (cJSON_IsTrue(job_part(job, "begins")) && !scenario_has_ended(file)))
            continue;
        while (!scenario_has_ended(file))
            scenario_tick(file, &error);
        char *failure = scenario_failure(file);
        if (failure)
            job_add_text(test, "failure", failure);
    }
    if (file)
        scenario_close(file);
    input_log_free(&log);
}

/* A test's presses are lost if the game has no such action, so the old one is lent the new ones. */
static Generation *files_for_reading(Job *job) {
    static const char path[] = "content/input.json";
    const Source *old = sources_find(&job->versions->old, path);
    const Source *now = sources_find(&job->versions->now, path);
    Problems ignored = {0};
    Generation *files = NULL;
    cJSON *both = old && now && old->hash != now->hash ? json_parse(now, &ignored) : NULL;
    if (json_keep(&job->region, both)) {
        json_merge(both, json_keep(&job->region, json_parse(old, &ignored)));
        char *text = region_adopt(&job->region, cJSON_PrintUnformatted(both), free);
        Sources sources = versions_mix(job->versions, NULL);
        sources_put(&sources, path, text, strlen(text), &ignored);
        files = generation_create(&sources, job->names, &ignored);
    }
    problems_clear(&ignored);
    if (files)
        return files;
    files = job_files(job, NULL);
    return files ? generation_retain(files) : NULL;
}

Hash play_digest(const World *world) {
    Hash hash = hash_integer(world->random.state, world->event_count);
    for (int i = 0; i < world->actors.count; i++) {
        const Entity *entity = &world->actors.items[i]->entity;
        hash = hash_number(hash_vec3(hash, entity->position), entity->health);
    }
    return hash;
}

static void follow_test(Play *play, ScenarioFile *file) {
    while (play->log.end.started && !scenario_has_ended(file)) {
        ScriptError error;
        LogEntry entry = {ENTRY_INPUT, .input = *testing_input(scenario_game(file)->script)};
        input_log_add(&play->log, &entry);
        play->checked_tick = entry.input.driven ? play->log.end.tick - 1 : play->checked_tick;
        play->digest = entry.input.driven ? play_digest(scenario_game(file)->world) : play->digest;
        scenario_tick(file, &error);
    }
}

/* A test that the new game passes has only been brought up to date. */
static void note_if_test_is_stale(Job *job, const char *path, int index, int64_t tick) {
    Generation *files = job_files(job, job_part(job, "newest"));
    ScenarioSetup setup = {.folder = job->folder};
    ScenarioFile *file = files ? scenario_open(files, path, setup, &job->problems) : NULL;
    if (!file)
        return;
    ScriptError error;
    scenario_begin(file, index, &error);
    while (!scenario_has_ended(file))
        scenario_tick(file, &error);
    char *failure = scenario_failure(file);
    if (failure)
        cJSON_AddNumberToObject(job->answer, "stale_tick", (double)tick);
    free(failure);
    scenario_close(file);
}

/* It need not be played if it was made on these very files, by a Riposte that plays alike. */
static void note_if_recording_is_stale(Job *job, const Recording *recording) {
    const InputLog *log = recording_log(recording);
    const Generation *files = job_files(job, NULL);
    if (!files)
        return;
    InputLog again = rerun_on_files(log, files);
    bool is_own = recording_facts(recording)->hashes_compare &&
                  again.bytes.size == log->bytes.size &&
                  memcmp(again.bytes.data, log->bytes.data, log->bytes.size) == 0;
    input_log_free(&again);
    Problems ignored = {0}; /* the comparison meets them too */
    ReplayResult result = {0};
    if (!is_own && replay_recording(recording, files, (GameSetup){0}, &result, &ignored) &&
        result.difference)
        cJSON_AddNumberToObject(job->answer, "stale_tick", (double)result.tick);
    replay_result_free(&result);
    problems_clear(&ignored);
}

static void read_test(Job *job, Play *play, const char *path, int index) {
    Generation *files = files_for_reading(job);
    ScenarioFile *file = open_tests(job, files, path, &play->log, 0);
    if (file && index < scenario_count(file)) {
        ScriptError error;
        begin_log(&play->log, files);
        scenario_begin(file, index, &error);
        follow_test(play, file);
        bool is_cut = testing_input(scenario_game(file)->script)->driven;
        char *failure = scenario_failure(file);
        if (failure && play->log.end.started && is_cut)
            job_add_text(job->answer, "cut", text_copy(failure));
        else if (failure && !play->log.end.started)
            problems_add(&job->problems, "%.*s", (int)strcspn(failure, "\n"), failure);
        free(failure);
        if (job_part(job, "newest") && scenario_difference_tick(file) >= 0)
            note_if_test_is_stale(job, path, index, scenario_difference_tick(file));
    }
    if (!play->log.end.started && !job->problems.count)
        problems_add(&job->problems, "%s: it does not call t:replay", path);
    if (file)
        scenario_close(file);
    generation_release(files);
}

static void read_recording(Job *job, Play *play, const char *path) {
    Problems problems = {0};
    Recording *recording = recording_read(path, &problems);
    char *text = problems.count ? problems_text(&problems) : NULL;
    if (recording) {
        play->log = input_log_copy(recording_log(recording));
        if (job_part(job, "newest") && play->log.end.started)
            note_if_recording_is_stale(job, recording);
        recording_destroy(recording);
    }
    if (text && !play->log.end.started)
        problems_add(&job->problems, "%s", text);
    else if (text)
        job_add_text(job->answer, "damage", text_copy(text));
    free(text);
    problems_clear(&problems);
}

const Play *play_read(Job *job) {
    const cJSON *named = job_part(job, "play");
    const cJSON *index = cJSON_GetObjectItemCaseSensitive(named, "index");
    const char *path = cJSON_GetObjectItemCaseSensitive(named, "path")->valuestring;
    Play *play = region_adopt(&job->region, region_alloc(&job->region, 1, sizeof *play), free_play);
    if (index)
        read_test(job, play, path, index->valueint);
    else
        read_recording(job, play, path);
    return play->log.end.started ? play : NULL;
}

InputLog play_for_files(const Play *play, const Generation *files) {
    return rerun_on_files(&play->log, &(Generation){.content = files->content});
}

static LogCursor cursor_after_tick(const InputLog *log, int64_t tick) {
    LogCursor cursor = {0};
    LogEntry entry;
    while (!(cursor.started && cursor.tick >= tick) && input_log_read(log, &cursor, &entry))
        continue;
    return cursor;
}

bool play_moment(Job *job, bool is_old, InputLog *log) {
    const Play *play = play_read(job);
    int64_t from = is_old ? -1 : job_number(job, "from", -1), to = job_number(job, "to", 0);
    const Generation *last = job_files(job, job_part(job, is_old ? "base" : "changes"));
    const Generation *first = from < 0 ? last : job_files(job, job_part(job, "base"));
    if (!play || !first || !last)
        return false;
    *log = rerun_on_files(&play->log, first);
    LogCursor cut = cursor_after_tick(log, from < 0 ? to : from);
    input_log_cut(log, &cut);
    if (from >= 0) {
        cut = cursor_after_tick(&play->log, from);
        input_log_add_files(log, &first->sources, &last->sources, &last->content->controls);
        input_log_add_play(log, &last->content->controls, &play->log, &cut, to);
    }
    return true;
}
