#include "timeline/game/generation.h"
#include "platform/address_space.h"
#include "platform/files/source_folder.h"
#include <stdlib.h>

Generation *generation_create(Sources *sources, Names *names, Problems *problems) {
    Generation *generation = memory_alloc(sizeof *generation);
    *generation = (Generation){.sources = *sources, .references = 1};
    *sources = (Sources){0};
    size_t before = memory_in_use();
    generation->content = content_load(&generation->sources, names, problems);
    size_t after = memory_in_use();
    generation->bytes = after > before ? after - before : 0;
    for (int i = 0; i < generation->sources.count; i++)
        generation->bytes += generation->sources.items[i]->size;
    if (generation->content)
        return generation;
    generation_release(generation);
    return NULL;
}

Generation *generation_follow(Generation *earlier, Sources *sources, Problems *problems) {
    Generation *lender = earlier->lender ? earlier->lender : earlier;
    Content *content = content_borrow(lender->content, sources);
    if (!content)
        return generation_create(sources, lender->content->names, problems);
    Generation *generation = memory_alloc(sizeof *generation);
    *generation = (Generation){*sources, content, lender->bytes, 1, generation_retain(lender)};
    *sources = (Sources){0};
    content->sources = &generation->sources;
    return generation;
}

Generation *generation_read(const char *folder, bool with_tests, Names *names, Problems *problems) {
    Sources sources = {0};
    if (sources_read(&sources, folder, with_tests, problems))
        return generation_create(&sources, names, problems);
    sources_free(&sources);
    return NULL;
}

Generation *generation_retain(Generation *generation) {
    generation->references++;
    return generation;
}

void generation_release(Generation *generation) {
    if (!generation || --generation->references > 0)
        return;
    if (generation->content)
        content_destroy(generation->content);
    sources_free(&generation->sources);
    generation_release(generation->lender);
    free(generation);
}
