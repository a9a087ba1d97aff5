//! The `elves` rules in the plainest Rust: every pair is compared, and nothing is shared with the engine.

use std::collections::BTreeMap;

/// An elf's spawn number.
pub type Number = u64;

pub const AXES: [&str; 4] = ["structure", "tradition", "emotion", "social"];

#[derive(Clone, Debug, PartialEq)]
pub struct Bond {
    pub strength: f64,
    pub formed: u64,
    pub origin: Option<&'static str>,
    pub fragile: bool,
    pub tested: bool,
    pub was_friend: bool,
}

impl Bond {
    pub fn tier(&self) -> &'static str {
        match self.strength {
            strength if strength >= 50.0 => "friend",
            strength if strength <= -30.0 => "rival",
            _ => "acquaintance",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Elf {
    pub at: (i32, i32),
    pub activity: &'static str,
    pub attributes: BTreeMap<&'static str, f64>,
    pub timer: u64,
    pub discontented: bool,
    /// Each mood's value, and the tick at which it ends if it is timed.
    pub moods: BTreeMap<&'static str, (f64, Option<u64>)>,
    pub bonds: BTreeMap<Number, Bond>,
}

impl Elf {
    pub fn new(at: (i32, i32), activity: &'static str) -> Self {
        let mut attributes = BTreeMap::from(AXES.map(|axis| (axis, 0.5)));
        attributes.extend(["inspiration", "company", "satisfaction"].map(|name| (name, 50.0)));
        attributes.extend(["revel_score", "prestige", "spike"].map(|name| (name, 0.0)));
        attributes.insert("departure_threshold", 32.0);
        Self { at, activity, attributes, timer: 0, discontented: false, moods: BTreeMap::new(), bonds: BTreeMap::new() }
    }

    pub fn friends(&self) -> f64 {
        self.bonds.values().filter(|bond| bond.tier() == "friend").count() as f64
    }

    pub fn morale(&self) -> f64 {
        (50.0 + self.moods.values().map(|mood| mood.0).sum::<f64>()).clamp(0.0, 100.0)
    }

    fn taste(&self) -> [f64; 4] {
        AXES.map(|axis| self.attributes[axis])
    }

    fn is_social(&self) -> bool {
        self.attributes["social"] > 0.7
    }

    fn is_personal(&self) -> bool {
        self.attributes["social"] < 0.3
    }

    fn scaled(&self, change: f64) -> f64 {
        let factor = match (self.is_social(), self.is_personal()) {
            (true, _) => 2.0,
            (_, true) => 0.5,
            _ => 1.0,
        };
        (change * factor).trunc()
    }

    fn distance(&self, other: &Self) -> i32 {
        (self.at.0 - other.at.0).abs() + (self.at.1 - other.at.1).abs()
    }
}

fn gap(a: [f64; 4], b: [f64; 4]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

/// A bond's owner and partner, its new strength, and its origin should this form it.
type Write = (Number, Number, f64, Option<&'static str>);

/// A period in ticks, and what runs at it.
type Section = (u64, fn(&mut Colony));

#[derive(Default)]
pub struct Colony {
    pub now: u64,
    pub elves: BTreeMap<Number, Elf>,
    /// What has happened at least once, so that a test can show that its scripts reach each path.
    pub seen: std::collections::BTreeSet<&'static str>,
    spawned: Number,
}

impl Colony {
    pub fn spawn(&mut self, elf: Elf) {
        self.spawned += 1;
        self.elves.insert(self.spawned, elf);
    }

    pub fn elf(&mut self, number: Number) -> &mut Elf {
        self.elves.get_mut(&number).unwrap()
    }

    pub fn remove(&mut self, number: Number) {
        self.elves.remove(&number);
        for elf in self.elves.values_mut() {
            elf.bonds.remove(&number);
        }
    }

    pub fn set_strength(&mut self, owner: Number, other: Number, strength: f64) {
        self.write(vec![(owner, other, strength, None)]);
    }

    /// A revel or a crisis.
    pub fn gather(&mut self, group: &[Number], base: f64, origin: &'static str) {
        let pairs = group.iter().flat_map(|&a| group.iter().map(move |&b| (a, b))).filter(|(a, b)| a != b);
        let writes = pairs.filter_map(|(a, b)| self.changed(a, b, self.elves[&a].scaled(base), Some(origin))).collect();
        self.write(writes);
    }

    pub fn depart(&mut self, leaver: Number) {
        let now = self.now;
        for elf in self.elves.values_mut() {
            let Some(bond) = elf.bonds.get(&leaver) else { continue };
            let moods = [
                ("friend_departed", -10.0, 300, bond.tier() == "friend"),
                ("grieving", -5.0, 200, bond.tier() == "friend" && bond.strength >= 60.0),
                ("rival_departed", 3.0, 100, bond.tier() == "rival"),
            ];
            for (name, value, ticks, _) in moods.into_iter().filter(|mood| mood.3) {
                elf.moods.insert(name, (value, Some(now + ticks)));
                self.seen.insert(name);
            }
        }
        self.remove(leaver);
    }

    pub fn aesthetic_fit(&self, elf: &Elf) -> f64 {
        let mean =
            AXES.map(|axis| self.elves.values().map(|e| e.attributes[axis]).sum::<f64>() / self.elves.len() as f64);
        1.0 - gap(elf.taste(), mean) / 2.0
    }

    pub fn tick(&mut self) {
        self.now += 1;
        let now = self.now;
        for elf in self.elves.values_mut() {
            elf.moods.retain(|_, (_, end)| end.is_none_or(|end| now < end));
        }
        let sections: [Section; 6] = [
            (50, Self::proximity),
            (500, Self::decay),
            (10, Self::social_moods),
            (2, Self::company),
            (10, Self::satisfaction),
            (10, Self::departure),
        ];
        for (period, section) in sections {
            if now.is_multiple_of(period) {
                section(self);
            }
        }
    }

    fn numbers(&self) -> Vec<Number> {
        self.elves.keys().copied().collect()
    }

    fn within(&self, number: Number, reach: i32) -> Vec<Number> {
        let elf = &self.elves[&number];
        self.elves.iter().filter(|&(&n, other)| n != number && elf.distance(other) <= reach).map(|(&n, _)| n).collect()
    }

    fn changed(&self, owner: Number, other: Number, by: f64, origin: Option<&'static str>) -> Option<Write> {
        let before = self.elves[&owner].bonds.get(&other).map_or(0.0, |bond| bond.strength);
        (by != 0.0).then_some((owner, other, (before + by).clamp(-100.0, 100.0), origin))
    }

    /// Stores one pass's strengths, with the affixes that follow from them, and then applies the cap.
    fn write(&mut self, writes: Vec<Write>) {
        for (owner, other, strength, origin) in writes {
            let forged = origin == Some("crisis");
            let new =
                Bond { strength: 0.0, formed: self.now, origin, fragile: !forged, tested: forged, was_friend: false };
            let bond = self.elves.get_mut(&owner).unwrap().bonds.entry(other).or_insert(new);
            let before = bond.tier();
            bond.strength = strength;
            if before != "friend" && bond.tier() == "friend" {
                if bond.was_friend {
                    bond.tested = true;
                    self.seen.insert("friends again");
                }
                bond.was_friend = true;
                bond.fragile = false;
            }
        }
        for elf in self.elves.values_mut() {
            let mut ranked: Vec<_> =
                elf.bonds.iter().map(|(&n, bond)| (-bond.strength.abs(), bond.formed, n)).collect();
            ranked.sort_by(|a, b| a.partial_cmp(b).unwrap());
            for dropped in ranked.iter().skip(20) {
                elf.bonds.remove(&dropped.2);
                self.seen.insert(match (dropped.0 == ranked[19].0, dropped.1 == ranked[19].1) {
                    (false, _) => "cap by strength",
                    (true, false) => "cap by age",
                    (true, true) => "cap by spawn",
                });
            }
        }
    }

    fn proximity(&mut self) {
        let relaxing = |elf: &Elf| matches!(elf.activity, "resting" | "eating");
        let mut writes = Vec::new();
        for (&a, elf) in &self.elves {
            for b in self.within(a, 3) {
                let other = &self.elves[&b];
                if elf.activity == "idle" || other.activity == "idle" {
                    continue;
                }
                let at_rest = relaxing(elf) && relaxing(other) && elf.distance(other) <= 2;
                let (base, origin) = if at_rest { (2.0, "rest") } else { (1.0, "work") };
                let taste = match gap(elf.taste(), other.taste()) {
                    gap if gap < 0.3 => 1.0,
                    gap if gap <= 0.7 => 0.0,
                    gap if gap <= 0.9 => -1.0,
                    _ => -2.0,
                };
                writes.extend(self.changed(a, b, elf.scaled(base + taste), Some(origin)));
            }
        }
        self.write(writes);
    }

    fn decay(&mut self) {
        let mut writes = Vec::new();
        for (&a, elf) in &self.elves {
            let apart = elf.bonds.keys().filter(|b| elf.distance(&self.elves[b]) > 3);
            writes.extend(apart.filter_map(|&b| self.changed(a, b, -1.0, None)));
        }
        self.write(writes);
    }

    fn social_moods(&mut self) {
        for number in self.numbers() {
            let (close, around) = (self.within(number, 3), self.within(number, 5).len());
            let elf = self.elves.get_mut(&number).unwrap();
            let near = |tier| close.iter().any(|n| elf.bonds.get(n).is_some_and(|bond| bond.tier() == tier));
            let moods = [
                ("near_friend", 3.0, near("friend")),
                ("near_rival", -2.0, near("rival")),
                ("crowded", -2.0, elf.is_personal() && around >= 3),
                ("lonely", -2.0, elf.is_social() && around == 0),
            ];
            for (name, value, holds) in moods {
                if holds {
                    elf.moods.insert(name, (value, None));
                    self.seen.insert(name);
                } else {
                    elf.moods.remove(name);
                }
            }
        }
    }

    fn company(&mut self) {
        for number in self.numbers() {
            let elf = &self.elves[&number];
            let company = elf.attributes["company"];
            let next = if elf.is_social() {
                company + if self.within(number, 3).len() >= 2 { 2.0 } else { -1.0 }
            } else if elf.is_personal() {
                match self.within(number, 5).len() {
                    0 => company - 2.0,
                    1 | 2 => company,
                    _ => company + 1.0,
                }
            } else if company < 50.0 {
                (company + 1.0).min(50.0)
            } else {
                (company - 1.0).max(50.0)
            };
            self.elf(number).attributes.insert("company", next.clamp(0.0, 100.0));
        }
    }

    fn satisfaction(&mut self) {
        for number in self.numbers() {
            let elf = &self.elves[&number];
            let sum = elf.attributes["inspiration"] * 0.3
                + elf.morale() * 0.2
                + elf.friends() * 5.0
                + self.aesthetic_fit(elf) * 20.0
                + elf.attributes["revel_score"] * 0.1
                + elf.attributes["prestige"] * 0.15
                + elf.attributes["spike"];
            self.elf(number).attributes.extend([("satisfaction", sum.clamp(0.0, 100.0)), ("spike", 0.0)]);
        }
    }

    fn departure(&mut self) {
        for elf in self.elves.values_mut() {
            if elf.attributes["satisfaction"] < elf.attributes["departure_threshold"] {
                elf.timer += 10;
                elf.discontented |= elf.timer >= 300;
                continue;
            }
            elf.timer = 0;
            if std::mem::take(&mut elf.discontented) {
                let friendless = elf.friends() == 0.0;
                self.seen.insert(if friendless { "recovery alone" } else { "recovery with friends" });
                for bond in elf.bonds.values_mut() {
                    if friendless {
                        bond.fragile = true;
                    } else if bond.tier() == "friend" {
                        (bond.tested, bond.fragile) = (true, false);
                    }
                }
            }
        }
        for number in self.numbers() {
            if self.elves[&number].timer >= 800 {
                self.seen.insert("departure");
                self.depart(number);
            }
        }
    }
}
