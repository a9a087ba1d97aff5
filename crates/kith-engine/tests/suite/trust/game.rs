//! A game that makes every kind of call at random, under any rules. The fuzz targets play it too.

use kith::{
    Argument, Character, CharacterId, Definition, Error, Giving, Place, Ruleset, Scope, Section, Society, Subject,
};

/// A clone makes the same calls on an equal society.
#[derive(Clone)]
pub struct Game {
    /// The rules whose names it uses, whatever the society's are.
    rules: Ruleset,
    luck: u64,
    /// The population that it keeps near.
    size: usize,
    /// Whether the rules have entities. Only then does it use those, absence, and copies with a length of their own.
    uses_everything: bool,
}

impl Game {
    pub fn new(rules: &Ruleset, seed: u64, size: usize) -> Self {
        let uses_everything = rules.definitions(Section::Entities).next().is_some();
        Self { rules: rules.clone(), luck: seed, size, uses_everything }
    }

    /// SplitMix64.
    pub fn below(&mut self, bound: usize) -> usize {
        self.luck = self.luck.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut x = (self.luck ^ self.luck >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((x ^ x >> 31) % bound.max(1) as u64) as usize
    }

    fn pick<T>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        let mut items: Vec<T> = items.collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// A whole number or an end of the range, more often than not.
    fn number_for(&mut self, definition: &Definition) -> f64 {
        let (min, max) = definition.range().map_or((0.0, 1.0), |range| range.into_inner());
        let between = min.max(-100.0) + (max.min(100.0) - min.max(-100.0)) * self.below(1001) as f64 / 1000.0;
        match self.below(8) {
            0 if min > -1e9 => min,
            1 if max < 1e9 => max,
            2..6 if max - min > 2.0 => between.round(),
            _ => between,
        }
    }

    fn place(&mut self) -> Place {
        match self.below(30) {
            0 => Place::new(i32::MAX, i32::MIN),
            1 => Place::new(0, 0).in_zone(u32::MAX),
            _ => Place::new(self.below(7) as i32 - 3, self.below(5) as i32),
        }
    }

    /// Now and then it is someone who has gone.
    fn someone(&mut self, society: &Society) -> CharacterId {
        let anyone = CharacterId::from_bits(self.below(2 * self.size) as u64);
        self.pick(society.characters()).filter(|_| self.below(40) > 0).unwrap_or(anyone)
    }

    /// An entity of a kind, or without a kind a character, who may be absent.
    fn one_of(&mut self, society: &Society, kind: Option<&str>) -> CharacterId {
        let found = match kind {
            Some(kind) => self.pick(society.entities_of(kind).into_iter().flatten()),
            None if self.uses_everything && self.below(5) == 0 => self.pick(society.absent()),
            None => None,
        };
        found.unwrap_or_else(|| self.someone(society))
    }

    fn subject(&mut self, society: &Society, definition: &Definition) -> Subject {
        match definition.scope() {
            Some(Scope::World) => Subject::World,
            Some(Scope::Bond) => {
                let [first, second] = definition.ends().unwrap_or_default().map(|kind| {
                    let is_entity = self.uses_everything && definition.ends().is_none() && self.below(8) == 0;
                    let entity = if is_entity { self.pick(society.entities()) } else { None };
                    entity.unwrap_or_else(|| self.one_of(society, kind))
                });
                (first, second).into()
            }
            _ => self.one_of(society, definition.entity()).into(),
        }
    }

    fn option_for(&mut self, definition: &Definition) -> String {
        self.pick(definition.options().map(|option| option.name()).chain(["none"])).unwrap_or_default().to_owned()
    }

    /// A call that sends away, brings back, retires, forgets, or spawns or removes an entity.
    fn change_who_is_there(&mut self, society: &mut Society) -> Result<(), Error> {
        let (rules, who) = (self.rules.clone(), self.one_of(society, None));
        let kind = self.pick(rules.definitions(Section::Entities)).map_or("", |kind| kind.name());
        match self.below(12) {
            0..2 => society.send_away(who),
            2..5 => society.bring_back(self.pick(society.absent()).unwrap_or(who)),
            5 => society.retire(who),
            6 => society.forget(who, self.one_of(society, None)),
            7 => society.remove(self.pick(society.entities().chain(society.absent())).unwrap_or(who)),
            _ if society.entities().count() < self.size / 2 + 2 => {
                society.spawn(Character::entity(kind, "Ash")).map(drop)
            }
            _ => self.spawn(society),
        }
    }

    fn spawn(&mut self, society: &mut Society) -> Result<(), Error> {
        let (rules, place) = (self.rules.clone(), self.place());
        let mut character = Character::new(format!("Élan {}", self.below(50)));
        if self.below(10) > 0 {
            character = character.at(place.x, place.y).in_zone(place.zone);
        }
        // Only what the society knows, or under other rules nobody would ever be spawned.
        let known = |section| {
            let rules = rules.definitions(section).filter(|it| it.scope().is_none_or(|it| it == Scope::Character));
            rules.filter(|it| society.handle(it.name()).is_ok()).collect::<Vec<_>>().into_iter()
        };
        if let Some(activity) = self.pick(known(Section::Activities)) {
            character = character.doing(activity.name());
        }
        for _ in 0..self.below(4) {
            if let Some(attribute) = self.pick(known(Section::Attributes)) {
                character = match attribute.category() {
                    Some(_) => character.with_option(attribute.name(), self.option_for(&attribute)),
                    None => character.with(attribute.name(), self.number_for(&attribute)),
                };
            }
            character = self.pick(known(Section::Traits)).iter().fold(character, |it, had| it.with_trait(had.name()));
        }
        society.spawn(character).map(drop)
    }

    fn fire(&mut self, society: &mut Society, event: &Definition) -> Result<(), Error> {
        let count = event.participants().len() + event.group().map_or(0, |_| 1 + self.below(5));
        let mut characters: Vec<_> = society.characters().collect();
        let mut cast: Vec<_> =
            (0..count.min(characters.len())).map(|_| characters.swap_remove(self.below(characters.len()))).collect();
        for (id, kind) in cast.iter_mut().zip(event.participant_entities()).filter(|(_, kind)| kind.is_some()) {
            *id = self.one_of(society, kind);
        }
        let values =
            event.parameters().map(|it| (it, it.category().map(|_| self.option_for(&it)), self.number_for(&it)));
        let values: Vec<_> = values.collect();
        let parameters = values
            .iter()
            .map(|(it, option, number)| (it.name(), option.as_ref().map_or((*number).into(), Argument::from)));
        let parameters: Vec<(&str, Argument)> = parameters.collect();
        match society.handle(event.name()) {
            Ok(handle) if parameters.is_empty() => {
                society.fire(handle, &cast).map(|outcome| _ = outcome.changes().count())
            }
            _ => society.fire_with_arguments(event.name(), &cast, &parameters).map(drop),
        }
    }

    /// One call other than a tick or a reload. Some are wrong, as a real game's are.
    pub fn call(&mut self, society: &mut Society) -> Result<(), Error> {
        if self.uses_everything && self.below(8) == 0 {
            return self.change_who_is_there(society);
        }
        let (rules, choice) = (self.rules.clone(), self.below(32));
        let sections: &[Section] = match choice {
            0..2 if society.population() < self.size => return self.spawn(society),
            0 if self.below(2) == 0 => return society.remove(self.someone(society)),
            0..2 => return society.leave_map(self.someone(society)),
            2..5 => return society.move_to(self.someone(society), self.place()),
            5 => {
                let moves: Vec<_> = society.characters().skip(self.below(2)).map(|id| (id, self.place())).collect();
                return society.move_all(&moves);
            }
            7..9 | 23..25 if self.uses_everything => &[Section::Affixes, Section::Memories],
            6..9 => &[Section::Activities],
            9..12 => &[Section::Attributes],
            12..18 => &[Section::Scores],
            18..23 => &[Section::Traits, Section::Affixes, Section::Moods, Section::Memories],
            _ => &[Section::Events],
        };
        let section = sections[self.below(sections.len())];
        let Some(definition) = self.pick(rules.definitions(section)) else { return Ok(()) };
        let (name, subject) = (definition.name(), self.subject(society, &definition));
        match (section, self.below(4)) {
            (Section::Activities, _) => society.set_activity(self.someone(society), name),
            (Section::Events, _) => self.fire(society, &definition),
            (Section::Attributes, _) if definition.category().is_some() => {
                society.set_option(subject, name, self.option_for(&definition).as_str())
            }
            (Section::Moods | Section::Memories, 2) if self.uses_everything => {
                society.give_as(subject, name, Giving::new().ticks(1 + self.below(30) as u64).stack())
            }
            (Section::Attributes | Section::Scores, 0..2) => society.set(subject, name, self.number_for(&definition)),
            (Section::Attributes | Section::Scores, _) => {
                society.add(subject, name, self.below(81) as f64 / 2.0 - 20.0)
            }
            (_, 0) => society.clear(subject, name),
            (_, 1) => society.give_with(subject, name, self.below(7) as f64 / 2.0 - 1.0, Some(self.someone(society))),
            _ => society.give(subject, name),
        }
    }

    pub fn populate(&mut self, society: &mut Society) {
        (society.population()..self.size).for_each(|_| _ = self.spawn(society));
    }

    /// A few calls, perhaps a tick or several, and a few more calls.
    pub fn turn(&mut self, society: &mut Society) {
        (0..self.below(12)).for_each(|_| _ = self.call(society));
        (0..[0, 1, 1, 1, 2, 9][self.below(6)]).for_each(|_| society.tick());
        (0..self.below(6)).for_each(|_| _ = self.call(society));
    }
}
