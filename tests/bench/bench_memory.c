/* Memory over a long session: see support/soak.h. The budgets of snapshots and events fill first,
   and then an hour is measured. Fails if that grows by 5 MB. */
#include "support/soak.h"
#include <sys/resource.h>

enum { MINUTES_A_ROW = 10, WARM_UP_MINUTES = 30, MOST_GROWTH_MEGABYTES = 5 };

static double megabytes(size_t bytes) {
    return (double)bytes / (1 << 20);
}

typedef struct {
    double resident, heap;
} Use;

/* The resident size is the peak, since snapshots come and go several megabytes at a time. */
static Use print_row(const Soak *soak, int minute) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    Use use = {megabytes((size_t)usage.ru_maxrss << 10), megabytes(soak_heap_size(soak))};
    printf("%6d %7d %9.1f %9.1f %9.1f %9.2f %9.2f\n", minute, soak->saves, use.resident, use.heap,
           megabytes(timeline_snapshot_bytes(soak->timeline)),
           megabytes(arena_used(soak->game->host.arena)),
           megabytes(timeline_log(soak->timeline)->bytes.size));
    fflush(stdout);
    return use;
}

int main(void) {
    Soak soak = soak_begin(rig_starter_sources(true));
    Use before = {0}, after = {0};
    puts("minute   saves  peak RSS      heap snapshots     world input log   (MB)");
    for (int minute = MINUTES_A_ROW; minute <= WARM_UP_MINUTES + 60; minute += MINUTES_A_ROW) {
        soak_play_and_save(&soak, MINUTES_A_ROW * 60);
        after = print_row(&soak, minute);
        before = minute == WARM_UP_MINUTES ? after : before;
    }
    Use growth = {after.resident - before.resident, after.heap - before.heap};
    printf("Growth in the last hour: %.1f MB resident, %.1f MB of heap\n", growth.resident,
           growth.heap);
    soak_end(&soak);
    return greater(growth.resident, growth.heap) >= MOST_GROWTH_MEGABYTES;
}
