#include "tools/check/frame_data.h"
#include "sim/actor/actor.h"
#include "tools/check/checks.h"
#include <cjson/cJSON.h>
#include <stdlib.h>

/* The first two are text, and the rest are numbers or null. */
static const char *const COLUMNS[] = {"source",   "attack", "startup", "active",
                                      "recovery", "total",  "cancel",  "damage"};
enum { TEXT_COLUMNS = 2, COLUMN_COUNT = COUNT_OF(COLUMNS) };

static void add_row(cJSON *rows, const char *source, const char *attack, const double *numbers) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, COLUMNS[0], source);
    cJSON_AddStringToObject(row, COLUMNS[1], attack);
    for (int i = TEXT_COLUMNS; i < COLUMN_COUNT; i++) {
        double number = round(numbers[i - TEXT_COLUMNS] * 1000) / 1000;
        cJSON_AddItemToObject(row, COLUMNS[i],
                              isfinite(number) ? cJSON_CreateNumber(number) : cJSON_CreateNull());
    }
    cJSON_AddItemToArray(rows, row);
}

/* NaN if it is absent. */
static double number_in(const cJSON *attack, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(attack, key));
}

static double in_unit(double seconds, TimeUnit unit) {
    return unit == UNIT_TICKS && isfinite(seconds) ? (double)ticks_covering(seconds) : seconds;
}

static double moment(const cJSON *attack, const char *key, TimeUnit unit) {
    double frame = number_in(attack, key);
    if (unit == UNIT_FRAMES)
        return frame;
    return in_unit(frame / number_in(attack, "frame_rate") / number_in(attack, "rate"), unit);
}

static void add_attack(cJSON *rows, const cJSON *attack, TimeUnit unit) {
    double opens = moment(attack, "opens", unit), closes = moment(attack, "closes", unit);
    double ends = moment(attack, "ends", unit);
    add_row(rows, cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(attack, "source")),
            cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(attack, "attack")),
            (double[]){opens, closes - opens, ends - closes, ends, moment(attack, "cancel", unit),
                       number_in(attack, "damage")});
}

/* A shot lands at once, and no montage times it. */
static void add_gun(cJSON *rows, const WeaponType *gun, TimeUnit unit) {
    double pause = unit == UNIT_FRAMES ? NAN : in_unit(gun->fire->time, unit);
    add_row(rows, gun->name, "shot",
            (double[]){0, 0, pause, pause, NAN, gun->fire->damage * gun->fire->pellets});
}

static char *cell_text(const cJSON *cell, const char *absent) {
    if (cJSON_IsString(cell))
        return text_printable(cell->valuestring, strlen(cell->valuestring), "");
    return cJSON_IsNull(cell) ? text_copy(absent) : text_format("%.15g", cell->valuedouble);
}

static int character_count(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static void write_table_cell(FILE *stream, const char *text, int column, int width) {
    int padding = width - character_count(text), before = column < TEXT_COLUMNS ? 0 : padding;
    fprintf(stream, "%*s%s%*s%s", before, "", text, padding - before, "",
            column + 1 < COLUMN_COUNT ? "  " : "\n");
}

/* A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
static void write_csv_cell(FILE *stream, const char *text, int column, int width) {
    (void)width;
    bool is_formula = column < TEXT_COLUMNS && strspn(text + strspn(text, " "), "=+-@") > 0;
    const char *quote = strpbrk(text, ",;\"") ? "\"" : "";
    fprintf(stream, "%s%s", quote, is_formula ? "'" : "");
    for (; *text; text++)
        fprintf(stream, *text == '"' ? "\"\"" : "%c", *text);
    fprintf(stream, "%s%s", quote, column + 1 < COLUMN_COUNT ? "," : "\n");
}

static void write_grid(const cJSON *rows, FrameDataFormat format, FILE *stream) {
    LIST(char *) cells = {0};
    for (int i = 0; i < COLUMN_COUNT; i++)
        list_push(&cells, text_copy(COLUMNS[i]));
    for (const cJSON *row = rows->child; row; row = row->next)
        for (const cJSON *cell = row->child; cell; cell = cell->next)
            list_push(&cells, cell_text(cell, format == FORMAT_CSV ? "" : "-"));
    int widths[COLUMN_COUNT] = {0};
    for (int i = 0; i < cells.count; i++)
        widths[i % COLUMN_COUNT] =
            (int)greater(widths[i % COLUMN_COUNT], character_count(cells.items[i]));
    for (int i = 0; i < cells.count; i++) {
        (format == FORMAT_CSV ? write_csv_cell : write_table_cell)(
            stream, cells.items[i], i % COLUMN_COUNT, widths[i % COLUMN_COUNT]);
        free(cells.items[i]);
    }
    free(cells.items);
}

bool frame_data_write(const Generation *generation, TimeUnit unit, FrameDataFormat format,
                      FILE *stream, Problems *problems) {
    const Content *content = generation->content;
    cJSON *attacks = checks_attacks(&generation->sources, content, problems);
    if (!attacks)
        return false;
    cJSON *rows = cJSON_CreateArray();
    for (const cJSON *attack = attacks->child; attack; attack = attack->next)
        add_attack(rows, attack, unit);
    for (int i = 0; i < content->weapons.count; i++)
        if (content->weapons.items[i].fire)
            add_gun(rows, &content->weapons.items[i], unit);
    if (format == FORMAT_JSON) {
        char *text = cJSON_Print(rows);
        fprintf(stream, "%s\n", text);
        free(text);
    } else {
        write_grid(rows, format, stream);
    }
    cJSON_Delete(rows);
    cJSON_Delete(attacks);
    return true;
}
