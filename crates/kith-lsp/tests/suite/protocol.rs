//! The server's life from `initialize` to `exit`, and its messages as bytes.

use std::io::Cursor;

use kith_lsp::{Ending, Options, Settings};
use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use crate::Editor;

fn error_code(editor: &mut Editor, method: &str, params: Value) -> i32 {
    editor.call(method, params).unwrap_err().code
}

#[test]
fn a_request_out_of_turn_is_refused() {
    let mut editor = Editor::uninitialized(Settings::default());
    assert_eq!(error_code(&mut editor, "shutdown", Value::Null), ErrorCode::ServerNotInitialized as i32);
    editor.initialize(json!({}));
    assert_eq!(error_code(&mut editor, "initialize", json!({})), ErrorCode::InvalidRequest as i32);
    assert_eq!(error_code(&mut editor, "kith/nope", json!({})), ErrorCode::MethodNotFound as i32);
    assert_eq!(error_code(&mut editor, "kith/project", json!(3)), ErrorCode::InvalidParams as i32);
    editor.call("shutdown", Value::Null).unwrap();
    assert_eq!(error_code(&mut editor, "kith/project", json!({})), ErrorCode::InvalidRequest as i32);
    assert_eq!(editor.exit(), Ending::Orderly);
}

#[test]
fn an_exit_without_shutdown_is_abrupt() {
    assert_eq!(Editor::uninitialized(Settings::default()).exit(), Ending::Abrupt);
    assert_eq!(Editor::new(&[]).exit(), Ending::Abrupt);
}

fn framed(body: impl AsRef<[u8]>) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat()
}

fn serve_bytes(input: Vec<u8>) -> (Ending, Vec<Value>) {
    let cache = tempfile::tempdir().unwrap();
    let mut output = Vec::new();
    let options = Options { settings: Settings::default(), cache: cache.path().into() };
    let ending = kith_lsp::serve_streams(Cursor::new(input), &mut output, options);
    let mut output = Cursor::new(output);
    (ending, std::iter::from_fn(|| Message::read(&mut output).unwrap()).map(|message| json!(message)).collect())
}

#[test]
fn a_message_that_is_not_valid_is_passed_over() {
    let (ending, messages) = serve_bytes(
        [
            framed(r#"{"id": 1, "method": "initialize", "params": {"workspaceFolders": 3, "capabilities": []}}"#),
            framed("{"),
            framed(b"\xff\xfe"),
            framed(""),
            b"a stray line\r\n\r\nContent-Length: minus one\r\n\r\n".into(),
            framed(r#"{"id": 2, "method": "shutdown"}"#),
        ]
        .concat(),
    );
    assert_eq!(ending, Ending::Orderly);
    assert_eq!(messages.iter().map(|message| message["id"].clone()).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn input_that_ends_early_ends_the_session() {
    for input in ["", "Content-Length: 5", "Content-Length: 99999999999999\r\n\r\n{"] {
        assert_eq!(serve_bytes(input.into()), (Ending::Abrupt, Vec::new()));
    }
}

#[test]
fn half_an_emoji_keeps_its_width() {
    let folder = tempfile::tempdir().unwrap();
    let uri = lsp::Uri::from_file_path(folder.path().join("game/rules/a.ron")).unwrap();
    let text = r#"(values: {"b": (doc: "?", value: "nope")})"#;
    let document = json!({ "textDocument": { "uri": uri, "languageId": "ron", "version": 1, "text": text } });
    let open = json!({ "method": "textDocument/didOpen", "params": document }).to_string().replace('?', r"\ud83d");
    let ask = json!({ "id": 2, "method": "kith/project", "params": document }).to_string();
    let (_, messages) = serve_bytes([r#"{"id": 1, "method": "initialize"}"#, &open, &ask].map(framed).concat());
    assert_eq!(messages[1]["params"]["diagnostics"][0]["range"]["start"]["character"], text.find("nope").unwrap());
}

#[test]
fn a_file_keeps_the_uri_that_the_editor_spelt() {
    let mut editor = Editor::new(&[("ça va 😀/pack.ron", "(base: None)")]);
    // VS Code escapes the colon of a drive and much else, where other editors don't.
    let uri = editor.uri("ça va 😀/a.ron").as_str().replace("/a.ron", "/%61.ron");
    let uri = format!("file:{}", uri["file:".len()..].replace(':', "%3A"));
    editor.open(&uri, r#"(values: {"b": "nope"})"#);
    assert_eq!(editor.underlined(&uri), ["nope"]);
    assert_eq!(editor.all_diagnostics().len(), 1);
}
