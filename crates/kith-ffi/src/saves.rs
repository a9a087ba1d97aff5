//! Saves, recordings and the state hash.

use kith_lab::host::{Error, ErrorKind};

use crate::errors::guard;
use crate::pointers::{self, array, one, optional_out, out};
use crate::society::lock;
use crate::{KithSociety, KithStatus, KithText};

/// Writes the state into `buffer`, and its size into `length`. The rules are not in it.
///
/// If `capacity` is too small, the status is KITH_STATUS_SHORT_BUFFER, `buffer` is untouched, and `length` still gets
/// the size. So pass null and 0 to learn it. If your next call is another try, the save is not made twice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_save(
    society: *const KithSociety,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, room for `capacity` bytes, and room for a length apart from those.
        let (society, buffer, length) = unsafe {
            (one(society, "society")?, pointers::buffer(buffer, capacity, "buffer")?, out(length, "length")?)
        };
        let mut society = society.contents()?;
        let save = society.unsent_save.take().unwrap_or_else(|| society.host.save());
        length.write(save.len());
        let Some(room) = buffer.get_mut(..save.len()) else {
            let message = format!("the save takes {} bytes, but `buffer` has room for {capacity}", save.len());
            society.unsent_save = Some(save);
            return Err(Error::new(ErrorKind::ShortBuffer, message));
        };
        room.write_copy_of_slice(&save);
        Ok(())
    })
}

/// Replaces the state with a save's, under the rules in force. That ends any recording, history and profile.
///
/// `report` gets how the save was fitted to the rules, as JSON that lasts as an answer does. It may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_load(
    society: *mut KithSociety,
    save: *const u8,
    length: usize,
    report: *mut KithText,
) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, `length` readable bytes, and null or room for a text.
        let (mut society, save, report) =
            unsafe { (lock(society)?, array(save, length, "save")?, optional_out(report, "report")?) };
        let json = society.host.load(save)?;
        if let Some(report) = report {
            report.write(society.lend(json));
        }
        Ok(())
    })
}

/// A hash of the whole state. Peers in lockstep compare it. It costs about as much as a save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_state_hash(society: *const KithSociety, hash: *mut u64) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, and room for a number.
        let (society, hash) = unsafe { (lock(society)?, out(hash, "hash")?) };
        hash.write(society.host.state_hash());
        Ok(())
    })
}

/// After the request `stream_recording` with no file, gives the bytes that have been streamed since the last call.
///
/// Append them to a file, or send them elsewhere. They last until the society's next kith_take_recording().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_take_recording(
    society: *mut KithSociety,
    bytes: *mut *const u8,
    length: *mut usize,
) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, room for a pointer, and room for a length apart from that.
        let (mut society, bytes, length) = unsafe { (lock(society)?, out(bytes, "bytes")?, out(length, "length")?) };
        society.recording = society.host.take_recording();
        bytes.write(society.recording.as_ptr());
        length.write(society.recording.len());
        Ok(())
    })
}
