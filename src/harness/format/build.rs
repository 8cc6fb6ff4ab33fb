//! Builds a valid input by moving each proposed value to the nearest allowed one.
//!
//! The sweep, the random generator and the repairs of edited inputs differ only in what they propose.

use super::constraint_state::{ConstraintState, Row};
use super::domains::Domains;
use super::expr::{Expr, VarId};
use super::input::{Input, fingerprint};
use super::interval::{Interval, Value};
use super::model::{Constraint, Format, Kind, ListId, MAX_VALUES, ROOT, Rule};
use super::validate::is_valid;

/// This many neighbours of a refused value are tried on each side, and then ever farther values.
const NEIGHBOURS: Value = 8;
/// `distinct` remembers each value, and beyond this many its table would double in size.
const MAX_DISTINCT: usize = 1_800_000;

/// Where a value is wanted.
pub(crate) struct Place<'a> {
    pub(crate) variable: VarId,
    /// What the constraints leave of its range.
    pub(crate) domain: Interval,
    /// For each list around it, the position of the current row, from 0.
    pub(crate) positions: &'a [usize],
    /// For each list around it, the number of rows.
    pub(crate) lengths: &'a [usize],
    /// Whether an earlier proposal for this row came to nothing.
    pub(crate) is_retry: bool,
}

pub(crate) trait Proposer {
    fn value(&mut self, place: &Place) -> Value;

    /// Announces an instance of a list. Returns the row by which any `some` is to hold.
    fn enter(&mut self, _list: ListId, rows: usize, _domains: &Domains) -> usize {
        rows.saturating_sub(1)
    }

    /// How often to propose a row. More than once makes sense only if the proposals then differ.
    fn attempts(&self) -> usize {
        1
    }

    /// Whether to leave the input unfinished.
    fn gives_up(&self) -> bool {
        false
    }
}

/// Gives nothing if the proposals lead to a dead end. The input has at most `extra` values more than
/// the shortest that has no empty list, and a length that would pass that is lowered.
pub(crate) fn build(format: &Format, proposer: &mut dyn Proposer, extra: usize) -> Option<Input> {
    let domains = Domains::new(format);
    let least = domains.row_weight(ROOT, |rows| rows.nearest(1));
    let is_distinct = |constraint: &Constraint| matches!(constraint.rule, Rule::Distinct { .. });
    let has_distinct =
        domains.min_row_weight(ROOT) <= MAX_DISTINCT && format.constraints.iter().any(is_distinct);
    let most = if has_distinct { MAX_DISTINCT } else { MAX_VALUES };
    let mut builder = Builder {
        format,
        proposer,
        input: Input::empty(format),
        domains: domains.clone(),
        states: format.constraints.iter().map(|_| ConstraintState::default()).collect(),
        row: Row::default(),
        positions: vec![0; format.lists.len()],
        lengths: vec![1; format.lists.len()],
        room: least.saturating_add(extra).min(most),
    };
    builder.add_row(ROOT, &domains, false)?;
    drop(builder.states);
    is_valid(format, &builder.input).then_some(builder.input)
}

struct Builder<'a> {
    format: &'a Format,
    proposer: &'a mut dyn Proposer,
    input: Input,
    domains: Domains<'a>,
    /// One for each constraint.
    states: Vec<ConstraintState>,
    row: Row,
    positions: Vec<usize>,
    lengths: Vec<usize>,
    /// How many values are left, once each row that is announced has the least that it needs.
    room: usize,
}

impl<'a> Builder<'a> {
    fn add_list(&mut self, list: ListId, is_retry: bool) -> Option<()> {
        let rows =
            usize::try_from(self.domains.bounds(&self.format.lists[list].count).only_value()?)
                .ok()?;
        let due = self.proposer.enter(list, rows, &self.domains);
        for (constraint, state) in self.format.constraints.iter().zip(&mut self.states) {
            if constraint.list == list && !matches!(constraint.rule, Rule::Distinct { .. }) {
                *state = ConstraintState::default();
                state.due = Some(due);
            }
        }
        self.lengths[list] = rows;
        let (outside, reserved) = (self.domains.clone(), self.domains.min_row_weight(list));
        for position in 0..rows {
            self.positions[list] = position;
            self.room += reserved;
            if self.proposer.gives_up() {
                return None;
            }
            self.add_row(list, &outside, is_retry)?;
        }
        self.domains.restore(&outside);
        let end = self.input.row_count(list) + rows;
        self.input.ends[list].push(end);
        Some(())
    }

    fn add_row(&mut self, list: ListId, outside: &Domains, is_retry: bool) -> Option<()> {
        let format = self.format;
        for (constraint, state) in format.constraints.iter().zip(&mut self.states) {
            if matches!(constraint.rule, Rule::Distinct { within, .. } if within == list) {
                *state = ConstraintState::default();
            }
        }
        (0..self.proposer.attempts()).find_map(|attempt| {
            self.domains.restore(outside);
            self.choose_row(list, outside, is_retry || attempt > 0)
        })?;
        self.room = self.room.checked_sub(self.domains.min_row_weight(list))?;
        for &variable in &format.lists[list].variables {
            self.input.columns[variable].push(self.domains.of(variable).min);
        }
        for (constraint, state) in format.constraints.iter().zip(&mut self.states) {
            if constraint.list == list || matches!(constraint.rule, Rule::Distinct { .. }) {
                state.record(&constraint.rule, &self.row, &self.domains);
            }
        }
        format.lists[list].children.iter().try_for_each(|&child| self.add_child(child))
    }

    /// Adds a list. If it is the letters of a word that must be new, it tries until they are.
    fn add_child(&mut self, list: ListId) -> Option<()> {
        let format = self.format;
        let word =
            format.lists[format.lists[list].parent].variables.iter().find_map(|&word| match format
                .variables[word]
                .kind
            {
                Kind::Word { letters } if format.variables[letters].list == list => {
                    Some((letters, self.distinct_rule(word)?))
                }
                _ => None,
            });
        let Some((letters, distinct)) = word else { return self.add_list(list, false) };
        let start = self.input.columns[letters].len();
        for attempt in 0..self.proposer.attempts() {
            self.add_list(list, attempt > 0)?;
            if self.states[distinct].seen.insert(fingerprint(&self.input.columns[letters][start..]))
            {
                return Some(());
            }
            self.input.columns[letters].truncate(start);
            self.input.ends[list].pop();
        }
        None
    }

    fn choose_row(&mut self, list: ListId, outside: &Domains, is_retry: bool) -> Option<()> {
        let (format, position) = (self.format, self.positions[list]);
        let mut narrowed = false;
        if let Some(variable) = format.lists[list].position {
            self.domains.set(variable, position as Value + 1);
            narrowed = true;
        }
        for (constraint, state) in format.constraints.iter().zip(&self.states) {
            if constraint.list == list
                && matches!(constraint.rule, Rule::Ascending { .. } | Rule::Sum(_) | Rule::Some(_))
            {
                state
                    .narrow(
                        &constraint.rule,
                        &mut self.domains,
                        outside,
                        position,
                        self.lengths[list] - position - 1,
                    )
                    .ok()?;
                narrowed = true;
            }
        }
        if narrowed {
            self.domains.propagate(list).ok()?;
        }
        self.row.0.clear();
        for &variable in &format.lists[list].variables {
            let domain = self.domains.of(variable);
            let place = Place {
                variable,
                domain,
                positions: &self.positions,
                lengths: &self.lengths,
                is_retry,
            };
            let proposed = domain.nearest(self.proposer.value(&place));
            self.assign_nearest(variable, proposed, domain)?;
        }
        Some(())
    }

    /// Gives the variable the value nearest to the proposed one that no constraint is seen to refuse.
    fn assign_nearest(&mut self, variable: VarId, proposed: Value, domain: Interval) -> Option<()> {
        if self.assign(variable, proposed) {
            return Some(());
        }
        let proposed = self.within_room(variable, Interval::new(domain.min, proposed));
        if self.format.variables[variable].is_size && self.assign(variable, proposed) {
            return Some(());
        }
        // These jump over what a remainder or `distinct` rules out, where stepping would be slow.
        let above = self.allowed_in(variable, Interval::at_least(proposed)).map(|above| above.min);
        let jumps = match self.distinct_rule(variable) {
            Some(rule) => {
                [above, Some(domain.min)].map(|from| Some(self.states[rule].next_unused(from?)))
            }
            None => [
                above,
                self.allowed_in(variable, Interval::at_most(proposed)).map(|below| below.max),
            ],
        };
        if jumps
            .into_iter()
            .flatten()
            .any(|value| domain.contains(value) && self.assign(variable, value))
        {
            return Some(());
        }
        let farther = |&step: &Value| {
            (step < domain.count()).then(|| if step < NEIGHBOURS { step + 1 } else { step * 2 })
        };
        std::iter::successors(Some(1), farther)
            .flat_map(|step| [proposed + step, proposed - step])
            .any(|value| self.assign(variable, domain.nearest(value)))
            .then_some(())
    }

    /// The greatest of these values that leaves room for the lists that the variable counts.
    fn within_room(&self, id: VarId, mut values: Interval) -> Value {
        let variable = &self.format.variables[id];
        while variable.is_size && values.min < values.max {
            let middle = values.max - values.count() / 2 + 1;
            match self.narrowed(id, Interval::at_least(middle)) {
                Some(domains) if domains.min_row_weight(variable.list) <= self.room => {
                    values.min = middle
                }
                _ => values.max = middle - 1,
            }
        }
        values.max
    }

    fn allowed_in(&self, variable: VarId, side: Interval) -> Option<Interval> {
        self.narrowed(variable, side).map(|domains| domains.of(variable))
    }

    fn narrowed(&self, variable: VarId, side: Interval) -> Option<Domains<'a>> {
        let mut domains = self.domains.clone();
        domains.narrow(&Expr::Variable(variable), side).ok()?;
        domains.propagate(self.format.variables[variable].list).ok()?;
        Some(domains)
    }

    fn distinct_rule(&self, variable: VarId) -> Option<usize> {
        self.format.constraints.iter().position(|constraint| {
            matches!(&constraint.rule, Rule::Distinct { variables, .. } if variables.contains(&variable))
        })
    }

    fn assign(&mut self, id: VarId, value: Value) -> bool {
        let (variable, chosen) = (&self.format.variables[id], self.row.0.len());
        // Rules tell words apart by their letters, which come later.
        if variable.kind == Kind::Integer {
            self.row.0.push((id, value));
        }
        let mut states = self.format.constraints.iter().zip(&mut self.states);
        if states.all(|(constraint, state)| state.allows(&constraint.rule, &self.row)) {
            let before = (variable.is_linked || variable.is_size).then(|| self.domains.clone());
            self.domains.set(id, value);
            match before {
                Some(before)
                    if self.domains.propagate(variable.list).is_err()
                        || self.domains.min_row_weight(variable.list) > self.room =>
                {
                    self.domains = before
                }
                _ => return true,
            }
        }
        self.row.0.truncate(chosen);
        false
    }
}
