//! The loop between `initialize` and `shutdown`.
//!
//! An edit only marks its projects as stale. They are analysed when a request needs them or when no message is
//! waiting, so a burst of keystrokes is analysed once.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::Duration;

use crossbeam_channel::{RecvTimeoutError, Sender};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Inbox, Router, refusal};
use crate::client::Client;
use crate::lines::Encoding;
use crate::settings::{Configuration, SECTION};
use crate::{Options, Settings, Workspace, paths};

/// How long to wait for the rest of a burst of messages.
const BURST_GAP: Duration = Duration::from_millis(2);
/// How often an idle server looks for changes on disk.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub(super) struct Session {
    workspace: Workspace,
    router: Router,
}

impl Session {
    /// Starts from the parameters of `initialize`, and gives its result.
    pub(super) fn start(params: &Value, sender: Sender<Message>, options: Options) -> (Self, Value) {
        let client = Client::new(sender, params["capabilities"].clone());
        let initial = read_settings(&params["initializationOptions"], &client).over(options.settings);
        let mut roots = folders_in(&params["workspaceFolders"]);
        if roots.is_empty() {
            roots.extend(path_in(&params["rootUri"]));
        }
        let folders = roots.into_iter().map(|root| (root, Settings::default())).collect();
        let configuration = Configuration { initial, general: Settings::default(), folders };

        let router = Router::new();
        let mut capabilities = json!(router.capabilities);
        capabilities["positionEncoding"] = json!(if client.encoding() == Encoding::Utf8 { "utf-8" } else { "utf-16" });
        capabilities["textDocumentSync"] =
            json!({ "openClose": true, "change": lsp::TextDocumentSyncKind::Incremental, "save": true });
        capabilities["workspace"] = json!({ "workspaceFolders": { "supported": true, "changeNotifications": true } });
        let about = json!({ "name": "kith", "version": env!("CARGO_PKG_VERSION") });

        let workspace = Workspace::new(client, configuration, &options.cache);
        let session = Self { workspace, router };
        (session, json!({ "capabilities": capabilities, "serverInfo": about }))
    }

    /// Runs until the `shutdown` request, whose id it gives, or until the input ends.
    pub(super) fn run(&mut self, inbox: &mut Inbox, respond: &dyn Fn(Response)) -> Option<RequestId> {
        let mut has_work = false;
        loop {
            let received =
                inbox.wait_for(if has_work { BURST_GAP } else { POLL_INTERVAL }, self.workspace.plays.alarm());
            has_work = match received {
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => self.survive(|it| it.workspace.work()).unwrap_or(false),
                Ok(Message::Request(request)) if request.method == "shutdown" => return Some(request.id),
                Ok(Message::Request(request)) => {
                    respond(self.answer(request, inbox));
                    true
                }
                Ok(Message::Notification(notification)) => self.survive(|it| it.take_note(notification)).is_some(),
                Ok(Message::Response(response)) => self.survive(|it| it.take_result(response)).is_some(),
            };
        }
    }

    fn answer(&mut self, request: Request, inbox: &mut Inbox) -> Response {
        let id = request.id.clone();
        if request.method == "initialize" {
            return refusal(id, ErrorCode::InvalidRequest, "the server is initialized already");
        }
        if let Some((code, reason)) = inbox.reason_to_skip(&request) {
            return refusal(id, code, reason);
        }
        let response = self.survive(|Self { workspace, router }| {
            workspace.find_projects();
            // Editors follow a keystroke with several requests, and its diagnostics must not wait for those.
            if lsp::Uri::deserialize(&request.params["textDocument"]["uri"])
                .is_ok_and(|uri| workspace.file(&uri).is_some())
            {
                workspace.publish();
            }
            let response = router.answer(workspace, request);
            workspace.publish();
            response
        });
        response.unwrap_or_else(|| refusal(id, ErrorCode::InternalError, "this is a bug in Kith: see the server's log"))
    }

    /// Acts on a notification. One that is unknown or malformed has no way to be refused, and is passed over.
    fn take_note(&mut self, Notification { method, params }: Notification) -> Option<()> {
        let workspace = &mut self.workspace;
        match method.as_str() {
            "textDocument/didOpen" => workspace.open(serde_json::from_value(params).ok()?),
            "textDocument/didChange" => workspace.change(serde_json::from_value(params).ok()?),
            "textDocument/didClose" => workspace.close(serde_json::from_value(params).ok()?),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => workspace.look_at_disk(),
            "initialized" => self.ask_for_settings(),
            "workspace/didChangeConfiguration" => {
                let settings = read_settings(&params["settings"], &workspace.client);
                workspace.configure(|configuration| configuration.general = settings);
                self.ask_for_settings();
            }
            "workspace/didChangeWorkspaceFolders" => {
                let [added, removed] = ["added", "removed"].map(|list| folders_in(&params["event"][list]));
                workspace.configure(|Configuration { folders, .. }| {
                    folders.retain(|(root, _)| !removed.contains(root) && !added.contains(root));
                    folders.extend(added.into_iter().map(|root| (root, Settings::default())));
                });
                self.ask_for_settings();
            }
            _ => {}
        }
        Some(())
    }

    /// Asks for the settings of each workspace folder, or for the general ones if there is no folder.
    fn ask_for_settings(&self) {
        let Workspace { client, configuration, .. } = &self.workspace;
        if !client.supports("/workspace/configuration") {
            return;
        }
        let roots: Vec<_> = configuration.folders.iter().map(|(root, _)| root.clone()).collect();
        let scopes = roots.iter().map(|root| paths::to_uri(root)).chain(roots.is_empty().then_some(None));
        let items = scopes.map(|scope_uri| lsp::ConfigurationItem { scope_uri, section: Some(SECTION.into()) });
        let params = lsp::ConfigurationParams { items: items.collect() };
        client.ask::<lsp::ConfigurationRequest>(params, move |workspace, answers| {
            let mut all: Vec<_> = answers.iter().map(|json| read_settings(json, &workspace.client)).collect();
            workspace.configure(|configuration| {
                if roots.is_empty() {
                    configuration.general = all.pop().unwrap_or_default();
                }
                for (root, settings) in roots.iter().zip(all) {
                    configuration.folders.iter_mut().filter(|it| it.0 == *root).for_each(|it| it.1 = settings.clone());
                }
            });
        });
    }

    fn take_result(&mut self, response: Response) {
        if let (Some(then), Ok(result)) = (self.workspace.client.take_callback(&response.id), response.response_result)
        {
            self.workspace.find_projects();
            then(&mut self.workspace, result);
        }
    }

    /// Runs a step, and gives `None` if it panics. A bug that one half-typed text brings out must not end the session.
    fn survive<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| step(self))).inspect_err(|_| self.workspace.client.log_bug()).ok()
    }
}

fn read_settings(json: &Value, client: &Client) -> Settings {
    Settings::read(json).map_err(|message| client.warn(message)).unwrap_or_default()
}

fn folders_in(list: &Value) -> Vec<PathBuf> {
    list.as_array().into_iter().flatten().filter_map(|folder| path_in(&folder["uri"])).collect()
}

fn path_in(uri: &Value) -> Option<PathBuf> {
    paths::to_path(&lsp::Uri::deserialize(uri).ok()?)
}
