//! The list of a save's pack and mods. It leads the body and has a checksum of its own, so it can be read alone.

use super::envelope::SAVE;
use super::{SaveError, append, require, take, v2};
use crate::base::limits::MAX_MODS;
use crate::load::SavedPack;

pub(super) fn write(bytes: &mut Vec<u8>, packs: &[SavedPack]) {
    let packs: v2::Packs = packs.iter().map(|pack| (pack.name.clone(), pack.version.clone())).collect();
    let mut list = Vec::new();
    append(&mut list, &packs);
    append(bytes, &(&list, crc32fast::hash(&list)));
}

/// Reads the list from the front of a body of version 2.
pub(super) fn read(body: &mut &[u8]) -> Result<Vec<SavedPack>, SaveError> {
    let (mut list, checksum): (&[u8], u32) = take(body)?;
    require(crc32fast::hash(list) == checksum, "its checksum doesn't match")?;
    require(take::<usize>(&mut &*list)? <= MAX_MODS + 1, "it has more mods than the limit")?;
    let packs: v2::Packs = take(&mut list)?;
    Ok(packs.into_iter().map(|(name, version)| SavedPack { name, version }).collect())
}

/// Reads the list from a save, or from enough of its start.
pub(crate) fn peek(bytes: &[u8]) -> Result<Vec<SavedPack>, SaveError> {
    let (header, mut body) = SAVE.header(bytes)?;
    if header.version == 1 {
        return Ok(Vec::new());
    }
    if take::<(&[u8], u32)>(&mut &*body).is_err() {
        header.require_whole(body)?;
    }
    read(&mut body)
}
