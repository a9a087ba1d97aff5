//! The editor at the other end: what it can do, and how to reach it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_channel::Sender;
use lsp_server::{Message, Notification, Request, RequestId};
use serde_json::Value;

use crate::Workspace;
use crate::lines::Encoding;

/// What to do with the result of a request to the editor.
type Callback = Box<dyn FnOnce(&mut Workspace, Value) + Send>;

/// A handle on the editor, which any thread may hold.
#[derive(Clone)]
pub(crate) struct Client {
    sender: Sender<Message>,
    /// They stay JSON, so that a capability of a shape that this server doesn't know can't fail the start.
    capabilities: Arc<Value>,
    next_id: Arc<AtomicI32>,
    callbacks: Arc<Mutex<HashMap<RequestId, Callback>>>,
}

impl Client {
    pub(crate) fn new(sender: Sender<Message>, capabilities: Value) -> Self {
        Self { sender, capabilities: capabilities.into(), next_id: Arc::default(), callbacks: Arc::default() }
    }

    /// Whether the capability at a JSON pointer is true, such as `/workspace/codeLens/refreshSupport`.
    pub(crate) fn supports(&self, pointer: &str) -> bool {
        self.capabilities.pointer(pointer) == Some(&Value::Bool(true))
    }

    /// Whether there is any capability at a JSON pointer, such as a group of them.
    pub(crate) fn has(&self, pointer: &str) -> bool {
        self.capabilities.pointer(pointer).is_some_and(|capability| !capability.is_null())
    }

    /// Whether the list of capabilities at a JSON pointer has `item`.
    pub(crate) fn lists(&self, pointer: &str, item: &str) -> bool {
        self.capabilities.pointer(pointer).and_then(Value::as_array).is_some_and(|all| all.iter().any(|it| it == item))
    }

    pub(crate) fn encoding(&self) -> Encoding {
        if self.lists("/general/positionEncodings", "utf-8") { Encoding::Utf8 } else { Encoding::Utf16 }
    }

    pub(crate) fn notify<N: lsp::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.to_string(), params).into());
    }

    /// Makes a request whose result doesn't matter.
    pub(crate) fn request<R: lsp::Request>(&self, params: R::Params) -> RequestId {
        let id = RequestId::from(self.next_id.fetch_add(1, Ordering::Relaxed));
        self.send(Request::new(id.clone(), R::METHOD.to_string(), params).into());
        id
    }

    /// Makes a request, and has the loop call `then` with its result. An error or a malformed result is dropped.
    pub(crate) fn ask<R: lsp::Request>(
        &self,
        params: R::Params,
        then: impl FnOnce(&mut Workspace, R::Result) + Send + 'static,
    ) {
        let callback =
            |workspace: &mut Workspace, result| _ = serde_json::from_value(result).map(|it| then(workspace, it));
        let id = self.request::<R>(params);
        self.callbacks.lock().unwrap_or_else(PoisonError::into_inner).insert(id, Box::new(callback));
    }

    pub(crate) fn take_callback(&self, id: &RequestId) -> Option<Callback> {
        self.callbacks.lock().unwrap_or_else(PoisonError::into_inner).remove(id)
    }

    pub(crate) fn warn(&self, message: String) {
        self.notify::<lsp::ShowMessageNotification>(lsp::ShowMessageParams {
            kind: lsp::MessageType::Warning,
            message,
        });
    }

    /// Says in the editor's log that something has panicked. The panic's own message is on standard error.
    pub(crate) fn log_bug(&self) {
        let message = "this is a bug in Kith: a step of the language server has failed, and was left out".into();
        self.notify::<lsp::LogMessageNotification>(lsp::LogMessageParams { kind: lsp::MessageType::Error, message });
    }

    fn send(&self, message: Message) {
        // If the editor has gone, the loop learns of it from the end of its input.
        _ = self.sender.send(message);
    }
}
