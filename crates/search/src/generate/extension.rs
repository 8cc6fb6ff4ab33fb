//! Makes long inputs that a validator accepts, where it refuses random ones. A valid input is
//! extended by steps. A step that is accepted is doubled, and one that is refused is halved.

use super::choices::Choices;
use super::generator::Generator;
use super::pool::Pool;
use super::structure::running_list;
use bouton_format::{
    Format, Input, Interval, Likeness, MAX_VALUES, Place, Proposer, Value, VarId, build, keep_cases,
};
use std::collections::{BTreeMap, VecDeque};

/// A step is not halved below this fraction of the length, since the climb would only crawl.
const CRAWL: Value = 64;
/// A climb that has got anywhere ends when such a step has been refused this often in a row.
const TRIES: u32 = 4;
/// An input is judged before its climb ends if it is this many times as long as any that was.
const FAR_AHEAD: Value = 4;
/// The other sources make enough valid inputs that are shorter than this.
const WORTH_JUDGING: Value = 16;

/// How the added rows get their values.
#[derive(Clone, Copy)]
enum Way {
    /// They repeat the rows so far, which keeps a balance of brackets, or of pushes and pops.
    Repeated,
    /// The same, with the moved variables beyond all their values so far, which keeps things apart.
    Shifted,
    /// The same, with the moved variables drawn at random, which will do where conflicts are rare.
    Redrawn,
    /// A row becomes two, each a quarter of the way to a neighbour. That cuts off a corner of a
    /// polygon, which stays convex or simple.
    Rounded,
}

/// A valid input on its way to the limits.
pub(crate) struct Climb {
    valid: Input,
    /// The lengths that grow.
    sizes: Vec<VarId>,
    way: Way,
    moved: Vec<VarId>,
    step: Value,
    /// How many more of the shortest steps may be refused.
    tries: u32,
}

pub(super) enum Extended {
    /// An input for the validator alone, and the climb that it is to continue.
    Step(Input, Climb),
    /// A valid input that is long enough to be judged.
    Valid(Input),
}

#[derive(Default)]
pub(super) struct Extension {
    climbs: VecDeque<Climb>,
    /// For the lengths that have grown together, the longest that was judged.
    longest: BTreeMap<Vec<VarId>, Value>,
}

impl Extension {
    pub(super) fn next(
        &mut self,
        generator: Generator,
        pool: &Pool,
        choices: &mut Choices,
    ) -> Option<Extended> {
        let mut climb = self.climbs.pop_front().or_else(|| Climb::new(generator, pool, choices))?;
        let (length, longest) =
            (climb.length(), self.longest.entry(climb.sizes.clone()).or_default());
        if length >= WORTH_JUDGING.max(FAR_AHEAD * *longest) {
            *longest = length;
            let valid = climb.valid.clone();
            self.climbs.push_front(climb);
            return Some(Extended::Valid(valid));
        } else if let Some(input) = climb.extended(generator, choices) {
            return Some(Extended::Step(input, climb));
        }
        *longest = length.max(*longest);
        (length >= WORTH_JUDGING.max(*longest / 2)).then_some(Extended::Valid(climb.valid))
    }

    pub(super) fn record(&mut self, climb: Climb, input: Input, is_accepted: bool) {
        let Climb { step, tries, .. } = climb;
        if is_accepted {
            self.climbs.push_front(Climb { valid: input, step: 2 * step, tries: TRIES, ..climb });
        } else if step > (climb.length() / CRAWL).max(1) {
            self.climbs.push_back(Climb { step: step / 2, ..climb });
        } else {
            self.climbs.push_back(Climb { tries: tries - 1, ..climb });
        }
        // Together they may take the memory of one input.
        while self.climbs.iter().map(|climb| climb.valid.weight()).sum::<usize>() > MAX_VALUES {
            self.climbs.pop_back();
        }
    }
}

impl Climb {
    fn new(generator: Generator, pool: &Pool, choices: &mut Choices) -> Option<Self> {
        let (format, mut sizes) = (generator.format, generator.inner_sizes());
        let has_cases = format.has_case_sizes();
        let mut valid = keep_cases(format, pool.pick(choices)?, |case| case == 0 || !has_cases);
        if sizes.len() > 1 && !choices.one_in(3) {
            sizes = vec![choices.pick(&sizes)];
        }
        // Numbers with one range are likely to be coordinates, which must move together.
        let range = |id: VarId| format.variables[id].range;
        let model = format.numbers().nth(choices.below(format.numbers().count()));
        let moved: Vec<_> =
            format.numbers().filter(|&id| Some(range(id)) == model.map(range)).collect();
        let way = choices.pick(&[Way::Repeated, Way::Shifted, Way::Redrawn, Way::Rounded]);
        if let (Way::Rounded, Some(model)) = (way, model) {
            // Each corner that is cut needs room between whole numbers.
            let values = moved.iter().flat_map(|&id| &valid.columns[id]);
            let factor = (range(model).max / values.map(|it| it.abs()).fold(1, Value::max)).max(1);
            moved.iter().for_each(|&id| valid.columns[id].iter_mut().for_each(|it| *it *= factor));
        }
        let mut climb = Self { valid, sizes, way, moved, step: 0, tries: 1 };
        climb.step = climb.length();
        Some(climb)
    }

    fn length(&self) -> Value {
        self.sizes.iter().flat_map(|&size| &self.valid.columns[size]).copied().max().unwrap_or(0)
    }

    /// The valid input with one more step, unless the climb is over.
    fn extended(&mut self, generator: Generator, choices: &mut Choices) -> Option<Input> {
        let limit = self.sizes.iter().map(|&size| generator.greatest(size)).max()?;
        // Halving, unlike cutting, keeps a step a multiple of the rows that are being repeated.
        while self.step > self.length().min(limit - self.length()).max(0) {
            self.step /= 2;
        }
        if self.step == 0 || self.tries == 0 {
            return None;
        }
        let columns = self.moved.iter().flat_map(|&id| &self.valid.columns[id]);
        let span = columns.map(|&value| Interval::point(value)).reduce(Interval::hull);
        let width =
            self.moved.first().map_or(0, |&id| generator.format.variables[id].range.count());
        let mut proposer = Extender {
            format: generator.format,
            climb: self,
            shift: span.map_or(0, Interval::count)
                + choices.any_length(Interval::new(0, width / limit)),
            offset: choices.below(usize::MAX),
            choices,
        };
        build(generator.format, &mut proposer, MAX_VALUES)
            .filter(|it| it.weight() > self.valid.weight())
    }
}

struct Extender<'a, 'c> {
    format: &'a Format,
    climb: &'a Climb,
    shift: Value,
    /// Decides which rows are rounded, if not all are.
    offset: usize,
    choices: &'a mut Choices<'c>,
}

impl Extender<'_, '_> {
    /// The old row that a new one comes from.
    fn origin(&self, position: usize, old: usize, new: usize) -> usize {
        match self.climb.way {
            Way::Rounded => (position * old + self.offset % old) / new,
            _ => position % old,
        }
    }

    /// A quarter of the way to the neighbour on its own side, if its old row has become two.
    fn rounded(&self, old: &[Value], position: usize, rows: usize) -> Value {
        let origin = |position| self.origin(position, old.len(), rows);
        let own = origin(position);
        let neighbour = match position {
            _ if position + 1 < rows && origin(position + 1) == own => own + old.len() - 1,
            1.. if origin(position - 1) == own => own + 1,
            _ => own,
        };
        (3 * old[own] + old[neighbour % old.len()] + 2).div_euclid(4)
    }
}

impl Proposer for Extender<'_, '_> {
    fn value(&mut self, place: &Place) -> Value {
        let (Climb { valid, sizes, way, moved, step, .. }, id) = (self.climb, place.variable);
        let (format, row_map) = (self.format, |position, old, new| self.origin(position, old, new));
        let mut likeness = Likeness { format, model: valid, row_map: &row_map };
        let (copied, list) = (likeness.value(place), running_list(format, id));
        let old = likeness.rows(list, place).unwrap_or_default();
        let is_added = place.positions[list] >= old.len();
        match way {
            _ if sizes.contains(&id) => copied + step,
            _ if !moved.contains(&id) || old.is_empty() => copied,
            Way::Shifted if is_added => copied + self.shift,
            Way::Redrawn if is_added => self.choices.uniform(place.domain),
            Way::Rounded if list == format.variables[id].list => {
                self.rounded(&valid.columns[id][old], place.positions[list], place.lengths[list])
            }
            _ => copied,
        }
    }
}
