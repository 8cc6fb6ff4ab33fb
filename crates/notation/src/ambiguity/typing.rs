//! Numbers, signs and alphabets that pasting or typing may have changed. The line alone shows these.

use super::{Ambiguity, edited, said_by};
use crate::alphabet::{self, Ranges};
use crate::name::Span;
use crate::print::quote;
use crate::spellings::as_a_power;
use crate::syntax::{Assertion, Clause, Keyword, Term};
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// A pattern, and for each reading its words and what replaces the group `it`. The other groups are
/// `$a`, `$b` and `$c`. `JOINED` and `LISTED` are the runs of digits in `it`, as one and as a list.
type Row = (&'static str, [[&'static str; 2]; 2]);

#[rustfmt::skip]
const PATTERNS: &[Row] = &[
    (r"\b(?<it>10[eE]\+?(?<a>\d+))",
     [["10 times 10^$a", "(10 * 10^$a)"], ["10^$a", "10^$a"]]),
    (r"[<>=][^,;<>=]*\d(?<it> +)[1-9]\d\d *(?:[-+*^][^,;<>=]*)?[<>=]",
     [["one number", ""], ["two constraints", " and "]]),
    (r"[<>=][^,;<>=]*(?:[\d)}]|\b[a-zA-Z])(?<it> +-)[^ ,;<>=][^,;<>=]*[<>]",
     [["a subtraction", " - "], ["two constraints", " and -"]]),
    (r"[^<>!]=[-\d, ]*?(?<it>\b[1-9]\d*(?:,[1-9]\d\d)+)\.? *$",
     [["one number", "JOINED"], ["several values", "LISTED"]]),
    (r"(?:[^<>!]=|in *\{)[-\d, ]*?(?<it>\b[1-9]\d*(?: +[1-9]\d\d)+)",
     [["one number", "JOINED"], ["several values", "LISTED"]]),
    (r"[<>=] *(?<it>(?<a>[1-9]) +10(?<b>[3-9]))\b",
     [["one number", "JOINED"], ["$a times 10^$b", "$a * 10^$b"]]),
    (r"(?<it>(?<a>[\w{}]+) *!= *(?<b>\d{1,3}),(?<c>[1-9]\d\d))\.? *$",
     [["one number", "$a != $b$c"], ["two values", "$a != $b and $a != $c"]]),
    (r"(?:[^<>!]=|in *\{[-\d, ]*?) *\d+(?<it>-)\d+ *(?:[,;}]|and |if |\.? *$)",
     [["a subtraction", " - "], ["a range", ", ..., "]]),
    (r"(?:[^<>!]=|in *\{) *(?<it>0(?: */ *[1-9])+)\b",
     [["a division", "0"], ["several values", "LISTED"]]),
    (r"/ *(?<it>(?<a>\d+)(?<b>[a-df-zA-DF-Z][\w{}]*| *\([^()<>=]*\)))",
     [["a division by $a alone", "$a * $b"], ["a division by the product", "($a * $b)"]]),
    (r"/ *(?<it>(?<a>[a-zA-Z])(?<b>\([^()<>=]*\)))",
     [["a division by $a alone", "$a * $b"], ["a division by the product", "($a * $b)"]]),
    (r"\b2\^(?<it>(?<a>\d+)(?<b>[a-df-zA-DF-Z][\w{}]*))",
     [["2^$a times $b", "$a * $b"], ["an exponent of $a times $b", "($a * $b)"]]),
    (r"(?<it>(?<a>\w+) *<< *(?<b>[\w*]+) *(?<c>[-+] *\w+))",
     [["a shift by all that follows", "$a << ($b $c)"], ["a shift by $b", "($a << $b) $c"]]),
    (r"(?:^|[,;]|\b(?:and|or|if) ) *(?<it>(?<a>(?:[\w{}*\[\]]+(?: [-+] |[-+]))+)(?<b>[\w{}*\[\]]+) *% *(?<c>\w+)) *!?=",
     [["the remainder of $b alone", "$a($b % $c)"], ["the remainder of the whole", "($a$b) % $c"]]),
];

pub(crate) fn as_written(text: &str, assertions: &[Assertion]) -> Vec<Ambiguity> {
    let mut all = Vec::from_iter(assertions.iter().filter_map(|it| alphabet(text, it)));
    for line in assertions.chunk_by(|a, b| a.span == b.span) {
        all.extend(flattened_powers(text, line));
        all.extend(patterns(text, &line[0].span));
    }
    all
}

fn patterns(text: &str, line: &Span) -> Vec<Ambiguity> {
    static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        PATTERNS.iter().map(|(it, _)| Regex::new(it).expect("the pattern is valid")).collect()
    });
    // With as many bytes as the line has, so that the places are the same.
    let pieces = text[line.clone()].split('"').enumerate().map(|(index, piece)| match index % 2 {
        0 => piece.replace("- $", "   ").replace('$', " "),
        _ => "\"".repeat(piece.len()),
    });
    let bare = Vec::from_iter(pieces).join("\"");
    let ambiguity = |(pattern, (_, readings)): (&Regex, &Row)| {
        let place = |found: &Captures| {
            found.name("it").map(|it| line.start + it.start()..line.start + it.end())
        };
        let all =
            Vec::from_iter(pattern.captures_iter(&bare).filter_map(|it| Some((place(&it)?, it))));
        let (first_place, first) = all.first()?;
        let reading = |[words, template]: [&str; 2]| {
            let edits = all.iter().map(|(place, found)| (place.clone(), filled(template, found)));
            said_by(filled(words, first), &edited(text, line, edits))
        };
        Some(Ambiguity::new(first_place, readings.map(reading)))
    };
    COMPILED.iter().zip(PATTERNS).filter_map(ambiguity).collect()
}

fn filled(template: &str, found: &Captures) -> String {
    let runs = Vec::from_iter(found["it"].split([',', ' ', '/']).filter(|run| !run.is_empty()));
    let mut filled = String::new();
    found.expand(template, &mut filled);
    filled.replace("JOINED", &runs.concat()).replace("LISTED", &runs.join(", "))
}

/// A line has lost all its exponents or none.
fn flattened_powers(text: &str, line: &[Assertion]) -> Option<Ambiguity> {
    let flattened = line.iter().flat_map(Assertion::parts).filter_map(|part| {
        let Term::Flattened(number, span) = part else { return None };
        Some((span.clone(), [format!("({number})"), as_a_power(*number)?]))
    });
    let mut numbers = Vec::from_iter(flattened);
    numbers.sort_by_key(|(span, _)| span.start);
    numbers.dedup();
    let (first, [_, power]) = numbers.first()?;
    let with = |reading: usize| {
        edited(
            text,
            &line[0].span,
            numbers.iter().map(|(span, it)| (span.clone(), it[reading].clone())),
        )
    };
    let as_written = said_by(format!("the number {}", &text[first.clone()]), &with(0));
    let as_meant = said_by(format!("{power}, with its exponent flattened in pasting"), &with(1));
    Some(Ambiguity::new(first, [as_written, as_meant]))
}

fn alphabet(text: &str, assertion: &Assertion) -> Option<Ambiguity> {
    let Clause::Rule(Keyword::Alphabet(written), _) = &assertion.clause else { return None };
    let both = [alphabet::letters(written, Ranges::Any).ok()?, alphabet::other_letters(written)?];
    let line = edited(text, &assertion.span, []);
    let reading = |letters: Vec<u8>| {
        let show = |&it: &u8| if it == b' ' { "space".into() } else { char::from(it).to_string() };
        let words = match letters.len() {
            few @ ..=20 => {
                format!("the {few} letters {}", Vec::from_iter(letters.iter().map(show)).join(" "))
            }
            many => format!("these {many} letters"),
        };
        said_by(words, &line.replace(&quote(written), &quote(&alphabet::spell(&letters))))
    };
    Some(Ambiguity::new(&assertion.span, both.map(reading)))
}
