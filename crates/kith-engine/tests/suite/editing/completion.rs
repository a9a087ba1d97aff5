//! What is offered where. In each case `|` is the cursor, and most files end there, with every bracket still open.

use kith::Section;
use kith::tooling::Completion;

use super::{analyse, check_all};

const IN_RULE: &str = r#"(rules: {"r": ("#;
const IN_EFFECTS: &str = r#"(rules: {"r": (on: Bonds(1), then: ["#;
const IN_CONDITION: &str = r#"(rules: {"r": (on: Bonds(1), when: ""#;
const OF_A_CHARACTER: &str = "creed grieving idle kind leaving morale present retired social temper";

fn completions(name: &str, text: &str) -> Vec<Completion> {
    let (analysis, file) = analyse(name, &text.replace('|', ""));
    analysis.completions(file, text.find('|').unwrap())
}

fn labels(completions: Vec<Completion>) -> Vec<String> {
    let mut labels: Vec<String> = completions.into_iter().map(|it| it.label).collect();
    labels.sort();
    labels
}

/// Each case follows `start`, and has the labels that it must get. With `..` among them it may get more, but none of
/// those that have a `!` before them.
fn check_in(name: &str, start: &str, cases: &[(&str, &str)]) {
    check_all(cases, |(text, wanted)| {
        let found = labels(completions(name, &format!("{start}{text}")));
        let has = |label: &str| found.iter().any(|it| it == label);
        let holds = |word: &str| word == ".." || word.strip_prefix('!').map_or(has(word), |word| !has(word));
        let has_no_more = wanted.contains("..") || found.len() == wanted.split_whitespace().count();
        let is_right = wanted.split_whitespace().all(holds) && has_no_more;
        (!is_right).then(|| format!("{start}{text}\nwanted: {wanted}\nfound: {}", found.join(" ")))
    });
}

fn check(start: &str, cases: &[(&str, &str)]) {
    check_in("mod.ron", start, cases);
}

#[test]
fn sections_and_fields_that_are_not_written_yet() {
    check(
        "",
        &[
            ("|", "rules values order settings .."),
            ("// A mod.\n|", "rules .."),
            ("(|)", "rules values !name .."),
            ("(values: {}, ru|", "rules !values .."),
            ("(\n  values: {}\n  |\n  moods: {},\n)", "rules !values !moods .."),
            ("(settings: (|", "bond_cap day default_activity distance spread"),
            ("(settings: (bond_cap: (|", "keep score"),
            (r#"(tiers: {"t": (score: "strength", at_|"#, "at_least at_most label !score !ticks .."),
            (r#"(moods: {"m": (ti|cks: 5)})"#, "ticks value !score .."),
            (r#"(values: {"v": (|"#, "value doc .."),
            (r#"(events: {"e": (like: "talk", |"#, "warmth cooldown !like .."),
            (r#"(events: {"e": (parameters: {"p": (|"#, "min max category !then .."),
        ],
    );
}

#[test]
fn triggers_effects_and_bare_words() {
    check(
        IN_RULE,
        &[
            ("on: |", "Each Nearby Formed !Add .."),
            ("on: Nea|rby(1, 2))})", "Each Nearby .."),
            ("on: Nearby(|", "every within pace .."),
            ("on: Nearby(every: 1, |", "within"),
            ("then: [|", "Add Give If !Each .."),
            (r#"on: Each(1), then: [If("true", [Give("self.kind"), |"#, "Add Give .."),
            ("on: Each(1), once: |", "false true"),
            ("on: Each(1), place: |", "After Before"),
        ],
    );
    check(
        "(",
        &[
            (r#"attributes: {"a": (of: |"#, "Bond Character Entity World"),
            ("settings: (distance: |", "Chebyshev Euclidean Hex Manhattan"),
            (r#"bands: {"b": [|"#, "At Below Else UpTo"),
        ],
    );
}

#[test]
fn names_of_the_kind_that_a_field_takes() {
    check(
        "(",
        &[
            (r#"tiers: {"t": (score: "|"#, "strength"),
            (r#"tiers: {"t": (score: |"#, "strength"),
            (r#"traits: {"t": (tags: ["|"#, "temper"),
            (r#"attributes: {"a": (category: "|"#, "faith season"),
            (r#"attributes: {"a": (of: Entity("|"#, "house"),
            (r#"spaces: {"s": ["|"#, "social !shared !kind .."),
            (r#"events: {"e": (like: "|"#, "talk"),
            (r#"moods: {"m": (like: "|"#, "grieving"),
            (r#"order: ["|"#, "meet"),
            (r#"rules: {"r": (on: Entered("|"#, "friend neutral"),
            (r#"rules: {"r": (on: Event("|"#, "feast insult talk"),
            (r#"rules: {"r": (on: Each(1), place: Before("|"#, "meet"),
            (r#"events: {"e": (participants: ["a", "b"], story: "{a} meets {|"#, "a b"),
        ],
    );
}

#[test]
fn what_a_mod_can_override() {
    check(
        "(",
        &[
            (r#"values: {"|"#, "pace"),
            (r#"tiers: {"friend": (at_least: 9), "|"#, "neutral"),
            (r#"values: {"pace": |"#, "Plus Times Delete !Extend .."),
            (r#"stats: {"morale": (terms: {"|"#, "faith moods"),
            (r#"rules: {"meet": (then: |"#, "Extend !Plus .."),
        ],
    );
}

#[test]
fn after_a_dot_only_what_that_owner_has() {
    check(
        IN_CONDITION,
        &[
            ("self.|", OF_A_CHARACTER),
            ("other.so|cial > 0\")})", OF_A_CHARACTER),
            ("not (self.kind and 2 * abs(other.|", OF_A_CHARACTER),
            ("if self.|", OF_A_CHARACTER),
            ("self.nothing && other.|", OF_A_CHARACTER),
            ("any(x in everyone where x.|", OF_A_CHARACTER),
            ("sum(x.|", OF_A_CHARACTER),
            ("bond.|", "age exists friend neutral shared slight strength sworn work"),
            ("bond(other, self).|", "strength !social .."),
            ("world.|", "weather"),
            ("any(h in all(house) where h.|", "renown !social .."),
            ("any(m in moods(self) where m.|", "grieving ticks_left value !social .."),
            ("reaches(bond.|", "friend neutral"),
        ],
    );
    check(IN_RULE, &[(r#"when: "self.|"#, "social !strength .."), (r#"when: "bond.|"#, "strength !social ..")]);
    check("(", &[(r#"values: {"v": "self.|"#, ""), (r#"rules: {"r": (on: Each(1), when: "bond.|"#, "")]);
}

#[test]
fn for_a_category_only_its_options() {
    check(
        IN_CONDITION,
        &[
            ("self.creed == |", "moon none sun"),
            ("world.weather != w|", "none summer winter !sun !pace .."),
            ("warmth_of(|", "moon none sun"),
            ("warmth_of(o|", "moon other.creed !other.social !world.weather .."),
            ("self.creed == other.|", "creed"),
        ],
    );
    check(IN_EFFECTS, &[(r#"Set("self.creed", "|"#, "moon sun !winter !pace ..")]);
    check(IN_EFFECTS, &[(r#"Fire("feast", ["self"], {"rite": "|"#, "moon sun !winter !pace ..")]);
    check("(", &[(r#"attributes: {"a": (category: "season", default: "|"#, "none summer winter")]);
    check("(", &[(r#"tables: {"t": (keys: ["season"], rows: {"summer": 1, "|"#, "* winter !summer !sun ..")]);
}

#[test]
fn the_names_that_are_in_scope() {
    check(
        IN_CONDITION,
        &[
            ("|", "self other bond world pace tick curve abs if !social !actor .."),
            ("self.kind |", "and or"),
            ("if self.kind |", "and or then"),
            ("count(x in |", "everyone nearby bonds_of !abs .."),
            ("near(self, |", "other self"),
            ("bond(self, |", "other self"),
            ("gap(|", "taste"),
            ("since(|", "feast insult talk"),
        ],
    );
    check("(", &[(r#"values: {"v": "2 * |"#, "pace abs !v !self !tick !random ..")]);
    check(IN_RULE, &[(r#"on: Event("feast"), when: "|"#, "host quality !self !bond ..")]);
    check(
        IN_EFFECTS,
        &[
            (r#"Let("n", "2"), Add("bond.strength", "|"#, "n self .."),
            (r#"For("x in everyone", [Remove("|"#, "other self x"),
            (r#"For("x in everyone", []), Remove("|"#, "other self"),
            (r#"Add("self.|"#, "social !kind !morale .."),
            (r#"Give("self.|"#, "grieving kind !social .."),
            (r#"Give("|"#, "self.kind bond.sworn !self.social .."),
            (r#"Add("bond(|"#, "other self"),
            ("For(\"x in |\n    [Remove(\"x\")])])})", "everyone .."),
            ("For(\"x in everyone where x.|\n  Away(\"x\"), Back(\"x\"), Retire(\"x\")", OF_A_CHARACTER),
            (r#"Fire("|"#, "feast insult"),
            (r#"Fire("feast", ["|"#, "other self"),
            (r#"Fire("feast", ["self"], {"|"#, "quality rite"),
        ],
    );
}

#[test]
fn definitions_survive_the_errors_around_them() {
    check(
        "(\n",
        &[
            ("  traits: {\"new\": (lable: 1)},\n  stats: {\"s\": (value: \"self.|\")},\n)", "new kind .."),
            ("  stats: {\"s\": (value: \"self.|\n  },\n  traits: {\"later\": ()},\n)", "later kind .."),
            ("  values: {\"a\": 1,5 \"b\": , \"c\": \"1 +\",\n  stats: {\"s\": (value: \"|\")},\n)", "a b c .."),
            ("  traits: {\"new\": ())},\n  stats: {\"s\": (value: \"self.|\")},\n)", "new .."),
            ("  stats: {\"s\": (value: \"1\"),\n    \"s\": (value: \"self.|\")},\n)", "kind .."),
        ],
    );
}

#[test]
fn nothing_where_no_name_fits() {
    let cases = [
        "// self.|",
        "/* | */)",
        r#"values: {"v": 1|"#,
        r#"values: {"v": "1.|"#,
        r#"values: {"v": "pace"|"#,
        r#"values: {"v": (doc: "self.|"#,
        r#"events: {"e": (participants: ["a"], story: "a.|"#,
        r#"events: {"e": (participants: ["|"#,
        r#"rules: {"r": (on: Each(1), then: [Let("|"#,
        r#"rules: {"r": (on: Each(1), then: [Give("self.kind")|"#,
    ];
    check("(", &cases.map(|text| (text, "")));
}

#[test]
fn the_fields_and_names_of_a_manifest() {
    check_in(
        "pack.ron",
        "",
        &[
            ("|", "name version base !rules .."),
            (r#"(name: "mod", |"#, "version needs !name .."),
            (r#"(base: "|"#, "base elves medieval .."),
            (r#"(game_uses: ["pace", "|"#, "feast kind !pace .."),
            (r#"(name: "|"#, ""),
        ],
    );
}

#[test]
fn a_completion_replaces_the_word_and_adds_the_punctuation_that_is_missing() {
    let cases = [
        (r#"(moods: {"m": (ti|x)})"#, "ticks", r#"(moods: {"m": (ticks: $0)})"#),
        ("(rules: {\"r\": (\nwh|\non: Formed)})", "when", "(rules: {\"r\": (\nwhen: \"$0\",\non: Formed)})"),
        (r#"(rules: {"r": (on: L|, then: [])})"#, "Left", r#"(rules: {"r": (on: Left("${1:tier}"), then: [])})"#),
        ("(events: {\"e\": (then: [\nB|\n]", "Back", "(events: {\"e\": (then: [\nBack(\"${1:who}\"),\n]"),
        (r#"(moods: {"m": (ti|x: 5)})"#, "ticks", r#"(moods: {"m": (ticks: 5)})"#),
        (r#"(tiers: {"t": (score: st|)})"#, "strength", r#"(tiers: {"t": (score: "strength")})"#),
        ("(values: {p|})", "pace", r#"(values: {"pace": })"#),
        (r#"(values: {"é": "1 +\np|"})"#, "pace", r#"(values: {"é": "1 +\npace"})"#),
        (r#"(values: {"v": "cl|"})"#, "clamp", r#"(values: {"v": "clamp(${1:x}, ${2:low}, ${3:high})"})"#),
        (r#"(values: {"v": "a|(1)"})"#, "abs", r#"(values: {"v": "abs(1)"})"#),
        (r#"(events: {"e": (then: [A|]"#, "Add", r#"(events: {"e": (then: [Add("${1:what}", ${2:amount})]"#),
        (r#"(events: {"feast": (story: "{h|"#, "host", r#"(events: {"feast": (story: "{host}"#),
        ("// A mod.\nru|", "rules", "// A mod.\n(\n\trules: {\n\t\t$0\n\t},\n)"),
    ];
    check_all(cases, |(text, label, wanted)| {
        let mut result = text.replace('|', "");
        if let Some(chosen) = completions("mod.ron", text).into_iter().find(|it| it.label == label) {
            result.replace_range(chosen.replaces, &chosen.snippet.unwrap_or(chosen.text));
        }
        (result != wanted).then(|| format!("{text}\nbecame {result}"))
    });
}

#[test]
fn a_completion_says_what_it_is() {
    let found = completions("mod.ron", r#"(values: {"v": "|"#);
    let pace = found.iter().find(|it| it.label == "pace").unwrap();
    assert_eq!((&*pace.detail, &*pace.doc), ("value = 50", "Ticks between meetings."));
    let places = ["(|", "(rules: {\"r\": (|", "(rules: {\"r\": (on: |", &format!("{IN_EFFECTS}|"), "(settings: (|"];
    let words = places.iter().flat_map(|text| completions("mod.ron", text));
    check_all(words, |word| word.doc.is_empty().then(|| format!("`{}` has no doc", word.label)));
}

#[test]
fn formulas_and_names_outside_the_rule_files() {
    let (analysis, _) = analyse("mod.ron", "(values: {");
    assert_eq!(labels(analysis.formula_completions("1 < ann.", 8, Some(&["ann"]))).join(" "), OF_A_CHARACTER);
    let constant = labels(analysis.formula_completions("", 0, None));
    assert!(constant.contains(&"pace".into()) && !constant.contains(&"tick".into()), "{constant:?}");
    assert_eq!(labels(analysis.name_completions("fe", &[Section::Events])), ["feast", "insult"]);
}

#[test]
fn a_place_outside_the_text_has_no_completions() {
    let (analysis, file) = analyse("mod.ron", "(é");
    for (file, offset) in [(file, 2), (file, 4), (file, usize::MAX), (0, 0), (u32::MAX, 0)] {
        assert_eq!(analysis.completions(file, offset), [], "{file} {offset}");
    }
}
