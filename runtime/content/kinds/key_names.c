#include "content/kinds/key_names.h"
#include <SDL_gamecontroller.h>
#include <SDL_keyboard.h>
#include <SDL_mouse.h>

static const Binding buttons[] = {
    {DEVICE_KEY, SDL_SCANCODE_RETURN, 1, "Enter"},
    /* SDL renames these when a window opens, each system in its own way. */
    {DEVICE_KEY, SDL_SCANCODE_APPLICATION, 1, "Application"},
    {DEVICE_KEY, SDL_SCANCODE_LALT, 1, "Left Alt"},
    {DEVICE_KEY, SDL_SCANCODE_RALT, 1, "Right Alt"},
    {DEVICE_KEY, SDL_SCANCODE_LGUI, 1, "Left GUI"},
    {DEVICE_KEY, SDL_SCANCODE_RGUI, 1, "Right GUI"},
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

enum { CANDIDATE_COUNT = COUNT_OF(buttons) + SDL_SCANCODE_RSHIFT + 1 };

/* The buttons above, then the other keys of a full keyboard. Any other scancode has no label. */
static Binding candidate(int index) {
    if (index < COUNT_OF(buttons))
        return buttons[index];
    int code = index - COUNT_OF(buttons);
    bool is_key = code <= SDL_SCANCODE_F24 || code >= SDL_SCANCODE_LCTRL;
    bool is_above =
        code == SDL_SCANCODE_APPLICATION || code == SDL_SCANCODE_LALT || code == SDL_SCANCODE_LGUI;
    return (Binding){DEVICE_KEY, code, 1, is_key && !is_above ? SDL_GetScancodeName(code) : ""};
}

static bool is_reserved(Binding binding) {
    return binding.device == DEVICE_KEY &&
           (binding.code == SDL_SCANCODE_GRAVE ||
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
            node_fail(node, "\"%s\" is reserved; F1 to F12 and ` work the runtime's own tools",
                      name);
        *(Binding *)binding = found;
        return;
    }
    report_unknown(node, name);
}

bool control_has_escape(const Control *control) {
    for (int i = 0; i < control->binding_count; i++)
        if (control->bindings[i].device == DEVICE_KEY &&
            control->bindings[i].code == SDL_SCANCODE_ESCAPE)
            return true;
    return false;
}
