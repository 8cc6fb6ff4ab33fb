//! The values of one input, stored as a column for each variable.

use crate::expr::VarId;
use crate::interval::Value;
use crate::model::Format;
use crate::variable::{Kind, ListId, ROOT};
use rustc_hash::FxBuildHasher;
use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::sync::Arc;

/// The rows of a list are numbered through all of its instances.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    /// For each variable, its value in each row of its list.
    pub columns: Vec<Vec<Value>>,
    /// For each list, and each row of its parent, the row after the last of that instance.
    pub ends: Vec<Vec<usize>>,
    /// In place of those, for an input that has no format or is too long to be held as values.
    pub verbatim: Option<Arc<Verbatim>>,
}

/// Text that is given to programs as it is, and never edited.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Verbatim {
    pub text: Arc<String>,
    cases: usize,
}

/// Smaller is fewer cases, then fewer values, then a smaller sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub(crate) cases: usize,
    /// A word is one value.
    pub values: usize,
    /// A number counts its distance from 0, and a word its length.
    pub(crate) sum: Value,
}

/// Stands for values that would take too much memory to remember whole.
pub(crate) fn fingerprint(values: impl Hash) -> u64 {
    FxBuildHasher.hash_one(values)
}

impl Input {
    pub fn empty(format: &Format) -> Self {
        let mut ends = vec![Vec::new(); format.lists.len()];
        ends[ROOT].push(1);
        Self { columns: vec![Vec::new(); format.variables.len()], ends, verbatim: None }
    }

    pub fn verbatim(format: &Format, text: impl Into<Arc<String>>, cases: usize) -> Self {
        let text = text.into();
        Self { verbatim: Some(Arc::new(Verbatim { text, cases })), ..Self::empty(format) }
    }

    /// What cases are appended to. It is empty if the format has no list of cases.
    pub(crate) fn without_cases(format: &Format) -> Self {
        let mut input = Self::empty(format);
        if let Some((list, count)) = format.cases.zip(format.case_count()) {
            input.ends[list].push(0);
            input.columns[count].push(0);
        }
        input
    }

    pub fn row_count(&self, list: ListId) -> usize {
        self.ends[list].last().copied().unwrap_or(0)
    }

    /// The rows of the instance of `list` that belongs to `parent_row`.
    pub fn rows(&self, list: ListId, parent_row: usize) -> Range<usize> {
        self.start(list, parent_row)..self.ends[list][parent_row]
    }

    pub fn instances(&self, list: ListId) -> impl Iterator<Item = Range<usize>> {
        (0..self.ends[list].len()).map(move |parent_row| self.rows(list, parent_row))
    }

    fn start(&self, list: ListId, parent_row: usize) -> usize {
        parent_row.checked_sub(1).map_or(0, |before| self.ends[list][before])
    }

    /// The rows of `list` that lie, at any depth, within these rows of `outer`.
    pub fn rows_under(
        &self,
        format: &Format,
        outer: ListId,
        rows: Range<usize>,
        list: ListId,
    ) -> Range<usize> {
        if list == outer {
            return rows;
        }
        let parents = self.rows_under(format, outer, rows, format.lists[list].parent);
        self.start(list, parents.start)..self.start(list, parents.end)
    }

    /// The values that a variable takes in one case.
    pub fn in_case(&self, format: &Format, variable: VarId, case: usize) -> &[Value] {
        let (cases, list) = (format.cases.unwrap_or(ROOT), format.variables[variable].list);
        &self.columns[variable][self.rows_under(format, cases, case..case + 1, list)]
    }

    /// The greatest value that a variable takes, or 0 if it takes none.
    pub fn greatest(&self, variable: VarId) -> Value {
        self.columns[variable].iter().copied().max().unwrap_or(0)
    }

    fn parent_row(&self, list: ListId, row: usize) -> usize {
        self.ends[list].partition_point(|&end| end <= row)
    }

    /// What a variable of `list`, or of a list around it, is in this row.
    pub(crate) fn value_at(
        &self,
        format: &Format,
        variable: VarId,
        mut list: ListId,
        mut row: usize,
    ) -> Value {
        if format.variables[variable].list == ROOT {
            return self.columns[variable][0];
        }
        while list != format.variables[variable].list {
            (list, row) = (format.lists[list].parent, self.parent_row(list, row));
        }
        match format.variables[variable].kind {
            Kind::Position => {
                let position = row - self.start(list, self.parent_row(list, row));
                format.lists[list].first + position as Value
            }
            _ => self.columns[variable][row],
        }
    }

    /// The letters of a word. Other variables have none.
    pub(crate) fn spelling(&self, format: &Format, word: VarId, row: usize) -> Option<Vec<u8>> {
        let letters = format.variables[word].letters()?;
        let Kind::Letter { alphabet } = &format.variables[letters].kind else { return None };
        let indices = &self.columns[letters][self.rows(format.variables[letters].list, row)];
        Some(indices.iter().map(|&index| alphabet[index as usize]).collect())
    }

    /// What tells one value from another.
    pub(crate) fn identity(
        &self,
        format: &Format,
        variable: VarId,
        row: usize,
    ) -> impl Hash + Eq + use<> {
        (self.columns[variable][row], self.spelling(format, variable, row))
    }

    pub fn cases(&self, format: &Format) -> usize {
        match &self.verbatim {
            Some(verbatim) => verbatim.cases,
            None => format.cases.map_or(1, |list| self.row_count(list)),
        }
    }

    /// For a report, in which an input of no rows is a case too.
    pub fn counted_cases(&self, format: &Format) -> u64 {
        self.cases(format).max(1) as u64
    }

    /// How many numbers and letters it holds, which is what it costs to run.
    pub fn weight(&self) -> usize {
        let letters = self.verbatim.as_ref().map_or(0, |verbatim| verbatim.text.len());
        letters + self.columns.iter().map(Vec::len).sum::<usize>()
    }

    pub fn fingerprint(&self) -> u64 {
        self.verbatim.as_ref().map_or_else(|| fingerprint(&self.columns), fingerprint)
    }

    pub fn size(&self, format: &Format) -> Size {
        let mut size = Size { cases: self.cases(format), ..Size::default() };
        for (variable, column) in format.variables.iter().zip(&self.columns) {
            if matches!(variable.kind, Kind::Integer | Kind::Word { .. } | Kind::Choice { .. }) {
                size.values += column.len();
                size.sum += column.iter().map(|value| value.abs()).sum::<Value>();
            }
        }
        size
    }

    /// By size, and then by which has the simpler value first.
    pub fn compare(&self, other: &Self, format: &Format) -> Ordering {
        let key = |&value: &Value| (value.abs(), value < 0);
        let by_values =
            || self.columns.iter().flatten().map(key).cmp(other.columns.iter().flatten().map(key));
        self.size(format).cmp(&other.size(format)).then_with(by_values)
    }
}
