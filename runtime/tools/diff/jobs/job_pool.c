#include "tools/diff/jobs/job_pool.h"
#include "tools/diff/jobs/job.h"
#include <errno.h>
#include <stdlib.h>

enum { IDLE = -1, SECONDS_BETWEEN_LOOKS = 60 };

static void send_json(const Child *peer, const cJSON *json) {
    char *text = memory_granted(cJSON_PrintUnformatted(json));
    child_send(peer, (Message){.text = text});
    free(text);
}

/* NULL once the other end has gone. */
static cJSON *receive_json(const Child *peer) {
    Message message;
    if (!child_receive(peer, &message))
        return NULL;
    cJSON *json = cJSON_Parse(message.text);
    free(message.text);
    return json;
}

static void work(const Child *parent) {
    Message folder;
    Sources old = {0}, now = {0};
    if (!child_receive(parent, &folder) || !child_receive_sources(parent, &old) ||
        !child_receive_sources(parent, &now))
        _Exit(EXIT_FAILURE);
    Versions versions = versions_compare(old, now);
    Names *names = names_create();
    /* While it lasts, the models that a mix shares with it are not read again. */
    Problems problems = {0};
    Sources sources = sources_copy(&versions.old);
    Generation *held = generation_create(&sources, names, &problems);
    for (cJSON *order; (order = receive_json(parent)); cJSON_Delete(order)) {
        cJSON *answer = job_do(&versions, folder.text, names, order);
        send_json(parent, answer);
        cJSON_Delete(answer);
    }
    generation_release(held);
    problems_clear(&problems);
    names_destroy(names);
    versions_free(&versions);
    free(folder.text);
}

CHILD_JOB(DIFF_WORKER, work)

/* Takes over `how`. */
static cJSON *lost_answer(char *how) {
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddTrueToObject(answer, "crashed");
    job_add_text(answer, "problem", text_format("the process for it %s", how ? how : "ended"));
    free(how);
    return answer;
}

/* NULL, or the answer if it cannot be given out. */
static cJSON *give(const JobPool *pool, Child *child, const cJSON *order) {
    if (!child->process) {
        if (!child_start(child, &DIFF_WORKER))
            return lost_answer(text_format("did not start: %s", strerror(errno)));
        child_send(child, (Message){.text = (char *)pool->folder});
        child_send_sources(child, &pool->versions->old);
        child_send_sources(child, &pool->versions->now);
    }
    send_json(child, order);
    return NULL;
}

cJSON *job_pool_run(JobPool *pool, const cJSON *orders) {
    Region memory = {0};
    size_t size = (size_t)pool->size;
    int count = cJSON_GetArraySize(orders), given = 0, done = 0;
    cJSON **answers = region_alloc(&memory, (size_t)count + 1, sizeof(cJSON *));
    int *doing = region_alloc(&memory, size, sizeof *doing);
    bool *ready = region_alloc(&memory, size, sizeof *ready);
    if (!pool->children)
        pool->children = memory_alloc(size * sizeof(Child));
    for (size_t i = 0; i < size; i++)
        doing[i] = IDLE;
    for (const cJSON *next = orders->child; done < count;) {
        for (size_t i = 0; i < size && next; i++) {
            if (doing[i] != IDLE)
                continue;
            answers[given] = give(pool, &pool->children[i], next);
            done += answers[given] != NULL;
            doing[i] = answers[given] ? IDLE : given;
            next = next->next;
            given++;
        }
        children_await(pool->children, pool->size, done < given ? SECONDS_BETWEEN_LOOKS : 0, ready);
        for (size_t i = 0; i < size; i++) {
            cJSON *answer = ready[i] ? receive_json(&pool->children[i]) : NULL;
            if (ready[i] && !answer)
                answer = lost_answer(child_finish(&pool->children[i]));
            if (answer && doing[i] != IDLE) {
                answers[doing[i]] = answer;
                doing[i] = IDLE;
                done++;
            } else {
                cJSON_Delete(answer);
            }
        }
    }
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < count; i++)
        cJSON_AddItemToArray(list, answers[i]);
    region_free(&memory);
    return list;
}

void job_pool_free(JobPool *pool) {
    for (int i = 0; pool->children && i < pool->size; i++)
        if (pool->children[i].process)
            free(child_finish(&pool->children[i]));
    free(pool->children);
}
