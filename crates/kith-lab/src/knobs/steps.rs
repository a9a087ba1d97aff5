//! How far each knob is moved.

use std::collections::HashMap;

use super::Knob;
use crate::round::tidy;

/// The size of one knob's step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    /// The distance that effects are stated for.
    pub size: f64,
    is_whole: bool,
}

/// A step of `share` of each knob's value. For a 0 that is a share of a typical number of its kind, or else 1.
pub(super) fn steps(knobs: &[Knob], share: f64) -> Vec<Step> {
    let mut kinds = HashMap::<String, Vec<f64>>::new();
    for knob in knobs.iter().filter(|knob| knob.value != 0.0) {
        kinds.entry(kind(&knob.path)).or_default().push(knob.value.abs());
    }
    kinds.values_mut().for_each(|sizes| sizes.sort_by(f64::total_cmp));
    // A 1 is more often a factor or a chance than a count.
    let of = |size: f64| Step { size: tidy(size * share), is_whole: size >= 2.0 && size.fract() == 0.0 };
    let step = |knob: &Knob| match kinds.get(&kind(&knob.path)) {
        _ if knob.value != 0.0 => of(knob.value.abs()),
        Some(sizes) => of(sizes[sizes.len() / 2]),
        None => Step { size: 1.0, is_whole: false },
    };
    knobs.iter().map(step).collect()
}

/// What the paths of numbers in the same unit have in common.
fn kind(path: &str) -> String {
    let keys: Vec<_> = path.split(['.', '[']).collect();
    match keys[..] {
        _ if path.contains('#') => path.split('#').next().unwrap_or(path).to_owned(),
        ["bands", name, ..] => format!("bands {name} {}", path.ends_with("[1]")),
        ["tables", name, ..] => format!("tables {name}"),
        ["moods" | "memories" | "events", _, field] | ["templates", _, "blanks", field, ..] => {
            format!("{} {field}", keys[0].replace("templates", "events"))
        }
        [ref owner @ .., "min" | "max" | "default"] => owner.join("."),
        _ => path.to_owned(),
    }
}

impl Step {
    /// The values to try on one side of `value`, each for when the rules refuse those before it. `sign` is 1 or -1.
    pub fn candidates(self, value: f64, sign: f64) -> Vec<f64> {
        let shorter =
            [1.0, 0.5, 0.25].map(|part| self.size * part).map(|it| if self.is_whole { it.ceil() } else { it });
        let whole = (value.fract() == 0.0).then_some(1.0);
        // A number that another is divided by, or into, may only take its own multiples.
        let twice_or_half = if value * sign > 0.0 { value.abs() } else { value.abs() / 2.0 };
        let mut values = Vec::new();
        for distance in shorter.into_iter().chain(whole).chain([twice_or_half]) {
            let moved = value + sign * distance;
            let moved = if moved.fract() == 0.0 { moved } else { tidy(moved) };
            let is_fraction_of_whole = self.is_whole && moved.fract() != 0.0;
            if moved.is_finite() && moved != value && !is_fraction_of_whole && !values.contains(&moved) {
                values.push(moved);
            }
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values to try above the first of these knobs.
    fn higher(knobs: &[(&str, f64)]) -> Vec<f64> {
        let knob = |&(path, value): &(&str, f64)| Knob { path: path.into(), value, location: None, is_default: false };
        let knobs: Vec<_> = knobs.iter().map(knob).collect();
        steps(&knobs, 0.2)[0].candidates(knobs[0].value, 1.0)
    }

    #[test]
    fn a_whole_number_stays_whole() {
        assert_eq!(higher(&[("values.a", 32.0)]), [39.0, 36.0, 34.0, 33.0, 64.0]);
        assert_eq!(higher(&[("values.a", -3.0)]), [-2.0]);
    }

    #[test]
    fn a_one_is_moved_by_a_fraction_first() {
        assert_eq!(higher(&[("values.a", 1.0)]), [1.2, 1.1, 1.05, 2.0]);
        assert_eq!(higher(&[("values.a", 0.3)])[0], 0.36);
    }

    #[test]
    fn a_zero_takes_its_step_from_numbers_of_its_kind() {
        assert_eq!(higher(&[("attributes.a.default", 0.0), ("attributes.a.max", 100.0)])[0], 20.0);
        assert_eq!(higher(&[("attributes.a.default", 0.0), ("attributes.a.max", 1.0)])[0], 0.2);
        assert_eq!(higher(&[("bands.b[0][1]", 0.0), ("bands.b[1][0]", 90.0), ("bands.b[1][1]", 0.5)])[0], 0.1);
        assert_eq!(higher(&[("templates.t.blanks.warmth", 0.0), ("events.e.warmth", -10.0)])[0], 2.0);
        assert_eq!(higher(&[("values.a", 0.0), ("values.b", 500.0)])[0], 1.0);
    }
}
