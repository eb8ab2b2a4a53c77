#include "tools/sweep/shard.h"
#include <cjson/cJSON.h>
#include <inttypes.h>
#include <stdlib.h>

static cJSON *add_object(cJSON *list) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    return object;
}

static void add_printable(cJSON *object, const char *key, const char *text) {
    char *safe = text_printable(text, strlen(text), "\n\t");
    cJSON_AddStringToObject(object, key, safe);
    free(safe);
}

static void add_plan(cJSON *plan, const SweepSetup *setup, const Sources *sources, const Grid *grid,
                     const Suite *listed) {
    Hash hash = 0;
    for (int i = 0; i < sources->count; i++)
        hash = hash_text(hash ^ sources->items[i]->hash, sources->items[i]->path);
    char files[20];
    snprintf(files, sizeof files, "%016" PRIx64, hash);
    cJSON_AddStringToObject(plan, "files", files);
    cJSON_AddNumberToObject(plan, "first_seed", setup->suite.first_seed);
    cJSON_AddNumberToObject(plan, "seeds", setup->suite.seed_count);
    cJSON_AddNumberToObject(plan, "shards", setup->suite.shard_count);
    cJSON *axes = cJSON_AddArrayToObject(plan, "settings");
    for (int i = 0; i < grid->axes.count; i++) {
        const GridAxis *axis = &grid->axes.items[i];
        cJSON *object = add_object(axes);
        cJSON_AddStringToObject(object, "path", axis->path);
        cJSON_AddItemToObject(
            object, "values",
            cJSON_CreateStringArray((const char *const *)axis->values.items, axis->values.count));
    }
    cJSON *tests = cJSON_AddArrayToObject(plan, "tests");
    for (int i = 0; i < listed->files.count; i++) {
        const SuiteFile *file = &listed->files.items[i];
        for (int j = 0; j < file->tests.count; j++) {
            cJSON *object = add_object(tests);
            add_printable(object, "path", file->path);
            cJSON_AddStringToObject(object, "name", file->tests.items[j].name);
            cJSON_AddNumberToObject(object, "turn", file->tests.items[j].turn);
        }
    }
}

/* cJSON's own printing may lose a number's last bit. */
static void add_value(cJSON *measures, const Measure *measure) {
    cJSON *values = cJSON_GetObjectItemCaseSensitive(measures, measure->name);
    char number[32];
    snprintf(number, sizeof number, "%.17g", measure->sum / measure->count);
    cJSON_AddItemToArray(values ? values : cJSON_AddArrayToObject(measures, measure->name),
                         measure->is_share && measure->count == 1
                             ? cJSON_CreateBool(measure->sum > 0)
                             : cJSON_CreateRaw(number));
}

static void add_failure(cJSON *cell, const char *command, const char *options, const char *path,
                        const SuiteEntry *test) {
    char *title = text_format("%s: %s", path, test->name), *filter = text_for_shell(title);
    char *rerun =
        text_format("%s --filter %s --seed %d%s", command, filter, test->failed_seed, options);
    cJSON *failure = cJSON_AddObjectToObject(cell, "failure");
    cJSON_AddNumberToObject(failure, "seed", test->failed_seed);
    add_printable(failure, "text", test->failure);
    add_printable(failure, "rerun", rerun);
    free(rerun);
    free(filter);
    free(title);
}

/* Adds the runs of the test that starts at `*run`, and moves past them. */
static void add_runs(cJSON *cell, const SuiteFile *file, int *run) {
    cJSON *measures = cJSON_AddObjectToObject(cell, "measures");
    int failed = 0;
    do {
        const SuiteEntry *entry = &file->tests.items[*run];
        failed += entry->has_failed;
        for (int i = 0; i < entry->measures.count && !entry->has_failed; i++)
            add_value(measures, &entry->measures.items[i]);
    } while (++*run < file->tests.count && file->tests.items[*run].runs_before);
    cJSON_AddNumberToObject(cell, "failed", failed);
}

static void add_point(cJSON *cells, int point, const char *command, const char *options,
                      const Suite *listed, const SuiteFile *file) {
    int number = 0;
    for (int i = 0; i < listed->files.count; i++, file++) {
        const SuiteFile *whole = &listed->files.items[i];
        for (int j = 0, run = 0; j < whole->tests.count; j++) {
            number++;
            if (run == file->tests.count ||
                file->tests.items[run].index != whole->tests.items[j].index)
                continue; /* this shard has none of its runs */
            cJSON *cell = add_object(cells);
            cJSON_AddNumberToObject(cell, "test", number);
            cJSON_AddNumberToObject(cell, "point", point + 1);
            if (file->tests.items[run].failure)
                add_failure(cell, command, options, file->path, &file->tests.items[run]);
            add_runs(cell, file, &run);
        }
    }
}

char *shard_describe(const SweepSetup *setup, const Sources *sources, const Grid *grid,
                     const Suite *listed, const Suite *done) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, SHARD_KEY, SHARD_FORMAT);
    cJSON_AddNumberToObject(json, "shard", setup->suite.shard + 1);
    add_plan(cJSON_AddObjectToObject(json, "plan"), setup, sources, grid, listed);
    cJSON *cells = cJSON_AddArrayToObject(json, "cells");
    for (int point = 0; point < grid->point_count; point++) {
        char *options = grid_options(grid, point);
        add_point(cells, point, setup->command, options, listed,
                  done->files.items + (ptrdiff_t)point * listed->files.count);
        free(options);
    }
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}
