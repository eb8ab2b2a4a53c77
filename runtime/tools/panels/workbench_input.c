#include "tools/panels/workbench.h"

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
} ToolKey;

static const ToolKey KEYS[] = {
    {SDL_SCANCODE_F2, "F2", .tool = TOOL_INSPECTOR},
    {SDL_SCANCODE_F4, "F4", TOOL_SLOWER, 1, -1, .repeats = false},
    {SDL_SCANCODE_F5, "F5", .tool = TOOL_PAUSE},
    {SDL_SCANCODE_F6, "F6", TOOL_STEP, -1, -TICK_RATE, .repeats = true},
    {SDL_SCANCODE_F7, "F7", TOOL_STEP, 1, TICK_RATE, .repeats = true},
    {SDL_SCANCODE_F8, "F8", .tool = TOOL_LOOP},
    {SDL_SCANCODE_F9, "F9", .tool = TOOL_WRITE_TEST},
    {SDL_SCANCODE_F10, "F10", .tool = TOOL_OTHER_WAY},
    {SDL_SCANCODE_F12, "F12", TOOL_NEXT_ACTOR, 1, -1, .repeats = true},
    {SDL_SCANCODE_GRAVE, "`", .tool = TOOL_CONSOLE},
    {SDL_SCANCODE_LEFT, "Left", TOOL_STEP, -1, -TICK_RATE, true, true},
    {SDL_SCANCODE_RIGHT, "Right", TOOL_STEP, 1, TICK_RATE, true, true},
    {SDL_SCANCODE_UP, "Up", TOOL_SEEK_MARK, -1, -1, true, true},
    {SDL_SCANCODE_DOWN, "Down", TOOL_SEEK_MARK, 1, 1, true, true},
    {SDL_SCANCODE_HOME, "Home", TOOL_SEEK, 0, 0, false, true},
    {SDL_SCANCODE_END, "End", TOOL_SEEK, INT32_MAX, INT32_MAX, false, true},
    {SDL_SCANCODE_PAGEUP, "PgUp", TOOL_NEXT_TEST, -1, -1, false, true},
    {SDL_SCANCODE_PAGEDOWN, "PgDn", TOOL_NEXT_TEST, 1, 1, false, true},
};

const char *tool_key_name(Tool tool, int amount) {
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i].tool == tool && KEYS[i].amount == amount)
            return KEYS[i].name;
    return "";
}

bool workbench_is_tool_key(SDL_Scancode key) {
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i].key == key)
            return !KEYS[i].is_the_games;
    return false;
}

static void open_console(Workbench *bench, Devices *devices, bool is_open) {
    bench->console.is_open = is_open;
    list_push(&bench->requests, (ToolRequest){.tool = TOOL_CONSOLE, is_open});
    if (is_open) {
        devices_release_keys(devices);
        SDL_StartTextInput();
    } else {
        SDL_StopTextInput();
    }
}

/* Of several places to scrub to in one frame, only the last is worth the journey. */
static void ask(Workbench *bench, Devices *devices, ToolRequest request) {
    ToolRequests *requests = &bench->requests;
    if (requests->count && requests->items[requests->count - 1].tool == TOOL_SCRUB)
        requests->count -= request.tool == TOOL_SCRUB || request.tool == TOOL_SEEK;
    if (request.tool == TOOL_CONSOLE)
        open_console(bench, devices, !bench->console.is_open);
    else if (request.tool != TOOL_NONE)
        list_push(requests, request);
    /* The keys that follow in this frame are the tools' already. */
    if (request.tool == TOOL_PAUSE || request.tool == TOOL_STEP)
        bench->hero_listens = false;
}

static bool press_tool_key(Workbench *bench, Devices *devices, const SDL_KeyboardEvent *event) {
    bool shifted = event->keysym.mod & KMOD_SHIFT, types = bench->console.is_open;
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        const ToolKey *key = &KEYS[i];
        if (key->key != event->keysym.scancode ||
            (key->is_the_games && (bench->hero_listens || types)))
            continue;
        /* Shift and the backquote is the ~ of ~=. */
        if (key->tool == TOOL_CONSOLE && types && shifted)
            return false;
        if (key->repeats || !event->repeat)
            ask(bench, devices,
                (ToolRequest){.tool = key->tool, shifted ? key->shifted_amount : key->amount});
        return true;
    }
    return false;
}

static void type_text(ConsolePanel *console, const char *text) {
    if (line_editor_insert(&console->editor, text))
        return;
    char *refusal = text_format("a line holds at most %d bytes", MOST_TYPED_BYTES);
    console_panel_add(console, VOICE_ERROR, refusal);
    free(refusal);
}

static void press_console_key(Workbench *bench, Devices *devices, SDL_Keysym key) {
    ConsolePanel *console = &bench->console;
    bool control = key.mod & KMOD_CTRL;
    if (key.scancode == SDL_SCANCODE_ESCAPE) {
        open_console(bench, devices, false);
    } else if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) {
        char *line = line_editor_enter(&console->editor);
        if (line)
            list_push(&bench->requests, (ToolRequest){.tool = TOOL_RUN_LINE, .text = line});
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

static bool has_time(const Spot *spot) {
    return spot->kind == SPOT_BAR || spot->kind == SPOT_LANES;
}

static bool press_button(Workbench *bench, Devices *devices) {
    Point pointer = bench->widgets.pointer;
    const Spot *spot = widgets_spot_at(&bench->widgets, pointer);
    if (!spot && bench->hero_listens && !bench->console.is_open)
        return false;
    bench->dragged = spot ? *spot : (Spot){.kind = SPOT_ACTOR};
    bench->drag_start = pointer;
    bench->is_dragging = true;
    bench->has_moved = false;
    bench->marks_loop = SDL_GetModState() & KMOD_SHIFT;
    bench->clicks_problem ^= spot && spot->kind == SPOT_PROBLEM;
    if (spot && spot->kind == SPOT_BUTTON)
        ask(bench, devices, spot->request);
    else if (spot && has_time(spot))
        ask(bench, devices,
            (ToolRequest){.tool = bench->marks_loop ? TOOL_LOOP_FROM : TOOL_SCRUB,
                          spot_tick(spot, pointer.x)});
    return true;
}

static void turn_orbit(Orbit *orbit, double yaw, double pitch) {
    orbit->yaw += yaw;
    orbit->pitch = clamp(orbit->pitch + pitch, -MOST_PITCH, MOST_PITCH);
}

static void drag(Workbench *bench, Devices *devices, Point from) {
    Point to = bench->widgets.pointer, start = bench->drag_start;
    bench->has_moved |= fabs(to.x - start.x) + fabs(to.y - start.y) > LEAST_DRAG;
    if (has_time(&bench->dragged)) {
        ask(bench, devices, (ToolRequest){.tool = TOOL_SCRUB, spot_tick(&bench->dragged, to.x)});
    } else if (bench->dragged.kind == SPOT_ACTOR && !bench->hero_listens) {
        turn_orbit(&bench->orbit, (to.x - from.x) * ORBIT_DEGREES_PER_UNIT,
                   (from.y - to.y) * ORBIT_DEGREES_PER_UNIT);
    }
}

static void release_button(Workbench *bench, Devices *devices) {
    const Spot *spot = &bench->dragged;
    bench->is_dragging = false;
    if (has_time(spot)) {
        ask(bench, devices,
            (ToolRequest){.tool = TOOL_SEEK, spot_tick(spot, bench->widgets.pointer.x)});
        if (bench->marks_loop && bench->has_moved)
            ask(bench, devices, (ToolRequest){.tool = TOOL_LOOP});
    } else if (spot->kind == SPOT_ACTOR && !bench->has_moved) {
        ask(bench, devices, spot->request);
    }
}

static void turn_wheel(Workbench *bench, Devices *devices, int notches) {
    const Spot *spot = widgets_spot_at(&bench->widgets, bench->widgets.pointer);
    if (notches == 0)
        return;
    if (!spot || spot->kind == SPOT_ACTOR)
        bench->orbit.stretch =
            bench->hero_listens
                ? 0
                : clamp((1 + bench->orbit.stretch) * pow(ARM_PER_NOTCH, -notches) - 1,
                        LEAST_STRETCH, MOST_STRETCH);
    else if (spot->kind == SPOT_FIELDS)
        bench->field_scroll -= notches * ROWS_PER_NOTCH;
    else if (spot->kind == SPOT_CONSOLE)
        bench->console.scroll = SDL_max(bench->console.scroll + notches * ROWS_PER_NOTCH, 0);
    else if (spot->kind == SPOT_LANES)
        ask(bench, devices, (ToolRequest){.tool = TOOL_ZOOM, notches > 0 ? 1 : -1});
    else if (spot->kind == SPOT_BAR)
        ask(bench, devices, (ToolRequest){.tool = TOOL_STEP, -notches});
}

static void move_pointer(Workbench *bench, SDL_Window *window, int x, int y) {
    int height;
    SDL_GetWindowSize(window, NULL, &height);
    double scale = (double)CANVAS_HEIGHT / height;
    bench->widgets.pointer = (Point){x * scale, y * scale};
    bench->widgets.has_pointer = true;
}

static bool handle_pointer(Workbench *bench, Devices *devices, SDL_Window *window,
                           const SDL_Event *event) {
    Point before = bench->widgets.pointer;
    switch (event->type) {
    case SDL_MOUSEMOTION:
        move_pointer(bench, window, event->motion.x, event->motion.y);
        if (bench->is_dragging)
            drag(bench, devices, before);
        return true;
    case SDL_MOUSEBUTTONDOWN:
        move_pointer(bench, window, event->button.x, event->button.y);
        return bench->is_dragging || press_button(bench, devices);
    case SDL_MOUSEBUTTONUP:
        if (bench->is_dragging)
            release_button(bench, devices);
        return true;
    case SDL_MOUSEWHEEL: turn_wheel(bench, devices, event->wheel.y); return true;
    case SDL_WINDOWEVENT:
        bench->widgets.has_pointer &= event->window.event != SDL_WINDOWEVENT_LEAVE;
        return false;
    default: return false;
    }
}

bool workbench_handle(Workbench *bench, Devices *devices, SDL_Window *window,
                      const SDL_Event *event) {
    if (!bench->has_tools)
        return false;
    if (event->type == SDL_KEYDOWN && press_tool_key(bench, devices, &event->key))
        return true;
    if (event->type == SDL_KEYDOWN && bench->console.is_open) {
        press_console_key(bench, devices, event->key.keysym);
        return true;
    }
    if (event->type == SDL_TEXTINPUT && bench->console.is_open)
        type_text(&bench->console, event->text.text);
    return !devices->has_mouse && handle_pointer(bench, devices, window, event);
}

void workbench_share_devices(Workbench *bench, Devices *devices, const ToolFrame *tools) {
    bool is_live = !tools || tools->mode == PLAY_LIVE;
    bool wants_mouse = !is_live || (tools && bench->console.is_open);
    if (is_live && !bench->hero_listens)
        bench->orbit = (Orbit){0};
    bench->hero_listens = is_live;
    bench->has_tools = tools != NULL;
    bench->inspects = tools && tools->inspected;
    if (wants_mouse) {
        devices_free_mouse(devices);
        bench->lent_mouse = true;
    } else if (bench->lent_mouse) {
        /* After a fix, the person is still in their editor. */
        devices->has_mouse = SDL_GetKeyboardFocus() != NULL;
        bench->lent_mouse = bench->is_dragging = false;
    }
    if (!is_live) {
        turn_orbit(&bench->orbit, devices->yaw, devices->pitch);
        devices->yaw = devices->pitch = 0;
    }
    bench->widgets.has_pointer &= !devices->has_mouse;
}
