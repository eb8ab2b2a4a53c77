/* How long content takes to load: the starter game, with ever more solids in its arena. */
#include "platform/clock.h"
#include "support/game_rig.h"

/* The best of `rounds`, in milliseconds of processor time. */
static double time_load(const Sources *sources, int rounds) {
    double best = INFINITY;
    Names *names = names_create();
    for (int round = 0; round < rounds; round++) {
        Problems problems = {0};
        double start = clock_cpu_seconds();
        Content *content = content_load(sources, names, &problems);
        best = lesser(best, clock_cpu_seconds() - start);
        rig_expect(content, &problems, "the content loads");
        content_destroy(content);
    }
    names_destroy(names);
    return best * 1000;
}

static void put_level(Sources *sources, int solid_count) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    fputs("{\"solids\": [\n", stream);
    for (int i = 0; i < solid_count; i++)
        fprintf(stream,
                "{\"center\": [%d, %d, 50], \"size\": [90, 90, 100], \"surface\": \"metal\"},\n",
                i % 500 * 200, i / 500 * 200);
    fputs("]}", stream);
    fclose(stream);
    rig_put(sources, "content/levels/arena.json", text);
    free(text);
}

int main(void) {
    Sources sources = rig_starter_sources(false);
    for (int solid_count = 200; solid_count <= 200000; solid_count *= 10) {
        put_level(&sources, solid_count);
        printf("%6d solids: %.1f ms\n", solid_count, time_load(&sources, 5));
    }
    sources_free(&sources);
    return 0;
}
