//! The passes that bring values closer to 0.
//!
//! Changing one number often changes the answer, and so hides the fault. Most of these passes
//! therefore change several at once, in a way that keeps what they have in common.

use super::shrinker::{Shrinker, Step};
use bouton_format::{Input, Value, VarId};

/// Values are lowered one by one up to this many, and two by two in an input up to this long.
const MAX_SINGLES: usize = 256;
const MAX_PAIRED: usize = 8;
const MAX_SWAPPED: usize = 20;
/// The most values for which smaller ones are searched.
const MAX_SEARCHED: usize = 4;

/// A variable, and a row.
type Slot = (VarId, usize);

/// Many faults need only a length, or only one of the variables.
pub(super) fn flatten(shrinker: &mut Shrinker) -> Step {
    let format = shrinker.format;
    let (contents, sizes): (Vec<VarId>, Vec<VarId>) =
        (format.contents().collect(), format.sizes().collect());
    let together = [[&contents[..], &sizes].concat(), contents.clone()];
    for variables in together.into_iter().chain(sizes.iter().chain(&contents).map(|&id| vec![id])) {
        shrinker.edit(|input| {
            variables
                .iter()
                .for_each(|&id| input.columns[id].fill(format.variables[id].range.simplest()))
        })?;
    }
    // One row fewer keeps the parity of the number of rows that are not the simplest.
    for &size in &sizes {
        shrinker.edit(|input| {
            contents
                .iter()
                .for_each(|&id| input.columns[id].fill(format.variables[id].range.simplest()));
            input.columns[size].iter_mut().for_each(|length| *length -= 1);
        })?;
    }
    Ok(())
}

/// In a long list, finds the few values that matter.
pub(super) fn flatten_spans(shrinker: &mut Shrinker) -> Step {
    for id in shrinker.format.contents() {
        let simplest = shrinker.format.variables[id].range.simplest();
        shrinker.each_span(
            |input| input.columns[id].len(),
            |shrinker, span| {
                Ok(shrinker.best().columns[id][span.clone()].iter().all(|&value| value == simplest)
                    || shrinker.edit(|input| input.columns[id][span].fill(simplest))?)
            },
        )?;
    }
    Ok(())
}

/// Keeps the order of the values, their differences, or the other bits of each.
pub(super) fn lower_all(shrinker: &mut Shrinker) -> Step {
    let all: Vec<VarId> = shrinker.format.numbers().collect();
    let singly = shrinker.format.contents().map(|id| vec![id]);
    for variables in [all.clone()].into_iter().chain(singly) {
        let map = |shrinker: &mut Shrinker, change: &dyn Fn(Value) -> Value| {
            shrinker.edit(|input| {
                variables.iter().for_each(|&id| {
                    input.columns[id].iter_mut().for_each(|value| *value = change(*value))
                })
            })
        };
        let mut used: Vec<Value> = variables
            .iter()
            .flat_map(|&id| &shrinker.best().columns[id])
            .map(|value| value.abs())
            .collect();
        used.sort_unstable();
        used.dedup();
        let lowest = used.first().map_or(0, |&lowest| lowest.min(1));
        map(shrinker, &|value| {
            value.signum() * (lowest + used.partition_point(|&other| other < value.abs()) as Value)
        })?;
        for divisor in [10, 2] {
            while map(shrinker, &|value| value / divisor)? {}
        }
        for bit in bits(used.last().copied().unwrap_or(0)) {
            map(shrinker, &|value| value.signum() * (value.abs() & !bit))?;
            map(shrinker, &|value| lowered(value, bit))?;
        }
    }
    for id in shrinker.format.contents() {
        let list = shrinker.format.variables[id].list;
        shrinker.edit(|input| {
            let instances: Vec<_> = input.instances(list).collect();
            instances.into_iter().for_each(|rows| input.columns[id][rows].sort_unstable());
        })?;
    }
    Ok(())
}

/// Of two values with one sum, equal ones have the greatest product. Without this, a product that
/// overflows would creep towards its smallest factors.
pub(super) fn even_out_pairs(shrinker: &mut Shrinker) -> Step {
    for pair in pairs(shrinker) {
        let sum: Value = pair.iter().map(|&slot| get(shrinker.best(), slot).abs()).sum();
        set(shrinker, &pair, |value| value.signum() * ((sum - 1) / 2))?;
    }
    Ok(())
}

/// Bisects each value, first together with those that equal it: anywhere, and then in its row.
pub(super) fn lower_each(shrinker: &mut Shrinker) -> Step {
    for slot in raised(shrinker).into_iter().take(MAX_SINGLES) {
        let equals = equal_to(shrinker, slot);
        let place = |(id, row): Slot| (shrinker.format.variables[id].list, row);
        let in_its_row = equals.iter().copied().filter(|&it| place(it) == place(slot)).collect();
        for slots in [equals, in_its_row, vec![slot]] {
            set(shrinker, &slots, |_| 0)?;
            set(shrinker, &slots, Value::abs)?;
            for bit in bits(get(shrinker.best(), slot)) {
                set(shrinker, &slots, |value| lowered(value, bit))?;
            }
        }
    }
    Ok(())
}

/// Keeps the difference of two values, or their sum.
pub(super) fn lower_pairs(shrinker: &mut Shrinker) -> Step {
    for [first, second] in pairs(shrinker) {
        for bit in bits(get(shrinker.best(), first)) {
            set(shrinker, &[first, second], |value| lowered(value, bit))?;
            shrinker.edit(|input| {
                let (before, other) = (get(input, first), get(input, second));
                put(input, first, lowered(before, bit));
                put(input, second, other + before - lowered(before, bit));
            })?;
        }
    }
    Ok(())
}

/// A line of another kind may be shorter, although its tag is greater.
pub(super) fn change_lines(shrinker: &mut Shrinker) -> Step {
    let variables = &shrinker.format.variables;
    let tags = slots(shrinker).filter(|&(id, _)| variables[id].is_tag());
    for slot in Vec::from_iter(tags.take(MAX_SINGLES)) {
        for tag in 0..=variables[slot.0].range.max {
            set(shrinker, &[slot], |_| tag)?;
        }
    }
    Ok(())
}

/// Of short inputs with the same values, such as one graph with its weights on other edges, this
/// leads to the earliest.
pub(super) fn swap_neighbours(shrinker: &mut Shrinker) -> Step {
    let is_short = shrinker.best().weight() <= MAX_SWAPPED;
    for (id, row) in Vec::from_iter(slots(shrinker).filter(|&(_, row)| is_short && row > 0)) {
        shrinker.edit(|input| {
            input.columns[id].get_mut(row - 1..=row).into_iter().for_each(<[_]>::reverse);
        })?;
    }
    Ok(())
}

/// Each two values, of an input that has few.
fn pairs(shrinker: &Shrinker) -> Vec<[Slot; 2]> {
    let slots: Vec<Slot> = slots(shrinker).take(MAX_PAIRED + 1).collect();
    let few = if slots.len() > MAX_PAIRED { &[] } else { &slots[..] };
    let from = |index: usize| few[index + 1..].iter().map(move |&second| [few[index], second]);
    (0..few.len()).flat_map(from).collect()
}

/// Bisection assumes that all values above some point fail. Faults of digits, of rounding and of
/// divisors are scattered instead, so this looks upwards from the smallest value.
pub(super) fn search_each(shrinker: &mut Shrinker) -> Step {
    let mut slots = raised(shrinker);
    slots.sort_by_key(|&slot| -get(shrinker.best(), slot).abs());
    for slot in slots.into_iter().take(MAX_SEARCHED) {
        let (best, equals) = (shrinker.best(), equal_to(shrinker, slot));
        let (value, is_cheap) = (get(best, slot), shrinker.can_batch() && best.weight() < 100);
        let mut candidates = Vec::new();
        for smaller in
            smaller_values(value.abs(), is_cheap).into_iter().take(1_000_000 / best.weight())
        {
            let mut candidate = best.clone();
            equals.iter().for_each(|&slot| put(&mut candidate, slot, smaller * value.signum()));
            candidates.push(candidate);
        }
        if shrinker.attempt_any(candidates)? {
            break;
        }
    }
    Ok(())
}

/// A spread of the numbers below `value`: the smallest, round ones, its last digits, and those
/// just below it. There are a hundred or two, or some thousands if each `is_cheap` to try.
pub fn smaller_values(value: Value, is_cheap: bool) -> Vec<Value> {
    let (all_up_to, growth, nearby) = if is_cheap { (2000, 100, 500) } else { (32, 4, 16) };
    let all_up_to = if value <= 8 * all_up_to { value } else { all_up_to };
    let growing = std::iter::successors(Some(all_up_to), |&step| {
        (step < value).then_some(step + step / growth + 1)
    });
    let powers = [2, 10].into_iter().flat_map(|base: Value| {
        (1..=value.max(1).ilog(base)).map(move |exponent| base.pow(exponent))
    });
    let mut values: Vec<Value> = (0..all_up_to).chain(value - nearby..value).collect();
    values.extend(growing.flat_map(|step| [step, step + 1]));
    values.extend(powers.flat_map(|power| [power, value % power]));
    values.retain(|smaller| (0..value).contains(smaller));
    values.sort_unstable();
    values.dedup();
    values
}

fn slots(shrinker: &Shrinker) -> impl Iterator<Item = Slot> {
    shrinker
        .format
        .contents()
        .flat_map(|id| (0..shrinker.best().columns[id].len()).map(move |row| (id, row)))
}

/// The values that are not yet the simplest of their range.
fn raised(shrinker: &Shrinker) -> Vec<Slot> {
    slots(shrinker)
        .filter(|&slot| {
            get(shrinker.best(), slot) != shrinker.format.variables[slot.0].range.simplest()
        })
        .collect()
}

fn equal_to(shrinker: &Shrinker, slot: Slot) -> Vec<Slot> {
    let kind = |(id, _): Slot| &shrinker.format.variables[id].kind;
    slots(shrinker)
        .filter(|&other| {
            get(shrinker.best(), other) == get(shrinker.best(), slot) && kind(other) == kind(slot)
        })
        .collect()
}

/// A repair may have shortened a list since the slot was listed.
fn get(input: &Input, (id, row): Slot) -> Value {
    input.columns[id].get(row).copied().unwrap_or(0)
}

fn put(input: &mut Input, (id, row): Slot, value: Value) {
    if let Some(slot) = input.columns[id].get_mut(row) {
        *slot = value;
    }
}

fn set(shrinker: &mut Shrinker, slots: &[Slot], change: impl Fn(Value) -> Value) -> Step<bool> {
    shrinker.edit(|input| slots.iter().for_each(|&slot| put(input, slot, change(get(input, slot)))))
}

fn lowered(value: Value, by: Value) -> Value {
    value.signum() * (value.abs() - by).max(0)
}

/// The powers of two up to a value, largest first.
fn bits(value: Value) -> impl Iterator<Item = Value> {
    (0..=value.abs().max(1).ilog2()).rev().map(|exponent| 1 << exponent)
}
