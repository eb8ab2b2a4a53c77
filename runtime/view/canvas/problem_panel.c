#include "view/canvas/problem_panel.h"
#include "base/text.h"
#include "view/canvas/label.h"
#include <stdlib.h>

#define MARGIN 20.0
#define PADDING 16.0
#define GAP 10.0
#define HEADING_HEIGHT 36.0
#define CODE_LINE 18.0
#define GUTTER 52.0
#define WIDEST 1060.0

enum { MOST_MESSAGE_LINES = 12, MOST_OTHER_LINES = 14, MOST_PROBLEM_BYTES = 6000 };

static const Color HEADING_RED = {0.78F, 0.18F, 0.16F, 1};
static const Color PLATE_COLOR = {0.1F, 0.09F, 0.11F, 0.98F};
static const TextStyle MESSAGE_STYLE = {15, {1, 0.93F, 0.9F, 1}, .monospace = true};
static const TextStyle REST_STYLE = {13, {0.74F, 0.77F, 0.83F, 1}, .monospace = true};

static char *wrap_lines(Canvas *canvas, const char *text, size_t size, double width,
                        TextStyle style, int most_lines) {
    char *start = text_printable(text, size < MOST_PROBLEM_BYTES ? size : MOST_PROBLEM_BYTES, "\n");
    char *wrapped = canvas_wrap(canvas, start, width, style);
    free(start);
    if (count_lines(wrapped) <= most_lines && size <= MOST_PROBLEM_BYTES)
        return wrapped;
    char *end = wrapped;
    for (int line = 1; line < most_lines && *end; line++)
        end += line > 1, end += strcspn(end, "\n");
    *end = 0;
    text_append(&wrapped, "%s… the rest is in the terminal", wrapped[0] ? "\n" : "");
    return wrapped;
}

static double paragraph_height(const char *text, TextStyle style) {
    return text[0] ? text_height(text, style) + GAP : 0;
}

static double excerpt_height(const Excerpt *excerpt) {
    return excerpt && excerpt->count ? excerpt->count * CODE_LINE + 8 + GAP : 0;
}

static void fit_text(ProblemPanel *panel, Canvas *canvas, ShownProblem problem, double width,
                     double height) {
    /* The width of a letter changes with the window's pixels, as hinting rounds it. */
    Hash from = hash_number(hash_number(hash_number(hash_text(0, problem.text), width), height),
                            canvas_text_width(canvas, "mmmmmmmm", MESSAGE_STYLE));
    if (panel->message && from == panel->made_from)
        return;
    problem_panel_free(panel);
    panel->made_from = from;
    size_t length = strcspn(problem.text, "\n");
    const char *rest = problem.text + length + (problem.text[length] != 0);
    double room = height / (MESSAGE_STYLE.size * TEXT_LINE_HEIGHT) - 2;
    panel->message = wrap_lines(canvas, problem.text, length, width, MESSAGE_STYLE,
                                (int)clamp(room, 2, MOST_MESSAGE_LINES));
    double lines = (height - paragraph_height(panel->message, MESSAGE_STYLE) - GAP) /
                   (REST_STYLE.size * TEXT_LINE_HEIGHT);
    panel->rest = wrap_lines(canvas, rest, strlen(rest), width, REST_STYLE,
                             (int)clamp(lines, 1, MOST_OTHER_LINES));
}

static void draw_excerpt(Canvas *canvas, const Excerpt *excerpt, Rect box) {
    canvas_rect(canvas, box, 5, INK_WELL);
    for (int i = 0; i < excerpt->count; i++) {
        Rect row = {box.x, box.y + 4 + i * CODE_LINE, box.width, CODE_LINE};
        bool is_culprit = i == excerpt->culprit;
        if (is_culprit) {
            canvas_rect(canvas, row, 0, color_faded(HEADING_RED, 0.3));
            canvas_rect(canvas, (Rect){row.x, row.y, 3, row.height}, 0, INK_RED);
        }
        char *number = text_format("%d", excerpt->first_number + i);
        label_draw(canvas, number, (Rect){row.x, row.y, GUTTER - 12, row.height},
                   (TextStyle){.size = 12,
                               is_culprit ? INK_RED : color_faded(INK_DIM, 0.7),
                               ALIGN_RIGHT,
                               .monospace = true});
        free(number);
        label_draw(canvas, excerpt->lines[i],
                   (Rect){row.x + GUTTER, row.y, row.width - GUTTER - 8, row.height},
                   (TextStyle){.size = 13, is_culprit ? INK_TEXT : INK_DIM, .monospace = true});
    }
}

static void draw_heading(const ProblemPanel *panel, Canvas *canvas, const char *status, Rect box) {
    canvas_rect(canvas, box, 8, HEADING_RED);
    if (!panel->is_folded)
        canvas_rect(canvas, (Rect){box.x, box.y + box.height - 8, box.width, 8}, 0, HEADING_RED);
    box = rect_inset(box, PADDING, 0);
    if (panel->can_fold)
        box.width -=
            PADDING + label_draw(canvas, panel->is_folded ? "Click to unfold" : "Click to fold",
                                 box, (TextStyle){.size = 12, {1, 1, 1, 0.8F}, ALIGN_RIGHT});
    label_draw(canvas, status ? status : "Error", box, (TextStyle){16, {1, 1, 1, 1}, .bold = true});
}

Rect problem_panel_draw(ProblemPanel *panel, Canvas *canvas, ShownProblem problem, Rect area) {
    double width = lesser(area.width - 2 * MARGIN, WIDEST), inner = width - 2 * PADDING;
    double code = excerpt_height(problem.excerpt), frame = HEADING_HEIGHT + GAP + 4 + code;
    fit_text(panel, canvas, problem, inner, area.height - 2 * MARGIN - frame);
    double message = paragraph_height(panel->message, MESSAGE_STYLE);
    Rect plate = {area.x + (area.width - width) / 2, area.y + MARGIN, width,
                  frame + message + paragraph_height(panel->rest, REST_STYLE)};
    Rect heading = {plate.x, plate.y, width, HEADING_HEIGHT};
    if (!panel->is_folded)
        canvas_rect(canvas, plate, 8, PLATE_COLOR);
    draw_heading(panel, canvas, problem.status, heading);
    if (panel->is_folded)
        return heading;
    Point at = {plate.x + PADDING, plate.y + HEADING_HEIGHT + GAP};
    canvas_text(canvas, panel->message, at, MESSAGE_STYLE);
    if (code > 0)
        draw_excerpt(canvas, problem.excerpt, (Rect){at.x, at.y + message, inner, code - GAP});
    canvas_text(canvas, panel->rest, (Point){at.x, at.y + message + code}, REST_STYLE);
    return plate;
}

void problem_panel_free(ProblemPanel *panel) {
    free(panel->message);
    free(panel->rest);
    *panel = (ProblemPanel){0};
}
