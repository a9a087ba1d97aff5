//! Carries messages over a pair of byte streams.
//!
//! The reader of `lsp_server` ends the session at the first body that isn't valid, and allocates whatever length a
//! header claims. Editors do send such bodies: JavaScript writes half an emoji as an escape that stands for no character.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::thread;

use lsp_server::{Connection, Message};

use super::{Ending, serve};
use crate::Options;

/// The most bytes in a header's line.
const MAX_HEADER_BYTES: u64 = 4096;
const LENGTH_HEADER: &str = "content-length:";

/// Serves the editor that writes to `input` and reads from `output`.
pub fn serve_streams(input: impl Read + Send + 'static, mut output: impl Write + Send, options: Options) -> Ending {
    let (server, Connection { sender, receiver }) = Connection::memory();
    // Nothing waits for this thread, because an editor may keep the input open after `exit`.
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        while let Ok(Some(body)) = read_body(&mut input) {
            match serde_json::from_str::<Message>(&mend_surrogates(String::from_utf8_lossy(&body).into_owned())) {
                Ok(message) => _ = sender.send(message),
                Err(error) => eprintln!("kith: passed over a message that isn't JSON-RPC: {error}"),
            }
        }
    });
    thread::scope(|scope| {
        scope.spawn(move || receiver.iter().try_for_each(|message| message.write(&mut output)));
        serve(server, options)
    })
}

/// The next message's body, or `None` at the end of the input. Lines before a length is stated are passed over.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, stated)) = line.split_once(LENGTH_HEADER) {
            length = stated.trim().parse::<u64>().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.by_ref().take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}

/// Replaces each escape of a lone surrogate with that of U+FFFD, which is as wide in UTF-16.
fn mend_surrogates(mut json: String) -> String {
    const ESCAPE: usize = r"\u0000".len();
    let unit_at = |json: &str, at: usize| u16::from_str_radix(json.get(at..at + ESCAPE)?.strip_prefix(r"\u")?, 16).ok();
    let mut next = 0;
    while let Some(found) = json[next..].find('\\') {
        let at = next + found;
        next = match (unit_at(&json, at), unit_at(&json, at + ESCAPE)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at + 2 * ESCAPE,
            (Some(0xD800..=0xDFFF), _) => {
                json.replace_range(at..at + ESCAPE, r"\ufffd");
                at + ESCAPE
            }
            _ => json.ceil_char_boundary(at + 2),
        };
    }
    json
}
