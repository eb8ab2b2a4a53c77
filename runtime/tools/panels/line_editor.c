#include "tools/panels/line_editor.h"
#include "base/text.h"
#include <ctype.h>
#include <stdlib.h>

enum { MOST_HISTORY = 500 };

bool line_editor_insert(LineEditor *editor, const char *text) {
    size_t size = strlen(text);
    if (strlen(editor->text) + size > MOST_TYPED_BYTES)
        return false;
    char *at = editor->text + editor->caret;
    memmove(at + size, at, strlen(at) + 1);
    for (size_t i = 0; i < size; i++)
        at[i] = (char)((unsigned char)text[i] < ' ' ? ' ' : text[i]);
    editor->caret += (int)size;
    return true;
}

static bool is_in_word(char byte) {
    return byte & 0x80 || byte == '_' || isalnum((unsigned char)byte);
}

/* Where one character, or one word, takes the caret. */
static int reach(const LineEditor *editor, int direction, bool by_word) {
    const char *text = editor->text;
    int at = editor->caret, end = direction < 0 ? 0 : (int)strlen(text), ahead = -(direction < 0);
    if (by_word) {
        while (at != end && !is_in_word(text[at + ahead]))
            at += direction;
        while (at != end && is_in_word(text[at + ahead]))
            at += direction;
    } else if (at != end) {
        do
            at += direction;
        while (at != end && (text[at] & 0xc0) == 0x80);
    }
    return at;
}

static void erase_to(LineEditor *editor, int place) {
    int first = SDL_min(place, editor->caret), end = SDL_max(place, editor->caret);
    memmove(editor->text + first, editor->text + end, strlen(editor->text + end) + 1);
    editor->caret = first;
}

static void replace(LineEditor *editor, const char *text) {
    editor->caret = snprintf(editor->text, sizeof editor->text, "%s", text);
}

static void recall(LineEditor *editor, int steps_back) {
    if (steps_back < 0 || steps_back > editor->history.count)
        return;
    if (editor->steps_back == 0) {
        free(editor->draft);
        editor->draft = text_copy(editor->text);
    }
    editor->steps_back = steps_back;
    replace(editor,
            steps_back ? editor->history.items[editor->history.count - steps_back] : editor->draft);
}

void line_editor_press(LineEditor *editor, SDL_Keycode key, bool control) {
    switch (key) {
    case SDLK_LEFT: editor->caret = reach(editor, -1, control); break;
    case SDLK_RIGHT: editor->caret = reach(editor, 1, control); break;
    case SDLK_HOME: editor->caret = 0; break;
    case SDLK_END: editor->caret = (int)strlen(editor->text); break;
    case SDLK_BACKSPACE: erase_to(editor, reach(editor, -1, control)); break;
    case SDLK_DELETE: erase_to(editor, reach(editor, 1, control)); break;
    case SDLK_UP: recall(editor, editor->steps_back + 1); break;
    case SDLK_DOWN: recall(editor, editor->steps_back - 1); break;
    case SDLK_u:
        if (control)
            replace(editor, "");
        break;
    default: break;
    }
}

char *line_editor_enter(LineEditor *editor) {
    char *line = editor->text[strspn(editor->text, " ")] ? text_copy(editor->text) : NULL;
    int count = editor->history.count;
    if (line && (count == 0 || strcmp(line, editor->history.items[count - 1]) != 0))
        list_push(&editor->history, text_copy(line));
    if (editor->history.count > MOST_HISTORY) {
        free(editor->history.items[0]);
        list_remove(&editor->history, 0);
    }
    editor->steps_back = 0;
    replace(editor, "");
    return line;
}

void line_editor_free(LineEditor *editor) {
    for (int i = 0; i < editor->history.count; i++)
        free(editor->history.items[i]);
    free(editor->history.items);
    free(editor->draft);
    *editor = (LineEditor){0};
}
