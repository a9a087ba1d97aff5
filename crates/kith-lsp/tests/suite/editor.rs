//! A stand-in editor, with a temporary folder as its workspace and a server on a thread.

// No one test uses all of it.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use kith_lsp::{Ending, Options, Settings};
use lsp_server::{Connection, Message, Notification, Request, RequestId, Response, ResponseError};
use serde_json::{Value, json};
use tempfile::TempDir;

/// It stands for the cursor in a text, and is taken out.
pub const CURSOR: &str = "$0";
/// How long to wait for the server before it counts as hung.
const DEADLINE: Duration = Duration::from_secs(120);

pub struct Editor {
    folder: TempDir,
    connection: Connection,
    server: Option<JoinHandle<Ending>>,
    next_id: i32,
    cursor: Option<(String, lsp::Position)>,
    /// The version and text of each open file.
    texts: BTreeMap<lsp::Uri, (i32, String)>,
    /// The result of `initialize`.
    pub initialized: Value,
    /// Every notification that the server has sent, oldest first.
    pub notifications: Vec<Notification>,
    /// Every request that the server has made, oldest first.
    pub requests: Vec<Request>,
    /// What to answer the server's requests with, by method. Any other gets `null`.
    pub answers: BTreeMap<&'static str, Value>,
}

impl Editor {
    /// Writes the files and starts a server. A file with the cursor in it is opened.
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::with(files, json!({}))
    }

    /// The same, with more parameters for `initialize`, such as `capabilities` or `initializationOptions`.
    pub fn with(files: &[(&str, &str)], params: Value) -> Self {
        let mut editor = Self::uninitialized(Settings::default());
        files.iter().for_each(|(path, text)| editor.write(path, text.replace(CURSOR, "")));
        editor.initialize(params);
        files.iter().filter(|(_, text)| text.contains(CURSOR)).for_each(|(path, text)| editor.open(path, text));
        editor
    }

    /// A server that has been sent nothing, with these settings from its command line.
    pub fn uninitialized(settings: Settings) -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir_all(folder.path().join("games/my game")).unwrap();
        let options = Options { settings, cache: folder.path().join("cache") };
        let (connection, other_end) = Connection::memory();
        Self {
            folder,
            connection,
            server: Some(thread::spawn(|| kith_lsp::serve(other_end, options))),
            next_id: 0,
            cursor: None,
            texts: BTreeMap::new(),
            initialized: Value::Null,
            notifications: Vec::new(),
            requests: Vec::new(),
            answers: BTreeMap::new(),
        }
    }

    pub fn initialize(&mut self, more: Value) {
        let params = json!({ "capabilities": {}, "workspaceFolders": [{ "uri": self.uri(""), "name": "game" }] });
        self.initialized = self.call("initialize", merged(params, more)).unwrap();
        self.notify("initialized", json!({}));
    }

    /// The path of a file in the workspace.
    pub fn path(&self, path: &str) -> PathBuf {
        let parts = ["games", "my game"].into_iter().chain(path.split('/')).filter(|part| !part.is_empty());
        parts.fold(self.folder.path().to_owned(), |whole, part| whole.join(part))
    }

    /// The URI of a file in the workspace. A whole URI is taken as it is.
    pub fn uri(&self, path: &str) -> lsp::Uri {
        path.parse().unwrap_or_else(|_| lsp::Uri::from_file_path(self.path(path)).unwrap())
    }

    /// Writes a file on disk, and doesn't tell the server.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    /// Opens a file with this text, whatever is on disk.
    pub fn open(&mut self, path: &str, text: &str) {
        let (version, text) = self.note_text(path, text);
        let item = json!({ "uri": self.uri(path), "languageId": "ron", "version": version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    /// Opens a file as it is on disk.
    pub fn open_saved(&mut self, path: &str) {
        self.open(path, &fs::read_to_string(self.uri(path).to_file_path().unwrap()).unwrap());
    }

    /// Replaces the whole text of an open file.
    pub fn change(&mut self, path: &str, text: &str) {
        let (version, text) = self.note_text(path, text);
        let document = json!({ "uri": self.uri(path), "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    pub fn close(&mut self, path: &str) {
        self.texts.remove(&self.uri(path));
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(path) } }));
    }

    fn note_text(&mut self, path: &str, text: &str) -> (i32, String) {
        if let Some(at) = text.find(CURSOR) {
            self.cursor = Some((path.to_owned(), position_of(text, at)));
        }
        let entry = self.texts.entry(self.uri(path)).or_default();
        *entry = (entry.0 + 1, text.replace(CURSOR, ""));
        entry.clone()
    }

    /// Where the cursor was last put, in UTF-16.
    pub fn cursor(&self) -> lsp::TextDocumentPositionParams {
        let (path, position) = self.cursor.clone().expect("no text has had the cursor");
        lsp::TextDocumentPositionParams {
            text_document: lsp::TextDocumentIdentifier { uri: self.uri(&path) },
            position,
        }
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    pub fn send(&self, message: Message) {
        self.connection.sender.send(message).expect("the server has stopped");
    }

    /// Sends a request without waiting for its answer.
    pub fn begin(&mut self, method: &str, params: Value) -> RequestId {
        self.next_id += 1;
        self.send(Request::new(self.next_id.into(), method.into(), params).into());
        self.next_id.into()
    }

    pub fn call(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        let id = self.begin(method, params);
        loop {
            if let Some(response) = self.receive().filter(|response| response.id == id) {
                return response.response_result;
            }
        }
    }

    pub fn request<R: lsp::Request>(&mut self, params: R::Params) -> R::Result {
        serde_json::from_value(self.call(R::METHOD.as_str(), json!(params)).unwrap()).unwrap()
    }

    /// Makes a request at the cursor, with `more` parameters.
    pub fn ask(&mut self, method: &str, more: Value) -> Value {
        self.try_ask(method, more).unwrap()
    }

    pub fn try_ask(&mut self, method: &str, more: Value) -> Result<Value, ResponseError> {
        self.call(method, merged(json!(self.cursor()), more))
    }

    /// Takes the server's next message. It is returned if it is a response, and else kept.
    pub fn receive(&mut self) -> Option<Response> {
        match self.connection.receiver.recv_timeout(DEADLINE).expect("the server hangs or has stopped") {
            Message::Response(response) => return Some(response),
            Message::Notification(notification) => {
                assert_ne!(notification.method, "window/logMessage", "the server has panicked");
                self.notifications.push(notification);
            }
            Message::Request(request) => {
                let answer = self.answers.get(request.method.as_str()).cloned().unwrap_or_default();
                self.send(Response::new_ok(request.id.clone(), answer).into());
                self.requests.push(request);
            }
        }
        None
    }

    /// Takes the server's messages until something is so.
    pub fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        while !is_so(self) {
            self.receive();
        }
    }

    /// The answer to `kith/project`. Every diagnostic is sent before it.
    pub fn project(&mut self, path: &str) -> Value {
        self.call("kith/project", json!({ "textDocument": { "uri": self.uri(path) } })).unwrap()
    }

    /// Each publication of diagnostics that has been received, oldest first.
    pub fn publications(&self) -> impl DoubleEndedIterator<Item = lsp::PublishDiagnosticsParams> {
        let all = self.notifications.iter().filter(|it| it.method == "textDocument/publishDiagnostics");
        all.map(|it| serde_json::from_value(it.params.clone()).unwrap())
    }

    /// The diagnostics of each file that has any, once the server has caught up.
    pub fn all_diagnostics(&mut self) -> BTreeMap<lsp::Uri, Vec<lsp::Diagnostic>> {
        self.project("");
        let mut all: BTreeMap<_, _> = self.publications().map(|it| (it.uri, it.diagnostics)).collect();
        all.retain(|_, diagnostics| !diagnostics.is_empty());
        all
    }

    pub fn diagnostics(&mut self, path: &str) -> Vec<lsp::Diagnostic> {
        self.all_diagnostics().remove(&self.uri(path)).unwrap_or_default()
    }

    /// The first line of each of a file's diagnostics.
    pub fn messages(&mut self, path: &str) -> Vec<String> {
        self.diagnostics(path).iter().map(|it| message_of(it).lines().next().unwrap().to_owned()).collect()
    }

    /// The text that each of a file's diagnostics underlines.
    pub fn underlined(&mut self, path: &str) -> Vec<String> {
        let diagnostics = self.diagnostics(path);
        diagnostics.iter().map(|it| self.text_at(&lsp::Location { uri: self.uri(path), range: it.range })).collect()
    }

    /// The text of a file, from the editor if it is open.
    pub fn text(&self, uri: &lsp::Uri) -> String {
        let saved = || fs::read_to_string(uri.to_file_path().unwrap()).unwrap();
        self.texts.get(uri).map_or_else(saved, |(_, text)| text.clone())
    }

    pub fn text_at(&self, location: &lsp::Location) -> String {
        let text = self.text(&location.uri);
        text[offset_of(&text, location.range.start)..offset_of(&text, location.range.end)].to_owned()
    }

    /// Sends `exit`, and waits for the server to end.
    pub fn exit(&mut self) -> Ending {
        self.notify("exit", Value::Null);
        self.server.take().unwrap().join().unwrap()
    }
}

pub fn message_of(diagnostic: &lsp::Diagnostic) -> String {
    json!(diagnostic.message).as_str().unwrap().to_owned()
}

fn merged(mut params: Value, more: Value) -> Value {
    params.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    params
}

/// The UTF-16 position of an offset. It is worked out apart from the server's own code, to be a check on that.
pub fn position_of(text: &str, offset: usize) -> lsp::Position {
    let before = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
    let character = before.rsplit('\n').next().unwrap().encode_utf16().count() as u32;
    lsp::Position { line: before.matches('\n').count() as u32, character }
}

pub fn offset_of(text: &str, position: lsp::Position) -> usize {
    let mut here = lsp::Position { line: 0, character: 0 };
    for (at, character) in text.char_indices() {
        if character == '\n' && text[..at].ends_with('\r') {
            continue;
        }
        if here == position {
            return at;
        }
        here = match character {
            '\n' | '\r' => lsp::Position { line: here.line + 1, character: 0 },
            _ => lsp::Position { character: here.character + character.len_utf16() as u32, ..here },
        };
    }
    assert_eq!(here, position, "the position is not in the text");
    text.len()
}
