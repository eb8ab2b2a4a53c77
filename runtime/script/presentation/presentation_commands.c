/* hud.send: the presentation's one way to the game. Whoever steps the game takes what waits here,
   and puts it in the input log. */
#include "script/presentation/presentation_private.h"
#include "script/values/values.h"

enum { MOST_WAITING_COMMANDS = 256 };

int presentation_send(lua_State *L) {
    presentation_occasion(L, "hud.send");
    Command command = check_command(L, 1);
    CommandQueue *queue = presentation_commands(vm_host(L));
    bool has_room = queue->count < MOST_WAITING_COMMANDS;
    if (has_room)
        command_queue_add(queue, &command);
    lua_pushboolean(L, has_room);
    return 1;
}

CommandQueue *presentation_commands(Presentation *presentation) {
    return &presentation->commands;
}
