#include "tools/diff/jobs/job.h"
#include "timeline/game/game.h"
#include <stdlib.h>

const cJSON *job_part(const Job *job, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(job->order, key);
}

int64_t job_number(const Job *job, const char *key, int64_t fallback) {
    return job_part(job, key) ? (int64_t)job_part(job, key)->valuedouble : fallback;
}

static void release_files(void *generation) {
    generation_release(generation);
}

Generation *job_files(Job *job, const cJSON *changes) {
    Sources sources = versions_mix(job->versions, changes);
    return region_adopt(&job->region, generation_create(&sources, job->names, &job->problems),
                        release_files);
}

void job_add_text(cJSON *object, const char *key, char *text) {
    char *printable = text_printable(text, strlen(text), "\n");
    cJSON_AddStringToObject(object, key, printable);
    free(printable);
    free(text);
}

static void load(Job *job) {
    Generation *files = job_files(job, job_part(job, "changes"));
    Game *game = files ? game_create(files, (GameSetup){.presents = true}, &job->problems) : NULL;
    if (game)
        game_destroy(game);
}

cJSON *job_do(const Versions *versions, const char *folder, Names *names, const cJSON *order) {
    static const struct {
        const char *name;
        void (*run)(Job *job);
    } KINDS[] = {{"load", load},
                 {"tests", job_run_tests},
                 {"compare", job_compare},
                 {"probe", job_probe},
                 {"photograph", job_photograph}};
    Job job = {versions, folder, names, order, .answer = cJSON_CreateObject()};
    for (int i = 0; i < COUNT_OF(KINDS); i++)
        if (strcmp(KINDS[i].name, job_part(&job, "job")->valuestring) == 0)
            KINDS[i].run(&job);
    if (job.problems.count)
        job_add_text(job.answer, "problem", problems_text(&job.problems));
    problems_clear(&job.problems);
    region_free(&job.region);
    return job.answer;
}
