//! The demos end in the same state everywhere. `.ci/platforms` holds other platforms to the same hashes.

use kith::{Pack, Recording};

use crate::support::Sandbox;

/// After a change that is meant to alter a demo: `INSTA_UPDATE=always cargo test -p kith-cli demo_hashes`.
#[test]
fn demo_hashes() {
    let sandbox = Sandbox::empty();
    let hash = |pack: &str| {
        sandbox.kith(&["run", "--rules", pack, "--record", "demo.kith"]).exits(0);
        let recording = Recording::from_bytes(&std::fs::read(sandbox.path("demo.kith")).unwrap()).unwrap();
        let (mut society, mut replay) = recording.replay().unwrap();
        replay.finish(&mut society);
        assert_eq!(society.state_hash(), recording.state_hash(), "{pack}");
        format!("{pack} {:016x}\n", society.state_hash())
    };
    insta::assert_snapshot!(Pack::builtin_names().map(hash).collect::<String>());
}
