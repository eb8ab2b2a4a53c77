/* A short form of bench_memory. */
#include "script/bind/bindings.h"
#include "support/soak.h"
#include <setjmp.h>

#include <cmocka.h>

enum { MINUTES = 2, ALLOWED = (5 << 20) / 60 * MINUTES };

typedef struct {
    size_t heap, scripts, input_log;
} Use;

/* Leaves out the event log and the snapshots, which have budgets of their own, and garbage. */
static Use measure(Soak *soak) {
    Game *game = soak->game;
    event_log_free(&game->host.events);
    event_log_cut(&game->host.events, game->world->event_count);
    lua_State *L = vm_state(game->script->vm);
    lua_gc(L, LUA_GCCOLLECT);
    size_t input_log = timeline_log(soak->timeline)->bytes.size;
    return (Use){soak_heap_size(soak) - timeline_snapshot_bytes(soak->timeline) - input_log,
                 (size_t)lua_gc(L, LUA_GCCOUNT) << 10, input_log};
}

static void with_saves_nothing_grows_by_5_mb_an_hour(void **state) {
    (void)state;
    Soak soak = soak_begin(rig_fixture_sources());
    timeline_set_budget(soak.timeline, 0);
    soak_play_and_save(&soak, 30);
    Use before = measure(&soak);
    soak_play_and_save(&soak, MINUTES * 60);
    Use after = measure(&soak);
    assert_in_range(after.heap, 0, before.heap + ALLOWED);
    assert_in_range(after.scripts, 0, before.scripts + ALLOWED);
    assert_in_range(after.input_log, 0, before.input_log + ALLOWED);
    soak_end(&soak);
}

static void the_event_log_keeps_to_its_budget_by_count_and_by_size(void **state) {
    (void)state;
    enum { MEGABYTE = 1 << 20 };
    EventLog log = {0};
    for (int i = 0; i < 100000; i++) {
        event_log_add(&log, &(Event){.kind = "small"});
        event_log_trim(&log);
    }
    assert_in_range(log.kept.count, 16384, 16384 + 1024);
    char *text = memset(memory_alloc(MEGABYTE + 1), 'x', MEGABYTE);
    for (int i = 0; i < 100; i++) {
        event_log_add(&log, &(Event){.kind = "large", .fields = value_text(text)});
        event_log_trim(&log);
    }
    assert_int_equal(log.kept.count, 31); /* each is a little over 1 MB */
    assert_int_equal(event_log_end(&log), 100100);
    event_log_cut(&log, 0);
    assert_int_equal(log.bytes, 0);
    event_log_free(&log);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_saves_nothing_grows_by_5_mb_an_hour),
        cmocka_unit_test(the_event_log_keeps_to_its_budget_by_count_and_by_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
