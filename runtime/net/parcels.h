/* Packets and other arrivals that are being held, for the transports that have no socket. */
#pragma once
#include "base/memory.h"
#include "net/transport.h"

typedef struct {
    Arrival arrival;
    double due;
} Parcel;

/* Oldest first. All zero is empty. */
typedef struct {
    LIST(Parcel) held;
    void *lent;
} Parcels;

/* Keeps a copy of the data. */
void parcels_add(Parcels *parcels, Arrival arrival, double due);

/* Removes one. Its data lasts until the next is taken. */
Arrival parcels_take(Parcels *parcels, int index);

void parcels_free(Parcels *parcels);
