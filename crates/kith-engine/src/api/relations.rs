//! Who is related to whom, by an affix or a tier.

use super::name::{Key, Name};
use super::society::Society;
use crate::base::{CharacterId, Error, Owner, Scope, Span, Subject};
use crate::ir::{Action, Effect, SlotKind, Step};
use crate::save::recording::Call;

impl Society {
    /// Those to whom a character or entity has an affix, a derived affix or a tier, in spawn order. This is
    /// `bonds_of(id, relation)` in the rules: it includes the absent, and a tier gives only characters.
    ///
    /// ```
    /// use kith::{Character, Loader, Pack, Society};
    ///
    /// let rules = r#"(affixes: {"parent": (), "child": (inverse_of: "parent"), "sibling": (path: ["parent", "child"])})"#;
    /// let pack = Pack::from_files("game", [("pack.ron", "(base: None)"), ("rules.ron", rules)]);
    /// let mut society = Society::new(Loader::new(pack).load()?, 7);
    /// let mother = society.spawn(Character::new("Ada"))?;
    /// let (ben, cyd) = (society.spawn(Character::new("Ben"))?, society.spawn(Character::new("Cyd"))?);
    /// society.give((ben, mother), "parent")?;
    /// society.give((cyd, mother), "parent")?;
    ///
    /// assert_eq!(society.related(ben, "sibling")?, [cyd]);
    /// assert_eq!(society.related_to(mother, "parent")?, [ben, cyd]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the id or the name is unknown, the relation starts from another kind, or its path takes more work than the
    /// limits allow.
    pub fn related(&self, id: CharacterId, relation: impl Name) -> Result<Vec<CharacterId>, Error> {
        self.follow(id, relation.key(), false)
    }

    /// Those who have an affix, a derived affix or a tier to a character or entity, such as the members of a house.
    /// This is `bonds_to(id, relation)` in the rules.
    ///
    /// # Errors
    ///
    /// As for [`related`](Self::related).
    pub fn related_to(&self, id: CharacterId, relation: impl Name) -> Result<Vec<CharacterId>, Error> {
        self.follow(id, relation.key(), true)
    }

    fn follow(&self, id: CharacterId, name: Key<'_>, inverse: bool) -> Result<Vec<CharacterId>, Error> {
        let row = self.row(id)?;
        let slot = self.lookup(name, "affix or tier", |bindings| {
            let slot = bindings.member(Scope::Bond)?.slot()?;
            matches!(slot.kind, SlotKind::Affix | SlotKind::Derived | SlotKind::Tier).then_some(slot)
        })?;
        let step = Step { slot, inverse };
        let start = self.rules.written().end_of(step.reversed());
        self.check_kind(row, start, || format!("this end of `{}`", self.symbols.text(name)))?;
        let mut rows = Vec::new();
        self.ask(Owner::character(row), |walker| walker.related(row, step, &mut rows))?;
        Ok(rows.into_iter().map(|row| self.state.id(row)).collect())
    }

    /// Drops a bond as an eviction by the cap does. Where there is no bond, it does nothing.
    ///
    /// # Errors
    ///
    /// If either character doesn't exist, or both are the same.
    pub fn forget(&mut self, owner: CharacterId, other: CharacterId) -> Result<(), Error> {
        let rows = self.locate(Subject::Bond(owner, other))?;
        self.record(|_| Call::Forget(owner.0, other.0));
        let effect = Effect { action: Action::Forget { bond: Owner::bond(0, 1) }, span: Span::default() };
        self.write(rows, None, 0, &[effect]);
        Ok(())
    }
}
