#include "tools/panels/dock.h"

#define ORBIT_DEGREES_PER_UNIT 0.3
#define ARM_PER_NOTCH 1.2
#define LEAST_STRETCH (-0.5)
#define MOST_STRETCH 15.0
#define LEAST_DRAG 4.0 /* a click may slip this far */

enum { ROWS_PER_NOTCH = 3 };

typedef struct {
    SDL_Scancode key;
    const char *name;
    Tool tool;
    int64_t amount, shifted_amount;
    bool repeats;
    bool is_the_games; /* while play is live */
    Tool shifted_tool; /* if it is another */
} ToolKey;

static const ToolKey KEYS[] = {
    {SDL_SCANCODE_F2, "F2", .tool = TOOL_INSPECTOR},
    {SDL_SCANCODE_F4, "F4", TOOL_SLOWER, 1, -1, .repeats = false},
    {SDL_SCANCODE_F5, "F5", .tool = TOOL_PAUSE, .shifted_tool = TOOL_RESTART},
    {SDL_SCANCODE_F6, "F6", TOOL_STEP, -1, -TICK_RATE, .repeats = true},
    {SDL_SCANCODE_F7, "F7", TOOL_STEP, 1, TICK_RATE, .repeats = true},
    {SDL_SCANCODE_F8, "F8", .tool = TOOL_LOOP},
    {SDL_SCANCODE_F9, "F9", .tool = TOOL_WRITE_TEST},
    {SDL_SCANCODE_F10, "F10", .tool = TOOL_OTHER_WAY},
    {SDL_SCANCODE_F12, "F12", TOOL_NEXT_ACTOR, 1, -1, .repeats = true},
    {CONSOLE_KEY, "`", .tool = TOOL_CONSOLE},
    {SDL_SCANCODE_LEFT, "Left", TOOL_STEP, -1, -TICK_RATE, true, .is_the_games = true},
    {SDL_SCANCODE_RIGHT, "Right", TOOL_STEP, 1, TICK_RATE, true, .is_the_games = true},
    {SDL_SCANCODE_UP, "Up", TOOL_SEEK_MARK, -1, -1, true, .is_the_games = true},
    {SDL_SCANCODE_DOWN, "Down", TOOL_SEEK_MARK, 1, 1, true, .is_the_games = true},
    {SDL_SCANCODE_HOME, "Home", TOOL_SEEK, 0, 0, false, .is_the_games = true},
    {SDL_SCANCODE_END, "End", TOOL_SEEK, INT32_MAX, INT32_MAX, false, .is_the_games = true},
    {SDL_SCANCODE_PAGEUP, "PgUp", TOOL_NEXT_TEST, -1, -1, false, .is_the_games = true},
    {SDL_SCANCODE_PAGEDOWN, "PgDn", TOOL_NEXT_TEST, 1, 1, false, .is_the_games = true},
};

const char *tool_key_name(Tool tool, int amount) {
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i].tool == tool && KEYS[i].amount == amount)
            return KEYS[i].name;
    return "";
}

static bool refuse_tool_key(void *view, Devices *devices, SDL_Window *window,
                            const SDL_Event *event) {
    (void)devices, (void)window;
    for (int i = 0; i < COUNT_OF(KEYS) && event->type == SDL_KEYDOWN && !event->key.repeat; i++) {
        bool restarts = KEYS[i].shifted_tool == TOOL_RESTART && event->key.keysym.mod & KMOD_SHIFT;
        if (KEYS[i].key == event->key.keysym.scancode && !KEYS[i].is_the_games)
            view_log(view, restarts ? "A network game restarts only when its host starts it again."
                                    : TOOLS_ARE_OFF);
    }
    return false;
}

ViewPlugin dock_absent_plugin(View *view) {
    return (ViewPlugin){view, .handle = refuse_tool_key};
}

/* Of several places to scrub to in one frame, only the last is worth the journey. */
static void ask(Dock *dock, Devices *devices, ToolRequest request) {
    ToolRequests *requests = &dock->requests;
    if (requests->count && requests->items[requests->count - 1].tool == TOOL_SCRUB)
        requests->count -= request.tool == TOOL_SCRUB || request.tool == TOOL_SEEK;
    if (request.tool == TOOL_CONSOLE)
        dock_open_console(dock, devices, !dock->console.is_open);
    else if (request.tool != TOOL_NONE)
        list_push(requests, request);
    /* The keys that follow in this frame are the tools' already. */
    if (request.tool == TOOL_PAUSE || request.tool == TOOL_STEP)
        dock->hero_listens = false;
}

static bool press_tool_key(Dock *dock, Devices *devices, const SDL_KeyboardEvent *event) {
    bool shifted = event->keysym.mod & KMOD_SHIFT, types = dock->console.is_open;
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        const ToolKey *key = &KEYS[i];
        if (key->key != event->keysym.scancode ||
            (key->is_the_games && (dock->hero_listens || types)))
            continue;
        if (key->tool == TOOL_CONSOLE)
            return dock_press_console_key(dock, devices, event);
        Tool tool = shifted && key->shifted_tool ? key->shifted_tool : key->tool;
        if (key->repeats || !event->repeat)
            ask(dock, devices,
                (ToolRequest){.tool = tool, shifted ? key->shifted_amount : key->amount});
        return true;
    }
    return false;
}

static bool has_time(const Spot *spot) {
    return spot->kind == SPOT_BAR || spot->kind == SPOT_LANES;
}

static bool press_button(Dock *dock, Devices *devices) {
    Point pointer = dock->widgets.pointer;
    const Spot *spot = widgets_spot_at(&dock->widgets, pointer);
    if (!spot && dock->hero_listens && !dock->console.is_open)
        return false;
    dock->dragged = spot ? *spot : (Spot){.kind = SPOT_ACTOR};
    dock->drag_start = pointer;
    dock->is_dragging = true;
    dock->has_moved = false;
    dock->marks_loop = SDL_GetModState() & KMOD_SHIFT;
    dock->clicks_problem ^= spot && spot->kind == SPOT_PROBLEM;
    if (spot && spot->kind == SPOT_BUTTON)
        ask(dock, devices, spot->request);
    else if (spot && has_time(spot))
        ask(dock, devices,
            (ToolRequest){.tool = dock->marks_loop ? TOOL_LOOP_FROM : TOOL_SCRUB,
                          spot_tick(spot, pointer.x)});
    return true;
}

static void turn_orbit(Orbit *orbit, double yaw, double pitch) {
    orbit->yaw += yaw;
    orbit->pitch = clamp(orbit->pitch + pitch, -MOST_PITCH, MOST_PITCH);
}

static void drag(Dock *dock, Devices *devices, Point from) {
    Point to = dock->widgets.pointer, start = dock->drag_start;
    dock->has_moved |= fabs(to.x - start.x) + fabs(to.y - start.y) > LEAST_DRAG;
    if (has_time(&dock->dragged)) {
        ask(dock, devices, (ToolRequest){.tool = TOOL_SCRUB, spot_tick(&dock->dragged, to.x)});
    } else if (dock->dragged.kind == SPOT_ACTOR && !dock->hero_listens) {
        turn_orbit(&dock->orbit, (to.x - from.x) * ORBIT_DEGREES_PER_UNIT,
                   (from.y - to.y) * ORBIT_DEGREES_PER_UNIT);
    }
}

static void release_button(Dock *dock, Devices *devices) {
    const Spot *spot = &dock->dragged;
    dock->is_dragging = false;
    if (has_time(spot)) {
        ask(dock, devices,
            (ToolRequest){.tool = TOOL_SEEK, spot_tick(spot, dock->widgets.pointer.x)});
        if (dock->marks_loop && dock->has_moved)
            ask(dock, devices, (ToolRequest){.tool = TOOL_LOOP});
    } else if (spot->kind == SPOT_ACTOR && !dock->has_moved) {
        ask(dock, devices, spot->request);
    }
}

static void turn_wheel(Dock *dock, Devices *devices, int notches) {
    const Spot *spot = widgets_spot_at(&dock->widgets, dock->widgets.pointer);
    if (notches == 0)
        return;
    if (!spot || spot->kind == SPOT_ACTOR)
        dock->orbit.stretch =
            dock->hero_listens ? 0
                               : clamp((1 + dock->orbit.stretch) * pow(ARM_PER_NOTCH, -notches) - 1,
                                       LEAST_STRETCH, MOST_STRETCH);
    else if (spot->kind == SPOT_FIELDS)
        dock->field_scroll -= notches * ROWS_PER_NOTCH;
    else if (spot->kind == SPOT_CONSOLE)
        dock->console.scroll = SDL_max(dock->console.scroll + notches * ROWS_PER_NOTCH, 0);
    else if (spot->kind == SPOT_LANES)
        ask(dock, devices, (ToolRequest){.tool = TOOL_ZOOM, notches > 0 ? 1 : -1});
    else if (spot->kind == SPOT_BAR)
        ask(dock, devices, (ToolRequest){.tool = TOOL_STEP, -notches});
}

static void move_pointer(Dock *dock, SDL_Window *window, int x, int y) {
    int height;
    SDL_GetWindowSize(window, NULL, &height);
    double scale = (double)CANVAS_HEIGHT / height;
    dock->widgets.pointer = (Point){x * scale, y * scale};
    dock->widgets.has_pointer = true;
}

static bool handle_pointer(Dock *dock, Devices *devices, SDL_Window *window,
                           const SDL_Event *event) {
    Point before = dock->widgets.pointer;
    switch (event->type) {
    case SDL_MOUSEMOTION:
        move_pointer(dock, window, event->motion.x, event->motion.y);
        if (dock->is_dragging)
            drag(dock, devices, before);
        return dock->is_dragging;
    case SDL_MOUSEBUTTONDOWN:
        move_pointer(dock, window, event->button.x, event->button.y);
        return dock->is_dragging || press_button(dock, devices);
    case SDL_MOUSEBUTTONUP:
        if (!dock->is_dragging)
            return false;
        release_button(dock, devices);
        return true;
    case SDL_MOUSEWHEEL: turn_wheel(dock, devices, event->wheel.y); return true;
    case SDL_WINDOWEVENT:
        dock->widgets.has_pointer &= event->window.event != SDL_WINDOWEVENT_LEAVE;
        return false;
    default: return false;
    }
}

bool dock_handle(void *context, Devices *devices, SDL_Window *window, const SDL_Event *event) {
    Dock *dock = context;
    if (!dock->has_tools)
        return false;
    if (event->type == SDL_KEYDOWN) {
        dock->drops_text = false;
        if (press_tool_key(dock, devices, &event->key))
            return true;
    }
    if (dock_type(dock, devices, event))
        return true;
    return !devices->has_mouse && handle_pointer(dock, devices, window, event);
}

void dock_share_devices(Dock *dock, Devices *devices) {
    const ToolFrame *tools = dock->tools;
    bool is_live = !tools || tools->mode == PLAY_LIVE;
    bool wants_mouse = !is_live || (tools && dock->console.is_open);
    if (is_live && !dock->hero_listens)
        dock->orbit = (Orbit){0};
    dock->hero_listens = is_live;
    dock->has_tools = tools != NULL;
    dock->inspects = tools && tools->inspected;
    if (wants_mouse) {
        devices_free_mouse(devices);
        dock->lent_mouse = true;
    } else if (dock->lent_mouse) {
        /* After a fix, the person is still in their editor. */
        devices->has_mouse = SDL_GetKeyboardFocus() != NULL;
        dock->lent_mouse = dock->is_dragging = false;
    }
    if (!is_live) {
        turn_orbit(&dock->orbit, devices->yaw, devices->pitch);
        devices->yaw = devices->pitch = 0;
    }
    dock->widgets.has_pointer &= !devices->has_mouse;
}
