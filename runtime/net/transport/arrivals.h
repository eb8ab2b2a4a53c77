/* Packets and other arrivals that are being held, for the transports that have no socket. */
#pragma once
#include "base/memory.h"
#include "net/transport/transport.h"

typedef struct {
    Arrival arrival;
    double due;
} HeldArrival;

/* Oldest first. All zero is empty. */
typedef struct {
    LIST(HeldArrival) held;
    void *lent;
} Arrivals;

/* Keeps a copy of the data. */
void arrivals_add(Arrivals *arrivals, Arrival arrival, double due);

/* Removes one. Its data lasts until the next is taken. */
Arrival arrivals_take(Arrivals *arrivals, int index);

void arrivals_free(Arrivals *arrivals);
