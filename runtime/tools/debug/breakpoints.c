/* Line breakpoints. Each belongs to the text in which it was set, and is carried from there to
   whichever version of its file is running. */
#include "tools/debug/debugger_private.h"
#include <stdio.h>
#include <stdlib.h>

static void release(Breakpoint *breakpoint) {
    free(breakpoint->condition);
    free(breakpoint->message);
    free(breakpoint->placed.items);
}

void breakpoints_free(Debugger *debugger) {
    for (int i = 0; i < debugger->breakpoints.count; i++)
        release(&debugger->breakpoints.items[i]);
    free(debugger->breakpoints.items);
    memset(&debugger->breakpoints, 0, sizeof debugger->breakpoints);
}

static int line_in(Debugger *debugger, Breakpoint *breakpoint, FileVersion *version) {
    for (int i = 0; i < breakpoint->placed.count; i++)
        if (breakpoint->placed.items[i].version == version)
            return breakpoint->placed.items[i].line;
    FileVersions *versions = &debugger->versions;
    int line = file_version_follow(versions, breakpoint->version, version, breakpoint->line);
    line = file_version_stop(versions, version, line);
    list_push(&breakpoint->placed, (PlacedLine){version, line});
    return line;
}

static void find_loaded(Debugger *debugger, Breakpoint *breakpoint) {
    const Source *source = debugger->game ? sources_find(&debugger->game->generation->sources,
                                                         breakpoint->version->path)
                                          : NULL;
    breakpoint->loaded = source ? file_versions_add(&debugger->versions, source) : NULL;
}

static cJSON *verdict(cJSON *item, int id, int line, const char *why_not) {
    cJSON_AddNumberToObject(item, "id", id);
    cJSON_AddBoolToObject(item, "verified", line > 0);
    if (line > 0)
        cJSON_AddNumberToObject(item, "line", line);
    else
        message_add_text(item, "message", why_not);
    return item;
}

static void tell_if_moved(Debugger *debugger, Breakpoint *breakpoint) {
    FileVersion *shown = file_versions_read(&debugger->versions, breakpoint->version->path);
    int line = shown ? line_in(debugger, breakpoint, shown) : 0;
    if (line == breakpoint->told_line)
        return;
    breakpoint->told_line = line;
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "reason", "changed");
    verdict(cJSON_AddObjectToObject(body, "breakpoint"), breakpoint->id, line,
            "Its line cannot be found in the file as it is now.");
    connection_announce(debugger->editor, "breakpoint", body);
}

void breakpoints_follow_files(Debugger *debugger) {
    const Sources *sources = &debugger->game->generation->sources;
    Hash hash = 0;
    for (int i = 0; i < sources->count; i++)
        hash = hash * 31 + sources->items[i]->hash;
    if (hash == debugger->files_hash && debugger->generation == debugger->game->generation)
        return;
    debugger->generation = debugger->game->generation;
    debugger->files_hash = hash;
    for (int i = 0; i < sources->count; i++)
        if (text_ends_with(sources->items[i]->path, ".lua"))
            file_versions_add(&debugger->versions, sources->items[i]);
    for (int i = 0; i < debugger->watches.count; i++)
        debugger->watches.items[i].is_searched = false;
    for (int i = 0; i < debugger->breakpoints.count; i++) {
        Breakpoint *breakpoint = &debugger->breakpoints.items[i];
        find_loaded(debugger, breakpoint);
        if (breakpoint->is_on_disk)
            tell_if_moved(debugger, breakpoint);
    }
}

static char *copy_if_given(const cJSON *given, const char *key) {
    const char *text = message_text(given, key);
    return text && text[0] ? text_copy(text) : NULL;
}

/* NULL if the breakpoint can be set. */
static const char *refusal(Debugger *debugger, FileVersion *version, const cJSON *given, int line) {
    const char *hits = message_text(given, "hitCondition");
    if (!version)
        return "This is not a script of the game that is being debugged.";
    if (text_starts_with(version->path, "scripts/effects/"))
        return "Effects and the HUD run apart from the game, where the debugger does not stop.";
    if (hits && hits[0])
        return "Hits are not counted, since time can go both ways. Use a condition.";
    if (debugger->breakpoints.count >= MOST_BREAKPOINTS)
        return "There are 1000 breakpoints already, which is the limit.";
    if (!line)
        return "The debugger stops only inside a function, in a file that has no syntax error.";
    return NULL;
}

static void add(Debugger *debugger, FileVersion *version, bool is_on_disk, const cJSON *given,
                cJSON *item) {
    int64_t asked = message_whole(given, "line", 0);
    int line = version && asked > 0 && asked < INT32_MAX
                   ? file_version_stop(&debugger->versions, version, (int)asked)
                   : 0;
    const char *why_not = refusal(debugger, version, given, line);
    verdict(item, ++debugger->last_id, why_not ? 0 : line, why_not);
    if (why_not)
        return;
    Breakpoint breakpoint = {debugger->last_id,
                             version,
                             line,
                             is_on_disk,
                             copy_if_given(given, "condition"),
                             copy_if_given(given, "logMessage"),
                             .told_line = line};
    list_push(&debugger->breakpoints, breakpoint);
    debugger->generation = NULL; /* so that it is found in the game's files before the next line */
}

void breakpoints_set(Debugger *debugger, const cJSON *request) {
    const cJSON *arguments = message_member(request, "arguments"), *given;
    const cJSON *source = message_member(arguments, "source");
    FileVersions *versions = &debugger->versions;
    int64_t number = message_whole(source, "sourceReference", 0);
    bool is_on_disk = number < 1 || number > versions->list.count;
    const char *file = message_text(source, "path");
    if (is_on_disk && !file) {
        connection_refuse(debugger->editor, request, "breakpoints need a source with a path");
        return;
    }
    char *path = is_on_disk ? file_versions_path(versions, file) : NULL;
    FileVersion *version = !is_on_disk ? versions->list.items[number - 1]
                           : path      ? file_versions_read(versions, path)
                                       : NULL;
    for (int i = debugger->breakpoints.count - 1; i >= 0; i--) {
        Breakpoint *old = &debugger->breakpoints.items[i];
        if (old->is_on_disk ? path && strcmp(old->version->path, path) == 0
                            : !is_on_disk && old->version == version) {
            release(old);
            list_remove(&debugger->breakpoints, i);
        }
    }
    free(path);
    cJSON *body = cJSON_CreateObject(), *items = cJSON_AddArrayToObject(body, "breakpoints");
    cJSON_ArrayForEach(given, message_member(arguments, "breakpoints"))
        add(debugger, version, is_on_disk, given, message_add_item(items));
    connection_respond(debugger->editor, request, body);
}

static bool is_at(Debugger *debugger, Breakpoint *breakpoint, const lua_Debug *function) {
    if (!breakpoint->loaded || strcmp(breakpoint->loaded->path, function->source + 1) != 0)
        return false;
    FileVersion *version = file_version_of_function(
        &debugger->versions, breakpoint->loaded, function->linedefined, function->lastlinedefined);
    return version && line_in(debugger, breakpoint, version) == function->currentline;
}

/* A condition that fails stops the game, so that it is not taken to be false. */
static bool stops(Debugger *debugger, const Breakpoint *breakpoint, lua_State *thread, bool prints,
                  DebugStop *stop) {
    bool holds = true;
    if (breakpoint->message && !prints)
        return false;
    char *error = breakpoint->condition
                      ? evaluate_condition(debugger, thread, breakpoint->condition, &holds)
                      : NULL;
    if (!error && holds && breakpoint->message) {
        char *line = evaluate_message(debugger, thread, breakpoint->message);
        connection_print(debugger->editor, "console", "%s", line);
        free(line);
    }
    if (!error && (!holds || breakpoint->message))
        return false;
    *stop = (DebugStop){debugger->place, WHY_BREAKPOINT, .breakpoint = breakpoint->id};
    if (error)
        snprintf(stop->text, sizeof stop->text, "The breakpoint's condition failed: %s", error);
    free(error);
    return true;
}

bool breakpoints_hit(Debugger *debugger, const VmPoint *point, bool prints, DebugStop *stop) {
    bool is_hit = false;
    for (int i = 0; i < debugger->breakpoints.count; i++) {
        Breakpoint *breakpoint = &debugger->breakpoints.items[i];
        if (is_at(debugger, breakpoint, point->function))
            is_hit |= stops(debugger, breakpoint, point->thread, prints, stop);
    }
    return is_hit;
}
