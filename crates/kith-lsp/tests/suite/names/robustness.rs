//! Half-typed files, and places that don't exist.

use serde_json::json;

use super::{VILLAGE, village_at, whole_file};

const METHODS: [&str; 9] = [
    "hover",
    "definition",
    "references",
    "documentHighlight",
    "documentSymbol",
    "semanticTokens/full",
    "inlayHint",
    "prepareRename",
    "rename",
];
/// The protocol's code for a request that is refused with a reason.
const REFUSED: i32 = -32803;

#[test]
fn each_request_is_answered_wherever_a_file_is_cut() {
    let mut params = whole_file();
    params["newName"] = json!("fresh");
    params["context"] = json!({ "includeDeclaration": true });
    for (path, text) in &VILLAGE[..4] {
        let mut editor = village_at(path, "|(", json!({}));
        for (at, _) in text.char_indices().step_by(41) {
            for rest in ["", &text[text.ceil_char_boundary(at + 3)..]] {
                editor.change(path, &format!("{}$0{rest}", &text[..at]));
                for method in METHODS {
                    let error = editor.try_ask(&format!("textDocument/{method}"), params.clone()).err();
                    assert!(
                        error.as_ref().is_none_or(|it| it.code == REFUSED),
                        "{method} in {path} at {at}: {error:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_file_that_is_not_kiths_gets_no_answers() {
    let mut editor = crate::Editor::new(&[("assets/window.ron", "(title: \"a$0\", width: 800)")]);
    let mut params = whole_file();
    params["newName"] = json!("fresh");
    params["context"] = json!({ "includeDeclaration": true });
    for method in METHODS {
        assert_eq!(editor.ask(&format!("textDocument/{method}"), params.clone()), json!(null), "{method}");
    }
}
