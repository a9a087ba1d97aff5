//! One line on each built-in word, for editors. The tests of the reference hold `word_docs.txt` to the vocabulary.
//!
//! In that file a line in square brackets lists the groups that the words below it belong to, and `[*]` stands for
//! every section. The first line that fits a word counts.

use super::vocabulary::{BAND_ROWS, EFFECTS, ENTITY_SCOPE, PLACES, SOURCES, TRIGGERS, function, meaning};
use crate::ir::section_names;

const DOCS: &str = include_str!("word_docs.txt");

/// What a word of one of the groups of `vocabulary` means, as a line of Markdown.
///
/// There are two more groups: `pack` for the fields of `pack.ron`, and `layer` for words such as `Delete`.
pub fn word_doc(group: &str, word: &str) -> Option<&'static str> {
    let fits = |listed: &str| listed == group || listed == "*" && section_names().any(|name| name == group);
    let blocks = DOCS.strip_prefix('[')?.split("\n[").filter_map(|block| block.split_once(']'));
    let mut lines = blocks.filter(|(groups, _)| groups.split(' ').any(fits)).flat_map(|(_, words)| words.lines());
    lines.find_map(|line| line.strip_prefix(word)?.strip_prefix(": "))
}

/// How a word that takes values is written, with a line for each of its forms.
pub fn word_usage(group: &str, word: &str) -> Option<String> {
    let signatures = match group {
        "source" => return meaning(&SOURCES, word).map(str::to_owned),
        "function" => {
            let forms = function(word)?.1.split('`').filter(|form| form.starts_with(&format!("{word}(")));
            return Some(forms.collect::<Vec<_>>().join("\n"));
        }
        "trigger" => &TRIGGERS[..],
        "effect" => &EFFECTS,
        "bands" => &BAND_ROWS,
        "rules" => &PLACES,
        "attributes" | "stats" => &[ENTITY_SCOPE],
        _ => return None,
    };
    let values = meaning(signatures, word).filter(|values| !values.is_empty())?;
    Some(format!("{word}({})", values.join(", ")))
}
