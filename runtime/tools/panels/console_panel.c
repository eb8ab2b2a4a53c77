#include "tools/panels/console_panel.h"
#include "base/text.h"
#include "platform/clock.h"
#include <stdlib.h>

#define MARGIN 14.0
#define INDENT 16.0
#define LINE_HEIGHT 17.0
#define INPUT_HEIGHT 30.0

enum { MOST_REMARKS = 400, MOST_REMARK_BYTES = 4096, LINES_SHOWN = 8 };

static const char HINT[] = "Lua.  me is your actor, and it the inspected one:  me.health = 50";

static TextStyle console_style(Color color) {
    return (TextStyle){.size = 13, color, .monospace = true};
}

static void drop_oldest(ConsolePanel *panel) {
    free(panel->remarks.items[0].text);
    free(panel->remarks.items[0].wrapped);
    list_remove(&panel->remarks, 0);
}

void console_panel_add(ConsolePanel *panel, Voice voice, const char *text) {
    if (panel->remarks.count == MOST_REMARKS)
        drop_oldest(panel);
    char *shown = text_printable(text, text_length_within(text, MOST_REMARK_BYTES), "\n");
    list_push(&panel->remarks, (Remark){.voice = voice, shown});
    if (voice == VOICE_TYPED)
        panel->scroll = 0;
}

void console_panel_compose(ConsolePanel *panel, const char *text) {
    free(panel->composition);
    panel->composition = text && text[0] ? text_copy(text) : NULL;
}

/* Returns how many lines it takes. */
static int wrap_remark(Remark *remark, Canvas *canvas, double width) {
    if (!remark->wrapped || fabs(remark->wrapped_width - width) > 0.5) {
        free(remark->wrapped);
        remark->wrapped = canvas_wrap(canvas, remark->text, width, console_style(INK_TEXT));
        remark->wrapped_width = width;
    }
    return count_lines(remark->wrapped);
}

/* Also keeps the scroll within what there is. */
static int count_shown_lines(ConsolePanel *panel, Canvas *canvas, double width) {
    int lines = 0;
    for (int i = panel->remarks.count - 1; i >= 0 && lines < panel->scroll + LINES_SHOWN; i--)
        lines += wrap_remark(&panel->remarks.items[i], canvas, width);
    panel->scroll = SDL_min(panel->scroll, SDL_max(lines - LINES_SHOWN, 0));
    return SDL_min(lines, LINES_SHOWN);
}

/* `*row` counts up from the lowest that is shown, and is left above the remark. */
static void draw_remark(Remark *remark, Widgets *widgets, Rect area, int *row) {
    TextStyle style =
        console_style((Color[]){INK_TEXT, INK_GREEN, INK_RED, INK_DIM}[remark->voice]);
    *row += wrap_remark(remark, widgets->canvas, area.width - INDENT);
    const char *line = remark->wrapped;
    for (int at = *row - 1; at >= 0 && *line; at--) {
        int length = (int)strcspn(line, "\n");
        Point place = {area.x, area.y + area.height - (at + 1) * LINE_HEIGHT};
        if (at < LINES_SHOWN) {
            if (remark->voice == VOICE_TYPED && line == remark->wrapped)
                canvas_text(widgets->canvas, ">", place, console_style(INK_DIM));
            char *text = text_format("%.*s", length, line);
            canvas_text(widgets->canvas, text, (Point){place.x + INDENT, place.y}, style);
            free(text);
        }
        line += length + (line[length] != 0);
    }
}

static double width_up_to_caret(const LineEditor *editor, Canvas *canvas, int first) {
    char *text = text_format("%.*s", editor->caret - first, editor->text + first);
    double width = canvas_text_width(canvas, text, console_style(INK_TEXT));
    free(text);
    return width;
}

/* A long line slides to the left, a few characters at a time, to keep the caret in sight. */
static int first_shown(const LineEditor *editor, Canvas *canvas, double width) {
    enum { SLIDE = 24, MOST_IN_SIGHT = 14 * SLIDE };
    for (int slid = SDL_max(editor->caret - MOST_IN_SIGHT, 0) / SLIDE * SLIDE;; slid += SLIDE) {
        int first = SDL_min(slid, editor->caret);
        while ((editor->text[first] & 0xc0) == 0x80)
            first++;
        if (first == editor->caret || width_up_to_caret(editor, canvas, first) < width - 20)
            return first;
    }
}

static void draw_input(ConsolePanel *panel, Widgets *widgets, Rect box) {
    LineEditor shown = panel->editor, *editor = &shown;
    bool composes = panel->composition && line_editor_insert(editor, panel->composition);
    label_draw(widgets->canvas, ">", box, console_style(INK_BLUE));
    box.x += INDENT;
    box.width -= INDENT;
    int first = first_shown(editor, widgets->canvas, box.width);
    label_draw(widgets->canvas, editor->text[0] ? editor->text + first : HINT, box,
               console_style(editor->text[0] ? INK_TEXT : color_faded(INK_DIM, 0.7)));
    double caret = box.x + width_up_to_caret(editor, widgets->canvas, first);
    double opacity = fmod(clock_seconds(), 1) < 0.6 ? 1 : 0.3;
    panel->caret = (Rect){caret - 1, box.y + 7, 2, box.height - 14};
    canvas_rect(widgets->canvas, panel->caret, 0, color_faded(INK_BLUE, opacity));
    if (composes) {
        double width =
            canvas_text_width(widgets->canvas, panel->composition, console_style(INK_TEXT));
        canvas_rect(widgets->canvas, (Rect){caret - width, box.y + box.height - 6, width, 2}, 0,
                    INK_AMBER);
    }
}

void console_panel_draw(ConsolePanel *panel, Widgets *widgets, Rect area) {
    Rect input = {area.x, area.y + area.height - INPUT_HEIGHT, area.width, INPUT_HEIGHT};
    int lines = count_shown_lines(panel, widgets->canvas, area.width - 2 * MARGIN - INDENT);
    double height = lines ? lines * LINE_HEIGHT + 12 : 0;
    Rect past = {area.x, input.y - height, area.width, height};
    widgets_cover(widgets, (Rect){past.x, past.y, past.width, height + INPUT_HEIGHT}, SPOT_CONSOLE);
    canvas_rect(widgets->canvas, past, 0, color_faded(INK_PANEL, 0.88));
    canvas_rect(widgets->canvas, input, 0, INK_WELL);

    int row = -panel->scroll;
    for (int i = panel->remarks.count - 1; i >= 0 && row < LINES_SHOWN; i--)
        draw_remark(&panel->remarks.items[i], widgets, rect_inset(past, MARGIN, 6), &row);
    draw_input(panel, widgets, rect_inset(input, MARGIN, 0));
}

void console_panel_free(ConsolePanel *panel) {
    while (panel->remarks.count)
        drop_oldest(panel);
    free(panel->remarks.items);
    free(panel->composition);
    line_editor_free(&panel->editor);
    *panel = (ConsolePanel){0};
}
