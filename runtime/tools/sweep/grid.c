#include "tools/sweep/grid.h"
#include "content/schema/json.h"
#include <stdlib.h>

static char *keep_part(Grid *grid, const char *text, size_t size) {
    return region_adopt(&grid->region, text_copy_part(text, size), free);
}

/* Sets the axis's file, and returns the rest of its path; or NULL. */
static const char *find_file(GridAxis *axis, const Content *content, Problems *problems) {
    const char *path = axis->path;
    if (text_starts_with(path, "content/"))
        path += strlen("content/");
    for (int i = 0; i < content->files.count; i++) { /* a longer name comes later */
        const ContentFile *file = &content->files.items[i];
        if (text_starts_with(path, file->name) && strchr(".[", path[strlen(file->name)])) {
            axis->file = file;
        }
    }
    if (axis->file) {
        const char *rest = path + strlen(axis->file->name);
        return rest + (text_starts_with(rest, ".json.") ? strlen(".json") : 0);
    }
    char *name = text_copy_part(path, strcspn(path, ".["));
    Suggestion suggestion = {.wanted = name};
    content_offer(content->files, &suggestion);
    problems_add(problems, "--set %s: no content file \"%s\"%s", axis->path, name,
                 suggestion_text(&suggestion));
    free(name);
    return NULL;
}

static cJSON *take_step(const cJSON *json, const char *step) {
    char digits[8], end[2];
    if (cJSON_IsArray(json) && sscanf(step, "[%7[0-9]%1[]]", digits, end) == 2 &&
        strlen(step) == strlen(digits) + 2)
        return cJSON_GetArrayItem(json, (int)strtol(digits, NULL, 10));
    return cJSON_IsObject(json) ? cJSON_GetObjectItemCaseSensitive(json, step) : NULL;
}

static void refuse_step(const GridAxis *axis, const char *step, Problems *problems) {
    Suggestion suggestion = {.wanted = step};
    const cJSON *holder = axis->usual;
    if (cJSON_IsArray(holder)) {
        problems_add(problems, "--set %s: %s has a list of %d there, from [0], and no \"%s\"",
                     axis->path, axis->file->path, cJSON_GetArraySize(holder), step);
        return;
    }
    for (const cJSON *member = holder->child; member; member = member->next)
        suggestion_offer(&suggestion, member->string);
    const char *advice = suggestion_text(&suggestion);
    problems_add(problems, "--set %s: %s has no key \"%s\" there%s", axis->path, axis->file->path,
                 step, advice[0] ? advice : "; a key with no default must be in the file");
}

/* A key that the game does not have is refused, since in `data` it would load and do nothing. */
static bool find_key(Grid *grid, GridAxis *axis, const char *rest, Problems *problems) {
    axis->usual = axis->file->json;
    do {
        rest += *rest == '.';
        size_t size = *rest ? 1 + strcspn(rest + 1, ".[") : 0;
        char *step = keep_part(grid, rest, size);
        const cJSON *next = take_step(axis->usual, step);
        if (!next) {
            refuse_step(axis, step, problems);
            return false;
        }
        list_push(&axis->steps, step);
        axis->usual = next;
        rest += size;
    } while (*rest);
    return true;
}

/* Up to the first comma that is outside quotes and brackets. */
static size_t value_length(const char *text) {
    size_t length = 0;
    bool is_quoted = false;
    for (int depth = 0; text[length] && (text[length] != ',' || depth > 0 || is_quoted); length++) {
        if (is_quoted && text[length] == '\\' && text[length + 1])
            length++;
        else if (text[length] == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted)
            depth += (strchr("[{", text[length]) != NULL) - (strchr("]}", text[length]) != NULL);
    }
    return length;
}

/* JSON; or else a word, which needs no quotes. */
static cJSON *parse_value(const GridAxis *axis, const char *text) {
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    if (json && !(cJSON_IsString(axis->usual) && cJSON_IsNumber(json)))
        return json;
    cJSON_Delete(json);
    char *end;
    double number = strtod(text, &end); /* as people write them, such as .5 or +2 */
    if (cJSON_IsNumber(axis->usual) && end > text && !*end && !strpbrk(text, "xX"))
        return cJSON_CreateNumber(number);
    return cJSON_CreateString(text);
}

/* NULL, or what the value should have been. A name may be false, which is none. */
static const char *wanted_type(const cJSON *usual, const cJSON *value) {
    if (cJSON_IsNumber(usual))
        return cJSON_IsNumber(value) && isfinite(value->valuedouble) ? NULL : "a number";
    if (cJSON_IsTrue(usual))
        return cJSON_IsBool(value) ? NULL : "true or false";
    if (cJSON_IsFalse(usual))
        return cJSON_IsBool(value) ? NULL : "true or false, since the game has false there";
    if (cJSON_IsArray(usual))
        return cJSON_IsArray(value) ? NULL : "a list, such as [1,2]";
    if (cJSON_IsObject(usual))
        return cJSON_IsObject(value) || cJSON_IsFalse(value) ? NULL : "an object in JSON";
    return NULL;
}

static void read_values(Grid *grid, GridAxis *axis, const char *text, Problems *problems) {
    cJSON *earlier = json_keep(&grid->region, cJSON_CreateArray());
    do {
        text += strspn(text, " ");
        size_t length = value_length(text), used = length;
        while (used && text[used - 1] == ' ')
            used--;
        char *given = keep_part(grid, text, used);
        cJSON *value = parse_value(axis, given);
        const char *wanted = length ? wanted_type(axis->usual, value) : "something";
        if (!wanted && strchr("\"[{", given[0]) && cJSON_IsString(value) &&
            strcmp(value->valuestring, given) == 0)
            wanted = "whole JSON if it starts with a quote or a bracket";
        if (wanted)
            problems_add(problems, "--set %s: a value must be %s, not \"%s\"", axis->path, wanted,
                         given);
        for (const cJSON *other = earlier->child; other; other = other->next)
            if (cJSON_Compare(value, other, true))
                problems_add(problems, "--set %s: %s is given twice", axis->path, given);
        cJSON_AddItemToArray(earlier, value);
        list_push(&axis->values, given);
        text += length;
    } while (*text++ && axis->values.count <= MOST_POINTS);
}

/* Whether one is the other, or inside it. */
static bool overlap(const GridAxis *a, const GridAxis *b) {
    for (int i = 0; i < a->steps.count && i < b->steps.count; i++)
        if (strcmp(a->steps.items[i], b->steps.items[i]) != 0)
            return false;
    return a->file == b->file && a->values.count && b->values.count;
}

static GridAxis read_axis(Grid *grid, const char *argument, const Content *content,
                          Problems *problems) {
    size_t length = strcspn(argument, "=");
    GridAxis axis = {.path = keep_part(grid, argument, length)};
    const char *rest;
    if (!argument[length] || argument[text_valid_length(argument)])
        problems_add(problems,
                     "--set %s: give a path and values, as in weapons/rifle.fire.damage=8,10,12",
                     axis.path);
    else if ((rest = find_file(&axis, content, problems)) && find_key(grid, &axis, rest, problems))
        read_values(grid, &axis, argument + length + 1, problems);
    for (int i = 0; i < grid->axes.count; i++)
        if (overlap(&axis, &grid->axes.items[i]))
            problems_add(problems, "--set %s: --set %s sets this already", axis.path,
                         grid->axes.items[i].path);
    return axis;
}

Grid grid_read(const char *const *arguments, int count, const Content *content,
               Problems *problems) {
    Grid grid = {0};
    double points = 1;
    for (int i = 0; i < count; i++) {
        GridAxis axis = read_axis(&grid, arguments[i], content, problems);
        list_push(&grid.axes, axis);
        points *= axis.values.count;
    }
    if (points > MOST_POINTS)
        problems_add(problems, "--set: the values make more than the limit of %d combinations",
                     MOST_POINTS);
    else
        grid.point_count = (int)points;
    return grid;
}

void grid_free(Grid *grid) {
    for (int i = 0; i < grid->axes.count; i++) {
        free(grid->axes.items[i].values.items);
        free(grid->axes.items[i].steps.items);
    }
    free(grid->axes.items);
    region_free(&grid->region);
}

static const char *value_at(const Grid *grid, int point, int axis) {
    for (int i = grid->axes.count - 1; i > axis; i--)
        point /= grid->axes.items[i].values.count;
    return grid->axes.items[axis].values.items[point % grid->axes.items[axis].values.count];
}

/* `own` is the file as it is written, and may lack what its base or a default gives. Objects merge
   with those, but a list is whole, so it is copied first. Takes over `value`. */
static void put_value(cJSON *own, const GridAxis *axis, cJSON *value) {
    const cJSON *loaded = axis->file->json;
    for (int i = 0; i < axis->steps.count; i++) {
        const char *step = axis->steps.items[i];
        cJSON *old = take_step(own, step), *next = old;
        loaded = take_step(loaded, step);
        if (i == axis->steps.count - 1)
            next = value;
        else if (!(cJSON_IsArray(loaded) ? cJSON_IsArray(old) : cJSON_IsObject(old)))
            next = cJSON_IsArray(loaded) ? cJSON_Duplicate(loaded, true) : cJSON_CreateObject();
        if (next != old && cJSON_IsArray(own))
            cJSON_ReplaceItemViaPointer(own, old, next);
        else if (next != old && old)
            cJSON_ReplaceItemInObjectCaseSensitive(own, step, next);
        else if (next != old)
            cJSON_AddItemToObject(own, step, next);
        own = next;
    }
}

Sources grid_files(const Grid *grid, int point, const Sources *sources, Problems *problems) {
    Sources changed = {0};
    for (int i = 0; i < grid->axes.count; i++) {
        const GridAxis *axis = &grid->axes.items[i];
        const char *path = axis->file->path;
        const Source *source =
            sources_find(sources_find(&changed, path) ? &changed : sources, path);
        cJSON *json = source ? json_parse(source, problems) : cJSON_CreateObject();
        put_value(json, axis, parse_value(axis, value_at(grid, point, i)));
        char *text = cJSON_Print(json);
        sources_put(&changed, path, text, strlen(text), problems);
        free(text);
        cJSON_Delete(json);
    }
    return changed;
}

char *grid_options(const Grid *grid, int point) {
    char *options = text_copy("");
    for (int i = 0; i < grid->axes.count; i++) {
        char *setting = text_format("%s=%s", grid->axes.items[i].path, value_at(grid, point, i));
        char *quoted = text_for_shell(setting);
        text_append(&options, " --set %s", quoted);
        free(quoted);
        free(setting);
    }
    return options;
}
