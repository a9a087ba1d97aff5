//! Options by name.

use kith::{Argument, Character, Expression, Scope, Subject};

use super::{modded, realm, refusal};

#[test]
fn each_owner_holds_an_option_by_name_or_handle() {
    let (mut society, [ada, ben, _]) = realm();
    let [faith, moon, none] = ["faith", "moon", "none"].map(|name| society.handle(name).unwrap());
    assert_eq!(society.option(ada, "faith"), Ok(Some("sun")));
    society.set_option(ada, faith, moon).unwrap();
    assert_eq!([society.option(ada, faith), society.option(ada, "worships")], [Ok(Some("moon")), Ok(Some("moon"))]);
    society.set_option(ada, faith, none).unwrap();
    assert_eq!(society.option(ada, faith), Ok(None));

    for (subject, name) in [(Subject::Bond(ada, ben), "keepsake"), (Subject::World, "fashion")] {
        assert_eq!(society.option(subject, name), Ok(None));
        society.set_option(subject, name, "clay").unwrap();
        assert_eq!(society.option(subject, name), Ok(Some("clay")));
    }
    let dee = society.spawn(Character::new("Dee").with_option("faith", "moon")).unwrap();
    assert_eq!(society.option(dee, faith), Ok(Some("moon")));
}

#[test]
fn a_number_never_stands_for_an_option() {
    let (society, [ada, ben, _]) = &mut realm();
    let expected = "`faith` holds an option, not a number";
    assert_eq!(refusal(society, |it| it.set(*ada, "faith", 2.0)), expected);
    assert_eq!(refusal(society, |it| it.add(*ada, "faith", 1.0)), expected);
    assert_eq!(refusal(society, |it| it.get(*ada, "faith")), expected);
    assert_eq!(refusal(society, |it| it.spawn(Character::new("").with("faith", 1.0))), expected);
    assert_eq!(refusal(society, |it| it.get(*ada, "worships")), "`worships` holds an option, not a number");
    let fired = refusal(society, |it| it.fire_with("gift", &[*ada, *ben], &[("item", 1.0)]).map(drop));
    assert_eq!(fired, "`item` holds an option, not a number");
}

#[test]
fn an_option_never_stands_for_a_number_or_for_one_of_another_category() {
    let (society, [ada, ben, _]) = &mut realm();
    let expected = "`age` has no category, so it holds no option";
    assert_eq!(refusal(society, |it| it.set_option(*ada, "age", "sun")), expected);
    assert_eq!(refusal(society, |it| it.option(*ada, "age").map(drop)), expected);
    assert_eq!(refusal(society, |it| it.spawn(Character::new("").with_option("age", "sun"))), expected);
    assert!(refusal(society, |it| it.set_option(*ada, "faith", "amber")).ends_with("category named `amber`"));
    assert!(refusal(society, |it| it.set_option(*ada, "faith", "mooon")).ends_with("did you mean `moon`?"));
    assert!(refusal(society, |it| it.fire("gift", &[*ada, *ben]).map(drop)).ends_with("parameter `item`"));
    let twice = [("item", "clay"), ("item", "amber")];
    let fired = refusal(society, |it| it.fire_with_arguments("gift", &[*ada, *ben], &twice).map(drop));
    assert!(fired.ends_with("parameter `item`"));
}

#[test]
fn an_event_takes_options_and_tells_them_by_label() {
    let (mut society, [ada, ben, _]) = realm();
    society.set_option(ben, "faith", "moon").unwrap();
    let arguments = [("item", Argument::from(society.handle("amber").unwrap())), ("count", 2.0.into())];
    let event = society.fire_with_arguments("gift", &[ada, ben], &arguments).unwrap().events().next().cloned().unwrap();
    assert_eq!(society.get((ben, ada), "regard"), Ok(16.0));
    assert_eq!(event.options().collect::<Vec<_>>(), [("item", Some("amber"))]);
    assert_eq!(event.parameters().collect::<Vec<_>>(), [("count", 2.0)]);
    let story = event.story(society.rules(), |id| society.name(id).unwrap());
    assert_eq!(story.unwrap(), "Ada gives Ben 2 of Baltic amber.");
}

#[test]
fn a_change_of_option_is_listed_by_name() {
    let (mut society, [ada, ben, _]) = realm();
    society.set_option(ada, "faith", "moon").unwrap();
    let changes: Vec<_> = society.fire("preach", &[ada, ben]).unwrap().changes().collect();
    let [change] = changes[..] else { panic!("{changes:?}") };
    assert_eq!((change.name, change.option_before, change.option_after), ("faith", Some("sun"), Some("moon")));
    assert_eq!((change.before, change.after), (1.0, 1.0));
}

#[test]
fn an_expression_gives_an_option_and_outlasts_a_reload() {
    let (mut society, [ada, ..]) = realm();
    let [faith, is_sun] =
        ["self.faith", "self.faith == sun"].map(|it| Expression::new(society.rules(), it, Scope::Character));
    let (faith, is_sun) = (faith.unwrap(), is_sun.unwrap());
    assert_eq!([faith.category(), is_sun.category()], [Some("faith"), None]);
    assert_eq!(refusal(&mut society, |it| it.evaluate(&faith, ada)), "`self.faith` holds an option, not a number");
    assert!(society.evaluate_option(&is_sun, ada).is_err());

    society.reload(modded(r#"(categories: {"faith": (options: {"stone": ()})})"#));
    assert_eq!(society.evaluate(&is_sun, ada), Ok(1.0));
    society.set_option(ada, "faith", "stone").unwrap();
    assert_eq!(society.evaluate_option(&faith, ada), Ok(Some("stone")));
}
