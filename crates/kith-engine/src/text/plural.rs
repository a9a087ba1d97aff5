//! Plural forms, by the rules of Unicode's CLDR.

/// The plural form of a number as it is written, such as `few`. An unknown language has English forms.
#[cfg(feature = "translations")]
pub(super) fn form(tag: &str, digits: &str, is_ordinal: bool) -> &'static str {
    use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
    use unic_langid::LanguageIdentifier;

    let kind = if is_ordinal { PluralRuleType::ORDINAL } else { PluralRuleType::CARDINAL };
    let rules_of = |tag: &str| PluralRules::create(tag.parse::<LanguageIdentifier>().ok()?, kind).ok();
    match super::tag::fallbacks(tag).chain(["en"]).find_map(rules_of).map(|rules| rules.select(digits)) {
        Some(Ok(PluralCategory::ZERO)) => "zero",
        Some(Ok(PluralCategory::ONE)) => "one",
        Some(Ok(PluralCategory::TWO)) => "two",
        Some(Ok(PluralCategory::FEW)) => "few",
        Some(Ok(PluralCategory::MANY)) => "many",
        _ => "other",
    }
}

/// Without translations there is only English.
#[cfg(not(feature = "translations"))]
pub(super) fn form(_: &str, digits: &str, _: bool) -> &'static str {
    if digits == "1" { "one" } else { "other" }
}
