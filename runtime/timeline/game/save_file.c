#include "timeline/game/save_file.h"
#include "content/schema/json.h"
#include "platform/files/files.h"
#include "platform/files/output.h"
#include "sim/data/plain_data.h"
#include <cjson/cJSON.h>
#include <errno.h>
#include <stdlib.h>

/* Indenting makes a file several times the size of its progress. */
enum { LARGEST_FILE = 32 * LARGEST_PROGRESS };

/* Stands for the path in a problem, until set_aside puts that in. */
#define FILE_NAME "save.json"

static void set_aside(SaveFile *save, const char *damage) {
    damage += strlen(FILE_NAME);
    char *aside = output_free_name(save->path, ".damaged");
    save->is_unread = rename(save->path, aside) != 0;
    if (!save->is_unread)
        save->notice =
            text_format("%s%s\nThis save file is damaged. It is kept as %s, and the game "
                        "starts with no progress.",
                        save->path, damage, aside);
    else
        save->notice = text_format("%s%s\nThis save file is damaged, and cannot be moved aside: %s",
                                   save->path, damage, strerror(errno));
    free(aside);
}

/* NULL, with a problem added, unless the file holds sound progress. */
static char *progress_in(cJSON *json, Problems *damage) {
    cJSON *progress = cJSON_GetObjectItemCaseSensitive(json, "progress");
    if (cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(json, "format")) != SAVE_FORMAT ||
        !progress) {
        problems_add(damage, FILE_NAME ": it must have \"format\": 1 and \"progress\"");
        return NULL;
    }
    char *text = plain_data_print(progress, false);
    if (strlen(text) <= LARGEST_PROGRESS && plain_data_is_sound(text))
        return text;
    problems_add(
        damage, FILE_NAME
        ": \"progress\" must be a table of plain data, with no null, and within the limits");
    free(text);
    return NULL;
}

static bool read_progress(SaveFile *save, const char *bytes, size_t size, Problems *problems) {
    Problems damage = {0};
    Sources cleaned = {0};
    cJSON *json = sources_put(&cleaned, FILE_NAME, bytes, size, &damage)
                      ? json_parse(cleaned.items[0], &damage)
                      : NULL;
    sources_free(&cleaned);
    double format = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(json, "format"));
    bool is_usable = !(format > SAVE_FORMAT);
    if (!is_usable)
        problems_add(problems,
                     "%s: this save file has format %g, and this Riposte reads up to format %d; "
                     "use a newer one",
                     save->path, format, SAVE_FORMAT);
    else if (!json || !(save->progress = progress_in(json, &damage)))
        set_aside(save, damage.items[0]);
    cJSON_Delete(json);
    problems_clear(&damage);
    return is_usable;
}

bool save_file_open(SaveFile *save, const char *path, bool is_required, Problems *problems) {
    *save = (SaveFile){.path = text_copy(path)};
    char *bytes;
    size_t size;
    bool is_usable = true;
    if (file_read(path, LARGEST_FILE, &bytes, &size)) {
        is_usable = read_progress(save, bytes, size, problems);
        free(bytes);
    } else if (errno != ENOENT) {
        save->is_unread = true;
        save->notice = text_format("%s: cannot read this save file: %s", path, strerror(errno));
    }
    if (save->is_unread && is_required) {
        problems_add(problems, "%s", save->notice);
        free(save->notice);
        save->notice = NULL;
        return false;
    }
    if (save->is_unread)
        text_append(&save->notice, "\nThe game starts with no progress, and will save none.");
    return is_usable;
}

static char *file_text(const char *progress) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", SAVE_FORMAT);
    cJSON_AddItemToObject(json, "progress", cJSON_Parse(progress));
    char *text = plain_data_print(json, true);
    cJSON_Delete(json);
    text_append(&text, "\n");
    return text;
}

bool save_file_keep(SaveFile *save, const Game *game, Problems *problems) {
    if (!game->saved_progress)
        return true;
    free(save->progress);
    save->progress = text_copy(game->saved_progress);
    if (!save->path)
        return true;
    if (save->is_unread) {
        problems_add(problems, "%s: this save file could not be read, so it is not replaced",
                     save->path);
        return false;
    }
    char *text = file_text(save->progress);
    bool is_written = file_write_durably(save->path, text, strlen(text));
    if (!is_written)
        problems_add(problems, "%s: cannot write the save file: %s", save->path, strerror(errno));
    free(text);
    return is_written;
}

void save_file_free(SaveFile *save) {
    free(save->path);
    free(save->progress);
    free(save->notice);
    *save = (SaveFile){0};
}
