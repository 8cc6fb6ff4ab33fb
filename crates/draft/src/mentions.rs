//! The names and counts that the input section mentions, in groups of about one line of the input.

use crate::names::{Name, listed, names_in};
use crate::sentence::{Role, Sentence, formulas, has_a_relation};
use regex_lite::Captures;
use std::ops::Range;
use std::rc::Rc;

/// What is said from one mention of a line to the next.
#[derive(Default)]
pub(crate) struct Group {
    pub(crate) names: Vec<Mention>,
    pub(crate) counts: Vec<Count>,
    /// Its first sentence.
    pub(crate) source: Rc<str>,
}

pub(crate) struct Mention {
    pub(crate) name: Name,
    /// It follows words such as "two integers", so it is surely in the input.
    pub(crate) is_declared: bool,
    pub(crate) source: Rc<str>,
}

pub(crate) struct Count {
    pub(crate) text: String,
    /// It counts lines, and not the values on one.
    pub(crate) is_of_lines: bool,
}

impl Group {
    pub(crate) fn is_indexed(&self, name: &str) -> bool {
        self.names.iter().any(|it| it.name.text == name && it.name.is_indexed)
    }

    fn mention(&mut self, name: Name, is_declared: bool, source: &Rc<str>) {
        match self.names.iter_mut().find(|it| it.name.text == name.text) {
            Some(known) => {
                known.name.is_indexed |= name.is_indexed && !known.is_declared;
                known.is_declared |= is_declared;
            }
            None if ["i", "j"].contains(&&*name.text) && !is_declared => {}
            None => self.names.push(Mention { name, is_declared, source: source.clone() }),
        }
    }

    fn count(&mut self, text: &str, is_of_lines: bool) {
        // `a_0 ... a_{n-1}` says more than "n integers", and the first count that fits is taken.
        let place = if text.contains("..") { 0 } else { self.counts.len() };
        let text = text.trim_matches(['(', ')']).replace(' ', "");
        self.counts.insert(place, Count { text, is_of_lines });
    }

    /// "Then n lines follow" is one group with "Each line holds x and y".
    fn awaits_its_names(&self) -> bool {
        !self.names.iter().any(|it| it.is_declared) && self.counts.iter().any(|it| it.is_of_lines)
    }
}

pub(crate) fn groups(sentences: &[Sentence]) -> Vec<Group> {
    let new_line = regex!(
        r"(?i)\blines?\b|^(then|next|after|finally)|[一二末首$每后下]\s*行|接下来|然后|之后|最后|随后"
    );
    let mut groups = Vec::<Group>::new();
    for sentence in sentences.iter().filter(|it| it.role == Role::Input) {
        let (text, source) = (with_plain_counts(&sentence.text), Rc::from(sentence.shown()));
        let mut is_declaring = sentence.is_only_names();
        for clause in regex!(r"(\$[^$]*\$|`[^`]*`|[^,:$`])+").find_iter(&text).map(|it| it.as_str())
        {
            let has_rows = formulas(clause).any(|(place, _)| counts_lines(clause, &place));
            let goes_on = groups.last().is_some_and(Group::awaits_its_names) && !has_rows;
            if groups.is_empty()
                || new_line.is_match(clause) && !goes_on
                || sentence.is_only_names()
            {
                groups.push(Group { source: Rc::clone(&source), ..Group::default() });
            }
            read_clause(&mut groups, clause, &source, &mut is_declaring);
        }
    }
    name_the_only_list(&mut groups, sentences);
    groups
}

/// Writes "five integers" and "lines 2 to n + 1" as counts. Fewer than three values are no array.
fn with_plain_counts(text: &str) -> String {
    let words =
        ["three 三", "four 四", "five 五", "six 六", "seven 七", "eight 八", "nine 九", "ten 十"];
    let number =
        regex!(r"\b(three|four|five|six|seven|eight|nine|ten)\b|([三四五六七八九十])([个行到至])");
    let text = number.replace_all(text, |found: &Captures| {
        let word = found.get(1).or(found.get(2)).map_or("", |it| it.as_str());
        let number = words.iter().position(|it| it.contains(word)).unwrap_or(0) + 3;
        format!("${number}${}", found.get(3).map_or("", |it| it.as_str()))
    });
    let range = regex!(
        r"(?:[Ll]ines|第) ?(?:二|\$\d\$?) ?(?:行? ?[到至] ?第?|to|through|\.{2,}|\\sim) ?\$?\(?(?:\d ?\+ ?)?((?:\d ?\*? ?)?[A-Za-z]+)( ?\+ ?\d)?\)?\$ ?行?"
    );
    let rows = |it: &Captures| {
        format!("${}{}$ lines", &it[1], if it[0].contains('+') { "" } else { "-1" })
    };
    range.replace_all(&text, rows).into_owned()
}

fn is_an_ordinal(clause: &str, place: &Range<usize>) -> bool {
    regex!(r"^ ?-? ?(th|st|nd)\b").is_match(&clause[place.end..])
        || clause[..place.start].trim_end().ends_with('第')
}

fn counts_lines(clause: &str, place: &Range<usize>) -> bool {
    let lines = regex!(
        r"^ ?((following|subsequent|next|more|input|test) )?((lines?|rows|cases|queries)\b|行|组)"
    );
    lines.is_match(&clause[place.end..]) && !is_an_ordinal(clause, place)
}

fn read_clause(groups: &mut [Group], clause: &str, source: &Rc<str>, is_declaring: &mut bool) {
    let declaration = regex!(
        r"(?i)(integers?|numbers?|strings?|characters?|contains?|[整实个]数字?|字符串?|包含|输入)[ ,:(]*$"
    );
    let values = regex!(
        r"^ ?(([a-z-]{4,},?|or) ){0,4}(integers|numbers|values|elements|digits|characters|letters|symbols|strings|words|pairs)|^ ?[个位对列]"
    );
    let length = regex!(r"(length( of| is| exactly)?|长度?均?[为是]) ?$");
    let [earlier @ .., group] = groups else { return };
    let mut end = 0;
    for (place, formula) in formulas(clause) {
        let between = &clause[std::mem::replace(&mut end, place.end)..place.start];
        let is_joined = regex!(r"^([ -/:-@和与及]|and\b)*$").is_match(between);
        *is_declaring = *is_declaring && is_joined || declaration.is_match(between);
        let mut unknown = names_in(formula);
        unknown.retain(|it| !earlier.iter().chain([&*group]).any(|own| has(own, it)));
        let is_of_lines = counts_lines(clause, &place);
        let is_a_count = is_of_lines || values.is_match(&clause[end..]) || length.is_match(between);
        if has_a_relation(formula) {
            let arrays = formula.split(" = ").filter_map(listed).flatten();
            arrays.filter_map(|it| it.1).for_each(|length| group.count(&length, false));
            unknown.into_iter().for_each(|name| group.mention(name, false, source));
        } else if is_an_ordinal(clause, &place) {
            continue;
        } else if is_a_count && unknown.len() < 2 && !formula.contains(',') {
            // "The first line has the number of towns. Then n lines follow."
            earlier
                .last_mut()
                .into_iter()
                .zip(unknown)
                .for_each(|(it, name)| it.mention(name, false, source));
            group.count(formula, is_of_lines);
        } else {
            for (name, length) in listed(formula).unwrap_or_default() {
                length.iter().for_each(|length| group.count(length, false));
                group.mention(name, *is_declaring, source);
            }
        }
    }
}

fn has(group: &Group, name: &Name) -> bool {
    group.names.iter().any(|it| it.name.text == name.text)
}

/// The limits may speak of `a_i` although the input section only says "n integers".
fn name_the_only_list(groups: &mut [Group], sentences: &[Sentence]) {
    let limits = sentences.iter().filter(|it| it.specifies()).flat_map(|it| formulas(&it.text));
    let mut unknown =
        Vec::from_iter(limits.filter(|it| has_a_relation(it.1)).flat_map(|it| names_in(it.1)));
    unknown.retain(|name| name.is_indexed && !groups.iter().any(|group| has(group, name)));
    unknown.dedup_by(|a, b| a.text == b.text);
    let is_a_list = |it: &Group| it.counts.iter().any(|it| it.text.contains(char::is_alphabetic));
    let unnamed = groups.iter_mut().filter(|it| is_a_list(it) && it.names.is_empty());
    if let ([name], [group]) = (&unknown[..], &mut Vec::from_iter(unnamed)[..]) {
        let source = group.source.clone();
        group.mention(name.clone(), false, &source);
    }
}
