//! Which sources a search has, the share of the time that each gets, and when it starts.
//!
//! Both figures are in hundredths of the search. Costly inputs start late, so that a tiny wrong
//! answer is reported ahead of a time-out.

use super::aim::Aim;
use super::attacks;
use super::generator::Generator;
use super::near_closing::near_closing;
use super::recipe::LONG;
use super::screening::Screening;
use super::source::Origin::{self, Fresh, Given, Grown, Mutants, Record, Table};
use super::source::Plan;
use super::source::Role::{self, Batch, Essential, Limit, Ordinary, Sample};
use super::sweep::Sweep;
use super::{fresh, opening};
use crate::report::Verdict;
use bouton_format::Value;

/// `constants` are those of the program's source.
pub(super) fn for_a_search<'a>(
    aim: Aim,
    generator: Generator<'a>,
    constants: &[Value],
) -> Vec<Plan<'a>> {
    let (format, mut plans) = (generator.format, first(generator));
    let origin = Given(opening::neighbours(format).into());
    plans.push(Plan { origin, generator, role: Batch, share: 5.0, start: 0 });
    let near_closing = near_closing(format);
    if !near_closing.is_empty() {
        let origin = Given(near_closing.into());
        plans.push(Plan { origin, generator, role: Ordinary, share: 5.0, start: 0 });
    }
    // Rows that could be cases may as well be the points of one case, so they come both ways,
    // unless a problem's own shapes show what a case is.
    let batched = match (format.max_cases() > 1, generator.shapes.is_empty()) {
        (false, _) => 0.0,
        (true, false) => 1.0,
        (true, true) if format.is_open_ended() || format.has_case_sizes() => 0.85,
        (true, true) => 0.5,
    };
    let ways = [(generator, Ordinary, 1.0 - batched), (generator.of_cases(), Batch, batched)];
    for (generator, role, part) in ways.into_iter().filter(|(_, _, part)| *part > 0.0) {
        for (origin, share, start) in short(generator, constants) {
            // Only inputs that run alone join the pool, so without those there is little to mutate.
            if batched < 1.0 || !matches!(origin, Mutants) {
                plans.push(Plan { origin, generator, role, share: share * part, start });
            }
        }
    }
    let generator = generator.for_long_inputs();
    for (origin, role, share, start) in long(aim, generator, constants) {
        let is_favoured = aim == Aim::Defects && role == Limit;
        let (share, start) = if is_favoured { (12.0 * share, start / 2) } else { (share, start) };
        plans.push(Plan { origin, generator, role, share, start });
    }
    plans
}

/// Beside a format's own sources, it has about a third of the time.
pub(super) fn for_users_generator(generator: Generator) -> Plan {
    let origin = Origin::Users;
    Plan { origin, generator, role: Role::Generated, share: 70.0, start: 0 }
}

/// Inputs that are each run alone. `preview` takes the fresh ones, in the first two rows of `short`.
/// `cases` has answers, and so also gets the sweep and mutants.
pub(super) fn for_short_inputs(generator: Generator, has_answers: bool) -> Vec<Plan> {
    let chosen = short(generator, &[]).into_iter().take(if has_answers { 4 } else { 2 });
    let plan = |(origin, share, _)| Plan { origin, generator, role: Ordinary, share, start: 0 };
    first(generator).into_iter().chain(chosen.map(plan)).collect()
}

/// Each input is worth a wait, since there is nothing else to try.
pub(super) fn for_second_tries(generator: Generator) -> Plan {
    let origin = Origin::Sweep(Sweep::new(generator.format));
    Plan { origin, generator, role: Limit, share: 100.0, start: 0 }
}

/// The first sample and the smallest input come before any other.
fn first(generator: Generator) -> Vec<Plan> {
    let samples = generator.format.sample_inputs();
    let smallest = Sweep::new(generator.format).inputs().next();
    let essential = samples.first().cloned().into_iter().chain(smallest);
    let plan =
        |inputs, role, share| Plan { origin: Given(inputs), generator, role, share, start: 0 };
    vec![plan(essential.collect(), Essential, f64::INFINITY), plan(samples.into(), Sample, 20.0)]
}

fn short<'a>(generator: Generator<'a>, constants: &[Value]) -> Vec<(Origin<'a>, f64, u32)> {
    let sweep = if generator.fixed_count.is_some() { Sweep::of_cases } else { Sweep::new };
    let mut table = vec![
        (Fresh(fresh::ties), 10.0, 0),
        (Fresh(fresh::values), 12.0, 0),
        (Origin::Sweep(sweep(generator.format)), 7.0, 0),
        (Mutants, 26.0, 1),
        (Table(opening::thresholds(generator, constants).into()), 7.0, 3),
    ];
    if generator.max_length() > 10 {
        table.extend([
            (Table(opening::short_lengths(generator, constants).into()), 6.0, 0),
            (Fresh(fresh::medium), 6.0, 2),
            (Grown(generator.max_length().min(LONG / 4)), 6.0, 3),
        ]);
    }
    table
}

fn long<'a>(
    aim: Aim,
    generator: Generator<'a>,
    constants: &[Value],
) -> Vec<(Origin<'a>, Role, f64, u32)> {
    let bulk = opening::bulk(generator, constants).into_iter().map(|(_, recipe)| recipe);
    let mut table = vec![
        (Table(opening::long_lengths(generator, constants).into()), Ordinary, 4.0, 10),
        (Table(opening::limits(generator, aim).into()), Limit, 12.0, 14),
        (Table(bulk.collect()), Limit, 10.0, 20),
    ];
    if generator.max_length() > LONG / 4 {
        table.extend([
            (Record, Ordinary, 4.0, 10),
            (Grown(generator.max_length()), Ordinary, 4.0, 20),
        ]);
    }
    // A problem's own shapes are its hard cases, and its search must not depend on measured costs.
    if generator.max_length() > 10 && generator.shapes.is_empty() {
        let (for_time, for_answers): (Vec<_>, Vec<_>) = (attacks::recipes(generator).into_iter())
            .partition(|recipe| {
                recipe.attack.is_some_and(|attack| attack.verdict == Verdict::TimeLimit)
            });
        table.push((Origin::Extension(None), Limit, 35.0, 20));
        if aim == Aim::WrongAnswers {
            let screening = Origin::Screening(Screening::new(generator, for_time));
            table.extend([
                (Table(for_answers.into()), Limit, 4.0, 24),
                (screening, Ordinary, 70.0, 26),
            ]);
        }
    }
    table
}
