/* Reads a fold's string back, a table at a time, and compares two of them. The functions that take
   only `L` are lent to unfolding.lua; to them a table is its position in the fold's list. */
#pragma once
#include "base/hash.h"
#include <lua.h>
#include <stdbool.h>

/* (string, tables, others, the key of a metatable): a reader of that fold. */
int fold_open(lua_State *L);

/* (reader, position): a new table of the slots that it started with. */
int fold_slots(lua_State *L);

/* (new reader, old reader, numbers): finds which new tables are surely which old ones, as matching
   would. `numbers` gives each new item of `others` its position among the old, or a negative
   number.

   An old table is *kept* if the merge has nothing to decide for it or for any under it: it is
   unedited, or it is in an edited list, which starts again, and only plain values have changed. It
   takes the new table's place in the new fold's list, and in the order of keys. */
int fold_compare(lua_State *L);

/* (reader, position or nil): the next table that is not kept, for a `for` loop. Of a new one it
   also gives its partner or nil, and whether a kept table in it has been edited. */
int fold_next_unkept(lua_State *L);

/* (new reader, position, only items): sets the kept tables in that one, and all under them, to how
   they now start. */
int fold_refill_kept(lua_State *L);

/* The rest is shared by the two files that do this. */

enum { NO_PARTNER = -1, NOT_A_LIST = -1 };

typedef struct {
    uint32_t at;     /* in the string */
    int first_child; /* its children end where those of the next table begin */
    int length;      /* as slots_list_length has it */
    int partner;
    Hash key;                   /* of its slot in its holder */
    Hash whole, shape, strings; /* as in a Spelling */
    Hash references;            /* of the slots that hold an item of `others` */
    bool is_item, is_metatable, is_edited, is_in_edited_list, is_kept, keeps_edit;
} FoldedTable;

/* A userdata, with these user values. */
enum { READER_IMAGE = 1, READER_TABLES, READER_OTHERS, READER_METATABLE };
typedef struct {
    const char *image;
    int count;
    FoldedTable tables[]; /* from 0, and one more that has only `first_child` */
} FoldReader;

/* Of the key or value that starts at `token`, with its letter. */
static inline size_t fold_token_size(const char *token) {
    switch (*token) {
    case 'i':
    case 'd':
    case 'r': return 1 + 8;
    case 'v': return 1 + 3 * 8;
    case 's': return 2 + (size_t)(unsigned char)token[1];
    default: return 1;
    }
}

lua_Integer fold_token_integer(const char *token);
