//! The binary on a pseudo-terminal, which util-linux's `script` provides.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use super::{DEADLINE, RULES, SCENARIO};
use crate::support::Sandbox;

const SHELL: &str = r#"stty rows 24 cols 80; echo "before=$(stty -g) "
sh -c 'echo "pid=$$ "; exec "$KITH" watch s.ron $OPTIONS'; echo "status=$? "; echo "after=$(stty -g) ""#;
const ENTER: &str = "\x1b[?1049h";
const LEAVE: &str = "\x1b[?1049l\x1b[?25h";

enum Ending {
    Key(&'static str),
    Signal(&'static str),
}

fn field<'a>(output: &'a str, name: &str) -> &'a str {
    output.split_once(&format!("{name}=")).and_then(|(_, rest)| rest.split(' ').next()).expect(output)
}

/// All that the terminal was sent.
fn watch(options: &str, ending: &Ending) -> String {
    let sandbox = Sandbox::empty();
    sandbox.write("rules/pack.ron", "(base: None)").write("rules/all.ron", RULES).write("s.ron", SCENARIO);
    let mut command = Command::new("script");
    command
        .args(["-qec", SHELL, "/dev/null"])
        .current_dir(sandbox.path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    command.envs([("KITH", env!("CARGO_BIN_EXE_kith")), ("OPTIONS", options), ("SHELL", "/bin/sh"), ("TERM", "xterm")]);
    let mut child = command.spawn().expect("these tests need `script`, of util-linux");
    let (mut keys, stdout) = (child.stdin.take().unwrap(), std::io::BufReader::new(child.stdout.take().unwrap()));
    let (sender, bytes) = std::sync::mpsc::channel();
    std::thread::spawn(move || stdout.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte)));
    let mut output = Vec::new();
    while !output.ends_with(b"Bob") {
        output.push(bytes.recv_timeout(DEADLINE).unwrap());
    }
    match ending {
        Ending::Key(key) => keys.write_all(key.as_bytes()).unwrap(),
        Ending::Signal(signal) => {
            let kill = format!("kill -s {signal} {}", field(&String::from_utf8_lossy(&output), "pid"));
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
    }
    output.extend(std::iter::from_fn(|| bytes.recv_timeout(DEADLINE).ok()));
    _ = child.kill();
    child.wait().unwrap();
    String::from_utf8_lossy(&output).into_owned()
}

#[test]
fn the_terminal_is_restored_however_the_view_ends() {
    use Ending::{Key, Signal};
    for (ending, status) in [(Key("q"), "0"), (Key("\x03"), "0"), (Signal("TERM"), "143"), (Signal("HUP"), "129")] {
        let output = watch("", &ending);
        assert!(output.split_once(ENTER).is_some_and(|(_, rest)| rest.contains(LEAVE)), "{output:?}");
        assert_eq!(field(&output, "before"), field(&output, "after"));
        assert_eq!(field(&output, "status"), status);
    }
}

#[test]
fn plain_lines_and_json_can_be_had_in_a_terminal() {
    for (option, start) in [("--plain", "Loaded."), ("--json", r#"{"event":"loaded""#)] {
        let output = watch(option, &Ending::Signal("TERM"));
        assert!(output.contains(start) && !output.contains(ENTER), "{output:?}");
    }
}
