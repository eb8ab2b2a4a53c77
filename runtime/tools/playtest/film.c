#include "tools/playtest/film.h"
#include "platform/files/files.h"
#include "platform/processes/program.h"
#include "tools/session/session.h"
#include "tools/test/photographer.h"
#include "view/view.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, FRAME_RATE = TICK_RATE };

/* Enough for the camera to settle, and for the effects that are under way to have begun. */
enum { LEAD_IN_TICKS = 2 * TICK_RATE };

typedef struct {
    Session *session;
    View *view;
    FedProgram encoder;
    int64_t frame_count;
} Film;

static ActorId subject(const Film *film) {
    const Game *game = film->session->game;
    return photographer_subject(game->world,
                                &(Viewer){.actor = game->world->players[game->viewer].actor});
}

static void present(Film *film) {
    Game *game = film->session->game;
    view_set_player(film->view, game->viewer);
    view_follow_tick(film->view, game_shown_world(game), subject(film));
    Viewer viewer = view_viewer(film->view, subject(film));
    game_present(game, &viewer);
    view_start_effects(film->view, game_shown_world(game), game->presentation);
}

static int64_t tick_of(const Film *film) {
    return film->session->game->world->tick;
}

/* False at the end of the play, or at an error. */
static bool advance(Film *film, int64_t last_tick) {
    if (tick_of(film) >= last_tick || !session_advance(film->session))
        return false;
    present(film);
    return true;
}

static bool add_frame(Film *film, double blend) {
    const Game *game = film->session->game;
    ViewFrame frame = {.world = game_shown_world(game),
                       .presentation = game->presentation,
                       .actor = subject(film),
                       .blend = blend};
    char *pixels = view_pixels(film->view, &frame);
    bool is_taken = program_feed(&film->encoder, pixels, (size_t)WIDTH * HEIGHT * 3);
    free(pixels);
    film->frame_count++;
    return is_taken;
}

/* Slow motion takes as long as it did to play. */
static bool shoot(Film *film, int64_t first_tick, int64_t last_tick) {
    if (first_tick > LEAD_IN_TICKS)
        session_seek(film->session, first_tick - LEAD_IN_TICKS);
    present(film);
    while (advance(film, first_tick))
        continue;
    for (double ahead = 0; add_frame(film, 1 - ahead);) {
        ahead -= film->session->game->world->time_scale * TICK_RATE / FRAME_RATE;
        while (ahead < -1e-9) {
            if (!advance(film, last_tick))
                return true;
            ahead++;
        }
        ahead = greater(ahead, 0);
    }
    return false;
}

static bool encode(Film *film, const FilmSetup *setup, int64_t last_tick) {
    char *size = text_format("%dx%d", WIDTH, HEIGHT), *rate = text_format("%d", FRAME_RATE);
    /* Or ffmpeg would take some names for an option or an address. */
    char *file = text_format("file:%s", setup->path);
    bool has_started = program_start(
        &film->encoder,
        (const char *[]){"ffmpeg", "-v", "error", "-n", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s",
                         size, "-r", rate, "-i", "pipe:0", "-pix_fmt", "yuv420p", file, NULL});
    if (!has_started)
        fprintf(stderr, "riposte: a film needs the program ffmpeg: %s\n", strerror(errno));
    bool is_whole = has_started && shoot(film, setup->first_tick, last_tick);
    is_whole &= has_started && program_finish(&film->encoder);
    if (has_started && !is_whole) {
        fprintf(stderr, "%s: ffmpeg could not write the film\n", setup->path);
        remove(setup->path);
    } else if (is_whole) {
        printf("Wrote %s: %" PRId64 " frames, of ticks %" PRId64 " to %" PRId64 ".\n", setup->path,
               film->frame_count, setup->first_tick, tick_of(film));
    }
    free(file);
    free(rate);
    free(size);
    return is_whole;
}

bool film_recording(const Recording *recording, FilmSetup setup) {
    char *error = NULL;
    Film film = {session_create((SessionSetup){.folder = setup.folder,
                                               .game.presents = true,
                                               .replay = recording_log(recording),
                                               .as_recorded = setup.as_recorded,
                                               .only_forward = true,
                                               .player = setup.player}),
                 .view = view_create(
                     (ViewSetup){WIDTH, HEIGHT, .offscreen = true, .hides_help = true}, &error)};
    int64_t end = recording_log(recording)->end.tick;
    if (film.session->game && setup.first_tick < tick_of(&film))
        setup.first_tick = tick_of(&film);
    if (!error && setup.first_tick > end)
        error = text_format("this play ends at tick %" PRId64 ", before the film would begin", end);
    if (!error && file_exists(setup.path))
        error = text_format("%s is there already; choose another name", setup.path);
    if (error)
        fprintf(stderr, "riposte: %s\n", error);
    bool is_made = !error && film.session->game &&
                   encode(&film, &setup, setup.last_tick < end ? setup.last_tick : end);
    free(error);
    view_destroy(film.view);
    session_destroy(film.session);
    return is_made;
}
