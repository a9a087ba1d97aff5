//! The pattern of a whole pack. Every pack defines the same names, so that the other patterns can use them.

use super::scope::Scope;
use super::{Table, Writer};

pub(super) const PACK: &str = r#"(
settings: (
    distance: `Manhattan|Chebyshev|Euclidean|Hex`, day: 4, default_activity: "rest", `||spread: true,|spread: false,`
    `|bond_cap: (score: "s0", keep: 2)|bond_cap: (score: "s0", keep: 5)`
),
values: {"knob": 2, "dial": ($common value: "knob / 4")},
categories: {"hue": ($common options: {"red": ($common), "green": (), "blue": ()})},
entities: {"clan": ($common)},
tags: {
    "g0": ($common `$if_order[keep: 2]|$if_order[keep: 2, drops: Oldest]|$if_order[keep: 1, drops: Newest]|$if_order[keep: 3, drops: Weakest]`),
    "g1": (keep: 1, `|drops: Newest`),
},
tables: {
    "shine": ($common keys: ["hue"], default: 0.3, rows: {"red": 2, "blue": -1}),
    "blend": (keys: ["hue", "hue"], same: 3, symmetric: `true|false`, rows: {"red": {"blue": -2, "*": 0.7}, "*": {"green": 1}}),
    "charm": (keys: [Trait], rows: {"t0": 0.3, "t1": 2, "*": -1}),
    "spark": (keys: [Trait, Trait], symmetric: `true|false`, rows: {"t0": {"t0": 2, "t1": -0.7}, "t2": {"*": 1}}),
},
attributes: {
    "hue": (category: "hue", `|default: "green"`),
    "tint": (like: "hue", of: Bond),
    "sky": (of: World, category: "hue", default: "blue"),
    "fame": (of: Entity("clan"), min: -9, max: 9, default: 1),
    "a0": ($common min: 0, max: 1),
    "a1": (of: Character, min: -9, max: 9),
    "a2": (`|default: 2`),
    "b0": (of: Bond, min: -5, max: 5, mutual: $mutual[b0]),
    "w0": (of: World, min: -9, max: 9),
    "c0": ($sees[self]$inside_loops[1]$allow[moods]terms: {"a": "$number"}, factors: {"b": "$number"}, min: -9, max: 9),
    "c1": ($sees[self other]$inside_loops[2]of: Bond, value: "$number"),
    "c2": ($sees $inside_loops[1]of: World, value: "$number"),
},
traits: {"t0": ($common story: "{self} changes."), "t1": (), "t2": (tags: ["g1"]), "t3": (tags: ["g1"])},
activities: {"rest": ($common), "toil": ()},
origins: {"o0": ($common), "o1": ()},
spaces: {"room": ["a0", "a1"], "hall": ($common axes: ["a2"])},
bands: {
    "step": ($common rows: [Below(1, 2), Else(-1)]),
    "steps": [Below(0, -1), UpTo(0.7, 0), UpTo(2, 3), Else(1)],
    "ladder": [UpTo(-1, 2), Below(0.3, -2), Below(1, 0), UpTo(1, 4), Else(0.5)],
    "late": [At(0.3, 1), At(1, 0.2)],
    "line": [At(-1, 3), At(0, 0), At(4, -2)],
},
scores: {
    "s0": (
        $common min: -9, max: 9, mutual: $mutual[s0],
        `|||whole: true,|whole: true, rounding: Nearest,|whole: true, rounding: TowardZero,|whole: true, rounding: ByChance,`
        $sees[self other]$inside_loops[2]$standing[s0]
        `|||||||every: 2,|every: 3, spread: true,` `|||||ceiling: "4 + other.a1",|ceiling: "$number", floor: "$number",` $knows[change]
        `|||changes: (factors: {"f": "if change > 0 then 0.5 + self.a0 else 1"})|changes: (terms: {"t": "$number"})`
    ),
    "s1": (min: -5, max: 5, default: 1, mutual: $mutual[s1]),
},
tiers: {
    "low": (score: "s0", at_most: -2, `|leave_above: -1`),
    "mid": ($common score: "s0"),
    "high": (score: "s0", at_least: 3, leave_below: 1, story: "{self} likes {other}."),
    "top": (score: "s0", at_least: 8, $sees[self other]$inside_loops[2]`|permanent: true|enter_if: "$truth"`),
},
affixes: {
    "f0": ($common mutual: $mutual[f0], story: "{self} marks {other}.", `|$if_order[at_most: 1]`),
    "f1": (exempt_from_cap: true),
    "f2": (at_most: 2, outlives: true, mutual: $mutual[f2]),
    "d0": (inverse_of: "`f2|high`"),
    "heads": (inverse_of: "f1"),
    "d1": (path: ["f1", "heads"]),
    "d2": (path: [`"f2"|"high"|"d0", "f0"|"d1"`], repeat: `1|2|5`),
    "joined": (to: "clan", at_most: 1),
    "hates": (from: "clan"),
    "holds": (inverse_of: "joined"),
    "clanmate": (path: ["joined", "holds"]),
},
moods: {
    `|||$filler_moods`
    "m0": ($common value: 3, given_by_game: true, story: "{self} is glad.", label_about: "Glad of {about}"),
    "m1": (
        value: -0.7, ticks: 4, stacks: 3, older_worth: 0.3, fades: `true|true|"late"`, tags: ["g0"],
        $sees[self]$inside_loops[2]`|factors: {"f": "1 + self.a0"}|factors: {"f": "$number"}`
    ),
    "m2": (`like: "m0"|tags: ["g0"]`, value: 0.1, ticks: 5, stacks: 2),
    "m3": (value: 1, $sees[self]$reads_stats$allow[moods]`|while: "$truth"|while: "$truth", every: 2|while: "$truth", every: 3, spread: true`),
},
memories: {
    "k0": (
        $common score: "s0", value: 2.5, ticks: 3, stacks: 2, mutual: $mutual[s0], given_by_game: true,
        story: "{self} remembers {other}.", label_about: "Remembers {about}", tags: ["g0"],
        `||older_worth: 0.5, fades: true,|fades: "late",` `||factors: {"f": "1 + other.a0"}`
    ),
    "k1": (
        score: "s1", value: -1, mutual: $mutual[s1],
        $sees[self other]$inside_loops[1]`||while: "$truth"|while: "$truth", every: 2|while: "$truth", every: 3, spread: true`
    ),
    "k2": (`ticks: 2, tags: ["g0"]|like: "k0", value: -1`),
},
stats: {
    "shade": (category: "hue", value: "if self.t0 then red else self.hue"),
    "size": (of: Entity("clan"), value: "self.fame + count(bonds_to(self, joined))"),
$stats},
templates: {
    "meeting": ($common participants: ["p", "q"], blanks: {"warmth": 1, "tone": (category: "hue", default: "red")}, story: "{p} meets {q}."),
    "talk": (
        like: "meeting", parameters: {"force": (min: -2, max: 2, default: 1)}, `||cooldown: 2,`
        $sees[p q]$inside_loops[1]$reads_stats$allow[moods]$knows[warmth]$knows_hue[tone]
        `|requires: {"open": "$truth"},` weight: (factors: {"f": "1 + p.a0"}),
        $knows[force]$allow[dice]then: $effects,
    ),
    "gathering": (absent: `true|false`, offered: false, group: "throng", smallest_group: `0|1|2`),
},
events: {
    "solo": ($common participants: ["p"], $sees[p]$inside_loops[1]$reads_stats$allow[dice moods]then: $effects),
    "pair": (like: "talk", warmth: -2, tone: "blue", $sees[p q]$reads_stats$allow[dice moods]then: $effects),
    "chat": (like: "talk", $sees[p q]$inside_loops[1]weight: (value: 2, terms: {"t": "$number"}, factors: {"g": "$number"})),
    "duel": (
        participants: ["p", "q"], cooldown: 3, offered: `true|true|false`, story: "{p} fights {q}.",
        parameters: {"force": ($common min: 0, max: 3, default: 2)},
        $sees[p q]$inside_loops[1]requires: {"open": ($requirement when: "$truth")},
        $knows[force]$allow[dice]then: $effects,
    ),
    "visit": (
        participants: ["p", "q"], absent: true, parameters: {"gift": (category: "hue", default: "green")},
        $sees[p q]$inside_loops[1]$reads_stats$knows_hue[gift]$allow[dice moods]then: $effects,
    ),
    "rally": (participants: ["p", "h: clan"], $sees[p]$knows_clan[h]$inside_loops[1]$allow[dice]then: $effects),
    "party": (like: "gathering", participants: ["p"], $sees[p]$inside_loops[1]$allow[dice group]then: $effects),
    "crowd": (
        group: "throng", smallest_group: 1,
        $sees[p q]$inside_loops[2]$reads_stats$allow[dice moods]
        then: [If("tick % 3 == 0", [For("p, q in throng", $effects)])],
    ),
},
$rules
)"#;

/// Fields of the score `s0`. A standing may not read that score, so these have no `$number`.
pub(super) const STANDINGS: Table = &[
    (8, ""),
    (
        2,
        r#"standing: (value: "other.a1 / 2", terms: {"t": "blend(self.hue, other.hue)"}, factors: {"f": "1 + self.a0"}),"#,
    ),
    (1, r#"standing: (terms: {"t": "spark(self, other) + bond.s1", "u": "if bond.`f0|f2|d1` then 4 else 0"}),"#),
    (1, r#"standing: (value: "`8 * noise(luck, self, other) - 3|world.w0|tick % 5`"),"#),
];

pub(super) const COMMON_FIELDS: Table =
    &[(3, ""), (1, r#"label: "A label", doc: "A note.", hidden: true, meta: (rank: 1), formerly: [],"#)];

/// A requirement has no state, and so no `formerly`.
pub(super) const REQUIREMENT_FIELDS: Table =
    &[(3, ""), (1, r#"label: "A label", doc: "A note.", hidden: true, meta: (rank: 1),"#)];

/// How many stats of each kind there are.
pub(super) const STATS: usize = 3;

/// The stem of each kind's names, its field `of`, and the characters that it sees.
const STAT_KINDS: [(&str, &str, &[&str]); 3] =
    [("whole", "World", &[]), ("own", "Character", &["self"]), ("joint", "Bond", &["self", "other"])];

const STAT_FIELDS: Table = &[
    (3, r#"`|min: -2, max: 5,` terms: {"a": "$number", "b": "$number"}, factors: {"c": "$number"}"#),
    (1, r#"$common value: "$number""#),
    (4, r#"$need[whole]value: "mean(x.a1 for x in everyone where x.toil)""#),
];

/// Enough moods to push the others past those that have a bit in a character's summary.
pub(super) fn filler_moods() -> String {
    (0..30).map(|index| format!(r#""filler{index}": (given_by_game: true), "#)).collect()
}

impl Writer {
    pub(super) fn stats(&mut self) -> String {
        let mut text = String::new();
        for index in 0..STATS {
            for (stem, of, characters) in STAT_KINDS {
                let scope = Scope {
                    characters: characters.iter().map(|&name| name.to_owned()).collect(),
                    allowed: vec!["moods".to_owned(), stem.to_owned()],
                    stats: index,
                    loops: 1 + usize::from(index > 0),
                    expression_depth: 1,
                    ..Scope::default()
                };
                text += &format!("    \"{stem}{index}\": (of: {of}, {}),\n", self.draw(STAT_FIELDS, &scope));
            }
        }
        text
    }
}
