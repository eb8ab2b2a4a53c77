#include "app/commands/commands.h"
#include "app/options/options.h"
#include "platform/files/files.h"
#include "timeline/game/game.h"
#include "tools/monkey/monkey.h"
#include "tools/session/game_folder.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum { DEFAULT_TICKS = 100000 };

static void print_news(const char *news) {
    fprintf(stderr, "%s\n", news);
}

static void report_find(const char *folder, const MonkeyResult *result, const char *path,
                        Problems *problems) {
    fprintf(stderr, "%s\n", result->failure);
    printf("Found after %" PRId64 " ticks, and shrunk from %d inputs to %d, over %d ticks%s.\n",
           result->ticks_played, result->moves_at_first, result->moves, result->ticks,
           result->is_minimal ? "" : "; shrinking further would take too long");
    char *full = text_format("%s/%s", folder, path),
         *command = options_command_line("test", folder);
    if (file_create(full, result->test, strlen(result->test))) {
        printf("Wrote %s\nrerun: %s --filter %s\n", full, command, path);
    } else {
        problems_add(problems, "%s: cannot be written: %s; the test is printed above", full,
                     strerror(errno));
        fputs(result->test, stdout);
    }
    free(command);
    free(full);
}

static int hunt(const char *folder, const char *level, MonkeySetup setup) {
    Names *names = names_create();
    Problems problems = {0};
    Generation *generation = generation_read(folder, true, names, &problems);
    char *path = game_folder_new_test(folder, "tests/found/monkey");
    setup.generation = generation;
    setup.test_path = path;
    setup.level = generation ? game_find_level(generation->content, level, &problems) : NULL;
    MonkeyResult result = setup.level ? monkey_run(setup, &problems) : (MonkeyResult){0};
    if (result.failure)
        report_find(folder, &result, path, &problems);
    else if (problems.count == 0)
        printf("Nothing found in %" PRId64 " ticks, over %d plays.\n", result.ticks_played,
               result.plays);
    problems_print(&problems, stderr);
    int status = result.failure || problems.count ? STATUS_FAILED : STATUS_OK;
    free(result.test);
    free(result.failure);
    free(path);
    problems_clear(&problems);
    generation_release(generation);
    names_destroy(names);
    return status;
}

int command_monkey(int count, char **arguments) {
    struct arg_str *given = option_folder();
    struct arg_str *seed = arg_str0(NULL, "seed", "N", "seed the random play (default: 1)");
    struct arg_str *ticks =
        arg_str0(NULL, "ticks", "N", "play for N ticks in all (default: 100000)");
    struct arg_str *level = arg_str0(NULL, "level", "NAME", "play in content/levels/NAME.json");
    Options options = OPTIONS(
        "monkey", "Plays at random until something goes wrong, and writes the shortest test of it.",
        given, seed, ticks, level);
    int status;
    if (options_parse(&options, count, arguments, &status)) {
        const char *folder = option_text(given, ".");
        MonkeySetup setup = {.seed = 1, .tell = print_news};
        uint64_t total = DEFAULT_TICKS;
        bool understood = option_whole(&options, seed, 0, UINT64_MAX, &setup.seed) &&
                          option_whole(&options, ticks, 1, INT64_MAX, &total) &&
                          option_folder_exists(&options, folder);
        setup.ticks = (int64_t)total;
        status = understood ? hunt(folder, option_text(level, NULL), setup) : STATUS_WRONG_CALL;
    }
    options_free(&options);
    return status;
}
