#include "sim/data/plain_data.h"
#include "base/memory.h"
#include "base/text.h"
#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>

bool plain_data_vector(const cJSON *json, Vec3 *vector) {
    const cJSON *list = cJSON_IsObject(json) ? json->child : NULL;
    if (!list || !cJSON_IsArray(list) || list->next || strcmp(list->string, VECTOR_KEY) != 0 ||
        cJSON_GetArraySize(list) != 3)
        return false;
    const cJSON *x = list->child, *y = x->next, *z = y->next;
    *vector = (Vec3){x->valuedouble, y->valuedouble, z->valuedouble};
    return cJSON_IsNumber(x) && cJSON_IsNumber(y) && cJSON_IsNumber(z) && isfinite(vector->x) &&
           isfinite(vector->y) && isfinite(vector->z);
}

static bool is_plain(const cJSON *json, int depth) {
    if (!cJSON_IsArray(json) && !cJSON_IsObject(json))
        return !cJSON_IsNull(json) && isfinite(json->valuedouble);
    if (depth > 0 && plain_data_vector(json, &(Vec3){0}))
        return true;
    for (const cJSON *child = json->child; child; child = child->next)
        if ((child->string && strcmp(child->string, VECTOR_KEY) == 0) ||
            !is_plain(child, depth + 1))
            return false;
    return depth < DEEPEST_PLAIN_DATA;
}

bool plain_data_is_sound(const char *text) {
    cJSON *json = text[text_valid_length(text)] ? NULL : cJSON_ParseWithOpts(text, NULL, true);
    bool is_sound = json && (cJSON_IsArray(json) || cJSON_IsObject(json)) && is_plain(json, 0);
    cJSON_Delete(json);
    return is_sound;
}

PlainNumber plain_data_number(double number) {
    PlainNumber spelt;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(spelt.text, sizeof spelt.text, "%.*g", digits, number + 0.0);
        if (strtod(spelt.text, NULL) == number)
            break;
    }
    return spelt;
}

static void spell_numbers(cJSON *json) {
    if (cJSON_IsNumber(json)) {
        json->type = cJSON_Raw;
        json->valuestring = text_copy(plain_data_number(json->valuedouble).text);
    }
    for (cJSON *child = json->child; child; child = child->next)
        spell_numbers(child);
}

char *plain_data_print(cJSON *json, bool is_formatted) {
    spell_numbers(json);
    return memory_granted(is_formatted ? cJSON_Print(json) : cJSON_PrintUnformatted(json));
}
