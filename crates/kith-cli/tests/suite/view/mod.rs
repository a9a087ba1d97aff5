//! `kith watch` in a terminal, drawn on a test backend.

mod following;
mod looking;
mod realm;
mod saving;
#[cfg(target_os = "linux")]
mod terminal;

use std::time::{Duration, Instant};

use kith::{Loader, Pack};
use kith_cli::view::{Playback, Response, Runner, Screen, Setup};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

/// Only a hung runner takes this long.
const DEADLINE: Duration = Duration::from_secs(60);

const RULES: &str = r#"(
    settings: (day: 10, default_activity: "idle"),
    values: {"step": 1, "calm": 40},
    activities: {"idle": (), "busy": ()},
    traits: {"bold": ()},
    scores: {"liking": (min: -100, max: 100)},
    tiers: {
        "plain": (score: "liking"),
        "close": (score: "liking", at_least: 10, story: "{self} takes to {other}."),
    },
    moods: {"glad": (value: 2, ticks: 50)},
    stats: {"cheer": (terms: {"base": "calm", "moods": "sum(m.value for m in moods(self))"})},
    rules: {
        "company": (on: Nearby(every: 1, within: 2), then: [Add("bond.liking", "step")]),
    },
    events: {"treat": (participants: ["a"], then: [Give("a.glad")]), "bell": (story: "The bell rings.")},
)"#;

/// Ann and Bob grow close at tick 10.
const SCENARIO: &str = r#"(
    places: {"mill": (at: (0, 0), size: (3, 2)), "well": (at: (10, 4), size: (2, 2))},
    characters: [
        (name: "Ann", at: (0, 0), activity: "busy", traits: ["bold"]),
        (name: "Bob", at: (1, 1)),
        (name: "Cy", at: (10, 5)),
    ],
    steps: [Give("Ann", "glad"), Run(40)],
)"#;

/// A runner on the pack in a sandbox, with a screen. It starts paused.
struct View {
    sandbox: crate::support::Sandbox,
    runner: Box<dyn Playback>,
    screen: Screen,
    terminal: Terminal<TestBackend>,
}

impl View {
    fn open() -> Self {
        Self::on(RULES, SCENARIO).once("tick 0")
    }

    fn on(rules: &str, scenario: &str) -> Self {
        let sandbox = crate::support::Sandbox::empty();
        sandbox.write("rules/pack.ron", r#"(name: "small", base: None)"#);
        sandbox.write("rules/all.ron", rules).write("s.ron", scenario);
        let loader = Loader::new(Pack::folder(sandbox.path("rules")));
        let runner = Runner::new(Setup { loader, scenario: Some(sandbox.path("s.ron")), seed: None, ticks: None });
        let mut view = Self::of(sandbox, runner);
        view.send(KeyCode::Char(' '));
        view
    }

    fn of(sandbox: crate::support::Sandbox, runner: impl Playback + 'static) -> Self {
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        Self { sandbox, runner: Box::new(runner), screen: Screen::new(true), terminal }
    }

    #[track_caller]
    fn once(mut self, text: &str) -> Self {
        self.sees(text);
        self
    }

    fn send(&mut self, key: KeyCode) {
        if let Some(Response::Send(command)) = self.screen.press(key.into()) {
            self.runner.handle(command);
        }
    }

    fn press(&mut self, key: KeyCode) -> &mut Self {
        self.send(key);
        self.text();
        self
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        keys.chars().fold(self, |view, key| view.press(KeyCode::Char(key)))
    }

    fn save(&mut self, path: &str, text: impl AsRef<[u8]>) -> &mut Self {
        self.sandbox.write(path, text);
        self
    }

    fn edit(&mut self, old: &str, new: &str) -> &mut Self {
        assert!(RULES.contains(old));
        self.save("rules/all.ron", RULES.replace(old, new))
    }

    fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.terminal.backend_mut().resize(columns, rows);
        self
    }

    /// The screen, after a turn of work.
    fn text(&mut self) -> String {
        self.runner.work();
        self.screen.show(self.runner.snapshot());
        self.terminal.draw(|frame| self.screen.draw(frame)).unwrap();
        let buffer = self.terminal.backend().buffer();
        let row = |y| (0..buffer.area.width).map(|x| buffer[(x, y)].symbol()).collect::<String>();
        (0..buffer.area.height).map(|y| row(y).trim_end().to_owned() + "\n").collect()
    }

    /// Waits for some text, however it is spaced.
    #[track_caller]
    fn sees(&mut self, wanted: &str) -> &mut Self {
        let start = Instant::now();
        while !squeezed(&self.text()).contains(wanted) {
            assert!(start.elapsed() < DEADLINE, "no {wanted:?} in:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(5));
        }
        self
    }

    #[track_caller]
    fn lacks(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!squeezed(&text).contains(unwanted), "{unwanted:?} in:\n{text}");
        self
    }

    /// The screen below its first line, which names the sandbox.
    fn snapshot(&mut self) -> String {
        self.text().split_once('\n').unwrap().1.to_owned()
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
