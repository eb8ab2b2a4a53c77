/* Reading a command's arguments, over argtable2. */
#pragma once
#include "base/text.h"
#include <argtable2.h>
#include <stdint.h>

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_WRONG_CALL = 2 };

typedef struct {
    const char *name, *summary;
    struct arg_lit *help;
    void **table; /* its options; then `help`, and an arg_end */
    int size;
    int hidden;      /* how many at the start of the table cannot be given */
    bool is_program; /* `name` is typed by itself, and not after riposte */
} Options;

/* `OPTIONS("play", "Plays a game.", a, b)` also adds --help. Release it with options_free. */
#define OPTIONS(command, what_it_does, ...)                                                        \
    (Options) {                                                                                    \
        command, what_it_does, NULL, (void *[]){__VA_ARGS__, NULL, NULL},                          \
            .size = (int)(sizeof((void *[]){__VA_ARGS__}) / sizeof(void *)) + 2                    \
    }

/* The optional DIR that most commands take. */
struct arg_str *option_folder(void);

/* Before options_parse: makes it as if there were no such option. */
void options_hide(Options *options, void *option);

/* True if the command should go on. Otherwise it has printed the help or the mistake. */
bool options_parse(Options *options, int count, char **arguments, int *status);
void options_free(Options *options);

/* Prints a mistake in the call, and returns STATUS_WRONG_CALL. */
int options_refuse(const Options *options, const char *format, ...) PRINTF_LIKE(2, 3);

/* The option's text, or `fallback` if it was not given. */
const char *option_text(const struct arg_str *option, const char *fallback);

/* Reads a whole number into `*value`, if the option was given. False, with the mistake printed,
   if it is anything else. */
bool option_whole(const Options *options, const struct arg_str *option, uint64_t least,
                  uint64_t most, uint64_t *value);

/* Likewise, for the index of one of `choices`, which end with NULL. */
bool option_choice(const Options *options, const struct arg_str *option, const char *const *choices,
                   int *index);

/* False, with the mistake printed, unless the folder exists. */
bool option_folder_exists(const Options *options, const char *folder);

/* The start of a command for the user to paste: this program as it was called, the command's name,
   and the folder unless it is this one. For the caller to free. */
char *options_command_line(const char *name, const char *folder);
