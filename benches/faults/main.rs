//! How many subtle faults the default search catches, and how near the smallest input it gets.
//! `docs/verification.md` has the method.

mod faults;

use bouton::harness::{Options, Problem};
use bouton_search::{Candidate, Repeated, problem_task, search};
use faults::{FAULTS, Fault};
use std::process::ExitCode;

/// The share that must be caught, and the share of those that must be near their smallest input.
const TARGET: f64 = 0.95;

fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

/// How many numbers the reported input has, and their sum. Counts are left out.
fn reported(fault: &Fault, seed: u64) -> Result<Option<(usize, u64)>, Box<dyn std::error::Error>> {
    let (problem, solve): (&dyn Problem, _) = fault.problem;
    let cases = |input: &str| -> Vec<Vec<u64>> {
        if problem.statement().name == "swust99" {
            vec![numbers(input)]
        } else {
            input.lines().skip(1).step_by(2).map(numbers).collect()
        }
    };
    let program = |input: &str| {
        let mut output = Vec::new();
        if (fault.strikes)(&cases(input)) || solve(&mut input.as_bytes(), &mut output).is_err() {
            return "?".to_owned();
        }
        String::from_utf8_lossy(&output).into_owned()
    };
    let candidate = Candidate { constants: fault.constants.to_vec(), ..Candidate::new(&program) };
    let mut options = Options::default();
    (options.seed, options.jobs) = (seed, 2);
    let task = problem_task(problem, &problem.statement(), Repeated::No, &[])?;
    let failure = search(&task, &candidate, &options)?.failure;
    Ok(failure
        .map(|failure| cases(&failure.input).concat())
        .map(|all| (all.len(), all.iter().sum())))
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let seed = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(0);
    println!("| Problem | Fault | Smallest: numbers, sum | Reported | |\n|---|---|---|---|---|");
    let (mut caught, mut near) = (0, 0);
    for fault in FAULTS {
        let ((count, sum), found) = (fault.smallest, reported(fault, seed)?);
        let is_near =
            found.is_some_and(|found| found.0 <= count + count / 10 && found.1 <= 10 * sum);
        (caught, near) = (caught + u32::from(found.is_some()), near + u32::from(is_near));
        let shown = found.map_or("missed".to_owned(), |(count, sum)| format!("{count}, {sum}"));
        let (problem, remark) =
            (fault.problem.0.statement().name, if is_near { "" } else { "MISS" });
        println!("| {problem} | {} | {count}, {sum} | {shown} | {remark} |", fault.name);
    }
    println!(
        "\nCaught {caught} of {}, and {near} of those near their smallest input.",
        FAULTS.len()
    );
    let met = f64::from(caught) >= TARGET * FAULTS.len() as f64
        && f64::from(near) >= TARGET * f64::from(caught);
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
