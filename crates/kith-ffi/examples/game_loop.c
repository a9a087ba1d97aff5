// A minimal game in C: it walks four elves between work and table, and prints what the rules make of it.
//
//   game_loop [RECORDING]
//
// With a file's name it streams a recording there, which `kith watch --follow RECORDING` shows.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "kith.h"

enum { ELVES = 4, DAY = 100, DAYS = 20, WORKING_HOURS = 60, EVENT_ROOM = 64 };

static const KithPlace TABLE = {.x = 20, .y = 0};

// The game's own half of a character.
typedef struct {
    const char *name;
    KithPlace workshop;
    double tradition;
    double inspiration;
    KithId id; // KITH_NOBODY once the elf has left
} Elf;

typedef struct {
    KithSociety *society;
    Elf elves[ELVES];
    KithHandle working, eating, revel, morale;
} Game;

// This game can't go on after an error. One with mods would log it instead.
static void check(KithStatus status) {
    if (status != KITH_STATUS_OK) {
        fprintf(stderr, "%s\n", kith_error_message().data);
        exit(EXIT_FAILURE);
    }
}

static KithHandle handle_of(KithSociety *society, const char *name) {
    KithHandle handle = 0;
    check(kith_handle(society, kith_text(name), &handle));
    return handle;
}

static Elf *elf_with(Game *game, KithId id) {
    for (Elf *elf = game->elves; elf < game->elves + ELVES; elf++) {
        if (elf->id == id) {
            return elf;
        }
    }
    abort();
}

static void start(Game *game) {
    check(kith_new(kith_text("{\"pack\": {\"builtin\": \"elves\"}}"), 7, &game->society));
    game->working = handle_of(game->society, "working");
    game->eating = handle_of(game->society, "eating");
    game->revel = handle_of(game->society, "revel");
    game->morale = handle_of(game->society, "morale");

    const KithHandle tradition = handle_of(game->society, "tradition");
    const KithHandle inspiration = handle_of(game->society, "inspiration");
    for (Elf *elf = game->elves; elf < game->elves + ELVES; elf++) {
        check(kith_spawn(game->society, kith_text(elf->name), &elf->workshop, &elf->id));
        check(kith_set(game->society, elf->id, KITH_NOBODY, tradition, elf->tradition));
        check(kith_set(game->society, elf->id, KITH_NOBODY, inspiration, elf->inspiration));
    }
}

// Tells the society where everyone is and what they do. Once a week, they all revel.
static void follow_routine(const Game *game, uint64_t now) {
    const bool is_at_work = now % DAY < WORKING_HOURS;
    KithMove moves[ELVES];
    KithId guests[ELVES];
    size_t count = 0;
    for (const Elf *elf = game->elves; elf < game->elves + ELVES; elf++) {
        if (elf->id != KITH_NOBODY) {
            check(kith_set_activity(game->society, elf->id, is_at_work ? game->working : game->eating));
            moves[count] = (KithMove){.id = elf->id, .place = is_at_work ? elf->workshop : TABLE};
            guests[count++] = elf->id;
        }
    }
    check(kith_move_all(game->society, moves, count));
    if (now / DAY % 7 == 0 && now % DAY == 90) {
        check(kith_fire(game->society, game->revel, guests, count, NULL, 0, NULL));
    }
}

static void react(Game *game, const KithEvent *event) {
    const uint64_t day = (event->tick + DAY - 1) / DAY;
    if (event->kind == KITH_EVENT_KIND_TIER_ENTERED) {
        KithText tier;
        check(kith_handle_name(game->society, event->name, &tier));
        printf("Day %2" PRIu64 "  %s to %s: %s\n", day, elf_with(game, event->first)->name,
               elf_with(game, event->second)->name, tier.data);
    } else if (event->kind == KITH_EVENT_KIND_REMOVED) {
        // The rules decide who leaves, and the game follows.
        Elf *elf = elf_with(game, event->first);
        printf("Day %2" PRIu64 "  %s leaves\n", day, elf->name);
        elf->id = KITH_NOBODY;
    }
}

static void react_to_events(Game *game) {
    KithEvent events[EVENT_ROOM];
    size_t count = 0;
    do {
        check(kith_drain_events(game->society, events, EVENT_ROOM, &count));
        for (size_t i = 0; i < count; i++) {
            react(game, &events[i]);
        }
    } while (count == EVENT_ROOM);
}

static void append_recording(KithSociety *society, FILE *file) {
    const uint8_t *bytes = NULL;
    size_t length = 0;
    check(kith_take_recording(society, &bytes, &length));
    if (fwrite(bytes, 1, length, file) != length || fflush(file) != 0) {
        perror("the recording can't be written");
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    Game game = {.elves = {
                     {.name = "Aelin", .workshop = {.x = 0, .y = 0}, .tradition = 0.9, .inspiration = 60},
                     {.name = "Bryn", .workshop = {.x = 1, .y = 0}, .tradition = 0.8, .inspiration = 60},
                     {.name = "Cael", .workshop = {.x = 9, .y = 9}, .tradition = 0.1, .inspiration = 60},
                     {.name = "Dara", .workshop = {.x = 9, .y = 8}, .tradition = 0.2, .inspiration = 0},
                 }};
    start(&game);

    FILE *recording = NULL;
    if (argc > 1) {
        recording = fopen(argv[1], "wb");
        if (recording == NULL) {
            perror(argv[1]);
            exit(EXIT_FAILURE);
        }
        check(kith_request(game.society, kith_text("{\"request\": \"stream_recording\"}"), NULL));
    }

    for (uint64_t now = 0; now / DAY < DAYS; now++) {
        follow_routine(&game, now);
        check(kith_tick(game.society));
        react_to_events(&game);
        if (recording != NULL) {
            append_recording(game.society, recording);
        }
    }

    for (const Elf *elf = game.elves; elf < game.elves + ELVES; elf++) {
        if (elf->id != KITH_NOBODY) {
            double morale = 0;
            check(kith_get(game.society, elf->id, KITH_NOBODY, game.morale, &morale));
            printf("%s ends with a morale of %g\n", elf->name, morale);
        }
    }

    if (recording != NULL) {
        check(kith_request(game.society, kith_text("{\"request\": \"stop_recording\"}"), NULL));
        append_recording(game.society, recording);
        fclose(recording);
    }
    kith_free(game.society);
    return EXIT_SUCCESS;
}
