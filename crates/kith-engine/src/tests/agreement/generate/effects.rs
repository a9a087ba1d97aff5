//! The patterns of effects.

use super::scope::Scope;
use super::{Table, Writer};

/// The effects that have no effect inside them.
const PLAIN_EFFECTS: Table = &[
    (5, r#"Add(what: "$who.`a0|a1|a2`", amount: "$number")"#),
    (3, r#"Set(what: "$who.`a0|a1|a2`", to: "$number")"#),
    (8, r#"Add(what: "$bond.`s0|s0|s1|b0`", amount: "$number"`|, origin: "o0"|, origin: "o1"`)"#),
    (4, r#"Set(what: "$bond.`s0|s0|s1|b0`", to: "$number"`|, origin: "o0"|, origin: "o1"`)"#),
    (2, r#"`Add|Add|Set`("world.w0", "$number")"#),
    (2, r#"Compute(what: "`$who.c0|$bond.c1|world.c2`")"#),
    (2, r#"`Give|Clear`(what: "$mark")"#),
    (2, r#"Give(what: "$who.`m1|m2`", scale: "$number", about: "$who")"#),
    (1, r#"Give(what: "$bond.k0", scale: "$number", origin: "o1")"#),
    (4, r#"Hold(what: "$mark", while: "$truth")"#),
    (2, r#"$need[fire]Fire(event: "solo", with: ["$who"], after: `0|0|1|"$number"`)"#),
    (1, r#"$need[fire]Fire(event: "`pair|chat`", with: $two, parameters: {"force": "$number"})"#),
    (1, r#"$need[fire]PickEvent(from: `"talk"|["pair", "duel"]`, with: $two)"#),
    (1, r#"$need[fire]Fire(event: "party", with: ["$who"], after: `0|1`, $loop group: "$query")"#),
    (1, r#"$need[fire]PickEvent(from: ["talk", "duel"], with: $two, highest: true)"#),
    (1, r#"$need[fire]Fire(event: "visit", with: $two, parameters: {"gift": "$hue"}, after: `0|1`)"#),
    (2, r#"$need[fire]Fire(event: "rally", with: ["$who", "$clan"], after: `0|1`)"#),
    (2, r#"Set("`$who.hue|$who.hue|$bond.tint|world.sky`", "$hue")"#),
    (
        2,
        r#"Give(what: "`$who.m1|$who.m2|$bond.k0`", about: "$who", stack: `true|false`, `|ticks: "$who.a0 + $number"|ticks: 2`)"#,
    ),
    (1, r#"Clear(what: "`$who.m1|$who.m2|$bond.k0`", about: "$who")"#),
    (1, r#"Clear("`$who.g0|$who.g1|$bond.g0`")"#),
    (4, r#"$need_order Give("`$bond.f0|$bond.f2|$who.t2|$who.t3`")"#),
    (2, r#"Give(what: "$who.m2", about: "$clan")"#),
    (2, r#"$need_order Forget(bond: "$bond")"#),
    (12, r#"`Add|Set`("`$clan.fame|$clan_bond.s0|$clan_bond.b0`", "$number")"#),
    (10, r#"`Give|Give|Clear`("`bond($who, $clan).joined|bond($clan, $who).hates|$clan_bond.k0`")"#),
];

const NESTED_EFFECTS: Table = &[
    (6, r#"If(when: "$condition", then: $effects, otherwise: $effects)"#),
    (4, r#"$loop For(each: "$query", then: $effects)"#),
    (1, r#"$loop[pairs]For(each: "$query", then: $effects, once: `true|false`)"#),
    (2, r#"Pick(`|otherwise: $effects,` $loop one: "$query", `|weight: "$number",` then: $effects)"#),
    (2, r#"If("chance(`0.01|0.01|0.2`)", [Remove(who: "$who")])"#),
    (2, r#"If("chance(`0.03|0.2`)", [`Away|Away|Back|Retire`(who: "$who")])"#),
    (1, r#"Pick(`|otherwise: $effects,` $loop one: "$query", highest: "$number", then: $effects)"#),
    (2, r#"$loop[clans]`For(each: "$query",|Pick(one: "$query", highest: "$number",` then: $effects)"#),
    (2, r#"$need_order If("chance(0.1)", [Create(name: "$new_clan", kind: "clan", then: $effects)])"#),
    (3, r#"If("chance(0.1)", [Remove("$clan")])"#),
];

pub(super) const MARKS: Table =
    &[(3, "$who.`t0|t1|m0|m1|m2`"), (3, "$bond.`f0|f1|k0|k2`"), (1, "$need_order`$who.t2|$bond.f2`")];

impl Writer {
    /// A list of effects, in its brackets.
    pub(super) fn effects(&mut self, scope: &Scope) -> String {
        let mut scope = scope.clone();
        let mut effects = Vec::new();
        for _ in 0..=self.below(3) {
            if self.below(8) == 0 {
                effects.push(self.name_a_result(&mut scope));
            }
            effects.push(match scope.effect_depth.checked_sub(1).filter(|_| self.below(3) == 0) {
                Some(effect_depth) => self.draw(NESTED_EFFECTS, &Scope { effect_depth, ..scope.clone() }),
                None => self.draw(PLAIN_EFFECTS, &scope),
            });
        }
        format!("[{}]", effects.join(", "))
    }

    /// A `Let`, whose name stays in scope for the rest of its list.
    fn name_a_result(&mut self, scope: &mut Scope) -> String {
        let name = format!("n{}", self.lets);
        self.lets += 1;
        let (value, names) = match self.below(8) {
            0..2 => (self.draw(&[(1, "$truth")], scope), &mut scope.truths),
            2 => (self.draw(&[(1, "`$who.hue|world.sky`")], scope), &mut scope.hues),
            _ => (self.draw(&[(1, "$number")], scope), &mut scope.numbers),
        };
        names.push(name.clone());
        format!(r#"Let(name: "{name}", be: "{value}")"#)
    }
}
