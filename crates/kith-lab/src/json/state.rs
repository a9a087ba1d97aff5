//! The state of a play, and its events.

use std::io::{self, BufWriter, Read, Seek, Write};

use kith::{CharacterId, Definition, Event, Presence, Section, Society};
use serde_json::{Map, Value, json};

use super::view::{StateView, parameters, sorted};
use super::{diagnostics, write};
use crate::definitions::{all_characters, is_listed, visible, visible_entities};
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
    let parameters = parameters(event);
    if !parameters.is_empty() {
        described["parameters"] = parameters.into();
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
    let members = Members::new(play);
    write!(out, "{{\"tick\":{},", society.now())?;
    if members.view.has_world() {
        out.write_all(b"\"world\":")?;
        write(out, &members.view.world())?;
        out.write_all(b",")?;
    }
    members.write(out, "characters", all_characters(society), log.layout)?;
    if visible(society.rules(), Section::Entities, None).next().is_some() {
        members.write(out, "entities", visible_entities(society), log.layout)?;
    }
    out.write_all(b"\"events\":[")?;
    events.rewind()?;
    io::copy(&mut events, out)?;
    out.write_all(b"]")?;
    if !play.scenario().measures.is_empty() {
        out.write_all(b",\"measures\":")?;
        write(out, &play.measures().map(|(measure, value)| (measure.name.as_str(), value)).collect::<Value>())?;
    }
    if !play.failures().is_empty() {
        out.write_all(b",\"diagnostics\":")?;
        write(out, &diagnostics(play.failures()))?;
    }
    if play.scenario().is_cut_short() {
        out.write_all(b",\"cut_short\":true")?;
    }
    more.iter().try_for_each(|(name, value)| write!(out, ",\"{name}\":").and_then(|()| write(out, value)))?;
    out.write_all(b"}")
}

/// Lists characters and entities under their names.
struct Members<'a> {
    society: &'a Society,
    roster: &'a Roster,
    view: StateView<'a>,
    derived: Vec<Definition<'a>>,
}

impl<'a> Members<'a> {
    fn new(play: &'a Play) -> Self {
        let society = play.society();
        let derived = visible(society.rules(), Section::Affixes, None).filter(Definition::is_derived).collect();
        Self { society, roster: play.roster(), view: StateView::new(society), derived }
    }

    /// Writes `"key":{...},` with each of these characters or entities under its name.
    fn write(
        &self,
        out: &mut dyn Write,
        key: &str,
        ids: impl IntoIterator<Item = CharacterId>,
        layout: JsonLayout,
    ) -> io::Result<()> {
        write!(out, "\"{key}\":{{")?;
        for (index, id) in ids.into_iter().enumerate() {
            out.write_all(layout.before(index == 0))?;
            write(out, &self.roster.name(id))?;
            out.write_all(b":")?;
            write(out, &self.member(id).map_err(io::Error::other)?)?;
        }
        out.write_all(b"},")
    }

    fn member(&self, id: CharacterId) -> Result<Value, kith::Error> {
        let mut member = self.view.member(id)?;
        let bonds = self.society.bonds(id)?.filter(|bond| is_listed(self.society, bond.other()));
        let bonds = bonds.map(|bond| (self.roster.name(bond.other()).to_owned(), self.view.bond(&bond)));
        member["bonds"] = bonds.collect::<Map<_, _>>().into();
        if !self.derived.is_empty() {
            member["relations"] = self.relations(id);
        }
        match self.society.presence(id)? {
            Presence::Present => {}
            absence => member["presence"] = absence.as_str().into(),
        }
        Ok(member)
    }

    /// Whom each derived affix leads to, for those that lead to anyone.
    fn relations(&self, id: CharacterId) -> Value {
        let related = |affix: &Definition<'a>| {
            let others = self.society.related(id, affix.name()).ok()?.into_iter();
            let names: Vec<_> =
                others.filter(|&it| is_listed(self.society, it)).map(|it| self.roster.name(it)).collect();
            (!names.is_empty()).then(|| (affix.name(), sorted(names)))
        };
        self.derived.iter().filter_map(related).collect()
    }
}
