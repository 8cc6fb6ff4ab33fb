//! Names the values that the constraints leave without a bound.

use crate::constraint::Rule;
use crate::error::FormatError;
use crate::expr::{Comparator, Expr, VarId};
use crate::interval::Interval;
use crate::model::{Format, LARGEST};
use crate::variable::{Kind, ROOT};

/// An error for each, except those that would get their bound from another, as `l` does in `l <= r`.
pub fn missing_bounds(format: &Format) -> Vec<FormatError> {
    let is_printed =
        |&id: &VarId| !matches!(format.variables[id].kind, Kind::Position | Kind::Element);
    let printed = || (0..format.variables.len()).filter(is_printed);
    let own = |id| [false, true].map(|above| lacks(format, id, above) && !waits(format, id, above));
    let mut errors = Vec::from_iter(printed().filter_map(|id| error(format, id, own(id))));
    if errors.is_empty() {
        // They wait for each other, as in `a = b`.
        let all = |id| [false, true].map(|above| lacks(format, id, above));
        errors.extend(printed().find_map(|id| error(format, id, all(id))));
    }
    errors
}

fn lacks(format: &Format, id: VarId, above: bool) -> bool {
    let range = format.variables[id].range;
    if above { range.max > LARGEST } else { range.min < -LARGEST }
}

/// Whether a comparison bounds the variable on this side by another that lacks such a bound too.
fn waits(format: &Format, id: VarId, above: bool) -> bool {
    let is_bounded_by = |own: &Expr, comparator: Comparator, other: &Expr| {
        *own == Expr::Variable(id)
            && (comparator == Comparator::Equal || comparator.ascends() == Some(above))
            && other.variables().iter().any(|&other| lacks(format, other, above))
    };
    format.comparisons().any(|it| {
        is_bounded_by(&it.left, it.comparator, &it.right)
            || is_bounded_by(&it.right, it.comparator.flipped(), &it.left)
    })
}

fn error(format: &Format, id: VarId, [below, above]: [bool; 2]) -> Option<FormatError> {
    let variable = &format.variables[id];
    let (name, stated, span) = (&variable.name, variable.stated, variable.span.clone());
    let missing = match (below, above) {
        (true, true) => "bounds",
        (true, false) => "lower bound",
        (false, true) => "upper bound",
        (false, false) => return None,
    };
    if [stated.max, -stated.min].iter().any(|&it| it > LARGEST && it != Interval::ALL.max) {
        let fix = format!("read it as a word: `{name} in \"0-9\"`, with a bound on `|{name}|`");
        return Some(FormatError::new(span, format!("`{name}` can be beyond 64 bits"), fix));
    }
    let mut choices = format.constraints.iter().filter(|it| matches!(it.rule, Rule::Either(_)));
    let remark = if choices.any(|choice| choice.variables().contains(&id)) {
        ", which holds under every condition"
    } else if variable.letters().is_some() && variable.list != ROOT {
        "; or, if these are the letters of one word, write them with no spaces"
    } else {
        ""
    };
    let fix = format!("add a line such as `1 <= {name} <= 1000`{remark}");
    Some(FormatError::new(span, format!("`{name}` has no {missing}"), fix))
}
