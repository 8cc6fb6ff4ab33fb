//! Lists the smallest inputs in ascending order, and in the end all that there are.
//!
//! Each choice in building an input has a rank: 0 for the simplest value that is left, 1 for the
//! next, and so on. Inputs are listed by the sum of their ranks, which is called their level.

use bouton_format::{Format, Input, Interval, MAX_VALUES, Place, Proposer, Value, VarId, build};
use rustc_hash::FxHashSet;

/// How many choices may be spent on finding one more input.
pub(super) const PATIENCE: usize = 20_000;

pub(crate) struct Sweep<'a> {
    format: &'a Format,
    /// Lengths that are not choices, with their values.
    fixed: Vec<(VarId, Value)>,
    level: Value,
    /// The first ranks of the next input. The later ones take as much of the level as they can.
    pub(super) start: Vec<Value>,
    /// Whether any ranks have added up to the level.
    is_level_reached: bool,
    is_over: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    variable: VarId,
    pub(super) rank: Value,
    pub(super) options: Value,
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
            if variable.is_size || variable.is_tag() {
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

    pub(super) fn build(&self) -> (Option<Input>, Vec<Choice>) {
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
        let members = self.sweep.format.variables[variable].members.iter().copied();
        let mut members = Vec::from_iter(members.filter(|&member| domain.contains(member)));
        members.sort_by_key(|member| (member.abs(), -member));
        let options = if members.is_empty() { domain.count() } else { members.len() as Value };
        let given = self.sweep.start.get(self.choices.len()).copied();
        let rank = given.unwrap_or(self.left.clamp(0, options - 1));
        self.left -= rank;
        self.choices.push(Choice { variable, rank, options });
        members.get(rank as usize).copied().unwrap_or_else(|| ranked(domain, rank))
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
