//! Reads a recording's bytes, all at once or as they are written.

use std::sync::Arc;

use super::Recording;
use crate::save::envelope::{LEAD_BYTES, RECORDING};
use crate::save::frames::{Frame, FrameChain};
use crate::save::recording::{Call, Tape};
use crate::save::{SaveError, append, check_name, require, take};

const PAST_THE_END: &str = "it has bytes past its end";

/// Reads a recording piece by piece, and holds only the calls that have not been taken yet.
#[derive(Default)]
pub struct RecordingReader {
    /// `None` until the starting state has been read.
    recording: Option<Recording>,
    chain: FrameChain,
    position: u64,
}

impl RecordingReader {
    /// How many bytes have been read and found sound.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Reads as many whole frames as there are. `bytes` are the file's from [`position`](Self::position) on.
    ///
    /// # Errors
    ///
    /// `Truncated` if the starting state is not all there yet. After any error, the frames before the fault count as
    /// read, and the rest may be offered again.
    pub fn read(&mut self, mut bytes: &[u8]) -> Result<(), SaveError> {
        if self.recording.is_none() {
            self.read_start(bytes)?;
            bytes = &bytes[self.position as usize..];
        }
        while let Some(recording) = self.recording.as_mut().filter(|_| !bytes.is_empty()) {
            require(!RECORDING.starts(bytes), "a second recording has been appended to it")?;
            require(recording.is_cut_short(), PAST_THE_END)?;
            let Frame::Whole { body, size, chain } = self.chain.read(bytes)? else { break };
            recording.add_calls(body)?;
            self.chain = chain;
            self.position += size as u64;
            bytes = &bytes[size..];
        }
        Ok(())
    }

    fn read_start(&mut self, bytes: &[u8]) -> Result<(), SaveError> {
        if RECORDING.version(bytes)? == 1 {
            let (recording, state_hash) = Recording::from_tape(RECORDING.open(bytes)?.1)?;
            self.recording = Some(Recording { state_hash: Some(state_hash), ..recording });
            self.position = bytes.len() as u64;
            return Ok(());
        }
        match self.chain.read(&bytes[LEAD_BYTES..])? {
            Frame::Whole { body, size, chain } => {
                self.recording = Some(Recording::from_tape(body)?.0);
                self.chain = chain;
                self.position = (LEAD_BYTES + size) as u64;
                Ok(())
            }
            Frame::Partial { needed } => Err(SaveError::Truncated {
                found: bytes.len() as u64,
                needed: needed.saturating_add(LEAD_BYTES as u64),
            }),
        }
    }

    /// The calls that have been read since the last piece was taken. The first piece is replayed as any recording is,
    /// and each later one goes to [`Replay::go_on_with`](super::Replay::go_on_with).
    pub fn take_piece(&mut self) -> Option<Recording> {
        let recording = self.recording.as_mut()?;
        let mut piece = recording.clone();
        recording.calls = Arc::default();
        recording.ticks = 0;
        if let Some(hash) = piece.state_hash {
            append(Arc::make_mut(&mut piece.calls), &Call::Check(hash));
        }
        Some(piece)
    }

    pub(super) fn read_all(bytes: &[u8]) -> Result<Recording, SaveError> {
        let mut reader = Self::default();
        reader.read(bytes)?;
        reader.recording.ok_or(SaveError::Corrupt("it has no start"))
    }
}

impl Recording {
    /// The recording that a tape starts, and the hash in the tape.
    fn from_tape(mut body: &[u8]) -> Result<(Self, u64), SaveError> {
        let mut tape: Tape = take(&mut body)?;
        require(body.is_empty(), PAST_THE_END)?;
        require(!tape.rules.is_empty(), "it holds no rules")?;
        tape.names.iter().chain([&tape.release]).try_for_each(|name| check_name(name))?;
        let calls = std::mem::take(&mut tape.calls);
        let state_hash = std::mem::take(&mut tape.state_hash);
        let seed = crate::save::open(&tape.start)?.state.seed;
        let mut recording = Self { tape: tape.into(), calls: Arc::default(), state_hash: None, seed, ticks: 0 };
        recording.add_calls(&calls)?;
        Ok((recording, state_hash))
    }

    /// Checks some calls, and adds all of them or none.
    fn add_calls(&mut self, mut bytes: &[u8]) -> Result<(), SaveError> {
        let mut calls = Vec::with_capacity(bytes.len());
        let mut names = Vec::new();
        let mut ticks = 0;
        let mut state_hash = None;
        while !bytes.is_empty() {
            require(state_hash.is_none(), PAST_THE_END)?;
            let before = bytes;
            match take(&mut bytes)? {
                Call::NewName(name) => names.push(check_name(&name).map(|()| name)?),
                Call::End(hash) => state_hash = Some(hash),
                call => {
                    let is_known = |name| (name as usize) < self.tape.names.len() + names.len();
                    require(call.last_name().is_none_or(is_known), "a call has no name")?;
                    let lacks_rules = matches!(call, Call::Reload(at) if at as usize >= self.tape.rules.len());
                    require(!lacks_rules, "a reload has no rules")?;
                    ticks += u64::from(matches!(call, Call::Tick));
                    calls.extend_from_slice(&before[..before.len() - bytes.len()]);
                }
            }
        }
        if !names.is_empty() {
            Arc::make_mut(&mut self.tape).names.append(&mut names);
        }
        Arc::make_mut(&mut self.calls).append(&mut calls);
        self.ticks += ticks;
        self.state_hash = state_hash;
        Ok(())
    }
}
