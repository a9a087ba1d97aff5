// Kith, a rules engine for the social life of game characters. For C99, C++11 and later.
//
// Errors
//   A function that can fail returns a KithStatus, and gives its results through pointers. A call that fails has
//   changed nothing and written no result, unless its comment says otherwise. kith_error_message() says why it failed.
//
// Pointers
//   A null or misaligned pointer is an error, except that an empty array or text may be null, as may a pointer whose
//   comment says so. Any other pointer must lead to as many items as you say, and a result must not overlap an
//   argument. Kith can't check that, nor that a society hasn't been freed.
//
// Ownership
//   You own each society from kith_new() until you pass it to kith_free(). There is nothing else to free.
//   Kith keeps no pointer of yours after a call returns, and calls nothing back.
//   The text and bytes that Kith gives you are lent: don't change or free them. Each function says how long they last.
//
// Threads
//   Any thread may call any function. Calls on one society take turns, and separate societies share nothing.
//   What a society has lent can be ended by another thread's call on it, so guard that with a lock of your own.
//   kith_free() must be the last call on its society. Each thread has its own last error.
//   Kith starts threads only for the request `watch`. They end a little after kith_free() returns, so once you have
//   sent that request, don't unload the shared library.
//
// Later releases
//   They may add functions, statuses and kinds of event. What is declared here stays as it is.

#ifndef KITH_H
#define KITH_H

// cbindgen generates this file from crates/kith-ffi/src. Make changes there.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether a call worked, and if not, the kind of its error.
enum KithStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    KITH_STATUS_OK = 0,
    // A pointer is null, a text is not UTF-8, or a handle was never given out.
    KITH_STATUS_ARGUMENT = 1,
    // Your buffer has too little room.
    KITH_STATUS_SHORT_BUFFER = 2,
    // The JSON is malformed, or has an unknown request, an unknown field or a value of the wrong type.
    KITH_STATUS_REQUEST = 3,
    // Nobody has that id, or has it any longer.
    KITH_STATUS_UNKNOWN_CHARACTER = 4,
    // The rules in force lack that name.
    KITH_STATUS_UNKNOWN_NAME = 5,
    // The rules don't allow it: for example, a number is out of range, or an event has the wrong participants.
    KITH_STATUS_REJECTED = 6,
    // The rules don't load. The message has every error with its excerpt, for the modder.
    KITH_STATUS_RULES = 7,
    // The bytes are no save, or are damaged or from a newer release.
    KITH_STATUS_SAVE = 8,
    // A file or folder can't be read or written.
    KITH_STATUS_FILE = 9,
    // Kith has met a bug of its own. The society refuses all calls from then on: free it, and load a save in a new one.
    KITH_STATUS_BROKEN = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum KithStatus KithStatus;
#else
typedef uint32_t KithStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an event reports, which also says what its name is.
enum KithEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The named event of the rules fired.
    KITH_EVENT_KIND_FIRED = 0,
    // The named event was fired, but a requirement turned it down.
    KITH_EVENT_KIND_REFUSED = 1,
    // A bond formed. The name is its origin, if it has one.
    KITH_EVENT_KIND_BOND_FORMED = 2,
    // The cap took a bond.
    KITH_EVENT_KIND_BOND_EVICTED = 3,
    // A bond entered the named tier.
    KITH_EVENT_KIND_TIER_ENTERED = 4,
    // A bond left the named tier.
    KITH_EVENT_KIND_TIER_LEFT = 5,
    // A bond gained the named affix.
    KITH_EVENT_KIND_AFFIX_BEGAN = 6,
    // A bond lost the named affix.
    KITH_EVENT_KIND_AFFIX_ENDED = 7,
    // A character gained the named trait.
    KITH_EVENT_KIND_TRAIT_BEGAN = 8,
    // A character lost the named trait.
    KITH_EVENT_KIND_TRAIT_ENDED = 9,
    // A character got its first copy of the named mood.
    KITH_EVENT_KIND_MOOD_BEGAN = 10,
    // A character's last copy of the named mood ended.
    KITH_EVENT_KIND_MOOD_ENDED = 11,
    // A bond got its first copy of the named memory.
    KITH_EVENT_KIND_MEMORY_BEGAN = 12,
    // A bond's last copy of the named memory ended.
    KITH_EVENT_KIND_MEMORY_ENDED = 13,
    // A rule removed a character, or an entity of the named kind. Any later call with its id fails.
    KITH_EVENT_KIND_REMOVED = 14,
    // A character went away.
    KITH_EVENT_KIND_AWAY = 15,
    // A character came back.
    KITH_EVENT_KIND_BACK = 16,
    // A character retired.
    KITH_EVENT_KIND_RETIRED = 17,
    // A rule created an entity of the named kind.
    KITH_EVENT_KIND_CREATED = 18,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum KithEventKind KithEventKind;
#else
typedef uint32_t KithEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Characters, all that they feel, and the rules that they live by.
typedef struct KithSociety KithSociety;

// Text in UTF-8. Kith's own is followed by a zero byte, so `data` is also a C string. Yours needn't be.
typedef struct {
    // The first byte.
    const char *data;
    // In bytes, without the zero byte.
    size_t length;
} KithText;

// A name of the rules, from kith_handle(). It belongs to the society that gave it, where it stays good across reloads
// and loads. 0 stands for no name.
typedef uint32_t KithHandle;

// Where a character is.
typedef struct {
    // In tiles.
    int32_t x;
    // In tiles.
    int32_t y;
    // The room, floor or map. Leave it 0 if the game has only one.
    uint32_t zone;
} KithPlace;

// A character or an entity. An id is never reused, and stays good across reloads and saves.
typedef uint64_t KithId;

// One character's part of kith_move_all().
typedef struct {
    // Who moves.
    KithId id;
    // Where to.
    KithPlace place;
} KithMove;

// A number for kith_fire().
typedef struct {
    // One of the event's parameters.
    KithHandle name;
    // Its value.
    double value;
} KithParameter;

// Something that happened. The request `event` gives its story, its parameters and all of its characters.
typedef struct {
    // When it happened.
    uint64_t tick;
    // Its first character, such as the owner of a bond, or KITH_NOBODY.
    KithId first;
    // Its second character, or KITH_NOBODY.
    KithId second;
    // How many characters it has in all.
    uint32_t count;
    // What happened.
    KithEventKind kind;
    // The event, tier, mood or other definition that it is about, or 0.
    KithHandle name;
} KithEvent;

// The id that nobody has.
#define KITH_NOBODY 0

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes an empty society, which you must pass to kith_free() in the end. The seed decides all luck.
//
// `rules` describes a pack and its mods in JSON, such as `{"pack": {"folder": "rules"}}`. `{}` is the pack `elves`.
KithStatus kith_new(KithText rules, uint64_t seed, KithSociety **society);

// Frees a society and all that it has lent. `society` may be null.
void kith_free(KithSociety *society);

// Looks up a name of the rules. Do that at start-up, which also tells you at once if the rules lack it.
KithStatus kith_handle(KithSociety *society, KithText name, KithHandle *handle);

// The name that a handle stands for, which is empty for 0. It lasts as long as the society.
KithStatus kith_handle_name(const KithSociety *society, KithHandle handle, KithText *name);

// Why the last call that failed on this thread did so, or empty text. It lasts until another fails there, or the thread
// ends.
KithText kith_error_message(void);

// The same error as JSON, with its `kind`, `message` and `diagnostics`. It lasts as long as the message.
KithText kith_error_json(void);

// Adds a character. `place` may be null, for one who is near nobody.
//
// The request `spawn` also takes traits and attributes, and makes entities.
KithStatus kith_spawn(KithSociety *society, KithText name, const KithPlace *place, KithId *id);

// Takes a character or an entity out in silence. For the others to react, fire an event that removes it.
KithStatus kith_remove(KithSociety *society, KithId id);

// Moves `count` characters, or none if one of them can't move. It is quickest with everyone, in spawn order.
KithStatus kith_move_all(KithSociety *society, const KithMove *moves, size_t count);

// Says what a character is doing, until you say otherwise.
KithStatus kith_set_activity(KithSociety *society, KithId id, KithHandle activity);

// Plays one tick. A tick is game time, so call this at a fixed rate.
KithStatus kith_tick(KithSociety *society);

// How many ticks have been played.
KithStatus kith_now(const KithSociety *society, uint64_t *tick);

// Reads an attribute, a stat or a score.
//
// `first` and `second` are the subject. Two characters mean what the first feels for the second, a character and
// KITH_NOBODY mean that character, and KITH_NOBODY twice means the world.
KithStatus kith_get(const KithSociety *society, KithId first, KithId second, KithHandle name, double *value);

// Whether a subject, as for kith_get(), has a trait, activity, mood, tier, affix, origin, memory or tag.
KithStatus kith_has(const KithSociety *society, KithId first, KithId second, KithHandle name, bool *has);

// Writes an attribute or a score of a subject, as for kith_get(). The rules react at once.
KithStatus kith_set(KithSociety *society, KithId first, KithId second, KithHandle name, double value);

// Fires an event of the rules. `characters` are its participants in order, and then the members of its group.
//
// A requirement that fails is no error. `refusal` gets its name, or 0 if the event fired, and may be null.
// The request `fire` also takes options, and tells what changed.
KithStatus kith_fire(KithSociety *society,
                     KithHandle event,
                     const KithId *characters,
                     size_t character_count,
                     const KithParameter *parameters,
                     size_t parameter_count,
                     KithHandle *refusal);

// Moves what has happened into `events`, oldest first, and says how many there are.
//
// Those past `capacity` stay queued, so call it again while `count` equals that.
KithStatus kith_drain_events(KithSociety *society, KithEvent *events, size_t capacity, size_t *count);

// Does anything that has no function of its own, such as `{"request": "bonds", "id": 1}`. docs/requests.md lists them.
//
// `answer` gets a JSON object, and may be null. An answer lasts until the society's next kith_request(),
// kith_poll_watcher() or kith_load().
KithStatus kith_request(KithSociety *society, KithText request, KithText *answer);

// After the request `watch`, takes up any edit to the rules' folders. It is cheap, so call it between any two ticks.
//
// `report` gets empty text if there was no edit, or else what changed, as JSON that lasts as an answer does.
// If the edited rules don't load, the status is KITH_STATUS_RULES and the last good ones run on.
KithStatus kith_poll_watcher(KithSociety *society, KithText *report);

// Writes the state into `buffer`, and its size into `length`. The rules are not in it.
//
// If `capacity` is too small, the status is KITH_STATUS_SHORT_BUFFER, `buffer` is untouched, and `length` still gets
// the size. So pass null and 0 to learn it. If your next call is another try, the save is not made twice.
KithStatus kith_save(const KithSociety *society, uint8_t *buffer, size_t capacity, size_t *length);

// Replaces the state with a save's, under the rules in force. That ends any recording, history and profile.
//
// `report` gets how the save was fitted to the rules, as JSON that lasts as an answer does. It may be null.
KithStatus kith_load(KithSociety *society, const uint8_t *save, size_t length, KithText *report);

// A hash of the whole state. Peers in lockstep compare it. It costs about as much as a save.
KithStatus kith_state_hash(const KithSociety *society, uint64_t *hash);

// After the request `stream_recording` with no file, gives the bytes that have been streamed since the last call.
//
// Append them to a file, or send them elsewhere. They last until the society's next kith_take_recording().
KithStatus kith_take_recording(KithSociety *society, const uint8_t **bytes, size_t *length);

// Wraps a C string as text, without copying it. A null pointer gives text that every function refuses.
KithText kith_text(const char *string);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* KITH_H */
