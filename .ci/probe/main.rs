//! Replays recordings on whatever platform it is built for. `.ci/platforms` builds and runs it.

use std::io::{self, Write};
use std::sync::mpsc::{Sender, channel};

use kith::{Recording, Society};

const RECORDINGS: &[&[u8]] = include!(env!("KITH_RECORDINGS"));

/// Stands in for a file, which wasm32 lacks.
struct Pipe(Sender<Vec<u8>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The state hash at the end of one recording, with a save and a load half way. The second half is streamed as it
/// plays, and the stream must replay to the same hash.
#[unsafe(no_mangle)]
pub extern "C" fn hash_after(index: usize) -> u64 {
    let recording = Recording::from_bytes(RECORDINGS[index]).unwrap();
    let (mut society, mut replay) = recording.replay().unwrap();
    while society.now() < recording.ticks() / 2 && replay.step(&mut society).is_some() {}
    let (mut society, _) = Society::load(society.rules().clone(), &society.save()).unwrap();
    let (sender, written) = channel();
    society.stream_recording(Pipe(sender));
    replay.finish(&mut society);
    society.stop_recording();

    let stream = Recording::from_bytes(&written.try_iter().flatten().collect::<Vec<u8>>()).unwrap();
    let (mut follower, mut replay) = stream.replay().unwrap();
    replay.finish(&mut follower);
    assert_eq!([follower.state_hash(), stream.state_hash()], [society.state_hash(); 2]);
    society.state_hash()
}

fn main() {
    (0..RECORDINGS.len()).for_each(|index| println!("{:016x}", hash_after(index)));
}
