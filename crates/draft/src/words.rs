//! Which fields are words, and which letters they have.

use crate::layout::{Field, UNNAMED};
use crate::names::{names_in, stem};
use crate::reader::Column;
use crate::sentence::{Sentence, formulas, quotations};
use crate::sheet::{Sheet, Standing, round_bound};
use bouton_notation::{quote, quoted_alphabet};
use regex_lite::{Captures, Regex};
use std::collections::BTreeSet;

pub(crate) fn is_a_word(field: &Field, column: &Column, sentences: &[&Sentence]) -> bool {
    let string = regex!(
        r"(?ix) (?:strings?|字符串|\$\ ?串)\ ?((?:\$[^$]*\$(?:,|\ and|和)?\ ?)+) | length\ of\ (?:the\ )?(\$[^$_]*\$)
        | ((?:\$[^$]*\$(?:,|\ and|和)?\ ?)+) (?:(?:is|are)\ (?:\S+\ ){0,3}strings?|consists?\ (?:only\ )?of\ (?:`|[a-z]*\ ?digits))"
    );
    let found = sentences.iter().flat_map(|it| string.captures_iter(&it.text));
    let mut strings = found
        .filter_map(|it| it.iter().skip(1).flatten().next())
        .flat_map(|it| names_in(it.as_str()));
    let is_called_one = strings.any(|it| it.text == field.name)
        || field.name.starts_with(UNNAMED) && regex!("string|字符串").is_match(&field.source);
    let is_a_number = |value: &&str| regex!(r"^-?(0|[1-9]\d{0,18})(\.\d{1,18})?$").is_match(value);
    column.is_spelled
        || is_called_one && field.length.is_none()
        || !column.values.iter().all(is_a_number)
}

pub(crate) fn declare_a_word(sheet: &mut Sheet, field: &Field, column: &Column, all: &[&Sentence]) {
    let name = &field.name;
    // A sentence is about this word if it names it, or names no other.
    let is_about_it = |sentence: &&Sentence| {
        let names = Vec::from_iter(formulas(&sentence.text).flat_map(|it| names_in(it.1)));
        let has = |word: &String| names.iter().any(|it| stem(&it.text) == stem(word));
        has(name) || !sheet.words.iter().any(has)
    };
    let said = Said(all.iter().copied().filter(is_about_it).collect());
    if let Some(members) = said.members(column) {
        return sheet.state(&format!("{name} in {{{members}}}"), &said.source());
    }
    let in_samples = BTreeSet::from_iter(column.values.iter().flat_map(|it| it.bytes()));
    let (stated, is_sure) = said.letters(&in_samples);
    let letters = Vec::from_iter(&stated | &in_samples);
    let alphabet = if letters.is_empty() { quote("a-z") } else { quoted_alphabet(&letters) };
    if is_sure && stated.len() > 1 && in_samples.is_subset(&stated) {
        sheet.state(&format!("{name} in {alphabet}"), &said.source());
    } else {
        sheet.state(&format!("{name} in {alphabet}"), "a guess");
        sheet.ask(&format!("Which letters can {name} have? Its line above is a guess."), &[]);
    }
    if let Some(length) = field.length.as_ref().filter(|_| column.is_spelled) {
        let length = length
            .split_once("..")
            .map_or(length.clone(), |(first, last)| format!("{last} - {first} + 1"));
        sheet.state(&format!("|{name}| = {length}"), &field.source);
    }
    let longest = column.values.iter().map(|it| it.len()).max().unwrap_or(0);
    let bound = if longest == 1 { "1".to_owned() } else { round_bound(longest as f64) };
    sheet.push(&format!("|{name}| <= {bound}"), &format!("|{name}|"), Standing::MadeUp);
}

/// The words for each common alphabet, with its first and its last letter.
fn classes() -> [(&'static Regex, u8, u8); 4] {
    [
        (regex!(r"(?i)lower-? ?case|small (latin|english|letter)|小写"), b'a', b'z'),
        (regex!(r"(?i)upper-? ?case|capital|large (latin|english)|大小?写"), b'A', b'Z'),
        (regex!(r"(?i)digits|数字(字符|组成|构成|串)"), b'0', b'9'),
        (
            regex!(
                r"(?i)binary (string|seq)|\$01\$ ?(字符)?串|\$0\$\S* (and|or|和|或) \$1\$|zeroe?s? (and|or) one"
            ),
            b'0',
            b'1',
        ),
    ]
}

/// The sentences about one word.
struct Said<'a>(Vec<&'a Sentence>);

impl Said<'_> {
    fn has(&self, words: &Regex) -> bool {
        self.0.iter().any(|it| words.is_match(&it.text))
    }

    fn quotations(&self) -> BTreeSet<&str> {
        self.0.iter().flat_map(|it| quotations(&it.text)).filter(|it| !it.contains(' ')).collect()
    }

    fn source(&self) -> String {
        let has_letters =
            |text: &str| text.contains('`') || classes().iter().any(|it| it.0.is_match(text));
        self.0.iter().find(|it| has_letters(&it.text)).map(|it| it.shown()).unwrap_or_default()
    }

    /// The quoted words, if each value in the samples is one of them.
    fn members(&self, column: &Column) -> Option<String> {
        let quotations = self.quotations();
        let are_letters = quotations.iter().all(|it| it.len() == 1)
            && self.has(regex!(r"(?i)consist|length|\||长度|组成"));
        let is_a_set = quotations.len() > 1 && !are_letters && !column.is_spelled;
        let members = Vec::from_iter(quotations.iter().map(|it| quote(it))).join(", ");
        (is_a_set && column.values.iter().all(|it| quotations.contains(it))).then_some(members)
    }

    /// The letters that are named, and whether nothing suggests that there are fewer.
    fn letters(&self, in_samples: &BTreeSet<u8>) -> (BTreeSet<u8>, bool) {
        let range = regex!(r"(?:`(\w)`|\$([aA])\$) ?(?:to|through|-|到|至) ?[`$](\w)[`$]");
        let ends = |it: Captures| it[0].as_bytes()[1]..=it[3].as_bytes()[0];
        let ranges = self.0.iter().flat_map(|it| range.captures_iter(&it.text)).flat_map(ends);
        let quoted = self.quotations().into_iter().filter(|it| it.len() == 1).flat_map(str::bytes);
        let listed = BTreeSet::from_iter(quoted.chain(ranges.filter(u8::is_ascii_alphanumeric)));
        let classes = classes().into_iter().filter(|it| self.has(it.0));
        let class = BTreeSet::from_iter(classes.flat_map(|(_, first, last)| first..=last));
        // "Lowercase letters a, b and c" are not all 26, and "digits" may turn out to be 0 and 1.
        if class.len() > 2 && !listed.is_disjoint(&class) {
            return (listed, self.has(range));
        }
        let fewer = regex!(
            r"(?i)first \S+ (\w+ ){0,2}letters|前.*字母|except|non-? ?zero|hexadecimal|octal|vowel|consonant|letters \$[a-z],"
        );
        let is_sure = !self.has(fewer) && (class.len() <= 2 || in_samples.len() > 2);
        (&listed | &class, is_sure)
    }
}
