//! Lists all the inputs below a given one, so that a shrunk input can be proved the smallest.

use super::sweep::{PATIENCE, Sweep};
use bouton_format::{Comparator, Comparison, Expr, Format, Input, Operator, Rule};

/// Every valid input that is smaller than this one, in order, if there are surely at most `max`.
pub(crate) fn all_smaller(format: &Format, than: &Input, max: usize) -> Option<Vec<Input>> {
    if !grows_with_each_rank(format) {
        return None;
    }
    let (mut sweep, size, mut smaller) = (Sweep::new(format), than.size(format), Vec::new());
    let mut work = 0;
    // The ranks count up like an odometer, whose wheel is done once the input is too large.
    while smaller.len() <= max && work < 50 * PATIENCE {
        let (input, mut choices) = sweep.build();
        work += choices.len() + 1;
        // A dead end has no size, so there would be no telling when to stop.
        let input = input?;
        if input.size(format) > size {
            choices.truncate(sweep.start.len().max(1) - 1);
        } else if input.compare(than, format).is_lt() && !smaller.contains(&input) {
            smaller.push(input);
        }
        let Some(wheel) = choices.iter().rposition(|choice| choice.rank + 1 < choice.options)
        else {
            smaller.sort_by(|a, b| a.compare(b, format));
            return (smaller.len() <= max).then_some(smaller);
        };
        sweep.start = choices[..=wheel].iter().map(|choice| choice.rank).collect();
        sweep.start[wheel] += 1;
    }
    None
}

/// Whether a higher rank always gives a larger case. Only then does a sweep miss no smaller one.
fn grows_with_each_rank(format: &Format) -> bool {
    let is_size = |id: &usize| format.variables[*id].is_size;
    let is_plain = |rule: &Rule| match rule {
        Rule::Each(Comparison {
            left: Expr::Variable(a),
            comparator,
            right: Expr::Variable(b),
        }) => match comparator {
            Comparator::Less | Comparator::AtMost => !is_size(a) || is_size(b),
            Comparator::Greater | Comparator::AtLeast => !is_size(b) || is_size(a),
            Comparator::Equal | Comparator::Unequal => false,
        },
        Rule::Each(Comparison {
            left: Expr::Constant(0),
            comparator: Comparator::AtMost,
            right,
        }) => grows(right),
        // A row that would be the closing line is changed, which must not skip a smaller one.
        Rule::NotClosing(rule) => {
            rule.closing.len() == 1
                || !rule.first_line.iter().any(|field| is_size(&field.variable()))
        }
        _ => false,
    };
    format.variables.iter().all(|variable| variable.range.min >= 0)
        && format.lists.iter().all(|list| grows(&list.count))
        && format.constraints.iter().all(|constraint| is_plain(&constraint.rule))
}

fn grows(expr: &Expr) -> bool {
    match expr {
        Expr::Constant(_) | Expr::Variable(_) => true,
        Expr::Binary(Operator::Add | Operator::Subtract, operands) => {
            matches!(**operands, [Expr::Variable(_), Expr::Constant(_)])
        }
        _ => false,
    }
}
