/* When a client's game has parted from the server's. It says so, and is sent a listing of the
   server's state as that is by then. It plays on to the same place, compares, and tells the server
   what it has found. */
#include "net/client/client_private.h"
#include "timeline/game/state_listing.h"
#include <inttypes.h>
#include <stdlib.h>

enum { LISTING_SECONDS = 5 };

static void keep_recording(Client *client, char **text) {
    const Match *match = &client->replica.match;
    if (match->recorder) {
        text_append(text, "\nThe recording is kept in %s.", match->setup.record_path);
    } else if (client->setup.desync_folder) {
        char *path = match_desync_path(client->setup.desync_folder, match->cursor.tick,
                                       client->replica.player, "");
        Problems problems = {0};
        if (recorder_write_log(path, &match->log, match->cursor.offset, &problems))
            text_append(text, "\nThe recording is kept in %s.", path);
        else
            text_append(text, "\n%s", problems.items[0]);
        problems_clear(&problems);
        free(path);
    }
}

void client_begin_desync(Client *client, char *problem) {
    const Replica *replica = &client->replica;
    int64_t tick = replica->match.cursor.tick;
    client_send_packet(client, &(Packet){PACKET_DESYNC, .desync_tick = tick});
    text_append(&problem,
                "%sThere is a desync at tick %" PRId64 ": this game differs from the server's. "
                "Events, places and health last agreed at tick %" PRId64 ".",
                problem ? "\n" : "", tick, replica->agreed_tick);
    client->desync = (Desync){problem, .deadline = client->now + LISTING_SECONDS};
}

/* It leaves the game where it was. */
static char *compare_with_server(Client *client) {
    const Desync *desync = &client->desync;
    Match *match = &client->replica.match;
    Game *game = match->game;
    Snapshot before = {0};
    game_save(game, &before);
    Presentation *presentation = game->presentation;
    game->presentation = NULL;
    game->quiet = true;
    LogCursor at = match->cursor;
    bool plays = game->world->tick == at.tick;
    for (LogEntry entry; plays && at.offset < desync->log_size;)
        plays = input_log_read(&match->log, &at, &entry) &&
                rerun_entry(game, &match->log, &entry, &(ScriptError){0}) != SCRIPT_FATAL;
    Bytes own = plays ? state_listing_take(game, desync->first_event_tick) : (Bytes){0};
    char *difference =
        plays ? state_listing_difference(
                    (ByteReader){.data = own.data, .size = own.size},
                    (ByteReader){.data = desync->listing.data, .size = desync->listing.size})
              : NULL;
    char *verdict = !plays
                        ? text_copy("The games could not be compared.")
                        : text_format("The games were compared at tick %" PRId64 ". %s", at.tick,
                                      difference ? difference : "No field that is listed differs.");
    game->presentation = presentation;
    game_restore(game, &before);
    snapshot_free(&before);
    free(difference);
    free(own.data);
    return verdict;
}

void client_attend_to_desync(Client *client) {
    Desync *desync = &client->desync;
    bool can_compare =
        desync->listing.size && client->replica.match.log.end.offset >= desync->log_size;
    if (!can_compare && client->now < desync->deadline && !client->closed && !client->game_over)
        return;
    char *verdict = can_compare ? compare_with_server(client)
                                : text_copy("The server sent nothing to compare it with.");
    client_send_packet(client, &(Packet){PACKET_VERDICT, .text = verdict});
    client->transport->flush(client->transport, client->now);
    text_append(&desync->report, "\n%s", verdict);
    free(verdict);
    keep_recording(client, &desync->report);
    client->status.desynced = true;
    client_fail(client, "%s", desync->report);
}
