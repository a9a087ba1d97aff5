// Calls the functions in docs/c.md. `.ci/hosts/c` joins that page's blocks as page.c, and puts a copy of rules/ here.

#include <string.h>
#include <time.h>

#include "support.h"

#define main first_program
#include "page.c" // NOLINT(bugprone-suspicious-include)
#undef main

static KithId ada, ben;

static bool are_friends(KithSociety *society) {
    KithHandle tier = 0;
    bool has = false;
    must(kith_handle(society, kith_text("friend"), &tier));
    must(kith_has(society, ada, ben, tier, &has));
    return has;
}

// Ada likes Ben, but not enough for a friend.
static KithSociety *acquaintances(const char *rules) {
    KithSociety *society = NULL;
    KithHandle strength = 0;
    must(kith_new(kith_text(rules), 7, &society));
    must(kith_spawn(society, kith_text("Ada"), NULL, &ada));
    must(kith_spawn(society, kith_text("Ben"), NULL, &ben));
    must(kith_handle(society, kith_text("strength"), &strength));
    must(kith_set(society, ada, ben, strength, 20));
    require(!are_friends(society), "they are friends too soon");
    return society;
}

static void test_rules_from_memory(void) {
    KithSociety *society = acquaintances("{}");
    make_friends_sooner(society);
    require(are_friends(society), "the mod did nothing");
    kith_free(society);
}

static void test_hot_reload_and_recording(void) {
    KithSociety *society = acquaintances("{\"pack\": {\"folder\": \"rules\"}}");
    start_tools(society);
    const char *edit = "(tiers: {\"friend\": (at_least: 10)})";
    write_file("rules/thresholds.ron", edit, strlen(edit));
    // The script ends this program if the edit never arrives.
    while (!are_friends(society)) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        between_ticks(society);
    }

    size_t length = 0;
    free(read_file("game.kith", &length));
    require(length > 0, "nothing was recorded");
    kith_free(society);
}

static void test_saves(void) {
    KithSociety *society = acquaintances("{}");
    const uint64_t before = state_hash(society);
    size_t length = 0;
    uint8_t *bytes = save(society, &length);
    must(kith_tick(society));
    must(kith_load(society, bytes, length, NULL));
    require(state_hash(society) == before, "the save holds another state");
    free(bytes);
    kith_free(society);
}

int main(void) {
    test_rules_from_memory();
    test_hot_reload_and_recording();
    test_saves();
    return EXIT_SUCCESS;
}
