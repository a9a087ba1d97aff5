//! Prints a comparison to the terminal.

use kith::RuleChange;
use kith_lab::compare::{Findings, TopicTable};

use crate::output::{Console, HEADING, PLAIN, fit, width, wrap};

/// How many changes to the rules are listed without `--all`.
const MAX_CHANGES: usize = 20;
const HEADINGS: [&str; 4] = ["Before", "After", "Difference", "95% interval"];
/// The width that a title keeps, however wide the figures are.
const MIN_TITLE: usize = 24;

/// Prints the findings. Measures that don't clearly differ are only counted, unless `lists_all` is set.
pub fn print_findings(findings: &Findings, changes: &[RuleChange], lists_all: bool, console: &mut Console) {
    console.wrapped(PLAIN, &findings.setting);
    console.line("");
    console.wrapped(HEADING, &findings.headline);

    let most = if lists_all { usize::MAX } else { MAX_CHANGES };
    let rest = changes.len().checked_sub(most).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more"));
    list("Changed in the rules", changes.iter().take(most).map(RuleChange::to_string).chain(rest), console);

    table(&findings.clear, console);
    if !findings.clear.is_empty() {
        console.line("");
        console.wrapped(PLAIN, &findings.caveat);
    }
    if lists_all {
        for fold in &findings.folds {
            console.line("");
            console.styled(&[(HEADING, &format!("== {} ({})", fold.heading, fold.count))]);
            table(&fold.groups, console);
        }
    } else {
        let counts = findings.folds.iter().map(|fold| format!("{}: {}", fold.heading, fold.count));
        list("Other measures, which --all lists", counts, console);
    }
    let never_fired = findings.never_fired.iter().map(|list| format!("{}: {}", list.lead, list.names.join(", ")));
    let all_fired =
        findings.never_fired.is_empty().then(|| "None: every rule and event fired on some seed.".to_owned());
    list("Never fired", never_fired.chain(all_fired), console);
    list("In the scenario", findings.problems.iter().cloned(), console);
}

/// Prints a heading and its items, or nothing if there are no items.
pub(super) fn list(heading: &str, items: impl Iterator<Item = String>, console: &mut Console) {
    for (index, item) in items.enumerate() {
        if index == 0 {
            console.line("");
            console.styled(&[(HEADING, heading)]);
        }
        for (index, line) in wrap(&item, console.width() - 4).iter().enumerate() {
            console.line(format!("{}{line}", if index == 0 { "  " } else { "    " }));
        }
    }
}

/// Prints tables that share their column widths. A title that is too long for its column gets a line to itself.
pub(super) fn table(groups: &[TopicTable], console: &mut Console) {
    let lines = || groups.iter().flat_map(|group| &group.lines);
    let widths = [0, 1, 2, 3].map(|at| lines().map(|line| line.cells[at].len()).fold(HEADINGS[at].len(), usize::max));
    let room = console.width().saturating_sub(widths.iter().map(|width| width + 2).sum()).max(MIN_TITLE);
    let titles = lines().map(|line| width(&line.title) + 2).chain(groups.iter().map(|group| group.heading.len()));
    let room = titles.max().unwrap_or(0).min(room);
    let has_remarks = lines().any(|line| !line.cells[3].is_empty());
    let row = |console: &mut Console, style, title: &str, [before, after, difference, remark]: [&str; 4]| {
        let title = if width(title) > room {
            console.styled(&[(style, &fit(title, console.width()))]);
            ""
        } else {
            title
        };
        let [a, b, c, _] = widths;
        let padding = " ".repeat(room - width(title));
        let remark = if has_remarks { remark } else { "" };
        let text = format!("{title}{padding}  {before:>a$}  {after:>b$}  {difference:>c$}  {remark}");
        console.styled(&[(style, text.trim_end())]);
    };
    for group in groups {
        console.line("");
        row(console, HEADING, group.heading, HEADINGS);
        for line in &group.lines {
            row(console, PLAIN, &format!("  {}", line.title), line.cells.each_ref().map(String::as_str));
        }
    }
}
