#include "content/kinds/key_names.h"
#include "content/kinds/readers.h"

enum { MOST_BINDINGS = 16 }; /* in one list */

static const ContentField button_field = {
    .type = FIELD_CUSTOM, .read = binding_read_button, .form = "button", .schema = NAME_SCHEMA};

/* The rest of a row for a list of buttons. */
#define BUTTONS .item = &button_field, .item_size = sizeof(Binding), .most = MOST_BINDINGS

/* An axis as it is written, before its three parts are joined. */
typedef struct {
    const Binding *positive, *negative;
    int positive_count, negative_count, stick;
} AxisParts;

static const ContentField axis_fields[] = {
    {"positive", FIELD_LIST, offsetof(AxisParts, positive), offsetof(AxisParts, positive_count),
     BUTTONS, .fallback = "[]", .doc = "Each adds 1 while it is held."},
    {"negative", FIELD_LIST, offsetof(AxisParts, negative), offsetof(AxisParts, negative_count),
     BUTTONS, .fallback = "[]", .doc = "Each adds -1 while it is held."},
    {"stick", FIELD_CHOICE, offsetof(AxisParts, stick), .choices = binding_stick_names,
     .doc = "The push of the stick that gives 1; the opposite push gives -1."},
    {0}};
static const Record axis_record = {.size = sizeof(AxisParts), .fields = axis_fields};

static void read_axis(const Node *node, void *target) {
    AxisParts parts = {.stick = -1};
    record_read(node, &axis_record, &parts);
    Binding *bindings =
        node_alloc(node, parts.positive_count + parts.negative_count + 1, sizeof *bindings);
    int count = 0;
    for (int i = 0; i < parts.positive_count; i++)
        bindings[count++] = parts.positive[i];
    for (int i = 0; i < parts.negative_count; i++) {
        bindings[count] = parts.negative[i];
        bindings[count++].scale = -1;
    }
    if (parts.stick >= 0)
        bindings[count++] = binding_for_stick(parts.stick);
    Control *axis = target;
    axis->bindings = bindings;
    axis->binding_count = count;
}

static const ContentField action_field = {.type = FIELD_LIST,
                                          .offset = offsetof(Control, bindings),
                                          .count_offset = offsetof(Control, binding_count),
                                          BUTTONS};
static const ContentField axis_field = {
    .type = FIELD_CUSTOM, .read = read_axis, .record = &axis_record};

static const ContentField input_fields[] = {
    {"actions", FIELD_MAP, offsetof(Controls, actions), offsetof(Controls, action_count),
     .item = &action_field, .item_size = sizeof(Control), .most = MOST_ACTIONS, .fallback = "{}",
     .doc = "The actions that scripts ask `actor.input` about. One with an empty list can still "
            "be pressed by a brain or a test."},
    {"axes", FIELD_MAP, offsetof(Controls, axes), offsetof(Controls, axis_count),
     .item = &axis_field, .item_size = sizeof(Control), .most = MOST_AXES, .fallback = "{}",
     .doc = "The axes, each from -1 to 1."},
    {"switch_view", FIELD_LIST, offsetof(Controls, switch_view.bindings),
     offsetof(Controls, switch_view.binding_count), BUTTONS, .fallback = "[\"V\"]",
     .doc = "Switches between first and third person."},
    {"mouse_sensitivity", FIELD_NUMBER, offsetof(Controls, mouse_sensitivity), .fallback = "0.1",
     .most = 10, .doc = "Degrees of aim for each count of the mouse."},
    {"stick_speed", FIELD_NUMBER, offsetof(Controls, stick_speed), .fallback = "200", .most = 3600,
     .doc = "Degrees of aim a second, at full tilt of the right stick."},
    {"dead_zone", FIELD_NUMBER, offsetof(Controls, dead_zone), .fallback = "0.2", .most = 0.9,
     .doc = "The share of a stick's travel that is ignored."},
    {"invert_pitch", FIELD_BOOL, offsetof(Controls, invert_pitch), .fallback = "false",
     .doc = "Whether pushing forward looks down."},
    {0}};

static void finish_input(const Node *node, void *item, bool sound) {
    (void)sound;
    Controls *controls = item;
    controls->switch_view.name = node_intern(node, "switch_view");
    content_sort(controls->actions, controls->action_count, sizeof(Control));
    content_sort(controls->axes, controls->axis_count, sizeof(Control));
}

static const Record input_record = {
    .size = sizeof(Controls), .fields = input_fields, .finish = finish_input};

const ContentKind input_kind = {
    .path = "input.json",
    .noun = "input",
    .record = &input_record,
    .doc = "Binds keys, the mouse and a gamepad to the names that scripts use. The mouse and the "
           "right stick turn the aim. [Button names](../guides/content.md#buttons) are listed in "
           "the guide."};

static int find_control(const Control *controls, int count, Name name) {
    for (int i = 0; i < count; i++)
        if (controls[i].name == name)
            return i;
    return -1;
}

int controls_find_action(const Controls *controls, Name name) {
    return find_control(controls->actions, controls->action_count, name);
}

int controls_find_axis(const Controls *controls, Name name) {
    return find_control(controls->axes, controls->axis_count, name);
}

void controls_read_action(const Node *node, void *index) {
    Name name = NULL;
    if (!field_read(node, &(ContentField){.type = FIELD_NAME, .required = true}, &name))
        return;
    const Controls *controls = &node->loader->content->controls;
    *(int *)index = controls_find_action(controls, name);
    /* Without `actions`, input.json could not be read, and has been reported. */
    if (*(int *)index >= 0 || !controls->actions)
        return;
    Suggestion suggestion = {.wanted = name};
    content_offer_names(controls->actions, controls->action_count, sizeof(Control), &suggestion);
    node_fail(node, "no action \"%s\" in content/input.json%s", name, suggestion_text(&suggestion));
}
