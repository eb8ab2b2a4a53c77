#include "app/transport.h"
#include <inttypes.h>

/* Longer than any cross-fade, and than most sparks and trails last. */
enum { LEAD_IN_TICKS = 30 };

/* How far back watching begins, when it is asked for in the present. */
enum { INSTANT_REPLAY_TICKS = 3 * TICK_RATE };

static const struct {
    double factor;
    const char *name;
} SPEEDS[] = {{1, "Speed 1"}, {0.5, "Speed 1/2"}, {0.25, "Speed 1/4"}, {0.1, "Speed 1/10"}};

void transport_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

int64_t transport_tick(const Transport *transport) {
    return transport->session->game->world->tick;
}

static int64_t last_tick(const Transport *transport) {
    return timeline_last_tick(transport->session->timeline);
}

static bool loops(const Transport *transport) {
    return timeline_current_loop(transport->session->timeline) != NULL;
}

Pace transport_pace(const Transport *transport) {
    return transport->session->halted ? PACE_HALTED
           : transport->paused        ? PACE_PAUSED
           : loops(transport)         ? PACE_LOOPING
           : transport->watching      ? PACE_WATCHING
                                      : PACE_LIVE;
}

double transport_speed(const Transport *transport) {
    return SPEEDS[transport->slowness].factor;
}

const char *transport_speed_name(const Transport *transport) {
    return SPEEDS[transport->slowness].name;
}

void transport_slow_down(Transport *transport, int direction) {
    transport->slowness = (transport->slowness + direction + COUNT_OF(SPEEDS)) % COUNT_OF(SPEEDS);
    transport_say("%s.", transport_speed_name(transport));
}

static void show(Transport *transport) {
    const World *world = transport->session->game->world;
    if (world->tick != transport->shown_tick + 1)
        view_cut(transport->view);
    else
        marks_note_damage(&transport->marks, world);
    transport->shown_tick = world->tick;
    transport->hooks.present(transport->hooks.context);
}

static void show_after_jump(Transport *transport) {
    transport->shown_tick = NOTHING_SHOWN;
    show(transport);
}

static bool show_outcome(Transport *transport, bool succeeded) {
    if (succeeded)
        show(transport);
    else
        marks_set(&transport->marks, MARK_ERROR, transport_tick(transport), true);
    return succeeded;
}

static bool advance(Transport *transport) {
    return show_outcome(transport, session_advance(transport->session));
}

static bool play_tick(Transport *transport) {
    if (timeline_in_past(transport->session->timeline))
        marks_cut(&transport->marks, transport_tick(transport));
    return show_outcome(transport, transport->hooks.play(transport->hooks.context));
}

bool transport_run(Transport *transport) {
    Pace pace = transport_pace(transport);
    if (pace == PACE_WATCHING && transport_tick(transport) == last_tick(transport)) {
        transport->paused = true;
        transport_say("Paused at the end, tick %" PRId64 ".", transport_tick(transport));
        return false;
    }
    if (pace == PACE_LIVE)
        return play_tick(transport);
    return (pace == PACE_WATCHING || pace == PACE_LOOPING) && advance(transport);
}

void transport_pause(Transport *transport) {
    if (!transport->paused)
        transport_say("Paused at tick %" PRId64 ".", transport_tick(transport));
    transport->paused = true;
}

void transport_play(Transport *transport) {
    transport_end_loop(transport);
    transport->paused = transport->watching = transport->only_watches = false;
    view_forget_presses(transport->view);
    transport_say("Playing from tick %" PRId64 ".", transport_tick(transport));
}

void transport_watch(Transport *transport) {
    int64_t tick = transport_tick(transport);
    if (tick == last_tick(transport) && !loops(transport))
        transport_go_to(transport, transport->only_watches ? 0 : tick - INSTANT_REPLAY_TICKS);
    transport->paused = false;
    transport->watching = true;
    transport_say("Watching from tick %" PRId64 ".", transport_tick(transport));
}

static void hush(Transport *transport, bool hushed) {
    transport->hushed = hushed;
    view_hush(transport->view, hushed);
}

static void advance_to(Transport *transport, int64_t tick) {
    hush(transport, true);
    while (transport_tick(transport) < tick && !transport->session->halted)
        advance(transport);
    hush(transport, false);
}

void transport_go_to(Transport *transport, int64_t tick) {
    tick = (int64_t)clamp((double)tick, 0, (double)last_tick(transport));
    int64_t now = transport_tick(transport);
    if (now != transport->shown_tick || tick < now || tick > now + LEAD_IN_TICKS) {
        bool arrived = session_seek(transport->session, tick - LEAD_IN_TICKS);
        hush(transport, true);
        show_after_jump(transport);
        if (!arrived)
            show_outcome(transport, false);
    }
    advance_to(transport, tick);
}

void transport_say_tick(const Transport *transport) {
    transport_say("At tick %" PRId64 " of %" PRId64 ".", transport_tick(transport),
                  last_tick(transport));
}

void transport_step(Transport *transport, int64_t ticks) {
    int64_t tick = transport_tick(transport);
    transport_pause(transport);
    if (ticks != 1 || transport->session->halted)
        transport_go_to(transport, tick + ticks);
    else if (tick < last_tick(transport) || loops(transport))
        advance(transport);
    else if (!transport->only_watches)
        play_tick(transport);
    transport_say_tick(transport);
}

bool transport_start_loop(Transport *transport, int64_t first, int64_t last) {
    transport->loop_start = -1;
    if (!session_loop(transport->session, first, last))
        return false;
    const Loop *loop = timeline_current_loop(transport->session->timeline);
    transport->loop_first = loop->first_tick;
    transport->loop_last = loop->last_tick;
    marks_cut(&transport->marks, loop->last_tick);
    show_after_jump(transport);
    return true;
}

void transport_end_loop(Transport *transport) {
    if (transport->loop_first == transport->loop_last)
        return;
    transport->loop_first = transport->loop_last = 0;
    timeline_end_loop(transport->session->timeline);
    transport->paused = true;
    transport_say("The loop has ended, at tick %" PRId64 ".", transport_tick(transport));
}

void transport_mark_loop(Transport *transport) {
    int64_t tick = transport_tick(transport), start = transport->loop_start;
    if (loops(transport)) {
        transport_end_loop(transport);
    } else if (start < 0) {
        transport->loop_start = tick;
        transport_say("The loop starts at tick %" PRId64 ".", tick);
    } else if (start == tick) {
        transport->loop_start = -1;
        transport_say("The loop's start is unmarked.");
    } else if (transport_start_loop(transport, start < tick ? start : tick,
                                    start < tick ? tick : start)) {
        transport->paused = false;
        transport_say("Looping ticks %" PRId64 " to %" PRId64 ".", transport->loop_first,
                      transport->loop_last);
    }
}

/* A paused loop is played through unseen, so that it has a whole path for the next ghost, and comes
   back to the tick that was being looked at. */
void transport_note_save(Transport *transport) {
    int64_t watched = transport->shown_tick;
    marks_cut(&transport->marks, loops(transport) ? transport->loop_first : last_tick(transport));
    if (!loops(transport))
        return;
    show_after_jump(transport);
    if (!transport->paused)
        return;
    advance_to(transport, transport->loop_last);
    if (!transport->session->halted)
        transport_go_to(transport, watched);
}

void transport_note_change(Transport *transport) {
    if (!loops(transport))
        transport_end_loop(transport);
    marks_cut(&transport->marks, last_tick(transport));
}
