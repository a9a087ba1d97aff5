//! The errors for questions that `kith why` can't answer.

use kith::tooling::near_miss;
use kith::{Scope, Section, Society};
use kith_lab::{Failure, Roster};

/// What can be asked of any character, whatever the rules define.
const PRESENCE_WORDS: [&str; 2] = ["present", "retired"];

/// The error for a question about a template, which has no state and never fires.
pub(crate) fn template(society: &Society, what: &str) -> Failure {
    let events = society.rules().definitions(Section::Events).filter(|event| event.is_like(what));
    let names: Vec<_> = events.map(|event| event.name()).collect();
    Failure::explained(format!("`{what}` is a template, not an event"), |error| match names[..] {
        [] => error.help("no event is like it"),
        _ => error.help(format!("ask about an event that is like it: {}", first_few(&names))),
    })
}

/// The error for a name that is neither a member of the subject, nor a rule or event.
pub(crate) fn unknown(society: &Society, roster: &Roster, what: &str) -> Failure {
    use Section::*;
    let sections = [
        Attributes, Stats, Scores, Tiers, Affixes, Origins, Memories, Traits, Activities, Moods, Tags, Values, Rules,
        Events,
    ];
    let all = || sections.iter().flat_map(|&section| society.rules().definitions(section));
    let unowned = [(Tables, "a table"), (Bands, "a band"), (Categories, "a category"), (Entities, "a kind of entity")];
    let is_unowned = |&(section, _): &(Section, &str)| society.rules().definition(section, what).is_some();
    if let Some((_, noun)) = unowned.into_iter().find(is_unowned).filter(|_| !all().any(|it| it.name() == what)) {
        return Failure::explained(format!("`{what}` is {noun}, which has no value of its own"), |error| {
            error.help("ask about a stat, attribute, score or rule that uses it")
        });
    }
    let mut names = roster.names();
    let one = names.next().unwrap_or("A");
    let another = names.next().unwrap_or("B");
    let built_in = PRESENCE_WORDS.contains(&what).then_some(Some(Scope::Character));
    let (whose, example) = match all().find(|it| it.name() == what).map(|it| it.scope()).or(built_in) {
        Some(Some(Scope::Entity)) => ("an entity", "name just that entity".to_owned()),
        Some(Some(Scope::Bond)) => ("a bond", format!("name two characters, as in \"{one} -> {another}\"")),
        Some(_) => ("a character", format!("name just one, as in \"{one}\"")),
        None => {
            return Failure::explained(format!("the rules have nothing to explain named `{what}`"), |error| {
                match near_miss(what, all().map(|it| it.name().to_owned()).chain(PRESENCE_WORDS.map(String::from))) {
                    Some(meant) if meant != what => error.help(format!("did you mean `{meant}`?")),
                    _ => error.help("`kith dump` lists all that the rules define"),
                }
            });
        }
    };
    Failure::explained(format!("`{what}` belongs to {whose}"), |error| error.help(example))
}

pub(crate) fn first_few(names: &[&str]) -> String {
    let count = names.len();
    let few = names[..count.min(8)].join(", ");
    match count {
        0 => "nobody".into(),
        1..=8 => few,
        _ => format!("{few} and {} more", count - 8),
    }
}
