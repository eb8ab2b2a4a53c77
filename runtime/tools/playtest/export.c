#include "tools/playtest/export.h"
#include "platform/files/files.h"
#include "platform/files/folder_walk.h"
#include "platform/files/source_folder.h"
#include "timeline/game/game.h"
#include "tools/playtest/export_files.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* The hash and path of each file that was written, by which the next export knows its own. */
#define LEDGER "runtime/files.txt"
#define LEDGER_TITLE "riposte export 1\n"
#define TITLE_FILE "runtime/title.txt"
#define LARGEST_FILE ((size_t)1 << 30)

static const char READ_ME[] =
    "%s\n\n"
    "To play, run the file called play in this folder.\n\n"
    "When something is wrong, or worth a remark, press F8, type a note and press Enter. That\n"
    "saves a report in the folder reports/, and so does any error. Send us the file.\n\n"
    "A report holds your note, a picture of the game, its files, your saved progress and all that\n"
    "you did in it since you started it. Your last few plays are kept in recordings/, in case the\n"
    "game crashes. Nothing is sent anywhere unless you send it.\n\n"
    "The game needs Linux with OpenGL 3.3. See licences/ for the software that comes with it.\n";

char *export_title(const char *out) {
    char *path = text_format("%s/" TITLE_FILE, out), *title = NULL;
    file_read(path, LARGEST_FILE, &title, &(size_t){0});
    free(path);
    return title;
}

static char *ledger_line(const char *path, Hash hash) {
    return text_format("\n%016" PRIx64 " %s\n", hash, path);
}

/* What is in `out` already. */
typedef struct {
    const char *out;
    const Sources *new_files;
    char *ledger;     /* NULL if it is no export */
    LIST(char *) old; /* what is to go, each folder before what it holds */
    Problems *problems;
} EarlierExport;

static bool is_unchanged(const EarlierExport *earlier, const char *path, const char *within) {
    char *bytes;
    size_t size;
    if (!file_read(path, LARGEST_FILE, &bytes, &size))
        return false;
    char *line = ledger_line(within, hash_bytes(0, bytes, size));
    bool is_listed = strstr(earlier->ledger, line) || strcmp(within, LEDGER) == 0;
    free(line);
    free(bytes);
    return is_listed;
}

static WalkChoice survey(void *context, const FolderEntry *entry) {
    EarlierExport *earlier = context;
    if (entry->depth == 0)
        return WALK_ON;
    if (!earlier->ledger) {
        problems_add(earlier->problems,
                     "%s: this folder is not empty, and is not an export; choose another",
                     earlier->out);
        return WALK_NO_FURTHER;
    }
    const char *within = entry->path + strlen(earlier->out);
    within += strspn(within, "/");
    bool is_run = text_starts_with(within, "game/") || text_starts_with(within, "runtime/");
    bool is_ours = is_run || strcmp(within, "game") == 0 || strcmp(within, "runtime") == 0 ||
                   strcmp(within, "licences") == 0 || sources_find(earlier->new_files, within);
    bool is_sound =
        !entry->is_link && (entry->is_folder || is_unchanged(earlier, entry->path, within));
    if (is_sound && (is_ours || !entry->is_folder))
        list_push(&earlier->old, text_copy(entry->path));
    else if (is_ours && entry->name[0] != '.')
        problems_add(earlier->problems,
                     "%s: this is not as the last export left it, and would be lost; move it away, "
                     "or export to another folder",
                     entry->path);
    bool may_hold_ours = is_ours || text_starts_with(within, "licences/");
    return may_hold_ours && !entry->is_link ? WALK_ON : WALK_PAST_FOLDER;
}

/* Removes nothing unless all of it may go. A folder that still holds something stays. */
static void remove_earlier(const char *out, const Sources *new_files, Problems *problems) {
    EarlierExport earlier = {out, new_files, .problems = problems};
    char *path = text_format("%s/" LEDGER, out);
    size_t size;
    file_read(path, LARGEST_FILE, &earlier.ledger, &size);
    if (file_exists(out) && !folder_exists(out))
        problems_add(problems, "%s: this is not a folder", out);
    else if (file_exists(out))
        folder_walk(out, survey, &earlier);
    for (int i = earlier.old.count - 1; i >= 0; i--) {
        if (problems->count == 0 && !text_ends_with(earlier.old.items[i], "/" LEDGER))
            remove(earlier.old.items[i]);
        free(earlier.old.items[i]);
    }
    free(earlier.old.items);
    free(earlier.ledger);
    free(path);
}

static void write_one(const char *out, const char *within, const char *bytes, size_t size,
                      Problems *problems) {
    char *path = text_format("%s/%s", out, within);
    bool is_program = strcmp(within, "play") == 0 || strcmp(within, "runtime/riposte") == 0;
    if (problems->count == 0 &&
        !(file_write(path, bytes, size) && (!is_program || file_let_run(path))))
        problems_add(problems, "%s: cannot be written: %s", path, strerror(errno));
    free(path);
}

/* The ledger comes first and `play` last, so an export that is cut short cannot be played, and can
   be made again. */
static void write_all(const char *out, const Sources *files, Problems *problems) {
    char *ledger = text_copy(LEDGER_TITLE);
    for (int i = 0; i < files->count; i++) {
        char *line = ledger_line(files->items[i]->path, files->items[i]->hash);
        text_append(&ledger, "%s", line + 1);
        free(line);
    }
    write_one(out, LEDGER, ledger, strlen(ledger), problems);
    free(ledger);
    const Source *play = sources_find(files, "play");
    for (int i = 0; i < files->count; i++)
        if (files->items[i] != play)
            write_one(out, files->items[i]->path, files->items[i]->bytes, files->items[i]->size,
                      problems);
    write_one(out, play->path, play->bytes, play->size, problems);
}

/* Saves are kept by title, and every new game starts with the same one. */
static void warn_if_untitled(const Generation *game, Problems *warnings) {
    bool saves = false;
    for (int i = 0; i < game->sources.count; i++)
        saves |= text_ends_with(game->sources.items[i]->path, ".lua") &&
                 strstr(game->sources.items[i]->bytes, "save_progress");
    if (saves && strcmp(game->content->game.title, "Riposte") == 0)
        problems_add(warnings,
                     "content/game.json: warning: give this game a \"title\" of its own, or "
                     "it shares one save file with every other export called \"Riposte\"");
}

static void export_generation(const Generation *game, const char *out, ExportFiles *export) {
    for (int i = 0; i < game->sources.count; i++) {
        const Source *file = game->sources.items[i];
        char *path = text_format("game/%s", file->path);
        export_add(export, path, file->bytes, file->size);
        free(path);
    }
    const char *title = game->content->game.title;
    warn_if_untitled(game, export->warnings);
    export_add(export, TITLE_FILE, title, strlen(title));
    char *read_me = text_format(READ_ME, title);
    export_add(export, "README.txt", read_me, strlen(read_me));
    free(read_me);
    export_add_runtime(export, &game->sources);
    if (export->problems->count == 0)
        remove_earlier(out, &export->files, export->problems);
    write_all(out, &export->files, export->problems);
}

static bool starts(Generation *generation, Problems *problems) {
    Game *game = game_create(generation, (GameSetup){.seed = 1, .presents = true}, problems);
    bool started = game && game_start(game, NULL, 1, problems);
    if (game)
        game_destroy(game);
    return started;
}

static bool lies_apart(const char *folder, const char *out, Problems *problems) {
    if (sources_would_take(folder, out))
        problems_add(problems,
                     "%s: this would become part of the game; choose a folder outside its "
                     "content, scripts and tests",
                     out);
    return problems->count == 0;
}

bool export_game(const char *folder, const char *out, Problems *problems, Problems *warnings) {
    ExportFiles export = {.problems = problems, .warnings = warnings};
    Names *names = names_create();
    Generation *game =
        lies_apart(folder, out, problems) ? generation_read(folder, false, names, problems) : NULL;
    if (game && starts(game, problems))
        export_generation(game, out, &export);
    generation_release(game);
    names_destroy(names);
    for (int i = 0; i < export.borrowed.count; i++)
        free(export.borrowed.items[i]);
    free(export.borrowed.items);
    sources_free(&export.files);
    return problems->count == 0;
}
