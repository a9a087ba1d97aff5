//! Streams the game to a file, for `kith watch --follow` and for bug reports.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use kith::{Recording, SaveError};

use crate::Result;
use crate::game::Game;

/// How many bytes it takes to tell a recording from any other file.
const HEAD_BYTES: u64 = 16;

/// Replaces an earlier recording, but no other file.
pub fn start(game: &mut Game, path: PathBuf) -> Result<()> {
    let mut head = Vec::new();
    if path.is_file() {
        File::open(&path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    }
    if matches!(Recording::from_bytes(&head), Err(SaveError::Foreign { .. })) {
        return Err(format!("{path:?} is no recording, so it stays as it is").into());
    }
    // The old stream ends before the new file is made, as they may be the same.
    game.society.stop_recording();
    game.recording = None;
    game.society.stream_recording(File::create(&path).map_err(|error| format!("{path:?}: {error}"))?);
    game.recording = Some(path);
    Ok(())
}
