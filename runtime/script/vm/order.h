/* The canonical order of a table's keys, which depends on nothing but what scripts did. */
#pragma once
#include "script/vm/vm_private.h"

/* Compared by group, then text, then number. It borrows its text from the value. */
typedef struct {
    long double number; /* holds every integer and every float exactly */
    const char *text;
    size_t length;
    int group;
    int position; /* for the sorter's use */
} OrderKey;

OrderKey order_key(lua_State *L, int index);

/* Negative, zero or positive, as strcmp. */
int order_compare(const OrderKey *a, const OrderKey *b);

/* n if a walk of the table meets just the keys 1 to n, in that order; otherwise -1. */
lua_Integer order_list_length(lua_State *L, int table_index);
