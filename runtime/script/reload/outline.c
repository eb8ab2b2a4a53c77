#include "script/reload/outline.h"
#include "base/hash.h"
#include "script/reload/lexer.h"
#include <ctype.h>
#include <lauxlib.h>
#include <string.h>

/* Lua refuses code that is nested more deeply. */
enum { DEEPEST_BLOCK = 200 };

/* Passes one token; or, if it opens something, all up to its partner. */
static void skip_item(Lexer *lexer) {
    int depth = 0;
    do {
        depth += lexer_nesting(lexer);
        lexer_advance(lexer);
    } while (depth > 0 && lexer->kind != TOKEN_END);
}

/* Calls, indexes and fields. */
static void skip_suffixes(Lexer *lexer) {
    while (lexer_accept(lexer, ".") || lexer_accept(lexer, ":") || lexer->kind == TOKEN_STRING ||
           lexer_is(lexer, "(") || lexer_is(lexer, "[") || lexer_is(lexer, "{"))
        skip_item(lexer);
}

static bool is_binary_operator(const Lexer *lexer) {
    if (lexer->kind != TOKEN_SYMBOL)
        return lexer_is(lexer, "and") || lexer_is(lexer, "or");
    return strchr("+-*/%^&|~<>", *lexer->start) || lexer_is(lexer, "..") || lexer_is(lexer, "==");
}

/* Of the operands, only a name or a bracketed expression can be called. */
static bool takes_suffixes(const Lexer *lexer) {
    if (lexer->kind != TOKEN_WORD)
        return lexer_is(lexer, "(");
    bool is_name = *lexer->start != '.' && !isdigit((unsigned char)*lexer->start);
    return is_name && !lexer_is(lexer, "function") && !lexer_is(lexer, "nil") &&
           !lexer_is(lexer, "true") && !lexer_is(lexer, "false");
}

static void skip_expressions(Lexer *lexer) {
    for (;; lexer_advance(lexer)) {
        while (lexer_is(lexer, "not") || lexer_is(lexer, "-") || lexer_is(lexer, "#") ||
               lexer_is(lexer, "~"))
            lexer_advance(lexer);
        bool suffixed = takes_suffixes(lexer);
        skip_item(lexer);
        if (suffixed)
            skip_suffixes(lexer);
        if (!is_binary_operator(lexer) && !lexer_is(lexer, ","))
            return;
    }
}

static void add_token(luaL_Buffer *out, const char *before, const Lexer *at, const char *after) {
    luaL_addstring(out, before);
    luaL_addlstring(out, at->start, lexer_size(at));
    luaL_addstring(out, after);
}

static void add_locals(luaL_Buffer *out, Lexer names) {
    const char *before = ", function() return ";
    do {
        add_token(out, before, &names, "");
        before = ", ";
        lexer_advance(&names);
        for (int i = lexer_is(&names, "<") ? 3 : 0; i > 0; i--)
            lexer_advance(&names);
    } while (lexer_accept(&names, ","));
    luaL_addstring(out, " end, true");
}

static void add_path(luaL_Buffer *out, Lexer path) {
    add_token(out, ", function() return ", &path, " end");
    for (lexer_advance(&path); lexer_accept(&path, ".") || lexer_accept(&path, ":");
         lexer_advance(&path))
        add_token(out, ", '", &path, "'");
}

static bool assigns_one_path(Lexer lexer) {
    do
        lexer_advance(&lexer);
    while (lexer_accept(&lexer, "."));
    return lexer_is(&lexer, "=");
}

typedef struct {
    void (*add)(luaL_Buffer *out, Lexer target); /* NULL if the statement declares nothing */
    Lexer target;
    bool hides_mark; /* _ENV may be the file's own from here on */
} Statement;

static Statement read_local(Lexer *lexer) {
    Statement statement = {.add = add_locals, .target = *lexer};
    if (lexer_is(lexer, "function")) {
        lexer_advance(&statement.target);
        skip_item(lexer);
        return statement;
    }
    do {
        statement.hides_mark |= lexer_is(lexer, "_ENV");
        lexer_advance(lexer);
        for (int i = lexer_is(lexer, "<") ? 3 : 0; i > 0; i--)
            lexer_advance(lexer);
    } while (lexer_accept(lexer, ","));
    if (lexer_accept(lexer, "="))
        skip_expressions(lexer);
    return statement;
}

static Statement read_statement(Lexer *lexer) {
    Statement statement = {.target = *lexer};
    if (lexer_accept(lexer, "local"))
        return read_local(lexer);
    if (lexer_is(lexer, "function")) {
        statement.add = add_path;
        lexer_advance(&statement.target);
        skip_item(lexer);
    } else if (lexer_is(lexer, "if") || lexer_is(lexer, "for") || lexer_is(lexer, "while")) {
        while (!lexer_is(lexer, "if") && !lexer_is(lexer, "do") && lexer->kind != TOKEN_END)
            skip_item(lexer);
        skip_item(lexer);
    } else if (lexer_is(lexer, "repeat")) {
        skip_item(lexer);
        skip_expressions(lexer);
    } else {
        statement.add = assigns_one_path(*lexer) ? add_path : NULL;
        statement.hides_mark = lexer_is(lexer, "_ENV");
        skip_expressions(lexer);
        if (lexer_accept(lexer, "="))
            skip_expressions(lexer);
    }
    return statement;
}

/* Passes what needs no mark, if the lexer stands on that. */
static bool skip_unmarked(Lexer *lexer) {
    if (lexer_accept(lexer, "return")) {
        if (!lexer_is(lexer, "end") && !lexer_is(lexer, ";"))
            skip_expressions(lexer);
    } else if (lexer_accept(lexer, "goto")) {
        lexer_advance(lexer);
    } else if (lexer_accept(lexer, "::")) {
        lexer_advance(lexer);
        lexer_advance(lexer);
    } else {
        return lexer_accept(lexer, ";") || lexer_accept(lexer, "do") || lexer_accept(lexer, "end");
    }
    return true;
}

/* Copies the text up to the last `<const>` among a local statement's names, without those. */
static const char *copy_without_const(luaL_Buffer *out, const char *copied, Lexer names) {
    do {
        lexer_advance(&names);
        Lexer opening = names;
        if (!lexer_accept(&names, "<"))
            continue;
        if (lexer_is(&names, "const") && names.line == opening.line) {
            luaL_addlstring(out, copied, (size_t)(opening.start - copied));
            lexer_advance(&names);
            luaL_addlstring(out, names.previous_end, (size_t)(names.start - names.previous_end));
            luaL_addchar(out, ' ');
            copied = names.end;
        } else {
            lexer_advance(&names);
        }
        lexer_advance(&names);
    } while (lexer_accept(&names, ","));
    return copied;
}

int outline_mark(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size), *copied = text;
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    for (Lexer lexer = lexer_begin(text); lexer.kind != TOKEN_END;) {
        if (skip_unmarked(&lexer))
            continue;
        int line = lexer.line;
        Statement statement = read_statement(&lexer);
        if (statement.hides_mark)
            break;
        if (statement.add == add_locals)
            copied = copy_without_const(&out, copied, statement.target);
        luaL_addlstring(&out, copied, (size_t)(lexer.previous_end - copied));
        copied = lexer.previous_end;
        lua_pushfstring(L, ";_ENV(%d", line);
        luaL_addvalue(&out);
        if (statement.add)
            statement.add(&out, statement.target);
        luaL_addstring(&out, ");");
    }
    luaL_addlstring(&out, copied, size - (size_t)(copied - text));
    luaL_pushresult(&out);
    return 1;
}

typedef struct {
    int line, depth;
    bool has_begun; /* its name is behind */
    Hash hash;
} OpenFunction;

static void append_integer(lua_State *L, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

int outline_functions(lua_State *L) {
    Lexer lexer = lexer_begin(luaL_checkstring(L, 1));
    OpenFunction open[DEEPEST_BLOCK];
    lua_newtable(L);
    for (int count = 0, depth = 0; lexer.kind != TOKEN_END; lexer_advance(&lexer)) {
        OpenFunction *inner = count ? &open[count - 1] : NULL;
        depth += lexer_nesting(&lexer);
        if (inner && (inner->has_begun |= lexer_is(&lexer, "(")))
            inner->hash = hash_bytes(inner->hash, lexer.start, lexer_size(&lexer));
        if (lexer_is(&lexer, "function") && count < DEEPEST_BLOCK) {
            open[count++] = (OpenFunction){.line = lexer.line, .depth = depth};
        } else if (inner && depth < inner->depth) {
            append_integer(L, inner->line);
            append_integer(L, lexer.line);
            append_integer(L, (lua_Integer)inner->hash);
            if (--count)
                open[count - 1].hash = hash_integer(open[count - 1].hash, (int64_t)inner->hash);
        }
    }
    return 1;
}
