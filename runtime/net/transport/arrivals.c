#include "net/transport/arrivals.h"
#include <stdlib.h>

void arrivals_add(Arrivals *arrivals, Arrival arrival, double due) {
    arrival.data =
        arrival.size ? memcpy(memory_alloc(arrival.size), arrival.data, arrival.size) : NULL;
    list_push(&arrivals->held, (HeldArrival){arrival, due});
}

Arrival arrivals_take(Arrivals *arrivals, int index) {
    Arrival arrival = arrivals->held.items[index].arrival;
    list_remove(&arrivals->held, index);
    free(arrivals->lent);
    arrivals->lent = (void *)arrival.data;
    return arrival;
}

void arrivals_free(Arrivals *arrivals) {
    for (int i = 0; i < arrivals->held.count; i++)
        free((void *)arrivals->held.items[i].arrival.data);
    free(arrivals->held.items);
    free(arrivals->lent);
}
