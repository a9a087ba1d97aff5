//! Draws the numbers and options that a scenario gives.

use kith::Argument;
use kith::tooling::Text;

use super::rng::KeyedRng;
use crate::scenario::Value;

/// A number or an option, drawn or computed.
#[derive(Clone)]
pub(super) enum Drawn {
    Number(f64),
    Option(String),
}

/// Draws a value. It gives `None` if the chances of the options leave room for that.
pub(super) fn draw(value: &Value, rng: KeyedRng) -> Option<Drawn> {
    match value {
        Value::Number(range) => Some(Drawn::Number(range.at(rng.fraction()))),
        Value::Options(options, _) => options.at(rng.fraction()).map(|option| Drawn::Option(option.to_string())),
    }
}

/// The parameters of a firing, as the engine takes them.
pub(super) fn arguments<'a>(parameters: &'a [(&Text, Drawn)]) -> Vec<(&'a str, Argument<'a>)> {
    let argument = |drawn: &'a Drawn| match drawn {
        Drawn::Number(number) => Argument::from(*number),
        Drawn::Option(option) => Argument::from(option),
    };
    parameters.iter().map(|(name, drawn)| (name.as_str(), argument(drawn))).collect()
}
