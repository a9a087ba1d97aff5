//! Recordings that are written as the game plays, and what a crash or a failing disk leaves of them.

use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, Mutex};

use kith::tooling::{HashCheck, RecordingReader};
use kith::{Character, Recording, SaveError, Society};

use super::game::Game;
use super::variants::EVERYTHING;
use super::{a_mod, alone, load};

const SMALL: &str = r#"(attributes: {"x": ()}, rules: {"grow": (on: Each(every: 1), then: [Add("self.x", 1)])})"#;

/// A disk with room for so many bytes. It keeps each write apart.
#[derive(Clone)]
struct Disk {
    writes: Arc<Mutex<Vec<Vec<u8>>>>,
    room: usize,
}

impl Disk {
    fn with_room(room: usize) -> Self {
        Self { writes: Arc::default(), room }
    }

    fn under(society: &mut Society) -> Self {
        let disk = Self::with_room(usize::MAX);
        society.stream_recording(disk.clone());
        disk
    }

    fn bytes(&self) -> Vec<u8> {
        self.writes.lock().unwrap().concat()
    }

    fn sizes(&self) -> Vec<usize> {
        self.writes.lock().unwrap().iter().map(Vec::len).collect()
    }

    fn replayed(&self) -> Society {
        replayed(&Recording::from_bytes(&self.bytes()).unwrap())
    }
}

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = bytes.len().min(self.room);
        if count == 0 {
            return Err(io::Error::new(ErrorKind::StorageFull, "the disk is full"));
        }
        self.room -= count;
        self.writes.lock().unwrap().push(bytes[..count].to_vec());
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[track_caller]
fn replayed(recording: &Recording) -> Society {
    let (mut society, mut replay) = recording.replay().unwrap();
    replay.finish(&mut society);
    assert_eq!(replay.skipped(), []);
    assert!(replay.hash_check().is_none_or(|check| check.matches));
    society
}

fn small() -> Society {
    let mut society = Society::new(load(&alone(SMALL)), 1);
    society.spawn(Character::new("Ada").at(0, 0)).unwrap();
    society
}

fn turn(society: &mut Society) {
    let ada = society.characters().next().unwrap();
    society.move_to(ada, (society.now() as i32, 1)).unwrap();
    society.add(ada, "x", 0.5).unwrap();
    society.tick();
}

/// Six ticks as a stream, and as `to_bytes` writes them.
fn both_files() -> [Vec<u8>; 2] {
    let mut society = small();
    let disk = Disk::under(&mut society);
    (0..6).for_each(|_| turn(&mut society));
    society.stop_recording();
    [disk.bytes(), Recording::from_bytes(&disk.bytes()).unwrap().to_bytes()]
}

#[test]
fn a_stream_replays_to_the_games_state_whole_and_in_pieces() {
    let rules = load(&alone(EVERYTHING));
    let other = load(&alone(EVERYTHING).with_mod(a_mod("m", r#"(attributes: {"x_vigour": (max: 50)})"#)));
    for seed in 0..3 {
        let mut society = Society::new(rules.clone(), seed);
        let mut game = Game::new(&rules, seed, 6);
        let disk = Disk::under(&mut society);
        game.populate(&mut society);
        for next in [&other, &rules] {
            (0..12).for_each(|_| game.turn(&mut society));
            society.reload(next.clone());
        }
        assert!(society.recording().is_none() && society.stop_recording().is_none());
        let bytes = disk.bytes();
        let recording = Recording::from_bytes(&bytes).unwrap();
        assert!(!recording.is_cut_short());
        assert_eq!([recording.state_hash(), replayed(&recording).state_hash()], [society.state_hash(); 2]);

        let mut reader = RecordingReader::default();
        let mut end = disk.sizes()[0];
        reader.read(&bytes[..end]).unwrap();
        let (mut follower, mut replay) = reader.take_piece().unwrap().replay().unwrap();
        while end < bytes.len() {
            end = bytes.len().min(end + 1 + game.below(300));
            reader.read(&bytes[reader.position() as usize..end]).unwrap();
            replay.go_on_with(reader.take_piece().unwrap());
            replay.finish(&mut follower);
        }
        assert_eq!(replay.hash_check(), Some(HashCheck { tick: society.now(), matches: true }));
        assert!(replay.is_at_end() && follower.state_hash() == society.state_hash());
    }
}

#[test]
fn a_cut_at_any_byte_opens_up_to_the_last_whole_tick() {
    for bytes in both_files() {
        let mut seen = Vec::new();
        for length in 0..bytes.len() {
            match Recording::from_bytes(&bytes[..length]) {
                Err(SaveError::Truncated { found, needed, .. }) => assert!(seen.is_empty() && found < needed),
                Err(other) => panic!("at {length}: {other}"),
                Ok(cut) => {
                    assert!(cut.is_cut_short() && Recording::from_bytes(&cut.to_bytes()).unwrap().is_cut_short());
                    if seen.last() != Some(&cut.ticks()) {
                        seen.push(cut.ticks());
                        assert_eq!(replayed(&cut).now(), cut.ticks());
                    }
                }
            }
        }
        assert_eq!(seen, [0, 1, 2, 3, 4, 5, 6]);
    }
}

#[test]
fn damage_to_any_byte_is_an_error_and_never_passes_for_a_cut() {
    const LEAD_BYTES: usize = 12;
    for bytes in both_files() {
        for (at, bits) in (LEAD_BYTES..bytes.len()).flat_map(|at| [(at, 1), (at, 0x80), (at, 0xff)]) {
            let mut damaged = bytes.clone();
            damaged[at] ^= bits;
            let error = Recording::from_bytes(&damaged).unwrap_err();
            assert!(matches!(error, SaveError::Corrupt(text) if text.contains("damaged")), "at {at}: {error}");
        }
    }
}

#[test]
fn lost_frames_and_additions_are_errors_but_a_tail_of_zeros_is_a_cut() {
    let mut society = small();
    let disk = Disk::under(&mut society);
    (0..6).for_each(|_| turn(&mut society));
    let cut = disk.bytes();
    let mut frames = disk.writes.lock().unwrap().clone();
    society.stop_recording();
    let refusal = |bytes: &[u8]| Recording::from_bytes(bytes).unwrap_err().to_string();
    assert!(refusal(&[disk.bytes(), vec![b'\n']].concat()).contains("past its end"));
    assert!(refusal(&cut.repeat(2)).contains("a second recording"));
    let zeroed = Recording::from_bytes(&[&cut[..cut.len() - 9], &[0; 512]].concat()).unwrap();
    assert_eq!((zeroed.ticks(), zeroed.is_cut_short()), (5, true));
    frames[3].fill(0);
    assert!(refusal(&frames.concat()).contains("damaged"));
    frames.remove(3);
    assert!(refusal(&frames.concat()).contains("damaged"));
}

#[test]
fn a_full_disk_changes_nothing_in_the_game_and_is_reported() {
    let size = both_files()[0].len();
    for room in [0, 20, size - 60] {
        let mut society = small();
        let mut unrecorded = small();
        let disk = Disk::with_room(room);
        society.stream_recording(disk.clone());
        for _ in 0..9 {
            [&mut society, &mut unrecorded].into_iter().for_each(turn);
        }
        assert_eq!(society.state_hash(), unrecorded.state_hash());
        let warnings = society.drain_warnings();
        assert!(matches!(&warnings[..], [only] if only.message().ends_with("the disk is full")), "{warnings:?}");
        assert_eq!(society.flush_recording().unwrap_err().kind(), ErrorKind::StorageFull);
        assert!(society.drain_warnings().is_empty());
        assert!(room <= 20 || (1..6).contains(&disk.replayed().now()));
    }
}

#[test]
fn a_tick_is_one_write_and_calls_between_ticks_go_out_with_a_drain_a_reload_or_a_flush() {
    let mut society = small();
    let disk = Disk::under(&mut society);
    turn(&mut society);
    society.drain_events().count();
    assert_eq!(disk.sizes().len(), 2);
    let ways: [fn(&mut Society); 3] = [
        |society| _ = society.drain_events(),
        |society| _ = society.reload(society.rules().clone()),
        |society| society.flush_recording().unwrap(),
    ];
    for send in ways {
        society.spawn(Character::new("Ben")).unwrap();
        assert_ne!(disk.replayed().state_hash(), society.state_hash());
        send(&mut society);
        assert_eq!(disk.replayed().state_hash(), society.state_hash());
    }
}

#[test]
fn a_game_that_never_ticks_holds_a_bounded_number_of_calls() {
    let mut society = small();
    let disk = Disk::under(&mut society);
    let ada = society.characters().next().unwrap();
    (0..100_000).for_each(|x| society.move_to(ada, (x, 0)).unwrap());
    let sizes = disk.sizes();
    assert!(sizes.len() > 3 && sizes.iter().all(|&size| size < 80_000), "{sizes:?}");
}

#[test]
fn neither_a_clone_nor_a_drop_writes() {
    let mut society = small();
    let disk = Disk::under(&mut society);
    society.spawn(Character::new("Ben")).unwrap();
    let mut clone = society.clone();
    turn(&mut clone);
    assert!(clone.flush_recording().is_ok() && clone.stop_recording().is_none() && clone.drain_warnings().is_empty());
    drop(society);
    assert_eq!(disk.sizes().len(), 1);
}

#[test]
fn a_replay_that_drifts_keeps_the_first_check_that_failed() {
    let recording = Recording::from_bytes(&both_files()[0]).unwrap();
    let (mut society, mut replay) = recording.replay().unwrap();
    while society.now() < 1 && replay.step(&mut society).is_some() {}
    society.spawn(Character::new("Stowaway")).unwrap();
    replay.finish(&mut society);
    assert_eq!(replay.hash_check(), Some(HashCheck { tick: 2, matches: false }));
}
