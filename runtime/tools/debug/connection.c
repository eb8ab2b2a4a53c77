#include "tools/debug/connection.h"
#include "base/memory.h"
#include <math.h>
#include <stdlib.h>

enum { LONGEST_HEADER = 1024, KEPT_END = 256 };

static const char LENGTH[] = "Content-Length:", BLANK_LINE[] = "\r\n\r\n";

const cJSON *message_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *message_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(message_member(object, key));
}

int64_t message_whole(const cJSON *object, const char *key, int64_t fallback) {
    double number = cJSON_GetNumberValue(message_member(object, key));
    return number == floor(number) && fabs(number) < 0x1p53 ? (int64_t)number : fallback;
}

bool message_is_request(const cJSON *request, const char *command) {
    return strcmp(message_text(request, "command"), command) == 0;
}

void message_add_text(cJSON *object, const char *key, const char *text) {
    char *printable = text_printable(text, strlen(text), "\n\t");
    cJSON_AddStringToObject(object, key, printable);
    free(printable);
}

cJSON *message_add_item(cJSON *array) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(array, item);
    return item;
}

static void write_message(Connection *connection, cJSON *message) {
    if (!connection->keeps_numbers) {
        cJSON_DeleteItemFromObjectCaseSensitive(message, "seq");
        cJSON_AddNumberToObject(message, "seq", ++connection->sent_count);
    }
    char *json = memory_granted(cJSON_PrintUnformatted(message));
    char *whole = text_format("%s %zu%s%s", LENGTH, strlen(json), BLANK_LINE, json);
    connection->is_closed =
        connection->is_closed || !channel_write(&connection->channel, whole, strlen(whole));
    free(whole);
    free(json);
    cJSON_Delete(message);
}

static cJSON *event_of(const char *event, cJSON *body) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", "event");
    cJSON_AddStringToObject(message, "event", event);
    cJSON_AddItemToObject(message, "body", body);
    return message;
}

static cJSON *output_of(const char *category, const char *text) {
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "category", category);
    message_add_text(body, "output", text);
    return event_of("output", body);
}

void connection_forward_printing(Connection *connection) {
    for (int errors = 0; connection->forwards_printing && errors < 2; errors++) {
        Bytes printed = {0};
        channel_take_printed(errors, &printed);
        char *text = text_printable((const char *)printed.data, printed.size, "\n\t");
        if (text[0])
            write_message(connection, output_of(errors ? "stderr" : "stdout", text));
        free(text);
        free(printed.data);
    }
}

void connection_send(Connection *connection, cJSON *message) {
    connection_forward_printing(connection);
    write_message(connection, message);
}

void connection_announce(Connection *connection, const char *event, cJSON *body) {
    connection_send(connection, event_of(event, body));
}

void connection_print(Connection *connection, const char *category, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    text_append(&text, "\n");
    connection_send(connection, output_of(category, text));
    free(text);
}

static cJSON *response_to(const cJSON *request, bool succeeded) {
    const char *command = message_text(request, "command");
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", "response");
    cJSON_AddNumberToObject(message, "request_seq", (double)message_whole(request, "seq", 0));
    message_add_text(message, "command", command ? command : "");
    cJSON_AddBoolToObject(message, "success", succeeded);
    return message;
}

void connection_respond(Connection *connection, const cJSON *request, cJSON *body) {
    cJSON *message = response_to(request, true);
    cJSON_AddItemToObject(message, "body", body);
    connection_send(connection, message);
}

void connection_refuse(Connection *connection, const cJSON *request, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    cJSON *message = response_to(request, false);
    message_add_text(message, "message", text);
    connection_send(connection, message);
    free(text);
}

static void drop(Bytes *bytes, size_t size) {
    if (size)
        memmove(bytes->data, bytes->data + size, bytes->size -= size);
}

/* Copies the first member of this name, from text that need not be JSON. */
static void salvage(cJSON *request, const uint8_t *text, size_t size, const char *key) {
    char *quoted = text_format("\"%s\":", key);
    const uint8_t *at = bytes_find(text, size, quoted, strlen(quoted));
    at = at ? at + strlen(quoted) : NULL;
    if (at)
        cJSON_AddItemToObject(request, key,
                              cJSON_ParseWithLength((const char *)at, size - (size_t)(at - text)));
    free(quoted);
}

/* The editor waits for an answer under its own number, if that can be found. */
static void refuse_bytes(Connection *connection, const uint8_t *text, size_t size,
                         const char *why) {
    cJSON *request = cJSON_CreateObject();
    salvage(request, text, size, "seq");
    salvage(request, text, size, "command");
    connection_refuse(connection, request, "%s", why);
    cJSON_Delete(request);
}

static void skip(Connection *connection) {
    Bytes *unread = &connection->unread, *skipped = &connection->skipped;
    size_t size = unread->size < connection->to_skip ? unread->size : connection->to_skip;
    if (size)
        bytes_add(skipped, unread->data, size);
    drop(unread, size);
    connection->to_skip -= size;
    if (skipped->size > 2 * KEPT_END) {
        memmove(skipped->data + KEPT_END, skipped->data + skipped->size - KEPT_END, KEPT_END);
        skipped->size = 2 * KEPT_END;
    }
    if (connection->to_skip)
        return;
    char *why =
        text_format("the message is longer than the limit of %zu bytes", connection->longest);
    refuse_bytes(connection, skipped->data, skipped->size, why);
    skipped->size = 0;
    free(why);
}

/* Drops at least `least` bytes, and all up to what may be the next header. */
static void lose_track(Connection *connection, size_t least) {
    Bytes *unread = &connection->unread;
    if (!connection->is_lost)
        connection_refuse(connection, NULL, "a message must start with \"%s N\" and a blank line",
                          LENGTH);
    connection->is_lost = true;
    size_t at = least;
    for (; at < unread->size; at++) {
        size_t left = unread->size - at;
        if (memcmp(unread->data + at, LENGTH, left < strlen(LENGTH) ? left : strlen(LENGTH)) == 0)
            break;
    }
    drop(unread, at);
}

/* Of a header that starts as it should. -1 if it is not a length. */
static int64_t stated_length(const uint8_t *header, size_t size) {
    enum { MOST_DIGITS = 9 };
    char *text = text_copy_part((const char *)header, size);
    const char *number = text + strlen(LENGTH) + strspn(text + strlen(LENGTH), " ");
    size_t digits = strspn(number, "0123456789");
    bool is_sound = digits && digits <= MOST_DIGITS && (!number[digits] || number[digits] == '\r');
    int64_t length = is_sound ? strtol(number, NULL, 10) : -1;
    free(text);
    return length;
}

static cJSON *parse(Connection *connection, const uint8_t *bytes, size_t size) {
    char *text = text_copy_part((const char *)bytes, size);
    cJSON *message = cJSON_ParseWithOpts(text, NULL, true);
    free(text);
    if (cJSON_IsObject(message))
        return message;
    cJSON_Delete(message);
    refuse_bytes(connection, bytes, size, "the message is not a JSON object");
    return NULL;
}

/* False if more must be read first. */
static bool take_next(Connection *connection, cJSON **message) {
    Bytes *unread = &connection->unread;
    if (connection->to_skip)
        skip(connection);
    if (connection->to_skip || unread->size < strlen(LENGTH))
        return false;
    bool starts_well = memcmp(unread->data, LENGTH, strlen(LENGTH)) == 0;
    size_t searched = unread->size < LONGEST_HEADER ? unread->size : LONGEST_HEADER;
    const uint8_t *end = bytes_find(unread->data, searched, BLANK_LINE, strlen(BLANK_LINE));
    if (starts_well && !end && searched < LONGEST_HEADER)
        return false;
    int64_t length =
        starts_well && end ? stated_length(unread->data, (size_t)(end - unread->data)) : -1;
    if (length < 0) {
        lose_track(connection, 1);
        return true;
    }
    connection->is_lost = false;
    size_t header = (size_t)(end - unread->data) + strlen(BLANK_LINE), size = (size_t)length;
    if (size > connection->longest) {
        drop(unread, header);
        connection->to_skip = size;
        return true;
    }
    if (unread->size < header + size)
        return false;
    *message = parse(connection, unread->data + header, size);
    drop(unread, header + size);
    return true;
}

cJSON *connection_receive(Connection *connection) {
    cJSON *message = NULL;
    while (!message && !connection->is_closed) {
        size_t before = connection->unread.size;
        if (take_next(connection, &message) || connection->unread.size < before)
            continue;
        connection->is_closed = !channel_read(&connection->channel, &connection->unread);
        if (connection->unread.size == before)
            break;
    }
    return message;
}

cJSON *connection_receive_request(Connection *connection) {
    for (cJSON *message; (message = connection_receive(connection)); cJSON_Delete(message)) {
        if (message_text(message, "command") && message_whole(message, "seq", -1) >= 0)
            return message;
        connection_refuse(connection, message, "a request must have a \"command\" and a \"seq\"");
    }
    return NULL;
}

void connection_await(Connection *connection, double seconds) {
    connection_forward_printing(connection);
    if (!connection->is_closed)
        channels_await(&connection->channel, 1, seconds);
}

void connection_close(Connection *connection) {
    channel_close(&connection->channel);
    free(connection->unread.data);
    free(connection->skipped.data);
    *connection = (Connection){.is_closed = true};
}
