/* Partners are found from the root down, by the surest of the rules in matching.lua and
   matching_items.lua. Whatever those leave open is left to them. */
#include "script/reload/bulk/fold_reader.h"
#include "script/vm/vm_private.h"
#include <stdlib.h>

enum { NEW_READER = 1, OLD_READER, NUMBERS, NEW_TABLES, OLD_TABLES };

/* `numbers` is 0 for the old fold, whose others stand for themselves. */
static Hash hash_token(lua_State *L, Hash hash, const char *token, int numbers) {
    if (*token != 'r')
        return hash_bytes(hash, token, fold_token_size(token));
    lua_Integer number = fold_token_integer(token);
    if (numbers) {
        lua_rawgeti(L, numbers, number);
        number = lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    return hash_integer(~hash, number);
}

/* Its children have been spelt. */
static void spell(lua_State *L, FoldReader *reader, FoldedTable *table, int numbers) {
    FoldedTable *child = &reader->tables[table->first_child];
    const char *value;
    for (const char *key = reader->image + table->at; *key != 'e';
         key = value + fold_token_size(value)) {
        value = key + fold_token_size(key);
        Hash slot = hash_token(L, 0, key, numbers);
        if (*value == 'n') {
            child->key = slot;
            child->is_item = *key == 'i' && fold_token_integer(key) > 0 && table->length > 0;
            child->is_metatable = *key == 'm';
            table->whole += hash_integer(slot, (int64_t)child->whole);
            table->shape += hash_integer(slot, (int64_t)child->shape);
            child++;
            continue;
        }
        Hash filled = hash_token(L, slot, value, numbers);
        bool is_number = *value != 's' && *value != 'r';
        table->whole += filled;
        table->shape += is_number ? slot : filled;
        table->strings += is_number ? 0 : filled;
        table->references += *key == 'r' || *value == 'r' ? filled : 0;
    }
}

/* The children of one table, or the last of them. */
typedef struct {
    FoldedTable *all;
    int from, to;
} Children;

static Children children_of(FoldReader *reader, int index) {
    const FoldedTable *table = &reader->tables[index];
    return (Children){reader->tables, table[0].first_child, table[1].first_child};
}

typedef struct {
    Hash name;
    int index;
} NamedTable;

/* A table is known by its slot, but for the items of a list that has changed its length. */
static Hash name_of(const FoldedTable *table, bool by_place) {
    return table->is_item && !by_place ? table->whole : table->key;
}

static int compare_named(const void *left, const void *right) {
    const NamedTable *a = left, *b = right;
    return a->name != b->name ? (a->name > b->name ? 1 : -1) : a->index - b->index;
}

/* For the caller to free. */
static NamedTable *sorted_names(Children children, bool by_place) {
    size_t count = (size_t)(children.to - children.from);
    NamedTable *names = memory_alloc(count * sizeof *names);
    for (int i = children.from; i < children.to; i++)
        names[i - children.from] = (NamedTable){name_of(&children.all[i], by_place), i};
    qsort(names, count, sizeof *names, compare_named);
    return names;
}

/* Those of one name go in order. */
static void pair_by_name(Children news, Children olds, bool by_place) {
    while (news.from < news.to && olds.from < olds.to &&
           name_of(&news.all[news.from], by_place) == name_of(&olds.all[olds.from], by_place))
        news.all[news.from++].partner = olds.from++;
    if (news.from == news.to || olds.from == olds.to)
        return;
    NamedTable *new_names = sorted_names(news, by_place), *old_names = sorted_names(olds, by_place);
    for (int i = 0, j = 0; i < news.to - news.from && j < olds.to - olds.from;) {
        if (new_names[i].name < old_names[j].name)
            i++;
        else if (new_names[i].name > old_names[j].name)
            j++;
        else
            news.all[new_names[i++].index].partner = old_names[j++].index;
    }
    free(new_names);
    free(old_names);
}

/* The item's partner, if they are not wholly alike; else NULL. */
static const FoldedTable *before_edit(const FoldedTable *table, const FoldedTable *olds) {
    bool is_paired_item = table->is_item && table->partner != NO_PARTNER;
    return is_paired_item && olds[table->partner].whole != table->whole ? &olds[table->partner]
                                                                        : NULL;
}

/* Puts the shapes that a list's edited items have taken, or else lost, in a set on top. */
static void push_changed_shapes(lua_State *L, Children news, const FoldedTable *olds, bool taken) {
    lua_newtable(L);
    for (int i = news.from; i < news.to; i++) {
        const FoldedTable *old = before_edit(&news.all[i], olds);
        if (old && old->shape != news.all[i].shape) {
            lua_pushboolean(L, true);
            lua_rawseti(L, -2, (lua_Integer)(taken ? news.all[i].shape : old->shape));
        }
    }
}

static bool has_shape(lua_State *L, int set, const FoldedTable *table) {
    bool has = lua_rawgeti(L, set, (lua_Integer)table->shape) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

/* An edited item stays in its place while it keeps its strings, unless it looks to have moved. One
   that holds something unmatched would not show that it had traded shapes. */
static void part_if_moved(lua_State *L, Children news, const FoldedTable *olds,
                          bool are_others_matched) {
    int edited = 0;
    Hash difference = 0; /* none, if they were only reordered */
    for (int i = news.from; i < news.to; i++) {
        const FoldedTable *old = before_edit(&news.all[i], olds);
        edited += old != NULL;
        difference += old ? news.all[i].whole - old->whole : 0;
    }
    if (edited == 0)
        return;
    push_changed_shapes(L, news, olds, true);
    push_changed_shapes(L, news, olds, false);
    for (int i = news.from; i < news.to; i++) {
        FoldedTable *table = &news.all[i];
        const FoldedTable *old = before_edit(table, olds);
        bool may_have_traded =
            old && old->shape != table->shape && edited > 1 &&
            (!are_others_matched || has_shape(L, -1, table) || has_shape(L, -2, old));
        if (old && (difference == 0 || may_have_traded || table->strings != old->strings))
            table->partner = NO_PARTNER;
    }
    lua_pop(L, 2);
}

static void pair_children(lua_State *L, FoldReader *now, int index, FoldReader *old,
                          bool are_others_matched) {
    const FoldedTable *holder = &now->tables[index];
    Children news = children_of(now, index);
    pair_by_name(news, children_of(old, holder->partner),
                 holder->length == old->tables[holder->partner].length);
    part_if_moved(L, news, old->tables, are_others_matched);
    for (FoldedTable *child = news.all + news.from; child < news.all + news.to; child++) {
        child->is_in_edited_list = holder->is_in_edited_list || before_edit(child, old->tables);
        if (child->is_metatable) /* no list starts that again, so it is always merged */
            child->partner = NO_PARTNER;
    }
}

/* Its children have been judged. */
static void judge(FoldReader *now, int index, FoldReader *old) {
    FoldedTable *table = &now->tables[index], *partner = &old->tables[table->partner];
    Children news = children_of(now, index), olds = children_of(old, table->partner);
    table->is_edited = table->whole != partner->whole;
    table->is_kept = index > 0 && (!table->is_edited || table->is_in_edited_list) &&
                     table->references == partner->references &&
                     news.to - news.from == olds.to - olds.from;
    for (int i = news.from; i < news.to; i++) {
        table->is_kept &= news.all[i].is_kept;
        table->keeps_edit |= news.all[i].is_kept && news.all[i].is_edited;
    }
    partner->is_kept = table->is_kept;
}

static void keep(lua_State *L, int index, int old_index) {
    lua_rawgeti(L, NEW_TABLES, index + 1);
    lua_rawgeti(L, OLD_TABLES, old_index + 1);
    stamp_at(L, -1)->serial = stamp_at(L, -2)->serial;
    lua_rawseti(L, NEW_TABLES, index + 1);
    lua_pop(L, 1);
}

static bool has_no_negative(lua_State *L, int list) {
    bool has_none = true;
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1))
        has_none &= lua_tointeger(L, -1) > 0;
    return has_none;
}

int fold_compare(lua_State *L) {
    FoldReader *now = lua_touserdata(L, NEW_READER), *old = lua_touserdata(L, OLD_READER);
    lua_getiuservalue(L, NEW_READER, READER_TABLES);
    lua_getiuservalue(L, OLD_READER, READER_TABLES);
    for (int i = now->count - 1; i >= 0; i--)
        spell(L, now, &now->tables[i], NUMBERS);
    for (int i = old->count - 1; i >= 0; i--)
        spell(L, old, &old->tables[i], 0);
    bool are_others_matched = has_no_negative(L, NUMBERS);
    now->tables[0].partner = 0;
    for (int i = 0; i < now->count; i++)
        if (now->tables[i].partner != NO_PARTNER)
            pair_children(L, now, i, old, are_others_matched);
    for (int i = now->count - 1; i >= 0; i--) {
        int partner = now->tables[i].partner;
        if (partner != NO_PARTNER)
            judge(now, i, old);
        if (now->tables[i].is_kept)
            keep(L, i, partner);
    }
    vm_renew_time(vm_from(L));
    return 0;
}
