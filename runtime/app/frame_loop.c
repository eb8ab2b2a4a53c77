#include "app/frame_loop.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

#define SHORTEST_FRAME (1.0 / 144)

bool frame_loop_run(LocalPlayer *player, FrameSource source) {
    interrupt_catch();
    for (;;) {
        double start = clock_seconds();
        ViewRequests requests = local_player_poll(player, source.game(source.context));
        if (requests.quit || interrupt_requested())
            return player->setup.last_tick < 0;
        source.attend(source.context, requests);
        PlayProgress progress = source.advance(source.context);
        if (player->setup.windowed) {
            ViewFrame frame = source.picture(source.context);
            view_draw(player->view, &frame);
        }
        if (progress >= PLAY_ENDED)
            return progress == PLAY_ENDED;
        if (progress != PLAY_HURRIES)
            clock_sleep(start + SHORTEST_FRAME - clock_seconds());
    }
}
