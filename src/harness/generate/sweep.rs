//! Lists the smallest inputs in ascending order, and in the end all that there are.
//!
//! Each choice in building an input has a rank: 0 for the simplest value that is left, 1 for the
//! next, and so on. Inputs are listed by the sum of their ranks, which is called their level.

use crate::harness::format::{
    Comparator, Comparison, Expr, Format, Input, Interval, MAX_VALUES, Operator, Place, Proposer,
    Rule, Value, VarId, build,
};
use rustc_hash::FxHashSet;

/// How many choices may be spent on finding one more input.
const PATIENCE: usize = 20_000;

pub(crate) struct Sweep<'a> {
    format: &'a Format,
    /// Lengths that are not choices, with their values.
    fixed: Vec<(VarId, Value)>,
    level: Value,
    /// The first ranks of the next input. The later ones take as much of the level as they can.
    start: Vec<Value>,
    /// Whether any ranks have added up to the level.
    is_level_reached: bool,
    is_over: bool,
}

#[derive(Clone, Copy)]
struct Choice {
    variable: VarId,
    rank: Value,
    options: Value,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(format: &'a Format) -> Self {
        let (fixed, start) = Default::default();
        Self { format, fixed, level: 0, start, is_level_reached: false, is_over: false }
    }

    /// Only inputs of one case.
    pub(crate) fn of_cases(format: &'a Format) -> Self {
        Self { fixed: Vec::from_iter(format.case_count().map(|id| (id, 1))), ..Self::new(format) }
    }

    /// Only those whose lists are all `extra` longer than they must be.
    pub(crate) fn of_length(format: &'a Format, extra: usize) -> Self {
        let length = |id: VarId| format.variables[id].range.min + extra as Value;
        let mut sweep = Self::of_cases(format);
        sweep.fixed.extend(format.case_sizes().map(|id| (id, length(id))));
        sweep
    }

    /// Whether each valid input has come, of those that are not too long to build.
    pub(super) fn is_over(&self) -> bool {
        self.is_over
    }

    /// Builds by the next ranks, which may lead to a dead end or to an input that has come before.
    pub(super) fn step(&mut self) -> Option<Input> {
        let (input, mut choices) = self.build();
        let mut left = self.level - choices.iter().map(|choice| choice.rank).sum::<Value>();
        self.is_level_reached |= left == 0;
        // Lowers the last rank whose loss the later choices can make up. After a length or a dead
        // end, there is no knowing what those will be.
        let mut capacity = if input.is_some() { 0 } else { Value::MAX };
        while let Some(Choice { variable, rank, .. }) = choices.pop() {
            let variable = &self.format.variables[variable];
            if variable.is_size {
                capacity = Value::MAX;
            }
            if rank > 0 && left < capacity {
                self.start = choices.iter().map(|choice| choice.rank).chain([rank - 1]).collect();
                return input;
            }
            left += rank;
            capacity = capacity.saturating_add(variable.range.count() - 1);
        }
        self.is_over = !self.is_level_reached;
        (self.level, self.start, self.is_level_reached) = (self.level + 1, Vec::new(), false);
        input
    }

    fn build(&self) -> (Option<Input>, Vec<Choice>) {
        let mut proposer = RankedProposer { sweep: self, left: self.level, choices: Vec::new() };
        (build(self.format, &mut proposer, MAX_VALUES), proposer.choices)
    }

    /// Each input once, until a new one is hard to find.
    pub(crate) fn inputs(mut self) -> impl Iterator<Item = Input> {
        let (mut seen, tries) = (FxHashSet::default(), PATIENCE / (self.format.min_weight() + 20));
        std::iter::from_fn(move || {
            let steps = (0..=tries).map_while(|_| (!self.is_over).then(|| self.step()));
            steps.flatten().find(|input| seen.insert(input.fingerprint()))
        })
    }
}

struct RankedProposer<'a> {
    sweep: &'a Sweep<'a>,
    /// What the choices so far have left of the level.
    left: Value,
    choices: Vec<Choice>,
}

impl Proposer for RankedProposer<'_> {
    fn value(&mut self, &Place { variable, domain, .. }: &Place) -> Value {
        if let Some(&(_, value)) = self.sweep.fixed.iter().find(|(fixed, _)| *fixed == variable) {
            return value;
        }
        let given = self.sweep.start.get(self.choices.len()).copied();
        let rank = given.unwrap_or(self.left.clamp(0, domain.count() - 1));
        self.left -= rank;
        self.choices.push(Choice { variable, rank, options: domain.count() });
        ranked(domain, rank)
    }
}

/// 0, 1, -1, 2, -2 and so on, of those in the domain.
fn ranked(domain: Interval, rank: Value) -> Value {
    let simplest = domain.simplest();
    let (above, below) = (domain.max - simplest, simplest - domain.min);
    let paired = above.min(below);
    simplest
        + match rank {
            _ if rank > 2 * paired => (rank - paired) * (above - below).signum(),
            _ if rank % 2 == 1 => rank / 2 + 1,
            _ => -rank / 2,
        }
}

/// A few of the very smallest cases of each of the shortest lengths, unless even those are long.
pub(crate) fn tiny_cases(format: &Format) -> Vec<Input> {
    let mut seen = FxHashSet::default();
    let sweeps = (0..3).map(|extra| Sweep::of_length(format, extra).inputs().take(6));
    let short = sweeps.flatten().take_while(|case| case.weight() < 100);
    short.filter(|case| seen.insert(case.fingerprint())).collect()
}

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
        Rule::NotClosing { closing, .. } => {
            closing.len() == 1 || !rule.variables().iter().any(is_size)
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
