//! `kith watch`, outside a terminal.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::Value;

use crate::steps::with_pair;
use crate::support::Sandbox;

/// Only a hung process takes this long.
const DEADLINE: Duration = Duration::from_secs(60);
const GREET: &str = r#"Fire("greet", ["Ann", "Bob"]),"#;

pub struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(sandbox: &Sandbox, options: &[&str]) -> Self {
        Self::with(sandbox, &[&["watch", "s.ron", "--mod", "m"], options].concat())
    }

    pub fn with(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut command = sandbox.command(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (stdout, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    #[track_caller]
    pub fn next(&self, event: &str) -> Value {
        let read = || serde_json::from_str::<Value>(&self.lines.recv_timeout(DEADLINE).unwrap()).unwrap();
        // Whether a followed game counts as quiet for a while depends on how busy the machine is.
        let line = std::iter::repeat_with(read).find(|line| line["event"] != "quiet" || event == "quiet").unwrap();
        assert_eq!(line["event"], event, "{line}");
        line
    }

    #[track_caller]
    fn loads(&self, liking: u32) -> Value {
        let line = self.next("loaded");
        assert_eq!(line["state"]["characters"]["Ann"]["bonds"]["Bob"]["scores"]["liking"], liking);
        line
    }

    #[track_caller]
    pub fn says(&self, text: &str) {
        while !self.lines.recv_timeout(DEADLINE).unwrap().contains(text) {}
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn each_save_of_the_rules_or_the_scenario_gives_one_line() {
    let sandbox = Sandbox::new();
    sandbox.write("s.ron", with_pair(GREET)).write("m/a.ron", "()");
    let watching = Watching::start(&sandbox, &["--json"]);
    assert_eq!(watching.loads(1)["changes"], serde_json::json!([]));

    sandbox.write("m/a.ron", r#"(values: {"step": 2})"#);
    assert!(watching.loads(2)["changes"][0].to_string().contains("values.step"));
    sandbox.write("m/a.ron", "(\nvalues: {\"step\": true})");
    assert_eq!(watching.next("rejected")["diagnostics"][0]["line"], 2);
    sandbox.write("m/a.ron", r#"(values: {"step": 3})"#);
    watching.loads(3);

    sandbox.write("s.ron", with_pair(&GREET.repeat(2)));
    watching.loads(6);
    sandbox.write("s.ron", with_pair("Rnu(1)"));
    assert_eq!(watching.next("rejected")["diagnostics"][0]["file"], "s.ron");
}

#[test]
fn a_mod_that_only_a_step_names_is_watched() {
    let sandbox = Sandbox::new();
    sandbox.write("s.ron", with_pair(&format!(r#"Reload(["late"]), {GREET}"#))).write("m/a.ron", "()");
    let watching = Watching::start(&sandbox, &["--json"]);
    watching.next("rejected");
    for step in [2, 3] {
        sandbox.write("late/a.ron", format!(r#"(values: {{"step": {step}}})"#));
        watching.loads(step);
    }
}

#[test]
fn starting_broken_keeps_running() {
    let sandbox = Sandbox::new();
    sandbox.write("m/a.ron", "(values: {");
    let watching = Watching::start(&sandbox, &["--json"]);
    watching.next("rejected");
    sandbox.write("m/a.ron", "()");
    assert!(watching.next("rejected")["diagnostics"][0]["message"].as_str().unwrap().contains("no file"));
    sandbox.write("s.ron", with_pair(GREET));
    watching.loads(1);
}

#[test]
fn plain_lines_say_what_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("s.ron", with_pair(GREET)).write("m/a.ron", "()");
    let watching = Watching::start(&sandbox, &[]);
    watching.says("Bob 1");
    sandbox.write("m/a.ron", r#"(values: {"step": 2})"#);
    watching.says("values.step 1 -> 2");
    watching.says("Bob 2");
}

#[test]
fn what_is_set_lasts_through_reloads() {
    let sandbox = Sandbox::new();
    sandbox.write("s.ron", with_pair(GREET)).write("m/m.ron", r#"(values: {"step": 2})"#);
    let watching = Watching::start(&sandbox, &["--json", "--set", "values.step=Times(10)"]);
    watching.loads(20);
    sandbox.write("m/m.ron", r#"(values: {"step": 3})"#);
    assert_eq!(watching.loads(30)["changes"][0]["message"], "values.step 20 -> 30");
}
