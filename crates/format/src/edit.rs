//! Takes inputs apart, and puts them together.

use crate::input::Input;
use crate::interval::Value;
use crate::model::Format;
use crate::variable::{ListId, ROOT};
use std::borrow::Borrow;
use std::ops::Range;

/// Removes rows, with all that they hold. The variable that counts them is left as it was.
pub fn remove_rows(format: &Format, input: &mut Input, list: ListId, goes: &dyn Fn(usize) -> bool) {
    let (mut start, mut kept) = (0, 0);
    for end in &mut input.ends[list] {
        kept += (start..*end).filter(|&row| !goes(row)).count();
        start = std::mem::replace(end, kept);
    }
    for &variable in &format.lists[list].variables {
        let mut rows = 0..;
        input.columns[variable].retain(|_| !rows.next().is_some_and(goes));
    }
    for &child in &format.lists[list].children {
        let child_goes: Vec<bool> = input
            .instances(child)
            .enumerate()
            .flat_map(|(row, rows)| rows.map(move |_| goes(row)))
            .collect();
        remove_rows(format, input, child, &|row| child_goes[row]);
        let mut rows = 0..;
        input.ends[child].retain(|_| !rows.next().is_some_and(goes));
    }
}

/// The input with only some of its cases. Without a list of cases, it is returned whole.
pub fn keep_cases(format: &Format, input: &Input, keep: impl Fn(usize) -> bool) -> Input {
    let mut kept = Input::without_cases(format);
    for case in (0..input.cases(format)).filter(|&case| format.cases.is_none() || keep(case)) {
        append_cases(format, &mut kept, input, case..case + 1);
    }
    kept
}

/// All the cases of the inputs, in order. A format with no list of cases can join just one input.
pub fn join_cases(format: &Format, inputs: impl IntoIterator<Item = impl Borrow<Input>>) -> Input {
    let mut joined = Input::without_cases(format);
    for input in inputs {
        append_cases(format, &mut joined, input.borrow(), 0..input.borrow().cases(format));
    }
    joined
}

pub(crate) fn append_cases(
    format: &Format,
    joined: &mut Input,
    input: &Input,
    cases: Range<usize>,
) {
    let outer = format.cases.unwrap_or(ROOT);
    for (id, list) in format.lists.iter().enumerate().skip(outer) {
        let rows = |list: ListId| input.rows_under(format, outer, cases.clone(), list);
        let (own, before) = (rows(id), joined.row_count(id));
        for &variable in &list.variables {
            joined.columns[variable].extend_from_slice(&input.columns[variable][own.clone()]);
        }
        if id != outer {
            let ends = &input.ends[id][rows(list.parent)];
            joined.ends[id].extend(ends.iter().map(|end| before + end - own.start));
        }
    }
    if let Some(count) = format.case_count() {
        joined.ends[outer][0] += cases.len();
        joined.columns[count][0] += cases.len() as Value;
    }
}
