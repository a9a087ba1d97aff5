//! The state of a play, and its events.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Read, Seek, Write};

use kith::{Bond, CharacterId, Event, Modifier, Scope, Section, Society, Subject};
use serde_json::{Map, Value, json};

use super::{diagnostics, write};
use crate::definitions::visible;
use crate::play::{Play, Roster};

#[derive(Clone, Copy)]
pub enum JsonLayout {
    OneLine,
    /// Each character and each event starts a new line.
    Lines,
}

impl JsonLayout {
    /// What goes before an item of a list or map.
    fn before(self, is_first: bool) -> &'static [u8] {
        let separator: &[u8] = match self {
            Self::OneLine => b",",
            Self::Lines => b",\n",
        };
        &separator[usize::from(is_first)..]
    }
}

/// Every event of a play, as the items of a JSON list. They are kept in the caller's storage, as there may be many.
pub struct EventLog<S: Write> {
    layout: JsonLayout,
    items: io::Result<BufWriter<S>>,
    is_empty: bool,
}

impl<S: Write> EventLog<S> {
    pub fn new(layout: JsonLayout, storage: S) -> Self {
        Self { layout, items: Ok(BufWriter::new(storage)), is_empty: true }
    }

    /// Adds the events of the latest advance.
    pub fn record(&mut self, play: &Play) {
        for event in play.events() {
            let Ok(items) = &mut self.items else { return };
            let before = self.layout.before(std::mem::take(&mut self.is_empty));
            if let Err(error) = items.write_all(before).and_then(|()| write(items, &describe(event, play.roster()))) {
                self.items = Err(error);
            }
        }
    }
}

fn describe(event: &Event, roster: &Roster) -> Value {
    let mut described = json!({
        "tick": event.tick(),
        "kind": event.kind().as_str(),
        "name": Some(event.name()).filter(|name| !name.is_empty()),
        "characters": event.characters().iter().map(|&id| roster.name(id)).collect::<Value>(),
    });
    if event.parameters().next().is_some() {
        described["parameters"] = event.parameters().collect();
    }
    if let Some(requirement) = event.refusal() {
        described["requirement"] = requirement.into();
    }
    described
}

/// Writes the object that `kith run --json` prints, with `more` fields at its end and no line end.
/// Only one character is in memory at a time.
pub fn write_state(
    out: &mut dyn Write,
    play: &Play,
    log: EventLog<impl Read + Write + Seek>,
    more: &[(&str, Value)],
) -> io::Result<()> {
    let mut events = log.items?.into_inner()?;
    let society = play.society();
    let view = StateView::new(play);
    write!(out, "{{\"tick\":{},", society.now())?;
    if !(view.world.attributes.is_empty() && view.world.stats.is_empty()) {
        out.write_all(b"\"world\":")?;
        write(out, &view.numbers(Subject::World, &view.world))?;
        out.write_all(b",")?;
    }
    out.write_all(b"\"characters\":{")?;
    for (index, id) in society.characters().enumerate() {
        out.write_all(log.layout.before(index == 0))?;
        write(out, &play.roster().name(id))?;
        out.write_all(b":")?;
        write(out, &view.character(id).map_err(io::Error::other)?)?;
    }
    out.write_all(b"},\"events\":[")?;
    events.rewind()?;
    io::copy(&mut events, out)?;
    out.write_all(b"]")?;
    if !play.failures().is_empty() {
        out.write_all(b",\"diagnostics\":")?;
        write(out, &diagnostics(play.failures()))?;
    }
    more.iter().try_for_each(|(name, value)| write!(out, ",\"{name}\":").and_then(|()| write(out, value)))?;
    out.write_all(b"}")
}

/// The names of the numbers that are listed for one kind of subject.
struct NumberNames {
    attributes: Vec<String>,
    stats: Vec<String>,
}

struct StateView<'a> {
    society: &'a Society,
    roster: &'a Roster,
    character: NumberNames,
    bond: NumberNames,
    world: NumberNames,
    has_memories: bool,
}

impl<'a> StateView<'a> {
    fn new(play: &'a Play) -> Self {
        let rules = play.society().rules();
        let [character, bond, world] = [Scope::Character, Scope::Bond, Scope::World].map(|scope| {
            let names = |section| visible(rules, section, Some(scope)).map(|number| number.name().to_owned()).collect();
            NumberNames { attributes: names(Section::Attributes), stats: names(Section::Stats) }
        });
        let has_memories = visible(rules, Section::Memories, None).next().is_some();
        Self { society: play.society(), roster: play.roster(), character, bond, world, has_memories }
    }

    /// The values of these names for a subject. A stat that isn't finite is `null`.
    fn values(&self, subject: Subject, names: &[String]) -> Value {
        names.iter().map(|name| (name, self.society.get(subject, name).ok())).collect()
    }

    fn numbers(&self, subject: Subject, names: &NumberNames) -> Value {
        Value::from_iter([
            ("attributes", self.values(subject, &names.attributes)),
            ("stats", self.values(subject, &names.stats)),
        ])
    }

    fn character(&self, id: CharacterId) -> Result<Value, kith::Error> {
        let mut character = self.numbers(id.into(), &self.character);
        character["traits"] = sorted(self.society.traits(id)?);
        character["moods"] = totals(&self.society.moods(id)?);
        let bonds = self.society.bonds(id)?.map(|bond| (self.roster.name(bond.other()).to_owned(), self.bond(&bond)));
        character["bonds"] = bonds.collect::<Map<_, _>>().into();
        Ok(character)
    }

    fn bond(&self, bond: &Bond) -> Value {
        let subject = Subject::Bond(bond.owner(), bond.other());
        let mut described = Value::from_iter([
            ("scores", bond.scores().collect()),
            ("tiers", sorted(bond.tiers())),
            ("affixes", sorted(bond.affixes())),
            ("origin", bond.origin().into()),
            ("stats", self.values(subject, &self.bond.stats)),
        ]);
        if !self.bond.attributes.is_empty() {
            described["attributes"] = self.values(subject, &self.bond.attributes);
        }
        if self.has_memories {
            described["memories"] = totals(&bond.memories());
        }
        described
    }
}

fn sorted<'a>(names: impl IntoIterator<Item = &'a str>) -> Value {
    let mut names: Vec<_> = names.into_iter().collect();
    names.sort_unstable();
    names.into()
}

fn totals(copies: &[Modifier]) -> Value {
    let mut totals = BTreeMap::<&str, f64>::new();
    for copy in copies {
        *totals.entry(copy.name).or_default() += copy.value;
    }
    totals.into_iter().collect()
}
