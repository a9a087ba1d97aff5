//! The tree of a file with slips in it.

use kith::tooling::{Sources, recover};

use super::{analyse, check_all};

fn tree(text: &str) -> Option<String> {
    let mut sources = Sources::default();
    let file = sources.add("a.ron", "game", text);
    recover(&sources, file).map(|tree| tree.to_string())
}

#[test]
fn a_slip_costs_no_more_than_the_value_that_it_is_in() {
    let cases = [
        ("(a: {\"b\": [1, (c: 2", "(a: {\"b\": [1, (c: 2)]})"),
        ("(a: 1 b: 2,, c 3)", "(a: 1, b: 2, c: 3)"),
        ("(a = 1; b: “x”)", "(a: 1, b: \"x\")"),
        ("a: 1, b: 2", "(a: 1, b: 2)"),
        ("(a: (b: 1)), c: 2)", "(a: (b: 1), c: 2)"),
        ("(a: [1, 2), b: 3)", "(a: [1, 2], b: 3)"),
        ("(\n  a: (\n    b: 1,\n  c: 2,\n)", "(a: (b: 1), c: 2)"),
        ("(a: {\"b\": (c: 1, \"d\": (e: 2)})", "(a: {\"b\": (c: 1), \"d\": (e: 2)})"),
        ("(\n  a: \"open,\n  b: \"x\",\n)", "(a: \"open\", b: \"x\")"),
        ("(\n  a: F(\"min(x, y)),\n  b: \"x\",\n)", "(a: F(\"min(x, y)\"), b: \"x\")"),
        ("(a: 1) /* open", "(a: 1)"),
        // The empty word, which stands for a missing value, is written `r#`.
        ("(a: , b: 2)", "(a: r#, b: 2)"),
    ];
    check_all(cases, |(text, wanted)| {
        let found = tree(text);
        (found.as_deref() != Some(wanted)).then(|| format!("{text}\nwas read as {found:?}"))
    });
}

#[test]
fn a_broken_file_gets_only_the_errors_of_a_load() {
    let (analysis, file) = analyse("mod.ron", r#"(values: {"a": "nothing" "b": 2})"#);
    assert_eq!(analysis.tree(file).unwrap().get("values").unwrap().entries().len(), 2);
    let [error] = analysis.diagnostics() else { panic!("{analysis:?}") };
    assert_eq!(error.message(), "a comma is missing");
}

#[test]
fn long_runs_of_one_slip_leave_the_start_of_the_file_readable() {
    let runs = ["(", ")", "[}", "\"a\n", "r#\"", "/*", ",", ":", "a ", "'", "\\", "Some(", "-", "😀", "\0"];
    check_all(runs, |run| {
        let text = format!("(values: {{\"first\": 1, \"v\": {}", run.repeat(2000));
        let (analysis, file) = analyse("mod.ron", &text);
        analysis.completions(file, text.len());
        let first = analysis.tree(file).and_then(|tree| tree.get("values")?.get("first"));
        first.is_none().then(|| format!("a run of {run:?} loses the start"))
    });
}
