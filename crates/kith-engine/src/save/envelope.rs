//! The header of a save or a recording: 8 bytes of magic, the format's version (4), the length of the body (8) and its
//! CRC-32 (4), all little-endian. The magic and the version keep their places in every format to come.
//!
//! A recording of version 2 has only those two, and then [frames](super::frames).

use super::SaveError;
use super::error::require;

const HEADER_BYTES: usize = 24;
/// The size of the magic and the version.
pub(crate) const LEAD_BYTES: usize = 12;

/// A kind of file.
pub(crate) struct Envelope {
    magic: &'static [u8; 8],
    noun: &'static str,
    version: u32,
}

pub(crate) const SAVE: Envelope = Envelope { magic: b"KITHSAVE", noun: "save", version: 2 };
pub(crate) const RECORDING: Envelope = Envelope { magic: b"KITHTAPE", noun: "recording", version: 2 };

impl Envelope {
    /// The magic and the newest version.
    pub fn lead(&self) -> Vec<u8> {
        [&self.magic[..], &self.version.to_le_bytes()].concat()
    }

    /// A whole file, whose body is what `write` appends.
    pub fn seal(&self, write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = vec![0; HEADER_BYTES];
        write(&mut bytes);
        let (header, body) = bytes.split_at_mut(HEADER_BYTES);
        header[..LEAD_BYTES].copy_from_slice(&self.lead());
        header[12..20].copy_from_slice(&(body.len() as u64).to_le_bytes());
        header[20..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        bytes
    }

    /// Whether the bytes begin as this kind of file does.
    pub fn starts(&self, bytes: &[u8]) -> bool {
        bytes.starts_with(self.magic)
    }

    /// The version and the body of a file, once the header has vouched for it.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), SaveError> {
        let (header, body) = self.header(bytes)?;
        header.require_whole(body)?;
        require(body.len() as u64 == header.length, "it has bytes past its end")?;
        require(u64::from(crc32fast::hash(body)) == header.checksum, "its checksum doesn't match")?;
        Ok((header.version, body))
    }

    /// The version of a file, if this release reads it.
    pub fn version(&self, bytes: &[u8]) -> Result<u32, SaveError> {
        if !self.starts(bytes) && !self.magic.starts_with(bytes) {
            let found = [SAVE, RECORDING].into_iter().find(|other| other.starts(bytes)).map(|other| other.noun);
            return Err(SaveError::Foreign { expected: self.noun, found });
        }
        let version = field(bytes, 8, 4)? as u32;
        if version > self.version {
            return Err(SaveError::Newer { version, newest: self.version });
        }
        require(version > 0, "its format is 0")?;
        Ok(version)
    }

    /// The header of a file, and all that follows it, unchecked.
    pub fn header<'a>(&self, bytes: &'a [u8]) -> Result<(Header, &'a [u8]), SaveError> {
        let version = self.version(bytes)?;
        let header = Header { version, length: field(bytes, 12, 8)?, checksum: field(bytes, 20, 4)? };
        Ok((header, &bytes[HEADER_BYTES..]))
    }
}

fn field(header: &[u8], at: usize, size: usize) -> Result<u64, SaveError> {
    let truncated = || SaveError::Truncated { found: header.len() as u64, needed: HEADER_BYTES as u64 };
    let field = header.get(at..at + size).ok_or_else(truncated)?;
    Ok(field.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

pub(crate) struct Header {
    pub version: u32,
    length: u64,
    checksum: u64,
}

impl Header {
    /// Refuses a body that is shorter than the header says.
    pub fn require_whole(&self, body: &[u8]) -> Result<(), SaveError> {
        let [found, needed] = [body.len() as u64, self.length].map(|it| it.saturating_add(HEADER_BYTES as u64));
        if found < needed { Err(SaveError::Truncated { found, needed }) } else { Ok(()) }
    }
}
