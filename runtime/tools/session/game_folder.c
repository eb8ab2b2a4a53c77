#include "tools/session/game_folder.h"
#include "content/kinds/preload.h"
#include "platform/files/files.h"
#include "platform/files/source_folder.h"
#include <errno.h>
#include <stdlib.h>

GameFolder game_folder_open(const char *path, bool with_tests) {
    Watch *watch = watch_create(path);
    if (!watch)
        fprintf(stderr, "%s: cannot be watched, so saves will not be applied: %s\n", path,
                strerror(errno));
    return (GameFolder){path, with_tests, names_create(), .watch = watch};
}

void game_folder_ignore_saves(GameFolder *folder) {
    if (folder->watch)
        watch_destroy(folder->watch);
    folder->watch = NULL;
}

static Save finish_preload(GameFolder *folder) {
    Save save = folder->waiting;
    save.model_bytes = preload_finish(folder->preload, &save.models, &save.problems);
    folder->preload = NULL;
    return save;
}

void game_folder_close(GameFolder *folder) {
    if (folder->preload) {
        Save save = finish_preload(folder);
        save_free(&save);
    }
    game_folder_ignore_saves(folder);
    names_destroy(folder->names);
}

Save game_folder_read(const GameFolder *folder, const Generation *running) {
    Save save = {0};
    const Sources *earlier = running ? &running->sources : NULL;
    bool read =
        sources_reread(&save.sources, earlier, folder->path, folder->with_tests, &save.problems);
    save.is_unchanged = read && earlier && sources_equal(&save.sources, earlier);
    return save;
}

bool game_folder_poll(GameFolder *folder, const Generation *running, Save *save) {
    if (folder->preload) {
        bool is_ready = preload_is_done(folder->preload);
        if (is_ready)
            *save = finish_preload(folder);
        return is_ready;
    }
    if (!folder->watch || !watch_settled(folder->watch))
        return false;
    *save = game_folder_read(folder, running);
    if (watch_disturbed(folder->watch)) { /* so it may be half-written */
        save_free(save);
        return false;
    }
    if (!running || save->problems.count || !preload_is_needed(&save->sources, &running->sources))
        return true;
    folder->waiting = *save;
    folder->preload = preload_start(&save->sources, folder->names);
    return false;
}

char *game_folder_new_test(const char *path, const char *stem) {
    for (int number = 1;; number++) {
        char *full = text_format("%s/%s_%d_test.lua", path, stem, number);
        char *within = file_exists(full) ? NULL : text_copy(full + strlen(path) + 1);
        free(full);
        if (within)
            return within;
    }
}

Generation *save_load(Save *save, Names *names, Generation *running) {
    if (save->problems.count)
        return NULL;
    Sources own = sources_copy(&save->sources);
    Generation *generation = running ? generation_follow(running, &own, &save->problems)
                                     : generation_create(&own, names, &save->problems);
    if (generation)
        generation->bytes += save->model_bytes;
    return generation;
}

void save_free(Save *save) {
    sources_free(&save->sources);
    problems_clear(&save->problems);
    region_free(&save->models);
}

char *game_folder_data_path(const char *folder, const char *file) {
    char *real = file_real_path(folder);
    if (!real)
        return NULL;
    char *game =
        text_format("%.40s-%08x", text_after_last(real, "/"), (uint32_t)hash_text(0, real));
    char *path = user_data_path(game, file);
    free(game);
    free(real);
    return path;
}
