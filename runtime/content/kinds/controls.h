/* Controls: content/input.json. Loading turns each key's name into SDL's number for it, which
   view/ matches with what the devices send. */
#pragma once
#include "base/names.h"
#include <stdbool.h>

enum { MOST_ACTIONS = 64, MOST_AXES = 8 };

typedef enum { DEVICE_KEY, DEVICE_MOUSE, DEVICE_PAD_BUTTON, DEVICE_PAD_AXIS } Device;

/* `code` is SDL's number for it: a scancode, a mouse button, a controller's button or axis. */
typedef struct {
    Device device;
    int code;
    double scale;      /* for an axis, what it adds when fully pressed: 1 or -1 */
    const char *label; /* as the controls card shows it: "W", "Left mouse", "Pad A" */
} Binding;

typedef struct {
    Name name;
    const Binding *bindings;
    int binding_count;
} Control;

typedef struct {
    const Control *actions, *axes; /* each sorted by name; the simulation uses these indices */
    int action_count, axis_count;
    Control switch_view;      /* between first and third person; never reaches the simulation */
    double mouse_sensitivity; /* degrees for each count */
    double stick_speed;       /* degrees a second, at full tilt of the right stick */
    double dead_zone;
    bool invert_pitch;
} Controls;

/* Whether Escape is one of its buttons. */
bool control_has_escape(const Control *control);

/* Each gives the index, or -1. */
int controls_find_action(const Controls *controls, Name name);
int controls_find_axis(const Controls *controls, Name name);
