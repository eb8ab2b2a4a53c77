/* cJSON builds the tree, but it knows no comments, accepts some things that are not JSON, and
   tells only roughly where it gave up. So a first pass walks the text, blanks comments and trailing
   commas in place, and puts the first mistake into words. */
#include "content/schema/json.h"
#include <ctype.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 63 }; /* cJSON's own limit */

/* The tree takes 80 bytes for each, so the limit on a file's size alone would allow 2.5 GB. */
enum { MOST_VALUES = 4000000 };

typedef struct {
    const Source *source;
    Problems *problems;
    char *text, *at;
    const char *token_end; /* of the last token, since a missing comma belongs on its line */
    int values;
} Scan;

static int line_of(const Scan *scan, const char *place) {
    int line = 1;
    for (const char *c = scan->text; c < place; c++)
        line += *c == '\n';
    return line;
}

PRINTF_LIKE(3, 4) static bool fail(const Scan *scan, const char *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = text_vformat(format, arguments);
    va_end(arguments);
    problems_add(scan->problems, "%s:%d: %s", scan->source->path, line_of(scan, place), message);
    free(message);
    return false;
}

static int word_length(const char *text) {
    int length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_.+-", text[length])))
        length++;
    return length;
}

static bool fail_expecting(const Scan *scan, const char *what) {
    const char *at = scan->at;
    if (!*at)
        return fail(scan, scan->token_end, "expected %s, but the file ends", what);
    if (*at == '\'' || text_starts_with(at, "“") || text_starts_with(at, "”"))
        return fail(scan, at, "text goes in straight double quotes: \"like this\"");
    if (*at == '#' || text_starts_with(at, "--"))
        return fail(scan, at, "expected %s; a comment starts with //", what);
    if (text_starts_with(at, "\u00a0") || text_starts_with(at, "\u3000"))
        return fail(scan, at, "this line has a space that is not the ordinary one; retype it");
    int length = word_length(at) ? (int)lesser(word_length(at), 40) : 1;
    while ((at[length] & 0xc0) == 0x80)
        length++;
    return fail(scan, at, "expected %s, but found '%.*s'", what, length, at);
}

/* Moves to the next token. */
static bool skip_blanks(Scan *scan) {
    scan->token_end = scan->at;
    for (;;) {
        while (*scan->at == ' ' || *scan->at == '\n' || *scan->at == '\t')
            scan->at++;
        if (scan->at[0] != '/' || (scan->at[1] != '/' && scan->at[1] != '*'))
            return true;
        bool is_block = scan->at[1] == '*';
        char *end = is_block ? strstr(scan->at + 2, "*/") : scan->at + strcspn(scan->at, "\n");
        if (!end)
            return fail(scan, scan->at, "this comment is never closed with */");
        for (end += is_block ? 2 : 0; scan->at < end; scan->at++)
            if (*scan->at != '\n')
                *scan->at = ' ';
    }
}

static bool scan_escape(Scan *scan) {
    const char *at = scan->at;
    if (at[1] && strchr("\"\\/bfnrt", at[1])) {
        scan->at += 2;
        return true;
    }
    if (at[1] != 'u' || strspn(at + 2, "0123456789abcdefABCDEF") < 4)
        return fail(scan, at, "a backslash in text is written \\\\; paths use /");
    if (text_starts_with(at, "\\u0000"))
        return fail(scan, at, "text cannot hold \\u0000");
    scan->at += 6;
    return true;
}

static bool scan_text(Scan *scan) {
    for (scan->at++; *scan->at != '"';) {
        if (*scan->at == '\n' || !*scan->at)
            return fail(scan, scan->at, "this text has no closing quote on its line");
        if (*scan->at != '\\')
            scan->at++;
        else if (!scan_escape(scan))
            return false;
    }
    scan->at++;
    return skip_blanks(scan);
}

/* NULL unless there is at least one. */
static const char *after_digits(const char *text) {
    size_t count = strspn(text, "0123456789");
    return count ? text + count : NULL;
}

static bool is_number(const char *word, int length) {
    const char *c = word + (*word == '-');
    c = *c == '0' ? c + 1 : after_digits(c);
    if (c && *c == '.')
        c = after_digits(c + 1);
    if (c && (*c == 'e' || *c == 'E'))
        c = after_digits(c + 1 + (c[1] == '+' || c[1] == '-'));
    return c == word + length;
}

static bool is_literal(const char *word, int length) {
    return (length == 4 && (text_starts_with(word, "true") || text_starts_with(word, "null"))) ||
           (length == 5 && text_starts_with(word, "false"));
}

static bool scan_word(Scan *scan) {
    const char *word = scan->at;
    int length = word_length(word), shown = (int)lesser(length, 40);
    if (length == 0 || text_starts_with(word, "--"))
        return fail_expecting(scan, "a value");
    if (isalpha((unsigned char)*word) && !is_literal(word, length))
        return fail(scan, word,
                    "%.*s is not a value; text goes in double quotes, and the only bare words are "
                    "true, false and null",
                    shown, word);
    if (!isalpha((unsigned char)*word) && (!is_number(word, length) || length > LONGEST_NUMBER))
        return fail(scan, word, "%.*s is not a number that JSON allows, such as 12, -0.5 or 1e3",
                    shown, word);
    scan->at += length;
    return skip_blanks(scan);
}

static bool scan_key(Scan *scan) {
    if (*scan->at != '"')
        return fail_expecting(scan, "a key in double quotes");
    if (!scan_text(scan))
        return false;
    if (*scan->at != ':')
        return fail_expecting(scan, "':' after the key");
    scan->at++;
    return skip_blanks(scan);
}

static bool fail_after_entry(const Scan *scan, const char *opening, char closing) {
    char next = *scan->at;
    if (!next)
        return fail(scan, scan->token_end,
                    "the file ends before the '%c' on line %d is closed with '%c'", *opening,
                    line_of(scan, opening), closing);
    if (next == '}' || next == ']' || (next == ':' && closing == ']'))
        return fail(scan, scan->at, "found '%c' before the '%c' on line %d is closed with '%c'",
                    next, *opening, line_of(scan, opening), closing);
    if (strchr("\"{[", next) || isalnum((unsigned char)next) || (next == '-' && scan->at[1] != '-'))
        return fail(scan, scan->token_end, "a comma is missing after this value");
    return fail_expecting(scan, closing == '}' ? "',' or '}'" : "',' or ']'");
}

static bool scan_value(Scan *scan, int depth);

static bool scan_entries(Scan *scan, int depth) {
    const char *opening = scan->at++;
    char closing = *opening == '{' ? '}' : ']';
    if (depth == MOST_NESTING)
        return fail(scan, opening, "brackets are nested deeper than the limit of %d", MOST_NESTING);
    if (!skip_blanks(scan))
        return false;
    while (*scan->at != closing) {
        if (!*scan->at || *scan->at == '}' || *scan->at == ']')
            return fail_after_entry(scan, opening, closing);
        if ((closing == '}' && !scan_key(scan)) || !scan_value(scan, depth + 1))
            return false;
        if (*scan->at == closing)
            break;
        if (*scan->at != ',')
            return fail_after_entry(scan, opening, closing);
        char *comma = scan->at++;
        if (!skip_blanks(scan))
            return false;
        if (*scan->at == closing)
            *comma = ' ';
    }
    scan->at++;
    return skip_blanks(scan);
}

static bool scan_value(Scan *scan, int depth) {
    if (++scan->values > MOST_VALUES)
        return fail(scan, scan->at, "this file has more than the limit of %d values", MOST_VALUES);
    if (*scan->at == '{' || *scan->at == '[')
        return scan_entries(scan, depth);
    return *scan->at == '"' ? scan_text(scan) : scan_word(scan);
}

static bool scan_file(Scan *scan) {
    if (!skip_blanks(scan))
        return false;
    if (!*scan->at)
        return fail(scan, scan->text, "this file is empty; it needs at least {}");
    if (!scan_value(scan, 0))
        return false;
    return !*scan->at || fail_expecting(scan, "nothing more, since every bracket is closed");
}

cJSON *json_parse(const Source *source, Problems *problems) {
    char *text = text_copy(source->bytes);
    Scan scan = {source, problems, text, text, text, 0};
    cJSON *json = NULL;
    if (scan_file(&scan)) {
        const char *end = text;
        json = cJSON_ParseWithLengthOpts(text, source->size + 1, &end, true);
        if (!json)
            fail(&scan, end, "this \\u escape is half of a character");
    }
    free(text);
    return json;
}
