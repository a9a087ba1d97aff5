//! The game's save file: a mark, the player's id, and then the society's own bytes.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use kith::{CharacterId, ReloadReport, Ruleset, Society};

use crate::Result;
use crate::game::Game;

const MARK: &[u8] = b"glade 1\n";

/// Writes beside the file and then renames, so that a failure leaves the last save whole.
pub fn write(game: &Game, path: &Path) -> Result<()> {
    match fs::read(path) {
        Ok(old) if !old.starts_with(MARK) => return Err(format!("{path:?} is no save, so it stays as it is").into()),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(format!("{path:?}: {error}").into()),
        _ => {}
    }
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(&[MARK, &game.player.to_bits().to_le_bytes(), &game.society.save()].concat())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

pub fn read(rules: Ruleset, path: &Path) -> Result<(Game, ReloadReport)> {
    let bytes = fs::read(path).map_err(|error| format!("{path:?}: {error}"))?;
    let parts = bytes.strip_prefix(MARK).and_then(<[u8]>::split_first_chunk);
    let (player, society) = parts.ok_or_else(|| format!("{path:?} is no save of this game"))?;
    let (society, report) = Society::load(rules, society)?;
    Ok((Game::resume(society, CharacterId::from_bits(u64::from_le_bytes(*player))), report))
}
