/* bench_traces LEVEL.json QUERIES.txt [--results DIR]

   Times trace_sweep as a ray, a sphere and a capsule over a level of boxes and ramps, and prints
   one JSON object. A query is a line of `x0 y0 z0 x1 y1 z1`. With --results, DIR gets a file for
   each shape, with a line of `hit fraction nx ny nz solid` for each query. */
#include "base/memory.h"
#include "base/text.h"
#include "collision/trace/trace.h"
#include "platform/clock.h"
#include <cjson/cJSON.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#define LEAST_SECONDS 0.2

typedef struct {
    Vec3 from, to;
} Query;

typedef LIST(Query) Queries;

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file)
        err(1, "%s", path);
    return file;
}

static Vec3 read_vector(const cJSON *solid, const char *key, const char *path) {
    double parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(cJSON_GetObjectItem(solid, key), i));
    Vec3 vector = {parts[0], parts[1], parts[2]};
    if (!vec3_in_world(vector))
        errx(1, "%s: a solid's \"%s\" must be three numbers within 10 km", path, key);
    return vector;
}

static Geometry *read_level(const char *path) {
    FILE *file = open_file(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    cJSON *level = getdelim(&text, &capacity, '\0', file) < 0 ? NULL : cJSON_Parse(text);
    fclose(file);
    free(text);
    const cJSON *solids = cJSON_GetObjectItem(level, "solids"), *solid;
    if (!cJSON_IsArray(solids))
        errx(1, "%s: expected a JSON object with a list of \"solids\"", path);
    LIST(SolidForm) forms = {0};
    cJSON_ArrayForEach(solid, solids) {
        const char *shape = cJSON_GetStringValue(cJSON_GetObjectItem(solid, "shape"));
        const cJSON *yaw = cJSON_GetObjectItem(solid, "yaw");
        list_push(&forms,
                  (SolidForm){shape && strcmp(shape, "ramp") == 0 ? SOLID_RAMP : SOLID_BOX,
                              read_vector(solid, "center", path), read_vector(solid, "size", path),
                              .yaw = yaw ? yaw->valuedouble : 0});
    }
    Geometry *geometry = geometry_create(forms.items, forms.count);
    free(forms.items);
    cJSON_Delete(level);
    return geometry;
}

static Queries read_queries(const char *path) {
    FILE *file = open_file(path, "r");
    Queries queries = {0};
    Vec3 a, b;
    int read;
    while ((read = fscanf(file, "%lf %lf %lf %lf %lf %lf", &a.x, &a.y, &a.z, &b.x, &b.y, &b.z)) ==
           6)
        list_push(&queries, (Query){a, b});
    if (read != EOF || queries.count == 0)
        errx(1, "%s:%d: expected six numbers", path, queries.count + 1);
    fclose(file);
    return queries;
}

static Hit trace(Scene scene, Shape shape, const Query *query) {
    return trace_sweep(scene, shape, query->from, query->to, (TraceFilter){0});
}

static void write_results(const char *path, Scene scene, Shape shape, Queries queries) {
    FILE *file = open_file(path, "w");
    for (int i = 0; i < queries.count; i++) {
        Hit hit = trace(scene, shape, &queries.items[i]);
        double length = vec3_distance(queries.items[i].from, queries.items[i].to);
        double fraction = !hit.blocked ? 1 : length > 0 ? hit.distance / length : 0;
        Vec3 normal = hit.blocked ? hit.impact_normal : (Vec3){0};
        fprintf(file, "%d %.12f %.9f %.9f %.9f %d\n", hit.blocked, fraction, normal.x, normal.y,
                normal.z, hit.solid);
    }
    if (fclose(file) != 0)
        err(1, "%s", path);
}

static void measure(const char *name, Scene scene, Shape shape, Queries queries) {
    double start = clock_cpu_seconds(), seconds, done = 0;
    int hits;
    do {
        hits = 0;
        for (int i = 0; i < queries.count; i++)
            hits += trace(scene, shape, &queries.items[i]).blocked;
        done += queries.count;
        seconds = clock_cpu_seconds() - start;
    } while (seconds < LEAST_SECONDS);
    printf("\"%s\": {\"per_second\": %.0f, \"hits\": %d}", name, done / seconds, hits);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        Shape shape;
    } kinds[] = {{"ray", {0, 0}}, {"sphere", {5, 5}}, {"capsule", {34, 88}}};
    if (argc != 3 && (argc != 5 || strcmp(argv[3], "--results") != 0))
        errx(2, "usage: bench_traces LEVEL.json QUERIES.txt [--results DIR]");
    Geometry *geometry = read_level(argv[1]);
    Queries queries = read_queries(argv[2]);
    Scene scene = {.geometry = geometry};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        printf(i == 0 ? "{" : ", ");
        measure(kinds[i].name, scene, kinds[i].shape, queries);
        if (argc == 5) {
            char *path = text_format("%s/%s.txt", argv[4], kinds[i].name);
            write_results(path, scene, kinds[i].shape, queries);
            free(path);
        }
    }
    printf("}\n");
    free(queries.items);
    geometry_destroy(geometry);
    return 0;
}
