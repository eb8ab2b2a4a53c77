/* When a client says that its game has parted from the server's. That may be a lie, so what it
   costs is bounded, and the recording is made a little at a time while the game plays on. */
#include "net/server/server_private.h"
#include "timeline/game/state_listing.h"
#include <inttypes.h>
#include <stdlib.h>

enum { MOST_DESYNC_RECORDINGS = 4, RETAKEN_AT_ONCE = 8, VERDICT_SECONDS = 8 };

static void begin_recording(Server *server, const Guest *guest) {
    Match *match = &server->authority.match;
    size_t files_size, start = server->authority.round.cursor.offset;
    Bytes bytes = authority_opening(&server->authority, &files_size);
    bytes_add(&bytes, input_log_bytes_at(&match->log, start), match->log.end.offset - start);
    input_log_add_encoded(&server->desync_log, bytes.data, bytes.size);
    free(bytes.data);
    char *path = match_desync_path(server->setup.desync_folder, guest->desync_tick, guest->player,
                                   "-server");
    Problems problems = {0};
    server->retake =
        retake_begin(path, &server->desync_log, server->desync_log.end.offset, &problems);
    match_report_problems(match, &problems, "The server keeps no recording of this desync.");
    server->desync_recordings++;
    free(server->desync_path);
    server->desync_path = path;
    if (!server->retake)
        input_log_free(&server->desync_log);
}

void desync_begin(Server *server, Guest *guest, int64_t tick) {
    Game *game = server_game(server);
    guest->has_desync = true;
    guest->desync_tick = tick;
    guest->deadline = server->now + VERDICT_SECONDS;
    /* One who joined has no events from before the level. */
    int64_t first =
        (int64_t)greater((double)(tick - TICK_RATE), (double)game->world->start_tick + 1);
    Bytes listing = state_listing_take(game, first);
    Packet packet = {PACKET_LISTING, .listing = {guest_stream_size(server, guest),
                                                 first,
                                                 {.data = listing.data, .size = listing.size}}};
    server_send(server, guest, &packet, true);
    free(listing.data);
    if (server->setup.desync_folder && !server->authority.match.recorder && !server->retake &&
        server->desync_recordings < MOST_DESYNC_RECORDINGS)
        begin_recording(server, guest);
}

void desync_report(Server *server, Guest *guest, const char *verdict) {
    Match *match = &server->authority.match;
    if (!guest->has_desync)
        return;
    guest->has_desync = false;
    char *text =
        text_format("Player %d reports a desync at tick %" PRId64 ".%s%s", guest->player + 1,
                    guest->desync_tick, verdict ? " It says:\n" : "", verdict ? verdict : "");
    if (match->recorder)
        text_append(&text, "\nThe server's recording is kept in %s.", match->setup.record_path);
    match_report(match, "%s", text);
    free(text);
}

void desync_record(Server *server, bool to_the_end) {
    Match *match = &server->authority.match;
    if (!server->retake || (retake_advance(server->retake, RETAKEN_AT_ONCE) && !to_the_end))
        return;
    Problems problems = {0};
    if (retake_end(server->retake, &problems))
        match_log(match, "The server's recording of the desync is kept in %s.",
                  server->desync_path);
    match_report_problems(match, &problems, "The server keeps no recording of this desync.");
    server->retake = NULL;
    input_log_free(&server->desync_log);
}
