/* Linked into each unit test in place of the C library's function. cmocka would take SIGSEGV for
   itself around every test, and see a crash in each write that platform/write_watch.c follows. */
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
sighandler_t signal(int signal_number, sighandler_t handler) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, earlier;
    bool is_set =
        sigaction(signal_number, signal_number == SIGSEGV ? NULL : &action, &earlier) == 0;
    return is_set ? earlier.sa_handler : SIG_ERR;
}
