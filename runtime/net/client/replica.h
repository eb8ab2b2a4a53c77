/* A client's game. It plays the server's log as far as that has come, which is confirmed, and then
   goes on by guessing: the player's own input as given, and the others' as it last was. When more
   is confirmed it restores a snapshot and plays that; then it steps forward again, or goes back to
   the predicted world if the guesses were good. It knows nothing of connections. */
#pragma once
#include "net/client/cues.h"
#include "net/client/guesses.h"
#include "net/shared/input_queue.h"
#include "net/shared/match.h"

enum { EXPECTED_HASHES = 512 };

/* How far an actor was from where a rollback has put it. */
typedef struct {
    ActorId actor;
    Vec3 offset;
} Correction;

/* Start from `{.match.setup = ..., .player = ...}`, and do not move it. */
typedef struct {
    Match match; /* its cursor is at the confirmed tick */
    int player;
    int64_t first_tick; /* of the server's last level load before it joined */
    int64_t last_tick;  /* negative for none */

    Snapshot confirmed;
    int64_t confirmed_events; /* how many its world has had */
    Guesses guesses;
    bool guessing;          /* whether the game has gone on from that */
    InputQueue unconfirmed; /* the player's frames */
    InputQueue unplayed;    /* those of them that the game has not reached */
    int64_t barrier;        /* a tick that ran too long when guessed, and must be waited for */

    TickHash expected[EXPECTED_HASHES], expected_deep[4];
    DeepHash hashing;    /* of a tick that the server is hashing too */
    int64_t agreed_tick; /* the last whose hash was the server's */

    int64_t ticks_guessed; /* in all */
    Cues cues;
    LIST(Correction) corrections; /* for the caller to take and clear */
} Replica;

/* Once the log has its opening. `own` is the client's files, which `are_first` if the log opens
   with them. False, with problems added, if the game does not load. */
bool replica_start(Replica *replica, Generation *own, bool are_first, Problems *problems);

/* Once it has caught up. Until then the match is silent, and has no effect scripts. */
void replica_go_live(Replica *replica);

/* Takes note of the server's hashes, to be compared when their ticks are confirmed. */
void replica_expect(Replica *replica, TickHash last, TickHash deep);

/* Whether the log has entries that have not been played. */
bool replica_is_behind(const Replica *replica);

/* Whether those are so few, in a world so large, that they had better wait for the next. */
bool replica_awaits_batch(const Replica *replica);

/* Plays up to `most_ticks` of those, and guesses again up to the player's newest frame. False if
   the game has parted from the server's at the cursor's tick; `*problem` may then say more, and is
   the caller's to free. */
bool replica_confirm(Replica *replica, int most_ticks, char **problem);

/* The furthest tick that may be guessed now. */
int64_t replica_horizon(const Replica *replica);

/* Gives the player's frame to a tick later than the game's, within the horizon, and goes on to it.
 */
void replica_predict(Replica *replica, const TimedFrame *frame);

Hash replica_confirmed_hash(Replica *replica);

/* As match_free. */
bool replica_free(Replica *replica);
