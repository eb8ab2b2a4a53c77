#include "net/client/view_delay.h"
#include "sim/data/ticks.h"

/* A picture is up to so many ticks older than the input that answers it, and that too must fit
   within the limit. */
enum { USUAL_AGE = 1, OLDEST_PICTURE = 2 };

void view_delay_mark(ViewDelay *view, const NetworkSettings *settings, int64_t confirmed_tick,
                     int64_t tick, InputFrame *frame) {
    int most = (int)(settings->rewind * TICK_RATE) - OLDEST_PICTURE;
    if (settings->others != OTHERS_DELAYED || most < 1) {
        *view = (ViewDelay){0};
        return;
    }
    view->gaps[view->next_gap] = (uint8_t)clamp((double)(tick - confirmed_tick), 1, most);
    view->next_gap = (view->next_gap + 1) % REMEMBERED_GAPS;
    int wanted = 0;
    for (int i = 0; i < REMEMBERED_GAPS; i++)
        wanted = view->gaps[i] > wanted ? view->gaps[i] : wanted;
    wanted *= LAG_STEPS_PER_TICK;
    view->delay =
        view->delay ? view->delay + (wanted > view->delay) - (wanted < view->delay) : wanted;
    frame->delay = (uint16_t)view->delay;

    /* The true age differs on every tick, and is worth its bytes only while they may be firing. */
    double age = USUAL_AGE * LAG_STEPS_PER_TICK;
    if (view->drawn_moment > 0 && (frame->held || frame->pressed))
        age = round(((double)tick - view->drawn_moment) * LAG_STEPS_PER_TICK) - view->delay;
    frame->age = (uint16_t)clamp(age, 0, MOST_LAG_STEPS);
}
