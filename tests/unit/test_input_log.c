#include "base/maths/random.h"
#include "support/game_rig.h"
#include "timeline/log/input_log.h"
#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

static const Control ACTIONS[] = {{.name = "attack"}, {.name = "jump"}};
static const Control AXES[] = {{.name = "forward"}, {.name = "right"}};
static const Controls CONTROLS = {ACTIONS, AXES, 2, 2, .dead_zone = 0};

static InputLog opened_log(void) {
    InputLog log = {0};
    Sources sources = {0};
    rig_put(&sources, "scripts/a.lua", "return 1");
    rig_put(&sources, "scripts/b.lua", "return 1");
    input_log_add_files(&log, &(Sources){0}, &sources, &CONTROLS);
    input_log_add(&log, &(LogEntry){ENTRY_START, .start = {UINT64_MAX, "arena", 1, false}});
    sources_free(&sources);
    return log;
}

static void change_at_random(TickInput *input, Random *random) {
    InputFrame *frame = &input->frames[random_below(random, MOST_PLAYERS)];
    frame->held = random_bits(random);
    frame->pressed = random_bits(random) << 40;
    frame->axes[random_below(random, MOST_AXES - 1) + 1] = -AXIS_STEPS;
    frame->axes[0] = (int16_t)random_below(random, AXIS_STEPS + 1);
    frame->yaw = (int32_t)random_below(random, 360000) - 180000;
    frame->pitch = (int32_t)random_below(random, 178000) - 89000;
    input->present = (uint16_t)random_bits(random);
    input->driven = random_below(random, 20) ? UINT16_MAX : input->present;
    for (int i = 0; i < MOST_PLAYERS; i++)
        if (!(input->driven >> i & 1))
            input->frames[i] = (InputFrame){0};
}

static void inputs_of_sixteen_players_come_back_exactly(void **state) {
    (void)state;
    InputLog log = opened_log(), received = {0};
    LogCursor cursor = log.end;
    Random random = {1};
    LogEntry entry = {ENTRY_INPUT}, read;
    for (int tick = 1; tick <= 2000; tick++) {
        change_at_random(&entry.input, &random);
        input_log_add(&log, &entry);
        assert_true(input_log_add_encoded(&received, log.bytes.data + received.bytes.size,
                                          log.bytes.size - received.bytes.size));
        assert_true(input_log_read(&received, &cursor, &read));
        assert_int_equal(cursor.tick, tick);
        assert_int_equal(read.input.present, entry.input.present);
        assert_int_equal(read.input.driven, entry.input.driven);
        assert_memory_equal(read.input.frames, entry.input.frames, sizeof read.input.frames);
    }
    assert_false(input_log_read(&received, &cursor, &read));
    input_log_free(&log);
    input_log_free(&received);
}

static void a_tick_with_nothing_new_takes_one_byte(void **state) {
    (void)state;
    InputLog log = opened_log();
    LogEntry entry = {ENTRY_INPUT, .input = {1, 1, {{.held = 1, .axes = {77}, .yaw = 9000}}}};
    input_log_add(&log, &entry);
    size_t size = log.bytes.size;
    for (int i = 0; i < 100; i++)
        input_log_add(&log, &entry);
    assert_int_equal(log.bytes.size, size + 100);
    input_log_free(&log);
}

static void contents_are_stored_once(void **state) {
    (void)state;
    enum { SIZE = 5000 };
    InputLog log = {0};
    Sources versions[3] = {{0}}, rebuilt = {0};
    char *text = text_format("%*s", SIZE, "--");
    rig_put(&versions[1], "scripts/a.lua", text);
    rig_put(&versions[2], "scripts/b.lua", text);
    rig_put(&versions[2], "scripts/empty.lua", "");
    LogCursor cursor = {0};
    for (int i = 0; i < 9; i++) {
        LogEntry entry;
        input_log_add_files(&log, &versions[i % 3], &versions[(i + 1) % 3], &CONTROLS);
        assert_true(input_log_read(&log, &cursor, &entry));
        assert_true(input_log_apply_files(&log, &entry, &rebuilt, &(Problems){0}));
        assert_true(sources_equal(&rebuilt, &versions[(i + 1) % 3]));
    }
    assert_in_range(log.bytes.size, SIZE, SIZE + 1000);
    input_log_cut(&log, &(LogCursor){0});
    input_log_add_files(&log, &versions[0], &versions[1], &CONTROLS);
    assert_in_range(log.bytes.size, SIZE, SIZE + 100);
    sources_free(&rebuilt);
    sources_free(&versions[1]);
    sources_free(&versions[2]);
    input_log_free(&log);
    free(text);
}

static void a_small_log_cannot_pile_up_copies_without_end(void **state) {
    (void)state;
    InputLog log = opened_log();
    LogEntry entry;
    assert_true(input_log_read(&log, &(LogCursor){0}, &entry));
    Source copies = {"content/copies.png", .size = log.bytes.size + (1 << 30) + 1, .references = 2};
    Sources sources = {0};
    Problems problems = {0};
    list_push(&sources, &copies);
    assert_false(input_log_apply_files(&log, &entry, &sources, &problems));
    assert_non_null(strstr(problems.items[0], "limit of 1 GB"));
    copies.size--;
    assert_true(input_log_apply_files(&log, &entry, &sources, &problems));
    problems_clear(&problems);
    sources_free(&sources);
    input_log_free(&log);
}

static void inputs_follow_their_names(void **state) {
    (void)state;
    ControlNames old = control_names(&CONTROLS);
    ControlNames names = {{"block", "dash", "jump"}, {"right"}, 3, 1};
    TickInput input = {1, 1, {{.held = 3, .pressed = 1, .axes = {5, 6}, .yaw = 7}}};
    tick_input_translate(&input, &old, &names);
    InputFrame wanted = {.held = 4, .axes = {6}, .yaw = 7};
    assert_memory_equal(&input.frames[0], &wanted, sizeof wanted);
}

#define BYTES(text)                                                                                \
    { text, sizeof(text) - 1 }

static void unsound_entries_add_nothing(void **state) {
    (void)state;
    static const struct {
        const char *bytes;
        size_t size;
    } cases[] = {
        BYTES("\0\0\x09"),                                   /* no such tag */
        BYTES("\x03\x01x\0\x01\0"),                          /* a second start */
        BYTES("\x04no end"),                                 /* cut short */
        BYTES("\x04x\0\x10\0"),                              /* a seventeenth player */
        BYTES("\x01\x02\x10\xff\xff\x03"),                   /* an axis past full tilt */
        BYTES("\x02\x41"),                                   /* 65 actions */
        BYTES("\x02\0\0\x01x\0\x02\x05\xff\x7f"),            /* contents that lie ahead */
        BYTES("\x02\0\0\x01x\0\x01\xff\xff\xff\x01-"),       /* a size with no contents */
        BYTES("\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\0"), /* a number with no end */
    };
    InputLog log = opened_log(), empty = {0};
    size_t size = log.bytes.size;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(input_log_add_encoded(&log, cases[i].bytes, cases[i].size));
        assert_int_equal(log.bytes.size, size);
        assert_int_equal(log.end.tick, 0);
    }
    assert_false(input_log_add_encoded(&empty, "\0", 1));
    input_log_free(&log);
    input_log_free(&empty);
}

static void whatever_is_accepted_after_damage_can_be_read(void **state) {
    (void)state;
    InputLog sound = opened_log();
    input_log_add(&sound, &(LogEntry){ENTRY_CONSOLE, .console = {"me", 0, 3}});
    input_log_add(&sound, &(LogEntry){ENTRY_INPUT, .input = {3, 3, {{.held = 1}, {.yaw = 99}}}});
    input_log_add(&sound, &(LogEntry){ENTRY_SKIP, .skip = {1, "scripts/a.lua", 4}});
    int accepted = 0, tried = 0;
    for (size_t at = 0; at < sound.bytes.size; at++) {
        for (int flip = 1; flip < 256; flip += 7, tried++) {
            InputLog log = {0};
            Sources sources = {0};
            Problems problems = {0};
            sound.bytes.data[at] ^= (uint8_t)flip;
            accepted += input_log_add_encoded(&log, sound.bytes.data, sound.bytes.size);
            sound.bytes.data[at] ^= (uint8_t)flip;
            LogCursor cursor = {0};
            for (LogEntry entry; input_log_read(&log, &cursor, &entry);)
                if (entry.kind == ENTRY_FILES)
                    input_log_apply_files(&log, &entry, &sources, &problems);
            assert_int_equal(cursor.offset, log.bytes.size);
            problems_clear(&problems);
            sources_free(&sources);
            input_log_free(&log);
        }
    }
    assert_in_range(accepted, 1, tried - 1);
    input_log_free(&sound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_of_sixteen_players_come_back_exactly),
        cmocka_unit_test(a_tick_with_nothing_new_takes_one_byte),
        cmocka_unit_test(contents_are_stored_once),
        cmocka_unit_test(a_small_log_cannot_pile_up_copies_without_end),
        cmocka_unit_test(inputs_follow_their_names),
        cmocka_unit_test(unsound_entries_add_nothing),
        cmocka_unit_test(whatever_is_accepted_after_damage_can_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
