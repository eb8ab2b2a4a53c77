#include "tools/check/frame_data.h"
#include "sim/actor/actor.h"
#include "tools/check/attack_reach.h"
#include "tools/check/checks.h"
#include <cjson/cJSON.h>
#include <stdlib.h>

/* In the order of a row's keys. Each list ends with NULL. */
static const char *const COLUMNS[] = {"source", "attack",    "startup", "active", "recovery",
                                      "total",  "cancel",    "damage",  "reach",  "low",
                                      "high",   "character", NULL};
static const char *const OTHER_COLUMNS[] = {"source", "attack",    "reach", "low",
                                            "high",   "character", NULL};
enum { FIRST_NUMBER = 2, NUMBER_COUNT = 6 };

static void add_number(cJSON *row, const char *key, double number) {
    cJSON_AddItemToObject(row, key,
                          isfinite(number) ? cJSON_CreateNumber(number + 0) : cJSON_CreateNull());
}

/* `numbers` may be NULL. */
static cJSON *add_row(cJSON *rows, const char *source, const char *attack, const double *numbers) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, COLUMNS[0], source);
    cJSON_AddStringToObject(row, COLUMNS[1], attack);
    for (int i = 0; numbers && i < NUMBER_COUNT; i++)
        add_number(row, COLUMNS[FIRST_NUMBER + i], round(numbers[i] * 1000) / 1000);
    cJSON_AddItemToArray(rows, row);
    return row;
}

/* In whole centimetres, and not finite for an attack that sweeps nothing. */
typedef struct {
    double forward, low, high;
} Reach;

static void add_reach(cJSON *row, Reach reach, const Character *character) {
    add_number(row, "reach", reach.forward);
    add_number(row, "low", reach.low);
    add_number(row, "high", reach.high);
    cJSON_AddItemToObject(row, "character",
                          character && isfinite(reach.low) ? cJSON_CreateString(character->name)
                                                           : cJSON_CreateNull());
}

/* NaN if it is absent. */
static double number_in(const cJSON *attack, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(attack, key));
}

/* NULL if it is absent. */
static const char *text_in(const cJSON *attack, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(attack, key));
}

static Reach reach_of(const Content *content, const cJSON *attack, const Character *character) {
    const char *montage = text_in(attack, "montage"), *weapon = text_in(attack, "weapon");
    if (!montage)
        return (Reach){NAN, NAN, NAN};
    AttackSweep sweep = {content_find(content->montages, montage),
                         .window = text_in(attack, "window"),
                         .weapon = weapon ? content_find(content->weapons, weapon) : NULL};
    sweep.section = montage_find_section(sweep.montage,
                                         names_intern(content->names, text_in(attack, "section")));
    Box box = attack_reach(sweep, character);
    return (Reach){round(box.high.x), round(box.low.z), round(box.high.z)};
}

/* Anyone with a body may be put in a state. */
static bool has_attack(const Character *character, const cJSON *attack) {
    const char *owner = text_in(attack, "character"), *weapon = text_in(attack, "weapon");
    if (owner)
        return strcmp(owner, character->name) == 0;
    for (int i = 0; weapon && i < character->weapon_count; i++)
        if (strcmp(character->weapons[i]->name, weapon) == 0)
            return true;
    return !weapon && character->model.rig;
}

static const Character *first_with(const Content *content, const cJSON *attack) {
    for (int i = 0; i < content->characters.count && !has_attack(content->game.player, attack); i++)
        if (has_attack(&content->characters.items[i], attack))
            return &content->characters.items[i];
    return content->game.player;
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

static cJSON *add_attack(cJSON *rows, const cJSON *attack, TimeUnit unit) {
    double opens = moment(attack, "opens", unit), closes = moment(attack, "closes", unit);
    double ends = moment(attack, "ends", unit);
    return add_row(rows, text_in(attack, "source"), text_in(attack, "attack"),
                   (double[]){opens, closes - opens, ends - closes, ends,
                              moment(attack, "cancel", unit), number_in(attack, "damage")});
}

static void add_others(cJSON *others, const Content *content, const cJSON *attack, Reach usual) {
    for (int i = 0; i < content->characters.count && isfinite(usual.low); i++) {
        const Character *character = &content->characters.items[i];
        Reach own = has_attack(character, attack) ? reach_of(content, attack, character) : usual;
        if (own.forward != usual.forward || own.low != usual.low || own.high != usual.high)
            add_reach(add_row(others, text_in(attack, "source"), text_in(attack, "attack"), NULL),
                      own, character);
    }
}

/* A shot lands at once, and no montage times it. */
static void add_gun(cJSON *rows, const WeaponType *gun, TimeUnit unit) {
    double pause = unit == UNIT_FRAMES ? NAN : in_unit(gun->fire->time, unit);
    cJSON *row =
        add_row(rows, gun->name, "shot",
                (double[]){0, 0, pause, pause, NAN, gun->fire->damage * gun->fire->pellets});
    add_reach(row, (Reach){NAN, NAN, NAN}, NULL);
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

static bool holds_text(const char *column) {
    return !strcmp(column, "source") || !strcmp(column, "attack") || !strcmp(column, "character");
}

static void write_table_cell(FILE *stream, const char *text, const char *const *column, int width) {
    int padding = width - character_count(text), before = holds_text(*column) ? 0 : padding;
    fprintf(stream, "%*s%s%*s%s", before, "", text, column[1] ? padding - before : 0, "",
            column[1] ? "  " : "\n");
}

/* A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
static void write_csv_cell(FILE *stream, const char *text, const char *const *column, int width) {
    (void)width;
    bool is_formula = holds_text(*column) && strspn(text + strspn(text, " "), "=+-@") > 0;
    const char *quote = strpbrk(text, ",;\"") ? "\"" : "";
    fprintf(stream, "%s%s", quote, is_formula ? "'" : "");
    for (; *text; text++)
        fprintf(stream, *text == '"' ? "\"\"" : "%c", *text);
    fprintf(stream, "%s%s", quote, column[1] ? "," : "\n");
}

static void write_grid(const cJSON *rows, const char *const *columns, FrameDataFormat format,
                       FILE *stream) {
    LIST(char *) cells = {0};
    int count = 0;
    do
        list_push(&cells, text_copy(columns[count]));
    while (columns[++count]);
    for (const cJSON *row = rows->child; row; row = row->next)
        for (const cJSON *cell = row->child; cell; cell = cell->next)
            list_push(&cells, cell_text(cell, format == FORMAT_CSV ? "" : "-"));
    int widths[COUNT_OF(COLUMNS)] = {0};
    for (int i = 0; i < cells.count; i++)
        widths[i % count] = (int)greater(widths[i % count], character_count(cells.items[i]));
    for (int i = 0; i < cells.count; i++) {
        (format == FORMAT_CSV ? write_csv_cell : write_table_cell)(
            stream, cells.items[i], &columns[i % count], widths[i % count]);
        free(cells.items[i]);
    }
    free(cells.items);
}

static void write_rows(const cJSON *rows, const cJSON *others, FrameDataFormat format,
                       FILE *stream) {
    if (format == FORMAT_JSON) {
        char *text = cJSON_Print(rows);
        fprintf(stream, "%s\n", text);
        free(text);
        return;
    }
    write_grid(rows, COLUMNS, format, stream);
    if (format == FORMAT_TABLE && others->child) {
        fputs("\nOther characters reach differently:\n", stream);
        write_grid(others, OTHER_COLUMNS, format, stream);
    }
}

static const Character *find_character(const Content *content, const char *name,
                                       Problems *problems) {
    const Character *character = content_find(content->characters, name);
    if (character)
        return character;
    Suggestion suggestion = {.wanted = name};
    content_offer_names(content->characters.items, content->characters.count, sizeof *character,
                        &suggestion);
    problems_add(problems, "--character: no character \"%s\"%s", name,
                 suggestion_text(&suggestion));
    return NULL;
}

bool frame_data_write(const Generation *generation, FrameDataRequest request, FILE *stream,
                      Problems *problems) {
    const Content *content = generation->content;
    const Character *chosen =
        request.character ? find_character(content, request.character, problems) : NULL;
    cJSON *attacks = chosen || !request.character
                         ? checks_attacks(&generation->sources, content, problems)
                         : NULL;
    if (!attacks)
        return false;
    cJSON *rows = cJSON_CreateArray(), *others = cJSON_CreateArray();
    for (const cJSON *attack = attacks->child; attack; attack = attack->next) {
        bool is_anyones = !text_in(attack, "character");
        const Character *character = chosen && is_anyones ? chosen : first_with(content, attack);
        Reach reach = reach_of(content, attack, character);
        add_reach(add_attack(rows, attack, request.unit), reach, character);
        if (!chosen && request.format == FORMAT_TABLE)
            add_others(others, content, attack, reach);
    }
    for (int i = 0; i < content->weapons.count; i++)
        if (content->weapons.items[i].fire)
            add_gun(rows, &content->weapons.items[i], request.unit);
    write_rows(rows, others, request.format, stream);
    cJSON_Delete(others);
    cJSON_Delete(rows);
    cJSON_Delete(attacks);
    return true;
}
