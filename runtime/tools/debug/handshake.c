#include "tools/debug/handshake.h"
#include "base/hash.h"
#include "base/memory.h"
#include "platform/files/files.h"
#include "platform/interrupt.h"
#include <inttypes.h>
#include <stdlib.h>

#define PATIENCE 0.25

static cJSON *capabilities(void) {
    static const char *const SUPPORTED[] = {
        "supportsConfigurationDoneRequest",
        "supportsConditionalBreakpoints",
        "supportsLogPoints",
        "supportsEvaluateForHovers",
        "supportsStepBack",
        "supportsDataBreakpoints",
        "supportsExceptionInfoRequest",
    };
    cJSON *body = cJSON_CreateObject();
    for (int i = 0; i < COUNT_OF(SUPPORTED); i++)
        cJSON_AddTrueToObject(body, SUPPORTED[i]);
    cJSON *filter = message_add_item(cJSON_AddArrayToObject(body, "exceptionBreakpointFilters"));
    cJSON_AddStringToObject(filter, "filter", "errors");
    cJSON_AddStringToObject(filter, "label", "Script errors and failed checks");
    cJSON_AddTrueToObject(filter, "default");
    return body;
}

static void initialize(Connection *editor, const cJSON *request) {
    const cJSON *arguments = message_member(request, "arguments");
    const char *format = message_text(arguments, "pathFormat");
    if (cJSON_IsFalse(message_member(arguments, "linesStartAt1")))
        connection_refuse(editor, request, "lines must be counted from 1");
    else if (format && strcmp(format, "path") != 0)
        connection_refuse(editor, request, "files must be named by their paths");
    else
        connection_respond(editor, request, capabilities());
}

/* NULL once the editor has left. */
static cJSON *await_request(Connection *editor) {
    cJSON *request = NULL;
    while (!(request = connection_receive_request(editor)) && !editor->is_closed &&
           !interrupt_requested())
        connection_await(editor, PATIENCE);
    if (!request || !message_is_request(request, "disconnect"))
        return request;
    connection_respond(editor, request, NULL);
    cJSON_Delete(request);
    editor->is_closed = true;
    return NULL;
}

cJSON *handshake_await_start(Connection *editor) {
    for (cJSON *request; (request = await_request(editor)); cJSON_Delete(request)) {
        if (message_is_request(request, "launch") || message_is_request(request, "attach"))
            return request;
        if (message_is_request(request, "initialize"))
            initialize(editor, request);
        else
            connection_refuse(editor, request, "there is no game yet; launch or attach first");
    }
    return NULL;
}

void handshake_end(Connection *editor) {
    connection_announce(editor, "terminated", NULL);
    for (cJSON *request; (request = await_request(editor)); cJSON_Delete(request))
        connection_refuse(editor, request, "the game has ended");
}

char *handshake_door_name(const char *folder) {
    char *path = file_real_path(folder);
    char *name = text_format("debug/%016" PRIx64, hash_text(0, path ? path : folder));
    free(path);
    return name;
}

bool handshake_relay(Connection *editor, const cJSON *request, const char *folder) {
    Connection game = {.longest = SIZE_MAX, .keeps_numbers = true};
    char *name = handshake_door_name(folder);
    bool is_playing = channel_connect(name, &game.channel), was_answered = false;
    free(name);
    if (!is_playing) {
        connection_refuse(editor, request,
                          "no \"riposte play\" of %s is running on this machine under your user; "
                          "network play and play with --ticks cannot be attached to",
                          folder);
        return false;
    }
    connection_send(&game, cJSON_Duplicate(request, true));
    while (!game.is_closed && !editor->is_closed && !interrupt_requested()) {
        channels_await((ByteChannel[]){editor->channel, game.channel}, 2, PATIENCE);
        for (cJSON *message; (message = connection_receive_request(editor));)
            connection_send(&game, message);
        for (cJSON *message; (message = connection_receive(&game)); was_answered = true)
            connection_send(editor, message);
    }
    connection_close(&game);
    if (!was_answered)
        connection_refuse(editor, request, "that game has a debugger already, or has just ended");
    return was_answered;
}
