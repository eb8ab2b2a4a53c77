#include "platform/watchdog.h"
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static _Thread_local Watchdog *volatile innermost;
static _Thread_local bool timer_started;

static void on_period(int signal_number) {
    (void)signal_number;
    Watchdog *watchdog = innermost;
    if (!watchdog)
        return;
    watchdog->periods++;
    if (watchdog_times_late(watchdog))
        watchdog->on_late(watchdog->context, watchdog_times_late(watchdog));
}

static void start_timer(void) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event._sigev_un._tid = gettid();
    struct timespec period = {.tv_nsec = 1000000000 / WATCHDOG_PERIODS_PER_SECOND};
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGVTALRM);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    timer_t timer;
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0 ||
        timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL) != 0) {
        perror("riposte: cannot start the script watchdog");
        exit(1);
    }
    timer_started = true;
}

static void install_handler(void) {
    struct sigaction action = {.sa_handler = on_period, .sa_flags = SA_RESTART | SA_NODEFER};
    sigaction(SIGVTALRM, &action, NULL);
}

void watchdog_enter(Watchdog *watchdog) {
    if (!timer_started) {
        static pthread_once_t once = PTHREAD_ONCE_INIT;
        pthread_once(&once, install_handler);
        start_timer();
    }
    watchdog_renew(watchdog);
    watchdog->outer = innermost;
    atomic_signal_fence(memory_order_seq_cst);
    innermost = watchdog;
}

void watchdog_leave(Watchdog *watchdog) {
    innermost = watchdog->outer;
    if (watchdog->outer && watchdog->periods && !watchdog_times_late(watchdog))
        watchdog->outer->periods += watchdog->periods;
}

void watchdog_unwatched(void (*work)(void *context), void *context) {
    Watchdog *watching = innermost;
    innermost = NULL;
    work(context);
    innermost = watching;
}
