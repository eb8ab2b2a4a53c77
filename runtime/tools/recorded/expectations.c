#include "tools/recorded/expectations.h"
#include "base/bytes.h"
#include "platform/files/files.h"
#include "platform/files/output.h"
#include "tools/recorded/test_text.h"
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>

/* Past the long bracket that opens at `at`, or NULL if none does. */
static const char *past_long_bracket(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (const char *end = strchr(at, ']'); end; end = strchr(end + 1, ']'))
        if (strspn(end + 1, "=") == level && end[level + 1] == ']')
            return end + level + 2;
    return at + strlen(at);
}

static bool is_comment(const char *at) {
    return at[0] == '-' && at[1] == '-';
}

/* Past a comment, a string or else one character: enough of Lua to match braces by. */
static const char *past_token(const char *at) {
    const char *end = past_long_bracket(is_comment(at) ? at + 2 : at);
    if (end)
        return end;
    if (is_comment(at))
        return at + strcspn(at, "\r\n");
    if (*at != '"' && *at != '\'')
        return at + 1;
    for (end = at + 1; *end && *end != *at;)
        end += *end == '\\' && end[1] ? 2 : 1;
    return end + (*end != '\0');
}

static const char *next_call(const char *at) {
    static const char call[] = ":expect";
    for (; *at; at = past_token(at)) {
        if (text_starts_with(at, call) && !isalnum((unsigned char)at[strlen(call)]) &&
            at[strlen(call)] != '_')
            return at + strlen(call);
    }
    return NULL;
}

/* `row` is the row that it follows on its line, if any. */
typedef struct {
    const char *start, *end, *row, *row_end;
    long tick;
    bool written;
} Comment;

typedef struct {
    const char *open, *close;
    LIST(Comment) comments;
} Table;

/* A comment on a line of its own takes the tick of the next row. */
static Table scan_table(const char *open) {
    Table table = {.open = open};
    const char *row = NULL, *row_end = NULL;
    int depth = 0, dated = 0;
    long tick = 0;
    for (const char *at = open; *at && !table.close; at = past_token(at)) {
        if (is_comment(at)) {
            list_push(&table.comments, (Comment){at, past_token(at), row_end ? row : NULL, row_end,
                                                 row_end || depth > 1 ? tick : LONG_MAX, false});
        } else if (*at == '{' && ++depth == 2) {
            row = at;
            row_end = NULL;
            tick = strtol(at + 1, NULL, 10);
            for (; dated < table.comments.count; dated++)
                if (table.comments.items[dated].tick == LONG_MAX)
                    table.comments.items[dated].tick = tick;
        } else if (*at == '}') {
            row_end = --depth == 1 ? at + 1 : NULL;
            table.close = depth == 0 ? at : NULL;
        } else if (*at == '\n') {
            row_end = NULL;
        }
    }
    return table;
}

typedef struct {
    Bytes bytes;
    const char *indent, *line_end;
    size_t indent_size;
} RowsDraft;

static void add_span(RowsDraft *draft, const char *start, const char *end) {
    bytes_add(&draft->bytes, start, (size_t)(end - start));
}

static void begin_line(RowsDraft *draft, const char *more_indent) {
    bytes_add(&draft->bytes, draft->line_end, strlen(draft->line_end));
    bytes_add(&draft->bytes, draft->indent, draft->indent_size);
    bytes_add(&draft->bytes, more_indent, strlen(more_indent));
}

/* Those that are due before a row at `tick`. One that followed a row waits a tick for that row. */
static void add_comments(RowsDraft *draft, Table *table, long tick) {
    for (int i = 0; i < table->comments.count; i++) {
        Comment *comment = &table->comments.items[i];
        if (!comment->written && (comment->row ? comment->tick < tick : comment->tick <= tick)) {
            begin_line(draft, "  ");
            add_span(draft, comment->start, comment->end);
            comment->written = true;
        }
    }
}

static void add_row(RowsDraft *draft, Table *table, const char *row, const char *end) {
    if (*row != ' ')
        add_comments(draft, table, strtol(row + 1, NULL, 10));
    begin_line(draft, "  ");
    add_span(draft, row, end);
    for (int i = 0; i < table->comments.count; i++) {
        Comment *comment = &table->comments.items[i];
        if (!comment->written && comment->row &&
            strncmp(comment->row, row, (size_t)(comment->row_end - comment->row)) == 0) {
            bytes_add(&draft->bytes, " ", 1);
            add_span(draft, comment->start, comment->end);
            comment->written = true;
            return;
        }
    }
}

static char *rewrite_table(const char *text, const char *call, Table *table, const char *rows) {
    const char *line = call;
    while (line > text && line[-1] != '\n')
        line--;
    RowsDraft draft = {.indent = line,
                       .indent_size = strspn(line, " \t"),
                       .line_end = strstr(text, "\r\n") ? "\r\n" : "\n"};
    add_span(&draft, text, table->open + 1);
    for (const char *end; (end = strchr(rows, '\n')); rows = end + 1)
        add_row(&draft, table, rows, end);
    add_comments(&draft, table, LONG_MAX);
    begin_line(&draft, "");
    bytes_add_text(&draft.bytes, table->close);
    return (char *)draft.bytes.data;
}

char *expectations_rewrite(const char *text, int number, const char *rows) {
    const char *call = next_call(text);
    for (; call && number > 0; number--)
        call = next_call(call);
    const char *open = call ? call + strspn(call, "( \t\r\n") : "";
    if (*open != '{')
        return NULL;
    Table table = scan_table(open);
    char *rewritten = table.close ? rewrite_table(text, call, &table, rows) : NULL;
    free(table.comments.items);
    return rewritten;
}

/* Which call is on the line, or -1; and how many there are. */
static int number_of_call(const char *text, int line, int *count) {
    int number = -1;
    *count = 0;
    for (const char *call = next_call(text), *at = text; call; call = next_call(call), ++*count) {
        for (; at < call; at++)
            line -= *at == '\n';
        if (line == 1 && number < 0)
            number = *count;
    }
    return number;
}

/* The file is read again, for its own line ends and for what earlier tests have rewritten. */
static char *accept(void *folder, const Source *source, int line, const char *rows) {
    static const char unwritten[] =
        "--update can rewrite only rows that are written in the call, as in t:expect({ ... })";
    int count = 0, count_now = 0;
    int number = source ? number_of_call(source->bytes, line, &count) : -1;
    if (number < 0)
        return text_copy(unwritten);
    char *path = text_format("%s/%s", (const char *)folder, source->path);
    char *text = NULL, *rewritten = NULL, *problem = NULL;
    size_t size;
    if (!file_read(path, sources_most_bytes(source->path), &text, &size))
        problem = text_format("cannot read %s: %s", path, strerror(errno));
    else if (number_of_call(text, line, &count_now), count_now != count)
        problem = text_copy("the file was changed while its tests ran; update again");
    else if (!(rewritten = expectations_rewrite(text, number, rows)))
        problem = text_copy(unwritten);
    else if (!file_write_durably(path, rewritten, strlen(rewritten)))
        problem = text_format("cannot write %s: %s", path, strerror(errno));
    free(rewritten);
    free(text);
    free(path);
    return problem;
}

static char *accept_paths(void *folder, const char *within, const char *paths) {
    char *path = text_format("%s/%s", (const char *)folder, within);
    char *text = text_format(PATHS_HEADING "\n%s", paths);
    Problems problems = {0};
    if (!sources_is_game_file(within) || !file_is_within(path, folder))
        problems_add(&problems, "%s: is not the path of a Lua file in this game", within);
    else if (output_may_replace(path, "a recorded test's paths", PATHS_HEADING, &problems) &&
             !file_write(path, text, strlen(text)))
        problems_add(&problems, "cannot write %s: %s", path, strerror(errno));
    char *problem = problems.count ? problems_text(&problems) : NULL;
    problems_clear(&problems);
    free(text);
    free(path);
    return problem;
}

Updater expectations_updater(const char *folder, bool is_forced) {
    return (Updater){(void *)folder, accept, accept_paths, .is_forced = is_forced};
}
