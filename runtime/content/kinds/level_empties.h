/* The empties in a level's model files, each written out as the entry of "markers", "objects" or
   "actors" that it stands for, so that it is read and checked as those are. */
#pragma once
#include "content/kinds/level.h"
#include "content/schema/node.h"

/* Each entry is the root of a document of its own, whose path names the file and the empty. */
typedef LIST(Node) EmptyEntries;

/* By EmptyKind. The caller frees each list's items. `level` has its solids. */
void level_list_empties(const Node *node, const Level *level, EmptyEntries *entries);
