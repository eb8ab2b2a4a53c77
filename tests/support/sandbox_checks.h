/* What the cmocka tests of a Sandbox share. Each test's state is a new one. */
#pragma once
#include "support/sandbox_rig.h"
#include <setjmp.h>

#include <cmocka.h>

static int open_sandbox(void **state) {
    *state = sandbox_create((size_t)512 << 20);
    return 0;
}

static int close_sandbox(void **state) {
    sandbox_destroy(*state);
    return 0;
}

#define SANDBOX_TEST(name) cmocka_unit_test_setup_teardown(name, open_sandbox, close_sandbox)
#define PUT(path, text) sandbox_put(*state, path, text)
#define LOADS_WITH(problems) assert_string_equal(sandbox_load(*state), problems)
#define LOADS() LOADS_WITH("")
#define GIVES(code, result) assert_string_equal(sandbox_eval(*state, code), result)
#define RAISES(code, message) GIVES(code, "scripts/eval.lua:1: " message)
#define RUNS(code) GIVES(code, "")
