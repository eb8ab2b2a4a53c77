/* Steps through the tokens of Lua's text, past blanks and comments. It ends on any text. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_SYMBOL } TokenKind;

/* Stands on one token of a text that ends in a zero. */
typedef struct {
    const char *start, *end, *previous_end;
    TokenKind kind;
    int line;
} Lexer;

/* At the first token. A first line that starts with '#' is passed over. */
Lexer lexer_begin(const char *text);
void lexer_advance(Lexer *lexer);

/* Of the token, in bytes. */
size_t lexer_size(const Lexer *lexer);
bool lexer_is(const Lexer *lexer, const char *token);

/* Advances, if it stands on `token`. */
bool lexer_accept(Lexer *lexer, const char *token);

/* 1 for a token that opens a bracket or a block, -1 for one that closes it. */
int lexer_nesting(const Lexer *lexer);
