#include "support/sandbox_checks.h"

#define VALUES                                                                                     \
    "local function values(...) local found = {}\n"                                                \
    "  for _, value in ... do found[#found + 1] = value end return table.concat(found) end\n"

static void keys_come_in_canonical_order(void **state) {
    PUT("scripts/a.lua", "State 'Z' State 'A'");
    LOADS();
    GIVES(
        VALUES
        "local keys = { -1 / 0, -1, 0.5, 1, 2, 10, ~(1 << 63) - 1, ~(1 << 63), 2 ^ 63, '', '10',\n"
        "  '2', 'B', 'a', 'a\\0', 'é', false, true, vec3(), class 'A', class 'Z', math.abs,\n"
        "  math.sin, select, {}, function() end, coroutine.create(print), {} }\n"
        "for first = 1, #keys do\n"
        "  local t, expected = {}, {}\n"
        "  for i = #keys, first, -1 do t[keys[i]], expected[i] = i, i end\n"
        "  local text = table.concat(expected, '', first, #keys)\n"
        "  if values(pairs(t)) ~= text or values(next, t) ~= text then return first end\n"
        "end return 'all'",
        "all");
}

static void a_list_filled_backward_is_in_order(void **state) {
    GIVES(VALUES "local t = {} for i = 5, 1, -1 do t[i] = i end return values(pairs(t))", "12345");
}

static void keys_deleted_during_a_loop_are_skipped(void **state) {
    GIVES("for _, size in ipairs { 6, 60 } do for _, prefix in ipairs { 0, 0.5 } do\n"
          "  for _, walk in ipairs { pairs, function(t) return next, t end } do\n"
          "    local t, sum = {}, 0 for i = 1, size do t[i + prefix] = i end\n"
          "    for key, i in walk(t) do t[key], t[key + 1], sum = nil, nil, sum + i end\n"
          "    if sum ~= (size // 2) ^ 2 or next(t) then return size, prefix end\n"
          "end end end return 'all'",
          "all");
}

static void pairs_honours_its_metamethod(void **state) {
    GIVES(VALUES "return values(pairs(setmetatable({ 1 }, { __pairs = function()\n"
                 "  return ipairs { 'a', 'b' } end })))",
          "ab");
}

/* A quadratic `next` would run into the watchdog. */
static void next_walks_large_tables(void **state) {
    GIVES("local t = {} for i = 1, 50000 do t['k' .. i] = i end\n"
          "local sum, last = 0, '' for k, v in next, t do assert(k > last) sum, last = sum + v, k "
          "end return sum",
          "1250025000");
}

static void next_copes_with_nested_and_abandoned_loops(void **state) {
    GIVES("local function filled() local t = {} for i = 1, 100 do t[-i] = i end return t end\n"
          "local t, count = filled(), 0\n"
          "for _ in next, t do\n"
          "  for _, i in next, t do count = count + 1 if i == 91 then break end end\n"
          "  for _, i in next, filled() do if i == 91 then break end end\n"
          "end\n"
          "next(t, -50) t[-49.5] = 0\n"
          "for _ in next, t do count = count + 1 end return count",
          "1101");
}

static void next_empties_large_tables(void **state) {
    GIVES("local t = {} for i = 1, 50000 do t[i + 0.5] = i end\n"
          "local count = 0 while next(t) do local key, i = next(t)\n"
          "  count, t[key] = count + 1, nil assert(i == count) end return count",
          "50000");
}

static void next_sees_a_key_however_it_is_added(void **state) {
    GIVES("local adders = { function(t) t[1] = 0 end, function(t) rawset(t, 1, 0) end,\n"
          "  function(t) table.insert(t, 0) end, function(t) setmetatable(t, nil)[1] = 0 end,\n"
          "  function(t) setmetatable({}, t) t[1] = 0 end }\n"
          "for _, add in ipairs(adders) do\n"
          "  local t = {} for i = 1, 100 do t[i + 1.5] = i end\n"
          "  for _ = 1, 20 do t[next(t)] = nil end\n"
          "  assert(getmetatable(t) == nil) add(t) assert(next(t) == 1)\n"
          "end return #adders",
          "5");
}

/* The one way to a weak table: see docs/internals/determinism.md. */
static void a_table_may_lose_keys_while_they_are_sorted(void **state) {
    GIVES("local m = {} local weak = setmetatable({ x = 1 }, m) setmetatable(m, {}).__mode = 'k'\n"
          "local seen = 0 for _ = 1, 100 do for _ = 1, 3000 do weak[{}] = 0 end\n"
          "for _, value in pairs(weak) do seen = seen + value end end return seen",
          "100");
}

static void sorting_is_stable(void **state) {
    GIVES("local t = {} for i = 1, 500 do t[i] = { key = math.random(9), at = i } end\n"
          "table.sort(t, function(a, b) return a.key < b.key end)\n"
          "for i = 2, #t do local a, b = t[i - 1], t[i]\n"
          "  assert(a.key < b.key or a.key == b.key and a.at < b.at) end\n"
          "local words = { 'b', 'c', 'a' } table.sort(words) return table.concat(words)",
          "abc");
}

static void a_bad_comparator_loses_nothing(void **state) {
    GIVES("local t = {} for i = 1, 100 do t[i] = i end\n"
          "table.sort(t, function() return true end)\n"
          "table.sort(t, function() t[1] = nil return math.random(2) == 1 end)\n"
          "assert(not pcall(table.sort, t, error))\n"
          "table.sort(t) for i = 1, 100 do assert(t[i] == i) end return #t",
          "100");
    RAISES("table.sort { {}, {} }", "attempt to compare two table values");
}

static Hash hash_of(const char *text) {
    Sandbox *sandbox = sandbox_create(1 << 24);
    sandbox_put(sandbox, "scripts/a.lua", text);
    assert_string_equal(sandbox_load(sandbox), "");
    Hash hash = sandbox_hash(sandbox);
    sandbox_destroy(sandbox);
    return hash;
}

static void the_hash_tells_data_apart(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "return { 1 }",
        "return { 1.0 }",
        "return { '1' }",
        "return { [2] = 1 }",
        "return { false }",
        "return { vec3(1, 0, 0) }",
        "return { vec3(0, 1, 0) }",
        "return { {}, {} }",
        "local t = {} return { t, t }",
        "local t = {} t[1] = t return t",
        "return { a = 1, b = 2 }",
        "return { a = 2, b = 1 }",
        "return { { 1 }, { 2 } }",
        "return { { 2 }, { 1 } }",
        "return { { {} }, {} }",
        "return { {}, { {} } }",
        "local a, b = {}, {} return { a, b, { a } }",
        "local a, b = {}, {} return { a, b, { b } }",
        "local a, b = {}, {} a[1] = b return { a, b }",
        "local a, b = {}, {} b[1] = a return { a, b }",
        "local a, b = {}, {} return { [a] = 1, [b] = 2 }",
        "local a, b = {}, {} return { [a] = 2, [b] = 1 }",
        "local a, b = { 1 }, { 2 } return { [a] = true, [b] = true }",
        "local a, b = { 2 }, { 1 } return { [a] = true, [b] = true }",
        "local t = {} for i = 1, 1000 do t[i] = i end return t",
        "local t = {} for i = 1, 1000 do t[i] = i end t[257] = 0 return t",
        "return setmetatable({ 1 }, {})",
        "local n = 1 return function() return n end",
        "local n = 2 return function() return n end",
        "State('S').n = 1",
        "State('S').n = 2",
        "local c = coroutine local t = c.create(function(n) c.yield() end) c.resume(t, 1) return t",
        "local c = coroutine local t = c.create(function(n) c.yield() end) c.resume(t, 2) return t",
    };
    Hash hashes[COUNT_OF(TEXTS)];
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        hashes[i] = hash_of(TEXTS[i]);
        for (int j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
    }
}

static void the_hash_ignores_code_and_history(void **state) {
    (void)state;
    assert_int_equal(hash_of("return { a = 1, b = vec3(), [{}] = function() return 1 end }"),
                     hash_of("local t = { {}, {} } t[1], t[2] = nil\n"
                             "t[{}], t.b, t.a = function() return 2 end, vec3(), 1 return t"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(keys_come_in_canonical_order),
        SANDBOX_TEST(a_list_filled_backward_is_in_order),
        SANDBOX_TEST(keys_deleted_during_a_loop_are_skipped),
        SANDBOX_TEST(pairs_honours_its_metamethod),
        SANDBOX_TEST(next_walks_large_tables),
        SANDBOX_TEST(next_copes_with_nested_and_abandoned_loops),
        SANDBOX_TEST(next_empties_large_tables),
        SANDBOX_TEST(next_sees_a_key_however_it_is_added),
        SANDBOX_TEST(a_table_may_lose_keys_while_they_are_sorted),
        SANDBOX_TEST(sorting_is_stable),
        SANDBOX_TEST(a_bad_comparator_loses_nothing),
        SANDBOX_TEST(the_hash_tells_data_apart),
        SANDBOX_TEST(the_hash_ignores_code_and_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
