//! Plays the open scenarios and the demo in the background, one at a time.
//!
//! The loop starts a play when it has nothing else to do, and never waits for one. An edit drops the project, which
//! stops its play. The outcome of the play before is kept meanwhile, so that lenses don't come and go.

mod job;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::client::Client;
use crate::projects::Layout;
use crate::{File, Project};
use job::{Job, TIME_LIMIT};
pub(crate) use job::{Outcome, Played};

/// What is played for a file: the file itself if it is a scenario, and else the demo.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    layout: Layout,
    scenario: Option<PathBuf>,
}

impl Key {
    fn of(file: File) -> Self {
        Self { layout: file.project.layout.clone(), scenario: file.is_scenario().then(|| file.path().to_owned()) }
    }
}

struct Running {
    key: Key,
    /// The serial number of the project that is played.
    serial: u64,
    /// It gives `None` for a play that was stopped.
    ending: Receiver<thread::Result<Option<Outcome>>>,
}

pub(crate) struct Plays {
    running: Option<Running>,
    /// The latest outcome of each play, with the serial number of its project.
    outcomes: BTreeMap<Key, (u64, Outcome)>,
    /// The open files that the editor has asked for the lenses of. The demo is played only for those.
    asked: RefCell<BTreeSet<PathBuf>>,
    /// What their lenses were made from, when the editor was last told to ask again.
    shown: BTreeMap<Key, (u64, bool)>,
    has_panicked: bool,
    ring: Sender<()>,
    alarm: Receiver<()>,
}

impl Plays {
    pub(crate) fn new() -> Self {
        let (ring, alarm) = bounded(1);
        let asked = RefCell::default();
        Self {
            running: None,
            outcomes: BTreeMap::new(),
            asked,
            shown: BTreeMap::new(),
            has_panicked: false,
            ring,
            alarm,
        }
    }

    /// It gets a message when a play ends.
    pub(crate) fn alarm(&self) -> &Receiver<()> {
        &self.alarm
    }

    /// The latest outcome for a file's lenses, and whether it is of the text as it now stands.
    pub(crate) fn ask(&self, file: File) -> Option<(&Outcome, bool)> {
        self.asked.borrow_mut().insert(file.path().to_owned());
        let (serial, outcome) = self.outcomes.get(&Key::of(file))?;
        Some((outcome, *serial == file.project.serial))
    }

    pub(crate) fn keep_asked(&mut self, is_open: impl Fn(&PathBuf) -> bool) {
        self.asked.get_mut().retain(is_open);
    }

    /// Takes in the play that has ended, if one has. It gives the project that this has added diagnostics to.
    pub(crate) fn take_ended<'a>(&mut self, projects: &[&'a Project]) -> Option<&'a Layout> {
        let ending = self.running.as_ref()?.ending.try_recv().ok()?;
        let Running { key, serial, .. } = self.running.take()?;
        self.has_panicked = ending.is_err();
        let outcome = ending.unwrap_or_else(|_| Some(Outcome::Unplayable("this is a bug in Kith".into())))?;
        let project = projects.iter().find(|project| project.serial == serial)?;
        let file = key.scenario.as_ref().and_then(|path| project.file_at(path));
        if let (Some(file), Outcome::Played(played)) = (file, &outcome) {
            file.note_played([&played.errors[..], &played.warnings].concat());
        }
        self.outcomes.insert(key, (serial, outcome));
        Some(&project.layout)
    }

    /// Starts the first play that is due for these open files, and tells the editor if their lenses have changed.
    pub(crate) fn go_on<'a>(&mut self, files: impl Iterator<Item = File<'a>>, client: &Client) {
        if std::mem::take(&mut self.has_panicked) {
            client.log_bug();
        }
        let asked = self.asked.borrow();
        let is_asked = |file: &File| asked.contains(file.path());
        let files: Vec<_> = files.filter(|file| file.is_scenario() || is_asked(file)).collect();
        let keys: BTreeSet<_> = files.iter().map(|&file| Key::of(file)).collect();
        self.outcomes.retain(|key, _| keys.contains(key));

        if self.running.is_none() {
            self.running = files.iter().filter(|&&file| !self.is_current(file)).find_map(|&file| self.start(file));
        }
        let state = |file: File| (Key::of(file), (file.project.serial, self.is_current(file)));
        let shown = files.into_iter().filter(is_asked).map(state).collect();
        if shown != self.shown && client.supports("/workspace/codeLens/refreshSupport") {
            client.request::<lsp::CodeLensRefreshRequest>(());
        }
        self.shown = shown;
    }

    fn is_current(&self, file: File) -> bool {
        self.outcomes.get(&Key::of(file)).is_some_and(|(serial, _)| *serial == file.project.serial)
    }

    /// Nothing is played while the rules don't load.
    fn start(&self, file: File) -> Option<Running> {
        let project = file.project;
        let key = Key::of(file);
        let job = Job {
            rules: project.rules()?,
            scenario: key.scenario.clone(),
            texts: project.open_scenarios().map(|it| (it.path().to_owned(), it.text().to_owned())).collect(),
            made: Arc::downgrade(&project.made),
            time_limit: TIME_LIMIT,
        };
        let (end, ending) = bounded(1);
        let ring = self.ring.clone();
        thread::spawn(move || {
            _ = end.send(catch_unwind(AssertUnwindSafe(|| job.run())));
            _ = ring.try_send(());
        });
        Some(Running { key, serial: project.serial, ending })
    }
}
