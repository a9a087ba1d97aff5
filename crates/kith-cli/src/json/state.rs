//! The state of a play, and its events.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Seek, Write};

use kith::{Bond, CharacterId, Event, Modifier, Scope, Section, Society, Subject};
use serde_json::{Map, Value, json};
use tempfile::SpooledTempFile;

use super::{diagnostics, write};
use crate::play::{Play, Roster};
use crate::summary::listed;

/// Bytes of events that stay in memory. A longer log goes to a temporary file.
const MAX_LOG_IN_MEMORY: usize = 64 << 20;

#[derive(Clone, Copy)]
pub enum Layout {
    OneLine,
    /// A line for each character and each event.
    Lines,
}

impl Layout {
    /// What goes before an item of a list or map.
    fn before(self, is_first: bool) -> &'static [u8] {
        let separator: &[u8] = match self {
            Self::OneLine => b",",
            Self::Lines => b",\n",
        };
        &separator[usize::from(is_first)..]
    }
}

/// Every event of a play, as the items of a JSON list.
pub struct EventLog {
    layout: Layout,
    items: io::Result<BufWriter<SpooledTempFile>>,
    is_empty: bool,
}

impl EventLog {
    pub fn new(layout: Layout) -> Self {
        Self { layout, items: Ok(BufWriter::new(SpooledTempFile::new(MAX_LOG_IN_MEMORY))), is_empty: true }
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

/// Writes the object that `kith run --json` prints, without a line end. Only one character is in memory at a time.
pub fn write_state(out: &mut dyn Write, play: &Play, log: EventLog) -> io::Result<()> {
    write_state_with(out, play, log, &Map::new())
}

/// The same, with `more` fields at its end.
pub fn write_state_with(out: &mut dyn Write, play: &Play, log: EventLog, more: &Map<String, Value>) -> io::Result<()> {
    let mut events = log.items?.into_inner()?;
    let society = play.society();
    let listing = Listing::new(play);
    write!(out, "{{\"tick\":{},", society.now())?;
    if !(listing.world.attributes.is_empty() && listing.world.stats.is_empty()) {
        out.write_all(b"\"world\":")?;
        write(out, &listing.numbers(Subject::World, &listing.world))?;
        out.write_all(b",")?;
    }
    out.write_all(b"\"characters\":{")?;
    for (index, id) in society.characters().enumerate() {
        out.write_all(log.layout.before(index == 0))?;
        write(out, &play.roster().name(id))?;
        out.write_all(b":")?;
        write(out, &listing.character(id).map_err(io::Error::other)?)?;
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
struct Numbers {
    attributes: Vec<String>,
    stats: Vec<String>,
}

struct Listing<'a> {
    society: &'a Society,
    roster: &'a Roster,
    character: Numbers,
    bond: Numbers,
    world: Numbers,
    has_memories: bool,
}

impl<'a> Listing<'a> {
    fn new(play: &'a Play) -> Self {
        let rules = play.society().rules();
        let [character, bond, world] = [Scope::Character, Scope::Bond, Scope::World].map(|scope| {
            let names = |section| listed(rules, section, Some(scope)).map(|number| number.name().to_owned()).collect();
            Numbers { attributes: names(Section::Attributes), stats: names(Section::Stats) }
        });
        let has_memories = listed(rules, Section::Memories, None).next().is_some();
        Self { society: play.society(), roster: play.roster(), character, bond, world, has_memories }
    }

    /// A stat that isn't finite is `null`.
    fn values(&self, subject: Subject, names: &[String]) -> Value {
        names.iter().map(|name| (name, self.society.get(subject, name).ok())).collect()
    }

    fn numbers(&self, subject: Subject, names: &Numbers) -> Value {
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
