/* Lua's API gives the lines only of a function that has been made, and a function inside one that
   never ran has not. So this reads them from the compiled file, laid out as in Lua 5.4's ldump.c.
 */
#include "script/vm/code_lines.h"
#include "platform/streams.h"
#include <lauxlib.h>
#include <stdlib.h>

_Static_assert(LUA_VERSION_NUM == 504, "the layout of compiled code changes between versions");

enum {
    HEADER_SIZE = 15 + sizeof(lua_Integer) + sizeof(lua_Number) + 1,
    INSTRUCTION_SIZE = 4,
    ABSOLUTE_LINE = -0x80,
};

typedef struct {
    const unsigned char *at;
    bool *marks;
    int size;
} BytecodeReader;

static size_t read_count(BytecodeReader *reader) {
    size_t count = 0;
    do
        count = count << 7 | (*reader->at & 0x7f);
    while (!(*reader->at++ & 0x80));
    return count;
}

static void skip_items(BytecodeReader *reader, size_t item_size) {
    size_t count = read_count(reader);
    reader->at += count * item_size;
}

static void skip_string(BytecodeReader *reader) {
    size_t size = read_count(reader);
    reader->at += size ? size - 1 : 0;
}

static void skip_constants(BytecodeReader *reader) {
    for (size_t left = read_count(reader); left > 0; left--) {
        int type = *reader->at++ & 0x0f;
        if (type == LUA_TNUMBER)
            reader->at += sizeof(lua_Number);
        else if (type == LUA_TSTRING)
            skip_string(reader);
    }
}

static void skip_names(BytecodeReader *reader) {
    for (size_t locals = read_count(reader); locals > 0; locals--) {
        skip_string(reader);
        read_count(reader);
        read_count(reader);
    }
    for (size_t upvalues = read_count(reader); upvalues > 0; upvalues--)
        skip_string(reader);
}

/* The last instruction is the return that the compiler adds, which often cannot be reached; and
   the first of a vararg function is one that no hook sees. */
static void read_lines(BytecodeReader *reader, int line, bool is_vararg) {
    size_t count = read_count(reader);
    const signed char *steps = (const signed char *)reader->at;
    reader->at += count;
    read_count(reader);
    for (size_t i = 0; i < count; i++) {
        if (steps[i] == ABSOLUTE_LINE) {
            read_count(reader);
            line = (int)read_count(reader);
        } else {
            line += steps[i];
        }
        if (i + 1 < count && (i > 0 || !is_vararg) && line < reader->size)
            reader->marks[line] = true;
    }
}

static void read_function(BytecodeReader *reader) {
    skip_string(reader);
    int first_line = (int)read_count(reader);
    read_count(reader);
    bool is_vararg = reader->at[1];
    reader->at += 3;
    skip_items(reader, INSTRUCTION_SIZE);
    skip_constants(reader);
    skip_items(reader, 3); /* upvalues */
    for (size_t inner = read_count(reader); inner > 0; inner--)
        read_function(reader);
    read_lines(reader, first_line, is_vararg);
    skip_names(reader);
}

static int write_piece(lua_State *L, const void *bytes, size_t size, void *stream) {
    (void)L;
    return fwrite(bytes, 1, size, stream) != size;
}

bool code_compile(lua_State *L, const char *text, size_t size, const char *chunk_name) {
    size_t shebang = text[0] == '#' ? strcspn(text, "\n") : 0;
    return luaL_loadbufferx(L, text + shebang, size - shebang, chunk_name, "t") == LUA_OK;
}

void code_lines_mark(const Source *source, bool *marks, int size) {
    lua_State *L = luaL_newstate();
    if (code_compile(L, source->bytes, source->size, "=")) {
        MemoryStream stream;
        lua_dump(L, write_piece, memory_stream_open(&stream), false);
        char *code = memory_stream_close(&stream);
        read_function(&(BytecodeReader){(unsigned char *)code + HEADER_SIZE, marks, size});
        free(code);
    }
    lua_close(L);
}
