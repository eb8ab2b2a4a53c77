/* The `play` of an exported game: it chooses the libraries, and then becomes runtime/riposte. It
   needs only glibc, not even a shell.

   A graphics or sound driver is loaded into the game's process, and breaks on a copy of one of its
   libraries that is older than the system's. So each library in runtime/spare/ has a folder of its
   own, which is searched only if the system has no such library. */
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

/* NOLINTBEGIN(clang-analyzer-unix.Malloc): the exec at the end frees everything. */
static char *joined(const char *first, const char *second) {
    char *text;
    if (asprintf(&text, "%s%s", first, second) < 0)
        abort();
    return text;
}

/* By way of $ORIGIN, since the folder's own name may hold the colon that parts this list. */
static char *library_path(const char *folder) {
    char *path = "$ORIGIN/libraries";
    DIR *spares = opendir(joined(folder, "/runtime/spare"));
    for (const struct dirent *spare; spares && (spare = readdir(spares));)
        if (spare->d_name[0] != '.' && !dlopen(spare->d_name, RTLD_LAZY))
            path = joined(path, joined(":$ORIGIN/spare/", spare->d_name));
    const char *inherited = getenv("LD_LIBRARY_PATH");
    return inherited && inherited[0] ? joined(path, joined(":", inherited)) : path;
}

int main(int count, char **arguments) {
    (void)count;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the kernel hands the path over. */
    char *self = realpath((const char *)getauxval(AT_EXECFN), NULL);
    const char *folder = self ? dirname(self) : ".";
    const char *program = joined(folder, "/runtime/riposte");
    setenv("LD_LIBRARY_PATH", library_path(folder), 1);
    setenv("FONTCONFIG_FILE", joined(folder, "/runtime/fonts/fonts.conf"), 1);
    setenv("RIPOSTE_EXPORT", folder, 1);
    /* These two stand in for /proc/self/exe, where there is no /proc. */
    setenv("LD_ORIGIN_PATH", joined(folder, "/runtime"), 1);
    setenv("RIPOSTE_PROGRAM", program, 1);
    execv(program, arguments);
    fprintf(stderr, "%s: cannot be run: %s\n%s\n", program, strerror(errno),
            errno == EACCES ? "Unpacking may have dropped its permission; chmod +x gives it back."
                            : "This program works only within the folder that it came in.");
    return 1;
}
/* NOLINTEND(clang-analyzer-unix.Malloc) */
