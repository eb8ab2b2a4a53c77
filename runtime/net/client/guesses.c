#include "net/client/guesses.h"
#include "sim/actor/actor.h"
#include <stdlib.h>

/* Running at 6 m/s, one who is so far out for so long is a few centimetres from their place. */
enum { AIM_SLACK_DEGREES = 6, AXIS_SLACK = AXIS_STEPS / 10, LONGEST_INEXACT = 12 };

#define SPEED_SLACK 0.1 /* as a share, like that of an axis */

typedef enum { GUESS_EXACT, GUESS_NEAR, GUESS_WRONG } GuessQuality;

#define GUESS_AT(guesses, at) (&(guesses)->ticks[(at) % COUNT_OF((guesses)->ticks)])

static double player_speed(const World *world, int player) {
    const Actor *actor = actor_find(world, world->players[player].actor);
    return actor ? vec3_length(actor->walker.velocity) : 0;
}

void guesses_note(Guesses *guesses, const TickInput *input, const World *after) {
    GUESS_AT(guesses, after->tick)->tick = after->tick;
    GUESS_AT(guesses, after->tick)->input = *input;
    GUESS_AT(guesses, after->tick)->event_count = after->event_count;
    for (int i = 0; i < MOST_PLAYERS; i++)
        GUESS_AT(guesses, after->tick)->speeds[i] = player_speed(after, i);
}

static double degrees_apart(int32_t a, int32_t b) {
    return fabs(wrap_degrees((double)(a - b) / AIM_STEPS_PER_DEGREE));
}

static GuessQuality judge_frame(const InputFrame *guess, const InputFrame *real) {
    if (real->held & ~guess->held || guess->pressed != real->pressed ||
        guess->is_look != real->is_look || guess->delay != real->delay || guess->age != real->age)
        return GUESS_WRONG;
    double error =
        greater(degrees_apart(guess->yaw, real->yaw), degrees_apart(guess->pitch, real->pitch)) /
        AIM_SLACK_DEGREES;
    for (int i = 0; i < MOST_AXES; i++)
        error = greater(error, (double)abs(guess->axes[i] - real->axes[i]) / AXIS_SLACK);
    if (error == 0 && guess->held == real->held)
        return GUESS_EXACT;
    return error <= 1 ? GUESS_NEAR : GUESS_WRONG;
}

static GuessQuality judge_tick(const TickInput *guess, const TickInput *real, int player) {
    if (guess->present != real->present || guess->driven != real->driven)
        return GUESS_WRONG;
    GuessQuality worst = GUESS_EXACT;
    for (int i = 0; i < MOST_PLAYERS; i++) {
        GuessQuality quality =
            real->driven >> i & 1 ? judge_frame(&guess->frames[i], &real->frames[i]) : GUESS_EXACT;
        if (i == player && quality != GUESS_EXACT)
            return GUESS_WRONG;
        worst = quality > worst ? quality : worst;
    }
    return worst;
}

bool guesses_hold(Guesses *guesses, const InputLog *log, LogCursor cursor, int player,
                  bool must_be_exact) {
    for (LogEntry entry; input_log_read(log, &cursor, &entry);) {
        if (entry.kind != ENTRY_INPUT || GUESS_AT(guesses, cursor.tick)->tick != cursor.tick)
            return false;
        GuessQuality quality =
            judge_tick(&GUESS_AT(guesses, cursor.tick)->input, &entry.input, player);
        if (quality > (must_be_exact ? GUESS_EXACT : GUESS_NEAR))
            return false;
        if (quality == GUESS_NEAR && !guesses->first_inexact)
            guesses->first_inexact = cursor.tick;
    }
    return !guesses->first_inexact || cursor.tick - guesses->first_inexact < LONGEST_INEXACT;
}

bool guesses_came_true(const Guesses *guesses, const World *confirmed) {
    for (int i = 0; i < MOST_PLAYERS; i++) {
        double guessed = GUESS_AT(guesses, confirmed->tick)->speeds[i];
        if (fabs(player_speed(confirmed, i) - guessed) > guessed * SPEED_SLACK)
            return false;
    }
    return GUESS_AT(guesses, confirmed->tick)->event_count == confirmed->event_count;
}
