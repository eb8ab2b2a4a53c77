#include "tools/recorded/test_text.h"
#include "platform/streams.h"
#include "sim/data/plain_data.h"
#include "tools/recorded/lua_text.h"
#include <inttypes.h>
#include <stdlib.h>

enum { TEST_FORMAT = 2, MOST_INPUT_ROWS = 30 };

#define HEADING                                                                                    \
    "-- Recorded play. Each row starts with its tick. `riposte test --update` rewrites the rows "  \
    "of\n"                                                                                         \
    "-- t:expect, and leaves the rest of this file as it is.\n"
#define ERROR_HEADING                                                                              \
    "-- Recorded play that stopped on an error. Once that is mended, this test keeps it mended.\n"

static void put_actions(FILE *out, const char *key, uint64_t mask, const ControlNames *names) {
    bool several = mask & (mask - 1);
    if (mask)
        fprintf(out, ", %s = %s", key, several ? "{ " : "");
    for (; mask; mask &= mask - 1) {
        lua_text_put_string(out, names->actions[__builtin_ctzll(mask)]);
        fputs(mask & (mask - 1) ? ", " : several ? " }" : "", out);
    }
}

static void put_axes(FILE *out, const InputFrame *old, const InputFrame *frame,
                     const ControlNames *names) {
    int count = 0;
    for (int i = 0; i < names->axis_count; i++) {
        if (frame->axes[i] == old->axes[i])
            continue;
        fputs(count++ ? ", " : ", axes = { ", out);
        lua_text_put_key(out, names->axes[i]);
        fprintf(out, " = %g", (double)frame->axes[i] / AXIS_STEPS);
    }
    fputs(count ? " }" : "", out);
}

static void begin_row(FILE *out, int64_t tick, int player) {
    fprintf(out, "      { %" PRId64, tick);
    if (player)
        fprintf(out, ", player = %d", player + 1);
}

static void put_input(FILE *out, const LogCursor *before, const TickInput *input, int player,
                      const ControlNames *names) {
    bool present = input->present >> player & 1, driven = input->driven >> player & 1;
    bool comes_or_goes = present != (before->input.present >> player & 1);
    bool changes_driver = driven != (comes_or_goes ? present : before->input.driven >> player & 1);
    const InputFrame *old = &before->input.frames[player];
    const InputFrame *frame = &input->frames[player];
    bool turns =
        frame->yaw != old->yaw || frame->pitch != old->pitch || frame->is_look != old->is_look;
    bool lags = frame->delay != old->delay || frame->age != old->age;
    if (!comes_or_goes && !changes_driver && !lags && !turns && !frame->pressed &&
        frame->held == old->held && memcmp(frame->axes, old->axes, sizeof old->axes) == 0)
        return;
    begin_row(out, before->tick + 1, player);
    if (comes_or_goes)
        fprintf(out, ", present = %s", present ? "true" : "false");
    if (changes_driver)
        fprintf(out, ", driven = %s", driven ? "true" : "false");
    put_actions(out, "press", frame->held & (frame->pressed | ~old->held), names);
    put_actions(out, "tap", frame->pressed & ~frame->held, names);
    put_actions(out, "release", old->held & ~frame->held & ~frame->pressed, names);
    put_axes(out, old, frame, names);
    if (turns)
        fprintf(out, ", %s = { %g, %g }", frame->is_look ? "look" : "aim",
                (double)frame->yaw / AIM_STEPS_PER_DEGREE,
                (double)frame->pitch / AIM_STEPS_PER_DEGREE);
    if (lags)
        fprintf(out, ", lag = { %g, %g }", (double)frame->delay / LAG_STEPS_PER_TICK,
                (double)frame->age / LAG_STEPS_PER_TICK);
    fputs(" },\n", out);
}

static void put_console(FILE *out, int64_t tick, const ConsoleLine *line) {
    begin_row(out, tick, line->player);
    fputs(", console = ", out);
    lua_text_put_string(out, line->text);
    if (line->inspected)
        fprintf(out, ", it = %u", line->inspected);
    fputs(" },\n", out);
}

static void put_command(FILE *out, int64_t tick, const Command *command) {
    begin_row(out, tick, command->player);
    fputs(", command = ", out);
    lua_text_put_string(out, command->name);
    if (strcmp(command->fields, NO_PLAIN_DATA) != 0) {
        fputs(", fields = ", out);
        lua_text_put_plain_data(out, command->fields);
    }
    fputs(" },\n", out);
}

static void put_name(FILE *out, int64_t tick, int player, const char *name) {
    begin_row(out, tick, player);
    fputs(", name = ", out);
    lua_text_put_string(out, name);
    fputs(" },\n", out);
}

/* As t:replay has them before its first row: all are driven, and only what is held goes on. */
static void stand_at_start(LogCursor *before, const LogStart *start) {
    before->tick = start->carried.tick;
    before->input.present = before->input.driven = start->players;
    for (int i = 0; i < MOST_PLAYERS; i++)
        before->input.frames[i].held = start->carried.input.frames[i].held;
}

/* `log` has only the one set of files. */
static void put_rows(FILE *out, const InputLog *log, int64_t last_tick, const ControlNames *names) {
    LogCursor before = {0};
    LogEntry entry;
    for (LogCursor at = {0}; input_log_read(log, &at, &entry) && at.tick <= last_tick;) {
        if (entry.kind == ENTRY_START)
            stand_at_start(&before, &entry.start);
        if (entry.kind == ENTRY_COMMAND)
            put_command(out, at.tick, &entry.command);
        if (entry.kind == ENTRY_NAME)
            put_name(out, at.tick, entry.name.player, entry.name.text);
        if (entry.kind == ENTRY_CONSOLE)
            put_console(out, at.tick, &entry.console);
        if (entry.kind != ENTRY_INPUT)
            continue;
        for (int player = 0; player < MOST_PLAYERS; player++)
            put_input(out, &before, &entry.input, player, names);
        before = at;
    }
}

static void put_players(FILE *out, const Carryover *carried, const ControlNames *names) {
    int count = 0;
    for (int i = 0; i < MOST_PLAYERS; i++) {
        if (!carried->names[i])
            continue;
        fprintf(out, "%s[%d] = ", count++ ? ", " : ", names = { ", i + 1);
        lua_text_put_string(out, carried->names[i]);
    }
    fputs(count ? " }" : "", out);
    count = 0;
    for (int i = 0; i < MOST_PLAYERS; i++) {
        char key[24];
        uint64_t held = carried->input.frames[i].held;
        snprintf(key, sizeof key, "%s[%d]", count ? "" : "held = { ", i + 1);
        put_actions(out, key, held, names);
        count += held != 0;
    }
    fputs(count ? " }" : "", out);
}

static void put_from(FILE *out, const Carryover *carried, const ControlNames *names) {
    fprintf(out, ",\n    from = { tick = %" PRId64 ", last_id = %u", carried->tick,
            carried->last_entity);
    if (carried->marker) {
        fputs(", start = ", out);
        lua_text_put_string(out, carried->marker);
    }
    put_players(out, carried, names);
    if (carried->progress) {
        fputs(", progress = ", out);
        lua_text_put_plain_data(out, carried->progress);
    }
    fputs(" }", out);
}

static void put_start(FILE *out, const LogStart *start, int64_t last_tick,
                      const ControlNames *names) {
    fprintf(out, "    format = %d,\n    level = ", TEST_FORMAT);
    lua_text_put_string(out, start->level);
    fprintf(out, start->seed > INT64_MAX ? ",\n    seed = 0x%" PRIx64 : ",\n    seed = %" PRIu64,
            start->seed);
    if (start->players != 1) {
        fputs(",\n    players = {", out);
        for (unsigned left = start->players; left; left &= left - 1)
            fprintf(out, " %d%s", __builtin_ctz(left) + 1, left & (left - 1) ? "," : " ");
        fputc('}', out);
    }
    if (!carryover_is_empty(&start->carried))
        put_from(out, &start->carried, names);
    fprintf(out, ",\n    ticks = %" PRId64 ",\n", last_tick);
}

/* "dash_cancel_test.lua" is "dash cancel". */
static char *name_of_test(const char *path) {
    char *name = text_copy(strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    if (text_ends_with(name, ".lua"))
        name[strlen(name) - strlen(text_ends_with(name, "_test.lua") ? "_test.lua" : ".lua")] = 0;
    for (char *gap = name; (gap = strchr(gap, '_'));)
        *gap = ' ';
    return name;
}

void recorded_test_put_opening(FILE *out, const char *name) {
    fputs("test(", out);
    lua_text_put_string(out, name);
    fputs(", function(t)\n", out);
}

/* With no file of input, its rows are in the call. */
static void put_replay(FILE *out, const InputLog *log, int64_t last_tick, const Controls *controls,
                       FilesBeside beside) {
    ControlNames names = control_names(controls);
    LogStart start = input_log_start(log);
    fputs("  t:replay({\n", out);
    put_start(out, &start, last_tick, &names);
    if (beside.paths) {
        fputs("    paths = ", out);
        lua_text_put_string(out, beside.paths);
        fputs(",\n", out);
    }
    fputs("    inputs = ", out);
    if (beside.input) {
        lua_text_put_string(out, beside.input);
    } else {
        fputs("{\n", out);
        put_rows(out, log, last_tick, &names);
        fputs("    }", out);
    }
    fputs(",\n  })\n", out);
}

void recorded_test_put_replay(FILE *out, const InputLog *log, int64_t last_tick,
                              const Controls *controls) {
    put_replay(out, log, last_tick, controls, (FilesBeside){0});
}

char *recorded_test_input(const InputLog *log, const Controls *controls) {
    ControlNames names = control_names(controls);
    MemoryStream stream;
    put_rows(memory_stream_open(&stream), log, log->end.tick, &names);
    char *rows = memory_stream_close(&stream);
    FILE *out = memory_stream_open(&stream);
    fputs(INPUT_HEADING "return {\n", out);
    int count = 0;
    for (const char *row = rows; *row; row = strchr(row, '\n') + 1, count++) {
        row += strspn(row, " ");
        fprintf(out, "  %.*s\n", (int)(strchr(row, '\n') - row), row);
    }
    fputs("}\n", out);
    free(rows);
    char *text = memory_stream_close(&stream);
    if (count > MOST_INPUT_ROWS)
        return text;
    free(text);
    return NULL;
}

char *recorded_test_draft(const char *path, const InputLog *log, const Controls *controls,
                          RecordedTestSetup setup, FilesBeside beside) {
    char *name = name_of_test(path);
    MemoryStream stream;
    FILE *out = memory_stream_open(&stream);
    fputs(setup.ends_in_error ? ERROR_HEADING : HEADING, out);
    recorded_test_put_opening(out, name);
    put_replay(out, log, log->end.tick, controls, beside);
    if (setup.ends_in_error)
        fprintf(out, "  t:equal(world.tick, %" PRId64 ")\nend)\n", log->end.tick);
    else if (setup.within == EXACT_ROWS)
        fputs("  t:expect({\n  })\nend)\n", out);
    else
        fprintf(out, "  t:expect({\n  }, { within = %d })\nend)\n", setup.within);
    free(name);
    return memory_stream_close(&stream);
}

/* Each line that is written here, with * for what varies. */
static const char *const LINE_SHAPES[] = {"-- Recorded play*.",
                                          "-- Recorded play* of",
                                          "-- t:expect, and leaves *.",
                                          "test(\"*\", function(t)",
                                          "  t:replay({",
                                          "    format = *,",
                                          "    level = *,",
                                          "    seed = *,",
                                          "    players = *,",
                                          "    from = { * },",
                                          "    ticks = *,",
                                          "    paths = \"*\",",
                                          "    inputs = {",
                                          "    inputs = \"*\",",
                                          "      *,",
                                          "    },",
                                          "  })",
                                          "  t:expect({",
                                          "    { *,",
                                          "    { *{",
                                          "  }, { within = * })",
                                          "  t:equal(world.tick, *)",
                                          "end)"};

static bool has_shape(const char *line, size_t length, const char *shape) {
    size_t head = strcspn(shape, "*");
    const char *tail = shape + head + (shape[head] == '*');
    bool fits = shape[head] ? length >= head + strlen(tail) : length == head;
    return fits && strncmp(line, shape, head) == 0 &&
           strncmp(line + length - strlen(tail), tail, strlen(tail)) == 0;
}

bool recorded_test_is_as_written(const char *text) {
    int test_count = 0;
    for (const char *line = text; *line; line += strspn(line, "\r\n")) {
        size_t length = strcspn(line, "\r\n");
        bool is_known = false;
        for (int i = 0; i < COUNT_OF(LINE_SHAPES); i++)
            is_known |= has_shape(line, length, LINE_SHAPES[i]);
        if (!is_known)
            return false;
        test_count += text_starts_with(line, "test(");
        line += length;
    }
    return test_count <= 1;
}
