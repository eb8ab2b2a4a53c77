#include "tools/diff/versions/changed_lines.h"
#include "platform/streams.h"
#include <stdlib.h>

static void destroy(void *coverage) {
    coverage_destroy(coverage);
}

Coverage *changed_lines_create(const Sources *base, const Sources *files, Region *region) {
    Sources changed = {0}; /* borrowed */
    for (int i = 0; i < files->count; i++)
        if (text_starts_with(files->items[i]->path, "scripts/") &&
            sources_find(base, files->items[i]->path) != files->items[i])
            list_push(&changed, files->items[i]);
    Coverage *coverage = changed.count ? coverage_create(&changed) : NULL;
    free(changed.items);
    return region_adopt(region, coverage, destroy);
}

static void attach(void *coverage, Game *game) {
    coverage_follow(coverage, game->script, NULL);
}

GameTool changed_lines_tool(Coverage *coverage) {
    return (GameTool){.context = coverage, .attach = coverage ? attach : NULL};
}

void changed_lines_tell(const Coverage *coverage, cJSON *answer) {
    if (!coverage)
        return;
    MemoryStream stream;
    coverage_write(coverage, "", memory_stream_open(&stream));
    cJSON_AddStringToObject(answer, "lines", memory_stream_close(&stream));
    free(stream.bytes);
}
