//! The calls that a game makes on every frame.

use crate::errors::guard;
use crate::pointers::{array, buffer, one, optional_out, out, text};
use crate::society::lock;
use crate::{KithEvent, KithHandle, KithId, KithMove, KithParameter, KithPlace, KithSociety, KithStatus, KithText};

/// Adds a character. `place` may be null, for one who is near nobody.
///
/// The request `spawn` also takes traits and attributes, and makes entities.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_spawn(
    society: *mut KithSociety,
    name: KithText,
    place: *const KithPlace,
    id: *mut KithId,
) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, readable text, and room for an id.
        let (mut society, name, id) = unsafe { (lock(society)?, text(name, "name")?, out(id, "id")?) };
        // SAFETY: Unless it is null, the caller passes a readable place.
        let place = (!place.is_null()).then(|| unsafe { one(place, "place") }).transpose()?;
        id.write(society.host.spawn(name, place.map(|&place| place.into()))?);
        Ok(())
    })
}

/// Takes a character or an entity out in silence. For the others to react, fire an event that removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_remove(society: *mut KithSociety, id: KithId) -> KithStatus {
    // SAFETY: The caller passes a live society.
    guard(|| unsafe { lock(society) }?.host.remove(id))
}

/// Moves `count` characters, or none if one of them can't move. It is quickest with everyone, in spawn order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_move_all(society: *mut KithSociety, moves: *const KithMove, count: usize) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, and `count` readable moves.
        let (mut society, moves) = unsafe { (lock(society)?, array(moves, count, "moves")?) };
        society.host.move_all(moves.iter().map(|step| (step.id, step.place.into())))
    })
}

/// Says what a character is doing, until you say otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_set_activity(society: *mut KithSociety, id: KithId, activity: KithHandle) -> KithStatus {
    // SAFETY: The caller passes a live society.
    guard(|| unsafe { lock(society) }?.host.set_activity(id, activity))
}

/// Plays one tick. A tick is game time, so call this at a fixed rate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_tick(society: *mut KithSociety) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society.
        unsafe { lock(society) }?.host.tick();
        Ok(())
    })
}

/// How many ticks have been played.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_now(society: *const KithSociety, tick: *mut u64) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, and room for a number.
        let (society, tick) = unsafe { (lock(society)?, out(tick, "tick")?) };
        tick.write(society.host.now());
        Ok(())
    })
}

/// Reads an attribute, a stat or a score.
///
/// `first` and `second` are the subject. Two characters mean what the first feels for the second, a character and
/// KITH_NOBODY mean that character, and KITH_NOBODY twice means the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_get(
    society: *const KithSociety,
    first: KithId,
    second: KithId,
    name: KithHandle,
    value: *mut f64,
) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, and room for a number.
        let (society, value) = unsafe { (lock(society)?, out(value, "value")?) };
        value.write(society.host.get(first, second, name)?);
        Ok(())
    })
}

/// Whether a subject, as for kith_get(), has a trait, activity, mood, tier, affix, origin, memory or tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_has(
    society: *const KithSociety,
    first: KithId,
    second: KithId,
    name: KithHandle,
    has: *mut bool,
) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, and room for a truth.
        let (society, has) = unsafe { (lock(society)?, out(has, "has")?) };
        has.write(society.host.has(first, second, name)?);
        Ok(())
    })
}

/// Writes an attribute or a score of a subject, as for kith_get(). The rules react at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_set(
    society: *mut KithSociety,
    first: KithId,
    second: KithId,
    name: KithHandle,
    value: f64,
) -> KithStatus {
    // SAFETY: The caller passes a live society.
    guard(|| unsafe { lock(society) }?.host.set(first, second, name, value))
}

/// Fires an event of the rules. `characters` are its participants in order, and then the members of its group.
///
/// A requirement that fails is no error. `refusal` gets its name, or 0 if the event fired, and may be null.
/// The request `fire` also takes options, and tells what changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_fire(
    society: *mut KithSociety,
    event: KithHandle,
    characters: *const KithId,
    character_count: usize,
    parameters: *const KithParameter,
    parameter_count: usize,
    refusal: *mut KithHandle,
) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, and null or room for a handle.
        let (mut society, refusal) = unsafe { (lock(society)?, optional_out(refusal, "refusal")?) };
        // SAFETY: The caller passes that many readable ids.
        let characters = unsafe { array(characters, character_count, "characters") }?;
        // SAFETY: The caller passes that many readable parameters.
        let parameters = unsafe { array(parameters, parameter_count, "parameters") }?;

        let parameters = parameters.iter().map(|parameter| (parameter.name, parameter.value));
        let outcome = society.host.fire(event, characters.iter().copied(), parameters)?;
        if let Some(refusal) = refusal {
            refusal.write(outcome);
        }
        Ok(())
    })
}

/// Moves what has happened into `events`, oldest first, and says how many there are.
///
/// Those past `capacity` stay queued, so call it again while `count` equals that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_drain_events(
    society: *mut KithSociety,
    events: *mut KithEvent,
    capacity: usize,
    count: *mut usize,
) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, room for `capacity` events, and room for a count apart from those.
        let (mut society, events, count) =
            unsafe { (lock(society)?, buffer(events, capacity, "events")?, out(count, "count")?) };
        let drained = society.host.drain_events(capacity);
        for (room, &event) in events.iter_mut().zip(drained) {
            room.write(event.into());
        }
        count.write(drained.len());
        Ok(())
    })
}
