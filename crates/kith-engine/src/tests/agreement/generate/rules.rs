//! The patterns of rules.

use super::scope::Scope;
use super::{Table, Writer};

/// Each begins with its trigger, and sets the scope for the rest of the rule.
const TRIGGERS: Table = &[
    (2, "World(every: `1|2`), $sees"),
    (6, "Each(every: `1|2|3`), $sees[self]"),
    (5, "Nearby(every: `1|2`, within: `2|4|9`), $sees[self other]$inside_loops[1]$allow[once]"),
    (3, "Bonds(every: `1|2`), $sees[self other]$inside_loops[1]$allow[once]"),
    (
        1,
        r#"Pairs(every: 2, among: "`everyone|bonds_of(self)|nearby(self, 3)`"), $sees[self other]$inside_loops[1]$allow[once]"#,
    ),
    (2, r#"Pairs(every: `1|2`, $sees[self]$allow[dice]among: "$source"), $sees[self other]$inside_loops[1]"#),
    (1, r#"Event(event: "solo"), $sees[p]$inside_loops[1]"#),
    (1, r#"Event(event: "`talk|pair`"), $sees[p q]$knows[force warmth]"#),
    (1, r#"Event(event: "crowd"), $sees $allow[group]"#),
    (2, "Formed, $sees[self other]$inside_loops[1]$allow[once]"),
    (3, r#"`Entered|Left`(tier: "`low|mid|high`"), $sees[self other]$inside_loops[1]$allow[once]"#),
    (3, r#"`Began|Ended`(what: "`m0|m1|m3|t0`"), $sees[self]"#),
    (1, "Spawned, $sees[self]"),
    (2, "Retiring, $sees[self]"),
    (2, r#"Each(every: `1|2`, of: "clan"), $sees $knows_clan[self]"#),
    (2, r#"`Began|Ended`(what: "`f0|f1|bond.f2|k0|k2`"), $sees[self other]$inside_loops[1]"#),
    (
        1,
        r#"Pairs(every: `1|2`, among: "`all(clan)|bonds_of(self, joined)`"), $sees[self]$knows_clan[other]$inside_loops[1]"#,
    ),
    (1, r#"`Began|Ended`(what: "joined"), $sees[self]$knows_clan[other]$inside_loops[1]"#),
    (1, r#"Event(event: "visit"), $sees[p q]$knows_hue[gift]"#),
];

/// Only periodic rules fire events, so that most chains end.
const PERIODIC: &str = "`|||spread: true, |spread: false, `$knows[period]$allow[fire]$effect_depth[2]";

const FIELDS: &str = r#"$reads_stats$allow[dice moods]`|when: "$truth", ``|||chance: "0.5", `$common then: $effects"#;

impl Writer {
    /// The sections `rules` and `order`. A rule's name begins with its trigger and `_`.
    pub(super) fn rules(&mut self) -> String {
        let mut names: Vec<String> = Vec::new();
        let mut text = String::new();
        for index in 0..2 + self.below(4) {
            let (trigger, fields) = std::iter::repeat_with(|| self.rule()).flatten().next().unwrap();
            let place = match self.one_of(&names).filter(|_| self.below(4) == 0) {
                Some(earlier) => format!(r#", place: {}("{earlier}")"#, ["Before", "After"][self.below(2)]),
                None => String::new(),
            };
            let name = format!("{trigger}_{index}");
            text += &format!("    \"{name}\": (on: {fields}{place}),\n");
            names.push(name);
        }
        let first = self.one_of(&names).unwrap();
        format!("order: [\"{first}\"],\nrules: {{\n{text}}},")
    }

    /// The name of a trigger, and the text of a rule from that trigger on.
    fn rule(&mut self) -> Option<(String, String)> {
        let mut scope = Scope::default();
        let pattern = self.pattern(TRIGGERS);
        let mut text = self.expand(pattern, &mut scope)?;
        let trigger = text.split(['(', ',']).next()?.to_owned();
        if text.contains("every:") {
            text += &self.expand(PERIODIC, &mut scope)?;
        }
        if scope.allows("once") && self.below(4) == 0 {
            text += "once: true, ";
        }
        text += &self.expand(FIELDS, &mut scope)?;
        Some((trigger, text))
    }
}
