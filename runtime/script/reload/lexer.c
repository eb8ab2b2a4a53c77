#include "script/reload/lexer.h"
#include <ctype.h>
#include <string.h>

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

void lexer_advance(Lexer *lexer) {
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

Lexer lexer_begin(const char *text) {
    const char *first = text + (*text == '#' ? strcspn(text, "\n") : 0);
    Lexer lexer = {.start = first, .end = first, .line = 1};
    lexer_advance(&lexer);
    return lexer;
}

size_t lexer_size(const Lexer *lexer) {
    return (size_t)(lexer->end - lexer->start);
}

bool lexer_is(const Lexer *lexer, const char *token) {
    return *lexer->start == *token && lexer_size(lexer) == strlen(token) &&
           memcmp(lexer->start, token, lexer_size(lexer)) == 0;
}

bool lexer_accept(Lexer *lexer, const char *token) {
    bool found = lexer_is(lexer, token);
    if (found)
        lexer_advance(lexer);
    return found;
}

int lexer_nesting(const Lexer *lexer) {
    if (lexer->kind == TOKEN_SYMBOL)
        return strchr("({[", *lexer->start) ? 1 : strchr(")}]", *lexer->start) ? -1 : 0;
    if (!strchr("fdireu", *lexer->start))
        return 0;
    if (lexer_is(lexer, "function") || lexer_is(lexer, "do") || lexer_is(lexer, "if") ||
        lexer_is(lexer, "repeat"))
        return 1;
    return lexer_is(lexer, "end") || lexer_is(lexer, "until") ? -1 : 0;
}
