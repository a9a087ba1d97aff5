//! Prints what `knobs` and `tune` found.

use kith_lab::compare::TopicTable;
use kith_lab::knobs::{KnobRow, KnobsReport};
use kith_lab::tune::TuneReport;

use super::comparison::{list, table};
use super::{Console, HEADING, PLAIN, width};

/// Without `--all`: the most rows of a table, and the most paths of numbers that had no effect.
const MAX_ROWS: usize = 15;
const MAX_IDLE: usize = 150;

pub fn print_knobs(report: &KnobsReport, lists_all: bool, console: &mut Console) {
    let [most_rows, most_idle] = if lists_all { [usize::MAX; 2] } else { [MAX_ROWS, MAX_IDLE] };
    console.wrapped(PLAIN, &report.setting);
    console.line("");
    console.wrapped(HEADING, &report.headline);

    let tables = [("Clear effects", &report.clear), ("Too small to tell", &report.unclear)];
    let headings = KnobsReport::COLUMNS.map(str::to_owned);
    let shown = tables.iter().flat_map(|(_, rows)| rows.iter().take(most_rows));
    let widths = column_widths(shown.map(|row| &row.cells).chain([&headings]));
    // The path is last, so that it is never cut.
    let line = |cells: &[String; 7], rest: &str| {
        let cells = cells.iter().zip(widths).map(|(cell, room)| " ".repeat(room + 2 - width(cell)) + cell);
        format!("{}  {rest}", cells.collect::<String>())
    };
    for (heading, rows) in tables.into_iter().filter(|(_, rows)| !rows.is_empty()) {
        console.line("");
        console.styled(&[(HEADING, &line(&headings, heading))]);
        for KnobRow { cells, path, remark, .. } in rows.iter().take(most_rows) {
            console.line(line(cells, &if remark.is_empty() { path.clone() } else { format!("{path} ({remark})") }));
        }
        more(rows.len(), most_rows).inspect(|more| console.line(format!("  {more}")));
    }
    if tables.iter().any(|(_, rows)| !rows.is_empty()) {
        console.line("");
        console.wrapped(PLAIN, &report.caveat);
    }
    let idle: Vec<_> = report.idle.iter().take(most_idle).cloned().chain(more(report.idle.len(), most_idle)).collect();
    list("No effect", (!idle.is_empty()).then(|| idle.join(", ")).into_iter(), console);
    list("Can't be moved either way", report.fixed.iter().cloned(), console);
}

pub fn print_tuning(report: &TuneReport, lists_all: bool, console: &mut Console) {
    console.wrapped(PLAIN, &report.setting);
    console.line("");
    console.wrapped(HEADING, &report.headline);
    report.lines.iter().flat_map(|line| &line.notes).for_each(|note| console.wrapped(PLAIN, note));

    let headings = report.columns.map(str::to_owned);
    let widths = column_widths(report.targets.iter().chain([&headings]));
    let line = |cells: &[String; 5]| {
        let cells = cells.iter().zip(widths).map(|(cell, room)| format!("  {cell}{}", " ".repeat(room - width(cell))));
        cells.collect::<String>().trim_end().to_owned()
    };
    console.line("");
    console.styled(&[(HEADING, &line(&headings))]);
    report.targets.iter().for_each(|cells| console.line(line(cells)));
    if let Some(confirmation) = &report.confirmation {
        console.line("");
        console.wrapped(PLAIN, confirmation);
    }
    if let Some(tables) = &report.side_effects {
        side_effects(tables, if lists_all { usize::MAX } else { MAX_ROWS }, console);
    }
    list("Take note", report.problems.iter().cloned(), console);
}

fn side_effects(tables: &[TopicTable], most: usize, console: &mut Console) {
    console.line("");
    console.styled(&[(HEADING, if tables.is_empty() { "No other measure clearly moves." } else { "What else moves" })]);
    let mut room = most;
    let first = tables.iter().map_while(|TopicTable { heading, lines }| {
        let lines: Vec<_> = lines.iter().take(room).cloned().collect();
        room -= lines.len();
        (!lines.is_empty()).then_some(TopicTable { heading, lines })
    });
    table(&first.collect::<Vec<_>>(), console);
    more(tables.iter().map(|table| table.lines.len()).sum(), most).inspect(|more| console.line(format!("  {more}")));
}

fn more(count: usize, shown: usize) -> Option<String> {
    (count > shown).then(|| format!("and {} more, which --all lists", count - shown))
}

fn column_widths<'a, const N: usize>(rows: impl Iterator<Item = &'a [String; N]>) -> [usize; N] {
    rows.fold([0; N], |widths, row| std::array::from_fn(|at| widths[at].max(width(&row[at]))))
}
