/* Typing in the console, on any keyboard layout. Text input is off while the console is closed, or
   an input method would take the keys that move the hero. */
#include "base/text.h"
#include "tools/panels/dock.h"

/* SDL reads all of a frame's keys before we see the first, and makes no text of them while text
   input is off. This is called as each is read. */
static int start_text_at_once(void *unused, SDL_Event *event) {
    (void)unused;
    if (event->type == SDL_KEYDOWN && event->key.keysym.scancode == CONSOLE_KEY &&
        !SDL_IsTextInputActive())
        SDL_StartTextInput();
    return 0;
}

void dock_watch_keyboard(void) {
    SDL_AddEventWatch(start_text_at_once, NULL);
}

void dock_unwatch_keyboard(void) {
    SDL_DelEventWatch(start_text_at_once, NULL);
}

void dock_open_console(Dock *dock, Devices *devices, bool is_open) {
    dock->console.is_open = is_open;
    console_panel_compose(&dock->console, "");
    list_push(&dock->requests, (ToolRequest){.tool = TOOL_CONSOLE, is_open});
    if (is_open)
        devices_release_keys(devices);
}

/* Other layouts have a character here that a line may need, such as the Hungarian 0 or the German
   ^, so there the key closes the console only where Lua could not start with it. */
static bool closes_console(const ConsolePanel *console, SDL_Keysym key) {
    if (key.mod & (KMOD_SHIFT | KMOD_RALT | KMOD_MODE))
        return false;
    bool starts_lua = key.sym < 128 && (SDL_isalnum(key.sym) || key.sym == '"' || key.sym == '\'');
    return key.sym == SDLK_BACKQUOTE || (!console->editor.text[0] && !starts_lua);
}

bool dock_press_console_key(Dock *dock, Devices *devices, const SDL_KeyboardEvent *event) {
    if (!event->repeat) {
        dock->holds_console_key =
            !dock->console.is_open || closes_console(&dock->console, event->keysym);
        if (dock->holds_console_key)
            dock_open_console(dock, devices, !dock->console.is_open);
    }
    dock->drops_text = dock->holds_console_key;
    return dock->holds_console_key;
}

static void type_text(ConsolePanel *console, const char *text) {
    if (line_editor_insert(&console->editor, text))
        return;
    char *refusal = text_format("a line holds at most %d bytes", MOST_TYPED_BYTES);
    console_panel_add(console, VOICE_ERROR, refusal);
    free(refusal);
}

/* On a layout with no Latin letters, a shortcut goes by the key's place. */
static SDL_Keycode shortcut_of(SDL_Keysym key) {
    bool is_letter_key = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return is_letter_key && key.sym >= 128 ? SDLK_a + (int)key.scancode - SDL_SCANCODE_A : key.sym;
}

static void press_key(Dock *dock, Devices *devices, SDL_Keysym key) {
    ConsolePanel *console = &dock->console;
    /* Windows reports AltGr as Ctrl and Alt. */
    bool control = key.mod & KMOD_CTRL && !(key.mod & (KMOD_ALT | KMOD_MODE));
    dock->drops_text = control;
    key.sym = shortcut_of(key);
    if (key.scancode == SDL_SCANCODE_ESCAPE) {
        dock_open_console(dock, devices, false);
    } else if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) {
        char *line = line_editor_enter(&console->editor);
        if (line)
            list_push(&dock->requests, (ToolRequest){.tool = TOOL_RUN_LINE, .text = line});
    } else if (key.sym == SDLK_PAGEUP || key.sym == SDLK_PAGEDOWN) {
        console->scroll = SDL_max(console->scroll + (key.sym == SDLK_PAGEUP ? 6 : -6), 0);
    } else if (control && key.sym == SDLK_v) {
        char *pasted = SDL_GetClipboardText();
        type_text(console, pasted);
        SDL_free(pasted);
    } else {
        line_editor_press(&console->editor, key.sym, control);
    }
}

bool dock_type(Dock *dock, Devices *devices, const SDL_Event *event) {
    ConsolePanel *console = &dock->console;
    if (event->type == SDL_TEXTEDITING_EXT) {
        console_panel_compose(console, console->is_open ? event->editExt.text : "");
        SDL_free(event->editExt.text);
        return true;
    }
    if (!console->is_open)
        return false;
    switch (event->type) {
    case SDL_KEYDOWN: press_key(dock, devices, event->key.keysym); return true;
    case SDL_TEXTEDITING: console_panel_compose(console, event->edit.text); return true;
    case SDL_TEXTINPUT:
        console_panel_compose(console, "");
        if (!dock->drops_text)
            type_text(console, event->text.text);
        dock->drops_text = false;
        return true;
    default: return false;
    }
}

void dock_direct_typing(Dock *dock) {
    bool is_open = dock->console.is_open, is_active = SDL_IsTextInputActive();
    dock->drops_text = false;
    if (is_open && !is_active)
        SDL_StartTextInput();
    else if (!is_open && is_active && !SDL_HasEvent(SDL_KEYDOWN)) /* which may open it again */
        SDL_StopTextInput();
    SDL_Window *window = SDL_GetKeyboardFocus();
    if (!is_open || !window)
        return;
    int height;
    SDL_GetWindowSize(window, NULL, &height);
    double scale = (double)height / CANVAS_HEIGHT;
    Rect caret = dock->console.caret;
    SDL_Rect place = {(int)(caret.x * scale), (int)(caret.y * scale), 1,
                      (int)(caret.height * scale)};
    if (!SDL_RectEquals(&place, &dock->told_caret))
        SDL_SetTextInputRect(&place);
    dock->told_caret = place;
}
