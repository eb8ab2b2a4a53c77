/* Work that may crash or never end, such as a library's reading of a damaged file, done in a child
   process. The child builds its result in memory that both processes see at the same address, so
   the result may hold pointers into itself and nothing is copied back. */
#pragma once
#include "base/text.h"

typedef struct Parcel Parcel;

/* Runs in the child, where it need free nothing. Returns something from parcel_alloc. */
typedef const void *ParcelJob(Parcel *parcel, const void *context);

/* Runs the job and waits for it. NULL if it failed, crashed or passed a limit on time or memory;
   `*failure` is then the reason, safe to show, for the caller to free. */
Parcel *parcel_make(ParcelJob *job, const void *context, char **failure);
const void *parcel_result(const Parcel *parcel);

/* Takes a Parcel; its type suits region_adopt and shelf_put. */
void parcel_destroy(void *parcel);

/* The rest are for the job. This gives `count` zeroed items. */
void *parcel_alloc(Parcel *parcel, size_t count, size_t size) __attribute__((returns_nonnull));

/* A copy of text from the file, which may hold any bytes, as text_printable spells it. */
const char *parcel_text(Parcel *parcel, const char *text);

_Noreturn void parcel_fail(Parcel *parcel, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void parcel_fail_for_memory(Parcel *parcel);
