//! Holds the scanner to ron's grammar, and to what ron's serialiser writes.

use std::collections::BTreeMap;

use kith::tooling::{Report, Sources, parse};
use kith::{Loader, Pack};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;

use super::{GAME, changes, load, modded, said};

/// The tree of a file, printed on one line.
fn tree(text: &str) -> Result<String, String> {
    let mut sources = Sources::default();
    let mut report = Report::new();
    match parse("a.ron", "game", text.as_bytes(), &mut sources, &mut report) {
        Some(node) if !report.has_errors() => Ok(node.to_string()),
        _ => Err(report.finish(&sources).to_string()),
    }
}

/// One value in two spellings.
#[derive(Clone, Debug)]
struct Spelling {
    any: String,
    plain: String,
}

fn spelling(any: impl Into<String>, plain: impl Into<String>) -> Spelling {
    Spelling { any: any.into(), plain: plain.into() }
}

fn blank() -> impl Strategy<Value = String> {
    let pieces = ["", " ", "\n", "\r\n", "\t", "\x0b\x0c", "\u{85}\u{200e}\u{200f}", "\u{2028}\u{2029}"];
    let comments = ["// \" ( ] /*\n", "/**/", "/* ' /* ) */ // */", "/*/ */"];
    prop::collection::vec(select([&pieces[..], &comments].concat()), 0..3).prop_map(|pieces| pieces.concat())
}

fn number() -> impl Strategy<Value = Spelling> {
    let sign = || select(&["", "+", "-"][..]);
    let integer = (sign(), 0..128_u8, 0..5, select(&["", "i8", "i16", "_i32", "i64"][..]));
    let float = (sign(), r"([0-9][0-9_]{0,3}(\.([0-9][0-9_]{0,3})?)?|\.[0-9]{1,3})([eE][+-]?_?[0-9]_?)?", "(f32|f64)?");
    prop_oneof![
        integer.prop_map(|(sign, n, base, suffix)| {
            let digits = [format!("{n}"), format!("00_{n}"), format!("{n:#x}"), format!("{n:#o}"), format!("{n:#b}")];
            spelling(format!("{sign}{}{suffix}", digits[base as usize]), format!("{sign}{n}"))
        }),
        (any::<u32>(), "u32|u64|").prop_map(|(n, suffix)| spelling(format!("{n:#X}{suffix}"), n.to_string())),
        float.prop_map(|(sign, digits, suffix)| {
            let value: f64 = format!("{sign}{}", digits.replace('_', "")).parse().unwrap();
            spelling(format!("{sign}{digits}{suffix}"), value.to_string())
        }),
        (0..128_u8).prop_map(|byte| spelling(format!("b'{}'", byte.escape_ascii()), byte.to_string())),
    ]
}

fn text() -> impl Strategy<Value = Spelling> {
    let character =
        || prop_oneof![select(&['"', '\'', '\\', '#', '/', '*', '\n', '\0', '\u{201d}'][..]), any::<char>()];
    let string = prop::collection::vec(character(), 0..5).prop_map(String::from_iter);
    prop_oneof![
        (string, 0..6).prop_map(|(text, form)| {
            // Line ends in a file are all read as `\n`.
            let text = text.replace('\r', "");
            let any = match form {
                0 => format!("r#####\"{text}\"#####"),
                1 => format!("br#####\"{text}\"#####"),
                2 => format!("b\"{}\"", text.as_bytes().escape_ascii()),
                3 => format!("\"{}\"", text.as_bytes().escape_ascii()),
                4 => format!("\"\\\r\n  {}\"", text.escape_unicode()),
                _ => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
            };
            spelling(any, format!("{text:?}"))
        }),
        character().prop_map(|c| spelling(format!("{c:?}"), format!("{:?}", c.to_string()))),
    ]
}

fn identifier() -> impl Strategy<Value = Spelling> {
    let odd = ["r", "b", "br", "e1", "_", "info", "Something", "दोस्ती", "น้ำ", "col·lega", "می\u{200c}شود", "℘"];
    prop_oneof![
        (select(odd.to_vec()), "(r#)?").prop_map(|(name, raw)| spelling(raw + name, name)),
        r"x\p{XID_Continue}{0,3}y".prop_map(|name| spelling(&name, &name)),
        r"r#[a-z0-9.+-]{1,3}_".prop_map(|name| spelling(&name, &name)),
    ]
}

/// `items` between brackets, with blanks wherever the grammar allows them.
fn group(open: char, close: char, items: impl Strategy<Value = Vec<Spelling>>) -> impl Strategy<Value = Spelling> {
    (items, blank(), any::<bool>()).prop_map(move |(items, gap, has_last_comma)| {
        let any: Vec<String> = items.iter().map(|item| format!("{gap}{}{gap}", item.any)).collect();
        let plain: Vec<&str> = items.iter().map(|item| item.plain.as_str()).collect();
        let last = if has_last_comma && !items.is_empty() { "," } else { "" };
        spelling(format!("{open}{}{last}{gap}{close}", any.join(",")), format!("{open}{}{close}", plain.join(",")))
    })
}

fn entries(
    key: impl Strategy<Value = Spelling>,
    value: impl Strategy<Value = Spelling>,
) -> impl Strategy<Value = Vec<Spelling>> {
    prop::collection::vec((key, blank(), value), 0..4).prop_map(|entries| {
        let by_key: BTreeMap<_, _> = entries.into_iter().map(|entry| (entry.0.plain.clone(), entry)).collect();
        let entry = |(key, gap, value): (Spelling, String, Spelling)| {
            spelling(format!("{}{gap}:{gap}{}", key.any, value.any), format!("{}:{}", key.plain, value.plain))
        };
        by_key.into_values().map(entry).collect()
    })
}

fn value() -> impl Strategy<Value = Spelling> {
    let word = "true|false|None".prop_map(|word| spelling(&word, &word));
    let identifier = identifier().boxed();
    prop_oneof![number(), text(), identifier.clone(), word].prop_recursive(3, 16, 3, move |inner| {
        let items = || prop::collection::vec(inner.clone(), 0..4);
        let round = prop_oneof![group('(', ')', items()), group('(', ')', entries(identifier.clone(), inner.clone()))];
        let name = prop_oneof![Just(spelling("", "")), identifier.clone()];
        prop_oneof![
            group('[', ']', items()),
            group('{', '}', entries(text(), inner.clone())),
            (name, blank(), round)
                .prop_map(|(name, gap, it)| spelling(name.any + &gap + &it.any, name.plain + &it.plain)),
            (blank(), inner).prop_map(|(gap, it)| spelling(format!("Some{gap}({gap}{}{gap})", it.any), it.plain)),
        ]
    })
}

fn header() -> impl Strategy<Value = String> {
    let headers = [
        "",
        "# ! [ enable ( implicit_some , unwrap_newtypes , ) ] ",
        "# ! [ type = \"a::B<[u8]>\" ] # ! [ schema = r#\"]\"\"# ] ",
    ];
    (select(headers.to_vec()), blank()).prop_map(|(header, gap)| header.replace(' ', &gap))
}

#[derive(Serialize)]
struct Rules {
    settings: Option<Settings>,
    values: Option<BTreeMap<char, Layered<u8>>>,
    bands: Option<BTreeMap<&'static str, ()>>,
    traits: BTreeMap<&'static str, Trait>,
    tiers: BTreeMap<&'static str, Tier>,
    stats: BTreeMap<&'static str, Layered<Stat>>,
    rules: BTreeMap<&'static str, Rule>,
}

#[derive(Serialize)]
struct Settings {
    day: u64,
}

#[derive(Serialize)]
struct Trait;

#[derive(Serialize)]
struct Tier {
    at_least: f32,
    label: Option<&'static str>,
}

#[derive(Serialize)]
struct Stat {
    value: &'static str,
}

#[derive(Serialize)]
enum Layered<T> {
    Replace(T),
}

#[derive(Serialize)]
struct Rule {
    on: Call,
    then: Vec<Call>,
}

#[derive(Serialize)]
enum Call {
    Nearby { every: i16, within: f64 },
    Hold { what: &'static str, r#while: bool },
    Add(&'static str, &'static str),
}

#[derive(Serialize)]
struct Manifest {
    name: &'static str,
    version: f32,
    format: Option<u8>,
    follows: Vec<&'static str>,
}

fn rules() -> Rules {
    let then = vec![Call::Hold { what: "self.kind", r#while: true }, Call::Add("bond.trust", "k * self.gain")];
    Rules {
        settings: Some(Settings { day: 24 }),
        values: Some([('k', Layered::Replace(7))].into()),
        bands: None,
        traits: [("kind", Trait)].into(),
        tiers: [("high", Tier { at_least: 60.1, label: Some("\"Dear\" #1 \\ \u{e9}") })].into(),
        stats: [("gain", Layered::Replace(Stat { value: "step + curve(1)" }))].into(),
        rules: [("meet", Rule { on: Call::Nearby { every: 5, within: 2.5 }, then })].into(),
    }
}

const PLAIN_RULES: &str = r#"(
    settings: (day: 24),
    values: { "k": 7 },
    traits: { "kind": () },
    tiers: { "high": (at_least: 60.1, label: "\"Dear\" #1 \\ é") },
    stats: { "gain": Replace((value: "step + curve(1)")) },
    rules: { "meet": (
        on: Nearby(every: 5, within: 2.5),
        then: [Hold(what: "self.kind", while: true), Add("bond.trust", "k * self.gain")],
    ) },
)"#;

fn config() -> impl Strategy<Value = PrettyConfig> {
    (any::<[bool; 9]>(), 0..16_usize, 0..6_usize, "\r?\n", "[ \t]?").prop_map(|(on, extensions, depth, line, space)| {
        PrettyConfig::new()
            .struct_names(on[0])
            .separate_tuple_members(on[1])
            .enumerate_arrays(on[2])
            .compact_arrays(on[3])
            .escape_strings(on[4])
            .compact_structs(on[5])
            .compact_maps(on[6])
            .number_suffixes(on[7])
            .compact_ranges(on[8])
            .extensions(Extensions::from_bits_truncate(extensions))
            .depth_limit(depth)
            .new_line(line)
            .indentor(space.clone())
            .separator(space)
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() }
}

#[test]
fn every_spelling_that_ron_reads_gives_the_same_tree() {
    proptest!(seeded(1500), |(header in header(), gap in blank(), value in value())| {
        let text = format!("{gap}{header}{}{gap}", value.any);
        prop_assert!(ron::from_str::<ron::Value>(&text).is_ok(), "the generator wrote invalid RON");
        let printed = tree(&value.plain).map_err(TestCaseError::fail)?;
        prop_assert_eq!(tree(&text), Ok(printed.clone()));
        prop_assert_eq!(tree(&printed), Ok(printed));
    });
}

#[test]
fn whatever_ron_writes_gives_the_same_rules() {
    let expected = changes(&modded(&[PLAIN_RULES]).unwrap());
    let manifest = Manifest { name: "written", version: 1.2, format: None, follows: vec!["other"] };
    proptest!(seeded(200), |(config in config())| {
        let files = [
            ("pack.ron", ron::ser::to_string_pretty(&manifest, config.clone()).unwrap()),
            ("rules.ron", ron::ser::to_string_pretty(&rules(), config).unwrap()),
        ];
        let rules = load([Pack::from_files("mod", files)]).map_err(|errors| TestCaseError::fail(errors.to_string()))?;
        prop_assert_eq!(&changes(&rules), &expected);
    });
}

#[test]
fn forms_that_need_an_extension_or_a_feature_of_ron() {
    let written = "[Some(a: 1), Some(1, 2), Some(), 5u128, -0xFFFFFFFFFFFFFFFFFi128, 0x1f32, {1u8: 2}]";
    assert_eq!(tree(written).unwrap(), "[(a: 1), (1, 2), (), 5, -2.9514790517935283e20, 7986, {\"1\": 2}]");
}

#[test]
fn a_header_that_is_never_closed_hides_no_rules() {
    for rules in ["(settings: (day: 5))", "(order: [\"meet\"])"] {
        assert!(tree(&format!("#![enable(implicit_some)\n{rules}")).unwrap_err().contains("header is never closed"));
    }
}

#[test]
fn a_slip_for_a_layer_word_is_not_the_name_of_a_struct() {
    for word in ["Replce", "replace", "delete"] {
        let said = said(modded(&[&format!(r#"(tiers: {{ "high": {word}(at_least: 60) }})"#)]));
        assert!(said.contains("is no way to change an inherited value"), "{said}");
    }
}

#[test]
fn names_may_be_in_any_script() {
    for name in ["दोस्ती", "น้ำใจ", "நட்பு", "友情", "دوست\u{200c}ها", "cafe\u{301}", "col·lega", "x²"]
    {
        let rules = r#"(
            attributes: { "@": (default: 2) },
            templates: { "t": (blanks: { "@_b": 0 }) },
            events: { "e_@": { like: "t", "@_b": 3, participants: ["@"], story: "{@}!", then: Add("@.@", "@_b*@.@") } },
        )"#;
        let rules = rules.replace('@', name);
        let pack = Pack::from_files("game", [("pack.ron", "(base: None)"), ("a.ron", GAME), ("b.ron", &rules)]);
        let rules = Loader::new(pack).load().unwrap();
        let mut society = kith::Society::new(rules.clone(), 1);
        let ada = society.spawn(kith::Character::new("Ada")).unwrap();
        society.fire(format!("e_{name}").as_str(), &[ada]).unwrap();
        assert_eq!(society.get(ada, name).unwrap(), 8.0);
        assert!(society.drain_events().any(|event| event.story(&rules, |_| "Ada").as_deref() == Some("Ada!")));
    }
}
