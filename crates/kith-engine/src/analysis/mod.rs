//! What an editor asks of rule text, whether or not it loads.
//!
//! Every offset counts the bytes of [`Sources::text`], which has no byte order mark and only `\n` for line ends.

mod completion;
pub(crate) mod names;

use std::fmt;
use std::sync::OnceLock;

pub use self::completion::{Completion, Cursor};
use self::names::Names;
use crate::api::loader::Loader;
use crate::api::profile::cost_notes;
use crate::api::ruleset::Ruleset;
use crate::base::Sources;
use crate::base::diagnostic::{Diagnostic, Diagnostics, Report, printable};
use crate::check::check_anyway;
use crate::ir::Definitions;
use crate::load::{Merged, Snapshot};
use crate::syntax::{self, Node};

/// A pack and its mods at one moment, read as far as they can be.
pub struct Analysis {
    files: Snapshot,
    outcome: Outcome,
    /// For rules that loaded, their warnings and then the notes on their cost.
    remarks: OnceLock<Vec<Diagnostic>>,
    /// For each file, its tree once that has been asked for.
    trees: OnceLock<Vec<OnceLock<Option<Node>>>>,
    names: OnceLock<Names>,
}

enum Outcome {
    Loaded(Ruleset),
    /// The text is read again when a question first needs it, so that diagnostics don't wait for that.
    Failed(Diagnostics, OnceLock<Box<Recovered>>),
}

/// What a load comes to if it leaves out as little as it can for each error.
struct Recovered {
    merged: Merged,
    /// What the merge reported, which the check goes on from.
    report: Report,
    /// Placing diagnostics needs only the merged files, so the check waits until it is asked for.
    definitions: OnceLock<Definitions>,
}

impl Recovered {
    fn new(files: &Snapshot) -> Box<Self> {
        let mut report = Report::recovering();
        let merged = files.merge_anyway(&mut report);
        Box::new(Self { merged, report, definitions: OnceLock::new() })
    }

    fn definitions(&self) -> &Definitions {
        self.definitions.get_or_init(|| check_anyway(&self.merged, self.report.clone(), None).0)
    }
}

impl Analysis {
    /// Reads and loads the rules.
    pub fn new(loader: &Loader) -> Self {
        Self::of(loader.read())
    }

    fn of(files: Snapshot) -> Self {
        let outcome = match files.load() {
            Ok(rules) => Outcome::Loaded(rules),
            Err(diagnostics) => Outcome::Failed(diagnostics, OnceLock::new()),
        };
        Self { files, outcome, remarks: OnceLock::new(), trees: OnceLock::new(), names: OnceLock::new() }
    }

    /// The errors, warnings and notes, just as `kith check` gives them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match &self.outcome {
            Outcome::Loaded(rules) => self.remarks.get_or_init(|| [rules.warnings(), &cost_notes(rules)].concat()),
            Outcome::Failed(diagnostics, _) => diagnostics,
        }
    }

    /// The rules, if they loaded.
    pub fn rules(&self) -> Option<&Ruleset> {
        match &self.outcome {
            Outcome::Loaded(rules) => Some(rules),
            Outcome::Failed(..) => None,
        }
    }

    /// The rule files and each `pack.ron`, with those of the base.
    pub fn sources(&self) -> &Sources {
        &self.merged().sources
    }

    /// The number of the file that diagnostics show as `path`.
    pub fn file(&self, path: &str) -> Option<u32> {
        let path = printable(path);
        self.sources().files().find(|&file| self.sources().path(file) == path)
    }

    /// One file as it is written, with its layer syntax. Of a broken file, it is the part that can be read.
    pub fn tree(&self, file: u32) -> Option<&Node> {
        let trees = self.trees.get_or_init(|| self.sources().files().map(|_| OnceLock::new()).collect());
        trees.get(file.checked_sub(1)? as usize)?.get_or_init(|| syntax::recover(self.sources(), file)).as_ref()
    }

    /// Where each name is defined and used. It is worked out when it is first asked for.
    pub fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::new(self))
    }

    /// All layers as one tree.
    pub(crate) fn merged(&self) -> &Merged {
        match &self.outcome {
            Outcome::Loaded(rules) => rules.0.merged(),
            Outcome::Failed(_, recovered) => &recovered.get_or_init(|| Recovered::new(&self.files)).merged,
        }
    }

    /// The checker's definitions. After an error some hold placeholders, and lack the effects that were wrong.
    pub(crate) fn definitions(&self) -> &Definitions {
        match &self.outcome {
            Outcome::Loaded(rules) => rules.written(),
            Outcome::Failed(_, recovered) => recovered.get_or_init(|| Recovered::new(&self.files)).definitions(),
        }
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("diagnostics", &self.diagnostics()).finish_non_exhaustive()
    }
}
