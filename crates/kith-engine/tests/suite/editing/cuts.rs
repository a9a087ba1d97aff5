//! Cuts each shipped rule file at random places, as if it were being typed, and asks for completion there.
//!
//! Set `KITH_SEEDS` for more cuts.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use kith::tooling::{Analysis, Completion, Node, NodeKind, Sources, is_name_character, recover, with_unsaved};
use kith::{Loader, Pack};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::check_all;

/// Each folder of rules, and for a mod the folder of its pack.
const SHIPPED: [(&str, Option<&str>); 12] = [
    ("packs/elves", None),
    ("packs/lifesim", None),
    ("packs/medieval", None),
    ("../../examples/packs/dynasty", None),
    ("../../examples/packs/village", None),
    ("../../examples/packs/village/mods/beekeeper", Some("../../examples/packs/village")),
    ("../../examples/mods/clans", Some("packs/medieval")),
    ("../../examples/mods/gossip", Some("packs/lifesim")),
    ("../../examples/mods/healing_rivalries", Some("packs/elves")),
    ("../../examples/mods/kindred_spirits", Some("packs/elves")),
    ("../../examples/mods/slow_friendship", Some("packs/elves")),
    ("../../examples/mods/spread", Some("packs/medieval")),
];

struct RuleFile {
    path: PathBuf,
    pack: Option<&'static str>,
    text: String,
}

impl RuleFile {
    fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for (folder, pack) in SHIPPED {
            for file in Pack::folder(folder).files().unwrap() {
                let path = Path::new(folder).join(file.name());
                all.push(Self { text: fs::read_to_string(&path).unwrap().replace("\r\n", "\n"), path, pack });
            }
        }
        all
    }

    /// The completions at the start of `cut`, once those bytes are gone. Each must be fit to apply.
    fn completions_without(&self, cut: Range<usize>) -> Vec<Completion> {
        let text = [&self.text[..cut.start], &self.text[cut.end..]].concat();
        let edited = with_unsaved(self.path.parent().unwrap(), [(self.path.clone(), Some(text.as_bytes().into()))]);
        let analysis = Analysis::new(&match self.pack {
            Some(pack) => Loader::new(Pack::folder(pack)).with_mod(edited),
            None => Loader::new(edited),
        });
        let file = analysis.file(&self.path.display().to_string()).unwrap();
        let completions = analysis.completions(file, cut.start);
        for Completion { label, replaces, .. } in &completions {
            assert!(!label.is_empty() && label.is_ascii(), "{label:?} at {}", self.show(cut.start));
            let is_at_cursor = replaces.start <= cut.start && cut.start <= replaces.end;
            assert!(is_at_cursor && !text[replaces.clone()].contains('\n'), "{}", self.show(cut.start));
        }
        completions
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }

    fn show(&self, at: usize) -> String {
        let line = self.text[..at].rsplit('\n').next().unwrap();
        format!("{}: {}|{}", self.path.display(), line.trim_start(), &self.text[at..self.line_end(at)])
    }

    /// Each word that refers to something, where others give a name or are only read by people.
    fn uses(&self) -> Vec<Range<usize>> {
        let mut sources = Sources::default();
        let file = sources.add("", "", self.text.as_str());
        let mut uses = Vec::new();
        self.add_uses(&recover(&sources, file).unwrap(), &mut uses);
        uses
    }

    fn add_uses(&self, node: &Node, uses: &mut Vec<Range<usize>>) {
        const NAMING: [&str; 10] =
            ["label", "label_about", "doc", "story", "meta", "formerly", "participants", "group", "name", "categories"];
        uses.extend(node.name().map(|name| name.span.range()));
        if let NodeKind::Text(text) = &node.kind {
            let mut at = text.span.range().start;
            for word in self.text[text.span.range()].split(|c| !is_name_character(c)) {
                let after = &self.text[at + word.len()..];
                let is_loop_variable =
                    after.starts_with(" in ") || after.get(..6).is_some_and(|it| it.ends_with(" in"));
                if word.starts_with(char::is_alphabetic) && !is_loop_variable && !self.text[..at].ends_with("noise(") {
                    uses.push(at..at + word.len());
                }
                at += word.len() + 1;
            }
        }
        let names_first = node.name().is_some_and(|name| ["Let", "Create"].contains(&name.as_str()));
        node.items().iter().skip(usize::from(names_first)).for_each(|item| self.add_uses(item, uses));
        for entry in node.entries() {
            if matches!(node.kind, NodeKind::Struct(..)) {
                uses.push(entry.key.span.range());
            }
            if !NAMING.contains(&entry.key.as_str()) {
                self.add_uses(&entry.value, uses);
            }
        }
    }
}

/// Runs `fault` on each file, once for each seed.
fn check_files(fault: impl Fn(&RuleFile, &mut TestRng) -> Option<String>) {
    let seeds = std::env::var("KITH_SEEDS").map_or(2, |count| count.parse().unwrap());
    let files = RuleFile::all();
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
    check_all((0..seeds).flat_map(|_| &files), |file| fault(file, &mut rng));
}

#[test]
fn a_file_that_is_cut_anywhere_gets_completions_that_can_be_applied() {
    check_files(|file, rng| {
        let at = file.text.floor_char_boundary(rng.random_range(0..=file.text.len()));
        let end = file.text.floor_char_boundary(rng.random_range(at..=file.text.len()));
        let offered = file.completions_without(at..if rng.random() { end } else { file.text.len() });
        let is_in_comment = file.text[..at].rsplit('\n').next().unwrap().trim_start().starts_with("//");
        (is_in_comment && !offered.is_empty()).then(|| format!("{}\nis in a comment", file.show(at)))
    });
}

#[test]
fn a_word_that_is_half_typed_is_offered_in_full() {
    check_files(|file, rng| {
        let uses = file.uses();
        let word = uses[rng.random_range(0..uses.len())].clone();
        let at = rng.random_range(word.start + 1..=word.end);
        // The rest of the word is still to come, or the rest of the line.
        let end = if rng.random() { word.end } else { file.line_end(at) };
        let offered: Vec<String> = file.completions_without(at..end).into_iter().map(|it| it.label).collect();
        let meant = &file.text[word.clone()];
        let is_offered = offered.iter().any(|label| label.split(['.', '(']).next() == Some(meant));
        let cut = if end == word.end { "word" } else { "line" };
        (!is_offered).then(|| format!("{}\ngets, without the rest of the {cut}: {}", file.show(at), offered.join(" ")))
    });
}
