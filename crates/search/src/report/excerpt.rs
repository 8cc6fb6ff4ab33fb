//! Makes any bytes short enough, and safe, to show on a terminal.

use std::fmt::Write;

const MAX_LINES: usize = 12;
const LONGEST_LINE: usize = 100;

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

/// A few indented lines of `text`, among them the line `focus` or else the last.
pub(crate) fn excerpt(text: &[u8], focus: usize) -> String {
    if text.is_empty() {
        return "    (nothing)\n".to_owned();
    }
    let total = lines(text).count();
    let first = focus.saturating_sub(MAX_LINES / 2).min(total.saturating_sub(MAX_LINES));
    let gap = |count: usize| match count {
        0 => String::new(),
        _ => format!("    ... ({})\n", counted(count as u64, "line")),
    };
    let mut shown = gap(first);
    for line in lines(text).skip(first).take(MAX_LINES) {
        let _ = writeln!(shown, "    {}", abridge(line));
    }
    shown + &gap(total.saturating_sub(first + MAX_LINES))
}

/// One line, escaped, with its middle left out if it is long.
pub fn abridge(line: &[u8]) -> String {
    if line.len() <= LONGEST_LINE {
        return escape(line);
    }
    let (head, tail) = (&line[..40], &line[line.len() - 20..]);
    format!("{} ... ({} bytes) ... {}", escape(head), line.len() - 60, escape(tail))
}

/// `1 case`, `2 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
