//! The steps for options, absence, entities and tags.

use serde_json::json;

use super::{keys, play, refused, with_cast};
use crate::support::firings;

#[test]
fn options_are_set_and_fired_by_name() {
    let state = play(&with_cast(
        r#"Expect("Ada", "self.faith == moon"), Set("Ben", "faith", "stone"), Set("Ada", "faith", "none"),
        Set("Tor", "creed", "sun"), Set(World, "era", "moon"), Set("Ada -> Ben", "token", "clay"),
        Fire("gift", ["Ada", "Ben"], {"item": "amber"}), Expect("Ben -> Ada", "bond.token == amber")"#,
    ));
    assert_eq!(state["characters"]["Ada"]["attributes"], json!({"faith": null, "favourite": "clay", "age": 0}));
    assert_eq!(state["characters"]["Ben"]["attributes"]["faith"], "stone");
    assert_eq!(state["characters"]["Ada"]["bonds"]["Ben"]["attributes"]["token"], "clay");
    assert_eq!(
        [&state["entities"]["Tor"]["attributes"]["creed"], &state["world"]["attributes"]["era"]],
        ["sun", "moon"]
    );
    let gift = state["events"].as_array().unwrap().iter().find(|event| event["name"] == "gift").unwrap();
    assert_eq!(gift["parameters"], json!({"worth": 1, "item": "amber"}));
}

#[test]
fn a_parameter_whose_default_is_none_may_be_left_out() {
    let state = play(r#"(steps: [Fire("pray")])"#);
    assert_eq!(state["events"][0]["parameters"], json!({"to": null}));
}

#[test]
fn one_of_draws_evenly_from_a_list_or_by_chances_and_leaves_the_rest_at_the_default() {
    play(
        r#"(populations: [(count: 1000, traits: [OneOf(["bold", "shy"])],
            attributes: {"faith": OneOf(["sun", "moon"]), "favourite": OneOf({"amber": 0.2})})],
        steps: [
            ExpectClose(World, "count(x in everyone where x.faith == sun)", 500, 60),
            ExpectClose(World, "count(x in everyone where x.bold)", 500, 60),
            ExpectClose(World, "count(x in everyone where x.favourite == clay)", 800, 50),
            Expect(Everyone, "(self.faith == sun or self.faith == moon) and (self.bold or self.shy)"),
            Set(Everyone, "faith", OneOf("stone", "none")),
            ExpectClose(World, "count(x in everyone where x.faith == none)", 500, 60),
            Set(Everyone, "faith", OneOf(["moon"])), Expect(Everyone, "self.faith == moon"),
        ])"#,
    );
}

#[test]
fn the_absent_stay_under_characters_and_out_of_everyone() {
    let state = play(&with_cast(
        r#"Away(Everyone), ExpectEvent(kind: "away", count: 2), Fire("conceive", ["Ada"]), ExpectRefused("conceive", ["Ada"], "absent"),
        Back(Everyone), ExpectEvent("back", None, ["Ben"]), Spawn(name: "Cy"),
        Away("Ada"), Retire("Ben"), ExpectEvent("retired", None, ["Ben"]), Expect("Ben", "self.retired"),
        Set(Everyone, "age", 7), Expect("Ada", "self.age == 0 and not self.present")"#,
    ));
    assert_eq!(keys(&state["characters"]), ["Ada", "Ben", "Cy"]);
    let presence = ["Ada", "Ben", "Cy"].map(|name| state["characters"][name].get("presence").cloned());
    assert_eq!(presence, [Some(json!("away")), Some(json!("retired")), None]);
}

#[test]
fn the_retired_are_not_gone_and_never_come_back() {
    refused(&with_cast(r#"Retire("Ada"), ExpectGone("Ada")"#)).complains("Ada is retired, not removed");
    refused(&with_cast(r#"Retire("Ada"), Back("Ada")"#)).complains("s.ron:2:16").complains("retired");
    play(&with_cast(r#"Retire("Ada"), Back(Everyone), Remove("Ada"), ExpectGone("Ada")"#));
}

#[test]
fn routines_and_happenings_leave_the_absent_alone() {
    let state = play(
        r#"(routines: {"walk": [(at: With("true", (at: (0, 0), size: (9, 9))))]},
        happenings: {"wish": (fire: "conceive", on: Every(1), who: Each), "named": (fire: "conceive", on: Every(1), who: ["A 1"])},
        populations: [(count: 3, names: "A", routine: "walk")], steps: [Retire("A 1"), Away("A 2"), Run(1)])"#,
    );
    assert_eq!(firings(&state, "conceive"), [(1, vec!["A 3".to_owned()])]);
}

#[test]
fn entities_have_state_and_bonds_and_take_part_in_events() {
    let state = play(&with_cast(
        r#"Give("Ada -> Tor", "member"), Fire("praise", ["Ben", "Tor"]), Add("Tor", "renown", 2), Set("Tor -> Ben", "liking", 12),
        Expect("Tor", "self.renown == 3 and count(bonds_to(self, member)) == 1"), Expect("Ada -> Tor", "bond.member"),
        Spawn(name: "Ash", entity: "house"), Fire("raze", ["Ash"]), ExpectEvent("removed", "house", ["Ash"]), ExpectGone("Ash")"#,
    ));
    assert_eq!((keys(&state["characters"]), keys(&state["entities"])), (vec!["Ada", "Ben"], vec!["Tor"]));
    let tor = &state["entities"]["Tor"];
    assert_eq!((&tor["entity"], &tor["attributes"]), (&json!("house"), &json!({"renown": 3, "creed": null})));
    assert_eq!(tor["bonds"]["Ben"]["tiers"], json!(["close"]));
    assert_eq!(state["characters"]["Ada"]["bonds"]["Tor"]["affixes"], json!(["member"]));
}

#[test]
fn copies_are_given_for_a_time_and_stacked_and_cleared_by_tag_and_subject() {
    play(&with_cast(
        r#"Spawn(name: "Cy"), Repeat(2, [Give(who: "Ada", what: "slighted", about: "Ben", stack: true)]),
        Give(who: "Ada", what: "slighted", about: "Cy", ticks: 2), Expect("Ada", "count(m in moods(self)) == 3"),
        Run(3), Expect("Ada", "count(m in moods(self)) == 2"),
        Give("Ada", "slighted", 1, "Cy"), Clear("Ada", "slighted", "Ben"), Expect("Ada", "count(m in moods(self)) == 1"),
        Clear("Ada", "thought"), Expect("Ada", "not self.thought"),
        Set("Ada -> Ben", "liking", 5), Forget("Ada -> Ben"), Expect("Ada", "count(bonds_of(self)) == 0")"#,
    ));
}

#[test]
fn a_happening_draws_options_and_entities() {
    let state = play(
        r#"(characters: [(name: "Ada", attributes: {"favourite": "amber"}), (name: "Ben")],
        populations: [(count: 2, names: "Tor", entity: "house")],
        happenings: {
            "fixed": (fire: "gift", on: At(1), who: ["Ada", "Ben"], parameters: {"item": "clay"}),
            "own":   (fire: "gift", on: At(2), who: ["Ada", "Ben"], parameters: {"item": "self.favourite"}),
            "drawn": (fire: "gift", on: At(3), who: ["Ada", "Ben"], parameters: {"item": OneOf({"clay": 1})}),
            "any":   (fire: "praise", on: Every(1), from: 4, who: Each),
            "named": (fire: "praise", on: At(1), who: ["Ben", "Tor 2"]),
        },
        steps: [Run(33), Expect(World, "sum(h.renown for h in all(house)) == 61 and not any(h in all(house) where h.renown < 15)")])"#,
    );
    let gifts = state["events"].as_array().unwrap().iter().filter(|event| event["name"] == "gift");
    assert_eq!(gifts.map(|gift| &gift["parameters"]["item"]).collect::<Vec<_>>(), ["clay", "amber", "clay"]);
}
