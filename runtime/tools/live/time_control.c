#include "tools/live/time_control.h"
#include <inttypes.h>

/* Longer than any cross-fade, and than most sparks and trails last. */
enum { LEAD_IN_TICKS = 30 };

/* How far back watching begins, when it is asked for in the present. */
enum { INSTANT_REPLAY_TICKS = 3 * TICK_RATE };

static const struct {
    double factor;
    const char *name;
} SPEEDS[] = {{1, "Speed 1"}, {0.5, "Speed 1/2"}, {0.25, "Speed 1/4"}, {0.1, "Speed 1/10"}};

int64_t time_control_tick(const TimeControl *time) {
    return time->session->game->world->tick;
}

static int64_t last_tick(const TimeControl *time) {
    return timeline_last_tick(time->session->timeline);
}

static bool loops(const TimeControl *time) {
    return timeline_current_loop(time->session->timeline) != NULL;
}

PlayMode time_control_mode(const TimeControl *time) {
    return time->session->halted ? PLAY_HALTED
           : time->paused        ? PLAY_PAUSED
           : loops(time)         ? PLAY_LOOPING
           : time->watching      ? PLAY_WATCHING
                                 : PLAY_LIVE;
}

double time_control_speed(const TimeControl *time) {
    return SPEEDS[time->slowness].factor;
}

const char *time_control_speed_name(const TimeControl *time) {
    return SPEEDS[time->slowness].name;
}

void time_control_slow_down(TimeControl *time, int direction) {
    time->slowness = (time->slowness + direction + COUNT_OF(SPEEDS)) % COUNT_OF(SPEEDS);
    printf("%s.\n", time_control_speed_name(time));
}

static void show(TimeControl *time) {
    const World *world = time->session->game->world;
    if (world->tick != time->shown_tick + 1)
        view_cut(time->view);
    else
        marks_note_damage(&time->marks, world);
    time->shown_tick = world->tick;
    time->hooks.present(time->hooks.context);
}

static void show_after_jump(TimeControl *time) {
    time->shown_tick = NOTHING_SHOWN;
    show(time);
}

static bool show_outcome(TimeControl *time, bool succeeded) {
    if (succeeded)
        show(time);
    else
        marks_set(&time->marks, MARK_ERROR, time_control_tick(time), true);
    return succeeded;
}

static bool advance(TimeControl *time) {
    return show_outcome(time, session_advance(time->session));
}

static bool play_tick(TimeControl *time) {
    if (timeline_in_past(time->session->timeline))
        marks_cut(&time->marks, time_control_tick(time));
    return show_outcome(time, time->hooks.play(time->hooks.context));
}

bool time_control_run(TimeControl *time) {
    PlayMode mode = time_control_mode(time);
    if (mode == PLAY_WATCHING && time_control_tick(time) == last_tick(time)) {
        time->paused = true;
        printf("Paused at the end, tick %" PRId64 ".\n", time_control_tick(time));
        return false;
    }
    if (mode == PLAY_LIVE)
        return play_tick(time);
    return (mode == PLAY_WATCHING || mode == PLAY_LOOPING) && advance(time);
}

void time_control_pause(TimeControl *time) {
    if (!time->paused)
        printf("Paused at tick %" PRId64 ".\n", time_control_tick(time));
    time->paused = true;
}

void time_control_play(TimeControl *time) {
    time_control_end_loop(time);
    time->paused = time->watching = time->only_watches = false;
    view_forget_presses(time->view);
    printf("Playing from tick %" PRId64 ".\n", time_control_tick(time));
}

void time_control_watch(TimeControl *time) {
    int64_t tick = time_control_tick(time);
    if (tick == last_tick(time) && !loops(time))
        time_control_go_to(time, time->only_watches ? 0 : tick - INSTANT_REPLAY_TICKS);
    time->paused = false;
    time->watching = true;
    printf("Watching from tick %" PRId64 ".\n", time_control_tick(time));
}

static void hush(TimeControl *time, bool hushed) {
    time->hushed = hushed;
    view_hush(time->view, hushed);
}

static void advance_to(TimeControl *time, int64_t tick) {
    hush(time, true);
    while (time_control_tick(time) < tick && !time->session->halted)
        advance(time);
    hush(time, false);
}

void time_control_go_to(TimeControl *time, int64_t tick) {
    tick = (int64_t)clamp((double)tick, (double)timeline_first_tick(time->session->timeline),
                          (double)last_tick(time));
    int64_t now = time_control_tick(time);
    if (now != time->shown_tick || tick < now || tick > now + LEAD_IN_TICKS) {
        bool arrived = session_seek(time->session, tick - LEAD_IN_TICKS);
        hush(time, true);
        show_after_jump(time);
        if (!arrived)
            show_outcome(time, false);
    }
    advance_to(time, tick);
}

void time_control_say_tick(const TimeControl *time) {
    printf("At tick %" PRId64 " of %" PRId64 ".\n", time_control_tick(time), last_tick(time));
}

void time_control_step(TimeControl *time, int64_t ticks) {
    int64_t tick = time_control_tick(time);
    time_control_pause(time);
    if (ticks != 1 || time->session->halted)
        time_control_go_to(time, tick + ticks);
    else if (tick < last_tick(time) || loops(time))
        advance(time);
    else if (!time->only_watches)
        play_tick(time);
    time_control_say_tick(time);
}

bool time_control_start_loop(TimeControl *time, int64_t first, int64_t last) {
    time->loop_start = -1;
    if (!session_loop(time->session, first, last))
        return false;
    const Loop *loop = timeline_current_loop(time->session->timeline);
    time->loop_first = loop->first_tick;
    time->loop_last = loop->last_tick;
    marks_cut(&time->marks, loop->last_tick);
    show_after_jump(time);
    return true;
}

void time_control_end_loop(TimeControl *time) {
    if (time->loop_first == time->loop_last)
        return;
    time->loop_first = time->loop_last = 0;
    timeline_end_loop(time->session->timeline);
    time->paused = true;
    printf("The loop has ended, at tick %" PRId64 ".\n", time_control_tick(time));
}

void time_control_mark_loop(TimeControl *time) {
    int64_t tick = time_control_tick(time), start = time->loop_start;
    if (loops(time)) {
        time_control_end_loop(time);
    } else if (start < 0) {
        time->loop_start = tick;
        printf("The loop starts at tick %" PRId64 ".\n", tick);
    } else if (start == tick) {
        time->loop_start = -1;
        puts("The loop's start is unmarked.");
    } else if (time_control_start_loop(time, start < tick ? start : tick,
                                       start < tick ? tick : start)) {
        time->paused = false;
        printf("Looping ticks %" PRId64 " to %" PRId64 ".\n", time->loop_first, time->loop_last);
    }
}

/* A paused loop is played through unseen, so that it has a whole path for the next ghost, and comes
   back to the tick that was being looked at. */
void time_control_note_save(TimeControl *time) {
    int64_t watched = time->shown_tick;
    marks_cut(&time->marks, loops(time) ? time->loop_first : last_tick(time));
    if (!loops(time))
        return;
    show_after_jump(time);
    if (!time->paused)
        return;
    advance_to(time, time->loop_last);
    if (!time->session->halted)
        time_control_go_to(time, watched);
}

void time_control_note_change(TimeControl *time) {
    if (!loops(time))
        time_control_end_loop(time);
    marks_cut(&time->marks, last_tick(time));
}
