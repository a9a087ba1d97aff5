//! Which formulas read which: stats, the factors of moods, and the `standing` of scores.

use std::collections::{BTreeSet, VecDeque};

use super::graph;
use crate::base::Span;
use crate::base::diagnostic::Report;
use crate::ir::{Definitions, Expr, Formula, Info, Items, Op, Reading, Reads, Slot, SlotKind, Source};

/// Something that an expression can read, and that may read more in turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    Stat(usize),
    /// The factors of a mood.
    Mood(usize),
    /// The `standing` of a score.
    Standing(usize),
    /// The tiers and derived affixes that a path steps through.
    Path(usize),
    /// The factors of the moods that have a tag.
    TaggedMoods(usize),
    AnyMood,
    /// The factors of a memory. They are read each tick, and not when its worth is. Like the rest, they add nothing
    /// to the cost of a reader, and count only where a `standing` leads back to itself.
    Memory(usize),
    /// The memories of a score.
    MemoriesOf(usize),
    TaggedMemories(usize),
    AnyMemory,
    /// The `enter_if`s of a score with `standing`, which give a missing bond its tier. They never nest.
    Entry(usize),
}

/// A graph whose nodes are numbered from 0.
pub(super) struct Dependencies<'a> {
    defs: &'a Definitions,
    /// Ascending.
    nodes: Vec<Node>,
    /// What evaluating each node evaluates.
    needs: Vec<Vec<usize>>,
}

impl<'a> Dependencies<'a> {
    pub fn new(defs: &'a Definitions) -> Self {
        let each = |count: usize, node: fn(usize) -> Node| (0..count).map(node);
        let nodes = (each(defs.stats.len(), Node::Stat).chain(each(defs.moods.len(), Node::Mood)))
            .chain(each(defs.scores.len(), Node::Standing))
            .chain(each(defs.derived.len(), Node::Path))
            .chain(each(defs.tags.len(), Node::TaggedMoods))
            .chain([Node::AnyMood])
            .chain(each(defs.memories.len(), Node::Memory))
            .chain(each(defs.scores.len(), Node::MemoriesOf))
            .chain(each(defs.tags.len(), Node::TaggedMemories))
            .chain([Node::AnyMemory])
            .chain(each(defs.scores.len(), Node::Entry));
        let mut graph = Self { defs, nodes: nodes.collect(), needs: Vec::new() };
        graph.needs =
            (0..graph.nodes.len()).map(|at| graph.edges(at, false).into_iter().map(|it| it.0).collect()).collect();
        graph
    }

    fn number(&self, node: Node) -> Option<usize> {
        self.nodes.binary_search(&node).ok()
    }

    pub fn needs(&self, at: usize) -> &[usize] {
        &self.needs[at]
    }

    pub fn is_standing(&self, at: usize) -> bool {
        matches!(self.nodes[at], Node::Standing(_))
    }

    /// The formula that reading a node evaluates.
    pub fn formula(&self, at: usize) -> Option<(&'a Info, &'a Formula)> {
        let defs = self.defs;
        match self.nodes[at] {
            Node::Stat(stat) => Some((&defs.stats[stat].info, &defs.stats[stat].def.formula)),
            Node::Mood(mood) => Some((&defs.moods[mood].info, &defs.moods[mood].def.factors)),
            Node::Standing(score) => Some((&defs.scores[score].info, &defs.scores[score].def.standing)),
            _ => None,
        }
    }

    fn info(&self, at: usize) -> Option<&'a Info> {
        match self.nodes[at] {
            Node::Path(affix) => Some(&self.defs.derived[affix].info),
            Node::Memory(memory) => Some(&self.defs.memories[memory].info),
            Node::MemoriesOf(score) | Node::Entry(score) => Some(&self.defs.scores[score].info),
            _ => Some(self.formula(at)?.0),
        }
    }

    /// What evaluating this very piece of an expression evaluates. `in_memories` says that a loop over memories is open.
    pub fn callees(&self, expr: &Expr, in_memories: bool) -> impl Iterator<Item = usize> {
        self.read_by(expr, in_memories)
            .into_iter()
            .flatten()
            .filter(|node| !node.only_feeds_back())
            .filter_map(|node| self.number(node))
    }

    fn read_by(&self, expr: &Expr, in_memories: bool) -> [Option<Node>; 3] {
        let one = |node| [Some(node), None, None];
        match (&expr.op, expr.op.reads()) {
            (_, Reads::Stat(stat)) => one(Node::Stat(stat)),
            (Op::Read(_, slot, Reading::Value), _) => match slot.kind {
                SlotKind::Mood => one(Node::Mood(slot.index())),
                SlotKind::Tag => one(Node::TaggedMoods(slot.index())),
                SlotKind::BondTag => one(Node::TaggedMemories(slot.index())),
                _ => one(Node::Memory(slot.index())),
            },
            (Op::Read(_, slot, Reading::Plain | Reading::Reaches), _) => self.behind(*slot),
            (_, Reads::MoodValue(_)) => one(Node::AnyMood),
            (_, Reads::VisitedCopy { worth: true }) => one(if in_memories { Node::AnyMemory } else { Node::AnyMood }),
            (Op::Aggregate(aggregate), _) => match aggregate.source() {
                Some(Source::Related(_, step)) => self.behind(step.slot),
                _ => [None; 3],
            },
            _ => [None; 3],
        }
    }

    /// Lists what an expression and all inside it read, each with where.
    fn collect(&self, expr: &Expr, in_memories: bool, found: &mut Vec<(Node, Option<Span>)>) {
        found.extend(self.read_by(expr, in_memories).into_iter().flatten().map(|node| (node, Some(expr.span))));
        expr.op.children().for_each(|child| self.collect(child, in_memories || visits_memories(expr), found));
    }

    /// What a score, a tier or a derived affix follows from.
    fn behind(&self, slot: Slot) -> [Option<Node>; 3] {
        let score = match slot.kind {
            SlotKind::Derived => return [Some(Node::Path(slot.index())), None, None],
            SlotKind::Tier => self.defs.tiers.get(slot.index()).map(|tier| tier.def.score),
            _ => slot.index_if(SlotKind::Score),
        };
        let standing = self.defs.standing_score(slot);
        let entry = standing.filter(|_| slot.kind == SlotKind::Tier);
        [standing.map(Node::Standing), score.map(Node::MemoriesOf), entry.map(Node::Entry)]
    }

    /// What a node reads, each with where. With `feedback` that includes what it reads as of the last tick.
    fn edges(&self, at: usize, feedback: bool) -> Vec<(usize, Option<Span>)> {
        let defs = self.defs;
        let members = |tag: usize, kind| defs.tags[tag].def.members.iter().filter_map(move |slot| slot.index_if(kind));
        let memories = 0..defs.memories.len();
        let mut exprs: Vec<&Expr> = self.formula(at).into_iter().flat_map(|(_, formula)| formula.exprs()).collect();
        let listed: Vec<Node> = match self.nodes[at] {
            node if node.only_feeds_back() && !feedback => Vec::new(),
            Node::Stat(_) | Node::Mood(_) | Node::Standing(_) => Vec::new(),
            Node::Path(affix) => {
                defs.derived[affix].def.steps.iter().flat_map(|it| self.behind(it.slot)).flatten().collect()
            }
            Node::TaggedMoods(tag) => members(tag, SlotKind::Mood).map(Node::Mood).collect(),
            Node::AnyMood => (0..defs.moods.len()).map(Node::Mood).collect(),
            Node::Memory(memory) => {
                exprs.extend(defs.memories[memory].def.modifier.factors.exprs());
                Vec::new()
            }
            Node::Entry(score) => {
                exprs.extend(defs.tiers[defs.scores[score].def.tiers.clone()].iter().flat_map(|it| &it.def.enter_if));
                Vec::new()
            }
            Node::MemoriesOf(score) => {
                memories.filter(|it| defs.memories[*it].def.score == Some(score)).map(Node::Memory).collect()
            }
            Node::TaggedMemories(tag) => members(tag, SlotKind::Memory).map(Node::Memory).collect(),
            Node::AnyMemory => memories.map(Node::Memory).collect(),
        };
        let mut found: Vec<_> = listed.into_iter().map(|node| (node, None)).collect();
        for expr in exprs {
            self.collect(expr, false, &mut found);
        }
        found.retain(|(node, _)| feedback || !node.only_feeds_back());
        found.into_iter().filter_map(|(node, span)| Some((self.number(node)?, span))).collect()
    }

    /// Every node, after all that it evaluates. Reports those that lead back to themselves.
    pub fn order(&self, report: &mut Report) -> Vec<usize> {
        let sorted = graph::sort(&self.needs);
        sorted.cycles.iter().for_each(|cycle| self.report_cycle(cycle, report));
        sorted.order
    }

    /// Reports each `standing` that reads its own score through the factors of a memory, or an entry condition.
    pub fn refuse_feedback(&self, report: &mut Report) {
        let has_formula = |at: &usize| self.formula(*at).is_some_and(|(_, formula)| !formula.is_empty());
        let standings: Vec<usize> =
            (0..self.nodes.len()).filter(|at| self.is_standing(*at)).filter(has_formula).collect();
        if standings.is_empty() {
            return;
        }
        let reads = |at| self.edges(at, true).into_iter().map(|edge| edge.0).collect::<BTreeSet<_>>();
        let edges: Vec<_> = (0..self.nodes.len()).map(reads).collect();
        for start in standings {
            let mut came_from = vec![None; edges.len()];
            let mut pending = VecDeque::from([start]);
            while let Some(at) = pending.pop_front() {
                for &next in &edges[at] {
                    if came_from[next].is_none() {
                        came_from[next] = Some(at);
                        pending.push_back(next);
                    }
                }
            }
            let back = std::iter::successors(came_from[start], |at| came_from[*at].filter(|_| *at != start));
            let mut cycle: Vec<usize> = back.collect();
            if !cycle.is_empty() {
                cycle.reverse();
                return self.report_cycle(&cycle, report);
            }
        }
    }

    fn report_cycle(&self, cycle: &[usize], report: &mut Report) {
        let standing = cycle.iter().position(|at| self.is_standing(*at));
        let mut cycle = cycle.to_vec();
        cycle.rotate_left(standing.unwrap_or(0));
        let step = |(at, next): (&usize, &usize)| {
            let info = self.info(*at)?;
            let reading = self.edges(*at, true).into_iter().find(|edge| edge.0 == *next).and_then(|edge| edge.1);
            Some((&*info.name, reading.unwrap_or(info.span)))
        };
        let named: Vec<_> = cycle.iter().zip(cycle.iter().cycle().skip(1)).filter_map(step).collect();
        let help = if standing.is_some() {
            "a `standing` can't read its own score or tiers; read `stored(...)`, or an attribute that a rule sets"
        } else if cycle.iter().any(|at| matches!(self.nodes[*at], Node::Mood(_))) {
            "reading the value of a mood reads its `factors`; let those read an attribute that a rule stores"
        } else {
            "to use an earlier result, make one of them an attribute and store it with `Compute`"
        };
        graph::report_cycle(&named, "depends on", help, report);
    }
}

impl Node {
    fn only_feeds_back(self) -> bool {
        self > Self::AnyMood
    }
}

/// Whether it is a loop over the memories of a bond.
pub(super) fn visits_memories(expr: &Expr) -> bool {
    matches!(&expr.op, Op::Aggregate(it) if matches!(it.items, Items::Copies { owner, .. } if owner.is_bond()))
}
