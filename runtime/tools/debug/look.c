/* The requests that look at a stop. Values come from look.lua. */
#include "tools/debug/debugger_private.h"
#include <inttypes.h>
#include <stdlib.h>

/* In one stop. */
enum { MOST_HANDLES = 1000000 };

/* A text that is not the one on the disk is given to the editor, so that its lines are the true
 * ones.
 */
static void add_source(Debugger *debugger, cJSON *item, const FileVersion *version) {
    cJSON *source = cJSON_AddObjectToObject(item, "source");
    bool is_on_disk = file_versions_read(&debugger->versions, version->path) == version;
    char *path = text_format("%s/%s", debugger->folder, version->path);
    char *name = text_format("%s%s", text_after_last(path, "/"), is_on_disk ? "" : " (as it ran)");
    message_add_text(source, "name", name);
    message_add_text(source, "path", is_on_disk ? path : version->path);
    if (!is_on_disk)
        cJSON_AddNumberToObject(source, "sourceReference", version->number);
    free(name);
    free(path);
}

static cJSON *add_frame(cJSON *items, int id, const char *name, int line) {
    cJSON *item = message_add_item(items);
    cJSON_AddNumberToObject(item, "id", id);
    message_add_text(item, "name", name);
    cJSON_AddNumberToObject(item, "line", line);
    cJSON_AddNumberToObject(item, "column", line > 0);
    return item;
}

static void add_script_frame(Debugger *debugger, cJSON *items, int id) {
    FileVersions *versions = &debugger->versions;
    VmFrame frame = debugger->frames.items[id - 1];
    lua_Debug function;
    lua_getstack(frame.thread, frame.level, &function);
    lua_getinfo(frame.thread, "Sl", &function);
    int first = function.linedefined, last = function.lastlinedefined;
    const Source *loaded = sources_find(&debugger->game->generation->sources, function.source + 1);
    FileVersion *version =
        loaded
            ? file_version_of_function(versions, file_versions_add(versions, loaded), first, last)
            : NULL;
    const char *own = version ? file_version_function(versions, version, first, last)->name : "";
    char *name = own[0]    ? text_copy(own)
                 : version ? text_format("function at line %d", first)
                           : text_format("%s:%d, as it was before a save", function.source + 1,
                                         function.currentline);
    cJSON *item = add_frame(items, id, name, version ? function.currentline : 0);
    if (version)
        add_source(debugger, item, version);
    free(name);
}

/* Under the scripts' frames is one that says when this is. */
void look_at_stack(Debugger *debugger, const cJSON *request) {
    const cJSON *arguments = message_member(request, "arguments");
    int total = debugger->frames.count + 1;
    int64_t start = message_whole(arguments, "startFrame", 0),
            levels = message_whole(arguments, "levels", 0);
    cJSON *body = cJSON_CreateObject(), *items = cJSON_AddArrayToObject(body, "stackFrames");
    cJSON_AddNumberToObject(body, "totalFrames", total);
    for (int id = 1; id <= total; id++) {
        if (id <= start || (levels > 0 && id > start + levels))
            continue;
        if (id < total) {
            add_script_frame(debugger, items, id);
            continue;
        }
        char *name = debugger->game
                         ? text_format("tick %" PRId64 ": %s", debugger->game->world->tick,
                                       phase_name(debugger->phase))
                         : text_copy("the game has not started");
        cJSON_AddStringToObject(add_frame(items, id, name, 0), "presentationHint", "subtle");
        free(name);
    }
    connection_respond(debugger->editor, request, body);
}

void look_at_source(Debugger *debugger, const cJSON *request) {
    int64_t number = message_whole(message_member(request, "arguments"), "sourceReference", 0);
    if (number < 1 || number > debugger->versions.list.count) {
        connection_refuse(debugger->editor, request, "the debugger has no such source");
        return;
    }
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "content", debugger->versions.list.items[number - 1]->text);
    cJSON_AddStringToObject(body, "mimeType", "text/x-lua");
    connection_respond(debugger->editor, request, body);
}

static cJSON *handle_in_frame(const Debugger *debugger, const cJSON *arguments) {
    int64_t frame = message_whole(arguments, "frameId", 1);
    cJSON *handle = cJSON_CreateObject();
    cJSON_AddNumberToObject(handle, "frame",
                            frame > 0 && frame <= debugger->frames.count ? (double)frame : 0);
    return handle;
}

/* Takes over the handle, which is NULL for a value that has no children. */
static void add_reference(Debugger *debugger, cJSON *item, cJSON *handle) {
    bool is_kept = handle && debugger->handles.count < MOST_HANDLES;
    if (is_kept)
        list_push(&debugger->handles, handle);
    else
        cJSON_Delete(handle);
    cJSON_AddNumberToObject(item, "variablesReference", is_kept ? debugger->handles.count : 0);
}

/* NULL, with the request refused, if there is none. */
static const cJSON *find_handle(Debugger *debugger, const cJSON *request) {
    int64_t number = message_whole(message_member(request, "arguments"), "variablesReference", 0);
    if (number >= 1 && number <= debugger->handles.count)
        return debugger->handles.items[number - 1];
    connection_refuse(debugger->editor, request, "this stop has no such variablesReference");
    return NULL;
}

void look_at_scopes(Debugger *debugger, const cJSON *request) {
    static const char *const SCOPES[] = {"Locals", "Upvalues", "World"};
    const cJSON *arguments = message_member(request, "arguments");
    int64_t frame = message_whole(arguments, "frameId", 0);
    if (frame < 1 || frame > debugger->frames.count + 1) {
        connection_refuse(debugger->editor, request, "this stop has no such frame");
        return;
    }
    cJSON *body = cJSON_CreateObject(), *items = cJSON_AddArrayToObject(body, "scopes");
    for (int i = frame > debugger->frames.count ? 2 : 0; debugger->game && i < COUNT_OF(SCOPES);
         i++) {
        cJSON *item = message_add_item(items), *handle = handle_in_frame(debugger, arguments);
        cJSON_AddStringToObject(handle, "scope", SCOPES[i]);
        cJSON_AddStringToObject(item, "name", SCOPES[i]);
        cJSON_AddFalseToObject(item, "expensive");
        add_reference(debugger, item, handle);
    }
    connection_respond(debugger->editor, request, body);
}

typedef struct {
    Debugger *debugger;
    const char *function, *name;
    const cJSON *handle;
    cJSON *answer;
} Question;

static int call_look(lua_State *L) {
    Question *question = lua_touserdata(L, 1);
    look_push_natives(L, question->debugger);
    vm_run_embedded(L, "tools/debug/look.lua", 1);
    lua_getfield(L, -1, question->function);
    push_json(L, question->handle);
    lua_pushstring(L, question->name);
    lua_call(L, 2, 1);
    question->answer = check_json(L, lua_gettop(L));
    return 0;
}

/* What that function of look.lua gives, for the caller to delete; or NULL, with the request
 * refused.
 */
static cJSON *ask(Debugger *debugger, const cJSON *request, const char *function,
                  const cJSON *handle, const char *name) {
    Question question = {debugger, function, name, .handle = handle};
    char *error = debugger->game ? evaluate_undone(debugger, call_look, &question)
                                 : text_copy("the game has not started");
    if (!error)
        return question.answer;
    connection_refuse(debugger->editor, request, "%s", error);
    cJSON_Delete(question.answer);
    free(error);
    return NULL;
}

/* `step` is 0 for the value that the handle stands for. */
static void add_value(Debugger *debugger, cJSON *item, const char *key, const cJSON *row,
                      const cJSON *handle, int step) {
    message_add_text(item, key, message_text(row, "value"));
    if (message_text(row, "type"))
        message_add_text(item, "type", message_text(row, "type"));
    cJSON *own = cJSON_IsTrue(message_member(row, "opens")) ? cJSON_Duplicate(handle, true) : NULL;
    if (own && step) {
        cJSON *steps = cJSON_GetObjectItemCaseSensitive(own, "steps");
        cJSON_AddItemToArray(steps ? steps : cJSON_AddArrayToObject(own, "steps"),
                             cJSON_CreateNumber(step));
    }
    add_reference(debugger, item, own);
}

void look_at_variables(Debugger *debugger, const cJSON *request) {
    const cJSON *handle = find_handle(debugger, request), *row;
    cJSON *rows = handle ? ask(debugger, request, "variables", handle, NULL) : NULL;
    if (!rows)
        return;
    cJSON *body = cJSON_CreateObject(), *items = cJSON_AddArrayToObject(body, "variables");
    int step = 0;
    cJSON_ArrayForEach(row, rows) {
        cJSON *item = message_add_item(items);
        message_add_text(item, "name", message_text(row, "name"));
        add_value(debugger, item, "value", row, handle, ++step);
    }
    cJSON_Delete(rows);
    connection_respond(debugger->editor, request, body);
}

void look_at_expression(Debugger *debugger, const cJSON *request) {
    const cJSON *arguments = message_member(request, "arguments");
    const char *text = message_text(arguments, "expression"),
               *context = message_text(arguments, "context");
    bool is_typed = context && strcmp(context, "repl") == 0;
    if (!text) {
        connection_refuse(debugger->editor, request, "there is no \"expression\" to evaluate");
        return;
    }
    cJSON *handle = handle_in_frame(debugger, arguments);
    cJSON_AddStringToObject(handle, "expression", text);
    cJSON_AddBoolToObject(handle, "is_typed", is_typed);
    if (is_typed && !debugger->has_told_undoing)
        connection_print(debugger->editor, "console",
                         "Whatever a line that is typed here changes in the game is undone.");
    debugger->has_told_undoing |= is_typed;
    cJSON *row = ask(debugger, request, "evaluate", handle, NULL);
    if (row) {
        cJSON *body = cJSON_CreateObject();
        add_value(debugger, body, "result", row, handle, 0);
        connection_respond(debugger->editor, request, body);
    }
    cJSON_Delete(row);
    cJSON_Delete(handle);
}

static cJSON *offer_watch(Debugger *debugger, cJSON *what) {
    cJSON *body = cJSON_CreateObject();
    const char *refusal = message_text(what, "refusal");
    message_add_text(body, "description", refusal ? refusal : message_text(what, "label"));
    if (refusal) {
        cJSON_AddNullToObject(body, "dataId");
        return body;
    }
    cJSON_AddNumberToObject(what, "number", ++debugger->last_id);
    cJSON_AddNumberToObject(what, "step", (double)debugger->stop.place.step);
    char *id = cJSON_PrintUnformatted(what);
    cJSON_AddStringToObject(body, "dataId", id);
    cJSON_AddItemToObject(body, "accessTypes",
                          cJSON_CreateStringArray((const char *[]){"write"}, 1));
    free(id);
    return body;
}

void look_at_data(Debugger *debugger, const cJSON *request) {
    const cJSON *arguments = message_member(request, "arguments");
    const char *name = message_text(arguments, "name");
    cJSON *frame = handle_in_frame(debugger, arguments);
    const cJSON *handle =
        message_whole(arguments, "variablesReference", 0) ? find_handle(debugger, request) : frame;
    cJSON *what = handle ? ask(debugger, request, "data", handle, name ? name : "") : NULL;
    if (what)
        connection_respond(debugger->editor, request, offer_watch(debugger, what));
    cJSON_Delete(what);
    cJSON_Delete(frame);
}
