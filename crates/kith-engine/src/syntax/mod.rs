//! From the bytes of a RON file to a tree in which every value knows where it was written.
//!
//! `decode` makes text of the bytes. `scan` finds the tokens and `proofread` their order, to name every slip of the
//! keyboard at once. Then `tree` has ron parse the text, and takes from the tokens the spans that ron doesn't give.
//! For an editor, `recovery` mends the tokens of a file with slips, where a load would leave the file out.

mod decode;
pub(crate) mod expression;
mod fields;
mod lexical;
mod node;
mod print;
mod proofread;
mod read;
mod recovery;
mod scan;
mod text;
mod tree;

pub use fields::Fields;
pub(crate) use lexical::{is_identifier, without_suffix};
pub use node::{Entry, Node, NodeKind};
pub(crate) use print::key;
pub use print::quote;
pub use text::Text;
pub(crate) use tree::drop_repeats;

use self::scan::{Scanned, Token, TokenKind};
use crate::base::diagnostic::Report;
use crate::base::limits::{MAX_FILE_BYTES, MAX_LOAD_VALUES};
use crate::base::{CURSOR, Sources, Span};

/// Reads the file shown as `path`, of the pack or mod named `pack`, and adds its text to `sources`.
///
/// A file of only comments gives `()`. A file that can't be parsed gives `None`. A name that stands twice is an error,
/// but the tree is still returned, with the first of the two.
pub fn parse(path: &str, pack: &str, bytes: &[u8], sources: &mut Sources, report: &mut Report) -> Option<Node> {
    parse_within(MAX_FILE_BYTES, path, pack, bytes, sources, report)
}

/// The same as [`parse`], for a kind of file that may hold up to `max_bytes`.
pub fn parse_within(
    max_bytes: usize,
    path: &str,
    pack: &str,
    bytes: &[u8],
    sources: &mut Sources,
    report: &mut Report,
) -> Option<Node> {
    let scanned = tokenize(max_bytes, path, pack, bytes, sources, report)?;
    build(&scanned, sources, sources.last(), report)
}

/// The same as [`parse`], for one of many files whose names and values together are limited. A tree takes many times
/// the memory of dense text, so the limit on bytes alone wouldn't do.
pub(crate) fn parse_counting(
    values: &mut usize,
    path: &str,
    pack: &str,
    bytes: &[u8],
    sources: &mut Sources,
    report: &mut Report,
) -> Option<Node> {
    let scanned = tokenize(MAX_FILE_BYTES, path, pack, bytes, sources, report)?;
    let is_value = |token: &&Token| !matches!(token.kind, TokenKind::Close(_) | TokenKind::Comma | TokenKind::Colon);
    for token in scanned.tokens.iter().filter(is_value) {
        if *values == MAX_LOAD_VALUES {
            report
                .error(token.span, format!("here the rule files pass the limit of {MAX_LOAD_VALUES} names and values"));
            return None;
        }
        *values += 1;
    }
    build(&scanned, sources, sources.last(), report)
}

/// As much as can be read of a file that is among `sources` already.
pub fn recover(sources: &Sources, file: u32) -> Option<Node> {
    let report = &mut Report::recovering();
    build(&sound_tokens(sources.text(file), file, report)?, sources, file, report)
}

fn build(scanned: &Scanned, sources: &Sources, file: u32, report: &mut Report) -> Option<Node> {
    let text = sources.text(file);
    match tree::build(scanned, text, file, report) {
        // A few slips are found only by ron.
        None if report.is_recovering() && !scanned.is_mended => {
            tree::build(&recovery::mend(text, scanned), text, file, report)
        }
        tree => tree,
    }
}

/// Adds the file to `sources`, and returns its tokens if they are free of slips.
fn tokenize(
    max_bytes: usize,
    path: &str,
    pack: &str,
    bytes: &[u8],
    sources: &mut Sources,
    report: &mut Report,
) -> Option<Scanned> {
    if bytes.len() > max_bytes {
        let file = sources.add(path, pack, "");
        report
            .error(Span::new(file, 0..0), format!("this file is over the size limit of {} MiB", max_bytes >> 20))
            .help("split it into smaller files");
        return None;
    }
    let decoded = decode::decode(bytes);
    let file = sources.add(path, pack, decoded.text.as_str());
    if !decoded.is_valid && !report.is_recovering() {
        decoded.report_invalid(file, report);
        return None;
    }
    sound_tokens(sources.text(file), file, report)
}

/// The tokens of `text` if they are free of slips. With a recovering report they are mended instead.
fn sound_tokens(text: &str, file: u32, report: &mut Report) -> Option<Scanned> {
    let errors = report.error_count();
    let scanned = scan::scan(text, file, report)?;
    proofread::proofread(text, &scanned.tokens, report);
    let is_sound = report.error_count() == errors;
    // `(word)` is sound, but at the cursor it is a field that has no colon yet.
    if report.is_recovering() && (!is_sound || text.contains(CURSOR)) {
        return Some(recovery::mend(text, &scanned));
    }
    is_sound.then_some(scanned)
}

/// A file's text in any encoding that rule files may have, and where it first fails to be valid in that encoding.
pub fn read_text(bytes: &[u8]) -> (String, Option<usize>) {
    let decoded = decode::decode(bytes);
    let invalid_at = (!decoded.is_valid).then(|| decoded.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default());
    (decoded.text, invalid_at)
}

/// Whether a file holds nothing but comments and white space, or ends within its first comment.
pub(crate) fn is_blank(bytes: &[u8]) -> bool {
    let text = decode::decode(bytes).text;
    // A file system may show a file that is being written as zero bytes.
    let rest = lexical::skip_blank(text.trim_end_matches('\0'));
    rest.is_empty() || rest == "/" || rest.starts_with("/*")
}
