#include "app/play/frame_loop.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "platform/stand_in.h"
#include "view/devices/frame_pace.h"

/* A swap that takes longer than this waits for no display: a hidden window's may take a second. */
#define LONGEST_SWAP 0.04

typedef struct {
    LocalPlayer *player;
    FrameSource source;
    StandIn *stand_in; /* plays on during a long swap; NULL without a window */
    PlayProgress progress;
} FrameLoop;

static bool is_over(const FrameLoop *loop) {
    return loop->progress == PLAY_ENDED || loop->progress == PLAY_FAILED;
}

static void advance(void *context) {
    FrameLoop *loop = context;
    if (!is_over(loop))
        loop->progress = loop->source.advance(loop->source.context);
}

static void attend_reporter(const FrameLoop *loop) {
    if (!loop->player->setup.reporter)
        return;
    ViewFrame frame = loop->source.picture(loop->source.context);
    reporter_attend(loop->player->setup.reporter, &frame, loop->player->is_halted);
}

/* False if there is nowhere to show it. */
static bool show_picture(const FrameLoop *loop) {
    if (!loop->player->setup.windowed)
        return false;
    ViewFrame frame = loop->source.picture(loop->source.context);
    if (loop->player->setup.reporter && frame.world)
        frame.problem = (ShownProblem){0};
    if (!view_draw(loop->player->view, &frame))
        return false;
    if (loop->player->may_stop) {
        view_swap(loop->player->view);
        return true;
    }
    stand_in_begin_absence(loop->stand_in);
    view_swap(loop->player->view);
    stand_in_end_absence(loop->stand_in);
    return true;
}

static bool run_frames(FrameLoop *loop) {
    const FrameSource *source = &loop->source;
    while (!is_over(loop)) {
        double start = clock_seconds();
        ViewRequests requests = local_player_poll(loop->player, source->game(source->context));
        if (requests.quit || interrupt_requested())
            return loop->player->setup.last_tick < 0;
        source->attend(source->context, requests);
        advance(loop);
        attend_reporter(loop);
        bool is_shown = show_picture(loop);
        if (loop->progress == PLAY_GOES_ON)
            clock_sleep(frame_pace_wait(clock_seconds() - start, is_shown));
    }
    return loop->progress == PLAY_ENDED;
}

bool frame_loop_run(LocalPlayer *player, FrameSource source) {
    FrameLoop loop = {player, source, .progress = PLAY_GOES_ON};
    interrupt_catch();
    if (player->setup.windowed)
        loop.stand_in = stand_in_create(advance, &loop, LONGEST_SWAP, UNSEEN_FRAME);
    bool succeeded = run_frames(&loop);
    if (loop.stand_in)
        stand_in_destroy(loop.stand_in);
    return succeeded;
}
