//! Writes a random pack that uses every kind of expression, effect and trigger.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// What may be named at one place in a rule.
#[derive(Clone, Default)]
struct Scope {
    who: Vec<String>,
    numbers: Vec<String>,
    /// How many of the stats are defined before this place.
    stats: usize,
    has_dice: bool,
    loops: usize,
    /// Events fire no events but `solo`, which fires none, so that most chains end.
    may_fire: bool,
    /// The conditions of the `If`s around this place, which are now and then repeated.
    conditions: Vec<String>,
}

impl Scope {
    fn of(who: &[&str]) -> Self {
        Self { who: who.iter().map(|&name| name.to_owned()).collect(), stats: STATS, ..Self::default() }
    }

    fn with_one_more(&self) -> (String, Self) {
        let (name, mut inner) = (format!("x{}", self.who.len()), self.clone());
        inner.who.push(name.clone());
        inner.loops += 1;
        (name, inner)
    }
}

const STATS: usize = 3;

struct Writer(Xoshiro256PlusPlus);

impl Writer {
    fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    fn one<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    /// Mostly the first or second character, as real rules have it.
    fn who(&mut self, scope: &Scope) -> String {
        let at = if self.below(2) == 0 { 0 } else { self.below(scope.who.len()) };
        scope.who[at].clone()
    }

    /// Mostly the first character's bond to the last. Empty where only one is in scope.
    fn bond(&mut self, scope: &Scope) -> String {
        let count = scope.who.len();
        if count == 1 {
            return String::new();
        }
        let owner = if self.below(3) == 0 { self.below(count) } else { 0 };
        let back = if self.below(3) == 0 { 1 + self.below(count - 1) } else { 1 };
        format!("bond({}, {})", scope.who[owner], scope.who[(owner + count - back) % count])
    }

    fn source(&mut self, scope: &Scope) -> String {
        match self.below(7) {
            0 if scope.loops == 0 => "everyone".to_owned(),
            1 => format!("bonds_to({})", self.who(scope)),
            2 | 3 => format!("bonds_of({})", self.who(scope)),
            4 if scope.has_dice => format!("sample({}, 2)", self.source(scope)),
            _ => format!("nearby({}, {})", self.who(scope), self.one(&["0", "1", "2.5", "4", "9"])),
        }
    }

    fn query(&mut self, scope: &Scope, depth: usize) -> (String, Scope) {
        let (source, (name, inner)) = (self.source(scope), scope.with_one_more());
        let in_tier = format!("bond({}, {name}).{}", self.who(scope), self.one(&["low", "mid", "high"]));
        let filter = match self.below(4) {
            0 => String::new(),
            1 => format!(" where {in_tier}"),
            2 => format!(" where {} and {in_tier}", self.truth(&inner, depth)),
            _ => format!(" where {}", self.truth(&inner, depth)),
        };
        (format!("{name} in {source}{filter}"), inner)
    }

    fn number(&mut self, scope: &Scope, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.plain_number(scope) };
        let [a, b] = [(); 2].map(|()| self.number(scope, depth));
        match self.below(14) {
            0..=3 => format!("({a} {} {b})", self.one(&["+", "+", "-", "-", "*", "*", "/", "%"])),
            4 => format!("{}({a}, {b})", self.one(&["min", "max", "min", "max", "pow"])),
            5 => format!(
                "{}({a})",
                self.one(&["-", "abs", "sign", "floor", "ceil", "round", "trunc", "sqrt", "exp", "ln"])
            ),
            6 => format!("{}({a})", self.one(&["step", "steps", "ladder", "line"])),
            7 | 8 => format!("(if {} then {a} else {b})", self.truth(scope, depth)),
            9 if scope.loops < 2 => format!("count({})", self.query(scope, depth).0),
            10 if scope.loops < 2 => {
                let (query, inner) = self.query(scope, depth);
                format!("{}({} for {query})", self.one(&["sum", "mean", "min", "max"]), self.number(&inner, depth))
            }
            11 if scope.has_dice => format!("roll({a}, {b})"),
            _ => a,
        }
    }

    fn plain_number(&mut self, scope: &Scope) -> String {
        let (who, bond) = (self.who(scope), self.bond(scope));
        match self.below(16) {
            0..=2 => format!("{who}.{}", self.one(&["a0", "a1", "a2"])),
            3 if !bond.is_empty() => format!("{bond}.{}", self.one(&["s0", "s0", "s1", "b0", "age"])),
            4 if scope.stats > 0 => format!("{who}.own{}", self.below(scope.stats)),
            5 if scope.stats > 0 && !bond.is_empty() => format!("{bond}.joint{}", self.below(scope.stats)),
            6 | 7 if !scope.numbers.is_empty() => scope.numbers[self.below(scope.numbers.len())].clone(),
            8 if scope.loops < 2 => format!("count(nearby({who}, {}))", self.one(&["1", "3", "5", "8"])),
            9 => format!("gap(room, {who}, {})", self.who(scope)),
            10 => format!("gap_to_mean(room, {who})"),
            11 => format!("sum(m.value for m in moods({who}))"),
            12 => self.one(&["world.w0", "tick", "knob", "world.typical"]).to_owned(),
            13 if scope.has_dice => "random()".to_owned(),
            _ => self.one(&["0", "1", "1", "2", "0.3", "0.7", "(-1)", "(-4)", "7"]).to_owned(),
        }
    }

    fn truth(&mut self, scope: &Scope, depth: usize) -> String {
        let (who, inner) = (self.who(scope), depth.saturating_sub(1));
        if let Some(condition) = scope.conditions.get(self.below(4)).filter(|it| !it.contains(" in ")) {
            return condition.clone();
        }
        match self.below(if depth == 0 { 5 } else { 11 }) {
            0 => format!("{who}.{}", self.one(&["t0", "t1", "rest", "toil", "m0", "m1", "m2"])),
            1 if scope.who.len() > 1 => {
                format!("{}.{}", self.bond(scope), self.one(&["low", "mid", "high", "f0", "f1", "k0", "o0", "exists"]))
            }
            2 => format!("near({who}, {}, {})", self.who(scope), self.number(scope, inner)),
            1 | 3..=5 => {
                let sign = self.one(&["<", "<=", ">", ">=", "==", "!="]);
                format!("({} {sign} {})", self.number(scope, inner), self.number(scope, inner))
            }
            6 | 7 => {
                format!("({} {} {})", self.truth(scope, inner), self.one(&["and", "or"]), self.truth(scope, inner))
            }
            8 if scope.loops < 2 => format!("any({})", self.query(scope, inner).0),
            9 => self.one(&["true", "false", "(knob > 1)"]).to_owned(),
            _ => format!("(not {})", self.truth(scope, inner)),
        }
    }

    fn effects(&mut self, scope: &Scope, depth: usize) -> String {
        let mut scope = scope.clone();
        let effects: Vec<String> = (0..=self.below(3)).map(|_| self.effect(&mut scope, depth)).collect();
        format!("[{}]", effects.join(", "))
    }

    fn effect(&mut self, scope: &mut Scope, depth: usize) -> String {
        let (who, bond, number) = (self.who(scope), self.bond(scope), self.number(scope, 2));
        let (verb, inner) = (self.one(&["Add", "Add", "Set"]), depth.saturating_sub(1));
        let mark = match self.below(scope.who.len().min(2)) {
            0 => format!("{who}.{}", self.one(&["t0", "t1", "m0", "m1", "m2"])),
            _ => format!("{bond}.{}", self.one(&["f0", "f1", "k0"])),
        };
        match self.below(if depth == 0 { 14 } else { 21 }) {
            0..=4 if bond.is_empty() || self.below(2) == 0 => {
                format!(r#"{verb}("{who}.{}", "{number}")"#, self.one(&["a0", "a1", "a2"]))
            }
            0..=6 if !bond.is_empty() => format!(
                r#"{verb}("{bond}.{}", "{number}", "{}")"#,
                self.one(&["s0", "s0", "s1", "b0"]),
                self.one(&["o0", "o1"])
            ),
            5..=7 => format!(r#"{verb}("world.w0", "{number}")"#),
            8 => format!(r#"{}("{mark}")"#, self.one(&["Give", "Clear"])),
            9 => {
                let (mood, about) = (self.one(&["m1", "m2"]), self.who(scope));
                format!(r#"Give(what: "{who}.{mood}", scale: "{number}", about: "{about}")"#)
            }
            10 | 11 => format!(r#"Hold("{mark}", "{}")"#, self.truth(scope, 2)),
            12 if scope.may_fire => format!(r#"Fire(event: "solo", with: ["{who}"], after: {})"#, self.below(2)),
            12 | 13 => {
                scope.numbers.push(format!("n{}", scope.numbers.len()));
                format!(r#"Let("n{}", "{number}")"#, scope.numbers.len() - 1)
            }
            14 if scope.loops < 2 => {
                let (query, member) = self.query(scope, 1);
                format!(
                    r#"Pick(one: "{query}", weight: "{}", then: {})"#,
                    self.number(&member, 1),
                    self.effects(&member, inner)
                )
            }
            15 | 16 if scope.loops < 2 => {
                let (query, member) = self.query(scope, 1);
                format!(r#"For("{query}", {})"#, self.effects(&member, inner))
            }
            17 => format!(r#"If("chance(0.01)", [Remove("{who}")])"#),
            _ => {
                let (depth, mut known) = (self.below(3), scope.clone());
                let condition = self.truth(scope, depth);
                known.conditions.push(condition.clone());
                format!(r#"If("{condition}", {}, {})"#, self.effects(&known, inner), self.effects(&known, inner))
            }
        }
    }

    fn rule(&mut self, name: usize) -> String {
        let triggers = [
            "Each(every: 1)",
            "Each(every: 2)",
            "Began(\"m0\")",
            "Nearby(every: 1, within: 2)",
            "Nearby(every: 2, within: 4)",
            "Bonds(every: 1)",
            "Formed",
            "Entered(\"high\")",
        ];
        let at = self.below(triggers.len());
        let (has_pair, is_periodic) = (at >= 3, triggers[at].contains("every"));
        let who = &["self", "other"][..1 + usize::from(has_pair)];
        let scope = Scope { has_dice: true, loops: has_pair.into(), may_fire: is_periodic, ..Scope::of(who) };
        let when = if self.below(2) == 0 { format!(r#"when: "{}", "#, self.truth(&scope, 2)) } else { String::new() };
        let once = has_pair && self.below(4) == 0;
        let then = self.effects(&scope, if is_periodic { 2 } else { 1 });
        format!("\"r{name}\": (on: {}, {when}once: {once}, then: {then}),\n", triggers[at])
    }

    fn stats(&mut self) -> String {
        let mut text = String::new();
        for stats in 0..STATS {
            for (name, of, who) in [("own", "Character", &["self"][..]), ("joint", "Bond", &["self", "other"])] {
                let scope = Scope { stats, loops: 1 + usize::from(stats > 0), ..Scope::of(who) };
                let ([a, b, c], bounds) =
                    ([(); 3].map(|()| self.number(&scope, 1)), self.one(&["", "min: -2, max: 5,"]));
                text += &format!(
                    "\"{name}{stats}\": (of: {of}, {bounds} terms: {{\"a\": \"{a}\", \"b\": \"{b}\"}}, factors: {{\"c\": \"{c}\"}}),\n"
                );
            }
        }
        text
    }
}

pub fn pack(seed: u64) -> String {
    let mut it = Writer(Xoshiro256PlusPlus::seed_from_u64(seed));
    let metric = it.one(&["Manhattan", "Chebyshev", "Euclidean"]);
    let cap = it.one(&["", r#"bond_cap: (score: "s0", keep: 2)"#, r#"bond_cap: (score: "s0", keep: 5)"#]);
    let [first, second] = [6, 3].map(|odds| it.below(odds) == 0);
    let whole = it.one(&["", "", "whole: true,", "whole: true, rounding: ByChance,"]);
    let changes = it.one(&["", "", r#"changes: (factors: {"f": "if change > 0 then 0.5 + self.a0 else 1"}),"#]);
    let (stats, rules) = (it.stats(), (0..2 + it.below(4)).map(|name| it.rule(name)).collect::<String>());
    let mut event = |who: &[&str], loops| it.effects(&Scope { has_dice: true, loops, ..Scope::of(who) }, 1);
    let (solo, pair, crowd) = (event(&["p"], 1), event(&["p", "q"], 0), event(&["p", "q"], 2));
    format!(
        r#"(
settings: (distance: {metric}, default_activity: "rest", {cap}),
values: {{"knob": 2}},
attributes: {{"a0": (min: 0, max: 1), "a1": (min: -9, max: 9), "a2": (), "b0": (of: Bond, min: -5, max: 5), "w0": (of: World, min: -9, max: 9)}},
traits: {{"t0": (), "t1": ()}}, activities: {{"rest": (), "toil": ()}}, origins: {{"o0": (), "o1": ()}},
spaces: {{"room": ["a0", "a1"]}},
bands: {{
    "step": [Below(1, 2), Else(-1)],
    "steps": [Below(0, -1), UpTo(0.7, 0), UpTo(2, 3), Else(1)],
    "ladder": [UpTo(-1, 2), Below(0.3, -2), Below(1, 0), UpTo(1, 4), Else(0.5)],
    "line": [At(-1, 3), At(0, 0), At(4, -2)],
}},
scores: {{"s0": (min: -9, max: 9, mutual: {first}, {whole} {changes}), "s1": (min: -5, max: 5, default: 1, mutual: {second})}},
tiers: {{"low": (score: "s0", at_most: -2), "mid": (score: "s0"), "high": (score: "s0", at_least: 3, leave_below: 1)}},
affixes: {{"f0": (), "f1": (exempt_from_cap: true)}},
moods: {{"m0": (value: 3), "m2": (value: 0.1, ticks: 5, stacks: 2), "m1": (value: -0.7, ticks: 4, stacks: 3, older_worth: 0.3, fades: true, factors: {{"f": "1 + self.a0"}})}},
memories: {{"k0": (score: "s0", value: 2.5, ticks: 3, stacks: 2, mutual: {first})}},
stats: {{
"typical": (of: World, value: "mean(x.a1 for x in everyone where x.toil)"),
{stats}}},
events: {{
"solo": (participants: ["p"], then: {solo}),
"pair": (participants: ["p", "q"], then: {pair}),
"crowd": (group: "all", then: [If("tick % 3 == 0", [For("p, q in all", {crowd})])]),
}},
rules: {{
{rules}}},
)"#
    )
}
