//! Reads the file that a game streams its recording to, a piece at a time.
//!
//! The file is only read, and is open only for a moment after it has changed. On Windows the standard library opens it
//! with every sharing mode, so the game can write, replace or delete it meanwhile.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use kith::tooling::{HashCheck, RecordingReader};
use kith::{Recording, SaveError};
use kith_lab::{Failure, Play, ScenarioFile, saves};

/// How many bytes are read at once, unless one frame has more.
const PIECE_BYTES: u64 = 64 << 10;
/// How many of the last bytes read are compared with the file. They end in a checksum of all before them.
const MARK_BYTES: usize = 8;
/// How often the file is read although its size and modification time are unchanged.
const RESCAN_PERIOD: Duration = Duration::from_secs(2);
/// A game that has written nothing for this long counts as quiet.
const QUIET_TIME: Duration = Duration::from_secs(2);

pub(crate) enum News {
    /// The file holds another recording than before, or its first.
    Began(Box<Play>),
    /// The next piece for the play.
    More(Recording),
}

pub struct GameFile {
    path: PathBuf,
    language: String,
    progress: ReadProgress,
    /// The size and modification time at which there was nothing more to read, and when that was seen.
    exhausted: Option<((u64, Option<SystemTime>), Instant)>,
    trouble: Option<Failure>,
    last_news: Instant,
}

/// How far one recording has been read.
#[derive(Default)]
struct ReadProgress {
    reader: RecordingReader,
    /// The bytes just before the reader's position. If the file has others there, the game has started again.
    mark: Vec<u8>,
    /// The size of the file when the recording was found, and when it was last read.
    first_size: u64,
    size: u64,
    has_play: bool,
}

impl GameFile {
    /// Refuses a path that holds something other than a recording. One that holds nothing yet is waited for.
    pub fn new(path: &Path, language: &str) -> Result<Self, Failure> {
        let file = Self {
            path: path.to_owned(),
            language: language.to_owned(),
            progress: ReadProgress::default(),
            exhausted: None,
            trouble: None,
            last_news: Instant::now(),
        };
        match file.stamp().and_then(|_| file.bytes_at(0, PIECE_BYTES)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(file),
            Err(error) => Err(file.cannot_read(&error)),
            Ok(head) => match RecordingReader::default().read(&head) {
                Err(error @ (SaveError::Foreign { .. } | SaveError::Newer { .. })) => {
                    Err(saves::open_error(&file.name(), &error))
                }
                _ => Ok(file),
            },
        }
    }

    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Reads on. Call it only once the play has used up its last piece, which is what bounds the memory.
    pub(crate) fn poll(&mut self) -> Option<News> {
        let news = self.read_on().unwrap_or_else(|error| {
            self.trouble = (error.kind() != ErrorKind::NotFound).then(|| self.cannot_read(&error));
            self.progress.size = 0;
            None
        });
        news.inspect(|_| self.last_news = Instant::now())
    }

    /// Reads the file from its start again.
    pub(crate) fn rewind(&mut self) {
        self.progress = ReadProgress::default();
        self.exhausted = None;
        self.trouble = None;
    }

    fn read_on(&mut self) -> io::Result<Option<News>> {
        let stamp = self.stamp()?;
        if self.exhausted.is_some_and(|(seen, when)| seen == stamp && when.elapsed() < RESCAN_PERIOD) {
            return Ok(None);
        }
        let mut wanted = PIECE_BYTES;
        loop {
            let from = self.progress.reader.position();
            let known = self.progress.mark.len();
            let bytes = self.bytes_at(from - known as u64, wanted)?;
            let Some(new) = bytes.strip_prefix(&self.progress.mark[..]) else {
                self.rewind();
                continue;
            };
            let fault = self.progress.reader.read(new).err().filter(|it| !matches!(it, SaveError::Truncated { .. }));
            let position = self.progress.reader.position();
            let is_all = (bytes.len() as u64) < wanted || fault.is_some();
            if position == from && !is_all {
                wanted *= 2;
                continue;
            }
            let sound = &bytes[..known + (position - from) as usize];
            self.progress.mark = sound[sound.len().saturating_sub(MARK_BYTES)..].to_vec();
            self.progress.size = stamp.0;
            self.exhausted = is_all.then(|| (stamp, Instant::now()));
            if from == 0 || self.progress.has_play {
                self.trouble = fault.map(|error| saves::recording_error(&self.name(), &error, position));
            }
            return Ok((position > from).then(|| self.take_piece(from == 0)).flatten());
        }
    }

    fn take_piece(&mut self, is_first: bool) -> Option<News> {
        let piece = self.progress.reader.take_piece()?;
        if !is_first {
            return self.progress.has_play.then_some(News::More(piece));
        }
        let play = Play::following(&ScenarioFile::OnDisk(self.path.clone()), &piece, &self.language);
        self.progress.first_size = self.progress.size;
        self.progress.has_play = play.is_ok();
        play.map_err(|failure| self.trouble = Some(failure)).ok().map(|play| News::Began(play.into()))
    }

    fn stamp(&self) -> io::Result<(u64, Option<SystemTime>)> {
        let metadata = self.path.metadata()?;
        // Reading a pipe would take its bytes from whomever they are meant for, and might hold up the game.
        if !metadata.is_file() {
            return Err(io::Error::other("it is a folder or a device, not a file"));
        }
        Ok((metadata.len(), metadata.modified().ok()))
    }

    fn bytes_at(&self, offset: u64, most: u64) -> io::Result<Vec<u8>> {
        let mut file = File::open(&self.path)?;
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(offset))?;
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn cannot_read(&self, error: &io::Error) -> Failure {
        Failure::new(format!("can't read `{}`: {error}", self.name()))
    }

    /// Why the file can't be read any further, as it stands.
    pub(crate) fn trouble(&self) -> Option<&Failure> {
        self.trouble.as_ref()
    }

    /// How many bytes are waiting to be read.
    pub(crate) fn unread_bytes(&self) -> u64 {
        let is_stuck = self.exhausted.is_some() || self.trouble.is_some();
        if is_stuck { 0 } else { self.progress.size.saturating_sub(self.progress.reader.position()) }
    }

    pub(crate) fn percent_read(&self) -> u64 {
        self.progress.reader.position() * 100 / self.progress.size.max(1)
    }

    /// Whether all has been read that the file held when this recording was found.
    pub(crate) fn has_caught_up(&self) -> bool {
        self.unread_bytes() == 0 || self.progress.reader.position() >= self.progress.first_size
    }

    /// For how long the game has written nothing, if that is more than a moment.
    pub(crate) fn quiet_time(&self) -> Option<Duration> {
        Some(self.last_news.elapsed()).filter(|&time| time >= QUIET_TIME)
    }
}

/// The tick at which the play was first found to differ from the game, with the error that says so.
pub(crate) fn drift(play: &Play) -> Option<(u64, Failure)> {
    let HashCheck { tick, .. } = play.hash_check().filter(|check| !check.matches)?;
    let then = play.scenario().recording.as_ref()?.release();
    let now = env!("CARGO_PKG_VERSION");
    let message = format!("the replay has drifted from the game: their state hashes differ at tick {tick}");
    let help = format!("results repeat within one release; the game has Kith {then}, and this is {now}");
    Some((tick, Failure::explained(message, |error| error.help(help))))
}
