/* The fixture with rules that load levels, whose scripts keep data that a load must forget. */
#pragma once
#include "support/game_rig.h"

/* The command "go" loads the other level, as does the end of ROUND ticks. */
static const char QUEST_RULES[] =
    "local STEP, ROUND = %d, %d\n"
    "local count, seen = 0, {}\n"
    "local Arena = Rules('Arena')\n"
    "local function go()\n"
    "  world.progress.total = (world.progress.total or 0) + count\n"
    "  world.save_progress()\n"
    "  world.load_level(world.level == 'arena' and 'brawl' or 'arena')\n"
    "end\n"
    "function Arena:start()\n"
    "  world.progress.starts = (world.progress.starts or 0) + 1\n"
    "  self.began, self.label = world.tick, tostring(seen)\n"
    "  self:every(0.2, function() world.shared.roll = math.random() end)\n"
    "end\n"
    "function Arena:on_command(player, name, fields)\n"
    "  seen[#seen + 1] = { player.name, name, fields }\n"
    "  if name == 'go' then go() end\n"
    "end\n"
    "function Arena:update()\n"
    "  count = count + STEP\n"
    "  if world.tick - self.began == ROUND then go() end\n"
    "end\n";

/* Each tick adds `step` to a count, which a load adds to progress.total. */
static inline Generation *quest_files(Names *names, int step, int round_ticks) {
    Sources sources = rig_fixture_sources();
    char *rules = text_format(QUEST_RULES, step, round_ticks);
    rig_put(&sources, "scripts/rules/arena.lua", rules);
    free(rules);
    return rig_files(sources, names);
}
