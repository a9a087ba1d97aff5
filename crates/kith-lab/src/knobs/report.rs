//! A ranking in words and figures, for the terminal and the page. Its texts may hold any character.

use serde::Serialize;

use super::{Change, RankedKnob, Ranking, Verdict};
use crate::experiment::Experiment;
use crate::format::{counted, exact, percent, significant};

#[derive(Serialize)]
pub struct KnobsReport {
    pub setting: String,
    pub headline: String,
    pub clear: Vec<KnobRow>,
    pub unclear: Vec<KnobRow>,
    /// How to read the figures.
    pub caveat: String,
    /// The paths of the numbers that had no effect.
    pub idle: Vec<String>,
    /// The paths of the numbers that can't be moved, each with why not.
    pub fixed: Vec<String>,
}

#[derive(Serialize)]
pub struct KnobRow {
    pub path: String,
    /// The file and line.
    pub place: String,
    /// One for each of [`KnobsReport::COLUMNS`].
    pub cells: [String; 7],
    pub remark: String,
    pub effect: f64,
    pub margin: f64,
}

impl KnobsReport {
    pub const COLUMNS: [&str; 7] = ["Effect", "95%", "Now", "Lower", "gives", "Higher", "gives"];

    pub fn of(ranking: &Ranking, experiment: &Experiment) -> Self {
        let with = |verdict| ranking.knobs.iter().filter(move |ranked| ranked.verdict == verdict);
        let [clear, unclear] =
            [Verdict::Clear, Verdict::Unclear].map(|it| with(it).map(|it| row(it, ranking)).collect());
        let fixed = ranking.fixed.iter().map(|(knob, refusal)| format!("{}: {}", knob.path, refusal.reason()));
        Self {
            setting: experiment.setting(&ranking.seeds),
            headline: headline(
                ranking,
                [Verdict::Clear, Verdict::Unclear, Verdict::NoEffect].map(|it| with(it).count()),
            ),
            clear,
            unclear,
            caveat: caveat(ranking),
            idle: with(Verdict::NoEffect).map(|ranked| ranked.knob.path.clone()).collect(),
            fixed: fixed.collect(),
        }
    }
}

fn headline(ranking: &Ranking, [clear, unclear, idle]: [usize; 3]) -> String {
    let Ranking { measure, baseline, .. } = ranking;
    let now = format!("`{measure}` is {}.", baseline.in_words(ranking.never.is_some()));
    let all = counted((clear + unclear + idle) as u64, "number");
    match (clear + unclear, idle) {
        (0, 0) => format!("{now} The rules have no number that can be moved."),
        (0, _) => format!("{now} No effect from {all}. A larger --step may show one."),
        _ => format!(
            "{now} Of {all}, the effect is clear for {clear}, too small to tell for {unclear}, and none for {idle}."
        ),
    }
}

fn caveat(ranking: &Ranking) -> String {
    let step = percent(ranking.options.step);
    let mut text = format!(
        "Effect is the change in `{}` for a step up of {step}, going by the stronger of a number's two moves. A \
         longer move is scaled down to that.",
        ranking.measure
    );
    let has_never = ranking.baseline.count < ranking.baseline.seeds
        || ranking.knobs.iter().flat_map(|ranked| ranked.moves.iter().flatten()).any(|(_, change)| change.unpaired > 0);
    if let Some(never) = ranking.never.filter(|_| has_never) {
        text += &format!(" Never counts as {}, the end of the play, so such a change is a lower bound.", exact(never));
    }
    if ranking.seeds.len() == 1 {
        text += " One seed can't tell an effect from luck.";
    }
    text
}

fn signed(number: Option<f64>) -> String {
    number.map_or("?".to_owned(), |it| format!("{}{}", if it > 0.0 { "+" } else { "" }, significant(it)))
}

fn row(ranked: &RankedKnob, ranking: &Ranking) -> KnobRow {
    let RankedKnob { knob, change, .. } = ranked;
    let gives = |change: Change| signed(change.mean.or((change.moved == 0).then_some(0.0)));
    let [[lower, lower_gives], [higher, higher_gives]] =
        ranked.moves.map(|side| side.map_or(["refused".into(), String::new()], |(to, it)| [exact(to), gives(it)]));
    let margin = ranked.margin.map(|margin| format!("±{}", significant(margin))).unwrap_or_default();
    let of_seeds = |count: usize| format!("on {count} of {}", counted(change.seeds as u64, "seed"));
    let remarks = [
        knob.is_default.then(|| "unwritten".to_owned()),
        match change.unpaired {
            0 if 2 * change.moved < change.seeds => Some(of_seeds(change.moved)),
            0 => (change.seeds < ranking.seeds.len()).then(|| counted(change.seeds as u64, "seed")),
            count if ranking.never.is_some() => Some(format!("decides if it happens {}", of_seeds(count))),
            count => Some(format!("decides if there is a value {}", of_seeds(count))),
        },
    ];
    KnobRow {
        path: knob.path.clone(),
        place: knob.location.as_ref().map(|it| format!("{}:{}", it.file, it.line)).unwrap_or_default(),
        cells: [signed(ranked.effect), margin, exact(knob.value), lower, lower_gives, higher, higher_gives],
        remark: remarks.into_iter().flatten().collect::<Vec<_>>().join(", "),
        effect: ranked.effect.unwrap_or(0.0),
        margin: ranked.margin.unwrap_or(0.0),
    }
}
