#include "app/commands/commands.h"
#include "app/options/options.h"
#include "base/text.h"
#include "content/formats/sound_file.h"
#include "content/rig/skin.h"
#include "platform/files/source_folder.h"
#include "tools/check/checks.h"
#include <stdlib.h>

static size_t path_length(const char *problem) {
    return strcspn(problem, ":");
}

/* Whether the line is about a file that one of `others` is about. */
static bool shares_file(const char *line, const Problems *others) {
    for (int i = 0; i < others->count; i++)
        if (strncmp(line, others->items[i], path_length(line) + 1) == 0)
            return true;
    return false;
}

/* A content file that cannot be read is given text that does not parse, so that what refers to it
   is not blamed as well. False if a script is among them: then the rest cannot be run. */
static bool stand_in_for(const Problems *unreadable, Sources *sources) {
    bool has_scripts = true;
    for (int i = 0; i < unreadable->count; i++) {
        char *path = text_copy_part(unreadable->items[i], path_length(unreadable->items[i]));
        Problems ignored = {0};
        if (text_starts_with(path, "content/") && sources_is_game_file(path))
            sources_put(sources, path, "?", 1, &ignored);
        has_scripts &= !text_starts_with(path, "scripts");
        problems_clear(&ignored);
        free(path);
    }
    return has_scripts;
}

static void check_sounds(const Content *content, Problems *problems) {
    for (int i = 0; i < content->sounds.count; i++) {
        const Source *file = content->sounds.items[i].source;
        const char *fault = sound_file_fault(file);
        if (fault)
            problems_add(problems, "%s: this sound is damaged: %s", file->path, fault);
    }
}

static void check_images(const Content *content, Problems *warnings) {
    for (int i = 0; i < content->images.count; i++) {
        const Source *file = content->images.items[i].source;
        char *failure = NULL;
        IsolatedJob *job = texture_decode(file, &failure);
        if (job)
            isolated_destroy(job);
        else
            problems_add(warnings, "%s: cannot show this image: %s", file->path, failure);
        free(failure);
    }
}

static void examine(Sources *sources, Findings *findings) {
    Findings found = {0};
    bool has_scripts = stand_in_for(&findings->problems, sources);
    Names *names = names_create();
    Content *content = content_load_anyway(sources, names, &found.problems);
    checks_compile(sources, &found.problems);
    for (int i = 0; content && i < content->warnings.count; i++)
        problems_add(&found.warnings, "%s", content->warnings.items[i]);
    if (content) {
        check_sounds(content, &found.problems);
        check_images(content, &found.warnings);
    }
    if (content && has_scripts)
        checks_examine(sources, content, &found);
    content_destroy(content);
    names_destroy(names);
    for (int i = found.problems.count - 1; i >= 0; i--) {
        if (shares_file(found.problems.items[i], &findings->problems)) {
            free(found.problems.items[i]);
            list_remove(&found.problems, i);
        }
    }
    for (int i = 0; i < found.problems.count; i++)
        problems_add(&findings->problems, "%s", found.problems.items[i]);
    problems_clear(&found.problems);
    findings->warnings = found.warnings;
}

/* As compilers write it, so that editors and CI can tell it from a problem. */
static void print_warning(const char *line) {
    const char *rest = strstr(line, ": ");
    int place = rest ? (int)(rest + 2 - line) : 0, word = (int)strcspn(line + place, " ");
    if (word > 0 && line[place + word - 1] == ':' && line[place + word])
        place += word + 1; /* the keys of a JSON value are part of its place */
    fprintf(stderr, "%.*swarning: %s\n", place, line, line + place);
}

static int check_game(const char *folder, bool strict) {
    Sources sources = {0};
    Findings findings = {0};
    if (sources_read(&sources, folder, true, &findings.problems) || sources.count > 0)
        examine(&sources, &findings);
    problems_print(&findings.problems, stderr);
    for (int i = 0; i < findings.warnings.count; i++)
        print_warning(findings.warnings.items[i]);
    int problems = findings.problems.count, warnings = findings.warnings.count;
    printf("%d problem%s, %d warning%s\n", problems, problems == 1 ? "" : "s", warnings,
           warnings == 1 ? "" : "s");
    problems_clear(&findings.problems);
    problems_clear(&findings.warnings);
    sources_free(&sources);
    return problems || (strict && warnings) ? STATUS_FAILED : STATUS_OK;
}

int command_check(int count, char **arguments) {
    struct arg_str *given = option_folder();
    struct arg_lit *strict = arg_lit0(NULL, "strict", "fail on warnings too");
    Options options =
        OPTIONS("check",
                "Loads and cross-checks every file without playing, and reports all that is wrong.",
                given, strict);
    int status;
    if (options_parse(&options, count, arguments, &status)) {
        const char *folder = option_text(given, ".");
        status = option_folder_exists(&options, folder) ? check_game(folder, strict->count > 0)
                                                        : STATUS_WRONG_CALL;
    }
    options_free(&options);
    return status;
}
