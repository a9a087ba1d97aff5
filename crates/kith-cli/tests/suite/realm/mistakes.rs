//! A scenario that doesn't fit the rules is refused before it is played, with the place and the cause.

use super::{refused, with_cast};

#[test]
fn each_mistake_in_a_step_is_named_at_its_place() {
    for (step, column, message) in [
        (r#"Set("Ada", "faith", "mon")"#, 21, "did you mean `moon`?"),
        (r#"Set("Ada", "faith", OneOf(["sun", "amber"]))"#, 35, "`faith` has no option `amber`"),
        (r#"Set("Ada", "faith", 2)"#, 21, "takes an option of `faith`, not a number"),
        (r#"Set("Ada", "faith", moon)"#, 21, "write \"moon\""),
        (r#"Set("Ada", "faith", OneOf([]))"#, 21, "nothing to choose from"),
        (r#"Set("Ada", "faith", OneOf({"sun": 1, "moon": 1}))"#, 27, "more than 1"),
        (r#"Set("Ada", "age", OneOf(["sun"]))"#, 19, "takes a number, not an option"),
        (r#"Set("Ada", "fath", "sun")"#, 12, "did you mean `faith`?"),
        (r#"Add("Ada", "faith", 1)"#, 12, "can't be added to"),
        (r#"Set("Ada", "renown", 1)"#, 12, "an attribute of an entity, not an attribute of a character"),
        (r#"Set("Tor", "age", 1)"#, 12, "an attribute of a character, not an attribute of an entity"),
        (
            r#"Spawn(name: "P", entity: "plot", attributes: {"renown": 1})"#,
            47,
            "belongs to an entity of the kind `house`",
        ),
        (r#"Spawn(name: "P", entity: "huose")"#, 26, "did you mean `house`?"),
        (r#"Spawn(name: "P", entity: "house", at: (0, 0))"#, 39, "an entity has no `at`"),
        (r#"Away("Tor")"#, 1, "this is an entity of the kind `house`"),
        (r#"Forget("Ada")"#, 1, "this step is for a bond"),
        (r#"Give("Tor", "bold")"#, 1, "an entity has no traits or moods"),
        (r#"Give("Ada -> Ben", "child")"#, 20, "`child` is derived"),
        (r#"Give("Ada -> Ben", "member")"#, 20, "goes from a character to an entity of the kind `house`"),
        (r#"Give("Ada", "thought")"#, 13, "`thought` is a tag"),
        (r#"Fire("praise", ["Ada", "Ben"])"#, 24, "as `praised`, but this is a character"),
        (r#"Fire("gift", ["Ada", "Ben"], {"item": "ambre"})"#, 39, "did you mean `amber`?"),
        (r#"Fire("gift", ["Ada", "Ben"], {"item": OneOf({"clay": 0.5})})"#, 6, "must add up to 1"),
        (r#"Fire("gift", ["Ada", "Ben"])"#, 6, "needs its parameter `item`"),
        (r#"Expect("Ada", "self.faith")"#, 15, "found an option of `faith`"),
        (r#"ExpectEvent("created", "hose")"#, 24, "did you mean `house`?"),
        (r#"ExpectEvent("affix_began", "child")"#, 28, "raises no events"),
        (r#"ExpectGone("Hose 1")"#, 12, "did you mean `House 1`?"),
    ] {
        let ran = refused(&with_cast(step)).complains(message).complains(&format!("s.ron:2:{column}\n"));
        assert_eq!(ran.stderr.matches("error:").count(), 1, "{}", ran.stderr);
    }
}

#[test]
fn each_mistake_in_a_happening_is_named() {
    for (happening, message) in [
        (r#"on: After("concieve"), spawn: ()"#, "did you mean `conceive`?"),
        (r#"on: After("conceive"), fire: "born""#, "`born` takes 2 characters, but this gives it 1"),
        (r#"on: After("raze"), spawn: (), fire: "born""#, "takes a character as `mother`"),
        (r#"on: After("conceive"), spawn: (), fire: "praise""#, "as `praised`, but this is a character"),
        (r#"on: After("conceive"), spawn: (), who: Each"#, "takes no `who`"),
        (r#"on: After("conceive"), spawn: (), pair: "true""#, "too few participants"),
        (r#"on: Every(1), spawn: (), parameters: {"a": 1}"#, "takes no `parameters`"),
        (r#"on: Every(1), spawn: []"#, "nobody to spawn"),
        (r#"on: Every(1), spawn: (traits: ["blod"])"#, "did you mean `bold`?"),
        (r#"on: Every(1), fire: "gift", parameters: {"item": "ambre"}"#, "did you mean `amber`?"),
        (r#"on: Every(1), fire: "gift", parameters: {"item": "self.faith"}"#, "expected an option of `item`"),
        ("on: Every(1)", "needs `fire`"),
    ] {
        refused(&format!("(happenings: {{\"h\": (\n{happening})}})")).complains(message).complains("s.ron:");
    }
    refused(r#"(entity_names: {"hose": ["Ash"]})"#).complains("did you mean `house`?").complains("s.ron:1:17");
}

#[test]
fn a_failed_expectation_shows_an_option_by_name() {
    refused(&with_cast(r#"Expect("Ada", "self.faith == sun")"#)).complains("self.faith is moon");
    refused(&with_cast(r#"Expect("Tor", "self.creed == sun")"#)).complains("self.creed is none");
}
