#include "script/bind/profile.h"
#include "base/bytes.h"
#include "platform/clock.h"
#include "script/bind/bindings.h"
#include <inttypes.h>
#include <stdlib.h>

void script_set_profile(Script *script, Profile *profile) {
    script->profile = profile;
}

Profile *script_profile(const Script *script) {
    return script->profile;
}

void profile_clear(Profile *profile) {
    for (int i = 0; i < profile->hooks.count; i++)
        free(profile->hooks.items[i].path);
    free(profile->hooks.items);
    *profile = (Profile){0};
}

static int find_hook(Profile *profile, const char *path, int line) {
    for (int i = 0; i < profile->hooks.count; i++)
        if (profile->hooks.items[i].line == line && strcmp(profile->hooks.items[i].path, path) == 0)
            return i;
    list_push(&profile->hooks, (HookCost){text_copy(path), .line = line});
    return profile->hooks.count - 1;
}

void profile_enter(Profile *profile, const char *path, int line) {
    if (profile->depth++ >= COUNT_OF(profile->running))
        return;
    profile->running[profile->depth - 1].hook = find_hook(profile, path, line);
    profile->running[profile->depth - 1].inner_seconds = 0;
    profile->running[profile->depth - 1].began = clock_seconds();
}

void profile_leave(Profile *profile) {
    if (--profile->depth >= COUNT_OF(profile->running))
        return;
    double seconds = clock_seconds() - profile->running[profile->depth].began;
    double own_seconds = seconds - profile->running[profile->depth].inner_seconds;
    HookCost *hook = &profile->hooks.items[profile->running[profile->depth].hook];
    hook->calls++;
    hook->seconds += own_seconds;
    hook->longest_seconds = greater(hook->longest_seconds, own_seconds);
    if (profile->depth > 0)
        profile->running[profile->depth - 1].inner_seconds += seconds;
}

static int costlier_first(const void *a, const void *b) {
    double first = ((const HookCost *)a)->seconds, second = ((const HookCost *)b)->seconds;
    return (first < second) - (first > second);
}

/* Adds " Run:update" for a line such as `function Run:update(actor)`. */
static void append_name(char **text, const Source *source, int line) {
    const char *at = source ? source->bytes : "";
    for (int passed = 1; passed < line && strchr(at, '\n'); passed++)
        at = strchr(at, '\n') + 1;
    const char *word = bytes_find(at, strcspn(at, "\n"), "function ", strlen("function "));
    const char *name = word ? word + strlen("function ") : "";
    if (*name && *name != '(')
        text_append(text, " %.*s", (int)strcspn(name, "(\n"), name);
}

char *profile_text(Profile *profile, const Sources *sources, int most_hooks) {
    double ticks = greater(1, (double)profile->ticks), in_hooks = 0;
    if (profile->hooks.count > 0)
        qsort(profile->hooks.items, (size_t)profile->hooks.count, sizeof(HookCost), costlier_first);
    for (int i = 0; i < profile->hooks.count; i++)
        in_hooks += profile->hooks.items[i].seconds;
    char *text =
        text_format("%" PRId64 " ticks of %.3f ms each: %.3f in hooks, %.3f in the runtime\n"
                    " ms/tick  longest  calls/tick  hook",
                    profile->ticks, profile->tick_seconds / ticks * 1000, in_hooks / ticks * 1000,
                    greater(0, profile->tick_seconds - in_hooks) / ticks * 1000);
    for (int i = 0; i < profile->hooks.count && i < most_hooks; i++) {
        const HookCost *hook = &profile->hooks.items[i];
        text_append(&text, "\n%8.4f %8.3f %11.2f  ", hook->seconds / ticks * 1000,
                    hook->longest_seconds * 1000, (double)hook->calls / ticks);
        if (!text_starts_with(hook->path, "scripts/") && !text_starts_with(hook->path, "tests/")) {
            text_append(&text, "a default hook");
            continue;
        }
        text_append(&text, "%s:%d", hook->path, hook->line);
        append_name(&text, sources_find(sources, hook->path), hook->line);
    }
    return text;
}
