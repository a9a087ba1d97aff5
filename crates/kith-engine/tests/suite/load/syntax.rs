//! The forms that a file may take, and what is said about slips.

use kith::tooling::{Node, NodeKind, Report, Sources, parse};
use kith::{Diagnostics, Loader, Pack};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{GAME, a_mod, load, modded, said};

fn read(bytes: impl AsRef<[u8]>) -> Result<(Node, Sources), Diagnostics> {
    let (mut sources, mut report) = (Sources::default(), Report::new());
    match parse("a.ron", "game", bytes.as_ref(), &mut sources, &mut report) {
        Some(node) if !report.has_errors() => Ok((node, sources)),
        _ => Err(report.finish(&sources)),
    }
}

fn tree(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).unwrap().0.to_string()
}

fn complaints(files: &[&str]) -> String {
    files.iter().map(|file| read(file).unwrap_err().to_string()).collect::<Vec<_>>().join("\n\n")
}

#[test]
fn every_encoding_and_line_end_gives_the_same_tree() {
    let clean = "// Caf\u{e9}\n(\n  a: 60,\n  b: \"\u{e9}t\u{e9}\n\u{1f332}\",\n) // end";
    let expected = "(a: 60, b: \"\u{e9}t\u{e9}\\n\u{1f332}\")";
    for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
        for mark in ["", "\u{feff}"] {
            let text = format!("{mark}{}", clean.replace('\n', line_end));
            let forms: [Vec<u8>; 5] = [
                text.clone().into_bytes(),
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
                text.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(),
            ];
            for bytes in forms {
                assert_eq!(tree(&bytes), expected, "{bytes:?}");
            }
        }
    }
}

#[test]
fn what_is_unambiguous_is_accepted() {
    for (written, meant) in [
        ("(a:\u{a0}60.0,\u{200b} b: \u{2212}5, c: \u{2013}.5)\x1a", "(a: 60, b: -5, c: -0.5)"),
        ("[+1, 1_000, 1e3, 2., 0x10, -0, 007, 1e-9, 0.1]", "[1, 1000, 1000, 2, 16, 0, 7, 1e-9, 0.1]"),
        ("#![enable(implicit_some)]\n(a: Some(Some(1)), b: None,)", "(a: 1, b: None)"),
        (
            "{a: true, \"b\": ( ), r#\"c\"#: Unit(), r: /* /* x */ */ (1,)}",
            "{\"a\": true, \"b\": (), \"c\": Unit(), \"r\": (1)}",
        ),
        (
            "(r: Below (0.3, x), b: Near(every: 5), \u{e9}t\u{e9}: 1)",
            "(r: Below(0.3, x), b: Near(every: 5), \u{e9}t\u{e9}: 1)",
        ),
        (
            "(a: \"it\u{2019}s \u{201c}fine\u{201d}, 50% // here\")",
            "(a: \"it\u{2019}s \u{201c}fine\u{201d}, 50% // here\")",
        ),
        ("// only a comment", "()"),
        ("", "()"),
    ] {
        assert_eq!(tree(written), meant);
    }
}

#[test]
fn a_token_in_a_string_points_back_through_escapes() {
    for literal in [
        r#""a + token""#,
        r#""\"\u{e9}\x41\xc3\xa9\\\n é token""#,
        r###"r##"a "\n" token"##"###,
        "\"a +\n   token\"",
        "\"a + \\\n      token\"",
    ] {
        let (node, sources) = read(format!("/* é */ {literal}")).unwrap();
        let NodeKind::Text(text) = node.kind else { panic!("{literal} is text") };
        let start = text.find("token").unwrap();
        assert_eq!(sources.slice(text.span_of(start..start + 5)), "token", "{literal}");
    }
}

#[test]
fn slips_in_numbers() {
    insta::assert_snapshot!(complaints(&[
        "(a: 1,5, b: 1..5, c: 50%)",
        "{\"a\": 1,000, \"b\": 1 000, \"c\": -12 %}",
        "(a: NaN, b: -inf, c: 1e999, d: 5ticks, e: 1.2.3)",
    ]));
}

#[test]
fn slips_in_text() {
    insta::assert_snapshot!(complaints(&[
        "{\u{201c}a\u{201d}: 1, 'bb': 2, \"c\u{201d}: \"d\"}",
        "(\n  a: \"open,\n  b: \"x\",\n)",
        "(a: \"C:\\mods\")",
        "(a: \"\\u{d800}\")",
        "(a: self.x + 1, b: 2 * 3, c: Close friend)",
    ]));
}

#[test]
fn slips_in_punctuation() {
    insta::assert_snapshot!(complaints(&[
        "(\n  a = 1;\n  # note\n  b: 2\n  c\u{ff1a} 3,,\n  at least: 4,\n  d 5,\n  e: ,\n)",
        "(a: (\"b\": 1, \"c\": 2), d: [\"e\": 1], f: Add(\"x\", amount: 1))",
        "values: { \"a\": 1 }",
        "(a: 1)\n(b: 2)",
        "(a: 1, b: 2, a: 3)",
    ]));
}

#[test]
fn slips_in_brackets() {
    insta::assert_snapshot!(complaints(&[
        "(\n  a: {\n    \"b\": (c: 1,\n  },\n)",
        "(\n  a: (\n    b: 1,\n  c: 2,\n)",
        "(a: 1))",
        "(a: 1) /* open",
        "(\n<<<<<<< HEAD\n)",
    ]));
}

#[test]
fn files_that_are_not_unicode_text() {
    let files: [&[u8]; 5] =
        [b"\x1b[1m(a: 1)", b"(label: \"caf\xe9\")", b"\xff\xfe(\0a", b"{\\rtf1 (a: 1)}", b"\x89PNG\0\0"];
    insta::assert_snapshot!(files.map(|bytes| read(bytes).unwrap_err().to_string()).join("\n\n"));
}

#[test]
fn long_lines_are_cut_and_control_characters_shown() {
    let items = "\"\u{e9}\u{1f332}\", ".repeat(20_000);
    insta::assert_snapshot!(complaints(&[&format!("[{items}5%, {items}]"), "(a: \"\x1b[2J\u{202e}\", b: \x07)"]));
}

#[test]
fn limits_are_named() {
    for (open, close) in [("[", "]"), ("Some(", ")"), ("(a:", ")"), ("{\"a\":", "}")] {
        let nested = |depth: usize| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        assert!(read(nested(48)).is_ok());
        assert_eq!(read(nested(100_000)).unwrap_err()[0].message(), "brackets nest deeper here than the limit of 48");
    }
    let spaces = " ".repeat(4 << 20);
    assert_eq!(read(format!("{spaces}()")).unwrap_err()[0].message(), "this file is over the size limit of 4 MiB");
    let refusal = |count: usize, text: &str| {
        said(Loader::new(Pack::from_files("big", (0..count).map(|number| (format!("{number}.ron"), text)))).load())
    };
    assert!(refusal(1001, "").contains("more rule files than the limit of 1000"));
    assert!(refusal(5, &spaces).contains("size limit of 16 MiB"));
    let dense = format!("(order: [{}])", "1,".repeat(1_000_000));
    assert!(refusal(1, &dense).contains("pass the limit of 1000000 names and values"));
    let flood = read(format!("[{}]", "1%,".repeat(5000))).unwrap_err();
    assert_eq!((flood.len(), flood[100].message()), (101, "4900 more are not shown: the limit is 100"));
}

#[test]
fn a_list_of_100_000_records_loads_with_its_places() {
    let records: String = (0..100_000).map(|number| format!("(name: \"c{number}\", at: ({number}, 0)),\n")).collect();
    let (list, sources) = read(format!("[\n{records}]")).unwrap();
    let last = list.items()[99_999].get("at").unwrap();
    assert_eq!(sources.locate(last.span).to_string(), "a.ron:100001:22");
}

#[test]
fn one_load_reports_independent_errors_but_not_their_echoes() {
    let broken = a_mod("broken", "", "(values: { \"bonus\": 5% })");
    let other = a_mod("other", "", r#"(value: {}, stats: { "gain": (terms: { "a": "bonus", "b": "stpe" }) })"#);
    let failure = load([broken, other]).unwrap_err();
    let messages: Vec<_> = failure.iter().map(|error| error.message()).collect();
    assert!(
        matches!(messages[..], [a, b, c] if a.contains("5%") && b.contains("`value`") && c.contains("stpe")),
        "{failure}"
    );
}

#[test]
fn mistaken_sections() {
    let files = ["(Tiers: {}, step: 3, name: \"x\")", "(steps: [], moods: [1])", "[1]"];
    insta::assert_snapshot!(said(modded(&files)));
}

const PIECES: [&str; 32] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\"",
    "\\",
    "\n",
    " ",
    "a",
    "r#",
    "b\"",
    "1",
    ".",
    "-",
    "e",
    "\u{2212}",
    "\u{201d}",
    "'",
    "/*",
    "//",
    "#![",
    "%",
    "=",
    "\u{1f332}",
    "Some(",
    "Delete",
    "Plus(1)",
    "\x1b",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_edit_is_read_or_explained(
        edits in prop::collection::vec((0..GAME.len(), 0..3_usize, prop::sample::select(&PIECES[..])), 1..4),
    ) {
        let mut text = GAME.to_owned();
        for (at, cut, piece) in edits {
            text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + cut), piece);
        }
        if let Ok((node, _)) = read(&text) {
            prop_assert!(read(node.to_string()).unwrap().0.same_as(&node));
        }
        let outcome = modded(&[&text]);
        prop_assert!(outcome.as_ref().err().is_none_or(|failure| failure.has_errors() && failure[0].location().is_some()));
        prop_assert!(!said(outcome).contains(|c: char| c.is_control() && c != '\n'));
    }
}
