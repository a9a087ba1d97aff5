//! The society that C holds a pointer to, and its handles.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Mutex, MutexGuard};

use kith_lab::host::{Error, ErrorKind, Host};

use crate::errors::guard;
use crate::pointers::{one, out, text};
use crate::{KithHandle, KithStatus, KithText, LentText};

/// Characters, all that they feel, and the rules that they live by.
pub struct KithSociety(Mutex<Contents>);

/// A host, and what it has lent to C.
pub(crate) struct Contents {
    pub(crate) host: Host,
    answer: LentText,
    names: HashMap<KithHandle, LentText>,
    pub(crate) recording: Vec<u8>,
    /// A save that didn't fit the caller's buffer, kept for a second try until any other call.
    pub(crate) unsent_save: Option<Vec<u8>>,
}

impl Contents {
    /// Keeps this answer in place of the last one.
    pub(crate) fn lend(&mut self, answer: String) -> KithText {
        self.answer = LentText::new(answer);
        self.answer.lend()
    }
}

impl KithSociety {
    /// Waits for this society's turn. The lock is also what remembers a panic.
    pub(crate) fn contents(&self) -> Result<MutexGuard<'_, Contents>, Error> {
        self.0.lock().map_err(|_| Error::new(ErrorKind::Broken, "an earlier call on this society met a bug in Kith"))
    }
}

/// What every call on a society but `kith_save` starts with.
///
/// # Safety
/// The pointer is null, or is from `kith_new` and has not been freed.
pub(crate) unsafe fn lock<'call>(society: *const KithSociety) -> Result<MutexGuard<'call, Contents>, Error> {
    // SAFETY: A society that has not been freed lives through the call.
    let mut contents = unsafe { one(society, "society") }?.contents()?;
    contents.unsent_save = None;
    Ok(contents)
}

/// Makes an empty society, which you must pass to kith_free() in the end. The seed decides all luck.
///
/// `rules` describes a pack and its mods in JSON, such as `{"pack": {"folder": "rules"}}`. `{}` is the pack `elves`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_new(rules: KithText, seed: u64, society: *mut *mut KithSociety) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes readable text, and room for a pointer.
        let (rules, society) = unsafe { (text(rules, "rules")?, out(society, "society")?) };
        let contents = Contents {
            host: Host::new(rules, seed)?,
            answer: LentText::default(),
            names: HashMap::new(),
            recording: Vec::new(),
            unsent_save: None,
        };
        society.write(Box::into_raw(Box::new(KithSociety(Mutex::new(contents)))));
        Ok(())
    })
}

/// Frees a society and all that it has lent. `society` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_free(society: *mut KithSociety) {
    guard(|| {
        if !society.is_null() {
            // SAFETY: `kith_new` made it from a box, and the caller makes this its last use.
            drop(unsafe { Box::from_raw(society) });
        }
        Ok(())
    });
}

/// Looks up a name of the rules. Do that at start-up, which also tells you at once if the rules lack it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_handle(society: *mut KithSociety, name: KithText, handle: *mut KithHandle) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, readable text, and room for a handle.
        let (mut society, name, handle) = unsafe { (lock(society)?, text(name, "name")?, out(handle, "handle")?) };
        handle.write(society.host.handle(name)?);
        Ok(())
    })
}

/// The name that a handle stands for, which is empty for 0. It lasts as long as the society.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_handle_name(
    society: *const KithSociety,
    handle: KithHandle,
    name: *mut KithText,
) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, and room for a text.
        let (mut society, name) = unsafe { (lock(society)?, out(name, "name")?) };
        let Contents { host, names, .. } = &mut *society;
        let kept = match names.entry(handle) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(LentText::new(host.handle_name(handle)?.to_owned())),
        };
        name.write(kept.lend());
        Ok(())
    })
}
