/* What the tests and benchmarks of large games share. A failure aborts. */
#pragma once
#include "platform/clock.h"
#include "sim/play/player.h"
#include "support/game_rig.h"
#include "timeline/recording/rerun.h"

/* Adds scripts/items.lua, which makes a list of items as it loads, each of two small tables. As Lua
   counts, 150,000 take 45 MB, or 51 if `indexed`, when a second table holds each by its name. */
static inline Sources rig_with_items(Sources sources, int count, bool indexed) {
    char *text =
        text_format("local items = { list = {}, by_name = {} }\n"
                    "for i = 1, %d do\n"
                    "  local item = { name = 'item ' .. i, price = i %% 97, weight = i / 7 }\n"
                    "  item.tags, items.list[i] = { i, i %% 5 }, item\n"
                    "  if %s then items.by_name[item.name] = item end\n"
                    "end\n"
                    "return items\n",
                    count, indexed ? "true" : "false");
    rig_put(&sources, "scripts/items.lua", text);
    free(text);
    return sources;
}

/* A console line after which each tick makes 200 small tables, about 18 kB. With `keeps`, a tenth
   of them live for a minute. */
static inline void rig_start_garbage(Game *game, bool keeps) {
    char *answer, *text = text_format("local ring, at = {}, 0 world.every(1 / 60, function() "
                                      "for i = 1, 200 do local made = { i, at } "
                                      "if i <= %d then at = at %% 72000 + 1 ring[at] = made end "
                                      "end end)",
                                      keeps ? 20 : 0);
    bool succeeded = rerun_console(game, &(ConsoleLine){.text = text}, &answer);
    rig_expect(succeeded, NULL, answer);
    free(answer);
    free(text);
}

enum { ROLLBACK_TICKS = 10 };

/* The mean processor time of what a client does on a correction: a restore, a confirmed tick, a
   save and the ticks ahead. A bot plays each player in the mask. */
static inline double rig_time_rollbacks(Game *game, uint16_t players, int count) {
    Bot bots[MOST_PLAYERS];
    for (int i = 0; i < MOST_PLAYERS; i++)
        bots[i] = (Bot){.random = {i}};
    Snapshot snapshot = {0};
    game_save(game, &snapshot);
    ScriptError error;
    double seconds = 0;
    for (int tick = 0; tick < count; tick++) {
        TickInput input = {.present = players, .driven = players};
        for (int i = 0; players >> i & 1; i++)
            input.frames[i] = bot_next(&bots[i], &game->world->content->controls,
                                       actor_find(game->world, game->world->players[i].actor));
        double start = clock_cpu_seconds();
        game_restore(game, &snapshot);
        rig_expect(game_step(game, &input, &error) == SCRIPT_OK, NULL, error.message);
        game_save(game, &snapshot);
        for (int i = 0; i < MOST_PLAYERS; i++)
            input.frames[i].pressed = 0;
        for (int ahead = 1; ahead < ROLLBACK_TICKS; ahead++)
            rig_expect(game_step(game, &input, &error) == SCRIPT_OK, NULL, error.message);
        seconds += clock_cpu_seconds() - start;
    }
    snapshot_free(&snapshot);
    return seconds / count;
}
