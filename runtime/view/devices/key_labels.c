#include "view/devices/key_labels.h"
#include <SDL.h>
#include <utf8proc.h>

bool key_label(int scancode, char label[KEY_LABEL_SIZE]) {
    SDL_Keycode character = SDL_GetKeyFromScancode((SDL_Scancode)scancode);
    if (character <= ' ' || character == SDLK_DELETE || !utf8proc_codepoint_valid(character))
        return false;
    label[utf8proc_encode_char(utf8proc_toupper(character), (utf8proc_uint8_t *)label)] = 0;
    return true;
}

/* SDL knows no character for a dead key, such as the German ^. */
const char *console_key_label(char label[KEY_LABEL_SIZE]) {
    return key_label(SDL_SCANCODE_GRAVE, label) ? label : "Left of 1";
}
