#include "app/options/options.h"
#include "platform/files/files.h"
#include "platform/processes/process.h"
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct arg_str *option_folder(void) {
    return arg_str0(NULL, NULL, "DIR", "the game's folder (default: this one)");
}

void options_hide(Options *options, void *option) {
    for (int i = options->size - 1; i > options->hidden; i--)
        if (options->table[i] == option) {
            options->table[i] = options->table[i - 1];
            options->table[i - 1] = option;
        }
    options->hidden++;
}

static const char *prefix_of(const Options *options) {
    return options->is_program ? "" : "riposte ";
}

bool options_parse(Options *options, int count, char **arguments, int *status) {
    struct arg_end *end = arg_end(8);
    options->table[options->size - 2] = options->help = arg_lit0("h", "help", "print this help");
    options->table[options->size - 1] = end;
    void **table = options->table + options->hidden;
    int mistakes = arg_parse(count, arguments, table);
    if (options->help->count) {
        printf("Usage: %s%s", prefix_of(options), options->name);
        arg_print_syntax(stdout, (void *[]){table[0], end}, " [OPTIONS]\n");
        printf("%s\n\n", options->summary);
        arg_print_glossary(stdout, table, "  %-22s %s\n");
        *status = STATUS_OK;
        return false;
    }
    if (mistakes == 0)
        return true;
    char *command = text_format("%s%s", prefix_of(options), options->name);
    arg_print_errors(stderr, end, command);
    fprintf(stderr, "Try \"%s --help\".\n", command);
    free(command);
    *status = STATUS_WRONG_CALL;
    return false;
}

void options_free(Options *options) {
    arg_freetable(options->table, (size_t)options->size);
}

int options_refuse(const Options *options, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = text_vformat(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s%s: %s\n", prefix_of(options), options->name, message);
    free(message);
    return STATUS_WRONG_CALL;
}

const char *option_text(const struct arg_str *option, const char *fallback) {
    return option->count ? option->sval[0] : fallback;
}

bool option_whole(const Options *options, const struct arg_str *option, uint64_t least,
                  uint64_t most, uint64_t *value) {
    if (!option->count)
        return true;
    const char *text = option->sval[0];
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    if (isdigit((unsigned char)text[0]) && !*end && !errno && *value >= least && *value <= most)
        return true;
    options_refuse(options,
                   "--%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                   option->hdr.longopts, least, most, text);
    return false;
}

bool option_choice(const Options *options, const struct arg_str *option, const char *const *choices,
                   int *index) {
    if (!option->count)
        return true;
    for (*index = 0; choices[*index]; ++*index)
        if (strcmp(choices[*index], option->sval[0]) == 0)
            return true;
    char *list = NULL;
    for (int i = 0; choices[i]; i++)
        text_append(&list, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    options_refuse(options, "--%s must be %s, not \"%s\"", option->hdr.longopts, list,
                   option->sval[0]);
    free(list);
    return false;
}

bool option_folder_exists(const Options *options, const char *folder) {
    if (folder_exists(folder))
        return true;
    options_refuse(options, "there is no folder \"%s\"; \"riposte new\" makes a game", folder);
    return false;
}

char *options_command_line(const char *name, const char *folder) {
    char *line = text_for_shell(process_program_name()), *quoted = text_for_shell(folder);
    text_append(&line, " %s", name);
    if (strcmp(folder, ".") != 0)
        text_append(&line, " %s%s", folder[0] == '-' ? "./" : "", quoted);
    free(quoted);
    return line;
}
