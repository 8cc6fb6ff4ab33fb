//! Builds a valid input by moving each proposed value to the nearest allowed one.
//!
//! The sweep, the random generator and the repairs of edited inputs differ only in what they propose.

use crate::constraint::{Constraint, Rule};
use crate::domains::{Conflict, Domains};
use crate::expr::{Expr, VarId};
use crate::input::{Input, fingerprint};
use crate::interval::{Interval, Value};
use crate::model::{Format, MAX_VALUES};
use crate::proposer::{Instance, Place, Proposer};
use crate::rules::{NextRow, Progress};
use crate::validate::is_valid;
use crate::variable::{ListId, ROOT};
use std::iter::successors;

/// This many neighbours of a refused value are tried on each side, and then ever farther values.
const NEIGHBOURS: Value = 8;
/// How many of a rule's own suggestions are tried, from each starting point.
const SUGGESTIONS: usize = 3;
/// `distinct` remembers each value, and beyond this many its table would double in size.
const MAX_DISTINCT: usize = 1_800_000;

/// Gives nothing if the proposals lead to a dead end. The input has at most `extra` values more than
/// the shortest that has no empty list, and a length that would pass that is lowered.
pub fn build(format: &Format, proposer: &mut dyn Proposer, extra: usize) -> Option<Input> {
    let domains = Domains::new(format);
    let least = domains.row_weight(ROOT, |rows| rows.nearest(1));
    let is_distinct = |constraint: &Constraint| matches!(constraint.rule, Rule::Distinct(_));
    let has_distinct =
        domains.min_row_weight(ROOT) <= MAX_DISTINCT && format.constraints.iter().any(is_distinct);
    let most = if has_distinct { MAX_DISTINCT } else { MAX_VALUES };
    let mut builder = Builder {
        format,
        proposer,
        input: Input::empty(format),
        domains: domains.clone(),
        any_row: vec![domains.clone(); format.lists.len()],
        undo: domains,
        guides: format.constraints.iter().filter_map(|it| Guide::of(format, it)).collect(),
        positions: vec![0; format.lists.len()],
        lengths: vec![1; format.lists.len()],
        room: least.saturating_add(extra).min(most),
    };
    builder.add_row(ROOT, false)?;
    drop(builder.guides);
    is_valid(format, &builder.input).then_some(builder.input)
}

/// A constraint under which earlier rows restrict the next.
struct Guide<'a> {
    constraint: &'a Constraint,
    variables: Vec<VarId>,
    progress: Box<dyn Progress + 'a>,
}

impl<'a> Guide<'a> {
    fn of(format: &'a Format, constraint: &'a Constraint) -> Option<Self> {
        let progress = constraint.meaning().progress(format, constraint)?;
        Some(Self { constraint, variables: constraint.variables(), progress })
    }

    /// Whether the list is that of its rows, or lies between that and its `within`.
    fn passes_through(&self, format: &Format, list: ListId) -> bool {
        format.path(self.constraint.list, self.constraint.within).any(|other| other == list)
    }

    fn has_values_in(&self, format: &Format, list: ListId) -> bool {
        self.constraint.list == list
            || matches!(self.constraint.rule, Rule::Distinct(_))
                && self.variables.iter().any(|&id| format.variables[id].list == list)
    }
}

struct Builder<'a> {
    format: &'a Format,
    proposer: &'a mut dyn Proposer,
    input: Input,
    domains: Domains<'a>,
    /// For each list that is being built, the domains that its rows start from.
    any_row: Vec<Domains<'a>>,
    /// The domains before the last choice.
    undo: Domains<'a>,
    guides: Vec<Guide<'a>>,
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
        let parent_position = self.positions[self.format.lists[list].parent];
        self.proposer.enter(&Instance { list, rows, parent_position, domains: &self.domains });
        self.lengths[list] = rows;
        if rows > 0 {
            self.any_row[list].restore(&self.domains);
            let reserved = self.domains.min_row_weight(list);
            for position in 0..rows {
                self.positions[list] = position;
                self.room += reserved;
                if self.proposer.gives_up() {
                    return None;
                }
                self.add_row(list, is_retry)?;
            }
            self.domains.restore(&self.any_row[list]);
        }
        let end = self.input.row_count(list) + rows;
        self.input.ends[list].push(end);
        Some(())
    }

    fn add_row(&mut self, list: ListId, is_retry: bool) -> Option<()> {
        let format = self.format;
        for guide in self.guides.iter_mut().filter(|guide| guide.constraint.within == list) {
            guide.progress.restart();
        }
        (0..self.proposer.attempts()).find_map(|attempt| {
            self.domains.restore(&self.any_row[list]);
            self.choose_row(list, is_retry || attempt > 0)
        })?;
        self.room = self.room.checked_sub(self.domains.min_row_weight(list))?;
        for &variable in &format.lists[list].variables {
            self.input.columns[variable].push(self.domains.of(variable).min);
        }
        for guide in self.guides.iter_mut().filter(|guide| guide.has_values_in(format, list)) {
            guide.progress.record(list, &self.domains);
        }
        format.lists[list].children.iter().try_for_each(|&child| self.add_child(child))
    }

    /// Adds a list. If it is the letters of a word that must be new, it tries until they are.
    fn add_child(&mut self, list: ListId) -> Option<()> {
        let (format, parent) = (self.format, self.format.lists[list].parent);
        let word = format.lists[parent].variables.iter().find_map(|&word| {
            let letters = format.variables[word].letters()?;
            (format.variables[letters].list == list).then_some((word, letters))
        });
        let is_guided = |(word, _): &_| self.guides.iter().any(|it| it.variables.contains(word));
        let Some((word, letters)) = word.filter(is_guided) else {
            return self.add_list(list, false);
        };
        let (start, row) = (self.input.columns[letters].len(), self.input.ends[list].len());
        for attempt in 0..self.proposer.attempts() {
            self.add_list(list, attempt > 0)?;
            let spelling = fingerprint(self.input.spelling(format, word, row));
            if self.guides_of(word).all(|progress| progress.takes_word(spelling)) {
                return Some(());
            }
            self.input.columns[letters].truncate(start);
            self.input.ends[list].pop();
        }
        None
    }

    fn guides_of(&mut self, variable: VarId) -> impl Iterator<Item = &mut (dyn Progress + 'a)> {
        let guides = self.guides.iter_mut().filter(move |it| it.variables.contains(&variable));
        guides.map(|guide| &mut *guide.progress)
    }

    fn choose_row(&mut self, list: ListId, is_retry: bool) -> Option<()> {
        self.narrow_row(list, is_retry).ok()?;
        for &variable in &self.format.lists[list].variables {
            let domain = self.domains.of(variable);
            let place = Place {
                variable,
                domain,
                positions: &self.positions,
                lengths: &self.lengths,
                made: &self.input,
                is_retry,
            };
            let proposed = domain.nearest(self.proposer.value(&place));
            self.assign_nearest(variable, proposed, domain)?;
        }
        Some(())
    }

    /// Narrows the domains by the row's position, and by the rows before it.
    fn narrow_row(&mut self, list: ListId, is_retry: bool) -> Result<(), Conflict> {
        let Self { format, domains, positions, lengths, any_row, .. } = self;
        let own = &format.lists[list];
        if let Some(position) = own.position {
            domains.set(position, own.first + positions[list] as Value);
        }
        let proposer = &mut *self.proposer;
        let mut next = NextRow { list, positions, lengths, any_row, is_retry, proposer };
        let mut is_narrowed = own.position.is_some();
        // A domain has no holes, so one rule may be able to narrow it only after another has.
        for _ in 0..self.guides.len().min(2) {
            domains.changed = false;
            for guide in self.guides.iter_mut().filter(|it| it.passes_through(format, list)) {
                guide.progress.narrow(&mut next, domains)?;
            }
            if !domains.changed {
                break;
            }
            is_narrowed = true;
        }
        if is_narrowed { domains.propagate(list) } else { Ok(()) }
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
        let mut jumps: Vec<Value> = Vec::new();
        for from in above.into_iter().chain([domain.min]) {
            for progress in self.guides_of(variable) {
                // Another rule may have kept the first for a later row.
                let suggested =
                    successors(progress.suggest(from), |last| progress.suggest(last + 1));
                jumps.extend(suggested.take(SUGGESTIONS));
            }
        }
        if jumps.is_empty() {
            let below = self.allowed_in(variable, Interval::at_most(proposed));
            jumps.extend(above.into_iter().chain(below.map(|below| below.max)));
        }
        let farther = |&step: &Value| {
            (step < domain.count()).then(|| if step < NEIGHBOURS { step + 1 } else { step * 2 })
        };
        let steps =
            successors(Some(1), farther).flat_map(|step| [proposed + step, proposed - step]);
        let jumps = jumps.into_iter().filter(|&value| domain.contains(value));
        jumps.chain(steps).any(|value| self.assign(variable, domain.nearest(value))).then_some(())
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

    fn assign(&mut self, id: VarId, value: Value) -> bool {
        let variable = &self.format.variables[id];
        self.undo.restore(&self.domains);
        self.domains.set(id, value);
        let mut guides = self.guides.iter_mut().filter(|guide| guide.variables.contains(&id));
        let is_allowed = guides.all(|guide| guide.progress.allows(id, &self.domains))
            && (!variable.is_linked
                || self.domains.propagate(variable.list).is_ok()
                    && self.domains.min_row_weight(variable.list) <= self.room);
        if !is_allowed {
            self.domains.restore(&self.undo);
        }
        is_allowed
    }
}
