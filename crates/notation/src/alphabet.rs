//! The letters of an alphabet such as `"a-z0-9"`, and the text that says them with one reading.

use crate::spellings::ALPHABET_SHORTHANDS;
use regex_lite::Regex;
use std::cmp::Reverse;
use std::sync::LazyLock;

/// Where a `-` between two letters makes a range.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ranges {
    Any,
    /// Only from `a` or `A` within its case, and within the digits.
    Plain,
}

fn is_a_plain_range(first: u8, last: u8) -> bool {
    matches!((first, last), (b'a', b'a'..=b'z') | (b'A', b'A'..=b'Z') | (b'0'..=b'9', b'0'..=b'9'))
}

pub(crate) fn letters(written: &str, ranges: Ranges) -> Result<Vec<u8>, &'static str> {
    let (mut written, mut letters) = (without_brackets(written).as_bytes(), Vec::new());
    while let [first, rest @ ..] = written {
        let (last, rest) = match *rest {
            [b'-', last, ..]
                if last < *first && [*first, last].iter().all(u8::is_ascii_alphanumeric) =>
            {
                return Err("a range of letters runs backwards");
            }
            [b'-', last, ..]
                if is_a_plain_range(*first, last) || ranges == Ranges::Any && last >= *first =>
            {
                (last, &rest[2..])
            }
            _ => (*first, rest),
        };
        for letter in *first..=last {
            if !letter.is_ascii_graphic() && letter != b' ' {
                return Err("a word cannot hold a tab, or a letter that is not ASCII");
            } else if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        written = rest;
    }
    Ok(letters)
}

/// `"[a-z]"` is written as in a regular expression. `"[]"` and `"([{}])"` are brackets.
fn without_brackets(written: &str) -> &str {
    let is_a_class = |inner: &&str| {
        inner.contains(char::is_alphanumeric) && !inner.contains(['[', ']', '(', ')'])
    };
    in_brackets(written).filter(is_a_class).unwrap_or(written)
}

fn in_brackets(written: &str) -> Option<&str> {
    written.strip_prefix('[')?.strip_suffix(']')
}

/// The letters that may be meant instead: without the signs that look like punctuation, and with
/// only plain ranges.
pub(crate) fn other_letters(written: &str) -> Option<Vec<u8>> {
    static RANGE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"([aA01])(?:,? ?[b-dB-D1-3])*(?:,? ?\.{2,},? ?|~| - )([[:alnum:]])";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let class = in_brackets(written.strip_suffix(['+', '*']).unwrap_or(written));
    let class = class.filter(|inner| inner.contains(|it| !"()[]{}<>".contains(it)));
    let first = letters(written, Ranges::Any).ok()?;
    if let Some(excluded) = class.and_then(|it| letters(it.strip_prefix('^')?, Ranges::Any).ok()) {
        return Some((b'!'..=b'~').filter(|letter| !excluded.contains(letter)).collect());
    }
    let mut meant = RANGE.replace_all(class.unwrap_or(written), "$1-$2").into_owned();
    for (shorthand, letters) in ALPHABET_SHORTHANDS {
        meant = meant.replace(shorthand, letters);
    }
    if meant.matches('\'').count() > 1 {
        meant = meant.replace('\'', "");
    }
    let is_punctuation = |sign: char| is_punctuation(meant.as_bytes(), sign as u8);
    let pieces = meant.split(is_punctuation).map(|piece| letters(piece, Ranges::Plain).ok());
    let mut other = Vec::new();
    for letter in pieces.collect::<Option<Vec<_>>>()?.concat() {
        other.extend((!other.contains(&letter)).then_some(letter));
    }
    (!other.is_empty() && other != first).then_some(other)
}

/// Whether the sign stands where it would separate, quote or escape the letters.
fn is_punctuation(text: &[u8], sign: u8) -> bool {
    let places = Vec::from_iter((0..text.len()).filter(|&at| text[at] == sign));
    let has = |piece: &[u8]| text.windows(piece.len()).any(|it| it == piece);
    let is_a_letter = |at: usize| text.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let is_between_letters = |&at: &usize| at > 0 && is_a_letter(at - 1) && is_a_letter(at + 1);
    let is_in_a_list = text[..text.len() - 1].windows(2).any(|it| it == b", ")
        || text.len() == 3 && places == [1] && text[2] != b' ';
    !sign.is_ascii_alphanumeric() && sign != b'-' && places.len() > 1
        || b",;/|~ ".contains(&sign) && places.iter().any(is_between_letters)
        || b", ".contains(&sign) && is_in_a_list && (text.len() > 3 || places == [1])
        || sign == b'\\' && (has(b"\\#") || has(b"\\_"))
}

/// In their own order if that has one reading, since the first letter is the simplest.
pub(crate) fn spell(all: &[u8]) -> String {
    let mut all = all.to_vec();
    all.sort_by_key(|letter| (*letter == b'-', *letter == b' '));
    let own = with_ranges(&all);
    if letters(&own, Ranges::Any).as_ref() == Ok(&all) && other_letters(&own).is_none() {
        return own;
    }
    // In this order no sign is between two letters, within brackets or after a backslash.
    all.sort_by_key(|&letter| match letter {
        b'-' => (0, None),
        _ if letter.is_ascii_alphanumeric() => (1, None),
        b'\\' => (3, None),
        b',' | b' ' => (4, Some(Reverse(letter))),
        _ => (2, Some(Reverse(letter))),
    });
    with_ranges(&all)
}

fn with_ranges(mut letters: &[u8]) -> String {
    let mut text = String::new();
    while let [first, ..] = *letters {
        let goes_on =
            |&(&letter, next): &(&u8, u8)| letter == next && is_a_plain_range(first, letter);
        let run = letters.iter().zip(first..).take_while(goes_on).count();
        text.push(first.into());
        if run > 3 {
            text.extend(['-', letters[run - 1].into()]);
        }
        letters = &letters[if run > 3 { run } else { 1 }..];
    }
    text
}
