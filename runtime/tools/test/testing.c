/* The primitives under tools/test/testing.lua, which is the `t` that tests see. */
#include "tools/test/testing.h"
#include "script/bind/bindings.h"
#include "tools/test/testing_replay.h"
#include "tools/test/testing_screen.h"
#include "tools/test/testing_world.h"
#include <cjson/cJSON.h>
#include <stdlib.h>

enum { MOST_WRITTEN_MEGABYTES = 256, LONGEST_TEST_NAME = 1024 };

typedef struct {
    TestHost host;
    ScriptRef library; /* what testing.lua returns; its `thread` is the running body */
    lua_State *thread;
    TestRequest *request;
    const TickInput *input; /* in the arena */
} Testing;

static Testing *testing_in(const Script *script) {
    return script->tool_state;
}

static Testing *testing_of(lua_State *L) {
    if (script_of(L)->is_stopped)
        raise_error(L, "the debugger cannot call this, since it could not be undone");
    return testing_in(script_of(L));
}

const TestHost *testing_host(lua_State *L) {
    return &testing_of(L)->host;
}

void testing_check_in_body(lua_State *L) {
    if (L != testing_of(L)->thread || !lua_isyieldable(L) || check_world(L)->hold_depth > 0)
        raise_error(L,
                    "only the test's own body can do this, not a hook, timer, task or coroutine");
}

/* The last one may have been refused midway, and the error caught. */
static TestRequest *begin_request(lua_State *L, TestRequestKind kind) {
    testing_check_in_body(L);
    TestRequest *request = testing_of(L)->request;
    testing_free_request(request);
    request->kind = kind;
    return request;
}

static int request_step(lua_State *L) {
    int ticks = check_integer(L, 1, "the ticks", 0, (int)LARGEST_NUMBER);
    begin_request(L, TEST_STEP)->ticks = ticks;
    return lua_yield(L, 0);
}

static int request_hash(lua_State *L) {
    begin_request(L, TEST_HASH);
    return lua_yield(L, 0);
}

static int request_screenshot(lua_State *L) {
    const char *name = check_name(L, 1, "the screenshot's name");
    TestRequest *request = begin_request(L, TEST_SCREENSHOT);
    size_t length = strlen(name) - (text_ends_with(name, ".png") ? strlen(".png") : 0);
    if (length == 0 || length >= sizeof request->name || name[0] == '/' || strstr(name, ".."))
        raise_error(L,
                    "a screenshot's name is a short path within screenshots/, such as \"swing\"");
    snprintf(request->name, sizeof request->name, "%.*s", (int)length, name);
    return lua_yield(L, 0);
}

static char *text_of_file(lua_State *L, int index, size_t *size) {
    if (!lua_toboolean(L, index))
        return NULL;
    if (!lua_istable(L, index)) {
        const char *bytes = luaL_checklstring(L, index, size);
        return text_copy_part(bytes, *size);
    }
    cJSON *json = check_json(L, index);
    char *text = cJSON_Print(json);
    cJSON_Delete(json);
    *size = strlen(text);
    return text;
}

static int request_write(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    TestRequest *request = begin_request(L, TEST_WRITE);
    size_t bytes = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        const char *path = check_name(L, -2, "the path");
        size_t size = 0;
        char *text = text_of_file(L, lua_gettop(L), &size);
        list_push(&request->files, (TestFile){text_copy(path), text, size});
        bytes += size;
        if (bytes >> 20 >= MOST_WRITTEN_MEGABYTES)
            raise_error(L, "the files hold more than %d MB", MOST_WRITTEN_MEGABYTES);
    }
    return lua_yield(L, 0);
}

static int ask_network(lua_State *L) {
    const TestHost *host = &testing_of(L)->host;
    const char *request = luaL_checkstring(L, 1);
    push_value(L, host->ask_network(host->context, request, check_value(L, 2)), NULL);
    return 1;
}

/* Loaded only by the tests that use it. */
static int open_monitor(lua_State *L) {
    vm_run_embedded(L, "tools/test/monitor.lua", 2);
    return 1;
}

static int open_menus(lua_State *L) {
    vm_run_embedded(L, "tools/test/menus.lua", 2);
    return 1;
}

/* Like `type`, but knows vectors and content. */
static int kind_of(lua_State *L) {
    if (test_vec3(L, 1))
        lua_pushliteral(L, "vec3");
    else
        lua_pushstring(L, userdata_test(L, 1, USERDATA_CONTENT) ? "table" : luaL_typename(L, 1));
    return 1;
}

/* (message): as it would be reported if it were raised here, with its place and its callers. */
static int blame(lua_State *L) {
    ScriptError *error = &script_of(L)->latest_error;
    vm_blame(L, luaL_checkstring(L, 1), error);
    bool has_callers = strchr(error->traceback, '\n');
    lua_pushfstring(L, "%s%s%s", error->message, has_callers ? "\n" : "",
                    has_callers ? error->traceback : "");
    return 1;
}

static int is_loading(lua_State *L) {
    lua_pushboolean(L, vm_loading(L));
    return 1;
}

static int ticks_for(lua_State *L) {
    lua_pushinteger(L, ticks_covering(check_number(L, 1, "the seconds", 0, 1e7)));
    return 1;
}

/* (name, value) */
static int measure(lua_State *L) {
    measures_take(L, testing_of(L)->host.measures);
    return 0;
}

void testing_install(Script *script, TestHost host) {
    static const luaL_Reg primitives[] = {{"step", request_step},
                                          {"write", request_write},
                                          {"hash", request_hash},
                                          {"kind_of", kind_of},
                                          {"loading", is_loading},
                                          {"ticks_for", ticks_for},
                                          {"blame", blame},
                                          {"open_monitor", open_monitor},
                                          {"open_menus", open_menus},
                                          {"screenshot", request_screenshot},
                                          {"network", ask_network},
                                          {"measure", measure},
                                          {NULL, NULL}};
    lua_State *L = vm_state(script->vm);
    Testing *testing = script->tool_state = memory_alloc(sizeof *testing);
    testing->host = host;
    luaL_newlib(L, primitives);
    testing_world_add(L);
    testing_screen_add(L);
    lua_pushvalue(L, -1);
    vm_run_embedded(L, "tools/test/compare.lua", 1);
    testing->input = testing_replay_push(L, &testing->host);
    lua_pushvalue(L, -3);
    vm_run_embedded(L, "tools/test/network/testing_network.lua", 1);
    vm_run_embedded(L, "tools/test/driving.lua", 0);
    vm_run_embedded(L, "tools/test/testing.lua", 5);
    lua_getfield(L, -1, "test");
    vm_define_global(L, "test");
    testing->library = luaL_ref(L, LUA_REGISTRYINDEX);
}

const TickInput *testing_input(const Script *script) {
    return testing_in(script)->input;
}

/* Pushes the library and then its field. */
static lua_State *push_library_field(Script *script, const char *key) {
    lua_State *L = vm_state(script->vm);
    push_kept(L, testing_in(script)->library);
    lua_getfield(L, -1, key);
    return L;
}

void testing_forget_tests(Script *script) {
    lua_State *L = push_library_field(script, "forget");
    lua_call(L, 0, 0);
    lua_pop(L, 1);
}

int testing_count(Script *script) {
    lua_State *L = push_library_field(script, "names");
    int count = (int)lua_rawlen(L, -1);
    lua_pop(L, 2);
    return count;
}

char *testing_name(Script *script, int index) {
    lua_State *L = push_library_field(script, "names");
    lua_rawgeti(L, -1, index + 1);
    size_t size;
    const char *bytes = lua_tolstring(L, -1, &size);
    if (size > LONGEST_TEST_NAME)
        size = text_fitting_size(bytes, LONGEST_TEST_NAME);
    char *name = text_printable(bytes, size, "");
    lua_pop(L, 3);
    return name;
}

bool testing_may_measure(Script *script, int index) {
    lua_State *L = push_library_field(script, "body");
    lua_pushinteger(L, index + 1);
    lua_call(L, 1, 1);
    bool may = measures_are_reached(L);
    lua_pop(L, 1);
    return may;
}

void testing_begin(Script *script, int index) {
    lua_State *L = push_library_field(script, "run");
    lua_State *thread = testing_in(script)->thread = lua_newthread(L);
    lua_setfield(L, -3, "thread");
    lua_pushinteger(L, index + 1);
    lua_pushinteger(L, (lua_Integer)script->world->seed);
    lua_xmove(L, thread, 3);
    lua_pop(L, 1);
}

void testing_resume(Script *script, const char *answer, TestRequest *request) {
    lua_State *thread = testing_in(script)->thread;
    testing_in(script)->request = request;
    request->kind = TEST_PASSED;
    bool has_begun = lua_status(thread) == LUA_YIELD;
    if (has_begun)
        lua_pushstring(thread, answer);
    int results = 0;
    int status =
        vm_resume(thread, vm_state(script->vm), has_begun ? 1 : 2, &results, &request->error);
    if (status == LUA_OK) {
        request->kind = TEST_PASSED;
    } else if (status != LUA_YIELD) {
        request->kind = TEST_FAILED;
    } else if (request->kind == TEST_PASSED) {
        request->kind = TEST_FAILED;
        request->error = (ScriptError){.message = "the test yielded; use t:step to let time pass"};
    }
}

lua_State *testing_thread(const Script *script) {
    return testing_in(script)->thread;
}

void testing_blame(Script *script, const char *message, ScriptError *error) {
    vm_blame(testing_in(script)->thread, message, error);
}

void testing_free_request(TestRequest *request) {
    for (int i = 0; i < request->files.count; i++) {
        free(request->files.items[i].path);
        free(request->files.items[i].text);
    }
    free(request->files.items);
    memset(&request->files, 0, sizeof request->files);
}
