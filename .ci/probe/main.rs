//! Replays recordings on whatever platform it is built for. `.ci/platforms` builds and runs it.

use kith::{Recording, Society};

const RECORDINGS: &[&[u8]] = include!(env!("KITH_RECORDINGS"));

/// The state hash at the end of one recording, with a save and a load half way.
#[unsafe(no_mangle)]
pub extern "C" fn hash_after(index: usize) -> u64 {
    let recording = Recording::from_bytes(RECORDINGS[index]).unwrap();
    let (mut society, mut replay) = recording.replay().unwrap();
    while society.now() < recording.ticks() / 2 && replay.step(&mut society).is_some() {}
    let (mut society, _) = Society::load(society.rules().clone(), &society.save()).unwrap();
    replay.finish(&mut society);
    society.state_hash()
}

fn main() {
    (0..RECORDINGS.len()).for_each(|index| println!("{:016x}", hash_after(index)));
}
