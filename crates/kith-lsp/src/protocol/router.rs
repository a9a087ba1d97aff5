//! The table of request handlers.

use std::collections::BTreeMap;

use lsp_server::{ErrorCode, Request, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::refusal;
use crate::{Workspace, handlers};

/// A handler's answer. An error is a sentence for the user, such as why a name can't be renamed.
pub(crate) type Reply<T> = Result<T, String>;

type Handler = Box<dyn Fn(&Workspace, Request) -> Response>;

/// The requests that the server answers, and what it tells the editor about them.
pub(crate) struct Router {
    pub capabilities: lsp::ServerCapabilities,
    handlers: BTreeMap<&'static str, Handler>,
}

impl Router {
    pub(super) fn new() -> Self {
        let mut router = Self { capabilities: lsp::ServerCapabilities::default(), handlers: BTreeMap::new() };
        handlers::register(&mut router);
        router
    }

    /// Has `handler` answer the requests of the kind `R`.
    pub(crate) fn on<R: lsp::Request>(&mut self, handler: fn(&Workspace, R::Params) -> Reply<R::Result>) {
        self.on_method(R::METHOD.as_str(), handler);
    }

    /// The same as [`on`](Self::on), for a method of Kith's own.
    pub(crate) fn on_method<P: DeserializeOwned + 'static, R: Serialize + 'static>(
        &mut self,
        method: &'static str,
        handler: fn(&Workspace, P) -> Reply<R>,
    ) {
        let answer = move |workspace: &Workspace, Request { id, params, .. }| match serde_json::from_value(params) {
            Err(error) => refusal(id, ErrorCode::InvalidParams, format!("wrong parameters for `{method}`: {error}")),
            Ok(params) => match handler(workspace, params) {
                Ok(result) => Response::new_ok(id, result),
                Err(message) => refusal(id, ErrorCode::RequestFailed, message),
            },
        };
        self.handlers.insert(method, Box::new(answer));
    }

    pub(super) fn methods(&self) -> impl Iterator<Item = &'static str> {
        self.handlers.keys().copied()
    }

    pub(super) fn answer(&self, workspace: &Workspace, request: Request) -> Response {
        match self.handlers.get(request.method.as_str()) {
            Some(handler) => handler(workspace, request),
            None => refusal(request.id, ErrorCode::MethodNotFound, format!("unknown method `{}`", request.method)),
        }
    }
}
