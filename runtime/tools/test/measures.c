#include "tools/test/measures.h"
#include "base/bytes.h"
#include "script/bind/bindings.h"
#include <stdlib.h>

enum { MOST_MEASURES = 100 };

#define LARGEST_MEASURE 1e100

void measures_free(Measures *measures) {
    for (int i = 0; i < measures->count; i++)
        free(measures->items[i].name);
    free(measures->items);
    *measures = (Measures){0};
}

void measures_take(lua_State *L, Measures *measures) {
    const char *given = check_name(L, 1, "the measure's name");
    bool is_share = lua_isboolean(L, 2);
    double value = is_share ? lua_toboolean(L, 2) : lua_tonumber(L, 2);
    if (!is_share && (lua_type(L, 2) != LUA_TNUMBER || !(fabs(value) <= LARGEST_MEASURE)))
        raise_wrong_value(L, 2, lua_pushfstring(L, "the measure \"%s\"", given),
                          "a finite number, true or false");
    char *name = text_printable(given, strlen(given), "");
    int index = 0;
    while (index < measures->count && strcmp(measures->items[index].name, name) != 0)
        index++;
    if (index == measures->count && index < MOST_MEASURES)
        list_push(measures, (Measure){name, .is_share = true});
    else
        free(name);
    if (index == MOST_MEASURES)
        raise_error(L, "a test may measure %d things at most", MOST_MEASURES);
    Measure *measure = &measures->items[index];
    measure->sum += value;
    measure->count++;
    measure->is_share &= is_share;
}

static int add_code(lua_State *L, const void *code, size_t size, void *bytes) {
    (void)L;
    bytes_add(bytes, code, size);
    return 0;
}

/* (function): its compiled code, in which stand the names that it uses; and a list of its upvalues.
 */
static int take_apart(lua_State *L) {
    Bytes code = {0};
    lua_dump(L, add_code, &code, true);
    lua_pushlstring(L, (const char *)code.data, code.size);
    free(code.data);
    lua_newtable(L);
    const char *name;
    for (int i = 1; !lua_iscfunction(L, 1) && (name = lua_getupvalue(L, 1, i)); i++) {
        if (strcmp(name, "_ENV") == 0)
            lua_pop(L, 1);
        else
            lua_rawseti(L, -2, i);
    }
    return 2;
}

bool measures_are_reached(lua_State *L) {
    lua_pushcfunction(L, take_apart);
    vm_run_embedded(L, "tools/test/measure_search.lua", 2);
    bool is_reached = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return is_reached;
}
