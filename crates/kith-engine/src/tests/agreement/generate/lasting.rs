//! The pattern of a small pack for long plays. Its memories fade slowly across tiers, and its rules keep to the bonds of
//! `self`, which the short cuts for those need and a pack from the whole grammar seldom does.

pub(super) const PACK: &str = r#"(
settings: (`|bond_cap: (score: "s", keep: 4)|bond_cap: (score: "u", keep: 9)`),
attributes: {"a": (min: 0, max: 1)},
scores: {
    "s": (min: -20, max: 20, `||whole: true,|whole: true, rounding: Nearest,`),
    "u": (min: -3, max: 3),
},
tiers: {
    "low": (score: "s", at_most: -4, `|leave_above: -2`),
    "mid": (score: "s"),
    "high": (score: "s", at_least: 5, `|leave_below: 1.5`),
},
affixes: {"f": ()},
bands: {"late": [At(0.3, 1), At(1, 0.2)], "slope": [At(-9, 0.5), At(0, 0.1), At(3, -0.2), At(12, -1)]},
memories: {
    "kind": (score: "s", value: `4|7.3|11`, ticks: `9|40|70`, fades: `true|true|"late"`, stacks: `1|3`, `|older_worth: 0.5`),
    "rude": (score: "s", value: `-3|-9.9`, ticks: `25|60`, fades: `true|false`, `|factors: {"f": "0.5 + other.a"}`),
},
rules: {
    "meet": (
        on: Nearby(every: `3|7`, within: 3), `|spread: true,` chance: "0.2",
        then: [If("chance(0.6)", [Give("bond.kind")], [Give(what: "bond.rude", scale: "0.5 + self.a")]), Add("bond.u", 1)],
    ),
    "drift": (
        on: `Bonds(every: 4)|Nearby(every: 5, within: 2)|Pairs(every: 6, among: "everyone")`, `|spread: true,`
        `|when: "bond.high",|when: "not bond.low",|when: "bond.f and self.a > 0.2",`
        then: [`Add("bond.s", "slope(bond.s)")|If("bond.u > 1", [Add("bond.s", 1)], [Add("bond.s", -2)])`,
               `|Add("bond.u", "other.a - 0.7"),|Add("bond.s", 1),|Hold("bond.f", "bond.u > 0"),`],
    ),
    "brood": (
        on: Each(every: `5|10`), `|spread: true,`
        then: [For("x in `bonds_of(self)|nearby(self, 4)` `|where bond(self, x).high|where x.a < 0.6`", [
            Add("bond(self, x).`s|u`", "x.a - self.a"), `|Give("bond(self, x).f")`
        ])],
    ),
    "glow": (on: Each(every: 8), then: [
        Set("self.a", "if any(x in `bonds_of(self)|nearby(self, 9)` where bond(self, x).u > 2.5) then random() else self.a"),
    ]),
},
)"#;
