//! The bonds that a graph of one score could show, and how each kind is drawn.

use std::collections::HashMap;

use kith::{Character, Definition, Ruleset, Section, Society};
use kith_lab::Play;
use kith_lab::definitions::{all_bonds, label, visible};
use serde::Serialize;

/// Line colours, from the tier next to the starting one outwards. Blue against orange suits colour-blind readers.
const ABOVE: [&str; 4] = ["#3d9bd9", "#0067a8", "#0b2f55", "#9a55a8"];
const BELOW: [&str; 4] = ["#dd8e00", "#9c4a00", "#5c2e00", "#222222"];

/// How the bonds in one tier are drawn. Width tells tiers apart and dashes tell the direction, without any colour.
#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Stroke {
    pub label: String,
    color: &'static str,
    width: f64,
    pub is_dashed: bool,
}

impl Stroke {
    /// The stroke of a tier that lies `steps` above the one that bonds start in. `steps` is never 0.
    fn new(label: String, steps: isize) -> Self {
        let out = steps.unsigned_abs() - 1;
        let colors = if steps > 0 { ABOVE } else { BELOW };
        Self { label, color: colors[out % colors.len()], width: 2.0 + 1.25 * out.min(5) as f64, is_dashed: steps < 0 }
    }
}

/// One direction of a bond.
pub(super) struct GraphBond<'a> {
    /// The names of the owner and the other. Unlike ids, they are the same on both sides.
    pub ends: [&'a str; 2],
    pub value: f64,
    /// How far the score is from where it starts.
    pub strength: f64,
    /// An index into the strokes.
    pub stroke: usize,
}

/// The bonds of one play that have left the tier or value that bonds start with.
pub(super) struct GraphBonds<'a> {
    /// The stroke of each drawn tier, from the lowest to the highest.
    pub strokes: Vec<Stroke>,
    /// The bonds, the strongest first.
    pub bonds: Vec<GraphBond<'a>>,
    /// The label of the tier that bonds start in, which isn't drawn.
    pub ordinary: Option<String>,
}

impl<'a> GraphBonds<'a> {
    pub(super) fn of(play: &'a Play, score: &str) -> Self {
        let society = play.society();
        let rules = play.society().rules();
        let tiers: Vec<_> = rules.definitions(Section::Tiers).filter(|tier| tier.score() == Some(score)).collect();
        let start = rules.definition(Section::Scores, score).and_then(|score| score.default_value()).unwrap_or(0.0);
        let ordinary = starting_tier(rules, &tiers)
            .filter(|_| visible(rules, Section::Tiers, None).any(|tier| tier.score() == Some(score)));
        let mut strokes = Vec::new();
        let mut by_tier = HashMap::new();
        if let Some(ordinary) = ordinary {
            for (at, tier) in tiers.iter().enumerate().filter(|&(at, tier)| at != ordinary && !tier.is_hidden()) {
                by_tier.insert(tier.name(), strokes.len());
                strokes.push(Stroke::new(label(tier), at as isize - ordinary as isize));
            }
        }
        if by_tier.is_empty() {
            strokes = vec![Stroke::new(format!("below {start}"), -1), Stroke::new(format!("above {start}"), 1)];
        }
        let mut bonds: Vec<_> = all_bonds(society)
            .filter_map(|bond| {
                let (_, value) = bond.scores().find(|&(name, _)| name == score)?;
                let stroke = match by_tier.is_empty() {
                    true => (value != start).then_some(usize::from(value > start))?,
                    false => bond.tiers().find_map(|tier| by_tier.get(tier).copied())?,
                };
                let ends = [bond.owner(), bond.other()].map(|id| play.roster().name(id));
                Some(GraphBond { ends, value, strength: (value - start).abs(), stroke })
            })
            .collect();
        bonds.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        let ordinary = ordinary.map(|at| &tiers[at]).filter(|tier| !by_tier.is_empty() && !tier.is_hidden());
        Self { strokes, bonds, ordinary: ordinary.map(label) }
    }
}

/// The tier that bonds start in. It is read off a bond that doesn't exist, which reads as a new one would.
fn starting_tier(rules: &Ruleset, tiers: &[Definition]) -> Option<usize> {
    let mut society = Society::new(rules.clone(), 0);
    let pair = (society.spawn(Character::new("")).ok()?, society.spawn(Character::new("")).ok()?);
    tiers.iter().position(|tier| society.has(pair, tier.name()) == Ok(true))
}
