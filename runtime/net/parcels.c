#include "net/parcels.h"
#include <stdlib.h>

void parcels_add(Parcels *parcels, Arrival arrival, double due) {
    arrival.data =
        arrival.size ? memcpy(memory_alloc(arrival.size), arrival.data, arrival.size) : NULL;
    list_push(&parcels->held, (Parcel){arrival, due});
}

Arrival parcels_take(Parcels *parcels, int index) {
    Arrival arrival = parcels->held.items[index].arrival;
    list_remove(&parcels->held, index);
    free(parcels->lent);
    parcels->lent = (void *)arrival.data;
    return arrival;
}

void parcels_free(Parcels *parcels) {
    for (int i = 0; i < parcels->held.count; i++)
        free((void *)parcels->held.items[i].arrival.data);
    free(parcels->held.items);
    free(parcels->lent);
}
