//! Standard output for results, and standard error for the rest.

use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use kith::Diagnostic;
use kith::tooling::printable;
use serde::Serialize;

pub const PLAIN: Style = Style::new();
pub const HEADING: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// The narrowest width that output is laid out for, and the widest that is still easy to read, in columns.
const WIDTHS: (usize, usize) = (80, 100);

/// The command's output. Writing never fails: once the reader has gone, the rest is dropped.
pub struct Console {
    out: BufWriter<Box<dyn Write>>,
    is_json: bool,
    colors_out: bool,
    colors_err: bool,
    /// The error that stopped the writing to standard output.
    error: Option<io::Error>,
}

impl Console {
    /// Colour is for terminals, unless `NO_COLOR` or `CLICOLOR_FORCE` says otherwise.
    pub fn new(is_json: bool) -> Self {
        let colors_out = !is_json && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let colors_err = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        let out: Box<dyn Write> = if colors_out { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
        Self { out: BufWriter::new(out), is_json, colors_out, colors_err, error: None }
    }

    /// Whether results are wanted as JSON.
    pub fn is_json(&self) -> bool {
        self.is_json
    }

    /// Whether nothing more can be written to standard output.
    pub fn is_closed(&self) -> bool {
        self.error.is_some()
    }

    /// The columns that a line should fit in.
    pub fn width(&self) -> usize {
        let terminal = terminal_size::terminal_size_of(io::stdout());
        terminal.map_or(WIDTHS.1, |(columns, _)| usize::from(columns.0).clamp(WIDTHS.0, WIDTHS.1))
    }

    /// Writes bytes to standard output as they are.
    pub fn raw(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if self.error.is_none() {
            self.error = write(&mut self.out).err();
        }
    }

    /// Writes one line of results, with stand-ins for any control characters.
    pub fn line(&mut self, text: impl AsRef<str>) {
        self.styled(&[(PLAIN, text.as_ref())]);
    }

    /// Writes one line of results, in parts that each have a style.
    pub fn styled(&mut self, parts: &[(Style, &str)]) {
        let colors = self.colors_out;
        self.raw(|out| {
            for (style, text) in parts {
                let style = if colors { *style } else { PLAIN };
                write!(out, "{style}{}{style:#}", printable(text))?;
            }
            writeln!(out)
        });
    }

    /// Writes a paragraph of results, wrapped to the width.
    pub fn wrapped(&mut self, style: Style, text: &str) {
        super::wrap(text, self.width()).iter().for_each(|line| self.styled(&[(style, line)]));
    }

    /// Writes one line of JSON, at once.
    pub fn json(&mut self, value: &impl Serialize) {
        self.raw(|out| kith_lab::json::write(out, value).and_then(|()| writeln!(out)));
        self.flush();
    }

    pub fn flush(&mut self) {
        self.raw(|out| out.flush());
    }

    /// Writes a line to standard error.
    pub fn note(&mut self, text: impl AsRef<str>) {
        self.flush();
        _ = writeln!(io::stderr(), "{}", printable(text.as_ref()));
    }

    /// Writes diagnostics to standard error.
    pub fn diagnostics(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            self.flush();
            _ = writeln!(anstream::stderr(), "{}\n", diagnostic.render(self.colors_err));
        }
    }

    /// Flushes the output, and returns false if a write failed for any reason but a closed pipe.
    pub fn close(mut self) -> bool {
        self.flush();
        let Some(error) = self.error.take().filter(|error| error.kind() != ErrorKind::BrokenPipe) else { return true };
        _ = writeln!(io::stderr(), "error: can't write the output: {error}");
        false
    }
}
