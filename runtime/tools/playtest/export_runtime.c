#include "base/sources/embedded.h"
#include "content/formats/assimp_library.h"
#include "platform/files/files.h"
#include "platform/files/folder_walk.h"
#include "platform/processes/process.h"
#include "platform/processes/program.h"
#include "tools/playtest/export_files.h"
#include "view/text/fonts.h"
#include <errno.h>
#include <stdlib.h>

#define LARGEST_FILE ((size_t)1 << 30)

/* No driver uses these, and play must be the same as the designer's, so a player's own copies are
   never taken in their place. launcher/play.c tells of the others. The drivers themselves are
   opened only by a window, and so are not among this command's libraries. */
static const char *const ALWAYS_OURS[] = {"libSDL2",     "libsleef",    "libcjson",
                                          "libutf8proc", "libargtable", "libenet",
                                          "libassimp",   "libdraco",    "libRecast"};

static const char FONT_SETTINGS[] =
    "<?xml version=\"1.0\"?>\n"
    "<fontconfig>\n"
    "  <dir prefix=\"relative\">.</dir>\n"
    "  <include ignore_missing=\"yes\">/etc/fonts/fonts.conf</include>\n"
    "  <cachedir prefix=\"xdg\">fontconfig</cachedir>\n"
    "</fontconfig>\n";

void export_add(ExportFiles *export, const char *path, const void *bytes, size_t size) {
    char *copy = memory_alloc(size + 1);
    memcpy(copy, bytes, size);
    sources_insert(&export->files, source_create(text_copy(path), copy, size));
}

/* False, with errno set. */
static bool add_file(ExportFiles *export, const char *path, const char *file) {
    char *bytes;
    size_t size;
    if (!file_read(file, LARGEST_FILE, &bytes, &size))
        return false;
    sources_insert(&export->files, source_create(text_copy(path), bytes, size));
    return true;
}

static void borrow(ExportFiles *export, const char *folder, const char *file) {
    char *path = text_format("%s/%s", folder, text_after_last(file, "/"));
    if (!sources_find(&export->files, path)) {
        char *real = file_real_path(file);
        if (real && add_file(export, path, real))
            list_push(&export->borrowed, text_copy(real));
        else
            problems_add(export->problems, "%s: cannot be read: %s", file, strerror(errno));
        free(real);
    }
    free(path);
}

static void add_library(void *export, const char *file) {
    const char *name = text_after_last(file, "/");
    bool is_ours = false;
    for (int i = 0; i < COUNT_OF(ALWAYS_OURS); i++)
        is_ours |= text_starts_with(name, ALWAYS_OURS[i]);
    char *folder = is_ours ? text_copy("runtime/libraries") : text_format("runtime/spare/%s", name);
    borrow(export, folder, file);
    free(folder);
}

/* Only the child that reads a model opens Assimp, so this program has to be made to. */
static void add_libraries(ExportFiles *export, const Sources *game) {
    bool has_model = false;
    for (int i = 0; i < game->count; i++)
        has_model |= sources_role(game->items[i]->path) == FILE_MODEL;
    if (has_model)
        assimp_open();
    process_each_library(add_library, export);
}

static void add_font(void *export, const char *file) {
    borrow(export, "runtime/fonts", file);
}

static void add_fonts(ExportFiles *export, const Sources *game) {
    int count = export->files.count;
    Fonts *fonts = fonts_create();
    for (int i = 0; i < game->count; i++)
        if (sources_role(game->items[i]->path) == FILE_TEXT)
            fonts_each_file(fonts, game->items[i]->bytes, add_font, export);
    fonts_destroy(fonts);
    if (export->files.count == count)
        problems_add(export->problems, "no font is installed, so the game would show no text");
    export_add(export, "runtime/fonts/fonts.conf", FONT_SETTINGS, strlen(FONT_SETTINGS));
}

static WalkChoice add_common_licence(void *export, const FolderEntry *entry) {
    char *path = text_format("licences/common/%s", entry->name);
    if (entry->depth == 1)
        add_file(export, path, entry->path);
    free(path);
    return WALK_ON;
}

/* What dpkg-query prints for these arguments, for the caller to free; "" if there is no dpkg. */
static char *ask_dpkg(const char *const *arguments, int count, const char *question) {
    const char **words = memory_alloc((size_t)(count + 3) * sizeof *words);
    words[0] = "dpkg-query";
    words[1] = question;
    memcpy(words + 2, arguments, (size_t)count * sizeof *words);
    Bytes answer = {0};
    program_output(words, &answer);
    bytes_add_text(&answer, "");
    free(words);
    return (char *)answer.data;
}

/* `owners` has lines such as "zlib1g:amd64: /lib/libz.so.1.2". For the caller to free, or NULL. */
static char *package_of(const char *owners, const char *file) {
    /* A package may know as /lib what is really /usr/lib. */
    char *ending =
        text_format("%s\n", file + (text_starts_with(file, "/usr/lib") ? strlen("/usr") : 0));
    const char *line = strstr(owners, ending);
    free(ending);
    while (line && line > owners && line[-1] != '\n')
        line--;
    return line ? text_copy_part(line, strcspn(line, ":, ")) : NULL;
}

static void add_licences(ExportFiles *export) {
    /* Each pattern costs dpkg a pass over every file that it knows. */
    char *owners = ask_dpkg((const char *[]){"*.so*", "*/fonts/*"}, 2, "--search"), *missing = NULL;
    LIST(char *) query = {0};
    list_push(&query, text_copy("--showformat=${Package}: ${source:Package} ${source:Version}\\n"));
    for (int i = 0; i < export->borrowed.count; i++) {
        char *package = package_of(owners, export->borrowed.items[i]);
        char *path = text_format("licences/%s.txt", package ? package : "");
        char *file = text_format("/usr/share/doc/%s/copyright", package ? package : "");
        if (!package || !add_file(export, path, file))
            text_append(&missing, " %s", text_after_last(export->borrowed.items[i], "/"));
        if (package)
            list_push(&query, package);
        free(path);
        free(file);
    }
    char *packages = ask_dpkg((const char *const *)query.items, query.count, "--show");
    char *list = text_format("The libraries and fonts in runtime/ are unchanged copies from these "
                             "packages.\nEach line names a licence in this folder, and then the "
                             "source package and its version.\n\n%s",
                             packages);
    export_add(export, "licences/README.txt", list, strlen(list));
    folder_walk("/usr/share/common-licenses", add_common_licence, export);
    for (const EmbeddedFile *file = embedded_licences; file->path; file++) {
        char *path = text_format("licences/%.*s.txt", (int)strcspn(file->path, "/"), file->path);
        export_add(export, path, file->bytes, file->size);
        free(path);
    }
    if (!embedded_licences[0].path)
        text_append(&missing, " Lua stb");
    if (missing)
        problems_add(export->warnings,
                     "warning: no licence was found for these; put them in licences/ yourself:%s",
                     missing);
    for (int i = 0; i < query.count; i++)
        free(query.items[i]);
    free(query.items);
    free(list);
    free(packages);
    free(missing);
    free(owners);
}

void export_add_runtime(ExportFiles *export, const Sources *game) {
    export_add(export, "play", embedded_launcher,
               (uintptr_t)embedded_launcher_end - (uintptr_t)embedded_launcher);
    if (!add_file(export, "runtime/riposte", process_program_file()))
        problems_add(export->problems, "this program cannot read itself: %s", strerror(errno));
    add_libraries(export, game);
    add_fonts(export, game);
    add_licences(export);
}
