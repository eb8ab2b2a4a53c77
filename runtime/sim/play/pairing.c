#include "sim/play/pairing.h"
#include <cjson/cJSON.h>

/* What is compared of one placement. */
typedef struct {
    Name name;
    Vec3 position;
    Name type, script;
    bool is_scriptless;
    const cJSON *data;
    bool is_object; /* which takes any edit in place; an actor cannot change what it is */
} Placed;

typedef struct {
    const Level *level;
    int count;
    Placed (*at)(const Level *level, int index);
} PlacedList;

static Placed actor_at(const Level *level, int index) {
    const Placement *actor = &level->actors[index];
    return (Placed){actor->name,  actor->position,  actor->character,
                    actor->brain, actor->brainless, actor->data,
                    false};
}

static Placed object_at(const Level *level, int index) {
    const ObjectEntry *object = &level->objects[index];
    return (Placed){object->name, object->position, object->type, object->class_name,
                    .is_object = true};
}

static bool are_alike(Placed a, Placed b) {
    return a.type == b.type && a.script == b.script && a.is_scriptless == b.is_scriptless &&
           (a.data == b.data || cJSON_Compare(a.data, b.data, true));
}

static bool share_a_name(Placed a, Placed b) {
    return a.name && a.name == b.name && (a.is_object || are_alike(a, b));
}

static bool share_a_place(Placed a, Placed b) {
    return vec3_equal(a.position, b.position) && are_alike(a, b);
}

static void pair(Pairing *pairing, int old, int index) {
    pairing->olds[old] = index;
    pairing->news[index] = old;
}

/* Searching on from the last match makes this linear for the edits that people make. */
static void pair_by(Pairing *pairing, PlacedList olds, PlacedList news,
                    bool (*match)(Placed, Placed)) {
    for (int i = 0, next = 0; i < news.count; i++) {
        Placed placed = news.at(news.level, i);
        if (match == share_a_name && !placed.name)
            continue;
        for (int turn = 0; turn < olds.count && pairing->news[i] < 0; turn++) {
            int old = (next + turn) % olds.count;
            if (pairing->olds[old] < 0 && match(olds.at(olds.level, old), placed)) {
                pair(pairing, old, i);
                next = old + 1;
            }
        }
    }
}

/* The first from `index` on that has no partner or name and is like `placed`; or the list's count.
 */
static int next_free(PlacedList list, const int *partners, Placed placed, int index) {
    while (index < list.count && (partners[index] != -1 || list.at(list.level, index).name ||
                                  !are_alike(list.at(list.level, index), placed)))
        index++;
    return index;
}

static int count_free(PlacedList list, const int *partners, Placed placed) {
    int count = 0;
    for (int i = next_free(list, partners, placed, 0); i < list.count;
         i = next_free(list, partners, placed, i + 1))
        count++;
    return count;
}

static void pair_in_order(Pairing *pairing, PlacedList olds, PlacedList news) {
    enum { LOOKED_AT = -2 };
    for (int first = 0; first < news.count; first++) {
        Placed placed = news.at(news.level, first);
        if (pairing->news[first] != -1 || placed.name)
            continue;
        bool are_as_many =
            count_free(olds, pairing->olds, placed) == count_free(news, pairing->news, placed);
        for (int i = first, old = 0; i < news.count;
             i = next_free(news, pairing->news, placed, i + 1)) {
            pairing->news[i] = LOOKED_AT;
            if (are_as_many)
                pair(pairing, old = next_free(olds, pairing->olds, placed, old), i);
        }
    }
    for (int i = 0; i < news.count; i++)
        pairing->news[i] = pairing->news[i] == LOOKED_AT ? -1 : pairing->news[i];
}

/* The nearest that is like `placed` and has no partner yet; or -1. */
static int nearest_free(PlacedList list, const int *partners, Placed placed) {
    int nearest = -1;
    double least = INFINITY;
    for (int i = next_free(list, partners, placed, 0); i < list.count;
         i = next_free(list, partners, placed, i + 1)) {
        double gap = vec3_distance(list.at(list.level, i).position, placed.position);
        nearest = gap < least ? i : nearest;
        least = lesser(least, gap);
    }
    return nearest;
}

/* Those that are each other's nearest go first. */
static void pair_nearest(Pairing *pairing, PlacedList olds, PlacedList news) {
    for (int mutual = 1; mutual >= 0; mutual--) {
        for (int i = 0; i < news.count; i++) {
            int old = pairing->news[i] < 0
                          ? nearest_free(olds, pairing->olds, news.at(news.level, i))
                          : -1;
            if (old >= 0 &&
                (!mutual || nearest_free(news, pairing->news, olds.at(olds.level, old)) == i))
                pair(pairing, old, i);
        }
    }
}

static Pairing pair_lists(Arena *arena, PlacedList olds, PlacedList news, bool by_distance) {
    Pairing pairing = {.size = (size_t)(olds.count + news.count + 1) * sizeof(int)};
    pairing.olds = memset(arena_alloc(arena, pairing.size), -1, pairing.size);
    pairing.news = pairing.olds + olds.count;
    pair_by(&pairing, olds, news, share_a_name);
    pair_by(&pairing, olds, news, share_a_place);
    (by_distance ? pair_nearest : pair_in_order)(&pairing, olds, news);
    return pairing;
}

Pairing pairing_of_actors(Arena *arena, const Level *old, const Level *level, bool by_distance) {
    return pair_lists(arena, (PlacedList){old, old->actor_count, actor_at},
                      (PlacedList){level, level->actor_count, actor_at}, by_distance);
}

Pairing pairing_of_objects(Arena *arena, const Level *old, const Level *level) {
    return pair_lists(arena, (PlacedList){old, old->object_count, object_at},
                      (PlacedList){level, level->object_count, object_at}, false);
}

void pairing_free(Arena *arena, Pairing pairing) {
    arena_free(arena, pairing.olds, pairing.size);
}
