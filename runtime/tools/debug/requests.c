/* The editor's requests, once there is a game. */
#include "tools/debug/debugger_private.h"

static void agree(Debugger *debugger, const cJSON *request) {
    connection_respond(debugger->editor, request, NULL);
}

static void attach(Debugger *debugger, const cJSON *request) {
    if (debugger->is_launched || debugger->is_configured) {
        connection_refuse(debugger->editor, request, "there is a game already");
        return;
    }
    agree(debugger, request);
    connection_announce(debugger->editor, "initialized", NULL);
}

static void finish_configuring(Debugger *debugger, const cJSON *request) {
    debugger->is_configured = true;
    agree(debugger, request);
}

static void disconnect(Debugger *debugger, const cJSON *request) {
    agree(debugger, request);
    debugger->editor->is_closed = true;
    debugger_hang_up(debugger);
}

static void list_threads(Debugger *debugger, const cJSON *request) {
    cJSON *body = cJSON_CreateObject();
    cJSON *thread = message_add_item(cJSON_AddArrayToObject(body, "threads"));
    cJSON_AddNumberToObject(thread, "id", 1);
    cJSON_AddStringToObject(thread, "name", "Game");
    connection_respond(debugger->editor, request, body);
}

static void set_error_stops(Debugger *debugger, const cJSON *request) {
    const cJSON *filters = message_member(message_member(request, "arguments"), "filters");
    debugger->stops_on_errors = cJSON_GetArraySize(filters) > 0;
    agree(debugger, request);
}

static void describe_error(Debugger *debugger, const cJSON *request) {
    if (debugger->stop.reason != WHY_ERROR) {
        connection_refuse(debugger->editor, request, "this stop is not at an error");
        return;
    }
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "exceptionId", "error");
    cJSON_AddStringToObject(body, "breakMode", "unhandled");
    message_add_text(body, "description", debugger->stop.text);
    connection_respond(debugger->editor, request, body);
}

static void pause(Debugger *debugger, const cJSON *request) {
    if (!debugger_is_attached(debugger)) {
        connection_refuse(debugger->editor, request, "the game is not being debugged");
        return;
    }
    debugger->wants_pause = debugger->mode != MODE_STOPPED;
    agree(debugger, request);
}

static void go_on(Debugger *debugger, const cJSON *request) {
    cJSON *body = cJSON_CreateObject();
    cJSON_AddTrueToObject(body, "allThreadsContinued");
    connection_respond(debugger->editor, request, body);
    debugger->mode = MODE_RUN;
}

static void step_in(Debugger *debugger, const cJSON *request) {
    agree(debugger, request);
    debugger->mode = MODE_STEP_IN;
}

static void step_over(Debugger *debugger, const cJSON *request) {
    agree(debugger, request);
    debugger->mode = debugger->depth > 0 ? MODE_STEP_OVER : MODE_STEP_IN;
}

/* From an outermost function, that is a depth at which no line is, until the function ends. */
static void step_out(Debugger *debugger, const cJSON *request) {
    step_over(debugger, request);
    debugger->depth--;
}

static void step_back(Debugger *debugger, const cJSON *request) {
    agree(debugger, request);
    journey_plan(debugger, JOURNEY_STEP_BACK);
}

static void reverse(Debugger *debugger, const cJSON *request) {
    agree(debugger, request);
    journey_plan(debugger, JOURNEY_REVERSE);
}

static const struct {
    const char *command;
    void (*answer)(Debugger *debugger, const cJSON *request);
    bool needs_stop;
} REQUESTS[] = {
    {"attach", attach, false},
    {"configurationDone", finish_configuring, false},
    {"disconnect", disconnect, false},
    {"threads", list_threads, false},
    {"setBreakpoints", breakpoints_set, false},
    {"setDataBreakpoints", watches_set, false},
    {"setExceptionBreakpoints", set_error_stops, false},
    {"source", look_at_source, false},
    {"pause", pause, false},
    {"continue", go_on, true},
    {"next", step_over, true},
    {"stepIn", step_in, true},
    {"stepOut", step_out, true},
    {"stepBack", step_back, true},
    {"reverseContinue", reverse, true},
    {"exceptionInfo", describe_error, true},
    {"stackTrace", look_at_stack, true},
    {"scopes", look_at_scopes, true},
    {"variables", look_at_variables, true},
    {"evaluate", look_at_expression, true},
    {"dataBreakpointInfo", look_at_data, true},
};

void requests_answer(Debugger *debugger, const cJSON *request) {
    for (int i = 0; i < COUNT_OF(REQUESTS); i++) {
        if (!message_is_request(request, REQUESTS[i].command))
            continue;
        if (REQUESTS[i].needs_stop && debugger->mode != MODE_STOPPED)
            connection_refuse(debugger->editor, request, "the game is running; pause it first");
        else
            REQUESTS[i].answer(debugger, request);
        return;
    }
    connection_refuse(debugger->editor, request, "Riposte's debugger cannot \"%.100s\" here",
                      message_text(request, "command"));
}
