//! Reads the samples by a layout. The notation cannot, until each name has its kind and its bounds.

use crate::layout::{Field, Item, Times};
use std::collections::HashMap;

/// The values that a field has in the samples.
#[derive(Clone, Default)]
pub(crate) struct Column<'a> {
    pub(crate) values: Vec<&'a str>,
    /// Whether a field with a length was one word of that many letters.
    pub(crate) is_spelled: bool,
}

pub(crate) type Columns<'a> = HashMap<String, Column<'a>>;

/// The words on each line of a sample that is not blank.
pub(crate) type Lines<'a> = Vec<Vec<&'a str>>;

pub(crate) fn lines_of(sample: &str) -> Lines<'_> {
    let lines = sample.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    lines.filter(|words| !words.is_empty()).collect()
}

/// The values of each field, if the layout reads every sample to its end.
pub(crate) fn fit<'a>(items: &[Item], samples: &'a [Lines<'a>]) -> Option<Columns<'a>> {
    let mut columns = Columns::new();
    for lines in samples {
        let mut cursor = Cursor::new(lines);
        cursor.read(items, &mut Some(&mut columns)).filter(|()| cursor.lines.is_empty())?;
    }
    Some(columns)
}

/// A place in a sample, and the numbers that were read before it.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    lines: &'a [Vec<&'a str>],
    numbers: HashMap<String, i64>,
}

type Record<'r, 'a> = Option<&'r mut Columns<'a>>;

impl<'a> Cursor<'a> {
    pub(crate) fn new(lines: &'a [Vec<&'a str>]) -> Self {
        Self { lines, numbers: HashMap::new() }
    }

    pub(crate) fn after(&self, items: &[Item]) -> Option<Self> {
        let mut cursor = self.clone();
        cursor.read(items, &mut None).map(|()| cursor)
    }

    fn read(&mut self, items: &[Item], record: &mut Record<'_, 'a>) -> Option<()> {
        items.iter().try_for_each(|item| match item {
            Item::Line(fields) => self.line(fields, 0, record),
            Item::OneOf(kinds) => {
                let first = self.lines.first()?[0];
                self.line(&kinds.iter().find(|(tag, _)| tag == first)?.1, 1, record)
            }
            Item::Repeat(Times::Count(count), body) => {
                // Rows that are empty lines take none of the sample's.
                let count = self.evaluate(count).filter(|&it| it <= self.lines.len() + 100)?;
                (0..count).try_for_each(|_| self.read(body, record))
            }
            Item::Repeat(end, body) => loop {
                let before = self.lines.len();
                self.read(body, record).filter(|()| self.lines.len() < before)?;
                match (end, self.lines) {
                    (Times::UntilEof, []) => return Some(()),
                    (Times::Until(closing), [next, rest @ ..]) if next.join(" ") == *closing => {
                        self.lines = rest;
                        return Some(());
                    }
                    _ => {}
                }
            },
        })
    }

    fn line(&mut self, fields: &[Field], tags: usize, record: &mut Record<'_, 'a>) -> Option<()> {
        if let [Field { length: Some(length), .. }] = fields
            && tags == 0
            && self.evaluate(length)? == 0
        {
            return Some(());
        }
        let (line, later) = self.lines.split_first()?;
        let mut words = &line[tags..];
        for Field { name, length, .. } in fields {
            let length = length.as_ref().map_or(Some(1), |length| self.evaluate(length))?;
            let is_spelled = length > 1 && matches!(words, [word] if word.len() == length);
            let values;
            (values, words) = words.split_at_checked(if is_spelled { 1 } else { length })?;
            match values.first().and_then(|value| value.parse().ok()) {
                Some(number) => self.numbers.insert(name.clone(), number),
                None => self.numbers.remove(name),
            };
            if let Some(column) = record.as_mut().map(|it| it.entry(name.clone()).or_default()) {
                column.values.extend(values);
                column.is_spelled |= is_spelled;
            }
        }
        words.is_empty().then(|| self.lines = later)
    }

    /// A count such as `n - 1`, `2n`, `n * m`, `2^n` or `2..n`.
    fn evaluate(&self, count: &str) -> Option<usize> {
        let (first, last) = count.split_once("..").unwrap_or(("1", count));
        self.sum(last)?.checked_sub(self.sum(first)?)?.checked_add(1)?.try_into().ok()
    }

    fn sum(&self, terms: &str) -> Option<i64> {
        let product = |term: &str| {
            term.split('*').try_fold(1_i64, |all, it| all.checked_mul(self.factor(it.trim())?))
        };
        terms
            .replace('-', "+-1*")
            .split('+')
            .try_fold(0_i64, |all, it| all.checked_add(product(it)?))
    }

    fn factor(&self, text: &str) -> Option<i64> {
        let name = text.trim_start_matches(|it: char| it.is_ascii_digit());
        match text.split_once('^') {
            Some((base, power)) => {
                self.factor(base)?.checked_pow(self.factor(power)?.try_into().ok()?)
            }
            None => text.parse().ok().or_else(|| {
                let times = text[..text.len() - name.len()].parse().unwrap_or(1);
                self.numbers.get(name.trim())?.checked_mul(times)
            }),
        }
    }
}
