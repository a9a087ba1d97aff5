//! Rust's runner of `tests/hosts/calls.txt`. The runner in each other language must print the same.
//!
//! `play SCRIPT OUT.save` plays the script, prints what its calls give and then the state hash, and writes a save.
//! `open SCRIPT IN.save` loads a save under the script's first rules, ticks 100 times, and prints the state hash.

mod calls;

use std::{env, fs};

fn main() -> calls::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let host = match &arguments[..] {
        [mode, script, save] if mode == "play" => {
            let (host, output) = calls::play(&fs::read_to_string(script)?)?;
            print!("{output}");
            fs::write(save, host.save())?;
            host
        }
        [mode, script, save] if mode == "open" => calls::open(&fs::read_to_string(script)?, &fs::read(save)?)?,
        _ => return Err("usage: script_runner play|open SCRIPT SAVE".into()),
    };
    println!("{:016x}", host.state_hash());
    Ok(())
}
