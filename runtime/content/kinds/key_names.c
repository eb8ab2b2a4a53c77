/* Only SDL's numbers are used here, and none of its functions. */
#include "content/kinds/key_names.h"
#include <SDL_gamecontroller.h>
#include <SDL_mouse.h>
#include <SDL_scancode.h>

static const Binding buttons[] = {
    {DEVICE_KEY, SDL_SCANCODE_RETURN, 1, "Enter"},
    {DEVICE_MOUSE, SDL_BUTTON_LEFT, 1, "Left mouse"},
    {DEVICE_MOUSE, SDL_BUTTON_RIGHT, 1, "Right mouse"},
    {DEVICE_MOUSE, SDL_BUTTON_MIDDLE, 1, "Middle mouse"},
    {DEVICE_MOUSE, SDL_BUTTON_X1, 1, "Mouse 4"},
    {DEVICE_MOUSE, SDL_BUTTON_X2, 1, "Mouse 5"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_A, 1, "Pad A"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_B, 1, "Pad B"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_X, 1, "Pad X"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_Y, 1, "Pad Y"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, 1, "Pad LB"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, 1, "Pad RB"},
    {DEVICE_PAD_AXIS, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1, "Pad LT"},
    {DEVICE_PAD_AXIS, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1, "Pad RT"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_LEFTSTICK, 1, "Pad LS"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_RIGHTSTICK, 1, "Pad RS"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_UP, 1, "Pad Up"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1, "Pad Down"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1, "Pad Left"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1, "Pad Right"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_BACK, 1, "Pad Back"},
    {DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_START, 1, "Pad Start"},
};

/* SDL's names for the keys of a full keyboard, by scancode. Asking SDL would load it, and some
   seventy libraries with it, in a run that opens no window. */
/* clang-format off */
static const char *const key_names[] = {
    [SDL_SCANCODE_A] =
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S",
    "T", "U", "V", "W", "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "Return",
    "Escape", "Backspace", "Tab", "Space", "-", "=", "[", "]", "\\", "#", ";", "'", "`", ",", ".",
    "/", "CapsLock", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End", "PageDown",
    "Right", "Left", "Down", "Up", "Numlock", "Keypad /", "Keypad *", "Keypad -", "Keypad +",
    "Keypad Enter", "Keypad 1", "Keypad 2", "Keypad 3", "Keypad 4", "Keypad 5", "Keypad 6",
    "Keypad 7", "Keypad 8", "Keypad 9", "Keypad 0", "Keypad .",
    [SDL_SCANCODE_APPLICATION] =
    "Application", "Power", "Keypad =", "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20",
    "F21", "F22", "F23", "F24",
    [SDL_SCANCODE_LCTRL] =
    "Left Ctrl", "Left Shift", "Left Alt", "Left GUI", "Right Ctrl", "Right Shift", "Right Alt",
    "Right GUI",
};
/* clang-format on */

const char *const binding_stick_names[] = {"Left stick up", "Left stick down", "Left stick right",
                                           "Left stick left", NULL};

Binding binding_for_stick(int choice) {
    /* In the order of the names. SDL's Y grows downward. */
    static const Binding sticks[] = {
        {DEVICE_PAD_AXIS, SDL_CONTROLLER_AXIS_LEFTY, -1, "Left stick"},
        {DEVICE_PAD_AXIS, SDL_CONTROLLER_AXIS_LEFTY, 1, "Left stick"},
        {DEVICE_PAD_AXIS, SDL_CONTROLLER_AXIS_LEFTX, 1, "Left stick"},
        {DEVICE_PAD_AXIS, SDL_CONTROLLER_AXIS_LEFTX, -1, "Left stick"},
    };
    return sticks[choice];
}

enum { CANDIDATE_COUNT = COUNT_OF(buttons) + COUNT_OF(key_names) };

/* The buttons above, then every key. A scancode that is no key has an empty label. */
static Binding candidate(int index) {
    if (index < COUNT_OF(buttons))
        return buttons[index];
    int code = index - COUNT_OF(buttons);
    return (Binding){DEVICE_KEY, code, 1, key_names[code] ? key_names[code] : ""};
}

static bool is_reserved(Binding binding) {
    return binding.device == DEVICE_KEY &&
           (binding.code == SDL_SCANCODE_ESCAPE || binding.code == SDL_SCANCODE_GRAVE ||
            (binding.code >= SDL_SCANCODE_F1 && binding.code <= SDL_SCANCODE_F12));
}

static void report_unknown(const Node *node, const char *name) {
    Suggestion suggestion = {.wanted = name};
    for (int i = 0; i < CANDIDATE_COUNT && !node_is_muted(node); i++)
        if (candidate(i).label[0] && !is_reserved(candidate(i)))
            suggestion_offer(&suggestion, candidate(i).label);
    const char *hint = suggestion_text(&suggestion);
    node_fail(node, "no key or button \"%s\"%s", name,
              hint[0] ? hint
                      : "; names are like \"W\", \"Left Shift\", \"Left mouse\" and \"Pad A\"");
}

void binding_read_button(const Node *node, void *binding) {
    const char *name = cJSON_GetStringValue(node->json);
    if (!name || !name[0]) {
        node_expected(node, "the name of a key or button in double quotes");
        return;
    }
    for (int i = 0; i < CANDIDATE_COUNT; i++) {
        Binding found = candidate(i);
        if (!text_same_letters(found.label, name))
            continue;
        if (is_reserved(found))
            node_fail(node,
                      "\"%s\" is reserved; F1 to F12, Escape and ` work the runtime's own tools",
                      name);
        *(Binding *)binding = found;
        return;
    }
    report_unknown(node, name);
}
