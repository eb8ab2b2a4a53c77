/* Takes values of the right type from a glTF's JSON. */
#include "content/formats/gltf.h"
#include <limits.h>

static const char *place_of(GltfValue parent, const char *key) {
    if (!key)
        return parent.place;
    return scene_text(parent.scene, "%s%s%s", parent.place, parent.place[0] ? "." : "", key);
}

void gltf_fail(GltfValue parent, const char *key, const char *fault) {
    const char *place = place_of(parent, key);
    scene_fail_as_damaged(parent.scene,
                          scene_text(parent.scene, "%s %s", place[0] ? place : "it", fault));
}

/* Some exporters write null for what they leave out. */
static const cJSON *find(GltfValue parent, const char *key) {
    if (key && parent.json && !cJSON_IsObject(parent.json))
        gltf_fail(parent, NULL, "is not an object");
    const cJSON *json = key ? cJSON_GetObjectItemCaseSensitive(parent.json, key) : parent.json;
    return cJSON_IsNull(json) ? NULL : json;
}

GltfValue gltf_child(GltfValue parent, const char *key) {
    const cJSON *json = find(parent, key);
    return (GltfValue){parent.scene, json, json ? place_of(parent, key) : parent.place};
}

GltfValue gltf_extension(GltfValue parent, const char *name) {
    return gltf_child(gltf_child(parent, "extensions"), name);
}

GltfList gltf_list(GltfValue parent, const char *key) {
    GltfValue array = gltf_child(parent, key);
    if (array.json && !cJSON_IsArray(array.json))
        gltf_fail(array, NULL, "is not a list");
    int count = cJSON_GetArraySize(array.json), index = 0;
    GltfValue *items = scene_alloc(parent.scene, (size_t)count, sizeof *items);
    const cJSON *item;
    cJSON_ArrayForEach(item, array.json) {
        items[index] =
            (GltfValue){parent.scene, item, scene_text(parent.scene, "%s[%d]", array.place, index)};
        index++;
    }
    return (GltfList){items, count};
}

const char *gltf_text(GltfValue parent, const char *key, const char *fallback) {
    const cJSON *json = find(parent, key);
    if (json && !cJSON_IsString(json))
        gltf_fail(parent, key, "is not text");
    return json ? json->valuestring : fallback;
}

double gltf_number(GltfValue parent, const char *key, double fallback) {
    const cJSON *json = find(parent, key);
    if (json && !(cJSON_IsNumber(json) && isfinite(json->valuedouble)))
        gltf_fail(parent, key, "is not a number");
    return json ? json->valuedouble : fallback;
}

bool gltf_numbers(GltfValue parent, const char *key, float *numbers, int count) {
    const cJSON *json = find(parent, key), *item;
    if (json && (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != count))
        gltf_fail(parent, key, scene_text(parent.scene, "is not a list of %d numbers", count));
    cJSON_ArrayForEach(item, json) {
        *numbers = (float)cJSON_GetNumberValue(item);
        if (!isfinite(*numbers++))
            gltf_fail(parent, key, "has a part that is not a number");
    }
    return json != NULL;
}

int gltf_whole(GltfValue parent, const char *key, int fallback) {
    double number = gltf_number(parent, key, NAN);
    if (isnan(number) && fallback == GLTF_REQUIRED)
        gltf_fail(parent, key, "is missing");
    if (isnan(number))
        return fallback;
    if (number < 0 || number > INT_MAX || number != floor(number))
        gltf_fail(parent, key, "is not a whole number from 0 up");
    return (int)number;
}

int gltf_index(GltfValue parent, const char *key, GltfList list, int fallback) {
    int index = gltf_whole(parent, key, fallback);
    if (index >= list.count)
        gltf_fail(parent, key, "names something that is not there");
    return index;
}

int gltf_choice(GltfValue parent, const char *key, const char *const *choices) {
    const char *text = gltf_text(parent, key, choices[0]);
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], text) == 0)
            return i;
    gltf_fail(parent, key, scene_text(parent.scene, "cannot be \"%s\"", text));
}
