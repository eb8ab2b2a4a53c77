/* The names of keys, buttons and sticks in input.json. */
#pragma once
#include "content/kinds/controls.h"
#include "content/schema/fields.h"

/* A FIELD_CUSTOM's `read`, for a Binding: anything that is pressed. Its scale is 1. */
void binding_read_button(const Node *node, void *binding);

/* The choices of an axis's "stick", ending with NULL. */
extern const char *const binding_stick_names[];

/* The stick's whole axis, scaled so that a push in the chosen direction is positive. */
Binding binding_for_stick(int choice);
