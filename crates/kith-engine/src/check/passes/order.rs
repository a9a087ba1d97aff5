//! Settles the order in which rules run.

use std::collections::BTreeMap;

use super::{Declarations, Declared};
use crate::base::{CompletionKind, Offer};
use crate::check::body::read_call;
use crate::check::notes::{Meaning, note};
use crate::check::vocabulary::PLACES;
use crate::check::{Checker, graph};
use crate::ir::Section;
use crate::syntax::Text;

/// The position and the section of each rule, by name.
type Positions<'a> = BTreeMap<&'a str, (usize, Section)>;

/// Every rule, and every mood or memory with a `while`, in the order they run.
pub(super) fn resolve<'a>(checker: &mut Checker, declarations: &'a Declarations) -> Vec<&'a Declared<'a>> {
    let modifiers = declarations.of(Section::Moods).iter().chain(declarations.of(Section::Memories));
    let held = modifiers.filter(|modifier| modifier.body.get("while").is_some());
    let rules: Vec<&Declared> = declarations.of(Section::Rules).iter().chain(held).collect();
    let mut positions = Positions::new();
    for (at, rule) in rules.iter().enumerate() {
        if let Some(first) = positions.insert(&rule.info.name, (at, rule.symbol.kind)).map(|(first, _)| rules[first]) {
            checker
                .report
                .error(rule.info.span, format!("{} needs its name for the rule that holds it", rule.title()))
                .also(first.info.span, format!("{} has that name already", first.title()))
                .help("`while` makes a rule of the same name; rename one of the two");
        }
    }

    let mut listed_at = vec![None; rules.len()];
    let order = declarations.merged.root.get("order").and_then(|node| node.list(&mut checker.report));
    for (rank, node) in order.unwrap_or_default().iter().enumerate() {
        let Some(name) = node.text(&mut checker.report) else { continue };
        let Some(at) = find(checker, &positions, name, false) else { continue };
        if let Some((_, first)) = listed_at[at].replace((rank, node.span)) {
            let error =
                checker.report.error(node.span, format!("`{name}` stands twice in `order`")).also(first, "first here");
            error.help("to move a rule, give it `place: Before(\"...\")` or `place: After(\"...\")`");
        }
    }
    let mut list: Vec<usize> = (0..rules.len()).collect();
    list.sort_by_key(|at| listed_at[*at].map_or(usize::MAX, |(rank, _)| rank));

    let mut places: Vec<_> = rules.iter().map(|rule| place(checker, &positions, rule)).collect();
    let needs: Vec<Vec<usize>> = places.iter().map(|place| place.iter().map(|(target, _)| *target).collect()).collect();
    for cycle in graph::sort(&needs).cycles {
        let named: Vec<_> = cycle.iter().map(|at| rules[*at].named_at("place")).collect();
        graph::report_cycle(&named, "is placed next to", "take out one `place`", &mut checker.report);
        cycle.into_iter().for_each(|at| places[at] = None);
    }
    hang(&list, &places).into_iter().map(|at| rules[at]).collect()
}

/// The rule that this one hangs on, and whether it goes after that.
fn place(checker: &mut Checker, positions: &Positions, rule: &Declared) -> Option<(usize, bool)> {
    let node = rule.body.get("place").filter(|_| rule.symbol.kind == Section::Rules)?;
    let (side, call) = read_call(node, "place", &PLACES, &mut checker.report)?;
    let target = call.require("rule", &mut checker.report)?.text(&mut checker.report)?;
    Some((find(checker, positions, target, true)?, side == "After"))
}

fn find(checker: &mut Checker, positions: &Positions, name: &Text, is_target: bool) -> Option<usize> {
    if let Some(&(at, section)) = positions.get(name.as_str()) {
        note(&mut checker.notes, name.into(), || Meaning::Definition(section));
        return Some(at);
    }
    let Checker { names, report, .. } = checker;
    let offer = |rule: &&str| {
        Offer::name(rule, CompletionKind::Definition, "rule", names.anywhere(rule).map(|it| it.2).unwrap_or_default())
    };
    report.offer(name, || positions.keys().map(offer));
    // A mod may also have taken the `while` off a mood or memory.
    let is_gone = [Section::Rules, Section::Moods, Section::Memories].into_iter().any(|kind| {
        let section = kind.spec();
        names.deleted.contains_key(&(section.name.to_owned(), name.as_str().to_owned()))
            || names.get(section.namespace, name).is_some_and(|symbol| symbol.kind == kind)
    });
    if !is_gone {
        report.error(name.span, format!("unknown rule `{name}`")).suggest_or_list(name, positions.keys());
    } else if is_target {
        let warning =
            report.warning(name.span, format!("there is no rule `{name}` any more, so this `place` does nothing"));
        warning.help("place the rule next to another, or take `place` out");
    }
    None
}

/// Moves each placed rule next to its target. Those on the same side of one target keep their order in `list`.
fn hang(list: &[usize], places: &[Option<(usize, bool)>]) -> Vec<usize> {
    let mut hung = vec![[Vec::new(), Vec::new()]; places.len()];
    // Each with whether what hangs on it has been laid out.
    let mut pending = Vec::new();
    for &at in list.iter().rev() {
        match places[at] {
            Some((target, is_after)) => hung[target][usize::from(is_after)].push((at, false)),
            None => pending.push((at, false)),
        }
    }
    let mut order = Vec::with_capacity(list.len());
    while let Some((at, is_ready)) = pending.pop() {
        if is_ready {
            order.push(at);
        } else {
            let [before, after] = std::mem::take(&mut hung[at]);
            pending.extend(after.into_iter().chain([(at, true)]).chain(before));
        }
    }
    order
}
