//! Orders definitions by what they depend on. Nothing here recurses, so a chain may be of any length.

use crate::base::Span;
use crate::base::diagnostic::Report;
use crate::base::limits::MAX_DIAGNOSTICS;

pub(super) struct Sorted {
    /// Every node, after all that it depends on, but for the step that closes a cycle.
    pub order: Vec<usize>,
    /// Cycles that share no node. Each node depends on the next, and the last on the first.
    pub cycles: Vec<Vec<usize>>,
}

#[derive(Clone, Copy)]
enum Visited {
    New,
    /// On the path, at this position.
    Open(usize),
    Done,
}

pub(super) fn sort(needs: &[Vec<usize>]) -> Sorted {
    let mut sorted = Sorted { order: Vec::with_capacity(needs.len()), cycles: Vec::new() };
    let mut states = vec![Visited::New; needs.len()];
    for root in 0..needs.len() {
        if !matches!(states[root], Visited::New) {
            continue;
        }
        states[root] = Visited::Open(0);
        // Each step: the node, its next edge, and how much of the path up to it holds a reported cycle.
        let mut path = vec![(root, 0, 0)];
        while let Some(&(node, edge, reported)) = path.last() {
            let top = path.len() - 1;
            let Some(&next) = needs[node].get(edge) else {
                states[node] = Visited::Done;
                sorted.order.push(node);
                path.pop();
                continue;
            };
            path[top].1 += 1;
            match states[next] {
                Visited::New => {
                    states[next] = Visited::Open(path.len());
                    path.push((next, 0, reported));
                }
                Visited::Open(from) if from >= reported && sorted.cycles.len() <= MAX_DIAGNOSTICS => {
                    sorted.cycles.push(path[from..].iter().map(|step| step.0).collect());
                    path[from..].iter_mut().for_each(|step| step.2 = top + 1);
                }
                _ => {}
            }
        }
    }
    sorted
}

/// Reports a cycle of names. `verb` joins one to the next: "depends on".
pub(super) fn report_cycle(cycle: &[(&str, Span)], verb: &str, help: &str, report: &mut Report) {
    let Some(&(first, span)) = cycle.first() else { return };
    let error = report.error(span, format!("`{first}` {verb} itself"));
    for (at, (name, span)) in cycle.iter().enumerate().filter(|_| cycle.len() > 1) {
        let step = format!("`{name}` {verb} `{}`", cycle[(at + 1) % cycle.len()].0);
        if at == 0 {
            error.label(step)
        } else {
            error.also(*span, step)
        };
    }
    error.help(help);
}
