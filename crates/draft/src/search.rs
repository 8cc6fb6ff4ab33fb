//! Finds the layout that fits every sample and agrees best with the text.
//!
//! A layout grows by one line or one `repeat` at a time, from the names of one group of mentions.
//! Each disagreement with the text has a cost, and the cheapest layout is grown first.

use crate::layout::{Field, Item, Times, UNNAMED, fields};
use crate::mentions::{Group, Mention};
use crate::queries::{Kinds, one_of};
use crate::reader::{Cursor, Lines, fit};
use regex_lite::Regex;

const UNNAMED_VALUE: u32 = 1;
const UNUSED_COUNT: u32 = 1;
/// A name is an array where the text has no subscript, or a count is of values and not of lines.
const OTHER_ROLE: u32 = 1;
const UNUSED_NAME: u32 = 2;
const SECOND_LINE_OF_A_GROUP: u32 = 2;
const UNSAID_COUNT: u32 = 3;
/// The layout has cases and the text has none, or the other way round.
const OTHER_CASES: u32 = 5;
/// A layout that costs more than this fits by chance. With no sample, any layout would fit.
const MAX_COST: u32 = 14;
const MAX_COST_WITH_NO_SAMPLE: u32 = 2;
/// These limits bound the time.
const MAX_STEPS: usize = 200;
const MAX_GROUPS_AHEAD: usize = 8;
const MAX_VALUES_ON_A_LINE: usize = 10;

/// A whole layout, or the start of one.
#[derive(Clone, Default)]
pub(crate) struct Guess {
    cost: u32,
    is_whole: bool,
    items: Vec<Item>,
    /// How many items stand before the cases, and how often the others are repeated.
    cases: Option<(usize, Times)>,
    /// The group of the last line, and the names and the counts that were used of it.
    group: Option<usize>,
    used_names: Vec<String>,
    used_counts: Vec<String>,
    /// What the samples suggest and the text was not seen to say.
    pub(crate) doubts: Vec<String>,
    /// The counts that the text was not seen to give for their lists.
    pub(crate) unsaid_counts: Vec<String>,
}

impl Guess {
    pub(crate) fn layout(&self) -> Vec<Item> {
        let mut items = self.items.clone();
        if let Some((start, times)) = self.cases.clone() {
            let case = items.split_off(start);
            items.push(Item::Repeat(times, case));
        }
        items
    }

    fn plus(&self, cost: u32) -> Self {
        Self { cost: self.cost + cost, ..self.clone() }
    }

    fn has(&self, name: &str) -> bool {
        fields(&self.items).iter().any(|field| field.name == name)
    }

    fn is_free(&self, Mention { name, is_declared, .. }: &Mention) -> bool {
        !self.used_names.contains(&name.text) && (*is_declared || !self.has(&name.text))
    }

    /// The names of single values, which a later count may use.
    fn scalars(&self) -> Vec<String> {
        let lines = self.items.iter().filter(|item| matches!(item, Item::Line(_)));
        let all = lines.flat_map(|line| fields(std::slice::from_ref(line)));
        all.filter(|field| field.length.is_none()).map(|field| field.name.clone()).collect()
    }

    /// The cost of leaving a group with some of its names and counts unused.
    fn cost_of_the_rest(&self, group: &Group) -> u32 {
        let names = group.names.iter().filter(|it| it.is_declared && self.is_free(it));
        let is_unused = |count: &&str| match &self.cases {
            Some((_, Times::Count(cases))) if count.contains(cases) => false,
            _ => {
                count.contains(char::is_alphabetic) && self.used_counts.iter().all(|it| it != count)
            }
        };
        let counts = group.counts.iter().map(|it| &*it.text).filter(is_unused);
        names.count() as u32 * UNUSED_NAME + counts.count().min(2) as u32 * UNUSED_COUNT
    }

    /// Takes the group's next name, or else makes one up. Also says whether it may be an array's.
    fn take_a_name(&mut self, group: &Group, line: &[Field]) -> (Field, bool) {
        let (name, source, is_indexed) = match group.names.iter().find(|it| self.is_free(it)) {
            Some(Mention { name, source, .. }) => (&*name.text, source.clone(), name.is_indexed),
            None => {
                let has_names = group.names.iter().any(|it| it.is_declared);
                self.cost += UNNAMED_VALUE + u32::from(has_names) * OTHER_ROLE;
                (UNNAMED, group.source.clone(), true)
            }
        };
        self.used_names.push(name.to_owned());
        let (stem, subscript) = name.split_at(name.find('_').unwrap_or(name.len()));
        let numbered = (2..).map(|number: u32| format!("{stem}{number}{subscript}"));
        let is_free = |name: &String| !self.has(name) && line.iter().all(|it| it.name != *name);
        let name = [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        (Field { name, length: None, source }, is_indexed)
    }

    /// Each count that a list could have: one that the group says, or any value that came before.
    fn counts(&self, group: &Group, line: &[Field], is_of_lines: bool) -> Vec<(Self, String)> {
        let said = group.counts.iter().filter(|it| !["0", "1", "2"].contains(&&*it.text));
        let said =
            said.map(|it| (it.text.clone(), u32::from(it.is_of_lines != is_of_lines) * OTHER_ROLE));
        let values = self.scalars().into_iter().chain(line.iter().map(|it| it.name.clone()));
        let unsaid =
            values.flat_map(|it| [(format!("{it}-1"), UNSAID_COUNT + 1), (it, UNSAID_COUNT)]);
        let with = |(count, cost): (String, u32)| {
            let mut guess = self.plus(cost);
            guess.unsaid_counts.extend((cost > 0).then(|| count.clone()));
            guess.used_counts.push(count.clone());
            (guess, count)
        };
        said.chain(unsaid).map(with).collect()
    }
}

pub(crate) struct Search<'a> {
    pub(crate) groups: &'a [Group],
    pub(crate) kinds: &'a Kinds,
    pub(crate) samples: &'a [Lines<'a>],
    /// The text of the input section.
    pub(crate) text: &'a str,
}

impl Search<'_> {
    pub(crate) fn best(&self) -> Option<Guess> {
        let cases = regex!(
            r"(?i)test ?cases?|each (test|case)|\btests\b|data ?sets?|[多每]组|组(数据|测试|输入)|组数|多测"
        );
        let has_cases = cases.is_match(self.text);
        let mut open = self.openings();
        for _ in 0..MAX_STEPS {
            if open.first().is_none_or(|cheapest| cheapest.is_whole) {
                break;
            }
            self.grow(&open.remove(0), has_cases, &mut open);
            open.retain(|guess| self.affords(guess));
            open.sort_by_key(|guess| guess.cost);
            // Nothing that costs more than a whole layout is worth growing.
            let whole = open.iter().position(|guess| guess.is_whole);
            open.truncate(whole.map_or(MAX_STEPS, |index| index + 1));
        }
        open.into_iter().find(|guess| guess.is_whole)
    }

    fn affords(&self, guess: &Guess) -> bool {
        guess.cost <= if self.samples.is_empty() { MAX_COST_WITH_NO_SAMPLE } else { MAX_COST }
    }

    /// One case, or cases up to a closing line or to the end.
    fn openings(&self) -> Vec<Guess> {
        let until = |times, cost, words_for_it: &Regex| {
            let mut guess = Guess { cases: Some((0, times)), cost, ..Guess::default() };
            if !words_for_it.is_match(self.text) {
                let many = regex!(r"(?i)multiple|several|a series|多组|若干[组行]|多行");
                guess.cost += if many.is_match(self.text) { UNSAID_COUNT } else { 2 * OTHER_CASES };
                guess.doubts.push("that `repeat until` is how the cases end".to_owned());
            }
            guess
        };
        let end_of_file = regex!(r"(?i)\bEOF\b|end of (the )?(file|input)|文件的?(结束|[结末]尾)");
        let end = regex!(r"(?i)end of (the )?(file|input)|terminat|ends? with|until|结束|结尾");
        let last = self.samples.first().and_then(|lines| lines.last()).map(|words| words.join(" "));
        let closing = last.filter(|it| regex!(r"(?i)^((0|-1) ?)+$|^[#*.]$|^end").is_match(it));
        let mut all = vec![Guess::default(), until(Times::UntilEof, OTHER_ROLE, end_of_file)];
        all.extend(closing.map(|line| until(Times::Until(line), 0, end)));
        all
    }

    /// Adds each way to end the guess, to start its cases, or to give it one more item.
    fn grow(&self, guess: &Guess, has_cases: bool, open: &mut Vec<Guess>) {
        let start = self.samples.iter().filter_map(|lines| Cursor::new(lines).after(&guess.items));
        let (cursors, first) = (Vec::from_iter(start), guess.group.unwrap_or(0));
        let (mut moved, mut longer) = (guess.clone(), Vec::new());
        for (index, group) in self.groups.iter().enumerate().skip(first) {
            if guess.group == Some(index) {
                self.add_items(&guess.plus(SECOND_LINE_OF_A_GROUP), group, &cursors, &mut longer);
            } else {
                (moved.group, moved.used_names, moved.used_counts) = (Some(index), vec![], vec![]);
                if index <= first + MAX_GROUPS_AHEAD {
                    self.add_items(&moved, group, &cursors, &mut longer);
                }
            }
            moved.cost += moved.cost_of_the_rest(group);
        }
        let has_a_case = guess.items.len() > guess.cases.as_ref().map_or(0, |(start, _)| *start);
        if has_a_case && fit(&guess.layout(), self.samples).is_some() {
            // A sample of one case also fits a layout that reads just one.
            let repeats = guess.cases.is_some()
                || matches!(guess.items[..], [_, Item::Repeat(..)])
                    && guess.unsaid_counts.is_empty();
            open.push(Guess {
                is_whole: true,
                ..moved.plus(u32::from(has_cases && !repeats) * OTHER_CASES)
            });
        }
        for count in
            guess.scalars().into_iter().filter(|_| guess.cases.is_none() && guess.items.len() < 3)
        {
            let mut within = guess.plus(u32::from(!has_cases) * OTHER_CASES);
            within.doubts.extend((!has_cases).then(|| format!("that {count} counts cases")));
            open.push(Guess { cases: Some((guess.items.len(), Times::Count(count))), ..within });
        }
        open.extend(longer);
    }

    /// Adds each line, and each `repeat` of a line, that all the samples can go on with.
    fn add_items(&self, guess: &Guess, group: &Group, cursors: &[Cursor], open: &mut Vec<Guess>) {
        let mut add = |mut guess: Guess, item: Item| {
            if cursors.iter().all(|it| it.after(std::slice::from_ref(&item)).is_some()) {
                guess.items.push(item);
                open.push(guess);
            }
        };
        for (guess, line) in self.lines(guess, group) {
            let line = [line];
            if cursors.iter().all(|it| it.after(&line).is_none()) && !cursors.is_empty() {
                continue;
            }
            if let [Item::Line(fields)] = &line {
                let is_indexed = |it: &Field| it.length.is_none() && group.is_indexed(&it.name);
                add(
                    guess.plus(u32::from(fields.iter().any(is_indexed)) * OTHER_ROLE),
                    line[0].clone(),
                );
            }
            for (repeated, count) in guess.counts(group, &[], true) {
                add(repeated, Item::Repeat(Times::Count(count), line.to_vec()));
            }
        }
    }

    /// Each line that the group could stand for: a query, single values, or an array after a few.
    fn lines(&self, guess: &Guess, group: &Group) -> Vec<(Guess, Item)> {
        let (mut guess, mut line, mut all) = (guess.clone(), Vec::new(), Vec::new());
        if !self.kinds.is_empty() {
            let used_names = group.names.iter().map(|it| it.name.text.clone()).collect();
            all.push((Guess { used_names, ..guess.clone() }, one_of(self.kinds, &guess.items)));
        }
        while line.len() < MAX_VALUES_ON_A_LINE && self.affords(&guess) {
            let (field, is_indexed) = guess.take_a_name(group, &line);
            let array = guess.plus(u32::from(!is_indexed) * OTHER_ROLE);
            for (guess, count) in
                if line.len() < 4 { array.counts(group, &line, false) } else { vec![] }
            {
                let field = Field { length: Some(count), ..field.clone() };
                all.push((guess, Item::Line([line.clone(), vec![field]].concat())));
            }
            line.push(field);
            all.push((guess.clone(), Item::Line(line.clone())));
        }
        all
    }
}
