//! Makes any bytes short enough, and safe, to show on a terminal.

use anstyle::Style;
use std::fmt::Write;
use std::ops::Range;

const MAX_LINES: usize = 12;
const LONGEST_LINE: usize = 100;
/// A long line keeps this many bytes at each end, and on each side of its focus.
pub(crate) const CONTEXT: usize = 20;

/// The part of a text that an excerpt must keep.
#[derive(Clone, Debug, Default)]
pub(crate) struct Focus {
    /// The index of a line.
    pub(crate) line: usize,
    /// The bytes of that line to mark.
    pub(crate) bytes: Range<usize>,
}

/// One line as text, with control characters and bytes that are not UTF-8 spelled out.
pub fn escape(line: &[u8]) -> String {
    let mut text = String::new();
    for chunk in line.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\'' | '\\' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        line.strip_suffix(b"\r").unwrap_or(line)
    })
}

/// Whether a report shows only part of it.
pub fn is_long(text: &[u8]) -> bool {
    lines(text).enumerate().any(|(index, line)| index >= MAX_LINES || line.len() > LONGEST_LINE)
}

/// A few indented lines of `text`, among them the one with this index or else the last.
pub(crate) fn excerpt(text: &[u8], line: usize) -> String {
    excerpt_around(text, &Focus { line, bytes: 0..0 }, Style::new())
}

/// The same, with the focus kept and shown in the style `mark`.
pub(crate) fn excerpt_around(text: &[u8], focus: &Focus, mark: Style) -> String {
    if text.is_empty() {
        return "    (nothing)\n".to_owned();
    }
    let total = lines(text).count();
    let first = focus.line.saturating_sub(MAX_LINES / 2).min(total.saturating_sub(MAX_LINES));
    let gap = |count: usize| match count {
        0 => String::new(),
        _ => format!("    ... ({})\n", counted(count as u64, "line")),
    };
    let mut shown = gap(first);
    for (index, line) in lines(text).enumerate().skip(first).take(MAX_LINES) {
        let bytes = if index == focus.line { focus.bytes.clone() } else { 0..0 };
        let _ = writeln!(shown, "    {}", abridge_around(line, bytes, mark));
    }
    shown + &gap(total.saturating_sub(first + MAX_LINES))
}

/// One line, escaped, with its middle left out if it is long.
pub fn abridge(line: &[u8]) -> String {
    abridge_around(line, 0..0, Style::new())
}

/// The same, but it keeps the start of `focus`, and shows that range in the style `mark`.
pub(crate) fn abridge_around(line: &[u8], focus: Range<usize>, mark: Style) -> String {
    let whole = |at: usize| start_of_character(line, at.min(line.len()));
    let show = |start: usize, end: usize| {
        let [from, to] = [focus.start, focus.end].map(|at| whole(at).clamp(start, end));
        let [before, marked, after] = [start..from, from..to, to..end].map(|it| escape(&line[it]));
        let mark = if marked.is_empty() { Style::new() } else { mark };
        format!("{before}{mark}{marked}{mark:#}{after}")
    };
    let near = focus.start.saturating_sub(CONTEXT);
    let (mut text, mut shown) = (String::new(), 0);
    for gap in [CONTEXT..near, near + 2 * CONTEXT..line.len().saturating_sub(CONTEXT)] {
        let (start, end) = (whole(gap.start), whole(gap.end));
        // The words for a shorter gap would save no room.
        if line.len() > LONGEST_LINE && end > start + CONTEXT {
            let _ = write!(text, "{} ... ({} bytes) ... ", show(shown, start), end - start);
            shown = end;
        }
    }
    text + &show(shown, line.len())
}

/// In UTF-8, up to three bytes of the form `10xxxxxx` continue a character.
fn start_of_character(line: &[u8], at: usize) -> usize {
    let is_a_start = |&at: &usize| line.get(at).is_none_or(|byte| byte >> 6 != 0b10);
    (at.saturating_sub(3)..=at).rfind(is_a_start).unwrap_or(at)
}

/// `1 case`, `2 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
