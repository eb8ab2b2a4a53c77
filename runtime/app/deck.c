#include "app/deck.h"
#include <inttypes.h>

/* Longer than any cross-fade, and than most sparks and trails last. */
enum { LEAD_IN_TICKS = 30 };

/* How far back watching begins, when it is asked for in the present. */
enum { INSTANT_REPLAY_TICKS = 3 * TICK_RATE };

static const struct {
    double factor;
    const char *name;
} SPEEDS[] = {{1, "Speed 1"}, {0.5, "Speed 1/2"}, {0.25, "Speed 1/4"}, {0.1, "Speed 1/10"}};

int64_t deck_tick(const Deck *deck) {
    return deck->session->game->world->tick;
}

static int64_t last_tick(const Deck *deck) {
    return timeline_last_tick(deck->session->timeline);
}

static bool loops(const Deck *deck) {
    return timeline_current_loop(deck->session->timeline) != NULL;
}

Pace deck_pace(const Deck *deck) {
    return deck->session->halted ? PACE_HALTED
           : deck->paused        ? PACE_PAUSED
           : loops(deck)         ? PACE_LOOPING
           : deck->watching      ? PACE_WATCHING
                                 : PACE_LIVE;
}

double deck_speed(const Deck *deck) {
    return SPEEDS[deck->slowness].factor;
}

const char *deck_speed_name(const Deck *deck) {
    return SPEEDS[deck->slowness].name;
}

void deck_slow_down(Deck *deck, int direction) {
    deck->slowness = (deck->slowness + direction + COUNT_OF(SPEEDS)) % COUNT_OF(SPEEDS);
    printf("%s.\n", deck_speed_name(deck));
}

static void show(Deck *deck) {
    const World *world = deck->session->game->world;
    if (world->tick != deck->shown_tick + 1)
        view_cut(deck->view);
    else
        marks_note_damage(&deck->marks, world);
    deck->shown_tick = world->tick;
    deck->hooks.present(deck->hooks.context);
}

static void show_after_jump(Deck *deck) {
    deck->shown_tick = NOTHING_SHOWN;
    show(deck);
}

static bool show_outcome(Deck *deck, bool succeeded) {
    if (succeeded)
        show(deck);
    else
        marks_set(&deck->marks, MARK_ERROR, deck_tick(deck), true);
    return succeeded;
}

static bool advance(Deck *deck) {
    return show_outcome(deck, session_advance(deck->session));
}

static bool play_tick(Deck *deck) {
    if (timeline_in_past(deck->session->timeline))
        marks_cut(&deck->marks, deck_tick(deck));
    return show_outcome(deck, deck->hooks.play(deck->hooks.context));
}

bool deck_run(Deck *deck) {
    Pace pace = deck_pace(deck);
    if (pace == PACE_WATCHING && deck_tick(deck) == last_tick(deck)) {
        deck->paused = true;
        printf("Paused at the end, tick %" PRId64 ".\n", deck_tick(deck));
        return false;
    }
    if (pace == PACE_LIVE)
        return play_tick(deck);
    return (pace == PACE_WATCHING || pace == PACE_LOOPING) && advance(deck);
}

void deck_pause(Deck *deck) {
    if (!deck->paused)
        printf("Paused at tick %" PRId64 ".\n", deck_tick(deck));
    deck->paused = true;
}

void deck_play(Deck *deck) {
    deck_end_loop(deck);
    deck->paused = deck->watching = deck->only_watches = false;
    view_forget_presses(deck->view);
    printf("Playing from tick %" PRId64 ".\n", deck_tick(deck));
}

void deck_watch(Deck *deck) {
    int64_t tick = deck_tick(deck);
    if (tick == last_tick(deck) && !loops(deck))
        deck_go_to(deck, deck->only_watches ? 0 : tick - INSTANT_REPLAY_TICKS);
    deck->paused = false;
    deck->watching = true;
    printf("Watching from tick %" PRId64 ".\n", deck_tick(deck));
}

static void hush(Deck *deck, bool hushed) {
    deck->hushed = hushed;
    view_hush(deck->view, hushed);
}

static void advance_to(Deck *deck, int64_t tick) {
    hush(deck, true);
    while (deck_tick(deck) < tick && !deck->session->halted)
        advance(deck);
    hush(deck, false);
}

void deck_go_to(Deck *deck, int64_t tick) {
    tick = (int64_t)clamp((double)tick, 0, (double)last_tick(deck));
    int64_t now = deck_tick(deck);
    if (now != deck->shown_tick || tick < now || tick > now + LEAD_IN_TICKS) {
        bool arrived = session_seek(deck->session, tick - LEAD_IN_TICKS);
        hush(deck, true);
        show_after_jump(deck);
        if (!arrived)
            show_outcome(deck, false);
    }
    advance_to(deck, tick);
}

void deck_say_tick(const Deck *deck) {
    printf("At tick %" PRId64 " of %" PRId64 ".\n", deck_tick(deck), last_tick(deck));
}

void deck_step(Deck *deck, int64_t ticks) {
    int64_t tick = deck_tick(deck);
    deck_pause(deck);
    if (ticks != 1 || deck->session->halted)
        deck_go_to(deck, tick + ticks);
    else if (tick < last_tick(deck) || loops(deck))
        advance(deck);
    else if (!deck->only_watches)
        play_tick(deck);
    deck_say_tick(deck);
}

bool deck_start_loop(Deck *deck, int64_t first, int64_t last) {
    deck->loop_start = -1;
    if (!session_loop(deck->session, first, last))
        return false;
    const Loop *loop = timeline_current_loop(deck->session->timeline);
    deck->loop_first = loop->first_tick;
    deck->loop_last = loop->last_tick;
    marks_cut(&deck->marks, loop->last_tick);
    show_after_jump(deck);
    return true;
}

void deck_end_loop(Deck *deck) {
    if (deck->loop_first == deck->loop_last)
        return;
    deck->loop_first = deck->loop_last = 0;
    timeline_end_loop(deck->session->timeline);
    deck->paused = true;
    printf("The loop has ended, at tick %" PRId64 ".\n", deck_tick(deck));
}

void deck_mark_loop(Deck *deck) {
    int64_t tick = deck_tick(deck), start = deck->loop_start;
    if (loops(deck)) {
        deck_end_loop(deck);
    } else if (start < 0) {
        deck->loop_start = tick;
        printf("The loop starts at tick %" PRId64 ".\n", tick);
    } else if (start == tick) {
        deck->loop_start = -1;
        puts("The loop's start is unmarked.");
    } else if (deck_start_loop(deck, start < tick ? start : tick, start < tick ? tick : start)) {
        deck->paused = false;
        printf("Looping ticks %" PRId64 " to %" PRId64 ".\n", deck->loop_first, deck->loop_last);
    }
}

/* A paused loop is played through unseen, so that it has a whole path for the next ghost, and comes
   back to the tick that was being looked at. */
void deck_note_save(Deck *deck) {
    int64_t watched = deck->shown_tick;
    marks_cut(&deck->marks, loops(deck) ? deck->loop_first : last_tick(deck));
    if (!loops(deck))
        return;
    show_after_jump(deck);
    if (!deck->paused)
        return;
    advance_to(deck, deck->loop_last);
    if (!deck->session->halted)
        deck_go_to(deck, watched);
}

void deck_note_change(Deck *deck) {
    if (!loops(deck))
        deck_end_loop(deck);
    marks_cut(&deck->marks, last_tick(deck));
}
