#include "app/options/network_options.h"
#include "platform/files/files.h"
#include "platform/files/source_folder.h"
#include "tools/session/host.h"
#include <errno.h>
#include <stdlib.h>

enum { LAST_PORT = 65535, LARGEST_PASSWORD_FILE = 4096 };

struct arg_str *option_bind(void) {
    return arg_str0(NULL, "bind", "ADDRESS",
                    "listen here; 0.0.0.0 is every network (default: " DEFAULT_ADDRESS ")");
}

struct arg_str *option_password_file(void) {
    return arg_str0(NULL, "password-file", "FILE", "the game's password is this file's first line");
}

bool option_password(const Options *options, const struct arg_str *option, char **password) {
    if (!option->count)
        return true;
    char *bytes;
    size_t size;
    if (!file_read(option->sval[0], LARGEST_PASSWORD_FILE, &bytes, &size)) {
        options_refuse(options, "%s: cannot be read: %s", option->sval[0], strerror(errno));
        return false;
    }
    const char *line = bytes + (text_starts_with(bytes, "\xef\xbb\xbf") ? 3 : 0);
    int length = (int)strcspn(line, "\r\n");
    if (strlen(bytes) < size)
        options_refuse(options, "%s: save this file as UTF-8", option->sval[0]);
    else if (length == 0)
        options_refuse(options, "%s: has no password on its first line", option->sval[0]);
    else
        *password = text_format("%.*s", length, line);
    free(bytes);
    return *password != NULL;
}

NetworkOptions network_options(void) {
    NetworkOptions given = {
        arg_str0(NULL, "host", "PORT", "play, and let others join (default port: 7777)"),
        arg_str0(NULL, "join", "HOST:PORT", "join a game"),
        option_bind(),
        option_password_file(),
        arg_str0(NULL, "delay", "MS", "add this to the round trip to the server"),
        arg_str0(NULL, "jitter", "MS", "delay each packet by up to this much more"),
        arg_str0(NULL, "loss", "PERCENT", "lose this many packets, each way"),
        arg_str0(NULL, "duplicates", "PERCENT", "repeat this many"),
        arg_str0(NULL, "reordering", "PERCENT", "let this many be overtaken")};
    given.host->hdr.flag |= ARG_HASOPTVALUE;
    return given;
}

static bool is_digits(const char *text) {
    return text[0] && !text[strspn(text, "0123456789")];
}

int network_options_join_port(int count, char **arguments, char room[static 32]) {
    for (int i = 1; i + 1 < count; i++) {
        if (strcmp(arguments[i], "--host") != 0 || !is_digits(arguments[i + 1]))
            continue;
        snprintf(room, 32, "--host=%s", arguments[i + 1]);
        arguments[i] = room;
        memmove(arguments + i + 1, arguments + i + 2, (count - i - 1) * sizeof *arguments);
        return count - 1;
    }
    return count;
}

static bool read_fault(const Options *options, const struct arg_str *option, const char *unit,
                       double most, double per_unit, double *value) {
    const char *text = option_text(option, "0");
    char *end;
    double number = strtod(text, &end);
    *value = number * per_unit;
    if (end != text && (!*end || strcmp(end, unit) == 0) && number >= 0 && number <= most)
        return true;
    options_refuse(options, "--%s must be from 0 to %g (%s), not \"%s\"", option->hdr.longopts,
                   most, unit, text);
    return false;
}

static bool read_faults(const Options *options, const NetworkOptions *given, LinkFaults *faults) {
    return read_fault(options, given->delay, "ms", 2000, 0.001, &faults->delay) &&
           read_fault(options, given->jitter, "ms", 1000, 0.001, &faults->jitter) &&
           read_fault(options, given->loss, "%", 100, 0.01, &faults->loss) &&
           read_fault(options, given->duplicates, "%", 100, 0.01, &faults->duplicates) &&
           read_fault(options, given->reordering, "%", 100, 0.01, &faults->reordering);
}

static bool read_join(const Options *options, const char *text, NetworkChoice *choice) {
    const char *colon = strrchr(text, ':');
    long port = !colon ? DEFAULT_PORT : is_digits(colon + 1) ? strtol(colon + 1, NULL, 10) : 0;
    choice->address = text_format("%.*s", colon ? (int)(colon - text) : (int)strlen(text), text);
    choice->port = (int)port;
    if (choice->address[0] && port >= 1 && port <= LAST_PORT)
        return true;
    options_refuse(options, "--join must be HOST:PORT, such as 127.0.0.1:7777, not \"%s\"", text);
    return false;
}

static bool read_host(const Options *options, const NetworkOptions *given, NetworkChoice *choice) {
    uint64_t port = DEFAULT_PORT;
    const char *text = given->host->sval[0];
    if (text && text[0] && !option_whole(options, given->host, 0, LAST_PORT, &port))
        return false;
    choice->hosts = true;
    choice->address = text_copy(option_text(given->bind, DEFAULT_ADDRESS));
    choice->port = (int)port;
    return true;
}

static bool are_consistent(const Options *options, const NetworkOptions *given) {
    const struct arg_str *all[] = {NETWORK_OPTIONS(*given)};
    if (given->host->count && given->join->count)
        return !options_refuse(options, "give --host or --join, not both");
    if (given->bind->count && !given->host->count)
        return !options_refuse(options, "--bind needs --host");
    for (int i = 0; i < COUNT_OF(all) && !given->host->count && !given->join->count; i++)
        if (all[i]->count)
            return !options_refuse(options, "--%s needs --host or --join", all[i]->hdr.longopts);
    return true;
}

bool network_options_read(const Options *options, const NetworkOptions *given,
                          NetworkChoice *choice) {
    return are_consistent(options, given) && read_faults(options, given, &choice->faults) &&
           option_password(options, given->password_file, &choice->password) &&
           (!given->join->count || read_join(options, given->join->sval[0], choice)) &&
           (!given->host->count || read_host(options, given, choice));
}

void network_choice_free(NetworkChoice *choice) {
    free(choice->address);
    free(choice->password);
}

struct arg_str *option_save(void) {
    return arg_str0(NULL, "save", "FILE", "read and write the game's progress in this file");
}

/* Whatever is there and is no save would be moved aside as a damaged one. */
static bool is_place_for_save(const char *path, const char *folder, const char *record_path,
                              Problems *problems) {
    if (record_path && strcmp(path, record_path) == 0)
        problems_add(problems, "%s: --save and --record need a file each", path);
    else if (sources_would_take(folder, path))
        problems_add(problems, "%s: a save file cannot be among the game's own files", path);
    return problems->count == 0;
}

bool option_open_save(const struct arg_str *option, const char *usual, const char *folder,
                      const char *record_path, SaveFile *save) {
    const char *path = option_text(option, usual);
    Problems problems = {0};
    bool is_open = !path || (is_place_for_save(path, folder, record_path, &problems) &&
                             save_file_open(save, path, option->count > 0, &problems));
    if (save->notice)
        fprintf(stderr, "%s\n", save->notice);
    problems_print(&problems, stderr);
    problems_clear(&problems);
    return is_open;
}
