//! Layers, fallback, and changing the language.

use kith::{Loader, Pack, Ruleset, Section, Society};

use super::{load, pack, tell, village};

fn kind(rules: &Ruleset) -> (String, String) {
    let kind = rules.definition(Section::Traits, "kind").unwrap();
    (kind.label().into(), kind.doc().unwrap().into())
}

#[test]
fn each_text_falls_back_alone() {
    let rules = load(&[
        ("lang/pt.ftl", "kith-language = Português\ntraits-kind = Amável\n .doc = Meigo."),
        ("lang/pt_br.FTL", "traits-kind = Gentil\ntraits-not_loaded = Nada\n .story = { $whoever } { nothing }"),
    ]);
    assert_eq!(rules.warnings().len(), load(&[]).warnings().len());
    assert_eq!(rules.languages().collect::<Vec<_>>(), [("pt", "Português"), ("pt-BR", "pt-BR")]);
    for (tag, label, doc) in [
        ("pt-BR", "Gentil", "Meigo."),
        ("pt_BR.UTF-8", "Gentil", "Meigo."),
        ("pt-PT", "Amável", "Meigo."),
        ("fi", "Kind", "Gentle."),
        ("../pt", "Kind", "Gentle."),
        ("", "Kind", "Gentle."),
    ] {
        assert_eq!(kind(&rules.in_language("pt").in_language(tag)), (label.into(), doc.into()), "{tag}");
    }
    assert_eq!(rules.in_language("PT-br").language(), Some("pt-BR"));
    assert_eq!(rules.in_language("pt").label(Section::Traits, "plain"), "plain");
}

#[test]
fn a_mod_of_only_translations_is_laid_over_the_pack_text_by_text() {
    let loader = Loader::new(pack(&[("lang/de.ftl", "traits-kind = Nett\n .doc = Sanft.")]));
    let rules = loader.with_mod(Pack::from_files("m", [("lang/de.ftl", "traits-kind = Gütig")])).load().unwrap();
    assert_eq!(kind(&rules.in_language("de")), ("Gütig".into(), "Sanft.".into()));
    assert_eq!(rules.warnings().len(), load(&[]).warnings().len());
}

#[test]
fn a_name_in_another_script_is_spelt_by_its_code_points() {
    let rules = load(&[("more.ron", r#"(traits: {"café": ()})"#), ("lang/de.ftl", "traits-caf-e9- = Kaffee")]);
    assert_eq!(rules.in_language("de").label(Section::Traits, "café"), "Kaffee");
}

#[test]
fn the_language_lasts_through_a_reload_and_changes_no_byte_of_a_save() {
    let german = |word: &str| load(&[("lang/de.ftl", &format!("events-greet =\n .story = {word} {{ $who_gender }}"))]);
    let (mut plain, [ada, ..]) = village(load(&[]), 3);
    let (mut spoken, _) = village(german("Hallo"), 3);
    let play = |society: &mut Society| {
        society.tick();
        society.fire("greet", &[ada]).unwrap();
        (society.state_hash(), society.save(), society.drain_events().collect::<Vec<_>>())
    };
    for tag in ["de", "", "fr", "de"] {
        spoken.set_language(tag);
        assert_eq!(play(&mut spoken), play(&mut plain));
    }
    spoken.reload(german("Servus"));
    assert_eq!(tell(&mut spoken, "greet", &[ada]), "Servus female");
}

#[test]
fn a_mod_that_recasts_an_event_gets_its_own_words_and_no_warning() {
    let recast = r#"(events: {"greet": (participants: ["host"], story: "{host} smiles.")})"#;
    let loader = Loader::new(pack(&[("lang/de.ftl", "events-greet =\n .story = { $who } winkt.")]));
    let rules = loader.with_mod(Pack::from_files("m", [("a.ron", recast)])).in_language("de").load().unwrap();
    assert_eq!(rules.warnings().len(), load(&[]).warnings().len());
    let (mut society, [ada, ..]) = village(rules, 1);
    assert_eq!(tell(&mut society, "greet", &[ada]), "Ada smiles.");
}

#[cfg(feature = "watch")]
#[test]
fn the_watcher_sees_a_translation_appear_and_change() {
    use std::fs;

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pack.ron"), "()").unwrap();
    let watcher = kith::Watcher::new(Loader::new(pack(&[])).with_mod(Pack::folder(folder.path())).in_language("de"));
    let next = || kind(&watcher.wait(std::time::Duration::from_secs(30)).unwrap().unwrap()).0;
    assert_eq!(next(), "Kind");
    fs::create_dir(folder.path().join("lang")).unwrap();
    for label in ["Nett", "Gütig"] {
        fs::write(folder.path().join("new"), format!("traits-kind = {label}")).unwrap();
        fs::rename(folder.path().join("new"), folder.path().join("lang/de.ftl")).unwrap();
        assert_eq!(next(), label);
    }
}
