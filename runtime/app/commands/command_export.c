#include "app/commands/commands.h"
#include "app/options/options.h"
#include "tools/playtest/export.h"

static int export_as_given(const Options *options, const char *folder, const char *out) {
    if (!option_folder_exists(options, folder))
        return STATUS_WRONG_CALL;
    if (!out[0])
        return options_refuse(options, "the folder's name is empty");
    Problems problems = {0}, warnings = {0};
    bool is_written = export_game(folder, out, &problems, &warnings);
    problems_print(is_written ? &warnings : &problems, stderr);
    if (is_written)
        printf("Wrote %s. Hand over the whole folder; the file \"play\" in it starts the game.\n",
               out);
    problems_clear(&problems);
    problems_clear(&warnings);
    return is_written ? STATUS_OK : STATUS_FAILED;
}

int command_export(int count, char **arguments) {
    struct arg_str *folder = arg_str1(NULL, NULL, "DIR", "the game's folder");
    struct arg_str *out = arg_str1(NULL, NULL, "OUT", "a new folder, or an earlier export");
    Options options = OPTIONS(
        "export", "Writes a folder that plays the game with nothing installed, for playtesters.",
        folder, out);
    int status;
    if (options_parse(&options, count, arguments, &status))
        status = export_as_given(&options, folder->sval[0], out->sval[0]);
    options_free(&options);
    return status;
}
