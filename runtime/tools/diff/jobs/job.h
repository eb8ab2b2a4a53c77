/* The pieces of work that a comparison is made of. Each takes its order and gives its answer as
   JSON, which jobs.lua describes, and depends on nothing else but the two versions. So any process
   may do it. One that cannot be done answers with a `problem`. */
#pragma once
#include "timeline/game/generation.h"
#include "tools/diff/versions/versions.h"

typedef struct {
    const Versions *versions;
    const char *folder;
    Names *names;
    const cJSON *order;
    cJSON *answer;
    Problems problems;
    Region region; /* is freed when the job ends */
} Job;

/* Gives the answer, for the caller to delete. */
cJSON *job_do(const Versions *versions, const char *folder, Names *names, const cJSON *order);

/* A part of the order; NULL, or `fallback`, if it has none. */
const cJSON *job_part(const Job *job, const char *key);
int64_t job_number(const Job *job, const char *key, int64_t fallback);

/* The old game with the listed changes, which lasts as long as the job. NULL, with problems added,
   if its content does not load. */
Generation *job_files(Job *job, const cJSON *changes);

/* Adds text that may hold any bytes, and frees it. */
void job_add_text(cJSON *object, const char *key, char *text);

void job_run_tests(Job *job);
void job_compare(Job *job);
void job_probe(Job *job);
void job_photograph(Job *job);
