//! The public `Expression`, and text that is made to break the parser.

use kith::{Error, Expression, Scope};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::load;

#[test]
fn an_expression_knows_its_type() {
    let rules = load(r#"stats: {"fond": (of: Bond, value: "bond.friend")}"#).unwrap();
    let is_truth = |text, scope| Expression::new(&rules, text, scope).unwrap().is_truth();
    assert!(is_truth("bond.fond", Scope::Bond));
    assert!(is_truth("since(talk, self) > pace", Scope::Character));
    assert!(!is_truth("mean(x.morale for x in everyone) + world.season", Scope::World));
}

#[test]
fn a_mistake_comes_with_its_bytes_and_a_hint() {
    let rules = load("").unwrap();
    let mistake = |text: &'static str| match Expression::new(&rules, text, Scope::Character) {
        Err(Error::Expression { message, range, help, .. }) => (message, &text[range], help.unwrap_or_default()),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        mistake("1 + self.socail"),
        ("a character has no `socail`".into(), "socail", "did you mean `social`?".into())
    );
    assert_eq!(mistake("other.social").1, "other");
    assert_eq!(mistake("2 × 3").1, "×");
    assert!(mistake("1 + random()").0.starts_with("dice can't be rolled"));
    assert!(
        mistake("count(a in everyone where any(b in everyone where any(c in everyone where near(a, b, c.social))))")
            .0
            .contains("the limit is 2")
    );
}

const PIECES: &str = "self other bond world x m . , ( ) ( ) + - * % < == and not if then else for in where 1 0.5 1e308 .5 \
    true pace social strength kind grieving morale value curve taste talk everyone nearby moods sample count sum min gap \
    since value_of about é ! \u{a0} self.social bond.friend sum(x.social nearby(self,";

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_compiles_or_is_refused_in_its_own_bytes(
        texts in prop::collection::vec(prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split(' '))), 0..9), 100),
    ) {
        let rules = load("").unwrap();
        for text in texts.iter().flat_map(|pieces| [pieces.join(" "), pieces.concat()]) {
            if let Err(Error::Expression { range, message, .. }) = Expression::new(&rules, &text, Scope::Bond) {
                prop_assert!(text.get(range).is_some(), "{text}");
                prop_assert_ne!(message, "this can't be read", "{}", text);
            }
        }
    }
}
