#include "tools/test/coverage.h"
#include "script/bind/bindings.h"
#include "script/presentation/presentation_private.h"
#include "script/vm/vm_watch.h"
#include <assert.h>
#include <inttypes.h>
#include <lualib.h>
#include <stdlib.h>

typedef struct {
    const Source *source;
    uint64_t *counts; /* by line number */
    int size;         /* of `counts` */
    bool ignored;
} CoveredFile;

struct Coverage {
    LIST(CoveredFile) files; /* by path */
    uint64_t *counts;
    size_t bytes;
    bool paused;
};

Coverage *coverage_create(const Sources *sources) {
    Coverage *coverage = memory_alloc(sizeof *coverage);
    for (int i = 0; i < sources->count; i++) {
        CoveredFile file = {sources->items[i], .size = 2};
        if (!text_starts_with(file.source->path, "scripts/"))
            continue;
        for (const char *at = file.source->bytes; *at; at++)
            file.size += *at == '\n';
        list_push(&coverage->files, file);
        coverage->bytes += (size_t)file.size * sizeof *file.counts;
    }
    uint64_t *next = coverage->counts = memory_alloc(coverage->bytes);
    for (int i = 0; i < coverage->files.count; next += coverage->files.items[i++].size)
        coverage->files.items[i].counts = next;
    return coverage;
}

void coverage_destroy(Coverage *coverage) {
    if (!coverage)
        return;
    free(coverage->counts);
    free(coverage->files.items);
    free(coverage);
}

static int compare_path(const void *path, const void *file) {
    return strcmp(path, ((const CoveredFile *)file)->source->path);
}

static CoveredFile *find_file(const Coverage *coverage, const char *path) {
    if (!coverage || coverage->files.count == 0)
        return NULL;
    return bsearch(path, coverage->files.items, (size_t)coverage->files.count, sizeof(CoveredFile),
                   compare_path);
}

static void on_line(void *context, const char *path, int line) {
    const Coverage *coverage = context;
    CoveredFile *file = coverage->paused ? NULL : find_file(coverage, path);
    if (file && !file->ignored && line < file->size)
        file->counts[line]++;
}

void coverage_follow(Coverage *coverage, Script *script, Presentation *presentation) {
    vm_watch_lines(script->vm, on_line, coverage);
    if (presentation)
        vm_watch_lines(presentation->vm, on_line, coverage);
}

void coverage_pause(Coverage *coverage, bool paused) {
    if (coverage)
        coverage->paused = paused;
}

void coverage_ignore(Coverage *coverage, const char *path) {
    CoveredFile *file = find_file(coverage, path);
    if (file)
        file->ignored = true;
}

void coverage_ignore_none(Coverage *coverage) {
    for (int i = 0; coverage && i < coverage->files.count; i++)
        coverage->files.items[i].ignored = false;
}

void *coverage_take(Coverage *coverage, size_t *size) {
    if (!coverage)
        return NULL;
    *size = coverage->bytes;
    void *counts = memcpy(memory_alloc(*size), coverage->counts, *size);
    memset(coverage->counts, 0, *size);
    return counts;
}

void coverage_add(Coverage *coverage, const void *counts, size_t size) {
    assert(size == (coverage ? coverage->bytes : 0));
    for (size_t i = 0; i < size / sizeof(uint64_t); i++)
        coverage->counts[i] += ((const uint64_t *)counts)[i];
}

/* `L` has the function of code_lines.lua on top. */
static CoverageTotal write_record(lua_State *L, const CoveredFile *file, const char *folder,
                                  FILE *stream) {
    lua_pushvalue(L, -1);
    lua_pushlstring(L, file->source->bytes, file->source->size);
    lua_call(L, 1, 1);
    CoverageTotal total = {0};
    fprintf(stream, "TN:\nSF:%s/%s\n", folder, file->source->path);
    for (int line = 1; line < file->size; line++) {
        uint64_t count = file->counts[line];
        bool has_code = lua_rawgeti(L, -1, line) != LUA_TNIL;
        lua_pop(L, 1);
        if (!has_code)
            continue;
        fprintf(stream, "DA:%d,%" PRIu64 "\n", line, count);
        total.lines++;
        total.lines_run += count > 0;
    }
    fprintf(stream, "LF:%d\nLH:%d\nend_of_record\n", total.lines, total.lines_run);
    lua_pop(L, 1);
    return total;
}

CoverageTotal coverage_write(const Coverage *coverage, const char *folder, FILE *stream) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    vm_run_embedded(L, "script/reload/tokens.lua", 0);
    vm_run_embedded(L, "tools/test/function_lines.lua", 1);
    vm_run_embedded(L, "tools/test/code_lines.lua", 1);
    CoverageTotal total = {0};
    for (int i = 0; i < coverage->files.count; i++) {
        CoverageTotal own = write_record(L, &coverage->files.items[i], folder, stream);
        total.lines += own.lines;
        total.lines_run += own.lines_run;
    }
    lua_close(L);
    return total;
}
