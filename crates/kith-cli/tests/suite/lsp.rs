//! `kith lsp` as a process. The tests of what it answers are in `kith-lsp`.

use std::fs::File;

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

fn serve(sandbox: &Sandbox, arguments: &[&str], messages: &[Value]) -> Ran {
    let framed = |body: String| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    sandbox.write("input", messages.iter().map(Value::to_string).map(framed).collect::<String>());
    Ran::of(sandbox.command(&[&["lsp"], arguments].concat()).stdin(File::open(sandbox.path("input")).unwrap()))
}

#[test]
fn it_checks_a_file_against_the_pack_that_its_arguments_name() {
    let sandbox = Sandbox::empty();
    sandbox.write("data/a.ron", r#"(values: {"pace": 1})"#);
    let text = r#"(stats: {"b": (value: "pase")})"#;
    let document = json!({ "textDocument": { "uri": "untitled:1", "languageId": "ron", "version": 1, "text": text } });
    let messages = [
        json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }),
        json!({ "method": "textDocument/didOpen", "params": document }),
        json!({ "id": 2, "method": "kith/project", "params": document }),
        json!({ "id": 3, "method": "shutdown" }),
        json!({ "method": "exit" }),
    ];
    let ran = serve(&sandbox, &["--stdio", "--rules", "data"], &messages).exits(0);
    assert!(ran.stdout.starts_with("Content-Length: "), "{}", ran.stdout);
    assert!(ran.stdout.contains("did you mean `pace`?"), "{}", ran.stdout);
    assert_eq!(ran.stderr, "");
}

#[test]
fn it_ends_with_status_1_if_the_editor_goes_away() {
    assert_eq!(serve(&Sandbox::empty(), &[], &[]).exits(1).stdout, "");
}
