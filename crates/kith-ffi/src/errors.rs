//! Statuses, each thread's last error, and the guard that keeps panics from reaching C.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use kith_lab::host::{Error, ErrorKind};

use crate::{KithText, LentText};

/// Whether a call worked, and if not, the kind of its error.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KithStatus {
    /// It worked.
    Ok = 0,
    /// A pointer is null, a text is not UTF-8, or a handle was never given out.
    Argument = 1,
    /// Your buffer has too little room.
    ShortBuffer = 2,
    /// The JSON is malformed, or has an unknown request, an unknown field or a value of the wrong type.
    Request = 3,
    /// Nobody has that id, or has it any longer.
    UnknownCharacter = 4,
    /// The rules in force lack that name.
    UnknownName = 5,
    /// The rules don't allow it: for example, a number is out of range, or an event has the wrong participants.
    Rejected = 6,
    /// The rules don't load. The message has every error with its excerpt, for the modder.
    Rules = 7,
    /// The bytes are no save, or are damaged or from a newer release.
    Save = 8,
    /// A file or folder can't be read or written.
    File = 9,
    /// Kith has met a bug of its own. The society refuses all calls from then on: free it, and load a save in a new one.
    Broken = 10,
}

impl From<ErrorKind> for KithStatus {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Argument => Self::Argument,
            ErrorKind::ShortBuffer => Self::ShortBuffer,
            ErrorKind::Request => Self::Request,
            ErrorKind::UnknownCharacter => Self::UnknownCharacter,
            ErrorKind::UnknownName => Self::UnknownName,
            ErrorKind::Rejected => Self::Rejected,
            ErrorKind::Rules => Self::Rules,
            ErrorKind::Save => Self::Save,
            ErrorKind::File => Self::File,
            ErrorKind::Broken => Self::Broken,
        }
    }
}

#[derive(Default)]
struct LastError {
    message: LentText,
    json: LentText,
}

thread_local! {
    // It is reached with `try_with`, because a C++ destructor may call in while the thread is ending.
    static LAST_ERROR: RefCell<LastError> = RefCell::default();
}

/// Runs the body of an exported function, and turns its error or panic into a status.
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Error>) -> KithStatus {
    // A panic poisons the society's lock, so nobody sees what it left half done.
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => KithStatus::Ok,
        Ok(Err(error)) => fail(&error),
        Err(panic) => fail(&error_of(&*panic)),
    }
}

#[cold]
fn fail(error: &Error) -> KithStatus {
    let last = LastError { message: LentText::new(error.message().to_owned()), json: LentText::new(error.to_json()) };
    _ = LAST_ERROR.try_with(|cell| cell.replace(last));
    error.kind().into()
}

fn error_of(panic: &(dyn Any + Send)) -> Error {
    let message = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    Error::new(ErrorKind::Broken, format!("Kith has met a bug of its own: {}", message.unwrap_or("a panic")))
}

/// Why the last call that failed on this thread did so, or empty text. It lasts until another fails there, or the thread
/// ends.
#[unsafe(no_mangle)]
pub extern "C" fn kith_error_message() -> KithText {
    LAST_ERROR.try_with(|last| last.borrow().message.lend()).unwrap_or(LentText::EMPTY)
}

/// The same error as JSON, with its `kind`, `message` and `diagnostics`. It lasts as long as the message.
#[unsafe(no_mangle)]
pub extern "C" fn kith_error_json() -> KithText {
    LAST_ERROR.try_with(|last| last.borrow().json.lend()).unwrap_or(LentText::EMPTY)
}
