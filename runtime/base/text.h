/* Zero-terminated UTF-8 text. Every `char *` returned that is not const is the caller's to free. */
#pragma once
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index, first_index)                                                     \
    __attribute__((format(printf, format_index, first_index)))

char *text_copy(const char *text);
char *text_copy_part(const char *text, size_t size);
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);
char *text_vformat(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

/* Adds to `*text`, which may be NULL. */
void text_append(char **text, const char *format, ...) PRINTF_LIKE(2, 3);

/* `bytes` as UTF-8 that is safe to show and to put in XML: a control character that is not in
   `kept`, or a byte of no character, is spelt out as in Lua, such as \x1b. */
char *text_printable(const char *bytes, size_t size, const char *kept);

/* `word` as a shell must be given it to read one word, whatever it holds. */
char *text_for_shell(const char *word);

/* Its length, or `most` if that is less. It reads no further. */
size_t text_length_within(const char *text, size_t most);

/* How many bytes are UTF-8 before the first that is not, or the first zero. */
size_t text_valid_length(const char *text);

/* The length of as many whole characters from the start of `text` as fit in `most` bytes. */
size_t text_fitting_size(const char *text, size_t most);

bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *end);

/* These take A to Z for a to z. */
bool text_starts_with_letters(const char *text, const char *start);
bool text_same_letters(const char *a, const char *b);

/* What follows the last of any of the `separators` in `text`, or all of it if it has none. */
const char *text_after_last(const char *text, const char *separators);

/* Finds the valid name nearest to a misspelt one: start from `{.wanted = typo}`, offer each valid
   name, then take the text. */
typedef struct {
    const char *wanted;
    int distance; /* of the best so far */
    char best[96], text[128];
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

/* `; did you mean "name"?`, or "" when nothing was near. It lasts as long as the Suggestion. */
const char *suggestion_text(Suggestion *suggestion);
