//! Turns C's pointers into references, and refuses those that can be seen to be wrong.
//!
//! Each function takes the parameter's name in the header, for its message.

use std::mem::MaybeUninit;

use kith_lab::host::{Error, ErrorKind};

use crate::KithText;

#[cold]
fn refusal(name: &str, fault: &str) -> Error {
    Error::new(ErrorKind::Argument, format!("`{name}` {fault}"))
}

fn check<T>(pointer: *const T, count: usize, name: &str) -> Result<(), Error> {
    if pointer.is_null() {
        Err(refusal(name, "is a null pointer"))
    } else if !pointer.is_aligned() {
        Err(refusal(name, &format!("is not aligned to {} bytes", align_of::<T>())))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(refusal(name, &format!("can't have a length of {count}; was that a negative number?")))
    } else {
        Ok(())
    }
}

/// # Safety
/// The pointer is null, or leads to a value that lives through the call.
pub(crate) unsafe fn one<'call, T>(pointer: *const T, name: &str) -> Result<&'call T, Error> {
    check(pointer, 1, name)?;
    // SAFETY: It is neither null nor misaligned, and the caller answers for the rest.
    Ok(unsafe { &*pointer })
}

/// # Safety
/// The pointer is null, or leads to `count` values that don't change during the call.
pub(crate) unsafe fn array<'call, T>(pointer: *const T, count: usize, name: &str) -> Result<&'call [T], Error> {
    if count == 0 {
        return Ok(&[]);
    }
    check(pointer, count, name)?;
    // SAFETY: It is neither null, misaligned nor too long, and the caller answers for the rest.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// # Safety
/// As for [`array`].
pub(crate) unsafe fn text<'call>(text: KithText, name: &str) -> Result<&'call str, Error> {
    // SAFETY: The contract is the same.
    let bytes = unsafe { array(text.data.cast(), text.length, name) }?;
    str::from_utf8(bytes).map_err(|error| refusal(name, &format!("is not UTF-8 from byte {} on", error.valid_up_to())))
}

/// Room for results. C may have left it uninitialised.
///
/// # Safety
/// The pointer is null, or leads to room for `count` values that nothing else uses during the call.
pub(crate) unsafe fn buffer<'call, T>(
    pointer: *mut T,
    count: usize,
    name: &str,
) -> Result<&'call mut [MaybeUninit<T>], Error> {
    if count == 0 {
        return Ok(&mut []);
    }
    check(pointer, count, name)?;
    // SAFETY: It is neither null, misaligned nor too long, and the caller answers for the rest.
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), count) })
}

/// Room for one result. Get it before changing anything, so that a bad pointer changes nothing.
///
/// # Safety
/// As for [`buffer`], with a count of one.
pub(crate) unsafe fn out<'call, T>(pointer: *mut T, name: &str) -> Result<&'call mut MaybeUninit<T>, Error> {
    // SAFETY: The contract is the same.
    Ok(&mut unsafe { buffer(pointer, 1, name) }?[0])
}

/// Room for a result that the caller may do without, by passing null.
///
/// # Safety
/// As for [`out`].
pub(crate) unsafe fn optional_out<'call, T>(
    pointer: *mut T,
    name: &str,
) -> Result<Option<&'call mut MaybeUninit<T>>, Error> {
    // SAFETY: The contract is the same.
    (!pointer.is_null()).then(|| unsafe { out(pointer, name) }).transpose()
}
