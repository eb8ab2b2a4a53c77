/* Named streams of chance. */
#include "platform/address_space.h"
#include "sim/world/world.h"
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* The third draw of "loot", with so many from other streams before each. */
static uint64_t third_loot(uint64_t seed, int others) {
    static const char *const NAMES[] = {"zest", "barks", "looting"};
    WorldHost host = {.arena = arena_create(&ADDRESS_SPACE, 1 << 20)};
    World *world = world_create(&host, NULL, NULL, seed);
    uint64_t drawn = 0;
    for (int draw = 0; draw < 3; draw++) {
        for (int i = 0; i < others; i++) {
            random_bits(&world->random);
            random_bits(world_stream(world, NAMES[draw]));
        }
        drawn = random_bits(world_stream(world, "loot"));
    }
    arena_destroy(host.arena);
    return drawn;
}

static void a_stream_follows_the_seed_and_nothing_else(void **state) {
    (void)state;
    assert_int_equal(third_loot(1, 0), third_loot(1, 4));
    assert_int_not_equal(third_loot(1, 0), third_loot(2, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_follows_the_seed_and_nothing_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
