//! What a character, a bond or the world holds.

use std::collections::BTreeMap;

use kith::{Bond, CharacterId, Definition, Event, Modifier, Scope, Section, Society, Subject};
use serde_json::{Map, Value};

use crate::definitions::visible;

/// The attributes and stats that are listed for one kind of subject.
struct Fields<'a> {
    attributes: Vec<Definition<'a>>,
    stats: Vec<Definition<'a>>,
}

/// A society, with the definitions that are listed for each kind of subject.
pub(crate) struct StateView<'a> {
    society: &'a Society,
    character: Fields<'a>,
    bond: Fields<'a>,
    world: Fields<'a>,
    /// Those of every kind of entity.
    entity: Fields<'a>,
    has_memories: bool,
}

impl<'a> StateView<'a> {
    pub fn new(society: &'a Society) -> Self {
        let rules = society.rules();
        let [character, bond, world, entity] =
            [Scope::Character, Scope::Bond, Scope::World, Scope::Entity].map(|scope| {
                let listed = |section| visible(rules, section, Some(scope)).collect();
                Fields { attributes: listed(Section::Attributes), stats: listed(Section::Stats) }
            });
        let has_memories = visible(rules, Section::Memories, None).next().is_some();
        Self { society, character, bond, world, entity, has_memories }
    }

    pub fn has_world(&self) -> bool {
        !(self.world.attributes.is_empty() && self.world.stats.is_empty())
    }

    pub fn world(&self) -> Value {
        self.fields(Subject::World, &self.world)
    }

    /// All that a character or an entity holds, but for its bonds.
    pub fn member(&self, id: CharacterId) -> Result<Value, kith::Error> {
        let kind = self.society.entity_kind(id)?;
        let mut member = self.fields(id.into(), if kind.is_some() { &self.entity } else { &self.character });
        if let Some(kind) = kind {
            member["entity"] = kind.into();
        } else {
            member["traits"] = sorted(self.society.traits(id)?);
            member["moods"] = totals(&self.society.moods(id)?);
        }
        Ok(member)
    }

    pub fn bond(&self, bond: &Bond) -> Value {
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

    /// What a subject holds in those of the fields that it has. No option, and a stat that isn't finite, are `null`.
    fn values(&self, subject: Subject, fields: &[Definition]) -> Value {
        let kind =
            if let Subject::Character(id) = subject { self.society.entity_kind(id).ok().flatten() } else { None };
        let value = |field: &Definition| match field.category() {
            Some(_) => Value::from(self.society.option(subject, field.name()).ok().flatten()),
            None => self.society.get(subject, field.name()).ok().into(),
        };
        fields.iter().filter(|field| field.entity() == kind).map(|field| (field.name(), value(field))).collect()
    }

    fn fields(&self, subject: Subject, fields: &Fields) -> Value {
        Value::from_iter([
            ("attributes", self.values(subject, &fields.attributes)),
            ("stats", self.values(subject, &fields.stats)),
        ])
    }
}

/// An event's parameters, each with its number or its option.
pub(crate) fn parameters(event: &Event) -> Map<String, Value> {
    let numbers = event.parameters().map(|(name, number)| (name.to_owned(), number.into()));
    numbers.chain(event.options().map(|(name, option)| (name.to_owned(), option.into()))).collect()
}

pub(super) fn sorted<'a>(names: impl IntoIterator<Item = &'a str>) -> Value {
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
