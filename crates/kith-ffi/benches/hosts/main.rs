//! A tick of 10,000 moving elves from each language, against the same from Rust. `.ci/hosts/bench` builds and runs it.
//!
//! Its arguments are the other languages' [sides](side). Each plays the same history several times, turn about with
//! Rust's, and each tick counts at its quickest.

mod side;
#[expect(dead_code, reason = "the engine's benchmarks use the rest")]
#[path = "../../../kith-engine/benches/speed/workload.rs"]
mod workload;

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

const RUNS: usize = 7;
/// By the name of a side's program, the most that its mean tick may take, as a multiple of Rust's.
const TARGETS: [(&str, f64); 4] = [("c", 1.1), ("dotnet", 1.1), ("mono", 1.1), ("node", 2.0)];

struct Side {
    name: String,
    command: Command,
    /// The least that each tick has taken.
    milliseconds: Vec<f64>,
}

impl Side {
    fn new(name: &str, program: &Path, arguments: &[&Path]) -> Self {
        let mut command = Command::new(program);
        command.args(arguments).stderr(Stdio::inherit());
        Self { name: name.to_owned(), command, milliseconds: vec![f64::INFINITY; side::TICKS] }
    }

    /// Plays once, and returns the line with the number of events and the state hash.
    fn play(&mut self) -> String {
        let output = self.command.output().unwrap();
        assert!(output.status.success(), "{} failed", self.name);
        let output = String::from_utf8(output.stdout).unwrap();
        let mut lines = output.lines();
        for best in &mut self.milliseconds {
            *best = best.min(lines.next().unwrap().parse::<f64>().unwrap() / 1e6);
        }
        lines.next().unwrap().to_owned()
    }

    fn mean(&self) -> f64 {
        self.milliseconds.iter().sum::<f64>() / side::TICKS as f64
    }

    fn worst(&self) -> f64 {
        self.milliseconds.iter().copied().fold(0.0, f64::max)
    }

    fn report_against(&self, rust: &Self) {
        let compare = |own: f64, rust: f64| format!("{:.2}x ({own:.3} ms against {rust:.3})", own / rust);
        let verdict = TARGETS.iter().find(|(name, _)| *name == self.name).map(|&(_, at_most)| {
            format!("at most {at_most}x: {}", if self.mean() <= at_most * rust.mean() { "met" } else { "MISSED" })
        });
        let mean = compare(self.mean(), rust.mean());
        let worst = compare(self.worst(), rust.worst());
        println!("{:<12} mean {mean}  worst {worst}  {}", self.name, verdict.unwrap_or_default());
    }
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [word, folder] = arguments.as_slice()
        && word == "rust"
    {
        return side::play(Path::new(folder));
    }

    let folder = tempfile::tempdir().unwrap();
    side::prepare(folder.path());
    let rust_as = |name| Side::new(name, &env::current_exe().unwrap(), &[Path::new("rust"), folder.path()]);
    let mut rust = rust_as("rust");
    // Rust against itself shows how far the machine's noise moves a ratio.
    let mut others = vec![rust_as("rust again")];
    for program in arguments.iter().map(Path::new) {
        others.push(Side::new(program.file_name().unwrap().to_str().unwrap(), program, &[folder.path()]));
    }

    for _ in 0..RUNS {
        let expected = rust.play();
        for other in &mut others {
            assert_eq!(other.play(), expected, "{} has other events or another state than Rust", other.name);
        }
    }
    others.iter().for_each(|other| other.report_against(&rust));
}
