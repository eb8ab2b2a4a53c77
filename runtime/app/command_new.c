#include "app/options.h"
#include "base/embedded.h"
#include "base/files.h"
#include <stdlib.h>

/* A file that is already there is the designer's, and is kept. */
static bool write_starter(const char *folder, int *written, int *kept) {
    for (const EmbeddedFile *file = embedded_starter; file->path; file++) {
        char *path = text_format("%s/%s", folder, file->path);
        bool exists = file_exists(path),
             succeeded = exists || file_write(path, file->bytes, file->size);
        if (!succeeded)
            fprintf(stderr, "%s: cannot be written: %m\n", path);
        free(path);
        if (!succeeded)
            return false;
        ++*(exists ? kept : written);
    }
    return true;
}

static int create_game(const Options *options, const char *folder) {
    if (!folder[0])
        return options_refuse(options, "the folder's name is empty");
    int written = 0, kept = 0;
    if (!write_starter(folder, &written, &kept))
        return STATUS_FAILED;
    printf("Wrote %d files to %s", written, folder);
    if (kept)
        printf(", and kept %d that were already there", kept);
    puts(".\nIn that folder, \"riposte play\" plays the game and \"riposte test\" runs its tests.");
    return STATUS_OK;
}

int command_new(int count, char **arguments) {
    struct arg_str *folder = arg_str1(NULL, NULL, "DIR", "the folder, which is made if need be");
    Options options =
        OPTIONS("new", "Writes the starter game. It never overwrites a file.", folder);
    int status;
    if (options_parse(&options, count, arguments, &status))
        status = create_game(&options, folder->sval[0]);
    options_free(&options);
    return status;
}
