#include "app/commands/commands.h"
#include "app/commands/editor_files.h"
#include "app/commands/starter_files.h"
#include "app/options/options.h"
#include "platform/files/files.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *folder;
    int written, kept;
    bool failed;
} StarterCopy;

/* A file that is already there is the designer's, and is kept. */
static void write_unless_there(void *context, const char *within, const char *bytes, size_t size) {
    StarterCopy *writer = context;
    if (writer->failed)
        return;
    char *path = text_format("%s/%s", writer->folder, within);
    bool exists = file_exists(path);
    writer->failed = !exists && !file_create(path, bytes, size);
    if (writer->failed)
        fprintf(stderr, "%s: cannot be written: %s\n", path, strerror(errno));
    ++*(exists ? &writer->kept : &writer->written);
    free(path);
}

static int create_game(const Options *options, const char *folder, const char *example,
                       bool only_editor) {
    if (!folder[0])
        return options_refuse(options, "the folder's name is empty");
    if (example && only_editor)
        return options_refuse(options, "--example cannot be used with --editor");
    if (example && !starter_has_example(example)) {
        char *names = starter_example_names();
        int status =
            options_refuse(options, "no example \"%s\"; the examples are %s", example, names);
        free(names);
        return status;
    }
    StarterCopy writer = {.folder = folder};
    if (!only_editor)
        starter_files_each(example, write_unless_there, &writer);
    editor_files_each(write_unless_there, &writer);
    if (writer.failed)
        return STATUS_FAILED;
    printf("Wrote %d file%s to %s", writer.written, writer.written == 1 ? "" : "s", folder);
    if (writer.kept)
        printf(", and kept %d that were already there", writer.kept);
    puts(".\nIn that folder, \"riposte play\" plays the game and \"riposte test\" runs its tests.");
    return STATUS_OK;
}

int command_new(int count, char **arguments) {
    struct arg_str *folder = arg_str1(NULL, NULL, "DIR", "the folder, which is made if need be");
    struct arg_lit *editor = arg_lit0(NULL, "editor", "write only the files for editors");
    struct arg_str *example =
        arg_str0(NULL, "example", "NAME", "lay an example over the starter, such as parry");
    Options options = OPTIONS(
        "new", "Writes the starter game, and files for editors. It never overwrites a file.",
        folder, example, editor);
    int status;
    if (options_parse(&options, count, arguments, &status))
        status =
            create_game(&options, folder->sval[0], option_text(example, NULL), editor->count > 0);
    options_free(&options);
    return status;
}
