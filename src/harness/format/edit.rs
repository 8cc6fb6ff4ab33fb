//! Takes inputs apart, and puts them together.

use super::input::Input;
use super::interval::Value;
use super::model::{Format, ListId, ROOT};
use std::borrow::Borrow;

/// Removes rows, with all that they hold. The variable that counts them is left as it was.
pub(crate) fn remove_rows(
    format: &Format,
    input: &mut Input,
    list: ListId,
    goes: &dyn Fn(usize) -> bool,
) {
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
pub(crate) fn keep_cases(format: &Format, input: &Input, keep: impl Fn(usize) -> bool) -> Input {
    let mut kept = input.clone();
    if let Some((list, count)) = format.cases.zip(format.case_count()) {
        remove_rows(format, &mut kept, list, &|case| !keep(case));
        kept.columns[count][0] = kept.row_count(list) as Value;
    }
    kept
}

/// All the cases of the inputs, in order. A format with no list of cases can join just one input.
pub(crate) fn join_cases(
    format: &Format,
    inputs: impl IntoIterator<Item = impl Borrow<Input>>,
) -> Input {
    let mut joined = Input::without_cases(format);
    inputs.into_iter().for_each(|input| append_cases(format, &mut joined, input.borrow()));
    joined
}

pub(super) fn append_cases(format: &Format, joined: &mut Input, input: &Input) {
    for (column, more) in joined.columns.iter_mut().zip(&input.columns) {
        column.extend_from_slice(more);
    }
    for list in ROOT + 1..format.lists.len() {
        let before = joined.row_count(list);
        joined.ends[list].extend(input.ends[list].iter().map(|end| before + end));
    }
    if let Some((list, count)) = format.cases.zip(format.case_count()) {
        let cases = joined.row_count(list);
        joined.ends[list].truncate(1);
        joined.columns[count].truncate(1);
        (joined.ends[list][0], joined.columns[count][0]) = (cases, cases as Value);
    }
}
