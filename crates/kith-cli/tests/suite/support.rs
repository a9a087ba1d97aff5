//! A folder to run `kith` in, with a small pack of its own in `rules`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// One of everything that a scenario can touch.
pub const RULES: &str = r#"(
    settings: (day: 10, default_activity: "idle"),
    values: {"step": 1},
    activities: {"idle": (), "busy": (), "walking": ()},
    traits: {"bold": (), "shy": ()},
    attributes: {
        "energy": (min: 0, max: 100, default: 50),
        "secret": (hidden: true),
        "debt": (of: Bond),
        "season": (of: World),
    },
    scores: {"liking": (min: -100, max: 100)},
    tiers: {
        "plain": (score: "liking"),
        "close": (score: "liking", at_least: 10, story: "{self} takes to {other}."),
    },
    affixes: {"sworn": (mutual: true)},
    moods: {"glad": (value: 2, ticks: 5, stacks: 3)},
    memories: {"favour": (score: "liking", value: 3)},
    stats: {"cheer": (value: "sum(m.value for m in moods(self))")},
    events: {
        "greet": (
            participants: ["a", "b"],
            requires: {"rested": "a.energy > 10"},
            then: [Add("bond.liking", "step"), If("a.bold and b.bold", [Give("bond.sworn")])],
        ),
        "feast": (
            group: "guests",
            smallest_group: 2,
            parameters: {"quality": (min: 0, max: 1, default: 0.5)},
            then: [For("x in guests", [Give("x.glad"), Add("x.secret", "quality")])],
        ),
        "nap": (
            participants: ["a"],
            parameters: {"depth": (min: 0, max: 100)},
            then: [Set("a.energy", "depth"), For("x in bonds_to(a)", [Give("bond(x, a).favour")])],
        ),
        "leave": (participants: ["a"], story: "{a} leaves.", then: [Remove("a")]),
    },
    rules: {
        "company": (on: Nearby(every: 1, within: 1), when: "self.busy and other.busy", then: [Add("bond.liking", "step")]),
    },
)"#;

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn new() -> Self {
        let sandbox = Self::empty();
        sandbox.write("rules/pack.ron", r#"(name: "small", base: None)"#).write("rules/all.ron", RULES);
        sandbox
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kith"));
        command.args(arguments).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn kith(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Runs `scenario` from the file `s.ron`.
    pub fn run(&self, scenario: &str, options: &[&str]) -> Ran {
        self.write("s.ron", scenario).kith(&[&["run", "s.ron"], options].concat())
    }
}

/// The JSON of a scenario that passes under the small pack.
#[track_caller]
pub fn play(scenario: &str) -> Value {
    Sandbox::new().run(scenario, &["--json"]).exits(0).json()
}

/// The characters of each firing of an event, with its tick.
pub fn firings(state: &Value, name: &str) -> Vec<(u64, Vec<String>)> {
    let events = state["events"].as_array().unwrap().iter();
    let fired = events.filter(|event| event["kind"] == "event" && event["name"] == name);
    fired
        .map(|event| (event["tick"].as_u64().unwrap(), serde_json::from_value(event["characters"].clone()).unwrap()))
        .collect()
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{}", self.stdout))
    }
}
