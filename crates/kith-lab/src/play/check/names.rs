//! Looks up the names that a scenario takes from the rules.

use kith::tooling::{Report, Span, Text, listing};
use kith::{Definition, Ruleset, Scope, Section};

use super::ScenarioChecker;
use crate::format::{counted, exact};
use crate::scenario::NumberRange;

/// The sections whose names a scenario can use.
const NOUNS: [(Section, &str); 11] = [
    (Section::Attributes, "attribute"),
    (Section::Scores, "score"),
    (Section::Stats, "stat"),
    (Section::Traits, "trait"),
    (Section::Activities, "activity"),
    (Section::Moods, "mood"),
    (Section::Tiers, "tier"),
    (Section::Affixes, "affix"),
    (Section::Memories, "memory"),
    (Section::Origins, "origin"),
    (Section::Events, "event"),
];

/// A kind of definition in words, such as "an attribute of a bond".
fn describe(noun: &str, scope: Option<Scope>) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    match scope {
        Some(Scope::Character) => format!("{article} {noun} of a character"),
        Some(Scope::Bond) => format!("{article} {noun} of a bond"),
        Some(_) => format!("{article} {noun} of the world"),
        None => format!("{article} {noun}"),
    }
}

/// Finds `name` in one of `sections`, or reports it. If `scope` is given, a definition must have that scope.
pub(super) fn find<'r>(
    rules: &'r Ruleset,
    name: &Text,
    sections: &[Section],
    scope: Option<Scope>,
    report: &mut Report,
) -> Option<Definition<'r>> {
    let fits = |definition: &Definition| scope.zip(definition.scope()).is_none_or(|(wanted, found)| wanted == found);
    let mut found = sections.iter().filter_map(|&section| rules.definition(section, name));
    if let Some(definition) = found.find(fits) {
        return Some(definition);
    }
    let nouns: Vec<_> = NOUNS.iter().filter(|(section, _)| sections.contains(section)).map(|(_, noun)| *noun).collect();
    let wanted = nouns.join(" or ");
    match NOUNS.iter().find_map(|(section, noun)| Some((rules.definition(*section, name)?.scope(), noun))) {
        Some((actual, noun)) => {
            report
                .error(name.span, format!("`{name}` is {}, not {}", describe(noun, actual), describe(&wanted, scope)));
        }
        None => {
            let known = sections.iter().flat_map(|&section| rules.definitions(section)).filter(fits);
            let error = report.error(name.span, format!("unknown {wanted} `{name}`"));
            error.label(format!("not in the rules of `{}`", rules.name()));
            error.suggest_or_list(name, known.map(|definition| definition.name().to_owned()));
        }
    }
    None
}

fn check_range(definition: &Definition, amount: NumberRange, report: &mut Report) {
    let Some(range) = definition.range() else { return };
    let bound = match (*range.start(), *range.end()) {
        (least, _) if amount.low < least => format!("at least {}, but this is {}", exact(least), exact(amount.low)),
        (_, most) if amount.high > most => format!("at most {}, but this is {}", exact(most), exact(amount.high)),
        _ => return,
    };
    report.error(amount.span, format!("`{}` must be {bound}", definition.name()));
}

impl ScenarioChecker<'_> {
    pub(super) fn definition(&mut self, name: &Text, sections: &[Section], scope: Option<Scope>) {
        find(&self.rules, name, sections, scope, &mut self.report);
    }

    /// Checks a number that can be written, and the value that it is set to.
    pub(super) fn settable(&mut self, name: &Text, value: Option<NumberRange>, scope: Scope) {
        let sections: &[_] =
            if scope == Scope::Bond { &[Section::Attributes, Section::Scores] } else { &[Section::Attributes] };
        if let Some((definition, value)) = find(&self.rules, name, sections, Some(scope), &mut self.report).zip(value) {
            check_range(&definition, value, &mut self.report);
        }
    }

    /// Checks the firing of an event. `size` is how many characters it is given and where, if that is known.
    pub(super) fn firing(
        &mut self,
        name: &Text,
        size: Option<(usize, Span)>,
        parameters: &[(&Text, Option<NumberRange>)],
    ) {
        let report = &mut self.report;
        let Some(event) = find(&self.rules, name, &[Section::Events], None, report) else { return };
        let participants = event.participants();
        let has_group = event.group().is_some();
        if let Some((size, span)) =
            size.filter(|&(size, _)| size < participants.len() || size > participants.len() && !has_group)
        {
            let at_least = if has_group { "at least " } else { "" };
            let takes = counted(participants.len() as u64, "character");
            let error = report.error(span, format!("`{name}` takes {at_least}{takes}, but this gives it {size}"));
            if !participants.is_empty() {
                error.help(format!("its participants: {}", listing(participants, "and")));
            }
        }
        let errors = report.error_count();
        for (given, amount) in parameters {
            match event.parameters().find(|parameter| parameter.name() == given.as_str()) {
                Some(parameter) => amount.iter().for_each(|&amount| check_range(&parameter, amount, report)),
                None => {
                    let known = event.parameters().map(|parameter| parameter.name().to_owned());
                    report
                        .error(given.span, format!("`{name}` has no parameter `{given}`"))
                        .suggest_or_list(given, known);
                }
            }
        }
        // A parameter that seems to be missing may be the one that was misspelt, so it is reported only alone.
        let is_missing = |parameter: &Definition| {
            parameter.default_value().is_none()
                && !parameters.iter().any(|(given, _)| given.as_str() == parameter.name())
        };
        if let Some(parameter) = event.parameters().find(is_missing).filter(|_| report.error_count() == errors) {
            let parameter = parameter.name();
            report
                .error(name.span, format!("`{name}` needs its parameter `{parameter}`"))
                .help(format!("add {{\"{parameter}\": ...}}"));
        }
    }
}
