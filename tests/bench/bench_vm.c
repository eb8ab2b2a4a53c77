/* What the sandbox's replacements cost, and how long a reload and a deep hash take. */
#include "platform/clock.h"
#include "support/sandbox_rig.h"
#include <stdlib.h>

enum { FILES = 40, METHODS = 12, REPEATS = 30 };

static void expect_nothing(const char *text) {
    if (text[0]) {
        fprintf(stderr, "%s\n", text);
        exit(1);
    }
}

static void time_loop(const char *name, const char *setup, const char *body, int count) {
    Sandbox *sandbox = sandbox_create((size_t)512 << 20);
    char *code = text_format("%s for _ = 1, %d do %s end", setup, count, body);
    double start = clock_cpu_seconds();
    expect_nothing(sandbox_eval(sandbox, code));
    printf("%-36s %10.0f ns\n", name, (clock_cpu_seconds() - start) / count * 1e9);
    free(code);
    sandbox_destroy(sandbox);
}

static void do_nothing(void *context) {
    (void)context;
}

static void time_guard(Sandbox *sandbox) {
    enum { COUNT = 1000000 };
    double start = clock_cpu_seconds();
    for (int i = 0; i < COUNT; i++)
        vm_guard(sandbox->vm, do_nothing, NULL, &sandbox->error);
    printf("%-36s %10.0f ns\n", "guard", (clock_cpu_seconds() - start) / COUNT * 1e9);
}

static void put_state(Sandbox *sandbox, int number) {
    char *path = text_format("scripts/state%d.lua", number);
    char *text =
        text_format("local motion, S = require 'motion', State('S%d')\n"
                    "local SPEED, count, STEPS = 600, 0, { { damage = 1 }, { damage = 2 } }\n"
                    "local function bump() count = count + 1 end\n",
                    number);
    for (int i = 0; i < METHODS; i++)
        text_append(&text,
                    "function S:method%d(actor)\n"
                    "  if motion.wants(actor) and actor.speed < SPEED then\n"
                    "    self:after(0.1, function() bump() actor:damage(STEPS[count]) end)\n"
                    "  end\nend\n",
                    i);
    sandbox_put(sandbox, path, text);
    free(path);
    free(text);
}

static void time_reload(Sandbox *sandbox, const char *name) {
    double start = clock_cpu_seconds();
    for (int i = 0; i < REPEATS; i++)
        expect_nothing(sandbox_load(sandbox));
    printf("%-36s %10.2f ms\n", name, (clock_cpu_seconds() - start) / REPEATS * 1e3);
}

int main(void) {
    const char *record = "local t = { a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8 }";
    const char *large = "local t = {} for i = 1, 10000 do t['k' .. i] = i end";
    time_loop("a + b * s", "local a, b = vec3.up, vec3.up", "local c = a + b * 2", 2000000);
    time_loop("v.x", "local a = vec3.up", "local x = a.x", 2000000);
    time_loop("pcall", "local function f() end", "pcall(f)", 2000000);
    time_loop("pairs, list of 8", "local t = { 1, 2, 3, 4, 5, 6, 7, 8 }",
              "for _ in pairs(t) do end", 200000);
    time_loop("pairs, record of 8", record, "for _ in pairs(t) do end", 200000);
    time_loop("next, record of 8", record, "for _ in next, t do end", 100000);
    time_loop("pairs, record of 10,000", large, "for _ in pairs(t) do end", 50);
    time_loop("next, record of 10,000", large, "for _ in next, t do end", 50);

    Sandbox *sandbox = sandbox_create((size_t)512 << 20);
    time_guard(sandbox);
    sandbox_put(sandbox, "scripts/motion.lua", "return { wants = function() end }");
    for (int i = 0; i < FILES; i++)
        put_state(sandbox, i);
    expect_nothing(sandbox_load(sandbox));
    time_reload(sandbox, "reload, 40 files");
    expect_nothing(sandbox_eval(sandbox, "local all = {} for i = 1, 5000 do all[i] = new 'S1'\n"
                                         "all[i].at, all[i].n = vec3(), i end\n"
                                         "require('motion').all = all"));
    time_reload(sandbox, "reload, 40 files, 5,000 instances");
    double start = clock_cpu_seconds();
    for (int i = 0; i < REPEATS; i++)
        sandbox_hash(sandbox);
    printf("%-36s %10.2f ms\n", "deep hash of the same",
           (clock_cpu_seconds() - start) / REPEATS * 1e3);
    sandbox_destroy(sandbox);
}
