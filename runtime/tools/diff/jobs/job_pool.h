/* Shares jobs among processes, so that a crash costs one job and not the comparison. */
#pragma once
#include "platform/processes/child.h"
#include "tools/diff/versions/versions.h"

/* Start from `{versions, folder, size}`. */
typedef struct {
    const Versions *versions;
    const char *folder;
    int size;
    Child *children;
} JobPool;

/* The answers to a list of orders, in their order, for the caller to delete. That of a job whose
   process was lost has `crashed` as well as a `problem`. */
cJSON *job_pool_run(JobPool *pool, const cJSON *orders);

/* Ends its processes. */
void job_pool_free(JobPool *pool);
