//! The relationship graph at the end of play: a drawing for each score and side, with characters in the same seats.

use std::collections::{HashMap, HashSet};
use std::f64::consts::TAU;

use kith::{CharacterId, Definition, Presence, Section};
use kith_lab::Play;
use kith_lab::definitions::{is_present_character, label, visible};
use kith_lab::format::rounded;
use serde::Serialize;

use super::bonds::{GraphBond, GraphBonds, Stroke};
use super::layout;
use crate::output::{fit, width};

/// The circle's radius, in the units of the template's `viewBox`.
const RADIUS: f64 = 185.0;
/// The most lines in one drawing. More would hide each other.
const MAX_EDGES: usize = 120;
/// The most lines that are shaded. More shading would hide them.
const MAX_MARKED: usize = 15;
/// How many columns of a name fit outside the circle.
const MAX_NAME: usize = 14;
/// The width of one column of a name, on average.
const COLUMN: usize = 8;

#[derive(Serialize)]
pub(super) struct Graph {
    score: String,
    seed: String,
    /// The distance from the centre to the end of the longest name.
    reach: usize,
    drawings: Vec<Drawing>,
}

#[derive(Serialize)]
struct Drawing {
    nodes: Vec<GraphNode>,
    /// The lines, the weakest first, so that the strongest lie on top.
    edges: Vec<Edge>,
    strokes: Vec<Stroke>,
    /// Sentences that say what the drawing leaves out.
    notes: Vec<String>,
}

#[derive(Serialize)]
struct GraphNode {
    name: String,
    short_name: String,
    /// The angle of the character's seat, clockwise from the right.
    degrees: String,
    is_on_left: bool,
    is_gone: bool,
}

#[derive(Serialize)]
struct Edge {
    path: String,
    stroke: usize,
    /// Whether the bond holds in one direction only.
    has_arrow: bool,
    /// Whether the line is shaded as one that the other side lacks.
    is_marked: bool,
    description: String,
}

impl Graph {
    pub(super) fn all_of(endings: &[&Play]) -> Vec<Self> {
        let mut known = HashSet::new();
        let scores = endings.iter().flat_map(|play| visible(play.society().rules(), Section::Scores, None));
        scores.filter(|score| known.insert(score.name())).map(|score| Self::of(endings, &score)).collect()
    }

    fn of(endings: &[&Play], score: &Definition) -> Self {
        let sides: Vec<_> = endings.iter().map(|play| GraphBonds::of(play, score.name())).collect();
        let mut known = HashSet::new();
        let everyone: Vec<_> =
            endings.iter().flat_map(|play| seatable(play)).filter(|&name| known.insert(name)).collect();
        let mut all: Vec<_> = sides.iter().flat_map(|side| &side.bonds).collect();
        all.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        let chosen = layout::choose(&everyone, &all);
        // In a small group, dislike is best seen across the circle. In a crowd, long lines only tangle.
        let is_crowd = chosen.len() < everyone.len();
        let attractions = sides
            .iter()
            .flat_map(|side| side.bonds.iter().filter(|bond| is_crowd || !side.strokes[bond.stroke].is_dashed));
        let seats = layout::seat(&chosen, attractions.map(|bond| bond.ends));
        let circle = Circle { seats: &seats, index: seats.iter().copied().zip(0..).collect() };
        let draw = |(at, play): (usize, &&Play)| {
            let mut drawing = circle.draw(play, &sides[at], sides.get(1 - at));
            if is_crowd {
                let note = format!("The {} of {} characters around the strongest bonds.", seats.len(), everyone.len());
                drawing.notes.insert(0, note);
            }
            drawing
        };
        let seed = endings[0].society().seed().to_string();
        let columns = seats.iter().map(|name| width(name)).max().unwrap_or(0).min(MAX_NAME);
        let reach = RADIUS as usize + 20 + columns * COLUMN;
        Self { score: label(score), seed, reach, drawings: endings.iter().enumerate().map(draw).collect() }
    }
}

/// The names of those who may get a seat. The retired are left out, as they may far outnumber the rest.
fn seatable(play: &Play) -> impl Iterator<Item = &str> {
    let society = play.society();
    let is_seatable =
        move |&id: &CharacterId| society.presence(id) != Ok(Presence::Retired) && !play.roster().is_entity(id, society);
    play.roster().ids().filter(is_seatable).map(|id| play.roster().name(id))
}

struct Circle<'a> {
    seats: &'a [&'a str],
    index: HashMap<&'a str, usize>,
}

impl Circle<'_> {
    fn draw(&self, play: &Play, side: &GraphBonds, other_side: Option<&GraphBonds>) -> Drawing {
        let bonds = self.seated(side);
        let others = other_side.map(|side| (side, self.seated(side)));
        let mut edges = Vec::new();
        for bond in &side.bonds {
            let Some([from, to]) = self.seats_of(bond) else { continue };
            let back = bonds.get(&[to, from]).filter(|back| back.stroke == bond.stroke);
            if back.is_some() && from > to {
                continue;
            }
            let tier = &side.strokes[bond.stroke].label;
            let [owner, other] = bond.ends;
            let is_matched = |seats: [usize; 2]| {
                others.as_ref().is_some_and(|(side, bonds)| {
                    bonds.get(&seats).is_some_and(|bond| side.strokes[bond.stroke].label == *tier)
                })
            };
            let description = match back {
                Some(back) if back.value == bond.value => {
                    format!("{owner} and {other}: {tier}, {}", rounded(bond.value))
                }
                Some(back) => {
                    format!("{owner} and {other}: {tier}, {} and {}", rounded(bond.value), rounded(back.value))
                }
                None => format!("{owner} to {other}: {tier}, {}", rounded(bond.value)),
            };
            edges.push(Edge {
                path: self.path(from, to, back.is_none()),
                stroke: bond.stroke,
                has_arrow: back.is_none(),
                is_marked: others.is_some() && !(is_matched([from, to]) && is_matched([to, from]) == back.is_some()),
                description,
            });
        }
        let mut notes = Vec::new();
        if edges.len() > MAX_EDGES {
            notes.push(format!("The {MAX_EDGES} strongest of {} lines.", edges.len()));
            edges.truncate(MAX_EDGES);
        }
        let differing = edges.iter().filter(|edge| edge.is_marked).count();
        if differing > MAX_MARKED {
            notes.push(format!("{differing} of {} lines are not on the other side.", edges.len()));
            edges.iter_mut().for_each(|edge| edge.is_marked = false);
        } else if differing > 0 {
            notes.push("Shaded lines are not on the other side.".to_owned());
        }
        notes.extend(side.ordinary.iter().map(|tier| format!("Not drawn: {tier}.")));
        edges.reverse();
        Drawing {
            nodes: (0..self.seats.len()).map(|seat| self.node(seat, play)).collect(),
            edges,
            strokes: side.strokes.clone(),
            notes,
        }
    }

    fn seats_of(&self, bond: &GraphBond) -> Option<[usize; 2]> {
        Some([*self.index.get(bond.ends[0])?, *self.index.get(bond.ends[1])?])
    }

    fn seated<'t>(&self, side: &'t GraphBonds<'t>) -> HashMap<[usize; 2], &'t GraphBond<'t>> {
        side.bonds.iter().filter_map(|bond| Some((self.seats_of(bond)?, bond))).collect()
    }

    /// A seat's angle in turns, clockwise from the right. The first seat is on the left, where a name reads best.
    fn turn(&self, seat: usize) -> f64 {
        (0.5 + seat as f64 / self.seats.len() as f64).fract()
    }

    fn node(&self, seat: usize, play: &Play) -> GraphNode {
        let name = self.seats[seat];
        let turn = self.turn(seat);
        GraphNode {
            name: name.to_owned(),
            short_name: fit(name, MAX_NAME),
            degrees: format!("{:.1}", turn * 360.0),
            is_on_left: turn > 0.25 && turn < 0.75,
            is_gone: !play.roster().id(name).is_some_and(|id| is_present_character(play.society(), id)),
        }
    }

    /// A curve that bends towards the centre, the more so the further apart its ends are.
    fn path(&self, from: usize, to: usize, is_one_way: bool) -> String {
        // Lines stop short of the dots, which leaves the arrows in view.
        let [(x1, y1), (x2, y2)] = [from, to].map(|seat| {
            let (sin, cos) = (self.turn(seat) * TAU).sin_cos();
            (cos * (RADIUS - 7.0), sin * (RADIUS - 7.0))
        });
        let reach = (x2 - x1).hypot(y2 - y1) / (2.0 * RADIUS);
        let pull = (0.85 - reach * 0.75) / 2.0;
        // The two directions of a bond part ways, where they are in different tiers.
        let aside = if is_one_way { 0.06 } else { 0.0 };
        let x = (x1 + x2) * pull + (y2 - y1) * aside;
        let y = (y1 + y2) * pull - (x2 - x1) * aside;
        let [x1, y1, x, y, x2, y2] = [x1, y1, x, y, x2, y2].map(|unit| unit.round() as i32);
        format!("M{x1} {y1}Q{x} {y} {x2} {y2}")
    }
}
