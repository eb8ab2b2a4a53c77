/* What the player's own keyboard layout has on a key. Keys are bound by their place, and named in
   content as on a US keyboard. */
#pragma once
#include "script/presentation/presentation.h"

/* The key's character, as a capital. False for a key that types none, whose usual name is right. */
bool key_label(int scancode, char label[KEY_LABEL_SIZE]);

/* Returns `label`, or words for the key's place. */
const char *console_key_label(char label[KEY_LABEL_SIZE]);
