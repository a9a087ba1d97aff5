//! Sends a recording to the game's writer as it is made.

use std::io::{self, ErrorKind, Write};
use std::sync::{Mutex, PoisonError};

use super::recorder::Recorder;
use crate::api::society::Society;
use crate::base::diagnostic::Report;
use crate::base::source::{Sources, Span};
use crate::save::envelope::RECORDING;
use crate::save::frames::FrameChain;
use crate::save::recording::Call;

/// How many ticks lie between two state hashes. A hash costs as much as many ticks.
const TICKS_BETWEEN_CHECKS: u64 = 256;
/// The most room that is kept between writes. The first write holds a whole save, and may need far more.
const MAX_KEPT_BYTES: usize = 256 << 10;

/// Dropping it writes nothing. By then the game may have begun another stream in the same file, which a late write
/// through the old handle would damage.
#[derive(Default)]
pub(super) struct Stream {
    /// `None` after a failure, and in a clone. The mutex is never locked: it only keeps `Society` `Sync`.
    writer: Option<Mutex<Box<dyn Write + Send>>>,
    chain: FrameChain,
    /// The bytes of the next write.
    bytes: Vec<u8>,
    failure: Option<(ErrorKind, String)>,
    has_warned: bool,
}

/// Two societies can't share one stream, so a clone has no writer.
impl Clone for Stream {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Stream {
    /// Writes one frame. After a failure nothing more is written, so the file reads as cut short there.
    pub fn send(&mut self, body: &[u8]) {
        let Some(writer) = &mut self.writer else { return };
        let writer = writer.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.chain.write(&mut self.bytes, body);
        if let Err(error) = writer.write_all(&self.bytes).and_then(|()| writer.flush()) {
            self.failure = Some((error.kind(), error.to_string()));
            self.writer = None;
        }
        self.bytes.clear();
        self.bytes.shrink_to(MAX_KEPT_BYTES);
    }
}

impl Society {
    /// Starts a recording that goes to `writer` as the game plays, and so takes a bounded amount of memory.
    /// `kith watch --follow` shows such a file live, and [`Recording::from_bytes`](crate::Recording::from_bytes) opens
    /// it at any time.
    ///
    /// The calls so far go out in one write, and the writer is flushed, with each [`tick`](Self::tick),
    /// [`reload`](Self::reload) and [drain of the events](Self::drain_events). So a `File` needs no buffer around it.
    ///
    /// If a write fails, the stream stops and the game goes on. The society raises one
    /// [warning](Self::drain_warnings), and [`flush_recording`](Self::flush_recording) returns the error.
    ///
    /// [`stop_recording`](Self::stop_recording) marks the end. Without that the recording reads as
    /// [cut short](crate::Recording::is_cut_short). A recording that was under way is dropped, and a clone of the
    /// society records nothing.
    ///
    /// ```no_run
    /// # let mut society = kith::Society::new(kith::Ruleset::builtin("elves")?, 7);
    /// society.stream_recording(std::fs::File::create("game.kith")?);
    /// society.tick();
    /// society.stop_recording();
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stream_recording(&mut self, writer: impl Write + Send + 'static) {
        let writer: Box<dyn Write + Send> = Box::new(writer);
        let stream = Stream { writer: Some(Mutex::new(writer)), bytes: RECORDING.lead(), ..Stream::default() };
        self.recorder = Some(Box::new(Recorder::streaming(self, stream)));
        self.send_calls();
    }

    /// Writes the calls that a [stream](Self::stream_recording) still holds. A game needs it only to check on the
    /// stream, or to show a follower what it does while it neither ticks nor drains events. Without a stream it does
    /// nothing.
    ///
    /// # Errors
    ///
    /// If this or any earlier write of the stream failed.
    pub fn flush_recording(&mut self) -> io::Result<()> {
        self.send_calls();
        let failure = self.recorder.as_ref().and_then(|recorder| recorder.stream.as_ref()?.failure.clone());
        failure.map_or(Ok(()), |(kind, message)| Err(io::Error::new(kind, message)))
    }

    /// Writes the calls that a stream holds, if there is one.
    #[inline]
    pub(crate) fn send_calls(&mut self) {
        if self.recorder.is_some() {
            self.send_if_streaming(false);
        }
    }

    /// As `send_calls`, and now and then with the state hash, by which a follower checks its replay.
    #[inline]
    pub(crate) fn send_tick(&mut self) {
        if self.recorder.is_some() {
            self.send_if_streaming(true);
        }
    }

    #[cold]
    fn send_if_streaming(&mut self, has_ticked: bool) {
        let Some(recorder) = &mut self.recorder else { return };
        let Some(stream) = &recorder.stream else { return };
        // The early checks come closer together, so that a short game has some too.
        let is_due = recorder.ticks.is_power_of_two() || recorder.ticks.is_multiple_of(TICKS_BETWEEN_CHECKS);
        if has_ticked && is_due && stream.writer.is_some() {
            recorder.push(&Call::Check(crate::save::state_hash(&self.state)));
        }
        recorder.send();
        let Some(stream) = recorder.stream.as_mut().filter(|stream| stream.writer.is_none()) else { return };
        match &stream.failure {
            // This society is a clone of the one that streams.
            None => self.recorder = None,
            Some(_) if stream.has_warned => {}
            Some((_, message)) => {
                let mut report = Report::new();
                report
                    .warning(Span::default(), format!("the recording has stopped, as it can't be written: {message}"));
                self.outbox.warnings.extend(report.finish(&Sources::default()));
                stream.has_warned = true;
            }
        }
    }
}
