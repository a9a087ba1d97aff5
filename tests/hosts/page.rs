//! Plays the examples of docs/requests.md, and holds that page to the requests that there are.

use std::{env, fs};

use kith_lab::host::{ErrorKind, EventKind, Host, requests};
use serde_json::{Value, json};

const PAGE: &str = include_str!("../../docs/requests.md");

/// The insides of the page's fenced blocks in one language.
fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    PAGE.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

/// What follows each `>`: a typed call, or a request and its answer.
fn steps() -> impl Iterator<Item = &'static str> {
    blocks("text").flat_map(|block| block.split("\n> ").skip(1)).map(str::trim)
}

/// A step's request and the text after it, unless it is a typed call.
fn split(step: &str) -> Option<(Value, &str)> {
    let mut values = serde_json::Deserializer::from_str(step.starts_with('{').then_some(step)?).into_iter();
    Some((values.next()?.unwrap(), step[values.byte_offset()..].trim()))
}

/// Whether two values are equal, where `"..."` on the page stands for anything.
fn agrees(page: &Value, found: &Value) -> bool {
    match (page, found) {
        (Value::Array(page), Value::Array(found)) => {
            page.len() == found.len() && page.iter().zip(found).all(|(page, found)| agrees(page, found))
        }
        (Value::Object(page), Value::Object(found)) => {
            page.len() == found.len()
                && page.iter().all(|(key, page)| found.get(key).is_some_and(|it| agrees(page, it)))
        }
        // Windows joins a folder and a name with a backslash.
        (Value::String(page), Value::String(found)) if *page == found.replace('\\', "/") => true,
        _ => page == "..." || page == found,
    }
}

/// The JSON pointer of each value within `value`, and its name in a message.
fn fields(value: &Value, pointer: &str, name: &str) -> Vec<(String, String)> {
    let children: Vec<(String, String, &Value)> = match value {
        Value::Array(list) => list.iter().enumerate().map(|(at, it)| (at.to_string(), format!("[{at}]"), it)).collect(),
        Value::Object(object) => object.iter().map(|(key, it)| (key.clone(), format!(".{key}"), it)).collect(),
        _ => Vec::new(),
    };
    let within = |(key, step, child): (String, String, &Value)| {
        let pointer = format!("{pointer}/{key}");
        let name = format!("{name}{step}").trim_start_matches('.').to_owned();
        [fields(child, &pointer, &name), vec![(pointer, name)]].concat()
    };
    children.into_iter().flat_map(within).collect()
}

/// Spoils each field of a sound request in turn. That must be an error which names the field, and changes nothing.
fn spoil_each_field(host: &mut Host, request: &Value) {
    let before = host.save();
    for (pointer, name) in fields(request, "", "") {
        for bad in ["[[true]]", "1e999", "tru"] {
            let mut spoiled = request.clone();
            *spoiled.pointer_mut(&pointer).unwrap() = json!("SPOILED");
            let text = spoiled.to_string().replace("\"SPOILED\"", bad);
            let error = host.request(&text).expect_err(&text);
            assert_eq!(error.kind(), ErrorKind::Request, "{text}: {error}");
            assert!(error.message().contains(&format!("`{name}")), "{text}: {error}");
            assert!(host.save() == before, "{text} changed the society");
        }
    }
}

/// Puts extremes in place of each number of a sound request. Any that is refused must change nothing.
fn stretch_each_number(host: &mut Host, request: &Value) {
    let society = host.society_mut().clone();
    for (pointer, _) in fields(request, "", "").iter().filter(|(it, _)| request.pointer(it).unwrap().is_number()) {
        for extreme in [json!(0), json!(-1), json!(0.5), json!(99), json!(u32::MAX), json!(u64::MAX), json!(f64::MAX)] {
            let mut stretched = request.clone();
            *stretched.pointer_mut(pointer).unwrap() = extreme;
            if host.request(&stretched.to_string()).is_err() {
                assert!(host.save() == society.save(), "{stretched} changed the society");
            }
            *host.society_mut() = society.clone();
        }
    }
}

#[test]
fn the_examples_give_the_answers_shown_and_refuse_bad_fields() {
    let folder = tempfile::tempdir().unwrap();
    let start = env::current_dir().unwrap();
    // No other test here uses a relative path.
    env::set_current_dir(&folder).unwrap();
    ["village", "mods/songs"].into_iter().for_each(|path| fs::create_dir_all(path).unwrap());
    fs::write("village/pack.ron", "(base: None)").unwrap();
    fs::write("village/rules.ron", blocks("ron\n").next().unwrap()).unwrap();
    fs::write("mods/songs/pack.ron", r#"(version: "1.2", label: "Songs")"#).unwrap();

    let mut host = Host::new(r#"{"pack": {"folder": "village"}}"#, 7).unwrap();
    let mut wrong = String::new();
    for step in steps() {
        let Some((request, shown)) = split(step) else {
            match step {
                "drain" => _ = host.drain_events(usize::MAX),
                "tick" => host.tick(),
                "move 2 1 0" => host.move_all([(2, (1, 0).into())].into_iter()).unwrap(),
                _ => panic!("the page has an unknown call: {step}"),
            }
            continue;
        };
        let answer = host.request(&request.to_string());
        let is_error = answer.is_err();
        let found = answer.unwrap_or_else(|error| error.to_json());
        let expected = serde_json::from_str(shown.trim_start_matches('!')).expect(step);
        if is_error != shown.starts_with('!') || !agrees(&expected, &serde_json::from_str(&found).unwrap()) {
            wrong += &format!("> {request}\n{}{found}\n", if is_error { "! " } else { "" });
        }
        if !is_error {
            spoil_each_field(&mut host, &request);
            stretch_each_number(&mut host, &request);
        }
    }
    env::set_current_dir(start).unwrap();
    assert!(wrong.is_empty(), "the page shows other answers than these:\n{wrong}");
}

#[test]
fn every_request_has_a_row_with_its_fields() {
    for (name, fields) in requests() {
        let row = PAGE.lines().rev().find_map(|line| line.strip_prefix(&format!("| `{name}` |")));
        let listed = row.unwrap_or_else(|| panic!("`{name}` has no row")).split('|').next().unwrap();
        assert_eq!(listed.replace(['`', '?'], "").trim(), fields.join(", "), "the fields of `{name}`");
    }
}

#[test]
fn every_field_of_every_request_is_in_an_example_that_succeeds() {
    let examples: Vec<_> = steps().filter_map(split).filter(|(_, answer)| !answer.starts_with('!')).collect();
    for (name, fields) in requests() {
        for field in fields.iter().chain(&["request"]) {
            let is_shown = examples.iter().any(|(it, _)| it["request"] == name && it.get(field).is_some());
            assert!(is_shown, "no example of `{name}` has `{field}`");
        }
    }
}

#[test]
fn the_kinds_of_errors_and_events_have_the_numbers_shown() {
    for &kind in ErrorKind::ALL {
        assert!(PAGE.contains(&format!("| `{}` | {} |", kind.as_str(), kind as u32)), "{kind:?}");
    }
    let kinds: Vec<String> = EventKind::ALL.iter().map(|kind| format!("`{kind}`")).collect();
    assert!(PAGE.replace('\n', " ").contains(&format!("in this order: {}.", kinds.join(", "))));
    assert!(EventKind::ALL.iter().enumerate().all(|(place, &kind)| kind as usize == place));
}
