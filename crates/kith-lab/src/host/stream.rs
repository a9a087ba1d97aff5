//! Streams a recording to a file, or to memory from where the game takes it.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kith::tooling::printable;

use super::{Error, ErrorKind, Host};

/// Bytes that the society writes and the host takes.
#[derive(Clone, Default)]
pub(super) struct SharedBytes(Arc<Mutex<Vec<u8>>>);

impl SharedBytes {
    fn lock(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for SharedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Host {
    /// The bytes of a recording without a file that have been made since the last call.
    pub fn take_recording(&mut self) -> Vec<u8> {
        // Only a file can fail, and the request `flush_recording` reports that.
        _ = self.society.flush_recording();
        std::mem::take(&mut self.recorded.lock())
    }

    pub(super) fn stream_recording(&mut self, path: Option<&str>) -> Result<(), Error> {
        let failed = |path, error| Error::new(ErrorKind::File, format!("can't write `{}`: {error}", printable(path)));
        let file = path.map(|path| File::create(path).map_err(|error| failed(path, error))).transpose()?;
        // What is left of an earlier recording would spoil the start of this one.
        self.recorded = SharedBytes::default();
        match file {
            Some(file) => self.society.stream_recording(file),
            None => self.society.stream_recording(self.recorded.clone()),
        }
        Ok(())
    }
}
