//! Lists the smallest cases in ascending order.
//!
//! Each choice in building a case has a rank: 0 for the simplest value that is left, 1 for the
//! next, and so on. Cases are listed by the sum of their ranks. The lengths are listed apart from
//! the other values, or else a case of one value would never give way to a case of two.

use crate::harness::format::{
    Comparator, Comparison, Expr, Format, Input, Interval, MAX_VALUES, Operator, Place, Proposer,
    Rule, Size, Value, build,
};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// Ranks that lead to a dead end or to a repeat, in a row, before a sweep gives up.
const MAX_MISSES: usize = 300;

/// The ranks other than 0, each with the number of its choice. They sort as their cases do.
type Ranks = Vec<(Reverse<usize>, Value)>;

pub(crate) struct Sweep<'a> {
    format: &'a Format,
    /// The ranks of the sizes. Without them, it is the sizes that are being listed.
    sizes: Option<Ranks>,
    /// What is left of the ranks with the present sum, last first.
    level: Vec<Ranks>,
    next_level: Vec<Ranks>,
    seen: FxHashSet<u64>,
    max_size: Option<Size>,
}

impl<'a> Sweep<'a> {
    /// A sweep for each way to choose the lengths, the shortest first.
    pub(crate) fn for_each_length(format: &'a Format) -> impl Iterator<Item = Self> {
        Self::up_to(format, None)
    }

    fn up_to(format: &'a Format, max_size: Option<Size>) -> impl Iterator<Item = Self> {
        let start = move |sizes| Self {
            format,
            sizes,
            level: vec![Ranks::new()],
            next_level: Vec::new(),
            seen: FxHashSet::default(),
            max_size,
        };
        let mut lengths = start(None);
        std::iter::from_fn(move || lengths.step()).map(move |(sizes, _)| start(Some(sizes)))
    }

    fn step(&mut self) -> Option<(Ranks, Input)> {
        let mut misses = 0;
        while misses < MAX_MISSES {
            if self.level.is_empty() {
                self.level = std::mem::take(&mut self.next_level);
                self.level.sort_unstable_by(|a, b| b.cmp(a));
            }
            let ranks = self.level.pop()?;
            let (sizes, contents) =
                self.sizes.as_ref().map_or((&ranks[..], &[][..]), |sizes| (sizes, &ranks));
            let mut proposer = RankedProposer {
                format: self.format,
                ranks: [contents, sizes],
                options: Default::default(),
            };
            let case = build(self.format, &mut proposer, MAX_VALUES);
            if case
                .as_ref()
                .zip(self.max_size)
                .is_some_and(|(case, max)| case.size(self.format) > max)
            {
                continue;
            }
            let options = std::mem::take(&mut proposer.options[usize::from(self.sizes.is_none())]);
            self.next_level.extend(successors(&ranks, &options));
            match case {
                Some(case) if self.seen.insert(case.fingerprint()) => return Some((ranks, case)),
                _ => misses += 1 + options.len() / MAX_MISSES,
            }
        }
        None
    }
}

impl Iterator for Sweep<'_> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        self.step().map(|(_, case)| case)
    }
}

/// Raises the last rank that is not 0, or any after it. That reaches each list of ranks once.
fn successors(ranks: &Ranks, options: &[Value]) -> impl Iterator<Item = Ranks> {
    let (Reverse(last), rank) = ranks.last().copied().unwrap_or_default();
    (last..options.len()).filter_map(move |choice| {
        let raised = if choice == last { rank + 1 } else { 1 };
        let kept = ranks.iter().copied().filter(|(Reverse(earlier), _)| *earlier < choice);
        (raised < options[choice]).then(|| kept.chain([(Reverse(choice), raised)]).collect())
    })
}

/// Each pair is for the contents, and then for the sizes.
struct RankedProposer<'a> {
    format: &'a Format,
    ranks: [&'a [(Reverse<usize>, Value)]; 2],
    /// How many values each choice had.
    options: [Vec<Value>; 2],
}

impl Proposer for RankedProposer<'_> {
    fn value(&mut self, place: &Place) -> Value {
        if Some(place.variable) == self.format.case_count() {
            return 1;
        }
        let kind = usize::from(self.format.variables[place.variable].is_size);
        let choice = Reverse(self.options[kind].len());
        self.options[kind].push(place.domain.count());
        ranked(
            place.domain,
            self.ranks[kind].iter().find(|(at, _)| *at == choice).map_or(0, |&(_, rank)| rank),
        )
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

/// A few of the very smallest cases of each of the shortest lengths.
pub(crate) fn tiny_cases(format: &Format) -> Vec<Input> {
    const LENGTHS: usize = 3;
    const CASES_A_LENGTH: usize = 6;
    Sweep::for_each_length(format)
        .take(LENGTHS)
        .flat_map(|sweep| sweep.take(CASES_A_LENGTH))
        .collect()
}

/// Every valid input that is smaller than one case, in order, if there are surely at most `max`.
pub(crate) fn all_smaller(format: &Format, case: &Input, max: usize) -> Option<Vec<Input>> {
    if case.cases(format) > 1 || !grows_with_each_rank(format) {
        return None;
    }
    // Those of the same size may be smaller or not, so they get room of their own.
    let mut smaller: Vec<Input> =
        Sweep::up_to(format, Some(case.size(format))).flatten().take(2 * max + 2).collect();
    let is_complete = smaller.len() < 2 * max + 2;
    smaller.retain(|other| other.compare(case, format).is_lt());
    smaller.sort_by(|a, b| a.compare(b, format));
    (is_complete && smaller.len() <= max).then_some(smaller)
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
        Rule::NotClosing { .. } => true,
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
