/* The thread has Names, and so a cache, of its own, and only reads what the game's cache lends it.
   All counting of references is done before it starts or after it ends, so nothing needs a lock. */
#include "content/kinds/preload.h"
#include "base/sources/asset_cache.h"
#include "content/kinds/content.h"
#include "platform/address_space.h"
#include "platform/thread.h"
#include <stdlib.h>

struct Preload {
    Names *games_names, *own_names;
    Sources sources;
    Region lent;
    Content *content;
    Problems problems;
    size_t bytes_before;
    Thread *thread;
};

bool preload_is_needed(const Sources *sources, const Sources *earlier) {
    bool has_models = false, has_changed = false;
    for (int i = 0; i < sources->count; i++) {
        const Source *source = sources->items[i], *before = sources_find(earlier, source->path);
        has_models |= sources_role(source->path) == FILE_MODEL;
        has_changed |=
            text_starts_with(source->path, "content/") && (!before || before->hash != source->hash);
    }
    return has_models && (has_changed || sources->count < earlier->count);
}

static void load(void *context) {
    Preload *preload = context;
    preload->content = content_load(&preload->sources, preload->own_names, &preload->problems);
}

Preload *preload_start(const Sources *sources, Names *names) {
    Preload *preload = memory_alloc(sizeof *preload);
    *preload = (Preload){names, names_create(), .sources = sources_copy(sources),
                         .bytes_before = memory_in_use()};
    asset_cache_lend(names, preload->own_names, &preload->lent);
    preload->thread = thread_start(load, preload);
    return preload;
}

bool preload_is_done(const Preload *preload) {
    return thread_is_done(preload->thread);
}

size_t preload_finish(Preload *preload, Region *holder, Problems *problems) {
    thread_join(preload->thread);
    asset_cache_hand_over(preload->own_names, preload->games_names, holder);
    for (int i = 0; i < preload->problems.count; i++)
        problems_add(problems, "%s", preload->problems.items[i]);
    problems_clear(&preload->problems);
    content_destroy(preload->content);
    region_free(&preload->lent);
    sources_free(&preload->sources);
    names_destroy(preload->own_names);
    size_t before = preload->bytes_before, after = memory_in_use();
    free(preload);
    return after > before ? after - before : 0;
}
