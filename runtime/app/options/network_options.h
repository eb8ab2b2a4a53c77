/* The options of network play. A reader gives false, with the mistake printed, on a wrong call. */
#pragma once
#include "app/options/options.h"
#include "net/transport/transport.h"
#include "timeline/game/save_file.h"

#define DEFAULT_ADDRESS "127.0.0.1"

struct arg_str *option_bind(void);
struct arg_str *option_password_file(void);

/* The file's first line, for the caller to free; NULL if the option was not given. */
bool option_password(const Options *options, const struct arg_str *option, char **password);

/* Those that `play` has. */
typedef struct {
    struct arg_str *host, *join, *bind, *password_file;
    struct arg_str *delay, *jitter, *loss, *duplicates, *reordering;
} NetworkOptions;

#define NETWORK_OPTIONS(given)                                                                     \
    (given).host, (given).join, (given).bind, (given).password_file, (given).delay,                \
        (given).jitter, (given).loss, (given).duplicates, (given).reordering

NetworkOptions network_options(void);

/* Argtable takes an optional value only as `--host=PORT`, so this writes `--host PORT` that way.
   It returns the new count, and may point an argument into `room`. */
int network_options_join_port(int count, char **arguments, char room[static 32]);

typedef struct {
    bool hosts;
    char *address; /* to listen on or to join; NULL for a game with no network */
    int port;
    char *password; /* or NULL */
    LinkFaults faults;
} NetworkChoice;

/* Release `choice` with network_choice_free, whatever the result. */
bool network_options_read(const Options *options, const NetworkOptions *given,
                          NetworkChoice *choice);
void network_choice_free(NetworkChoice *choice);

/* --save, for whoever runs the game: a player alone, a host or a server. */
struct arg_str *option_save(void);

/* Opens the option's file, or else `usual`, which may be NULL for none and need not be readable.
   It prints what is wrong; false if the game is not to start.
   `folder` is the game's, and `record_path` is where it is recorded, or NULL. */
bool option_open_save(const struct arg_str *option, const char *usual, const char *folder,
                      const char *record_path, SaveFile *save);
