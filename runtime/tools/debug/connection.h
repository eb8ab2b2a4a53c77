/* Messages of the Debug Adapter Protocol, over a channel. */
#pragma once
#include "base/text.h"
#include "platform/processes/channel.h"
#include <cjson/cJSON.h>

enum { LONGEST_REQUEST = 1 << 20 };

/* Start from `{channel, longest}`. */
typedef struct {
    ByteChannel channel;
    size_t longest; /* of a message that is taken */
    bool is_closed;
    bool forwards_printing; /* the channel is the standard one, and what is printed goes to it */
    bool keeps_numbers;     /* what is sent keeps its own `seq` */
    int sent_count;
    Bytes unread;
    size_t to_skip; /* of a message that is too long */
    Bytes skipped;  /* its two ends, in which to look for whom to answer */
    bool is_lost;   /* after a bad header, until the next good one */
} Connection;

void connection_close(Connection *connection);

/* The next whole message, which is a JSON object, for the caller to delete; or NULL. It never
   waits. Whatever is not a message is answered with an error and passed over. */
cJSON *connection_receive(Connection *connection);

/* The same, but only a request with a `command` and a `seq`. */
cJSON *connection_receive_request(Connection *connection);

/* Returns when there may be a message, or after `seconds`. */
void connection_await(Connection *connection, double seconds);

/* Each takes over the message or the body. A body may be NULL. */
void connection_send(Connection *connection, cJSON *message);
void connection_respond(Connection *connection, const cJSON *request, cJSON *body);
void connection_announce(Connection *connection, const char *event, cJSON *body);

void connection_refuse(Connection *connection, const cJSON *request, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* A line in the editor's console. `category` is the protocol's: "stdout", "console"... */
void connection_print(Connection *connection, const char *category, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Sends what this program has printed, if it `forwards_printing`. Sending anything does this first.
 */
void connection_forward_printing(Connection *connection);

/* --- Members of messages. Each reader takes NULL for the object. --- */

const cJSON *message_member(const cJSON *object, const char *key);

/* NULL unless it is text. */
const char *message_text(const cJSON *object, const char *key);

/* `fallback` unless it is a whole number. */
int64_t message_whole(const cJSON *object, const char *key, int64_t fallback);

bool message_is_request(const cJSON *request, const char *command);

/* Adds any bytes, made into UTF-8. */
void message_add_text(cJSON *object, const char *key, const char *text);

/* Adds a new object to an array, and returns it. */
cJSON *message_add_item(cJSON *array);
