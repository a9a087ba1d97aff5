//! Mistakes in a game's JSON. The test of the page spoils each field of each request too.

use kith_lab::host::{ErrorKind, Host};
use serde_json::{Value, json};

use crate::{ask, two_elves};

/// Checks that each request fails with this kind and a message that starts so, and changes nothing.
fn refuses(kind: ErrorKind, cases: &[(&str, &str)]) {
    let mut host = two_elves();
    let gone = host.spawn("Ulric", None).unwrap();
    host.remove(gone).unwrap();
    let before = host.save();
    for (request, message) in cases {
        let error = host.request(request).unwrap_err();
        assert!(error.message().starts_with(message), "expected: {message}\nfound: {error}");
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.message().len() < 1000, "{error}");
        assert!(host.save() == before, "{error}");
    }
}

#[test]
fn malformed_json_is_refused_with_its_place() {
    refuses(
        ErrorKind::Request,
        &[
            ("", "the JSON can't be read: EOF while parsing a value at line 1 column 0"),
            ("{'request': 'status'}", "the JSON can't be read: key must be a string at line 1 column 2"),
            (r#"{"request": "status"} {}"#, "the JSON can't be read: trailing characters"),
            (r#"{"request": "status",}"#, "the JSON can't be read: trailing comma"),
            (r#"{"request": "add", "amount": NaN}"#, "the JSON can't be read in `amount`: expected value"),
            (r#"{"request": "find_mods", "folder": "C:\mods"}"#, "the JSON can't be read in `folder`: invalid escape"),
            (r#"{"request": "spawn", "name": "\ud800"}"#, "the JSON can't be read in `name`"),
            (r#"{"request": "retire", "id": 1, "id": 2}"#, "the JSON can't be read in `id`: it is given twice"),
            ("[]", "the request must be an object, but is a list of 0"),
            ("{}", "`request` must be text, but is missing"),
        ],
    );
}

#[test]
fn json_past_a_limit_is_refused() {
    let deep = format!(r#"{{"request": "retire", "id": {}"#, "[".repeat(1_000_000));
    let wide = format!(r#"{{"request": "fire", "characters": [{}1]}}"#, "1,".repeat(1_000_000));
    let long = format!(r#"{{"request": "status", "{}": 1}}"#, "é".repeat(100_000));
    refuses(
        ErrorKind::Request,
        &[
            (&deep, &format!("the JSON can't be read in `id{}`: it is nested more than 16 deep", "[0]".repeat(16))),
            (&wide, "the JSON can't be read in `characters[999997]`: it has more than 1000000 values"),
            (&long, &format!("the request has no field `{}...`", "é".repeat(100))),
        ],
    );
}

#[test]
fn a_wrong_field_is_named_with_what_belongs_there() {
    refuses(
        ErrorKind::Request,
        &[
            (r#"{"request": "bonds", "Id": 1}"#, "the request has no field `Id`; did you mean `id`?"),
            (
                r#"{"request": "bonds", "who": 1}"#,
                "the request has no field `who`; it takes `request`, `id` and `tier`",
            ),
            (r#"{"request": "bonds"}"#, "`id` must be a character's id, but is missing"),
            (r#"{"request": "bonds", "id": "1"}"#, "`id` must be a character's id, but is the text \"1\""),
            (r#"{"request": "bonds", "id": -1}"#, "`id` must be a character's id, but is -1"),
            (r#"{"request": "bonds", "id": 18446744073709551617}"#, "`id` must be a character's id, but is 1.8"),
            (r#"{"request": "why", "subject": 1, "name": "morale"}"#, "`subject` must be `[]` for the world, `[id]`"),
            (r#"{"request": "why", "subject": [1, 2, 1], "name": "morale"}"#, "`subject` must be `[]`"),
            (r#"{"request": "definitions", "section": "mood"}"#, "`section` can't be `mood`; did you mean `moods`?"),
            (r#"{"request": "keep_history"}"#, r#"`of` must be "everyone", "off" or a list of ids, but is missing"#),
            (r#"{"request": "keep_history", "of": "all"}"#, r#"`of` must be "everyone", "off" or a list of ids"#),
            (
                r#"{"request": "spawn", "name": "A", "place": {"x": 2147483648, "y": 0}}"#,
                "`place.x` must be a whole number from -2147483648 to 2147483647, but is 2147483648",
            ),
            (r#"{"request": "\u001b[2J"}"#, "`request` can't be `␛[2J`"),
        ],
    );
}

#[test]
fn a_stale_id_is_named_by_its_field() {
    refuses(
        ErrorKind::UnknownCharacter,
        &[
            (
                r#"{"request": "fire", "event": "revel", "characters": [1, 3]}"#,
                "`characters[1]`: there is no character #3",
            ),
            (
                r#"{"request": "give", "subject": [1], "name": "grieving", "about": 3}"#,
                "`about`: there is no character",
            ),
            (r#"{"request": "bond", "owner": 1, "other": 0}"#, "`other`: there is no character #0"),
        ],
    );
}

#[test]
fn what_the_society_turns_down_keeps_its_message() {
    refuses(
        ErrorKind::UnknownName,
        &[
            (r#"{"request": "fire", "event": "revl"}"#, "the rules have no event named `revl`; did you mean `revel`?"),
            (
                r#"{"request": "definitions", "section": "stats", "name": "moral"}"#,
                "the rules have no `moral` in `stats`; did you mean `morale`?",
            ),
        ],
    );
    refuses(
        ErrorKind::Rejected,
        &[
            (r#"{"request": "spawn", "name": "A", "attributes": {"social": 2}}"#, "`social` must be"),
            (r#"{"request": "fire", "event": "depart"}"#, "`depart` takes 1 character"),
            (r#"{"request": "evaluate", "expression": "1 + nobody", "subject": []}"#, "at byte 4 of the expression: "),
            (r#"{"request": "event", "index": 0}"#, "`index` is 0, but the last drain gave 0 events"),
            (r#"{"request": "stop_profile"}"#, "no profile is under way"),
        ],
    );
}

#[test]
fn json_as_other_libraries_write_it_gives_the_same_answer() {
    let mut host = two_elves();
    let clean = host.request(r#"{"request":"nearby","id":1,"reach":3}"#).unwrap();
    assert_eq!(clean, r#"{"ids":[2]}"#);
    let written = "\u{feff}{\r\n\t\"reach\": 3E0,\r\n\t\"id\": 1.0,\r\n\t\"request\": \"\\u006eearby\"\r\n}\r\n";
    assert_eq!(host.request(written).unwrap(), clean);
    assert_eq!(ask(&mut host, json!({"request": "bonds", "id": 1, "tier": null})), json!({"bonds": []}));
}

#[test]
fn a_bad_description_names_its_field() {
    for (rules, message) in [
        ("elves", "the JSON can't be read in `rules`: expected value"),
        (r#"{"mod": []}"#, "`rules` has no field `mod`; did you mean `mods`?"),
        (r#"{"pack": "elves"}"#, r#"`rules.pack` must be {"builtin": NAME}, {"folder": PATH} or"#),
        (r#"{"pack": {"builtin": "elfes"}}"#, "`rules.pack.builtin` can't be `elfes`; did you mean `elves`?"),
        (r#"{"pack": {"builtin": "elves", "folder": "a"}}"#, "`rules.pack` must be one of"),
        (r#"{"mods": [{}]}"#, "`rules.mods[0]` must be one of"),
        (r#"{"mods": [{"files": {}}]}"#, "`rules.mods[0].name` must be text, but is missing"),
        (r#"{"pack": {"name": "a", "files": {"a": [256]}}}"#, "`rules.pack.files.a[0]` must be a whole number"),
        (r#"{"mods": [{"name": "a"}]}"#, "`rules.mods[0].files` must be an object, but is missing"),
    ] {
        let error = Host::new(rules, 7).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Request);
        assert!(error.message().starts_with(message), "{error}");
    }
}

#[test]
fn rules_that_do_not_load_give_diagnostics_and_leave_the_old_ones() {
    let mut host = two_elves();
    let before = ask(&mut host, json!({"request": "rules"}));
    let rules = json!({"language": "de", "mods": [{"name": "torn", "files": {"a.ron": "(\nvalues: oops)"}}]});
    let error = host.request(&json!({"request": "reload", "rules": rules}).to_string()).unwrap_err();
    assert!(error.message().contains("values: oops"), "{error}");

    let error: Value = serde_json::from_str(&error.to_json()).unwrap();
    assert_eq!(error["kind"], "rules");
    assert_eq!(error["diagnostics"][0]["file"], "torn/a.ron");
    assert_eq!(error["diagnostics"][0]["line"], 2);
    assert_eq!(ask(&mut host, json!({"request": "rules"})), before);
    assert_eq!(ask(&mut host, json!({"request": "reload"}))["is_empty"], true);
}
