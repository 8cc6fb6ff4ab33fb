//! `bouton preview`

use crate::problem::{LimitFlags, Target, TargetParser};
use crate::streams;
use anyhow::Result;
use bouton_search::preview;

#[derive(clap::Args)]
pub struct Args {
    /// A format file, or a built-in problem
    #[arg(value_parser = TargetParser::default())]
    problem: Target,
    /// One more constraint, such as 'n <= 8'; can be repeated
    #[arg(long = "where", value_name = "CONSTRAINT", allow_hyphen_values = true)]
    constraints: Vec<String>,
    /// How many inputs
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<String> {
    let task = args.problem.load(LimitFlags::default(), &args.constraints)?.task(None, false)?;
    if task.format().constrains_the_answer() {
        streams::complain("preview runs no reference, so these may break constraints on `answer`.");
    }
    let inputs = preview(&task, args.seed, args.count.into()).into_iter().zip(1..);
    Ok(inputs.map(|(input, number): (_, u32)| format!("# Input {number}\n{input}")).collect())
}
