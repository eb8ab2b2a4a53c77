/* Whether what a level places is on walkable ground. */
#pragma once
#include "content/kinds/content.h"

/* Does nothing unless a script asks for paths or places to stand. `content` must be sound. Only the
   tiles around what is placed are baked. */
void checks_navigation(const Sources *sources, const Content *content, Problems *warnings);
