//! A name as it is written, with any subscripts.

use std::ops::Range;

/// Where something stands in the text.
pub(crate) type Span = Range<usize>;

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) span: Span,
}

/// The letters that stand for any row, even with no range that says so.
pub(crate) fn is_usual_index(index: &str) -> bool {
    matches!(index, "i" | "j" | "k")
}

/// The words of a line, without their digits and subscripts.
pub(crate) fn letter_runs(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it: char| !it.is_alphabetic()).filter(|run| !run.is_empty())
}

/// The length of the bracket that the text starts with, up to and with its closing one.
pub(crate) fn bracket_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes_it = |character: char| {
        depth += i32::from("{[(".contains(character)) - i32::from("}])".contains(character));
        depth == 0
    };
    text.find(closes_it).filter(|&last| last > 0).map(|last| last + 1)
}

/// Adds the subscripts of a text such as `i, j`.
fn push_indices(text: &str, indices: &mut Vec<String>) {
    if bracket_length(text) == Some(text.len()) {
        return push_indices(&text[1..text.len() - 1], indices);
    }
    let mut at = 0;
    while let Some(next) = text[at..].chars().next() {
        if next == ',' {
            push_indices(&text[..at], indices);
            return push_indices(&text[at + 1..], indices);
        }
        at += bracket_length(&text[at..]).unwrap_or(next.len_utf8());
    }
    // As in `a_{ij}` and `x_{i1}`.
    let (letters, digit) =
        text.split_at(text.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    if !letters.is_empty() && letters.chars().all(|letter| "ijk".contains(letter)) {
        indices.extend(letters.chars().map(String::from));
        indices.extend((!digit.is_empty()).then(|| digit.to_owned()));
    } else if !text.is_empty() {
        indices.push(text.to_owned());
    }
}

impl Name {
    pub(crate) fn new(text: impl Into<String>, span: &Span) -> Self {
        Self { text: text.into(), span: span.clone() }
    }

    pub(crate) fn stem(&self) -> &str {
        self.text.split(['_', '[', '{']).next().unwrap_or_default()
    }

    /// `a_{i,j}`, `a[i][j]` and `a_i[j]` all have the same two.
    pub(crate) fn indices(&self) -> Vec<String> {
        let (all, mut indices) =
            (self.text[self.stem().len()..].replace([' ', '$'], ""), Vec::new());
        let mut rest = all.trim_start_matches('_');
        while !rest.is_empty() {
            let length = bracket_length(rest).or(rest.find(['_', '[', '{']).filter(|&it| it > 0));
            let (index, after) = rest.split_at(length.unwrap_or(rest.len()));
            push_indices(index, &mut indices);
            rest = after.trim_start_matches('_');
        }
        indices
    }

    /// The subscripts that tell it from other names with its stem, as in `x_1` and `n_max`.
    fn fixed_indices(&self) -> Vec<String> {
        self.indices().into_iter().filter(|index| !is_usual_index(index)).collect()
    }

    /// The same for any row.
    pub(crate) fn general(&self) -> Self {
        self.with_indices(&self.fixed_indices())
    }

    pub(crate) fn with_indices(&self, indices: &[String]) -> Self {
        let text = match indices {
            [] => self.stem().to_owned(),
            [only] if only.chars().all(char::is_alphanumeric) => format!("{}_{only}", self.stem()),
            _ => format!("{}_{{{}}}", self.stem(), indices.join(",")),
        };
        Self::new(text, &self.span)
    }

    /// Which of the layout's names this mentions, and the subscripts that are not part of that name.
    pub(crate) fn among<'a>(
        &self,
        known: impl Iterator<Item = &'a Self> + Clone,
    ) -> Option<(&'a Self, Vec<String>)> {
        let (own, indices) = (self.text.split('[').next()?, self.indices());
        let is_alike = |it: &&Self| it.stem() == self.stem() && it.indices() == indices;
        let exact = known.clone().find(|it| it.text == self.text).or(known.clone().find(is_alike));
        if let Some(exact) = exact.or(known.clone().find(|it| it.text == own)) {
            return Some((exact, indices.get(exact.indices().len()..)?.to_vec()));
        }
        let mut fitting =
            Vec::from_iter(known.filter(|it| it.stem() == self.stem()).filter_map(|it| {
                let fixed = it.fixed_indices();
                let rest = indices.strip_suffix(&fixed[..]).or(indices.strip_prefix(&fixed[..]))?;
                Some((it, rest.to_vec()))
            }));
        fitting.sort_by_key(|(_, rest)| rest.len());
        // `x_{1,2}` could be row 1 of `x_2`, or row 2 of `x_1`.
        let is_in_doubt =
            matches!(&fitting[..], [(_, a), (_, b), ..] if a.len() == b.len() && a != b);
        fitting.into_iter().next().filter(|_| !is_in_doubt)
    }
}
