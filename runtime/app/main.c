#include "app/commands/commands.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/streams.h"
#include <stdio.h>
#include <stdlib.h>

#define VERSION "0.1.0"

static const struct {
    const char *name, *operands, *summary;
    int (*run)(int count, char **arguments);
} commands[] = {
    {"new", "DIR", "write the starter game into a folder", command_new},
    {"play", "[DIR]", "play, applying every file that is saved", command_play},
    {"export", "DIR OUT", "write a folder that playtesters can play", command_export},
    {"serve", "[DIR]", "run a dedicated server", command_serve},
    {"test", "[DIR]", "run the scenario tests", command_test},
    {"debug", "", "be the debugger of an editor, such as VS Code", command_debug},
    {"sweep", "[DIR]", "average what tests measure, over seeds and settings", command_sweep},
    {"replay", "FILE [DIR]", "replay a recording, and report the first difference", command_replay},
    {"diff", "OLD [DIR]", "say what each change since OLD does to recorded play", command_diff},
    {"check", "[DIR]", "report every problem in the files, without playing", command_check},
    {"monkey", "[DIR]", "play at random, hunting errors and stuck states", command_monkey},
    {"frames", "[DIR]", "print the timing and damage of each attack", command_frames},
    {"inspect", "MODEL", "print a model's size, bones, meshes and clips", command_inspect},
};

static void print_help(FILE *stream) {
    fputs("Riposte: a Lua-scriptable gameplay runtime for 3D action games.\n\n"
          "Usage: riposte COMMAND [OPTIONS]\n\n",
          stream);
    for (int i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-8s %-11s %s\n", commands[i].name, commands[i].operands,
                commands[i].summary);
    fputs(
        "\n\"riposte COMMAND --help\" lists a command's options; \"riposte --version\" prints the "
        "version.\n",
        stream);
}

static int run(int count, char **arguments) {
    if (count < 2) {
        print_help(stderr);
        return STATUS_WRONG_CALL;
    }
    const char *word = arguments[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_help(stdout);
        return STATUS_OK;
    }
    if (strcmp(word, "--version") == 0) {
        puts("riposte " VERSION);
        return STATUS_OK;
    }
    Suggestion suggestion = {.wanted = word};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i].name) == 0)
            return commands[i].run(count - 1, arguments + 1);
        suggestion_offer(&suggestion, commands[i].name);
    }
    fprintf(stderr, "riposte: no command \"%s\"%s\nTry \"riposte --help\".\n", word,
            suggestion_text(&suggestion));
    return STATUS_WRONG_CALL;
}

int main(int count, char **arguments) {
    streams_prepare();
    const char *export = getenv("RIPOSTE_EXPORT"); /* from launcher/play.c */
    int status = export ? command_play_export(export, count, arguments) : run(count, arguments);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fputs("riposte: the output could not be written; is the disk full?\n", stderr);
    return STATUS_FAILED;
}
