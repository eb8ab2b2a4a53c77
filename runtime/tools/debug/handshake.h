/* What `riposte debug` does before it has a game, and all that it does for an attached one. */
#pragma once
#include "tools/debug/connection.h"

/* Answers the editor until it asks to launch or to attach. That request, for the caller to answer
   and delete; or NULL if the editor leaves. */
cJSON *handshake_await_start(Connection *editor);

/* The name of the door at which a `play` of this folder waits, for the caller to free. */
char *handshake_door_name(const char *folder);

/* Passes the request, and then every message, between the editor and the `play` of the folder,
   until one of them leaves. False, with the request refused, if there is no such play. */
bool handshake_relay(Connection *editor, const cJSON *request, const char *folder);

/* Says that debugging is over, and waits for the editor to leave. */
void handshake_end(Connection *editor);
