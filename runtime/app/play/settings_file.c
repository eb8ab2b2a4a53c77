#include "app/play/settings_file.h"
#include "base/text.h"
#include "platform/files/files.h"
#include <cjson/cJSON.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1, MOST_BYTES = 65536 };

/* Each leaves the value as it is if the key is left out. */
static bool read_number(const cJSON *json, const char *key, double least, double most,
                        double *value) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(json, key);
    *value = item ? cJSON_GetNumberValue(item) : *value;
    return *value >= least && *value <= most;
}

static bool read_flag(const cJSON *json, const char *key, bool *value) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(json, key);
    *value = item ? cJSON_IsTrue(item) : *value;
    return !item || cJSON_IsBool(item);
}

/* NULL, or what is wrong. */
static const char *read_settings(const cJSON *json, PlayerSettings *settings) {
    double format = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(json, "format"));
    if (format != FORMAT)
        return format > FORMAT ? "it is from a newer Riposte" : "it is damaged";
    if (!read_number(json, "volume", 0, 1, &settings->volume))
        return "volume must be from 0 to 1";
    if (!read_number(json, "sensitivity", LEAST_SENSITIVITY, MOST_SENSITIVITY,
                     &settings->sensitivity))
        return "sensitivity must be from 0.05 to 20";
    if (!read_flag(json, "invert_aim", &settings->invert_aim) ||
        !read_flag(json, "full_screen", &settings->full_screen))
        return "invert_aim and full_screen must be true or false";
    return NULL;
}

bool settings_file_read(const char *path, PlayerSettings *settings) {
    char *text = NULL;
    size_t size;
    bool is_read = file_read(path, MOST_BYTES, &text, &size);
    if (!is_read && errno == ENOENT)
        return true;
    PlayerSettings read = *settings;
    cJSON *json = is_read ? cJSON_Parse(text) : NULL;
    const char *fault = is_read ? read_settings(json, &read) : strerror(errno);
    if (fault)
        fprintf(stderr, "%s: %s; settings are not kept until this file is mended or deleted\n",
                path, fault);
    else
        *settings = read;
    cJSON_Delete(json);
    free(text);
    return !fault;
}

bool settings_file_write(const char *path, const PlayerSettings *settings) {
    char *text = text_format("{\n  \"format\": %d,\n  \"volume\": %.9g,\n  \"sensitivity\": %.9g,\n"
                             "  \"invert_aim\": %s,\n  \"full_screen\": %s\n}\n",
                             FORMAT, settings->volume, settings->sensitivity,
                             settings->invert_aim ? "true" : "false",
                             settings->full_screen ? "true" : "false");
    bool is_written = file_write_durably(path, text, strlen(text));
    if (!is_written)
        fprintf(stderr, "%s: cannot keep the settings: %s\n", path, strerror(errno));
    free(text);
    return is_written;
}
