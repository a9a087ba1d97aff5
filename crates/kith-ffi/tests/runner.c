// Plays the script that all hosts share, tests/hosts/calls.txt, through the C library.
//
//   runner play SCRIPT OUT.save
//   runner open SCRIPT IN.save

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "support.h"

enum { LINE_ROOM = 4096, LIST_ROOM = 32, EVENT_ROOM = 1024, TICKS_AFTER_OPENING = 100 };

static KithSociety *society;
// What is left of the line that is being played.
static char *rest;

static const char *word(void) {
    require(*rest != '\0', "a line ends too soon");
    const char *start = rest;
    rest += strcspn(rest, " ");
    if (*rest == ' ') {
        *rest++ = '\0';
    }
    return start;
}

static uint64_t whole(void) {
    char *end = NULL;
    const uint64_t value = strtoull(word(), &end, 10);
    require(*end == '\0', "expected a whole number");
    return value;
}

static double number(void) {
    char *end = NULL;
    const double value = strtod(word(), &end);
    require(*end == '\0', "expected a number");
    return value;
}

static KithHandle name(void) {
    KithHandle handle = 0;
    must(kith_handle(society, kith_text(word()), &handle));
    return handle;
}

static KithPlace place(void) {
    KithPlace place;
    place.x = (int32_t)number();
    place.y = (int32_t)number();
    place.zone = (uint32_t)whole();
    return place;
}

static const char *text_of(KithHandle handle) {
    KithText text;
    must(kith_handle_name(society, handle, &text));
    return text.length == 0 ? "-" : text.data;
}

// The caller frees the bytes.
static uint8_t *save(size_t *length) {
    require(kith_save(society, NULL, 0, length) == KITH_STATUS_SHORT_BUFFER, "a save fitted in no room");
    uint8_t *bytes = malloc(*length);
    must(kith_save(society, bytes, *length, length));
    return bytes;
}

static void tick(uint64_t count) {
    for (; count > 0; count--) {
        must(kith_tick(society));
    }
}

static void play_new(void) {
    const uint64_t seed = whole();
    must(kith_new(kith_text(rest), seed, &society));
}

static void play_spawn(void) {
    const KithText label = kith_text(word());
    KithId id = KITH_NOBODY;
    if (*rest == '\0') {
        must(kith_spawn(society, label, NULL, &id));
    } else {
        const KithPlace at = place();
        must(kith_spawn(society, label, &at, &id));
    }
    printf("%" PRIu64 "\n", id);
}

static void play_move(void) {
    KithMove moves[LIST_ROOM];
    size_t count = 0;
    for (; *rest != '\0'; count++) {
        require(count < LIST_ROOM, "too many moves");
        moves[count].id = whole();
        moves[count].place = place();
    }
    must(kith_move_all(society, moves, count));
}

static void play_activity(void) {
    const KithId id = whole();
    must(kith_set_activity(society, id, name()));
}

static void play_remove(void) {
    must(kith_remove(society, whole()));
}

static void play_set(void) {
    const KithId first = whole();
    const KithId second = whole();
    const KithHandle handle = name();
    must(kith_set(society, first, second, handle, number()));
}

static void play_tick(void) {
    tick(whole());
    uint64_t now = 0;
    must(kith_now(society, &now));
    printf("%" PRIu64 "\n", now);
}

static void play_get(void) {
    const KithId first = whole();
    const KithId second = whole();
    double value = 0;
    must(kith_get(society, first, second, name(), &value));
    printf("%" PRId64 "\n", (int64_t)floor(value * 1000));
}

static void play_has(void) {
    const KithId first = whole();
    const KithId second = whole();
    bool has = false;
    must(kith_has(society, first, second, name(), &has));
    puts(has ? "1" : "0");
}

static void play_fire(void) {
    const KithHandle event = name();
    const size_t character_count = whole();
    require(character_count <= LIST_ROOM, "too many characters");
    KithId characters[LIST_ROOM];
    for (size_t i = 0; i < character_count; i++) {
        characters[i] = whole();
    }

    KithParameter parameters[LIST_ROOM];
    size_t parameter_count = 0;
    for (; *rest != '\0'; parameter_count++) {
        require(parameter_count < LIST_ROOM, "too many parameters");
        parameters[parameter_count].name = name();
        parameters[parameter_count].value = number();
    }

    KithHandle refusal = 0;
    must(kith_fire(society, event, characters, character_count, parameters, parameter_count, &refusal));
    if (refusal == 0) {
        puts("fired");
    } else {
        printf("refused %s\n", text_of(refusal));
    }
}

static void play_drain(void) {
    static KithEvent events[EVENT_ROOM];
    const size_t most = whole();
    require(most <= EVENT_ROOM, "too many events");
    size_t count = 0;
    must(kith_drain_events(society, events, most, &count));
    for (const KithEvent *event = events; event < events + count; event++) {
        printf("%" PRIu64 " %" PRIu32 " %s %" PRIu64 " %" PRIu64 " %" PRIu32 "\n", event->tick, event->kind,
               text_of(event->name), event->first, event->second, event->count);
    }
}

static void play_save_and_load(void) {
    size_t length = 0;
    uint8_t *bytes = save(&length);
    must(kith_load(society, bytes, length, NULL));
    free(bytes);
}

static void play_request(void) {
    KithText answer;
    must(kith_request(society, kith_text(rest), &answer));
    require(answer.data[0] == '{' && strlen(answer.data) == answer.length, "an answer is not a whole JSON object");
}

static const struct {
    const char *word;
    void (*play)(void);
} CALLS[] = {
    {"new", play_new},         {"spawn", play_spawn}, {"move", play_move},   {"activity", play_activity},
    {"remove", play_remove},   {"set", play_set},     {"tick", play_tick},   {"get", play_get},
    {"has", play_has},         {"fire", play_fire},   {"drain", play_drain}, {"save_and_load", play_save_and_load},
    {"request", play_request},
};

// Plays the script's next call, unless there is none.
static bool play_next(FILE *script) {
    static char line[LINE_ROOM];
    do {
        if (fgets(line, sizeof line, script) == NULL) {
            return false;
        }
        line[strcspn(line, "\n")] = '\0';
    } while (line[0] == '\0' || line[0] == '#');

    rest = line;
    const char *call = word();
    for (size_t i = 0; i < sizeof CALLS / sizeof *CALLS; i++) {
        if (strcmp(call, CALLS[i].word) == 0) {
            CALLS[i].play();
            return true;
        }
    }
    fprintf(stderr, "error: unknown call `%s`\n", call);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    require(argc == 4 && (strcmp(argv[1], "play") == 0 || strcmp(argv[1], "open") == 0),
            "usage: runner play|open SCRIPT SAVE");
    FILE *script = open_file(argv[2], "rb");
    require(play_next(script), "the script is empty");

    if (strcmp(argv[1], "play") == 0) {
        while (play_next(script)) {
        }
        size_t length = 0;
        uint8_t *bytes = save(&length);
        write_file(argv[3], bytes, length);
        free(bytes);
    } else {
        load_file(society, argv[3]);
        tick(TICKS_AFTER_OPENING);
    }

    printf("%016" PRIx64 "\n", state_hash(society));
    kith_free(society);
    fclose(script);
    return EXIT_SUCCESS;
}
