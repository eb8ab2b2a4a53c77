#include "base/text.h"
#include "base/memory.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

char *text_copy(const char *text) {
    return text_copy_part(text, strlen(text));
}

char *text_copy_part(const char *text, size_t size) {
    return memcpy(memory_alloc(size + 1), text, size);
}

size_t text_length_within(const char *text, size_t most) {
    const char *end = memchr(text, '\0', most);
    return end ? (size_t)(end - text) : most;
}

size_t text_valid_length(const char *text) {
    ptrdiff_t size = (ptrdiff_t)strlen(text), at = 0, length;
    int32_t character;
    do {
        while ((signed char)text[at] > 0) /* ASCII, as nearly all of a game's text is */
            at++;
        length = utf8proc_iterate((const uint8_t *)text + at, size - at, &character);
        at += length > 0 ? length : 0;
    } while (length > 0);
    return (size_t)at;
}

static char *appended(char *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t start = text ? strlen(text) : 0;
    size_t added = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    text = memory_resize(text, start + added);
    vsnprintf(text + start, added, format, again);
    va_end(again);
    return text;
}

char *text_vformat(const char *format, va_list arguments) {
    return appended(NULL, format, arguments);
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = appended(NULL, format, arguments);
    va_end(arguments);
    return text;
}

void text_append(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *text = appended(*text, format, arguments);
    va_end(arguments);
}

/* The length of the character at `at`, or 0 if there is none that XML allows. */
static size_t character_length(const char *at, size_t size) {
    int32_t character;
    ptrdiff_t length = utf8proc_iterate((const uint8_t *)at, (ptrdiff_t)size, &character);
    bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
    bool is_void = character == 0xfffe || character == 0xffff;
    return length < 0 || is_control || is_void ? 0 : (size_t)length;
}

char *text_printable(const char *bytes, size_t size, const char *kept) {
    char *text = memory_alloc(4 * size + 1), *end = text;
    for (size_t i = 0, length; i < size; i += length ? length : 1) {
        bool is_kept = bytes[i] && strchr(kept, bytes[i]);
        length = is_kept ? 1 : character_length(bytes + i, size - i);
        if (length)
            end = (char *)memcpy(end, bytes + i, length) + length;
        else
            end += sprintf(end, bytes[i] == '\n' ? "\\n" : "\\x%02x", (unsigned char)bytes[i]);
    }
    return text;
}

char *text_for_shell(const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (word[0] && !word[strspn(word, plain)])
        return text_copy(word);
    char *quoted = memory_alloc(4 * strlen(word) + 3), *end = quoted;
    *end++ = '\'';
    for (; *word; word++)
        end += sprintf(end, *word == '\'' ? "'\\%c'" : "%c", *word);
    *end = '\'';
    return quoted;
}

size_t text_fitting_size(const char *text, size_t most) {
    size_t size = text_length_within(text, most);
    while (size > 0 && (text[size] & 0xc0) == 0x80)
        size--;
    return size;
}

bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *end) {
    size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && strcmp(text + length - end_length, end) == 0;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

bool text_starts_with_letters(const char *text, const char *start) {
    for (; *start; text++, start++)
        if (!same_letter(*text, *start))
            return false;
    return true;
}

bool text_same_letters(const char *a, const char *b) {
    return text_starts_with_letters(a, b) && !a[strlen(b)];
}

const char *text_after_last(const char *text, const char *separators) {
    for (const char *found; (found = strpbrk(text, separators));)
        text = found + 1;
    return text;
}

enum { LONGEST_COMPARED = 64 };

static int least(int a, int b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = least(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t wanted_length = text_length_within(suggestion->wanted, LONGEST_COMPARED + 1);
    size_t length = text_length_within(candidate, LONGEST_COMPARED + 1);
    if (wanted_length > LONGEST_COMPARED || length > LONGEST_COMPARED)
        return;
    int distance = edit_distance(suggestion->wanted, (int)wanted_length, candidate, (int)length);
    bool contained =
        least((int)wanted_length, (int)length) >= 4 &&
        (strstr(candidate, suggestion->wanted) || strstr(suggestion->wanted, candidate));
    if (!contained && distance > ((int)wanted_length + 2) / 3)
        return;
    bool better = !suggestion->best[0] || distance < suggestion->distance ||
                  (distance == suggestion->distance && strcmp(candidate, suggestion->best) < 0);
    if (better) {
        suggestion->distance = distance;
        memcpy(suggestion->best, candidate, length + 1);
    }
}

const char *suggestion_text(Suggestion *suggestion) {
    if (!suggestion->best[0])
        return "";
    snprintf(suggestion->text, sizeof suggestion->text, "; did you mean \"%s\"?", suggestion->best);
    return suggestion->text;
}
