#include "app/commands/commands.h"
#include "app/options/options.h"
#include "tools/check/frame_data.h"

static const char *const FORMATS[] = {
    [FORMAT_TABLE] = "table", [FORMAT_CSV] = "csv", [FORMAT_JSON] = "json", NULL};
static const char *const UNITS[] = {
    [UNIT_TICKS] = "ticks", [UNIT_FRAMES] = "frames", [UNIT_SECONDS] = "seconds", NULL};
static const char *const UNIT_NOTES[] = {
    [UNIT_TICKS] = "Times are in ticks, 60 a second, at each attack's play rate.",
    [UNIT_FRAMES] = "Times are in each montage's own frames.",
    [UNIT_SECONDS] = "Times are in seconds, at each attack's play rate."};

static int print_frames(const char *folder, FrameDataRequest request) {
    Names *names = names_create();
    Problems problems = {0};
    Generation *generation = generation_read(folder, false, names, &problems);
    bool written = generation && frame_data_write(generation, request, stdout, &problems);
    if (written && request.format == FORMAT_TABLE)
        printf("\n%s\nReach is in cm ahead of where the attack starts; low and high are above the "
               "feet.\n",
               UNIT_NOTES[request.unit]);
    problems_print(&problems, stderr);
    problems_clear(&problems);
    generation_release(generation);
    names_destroy(names);
    return written ? STATUS_OK : STATUS_FAILED;
}

int command_frames(int count, char **arguments) {
    struct arg_str *given = option_folder();
    struct arg_str *formats =
        arg_str0(NULL, "format", "FORMAT", "table (the default), csv or json");
    struct arg_str *units =
        arg_str0(NULL, "unit", "UNIT", "ticks (the default), seconds, or the montage's frames");
    struct arg_str *character =
        arg_str0(NULL, "character", "NAME", "measure reach and height for this character");
    Options options = OPTIONS(
        "frames",
        "Prints each attack's startup, active, recovery and cancel frames, damage and reach.",
        given, formats, units, character);
    int status, format = FORMAT_TABLE, unit = UNIT_TICKS;
    if (options_parse(&options, count, arguments, &status)) {
        const char *folder = option_text(given, ".");
        bool understood = option_choice(&options, formats, FORMATS, &format) &&
                          option_choice(&options, units, UNITS, &unit) &&
                          option_folder_exists(&options, folder);
        status = understood ? print_frames(folder, (FrameDataRequest){unit, format,
                                                                      option_text(character, NULL)})
                            : STATUS_WRONG_CALL;
    }
    options_free(&options);
    return status;
}
