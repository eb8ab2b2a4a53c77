/* Moving a running world onto reloaded content, by name. */
#pragma once
#include "sim/actor/actor.h"

/* False, with problems added and the world to be restored, if something in use is gone. Equal
   content changes nothing. The old content must still exist during the call. */
bool world_rebind(World *world, const Content *content, Problems *problems);
