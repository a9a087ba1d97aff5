//! The messages that have arrived and wait for their turn.

use std::collections::VecDeque;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, never, select_biased};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId};
use serde::Deserialize;

/// The requests that editors make by themselves after each keystroke, and make again after the next.
const REPEATED: [&str; 6] = [
    "textDocument/codeAction",
    "textDocument/codeLens",
    "textDocument/documentSymbol",
    "textDocument/inlayHint",
    "textDocument/semanticTokens/full",
    "textDocument/semanticTokens/range",
];

/// How many waiting messages are searched for one that makes a request needless.
const LOOK_AHEAD: usize = 1000;

pub(super) struct Inbox {
    receiver: Receiver<Message>,
    waiting: VecDeque<Message>,
}

impl Inbox {
    pub(super) fn new(receiver: Receiver<Message>) -> Self {
        Self { receiver, waiting: VecDeque::new() }
    }

    /// The next message, or `None` at `exit` or the end of the input.
    pub(super) fn wait(&mut self) -> Option<Message> {
        self.wait_for(Duration::MAX, &never()).ok()
    }

    /// The next message, if one comes in time and before the alarm. `exit` counts as the end of the input.
    pub(super) fn wait_for(&mut self, time: Duration, alarm: &Receiver<()>) -> Result<Message, RecvTimeoutError> {
        let receive = || {
            select_biased! {
                recv(self.receiver) -> message => message.map_err(RecvTimeoutError::from),
                recv(alarm) -> _ => Err(RecvTimeoutError::Timeout),
                default(time) => Err(RecvTimeoutError::Timeout),
            }
        };
        match self.waiting.pop_front().map_or_else(receive, Ok)? {
            Message::Notification(notification) if notification.method == "exit" => Err(RecvTimeoutError::Disconnected),
            message => Ok(message),
        }
    }

    /// Why a request needs no answer any more, going by the messages that came after it.
    pub(super) fn reason_to_skip(&mut self, request: &Request) -> Option<(ErrorCode, &'static str)> {
        self.waiting.extend(self.receiver.try_iter());
        let document = &request.params["textDocument"]["uri"];
        self.waiting.iter().take(LOOK_AHEAD).find_map(|message| {
            let Message::Notification(Notification { method, params }) = message else { return None };
            match method.as_str() {
                "$/cancelRequest" if RequestId::deserialize(&params["id"]).is_ok_and(|id| id == request.id) => {
                    Some((ErrorCode::RequestCanceled, "the request was cancelled"))
                }
                "textDocument/didChange"
                    if REPEATED.contains(&request.method.as_str()) && params["textDocument"]["uri"] == *document =>
                {
                    Some((ErrorCode::ContentModified, "the file has changed since"))
                }
                _ => None,
            }
        })
    }
}
