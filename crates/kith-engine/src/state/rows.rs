//! Adds rows, changes their status, and takes them out, with all that depends on that.

use super::State;
use super::characters::Status;
use super::modifiers::ModifierCopy;
use crate::base::{Owner, Row, Span, hash_name, limits};
use crate::ir::{Definitions, NONE, VarType};
use crate::program::Program;
use crate::program::stored_name::StoredName;

/// One run of a `Create` within a pass: where it is written, and the characters in scope there.
pub(crate) type Creation = (Span, [Row; limits::MAX_CHARACTERS_IN_SCOPE]);

impl State {
    /// Adds a present character or an entity, with the rules' defaults and no place.
    pub fn add_row(&mut self, rules: &Definitions, spawn: u64, label: &str, ty: VarType) -> Row {
        let row = self.characters.push(spawn, label);
        for (column, attribute) in self.characters.attributes.iter_mut().zip(&rules.character_attributes) {
            column[row as usize] = attribute.def.default;
        }
        self.bonds.push_character(rules.cap.filter(|_| ty == VarType::Character));
        match ty {
            VarType::Entity(kind) => self.set_status(row, Status::Entity(kind)),
            VarType::Character => {
                self.characters.activity[row as usize] = rules.default_activity.map_or(NONE, |index| index as u16);
            }
        }
        self.cache.population_changed();
        row
    }

    /// Adds an entity for the pass that is being read. No source lists it before `list_created`.
    pub fn add_created(&mut self, rules: &Definitions, creation: Creation, kind: u16) {
        let row = self.add_row(rules, self.characters.spawned + 1, "", VarType::Entity(kind));
        self.characters.list_mut(Status::Entity(kind)).and_then(Vec::pop);
        self.created.insert(creation, row);
    }

    /// Lists the entities of `created` with their kinds, and returns them in spawn order.
    pub fn list_created(&mut self) -> Vec<Row> {
        let mut rows: Vec<Row> = std::mem::take(&mut self.created).into_values().collect();
        rows.sort_unstable();
        for &row in &rows {
            self.characters.list_mut(self.characters.status[row as usize]).into_iter().for_each(|list| list.push(row));
        }
        self.cache.turns.population_changed();
        rows
    }

    pub fn set_status(&mut self, row: Row, status: Status) {
        self.set_statuses(&[row], status);
    }

    /// Changes nothing that the rows hold, except that only the present and those away have a place.
    pub fn set_statuses(&mut self, rows: &[Row], status: Status) {
        if !rows.is_empty() {
            self.characters.set_status(rows, status);
            rows.iter().for_each(|&row| self.bonds.set_outside(row, !matches!(status, Status::Present | Status::Gone)));
            self.cache.population_changed();
        }
    }

    /// The bonds from and to a row.
    pub fn bonds_around(&self, row: Row) -> Vec<Owner> {
        let from = self.bonds.of(row).map(|bond| Owner::bond(row, super::record::partner(bond)));
        from.chain(self.bonds.to(row).iter().map(|&owner| Owner::bond(owner, row))).collect()
    }

    /// Retires these characters. They lose their moods, and their bonds all but the affixes that outlive them.
    pub fn retire(&mut self, rows: &[Row]) {
        self.set_statuses(rows, Status::Retired);
        let lasting = self.bonds.outliving.clone();
        let names: Vec<u64> = self.outliving_affixes.iter().map(|it| hash_name(StoredName::parse(it).name)).collect();
        self.forget_displaced(rows);
        for &row in rows {
            self.copy_count -= self.characters.moods.take(row).len();
            self.characters.activity[row as usize] = NONE;
            // From the end of each list, so that little has to move up.
            for bond in self.bonds_around(row).into_iter().rev() {
                self.given.forget(self.spawns(bond), |name| names.contains(&name));
                self.copy_count -= self.bonds.keep_only(bond, &lasting);
            }
            self.bonds.records[row as usize].shrink_to_fit();
        }
    }

    /// Takes these rows out, with all that points at them. They stay as gaps until [`Self::close_gaps`].
    pub fn remove(&mut self, rows: &[Row]) {
        for &row in rows {
            if !self.given.entries.is_empty() {
                for owner in self.bonds_around(row).into_iter().chain([Owner::character(row)]) {
                    self.given.forget(self.spawns(owner), |_| false);
                }
            }
            let spawn = self.characters.spawn[row as usize];
            self.copy_count -= self.characters.moods.take(row).len() + self.bonds.remove_character(row);
            self.stamps.forget(spawn);
            self.delayed.forget(spawn);
        }
        self.set_statuses(rows, Status::Gone);
    }

    /// Renumbers the rows once enough of them are empty for it to pay.
    #[inline(always)]
    pub fn close_gaps(&mut self) {
        let rows = self.characters.spawn.len();
        if (rows - self.characters.held) * 8 > rows {
            self.renumber_rows();
        }
    }

    #[cold]
    fn renumber_rows(&mut self) {
        let kept: Vec<Row> = self.characters.held_rows().collect();
        self.bonds.close_gaps(&kept, self.characters.spawn.len());
        self.characters.close_gaps(&kept);
        super::keep_rows(&mut self.ageing.by_row, &kept);
        self.cache.turns = Default::default();
        self.cache.population_changed();
    }

    /// Has ageing look at one who is away when its next mood or memory runs out.
    pub fn schedule_ageing(&mut self, rules: &Definitions, row: Row) {
        let memories = self.bonds.memories.get(row as usize).into_iter().flatten();
        let ends = |copy: &ModifierCopy| copy.ends(rules.modifier(copy.slot())?);
        if let Some(due) = self.characters.moods[row as usize].iter().chain(memories).filter_map(ends).min() {
            self.away_ageing.insert((due, self.id(row).0));
            self.ageing.wake(row, due);
        }
    }

    /// Schedules the ageing of all who are away anew.
    pub fn schedule_all_ageing(&mut self, rules: &Definitions) {
        self.away_ageing.clear();
        if self.characters.held > self.characters.present.len() {
            for row in 0..self.characters.status.len() as Row {
                if self.characters.status[row as usize] == Status::Away {
                    self.schedule_ageing(rules, row);
                }
            }
        }
    }

    /// Makes anew what is worked out from statuses and bonds, once the state's names are those of these rules.
    pub fn adopt_indexes(&mut self, program: &Program) {
        self.characters.list_rows();
        self.cache.turns.population_changed();
        self.schedule_all_ageing(&program.defs);
        self.bonds.count_flags(&program.counted_flags);
        self.bonds.index_links(&program.linked);
    }
}
