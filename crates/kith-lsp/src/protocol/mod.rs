//! The protocol: reading messages, the server's life from `initialize` to `exit`, and routing requests.

mod inbox;
mod router;
mod session;
mod streams;

use lsp_server::{Connection, ErrorCode, Message, Response};

use crate::Options;
use inbox::Inbox;
pub(crate) use router::{Reply, Router};
use session::Session;
pub use streams::serve_streams;

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked for `shutdown` first.
    Orderly,
    /// The editor sent `exit`, or closed the input, without that.
    Abrupt,
}

/// Serves one editor until it sends `exit` or goes away.
pub fn serve(connection: Connection, options: Options) -> Ending {
    let Connection { sender, receiver } = connection;
    let mut inbox = Inbox::new(receiver);
    let respond = |response: Response| _ = sender.send(response.into());
    let mut session = loop {
        match inbox.wait() {
            None => return Ending::Abrupt,
            Some(Message::Request(request)) if request.method == "initialize" => {
                let (session, result) = Session::start(&request.params, sender.clone(), options);
                respond(Response::new_ok(request.id, result));
                break session;
            }
            Some(Message::Request(request)) => {
                respond(refusal(request.id, ErrorCode::ServerNotInitialized, "`initialize` must come first"));
            }
            Some(_) => {}
        }
    };
    let Some(shutdown) = session.run(&mut inbox, &respond) else { return Ending::Abrupt };
    drop(session);
    respond(Response::new_ok(shutdown, ()));
    while let Some(message) = inbox.wait() {
        if let Message::Request(request) = message {
            respond(refusal(request.id, ErrorCode::InvalidRequest, "the server has shut down"));
        }
    }
    Ending::Orderly
}

/// The method of every request that has a handler.
pub fn request_methods() -> Vec<&'static str> {
    Router::new().methods().collect()
}

fn refusal(id: lsp_server::RequestId, code: ErrorCode, message: impl Into<String>) -> Response {
    Response::new_err(id, code as i32, message.into())
}
