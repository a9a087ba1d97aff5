//! Writes a first mod, in the terms of whichever pack is loaded.
//!
//! It adds to the pack and retunes nothing, so the pack's own scenarios still pass with it. Retunes are offered in
//! comments, with the pack's present numbers.

use kith::tooling::{Dump, DumpedValue, printable, quote};
use kith::{Pack, Section};
use kith_lab::definitions::visible;
use kith_lab::format::exact;
use kith_lab::rules::base_of;
use kith_lab::scenario::FOLDER;
use kith_lab::suite::TestCase;
use kith_lab::{Failure, Rules, ScenarioFile};

use super::Files;

/// How many retunes are offered from each section.
const EXAMPLES: usize = 4;

/// The number that the mod's event raises.
struct RaisedNumber {
    name: String,
    /// The number's value on a new bond.
    default: f64,
    /// The text of the section that defines the number, or empty if the pack already does.
    section: String,
}

pub(super) fn files(name: &str, rules: &Rules) -> Result<Files, Failure> {
    let prefix = prefix(name, rules);
    let scores = visible(rules.ruleset(), Section::Scores, None).map(|score| RaisedNumber {
        name: score.name().to_owned(),
        default: score.default_value().unwrap_or(0.0),
        section: String::new(),
    });
    let own = format!("{prefix}_gifts");
    let section = format!("    attributes: {{\n        \"{own}\": (of: Bond, min: 0),\n    }},\n\n");
    let mut failure = None;
    // A pack may keep any of its scores from rising, so each draft is tried before it is offered.
    for target in scores.chain([RaisedNumber { name: own, default: 0.0, section }]) {
        let files = [
            ("pack.ron".to_owned(), manifest(name, rules)),
            ("tuning.ron".to_owned(), tuning(rules)),
            ("gifts.ron".to_owned(), mechanic(&prefix, &target)),
            (format!("{FOLDER}/gift.ron"), scenario(&prefix, &target)),
        ];
        match try_out(Pack::from_files(name, files.clone()), rules) {
            Ok(()) => return Ok(files.map(|(path, text)| (path.split('/').collect(), text.into_bytes())).into()),
            Err(error) => failure = Some(error),
        }
    }
    Err(failure.unwrap_or_else(|| Failure::new("no mod can be written for these rules")))
}

fn try_out(draft: Pack, rules: &Rules) -> Result<(), Failure> {
    let rules = Rules::load(rules.loader().clone().with_mod(draft.clone()))?;
    let play = |file| TestCase { file, rules: rules.clone(), is_from_pack: false }.play().errors;
    let errors: Vec<_> = ScenarioFile::all_of(&draft)?.into_iter().flat_map(play).collect();
    if errors.is_empty() { Ok(()) } else { Err(Failure(errors)) }
}

/// The prefix of the mod's own names, which keeps them apart from the pack's and from other mods'.
fn prefix(name: &str, rules: &Rules) -> String {
    let words: Vec<_> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut prefix = words.join("_").to_ascii_lowercase();
    if !prefix.starts_with(|c: char| c.is_ascii_alphabetic()) {
        prefix = format!("my_{prefix}").trim_end_matches('_').to_owned();
    }
    while rules.ruleset().definition(Section::Events, &format!("{prefix}_gift")).is_some() {
        prefix += "_own";
    }
    prefix
}

fn quoted(text: &str) -> String {
    quote(&printable(text))
}

fn manifest(name: &str, rules: &Rules) -> String {
    let base = base_of(rules.loader().pack()).map_or(String::new(), |base| {
        format!("    // The pack that it is made for.\n    base: {},\n", quoted(base.name()))
    });
    let name = quoted(name);
    format!(
        r#"// What this mod is. Every other `.ron` file in this folder holds rules, and may have any name.
(
    name: {name},
    version: "0.1.0",
    format: 1,
{base}
    // Mods that must be loaded with this one, and mods that it overrides on purpose:
    // needs: {{"other_mod": "1.0"}},
    // follows: ["other_mod"],
)
"#
    )
}

fn tuning(rules: &Rules) -> String {
    let section = |name: &str, fields: &[&str], comment: &str| {
        let dump = rules.ruleset().dump(Some(name));
        let values = dump.as_ref().map_or(&[][..], Dump::values).iter();
        let lines = values.filter_map(|value| Some(format!("        // {},\n", retune_entry(value, name, fields)?)));
        let lines: String = lines.take(EXAMPLES).collect();
        if lines.is_empty() { lines } else { format!("    // {comment}\n    {name}: {{\n{lines}    }},\n") }
    };
    let sections = [
        section("tiers", &["at_least", "at_most"], "Where each stretch of a score begins."),
        section("moods", &["value"], "How much each mood counts."),
        section("values", &["value"], "The numbers in the pack's formulas."),
    ];
    let sections = sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n");
    format!(
        "// Retune the pack here: take the `//` off a line and change its number. Whatever you leave out keeps
// the pack's value. `kith dump` shows all that can be set.
//
// In place of a number you can write `Plus(5)` or `Times(2)`, and in place of a definition, `Delete`.
(
{sections})
"
    )
}

/// The RON entry that sets a value again, if that is a plain number and a whole definition or one of `fields`.
fn retune_entry(DumpedValue { path, value, .. }: &DumpedValue, section: &str, fields: &[&str]) -> Option<String> {
    value.parse::<f64>().ok()?;
    match path.strip_prefix(section)?.split('.').collect::<Vec<_>>()[..] {
        ["", name] => Some(format!("\"{name}\": {value}")),
        ["", name, field] if fields.contains(&field) => Some(format!("\"{name}\": ({field}: {value})")),
        _ => None,
    }
}

fn mechanic(prefix: &str, RaisedNumber { name, section, .. }: &RaisedNumber) -> String {
    format!(
        r#"// Something new: an event for the game to fire when one character gives another a gift.
(
    values: {{
        // Added to the receiver's `{name}` toward the giver.
        "{prefix}_gift_worth": 5,
    }},

{section}    events: {{
        "{prefix}_gift": (
            label: "Gift",
            story: "{{giver}} gives {{receiver}} a gift.",
            participants: ["giver", "receiver"],
            then: [Add("bond(receiver, giver).{name}", "{prefix}_gift_worth")],
        ),
    }},
)
"#
    )
}

fn scenario(prefix: &str, RaisedNumber { name, default, .. }: &RaisedNumber) -> String {
    let default = exact(*default);
    format!(
        r#"// A scenario plays the game's part, and says what should follow. `kith test` plays those in this folder.
(
    doc: "A gift is remembered.",
    characters: [
        (name: "Ada"),
        (name: "Bo"),
    ],
    steps: [
        Expect("Bo -> Ada", "bond.{name} == {default}"),
        Fire("{prefix}_gift", ["Ada", "Bo"]),
        ExpectEvent("event", "{prefix}_gift", ["Ada", "Bo"]),
        Expect("Bo -> Ada", "bond.{name} > {default}"),
    ],
)
"#
    )
}
