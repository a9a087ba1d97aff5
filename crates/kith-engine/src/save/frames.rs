//! The frames that a recording of version 2 is made of. They let it be read while it is written, and after a crash.
//!
//! A frame is the length of its body, the body, and a checksum:
//!
//! - The length is a varint with each byte followed by its complement. Without that check, damage to a length could
//!   point past the end of the file and pass for a cut.
//! - The checksum is the little-endian CRC-32 of all the bodies so far, so it vouches for the frames before it too.

use super::{SaveError, encoded, require, take};

const CHECKSUM_BYTES: usize = 4;
const MAX_VARINT_BYTES: usize = 10;
const DAMAGED: &str = "it is damaged before its end, where a checksum doesn't match";

/// A place between two frames.
#[derive(Clone, Copy, Default)]
pub(crate) struct FrameChain {
    checksum: u32,
}

/// What some bytes begin with.
pub(crate) enum Frame<'a> {
    /// A frame of `size` bytes in all, and the place after it.
    Whole { body: &'a [u8], size: usize, chain: FrameChain },
    /// The start of a frame that has at least this many bytes.
    Partial { needed: u64 },
}

impl FrameChain {
    fn after(self, body: &[u8]) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.checksum);
        hasher.update(body);
        Self { checksum: hasher.finalize() }
    }

    pub fn write(&mut self, bytes: &mut Vec<u8>, body: &[u8]) {
        let length = encoded(&(body.len() as u64));
        *self = self.after(body);
        bytes.extend(length.iter().flat_map(|&byte| [byte, !byte]));
        bytes.extend_from_slice(body);
        bytes.extend(self.checksum.to_le_bytes());
    }

    /// Reads the frame at the front of the rest of a file.
    pub fn read(self, bytes: &[u8]) -> Result<Frame<'_>, SaveError> {
        self.read_strictly(bytes).or_else(|error| {
            // After a power cut, a file system may show zeros where the last writes should have gone.
            let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
            if bytes.len() - written < CHECKSUM_BYTES { Err(error) } else { self.read_strictly(&bytes[..written]) }
        })
    }

    fn read_strictly(self, bytes: &[u8]) -> Result<Frame<'_>, SaveError> {
        let mut varint = [0; MAX_VARINT_BYTES];
        let mut rest = bytes;
        for digit in &mut varint {
            let Some((&[byte, complement], after)) = rest.split_first_chunk() else {
                return Ok(Frame::Partial { needed: (bytes.len() - rest.len() + 2 + CHECKSUM_BYTES) as u64 });
            };
            require(byte == !complement, DAMAGED)?;
            *digit = byte;
            rest = after;
            if byte < 0x80 {
                break;
            }
        }
        let length: u64 = take(&mut &varint[..])?;
        let size = length.saturating_add((bytes.len() - rest.len() + CHECKSUM_BYTES) as u64);
        if size > bytes.len() as u64 {
            return Ok(Frame::Partial { needed: size });
        }
        let (body, rest) = rest.split_at(length as usize);
        let chain = self.after(body);
        require(rest.starts_with(&chain.checksum.to_le_bytes()), DAMAGED)?;
        Ok(Frame::Whole { body, size: size as usize, chain })
    }
}
