//! What a player is told of a number.

use kith::{CharacterId, Error, Giving, Ruleset, Scope, Section, Society};

use super::{load, load_with, village};

fn mourner(rules: Ruleset) -> (Society, [CharacterId; 4]) {
    let (mut society, ids @ [ada, ben, maeve, _]) = village(rules, 1);
    society.give_as(ada, "grieving", Giving::new().about(maeve)).unwrap();
    society.give_as(ada, "slighted", Giving::new().about(ben)).unwrap();
    society.give(ada, "secret_dread").unwrap();
    society.set(ada, "load", 0.5).unwrap();
    (society, ids)
}

fn lines(society: &Society, subject: impl Into<kith::Subject>, name: &str) -> Vec<String> {
    society.tooltip(subject, name).unwrap().to_string().lines().map(str::to_owned).collect()
}

#[test]
fn a_sum_of_moods_is_opened_also_right_after_loading() {
    let (society, [ada, _, maeve, _]) = mourner(load(&[]));
    let expected = [
        "Morale 21",
        "Temper +50",
        "Grieving for Maeve -5, 2 days left",
        "Slighted by Ben -2, less than a day left",
        "Other -1",
        "Burden ×0.5",
    ];
    assert_eq!(lines(&society, ada, "morale"), expected);
    let (loaded, _) = Society::load(load(&[]), &society.save()).unwrap();
    let tooltip = loaded.tooltip(ada, "morale").unwrap();
    assert_eq!(tooltip, society.tooltip(ada, "morale").unwrap());
    let line = &tooltip.lines[1];
    assert_eq!(
        (&*line.label, line.value, line.ticks_left, line.about),
        ("Grieving for Maeve", -5.0, Some(200), Some(maeve))
    );
}

#[test]
fn time_passes_and_people_go() {
    let (mut society, [ada, _, maeve, _]) = mourner(load(&[]));
    (0..90).for_each(|_| society.tick());
    society.remove(maeve).unwrap();
    assert_eq!(lines(&society, ada, "grieving"), ["Grieving -5", "Grieving -5, 1 day left"]);
    society.reload(load_with("(settings: (day: Delete))").unwrap());
    assert_eq!(lines(&society, ada, "grieving")[1], "Grieving -5, 110 ticks left");
}

#[test]
fn a_mod_changes_a_labelled_term_and_labels_a_plain_one() {
    let rules = r#"(stats: {"morale": (terms: {"base": Times(-1), "moods": (hidden: true)}, factors: {"burden": 2})})"#;
    let (society, [ada, ..]) = mourner(load_with(rules).unwrap());
    assert_eq!(lines(&society, ada, "morale"), ["Morale 0", "Temper -50", "Other -8", "Burden ×2", "Limit +116"]);
}

#[test]
fn moods_are_found_within_a_formula_and_hidden_names_stay_out() {
    let rules = r#"(
        attributes: {"grudge": (default: 3, hidden: true)},
        stats: {
            "felt": (hidden: true, value: "sum(m.value for m in moods(self) where m.value < -1)"),
            "pace": (value: "10 + self.felt / 2", terms: {"grudge": "self.grudge", "fresh_air": 1}),
        },
    )"#;
    let (society, [ada, ..]) = mourner(load_with(rules).unwrap());
    let labels: Vec<_> =
        society.tooltip(ada, "pace").unwrap().lines.into_iter().map(|it| (it.label, it.value)).collect();
    let expected =
        [("Base", 10.0), ("Grieving for Maeve", -2.5), ("Slighted by Ben", -1.0), ("Fresh air", 1.0), ("Other", 3.0)];
    assert_eq!(labels, expected.map(|(label, value)| (label.to_owned(), value)));
    assert!(matches!(society.tooltip(ada, "felt"), Err(Error::WrongUse { .. })));
    assert!(matches!(society.tooltip(ada, "nothing"), Err(Error::UnknownName { .. })));
}

#[test]
fn a_score_lists_its_memories_and_its_standing_part() {
    let rules = r#"(
        scores: {"regard": (label: "Regard", min: -100, max: 100,
            standing: (terms: {"alike": (value: "if self.gender == other.gender then 4 else 0", label: "Alike")}))},
        memories: {"helped": (score: "regard", value: 7, label: "Helped me", given_by_game: true)},
    )"#;
    let (mut society, [ada, ben, maeve, _]) = village(load_with(rules).unwrap(), 1);
    assert_eq!(lines(&society, (ada, ben), "regard"), ["Regard 0"]);
    society.set((ada, maeve), "regard", 20.0).unwrap();
    society.give((ada, maeve), "helped").unwrap();
    assert_eq!(lines(&society, (ada, maeve), "regard"), ["Regard 31", "Base +20", "Helped me +7", "Alike +4"]);
}

#[test]
fn what_has_no_parts_has_only_a_heading() {
    let (society, [ada, _, _, kit]) = mourner(load(&[]));
    assert_eq!(lines(&society, ada, "load"), ["load 0.5"]);
    assert_eq!(lines(&society, ada, "gender"), ["gender female"]);
    assert_eq!(lines(&society, kit, "gender"), ["gender none"]);
    let kind = society.tooltip(ada, "kind").unwrap();
    assert_eq!((&*kind.heading, kind.doc.as_deref(), kind.value), ("Kind", Some("Gentle."), 0.0));
}

#[test]
fn the_lines_come_to_the_value_in_every_built_in_pack() {
    for pack in kith::Pack::builtin_names() {
        let rules = Ruleset::builtin(pack).unwrap();
        let mut society = Society::new(rules.clone(), 1);
        let ada = society.spawn(kith::Character::new("Ada")).unwrap();
        rules.definitions(Section::Moods).for_each(|mood| _ = society.give(ada, mood.name()));
        let numbers = [Section::Stats, Section::Attributes].into_iter().flat_map(|it| rules.definitions(it));
        for number in numbers.filter(|it| !it.is_hidden() && it.scope() == Some(Scope::Character)) {
            let tooltip = society.tooltip(ada, number.name()).unwrap();
            let lines = tooltip.lines.iter();
            let total = lines.fold(0.0, |all, line| if line.is_factor { all * line.value } else { all + line.value });
            assert!(tooltip.lines.is_empty() || (total - tooltip.value).abs() < 1e-6, "{pack}: {tooltip}");
        }
    }
}

#[cfg(feature = "translations")]
#[test]
fn a_tooltip_is_translated() {
    let polish = "\
stats-morale = Nastrój
stats-morale-terms-base = Usposobienie
moods-grieving = Żałoba
    .about = Żałoba po { $about_gender ->
        [female] zmarłej
       *[male] zmarłym
    } { $about }
moods-slighted = { $self_gender ->
        [female] Urażona
       *[other] Urażony
    }
kith-about = { $label } przez { $about }
kith-decimal-mark = ,
kith-days-left = { $count ->
        [one] został { $count } dzień
        [few] zostały { $count } dni
       *[many] zostało { $count } dni
    }
";
    let rules = load(&[("lang/pl.ftl", polish)]);
    assert!(rules.warnings().iter().all(|it| !it.to_string().contains("pl.ftl")));
    let (mut society, [ada, ..]) = mourner(rules);
    society.set_language("pl");
    let expected = [
        "Nastrój 21",
        "Usposobienie +50",
        "Żałoba po zmarłej Maeve -5, zostały 2 dni",
        "Urażona przez Ben -2, less than a day left",
        "Other -1",
        "Burden ×0,5",
    ];
    assert_eq!(lines(&society, ada, "morale"), expected);
}
