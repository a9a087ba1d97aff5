//! Looks up the names that a scenario takes from the rules.

use kith::tooling::{Report, Span, Text, has_default, listing};
use kith::{Definition, Ruleset, Scope, Section};

use super::ScenarioChecker;
use super::subjects::{Kind, kind_in_words, scope_of};
use crate::format::{counted, exact};
use crate::scenario::{NO_OPTION, NumberRange, Value};

/// The sections whose names a scenario can use.
const NOUNS: [(Section, &str); 13] = [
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
    (Section::Tags, "tag"),
    (Section::Entities, "kind of entity"),
];

/// A kind of definition in words, such as "an attribute of a bond".
fn describe(noun: &str, scope: Option<Scope>) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    match scope {
        Some(Scope::Character) => format!("{article} {noun} of a character"),
        Some(Scope::Entity) => format!("{article} {noun} of an entity"),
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
    let is_wanted =
        |section| sections.contains(&section) && (section != Section::Tags || rules.definitions(section).count() > 0);
    let nouns: Vec<_> = NOUNS.iter().filter(|(section, _)| is_wanted(*section)).map(|(_, noun)| *noun).collect();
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

/// Checks that a value is a number in the definition's range, or options of its category.
fn check_value(definition: &Definition, value: &Value, report: &mut Report) {
    let name = definition.name();
    let known = || definition.options().map(|option| option.name().to_owned());
    match (value, definition.category()) {
        (Value::Number(range), None) => check_range(definition, *range, report),
        (Value::Number(range), Some(category)) => {
            let error = report.error(range.span, format!("`{name}` takes an option of `{category}`, not a number"));
            known().take(1).for_each(|option| _ = error.help(format!("write its name, such as \"{option}\"")));
        }
        (Value::Options(_, span), None) => {
            let error = report.error(*span, format!("`{name}` takes a number, not an option"));
            error.help("a random number is written Between(0, 1)");
        }
        (Value::Options(draw, _), Some(category)) => {
            let is_known = |said: &str| said == NO_OPTION || definition.options().any(|option| option.name() == said);
            for said in draw.names().filter(|said| !is_known(said)) {
                report.error(said.span, format!("`{category}` has no option `{said}`")).suggest_or_list(said, known());
            }
        }
    }
}

impl ScenarioChecker<'_> {
    pub(super) fn definition(&mut self, name: &Text, sections: &[Section], scope: Option<Scope>) {
        find(&self.rules, name, sections, scope, &mut self.report);
    }

    /// Checks an attribute or score of a subject whose ends are of these kinds. Without a value, it is added to.
    pub(super) fn settable(&mut self, name: &Text, value: Option<&Value>, kinds: &[Kind]) {
        let scope = scope_of(kinds);
        let sections: &[_] =
            if scope == Scope::Bond { &[Section::Attributes, Section::Scores] } else { &[Section::Attributes] };
        let Some(definition) = find(&self.rules, name, sections, Some(scope), &mut self.report) else { return };
        match (kinds, value) {
            ([kind], _) if kind.as_deref() != definition.entity() => {
                let [owner, given] = [definition.entity(), kind.as_deref()].map(kind_in_words);
                self.report.error(name.span, format!("`{name}` belongs to {owner}, not to {given}"));
            }
            (_, Some(value)) => check_value(&definition, value, &mut self.report),
            (_, None) if definition.category().is_some() => {
                let error = self.report.error(name.span, format!("`{name}` holds an option, which can't be added to"));
                error.help("use `Set`");
            }
            (_, None) => {}
        }
    }

    /// Checks the firing of an event. `size` is how many characters it is given and where, if that is known.
    pub(super) fn firing(&mut self, name: &Text, size: Option<(usize, Span)>, parameters: &[(&Text, Option<Value>)]) {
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
        for (given, value) in parameters {
            match event.parameters().find(|parameter| parameter.name() == given.as_str()) {
                Some(parameter) => value.iter().for_each(|value| check_value(&parameter, value, report)),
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
            let may_be_left_out =
                |value: &Option<Value>| matches!(value, Some(Value::Options(draw, _)) if !draw.is_certain());
            !has_default(parameter)
                && !parameters
                    .iter()
                    .any(|(given, value)| given.as_str() == parameter.name() && !may_be_left_out(value))
        };
        if let Some(parameter) = event.parameters().find(is_missing).filter(|_| report.error_count() == errors) {
            let parameter = parameter.name();
            let help = match parameters.iter().any(|(given, _)| given.as_str() == parameter) {
                true => "it has no default, so the chances of its options must add up to 1".to_owned(),
                false => format!("add {{\"{parameter}\": ...}}"),
            };
            report.error(name.span, format!("`{name}` needs its parameter `{parameter}`")).help(help);
        }
    }
}
