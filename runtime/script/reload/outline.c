#include "script/reload/outline.h"
#include "base/hash.h"
#include <ctype.h>
#include <lauxlib.h>
#include <stdbool.h>
#include <string.h>

/* Lua refuses code that is nested more deeply. */
enum { DEEPEST_BLOCK = 200 };

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_SYMBOL } TokenKind;

/* Stands on one token of a text that ends in a zero. */
typedef struct {
    const char *start, *end, *previous_end;
    TokenKind kind;
    int line;
} Lexer;

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

/* NULL if no long bracket opens at `at`. */
static const char *past_long_bracket(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; *at; at++) {
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    }
    return at;
}

static const char *past_blanks(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        if (at[0] != '-' || at[1] != '-')
            return at;
        const char *past = past_long_bracket(at + 2);
        at = past ? past : at + strcspn(at, "\r\n");
    }
}

static const char *past_quoted(const char *at) {
    char quote = *at++;
    while (*at && *at != quote)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

/* The sign of an exponent is left to be read as an operator, which changes no outline. */
static const char *past_word(const char *at) {
    bool is_number = *at == '.' || isdigit((unsigned char)*at);
    while (is_word_byte(*at) || (is_number && *at == '.'))
        at++;
    return at;
}

static const char *past_symbol(const char *at) {
    if (*at == '.')
        return at + (at[1] != '.' ? 1 : at[2] != '.' ? 2 : 3);
    bool compares = at[1] == '=' && strchr("=~<>", *at);
    return at + (compares || (at[1] == *at && strchr(":/<>", *at)) ? 2 : 1);
}

/* To Lua, "\r\n" and "\n\r" are one line's end. */
static int count_lines(const char *at, const char *end) {
    int count = 0;
    for (; at < end; at++) {
        if (*at == '\n' || *at == '\r') {
            count++;
            at += at[1] == (*at == '\n' ? '\r' : '\n');
        }
    }
    return count;
}

static void advance(Lexer *lexer) {
    const char *at = past_blanks(lexer->end), *past_string = past_long_bracket(at);
    lexer->line += count_lines(lexer->start, at);
    lexer->previous_end = lexer->end;
    lexer->start = at;
    if (!*at)
        lexer->kind = TOKEN_END, lexer->end = at;
    else if (past_string || *at == '"' || *at == '\'')
        lexer->kind = TOKEN_STRING, lexer->end = past_string ? past_string : past_quoted(at);
    else if (is_word_byte(*at) || (*at == '.' && isdigit((unsigned char)at[1])))
        lexer->kind = TOKEN_WORD, lexer->end = past_word(at);
    else
        lexer->kind = TOKEN_SYMBOL, lexer->end = past_symbol(at);
}

static Lexer begin(const char *text) {
    const char *first = text + (*text == '#' ? strcspn(text, "\n") : 0);
    Lexer lexer = {.start = first, .end = first, .line = 1};
    advance(&lexer);
    return lexer;
}

static size_t token_size(const Lexer *lexer) {
    return (size_t)(lexer->end - lexer->start);
}

static bool is(const Lexer *lexer, const char *token) {
    return *lexer->start == *token && token_size(lexer) == strlen(token) &&
           memcmp(lexer->start, token, token_size(lexer)) == 0;
}

static bool accept(Lexer *lexer, const char *token) {
    bool found = is(lexer, token);
    if (found)
        advance(lexer);
    return found;
}

/* 1 for a token that opens a bracket or a block, -1 for one that closes it. */
static int nesting(const Lexer *lexer) {
    if (lexer->kind == TOKEN_SYMBOL)
        return strchr("({[", *lexer->start) ? 1 : strchr(")}]", *lexer->start) ? -1 : 0;
    if (is(lexer, "function") || is(lexer, "do") || is(lexer, "if") || is(lexer, "repeat"))
        return 1;
    return is(lexer, "end") || is(lexer, "until") ? -1 : 0;
}

/* Passes one token; or, if it opens something, all up to its partner. */
static void skip_item(Lexer *lexer) {
    int depth = 0;
    do {
        depth += nesting(lexer);
        advance(lexer);
    } while (depth > 0 && lexer->kind != TOKEN_END);
}

/* Calls, indexes and fields. */
static void skip_suffixes(Lexer *lexer) {
    while (accept(lexer, ".") || accept(lexer, ":") || lexer->kind == TOKEN_STRING ||
           is(lexer, "(") || is(lexer, "[") || is(lexer, "{"))
        skip_item(lexer);
}

static bool is_binary_operator(const Lexer *lexer) {
    if (lexer->kind != TOKEN_SYMBOL)
        return is(lexer, "and") || is(lexer, "or");
    return strchr("+-*/%^&|~<>", *lexer->start) || is(lexer, "..") || is(lexer, "==");
}

/* Of the operands, only a name or a bracketed expression can be called. */
static bool takes_suffixes(const Lexer *lexer) {
    if (lexer->kind != TOKEN_WORD)
        return is(lexer, "(");
    bool is_name = *lexer->start != '.' && !isdigit((unsigned char)*lexer->start);
    return is_name && !is(lexer, "function") && !is(lexer, "nil") && !is(lexer, "true") &&
           !is(lexer, "false");
}

static void skip_expressions(Lexer *lexer) {
    for (;; advance(lexer)) {
        while (is(lexer, "not") || is(lexer, "-") || is(lexer, "#") || is(lexer, "~"))
            advance(lexer);
        bool suffixed = takes_suffixes(lexer);
        skip_item(lexer);
        if (suffixed)
            skip_suffixes(lexer);
        if (!is_binary_operator(lexer) && !is(lexer, ","))
            return;
    }
}

static void add_token(luaL_Buffer *out, const char *before, const Lexer *at, const char *after) {
    luaL_addstring(out, before);
    luaL_addlstring(out, at->start, token_size(at));
    luaL_addstring(out, after);
}

static void add_locals(luaL_Buffer *out, Lexer names) {
    const char *before = ", function() return ";
    do {
        add_token(out, before, &names, "");
        before = ", ";
        advance(&names);
        for (int i = is(&names, "<") ? 3 : 0; i > 0; i--)
            advance(&names);
    } while (accept(&names, ","));
    luaL_addstring(out, " end, true");
}

static void add_path(luaL_Buffer *out, Lexer path) {
    add_token(out, ", function() return ", &path, " end");
    for (advance(&path); accept(&path, ".") || accept(&path, ":"); advance(&path))
        add_token(out, ", '", &path, "'");
}

static bool assigns_one_path(Lexer lexer) {
    do
        advance(&lexer);
    while (accept(&lexer, "."));
    return is(&lexer, "=");
}

typedef struct {
    void (*add)(luaL_Buffer *out, Lexer target); /* NULL if the statement declares nothing */
    Lexer target;
    bool hides_mark; /* _ENV may be the file's own from here on */
} Statement;

static Statement read_local(Lexer *lexer) {
    Statement statement = {.add = add_locals, .target = *lexer};
    if (is(lexer, "function")) {
        advance(&statement.target);
        skip_item(lexer);
        return statement;
    }
    do {
        statement.hides_mark |= is(lexer, "_ENV");
        advance(lexer);
        for (int i = is(lexer, "<") ? 3 : 0; i > 0; i--)
            advance(lexer);
    } while (accept(lexer, ","));
    if (accept(lexer, "="))
        skip_expressions(lexer);
    return statement;
}

static Statement read_statement(Lexer *lexer) {
    Statement statement = {.target = *lexer};
    if (accept(lexer, "local"))
        return read_local(lexer);
    if (is(lexer, "function")) {
        statement.add = add_path;
        advance(&statement.target);
        skip_item(lexer);
    } else if (is(lexer, "if") || is(lexer, "for") || is(lexer, "while")) {
        while (!is(lexer, "if") && !is(lexer, "do") && lexer->kind != TOKEN_END)
            skip_item(lexer);
        skip_item(lexer);
    } else if (is(lexer, "repeat")) {
        skip_item(lexer);
        skip_expressions(lexer);
    } else {
        statement.add = assigns_one_path(*lexer) ? add_path : NULL;
        statement.hides_mark = is(lexer, "_ENV");
        skip_expressions(lexer);
        if (accept(lexer, "="))
            skip_expressions(lexer);
    }
    return statement;
}

/* Passes what needs no mark, if the lexer stands on that. */
static bool skip_unmarked(Lexer *lexer) {
    if (accept(lexer, "return")) {
        if (!is(lexer, "end") && !is(lexer, ";"))
            skip_expressions(lexer);
    } else if (accept(lexer, "goto")) {
        advance(lexer);
    } else if (accept(lexer, "::")) {
        advance(lexer);
        advance(lexer);
    } else {
        return accept(lexer, ";") || accept(lexer, "do") || accept(lexer, "end");
    }
    return true;
}

int outline_mark(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size), *copied = text;
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    for (Lexer lexer = begin(text); lexer.kind != TOKEN_END;) {
        if (skip_unmarked(&lexer))
            continue;
        int line = lexer.line;
        Statement statement = read_statement(&lexer);
        if (statement.hides_mark)
            break;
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
    Lexer lexer = begin(luaL_checkstring(L, 1));
    OpenFunction open[DEEPEST_BLOCK];
    lua_newtable(L);
    for (int count = 0, depth = 0; lexer.kind != TOKEN_END; advance(&lexer)) {
        OpenFunction *inner = count ? &open[count - 1] : NULL;
        depth += nesting(&lexer);
        if (inner && (inner->has_begun |= is(&lexer, "(")))
            inner->hash = hash_bytes(inner->hash, lexer.start, token_size(&lexer));
        if (is(&lexer, "function") && count < DEEPEST_BLOCK) {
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
