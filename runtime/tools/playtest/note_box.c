#include "tools/playtest/note_box.h"
#include "view/canvas/canvas.h"
#include <stdlib.h>

#define BOX_WIDTH 720.0
#define PADDING 24.0

static void press(NoteBox *box, SDL_Keysym key) {
    bool enters = key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER;
    if (enters || key.scancode == SDL_SCANCODE_F8 || key.scancode == SDL_SCANCODE_ESCAPE) {
        box->event = key.scancode == SDL_SCANCODE_ESCAPE ? NOTE_DROPPED : NOTE_ENTERED;
        box->is_open = false;
    } else {
        line_editor_press(&box->editor, key.sym, key.mod & KMOD_CTRL);
    }
}

static bool handle(void *context, Devices *devices, SDL_Window *window, const SDL_Event *event) {
    (void)devices, (void)window;
    NoteBox *box = context;
    bool is_press = event->type == SDL_KEYDOWN;
    bool is_own_key = is_press && event->key.keysym.scancode == SDL_SCANCODE_F8;
    if (is_own_key && event->key.repeat)
        return true;
    if (!box->is_open) {
        if (is_own_key && box->event == NOTE_NOTHING)
            box->event = NOTE_ASKED_FOR;
        return is_own_key;
    }
    if (is_press)
        press(box, event->key.keysym);
    else if (event->type == SDL_TEXTINPUT)
        line_editor_insert(&box->editor, event->text.text);
    return is_press || event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEMOTION;
}

static void lay_out(void *context, Devices *devices, ProblemPanel *problem, ViewLayout *layout) {
    (void)problem;
    NoteBox *box = context;
    layout->hides_help = box->is_open;
    if (box->is_open != (bool)SDL_IsTextInputActive())
        (box->is_open ? SDL_StartTextInput : SDL_StopTextInput)();
    if (box->is_open || box->notice) {
        box->lent_mouse |= devices->has_mouse;
        devices_release_keys(devices);
        devices_free_mouse(devices);
    } else if (box->lent_mouse) {
        box->lent_mouse = false;
        devices->has_mouse = true;
    }
}

static void draw_panel(Canvas *canvas, const char *heading, const char *text, const char *hint) {
    static const TextStyle HEADING = {22, {1, 1, 1, 1}, .bold = true};
    static const TextStyle TEXT = {18, .color = {1, 0.92F, 0.7F, 1}};
    static const TextStyle HINT = {14, .color = {0.72F, 0.76F, 0.82F, 1}};
    double width = lesser(BOX_WIDTH, canvas_width(canvas) - PADDING);
    char *lines = canvas_wrap(canvas, text, width - 2 * PADDING, TEXT);
    double heights[] = {text_height(heading, HEADING), text_height(lines, TEXT),
                        text_height(hint, HINT)};
    double height = heights[0] + heights[1] + heights[2] + 3 * PADDING;
    Rect panel = {(canvas_width(canvas) - width) / 2, (CANVAS_HEIGHT - height) / 2, width, height};
    canvas_rect(canvas, panel, 10, (Color){0.06F, 0.07F, 0.1F, 0.94F});
    Point at = {panel.x + PADDING, panel.y + PADDING};
    canvas_text(canvas, heading, at, HEADING);
    at.y += heights[0] + PADDING / 2;
    canvas_text(canvas, lines, at, TEXT);
    at.y += heights[1] + PADDING / 2;
    canvas_text(canvas, hint, at, HINT);
    free(lines);
}

static void draw(void *context, Canvas *canvas, const ViewFrame *frame, const Camera *camera,
                 Rect problem) {
    (void)frame, (void)camera, (void)problem;
    const NoteBox *box = context;
    const LineEditor *editor = &box->editor;
    if (box->is_open) {
        char *text =
            text_format("%.*s|%s", editor->caret, editor->text, editor->text + editor->caret);
        draw_panel(
            canvas, "What happened?", text,
            "Enter saves a report with this note, a picture and your play. Escape goes back.");
        free(text);
    } else if (box->notice) {
        draw_panel(canvas, "The game has stopped on an error", box->notice,
                   REPORT_KEY_NAME
                   " adds a note about what you were doing. To play on, start the game again.");
    }
}

ViewPlugin note_box_plugin(NoteBox *box) {
    return (ViewPlugin){box, handle, .lay_out = lay_out, .draw_on_window = draw};
}
