// C's side of the benchmark. side.rs says what each side reads, times and prints.

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "../../tests/support.h"

enum { ELVES = 10000, TICKS = 1000, EVENT_ROOM = 1024 };

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

// One tick as a game would run it. Returns how many events it raised.
static size_t play_tick(KithSociety *society, const KithMove *moves) {
    static KithEvent events[EVENT_ROOM];
    must(kith_move_all(society, moves, ELVES));
    must(kith_tick(society));
    size_t total = 0;
    size_t count = 0;
    do {
        must(kith_drain_events(society, events, EVENT_ROOM, &count));
        total += count;
    } while (count == EVENT_ROOM);
    return total;
}

static void play(bool is_printed) {
    static KithMove moves[ELVES];
    static int64_t times[TICKS];

    KithSociety *society = NULL;
    must(kith_new(kith_text("{}"), 7, &society));
    load_file(society, "start.save");
    size_t length = 0;
    uint8_t *places = read_file("places.bin", &length);
    require(length == (size_t)TICKS * ELVES * 4, "places.bin has the wrong size");

    size_t events = 0;
    const uint8_t *at = places;
    for (size_t tick = 0; tick < TICKS; tick++) {
        for (size_t elf = 0; elf < ELVES; elf++, at += 4) {
            const KithPlace place = {.x = (int16_t)(at[0] | at[1] << 8), .y = (int16_t)(at[2] | at[3] << 8)};
            moves[elf] = (KithMove){.id = elf + 1, .place = place};
        }
        const int64_t start = nanoseconds();
        events += play_tick(society, moves);
        times[tick] = nanoseconds() - start;
    }

    if (is_printed) {
        for (size_t tick = 0; tick < TICKS; tick++) {
            printf("%" PRId64 "\n", times[tick]);
        }
        printf("%zu %016" PRIx64 "\n", events, state_hash(society));
    }
    free(places);
    kith_free(society);
}

int main(int argc, char **argv) {
    require(argc == 2 && chdir(argv[1]) == 0, "usage: side FOLDER");
    play(false);
    play(true);
    return EXIT_SUCCESS;
}
