//! The shrinking passes that need more than a format: they make new cases.

use super::task::Task;
use crate::generate::{Choices, Recipe, Style, Sweep, all_smaller, seeded, tiny_cases};
use crate::shrink::{Shrinker, Shrinking, Step, Stop, Tested};
use bouton_format::{Input, Value, join_cases, keep_cases};

/// The most inputs, and values in all, that are run one by one to prove a result the smallest.
const PROOF_RUNS: usize = 500;
const PROOF_VALUES: usize = 500_000;
const SWEPT_LENGTHS: usize = 8;
/// How many new cases a pass tries: where each is a run of its own, and where they can be batched.
const TRIED_SINGLY: usize = 300;
const TRIED_IN_BATCHES: usize = 12_000;
/// With more cases than this, the fault is in their number rather than in any one of them.
const MAX_CASES_REPLACED: usize = 4;
/// Up to this many, the rows may be one case, for which a smaller one can be drawn.
const MAX_ROWS_DRAWN: usize = 100;

fn budget(shrinker: &Shrinker) -> usize {
    if shrinker.can_batch() {
        TRIED_IN_BATCHES
            .min(TRIED_SINGLY.saturating_mul(shrinker.format.max_cases()) / 4)
            .max(TRIED_SINGLY)
    } else {
        TRIED_SINGLY
    }
}

/// Changing one number of a game changes who wins, so lowering them in turn stalls far from the
/// smallest cases. Those are simply tried.
pub(super) fn try_smallest(shrinker: &mut Shrinker) -> Step {
    let format = shrinker.format;
    if shrinker.best().cases(format) > 1 {
        // What an earlier case leaves behind would spoil a batch, so each runs alone.
        let tiny = tiny_cases(format);
        let pairs = tiny.iter().flat_map(|a| tiny.iter().map(move |b| join_cases(format, [a, b])));
        let mut inputs: Vec<Input> = tiny.iter().cloned().chain(pairs).collect();
        inputs.sort_by(|a, b| a.compare(b, format));
        inputs.truncate(TRIED_SINGLY / 2);
        shrinker.attempt_any(inputs)?;
    }
    let lengths = if format.has_case_sizes() { SWEPT_LENGTHS } else { 1 };
    let by_length = (0..lengths).map(|extra| Sweep::of_length(format, extra));
    // With one length, those sweeps have all that is small. With more, they keep them in step.
    let mixed = (format.sizes().count() > 1 || shrinker.best().cases(format) > 1)
        .then(|| Sweep::new(format));
    for sweep in by_length.chain(mixed) {
        let (size, room) = (shrinker.best().size(format), PROOF_VALUES / shrinker.best().weight());
        let inputs = sweep.inputs().take((budget(shrinker) / 2 / lengths).min(room));
        shrinker.attempt_any(
            inputs.take_while(|input| input.size(format).values <= size.values).collect(),
        )?;
    }
    Ok(())
}

/// Runs every smaller input, if there are few enough, and so ends the shrinking.
pub(super) fn prove_smallest(shrinker: &mut Shrinker) -> Step {
    let max = PROOF_RUNS.min(PROOF_VALUES / shrinker.best().weight());
    let Some(smaller) = all_smaller(shrinker.format, shrinker.best(), max) else { return Ok(()) };
    for input in smaller {
        match shrinker.attempt(input)? {
            Tested::Passes => {}
            Tested::Fails => break,
            Tested::Unknown | Tested::Broken => return Ok(()),
        }
    }
    Err(Stop(Shrinking::Smallest))
}

/// Replaces a case by one that the problem knows to be like it.
pub(super) fn try_own_candidates(task: &Task, shrinker: &mut Shrinker) -> Step {
    let format = shrinker.format;
    for shrink_candidates in &task.shrink_candidates {
        let cases = shrinker.best().cases(format);
        for index in (0..cases).filter(|_| cases <= MAX_CASES_REPLACED) {
            let all: Vec<Input> = (0..cases)
                .map(|index| keep_cases(format, shrinker.best(), |case| case == index))
                .collect();
            let in_place = |candidate: &Input| {
                join_cases(format, all[..index].iter().chain([candidate]).chain(&all[index + 1..]))
            };
            let candidates =
                shrink_candidates(&all[index], shrinker.can_batch()).iter().map(in_place).collect();
            shrinker.attempt_any(candidates)?;
        }
    }
    Ok(())
}

/// A small counterexample is often found by searching, where no step leads to it.
pub(super) fn try_fresh_cases(task: &Task, shrinker: &mut Shrinker) -> Step {
    let (format, best) = (shrinker.format, shrinker.best());
    let generator = match best.cases(format) {
        1 => task.generator().of_cases(),
        2..=MAX_ROWS_DRAWN if task.shapes.is_empty() => task.generator(),
        _ => return Ok(()),
    };
    let greatest = |ids: &mut dyn Iterator<Item = usize>| {
        ids.flat_map(|id| &best.columns[id]).map(|value| value.abs()).max().unwrap_or(1)
    };
    let (longest, farthest) =
        (greatest(&mut format.sizes()).max(1) as usize, greatest(&mut format.contents()).max(2));
    let mut source = seeded(best.fingerprint(), 0);
    let choices = &mut Choices(&mut source);
    let wanted = budget(shrinker).min(PROOF_VALUES / best.weight());
    let mut fresh = |_| {
        let length = if choices.one_in(2) {
            longest
        } else {
            (longest >> choices.below(longest.ilog2() as usize + 1)).max(1)
        };
        // A shorter case may need larger values.
        let farthest: Value =
            if choices.one_in(4) { generator.max_magnitude().max(2) } else { farthest };
        let ceiling = if choices.one_in(3) {
            farthest
        } else {
            farthest >> choices.below(farthest.ilog2() as usize)
        };
        generator.input(&Recipe::new(length, ceiling, Style::Any).within(best.weight()), choices)
    };
    let candidates = (0..3 * wanted)
        .filter_map(&mut fresh)
        .filter(|case| shrinker.is_smaller(case))
        .take(wanted)
        .collect();
    shrinker.attempt_any(candidates).map(drop)
}
