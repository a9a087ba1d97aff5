//! What the rules say of their categories, tags, relations and entities.

use kith::{Definition, Scope, Section};

use super::modded;

fn names<'a>(list: impl Iterator<Item = Definition<'a>>) -> Vec<&'a str> {
    list.map(|it| it.name()).collect()
}

#[test]
fn each_section_lists_its_definitions() {
    let rules = modded("()");
    assert_eq!(names(rules.definitions(Section::Categories)), ["faith", "item"]);
    assert_eq!(names(rules.definitions(Section::Tables)), ["taste"]);
    assert_eq!(names(rules.definitions(Section::Tags)), ["thought", "debt"]);
    assert_eq!(names(rules.definitions(Section::Entities)), ["house", "guild"]);
    assert_eq!(names(rules.definitions(Section::Affixes).filter(Definition::is_derived)), ["child", "sibling"]);
    assert_eq!(names(rules.definitions(Section::Events).filter(|it| !it.is_offered())), ["thank"]);
    assert_eq!(names(rules.definitions(Section::Events).filter(Definition::takes_absent)), ["mourn"]);
}

#[test]
fn what_has_a_category_has_options_and_no_range() {
    let rules = modded("()");
    let faith = rules.definition(Section::Attributes, "faith").unwrap();
    assert_eq!((faith.category(), faith.default_option()), (Some("faith"), Some("sun")));
    assert_eq!((faith.range(), faith.default_value()), (None, None));
    assert_eq!(faith.options().map(|it| it.label()).collect::<Vec<_>>(), ["the Sun", "the Moon"]);
    let gift = rules.definition(Section::Events, "gift").unwrap();
    let options: Vec<_> = gift.parameters().map(|it| names(it.options())).collect();
    assert_eq!(options, [names(rules.definition(Section::Categories, "item").unwrap().options()), vec![]]);
    assert_eq!(gift.story(&["Ada", "Ben"]).unwrap(), "Ada gives Ben 1 of item.");
}

#[test]
fn owners_ends_and_tags_are_named() {
    let rules = modded("()");
    let find = |section, name| rules.definition(section, name).unwrap();
    for of_house in [find(Section::Attributes, "renown"), find(Section::Stats, "size")] {
        assert_eq!((of_house.scope(), of_house.entity()), (Some(Scope::Entity), Some("house")));
    }
    assert_eq!(find(Section::Attributes, "age").entity(), None);
    assert_eq!(find(Section::Affixes, "member").ends(), Some([None, Some("house")]));
    assert!(find(Section::Events, "join").participant_entities().eq([None, Some("house")]));
    assert!(
        find(Section::Moods, "slighted").tags().eq(["thought"]) && find(Section::Traits, "kind").tags().count() == 0
    );
    assert_eq!(find(Section::Memories, "owes").score(), None);
}
