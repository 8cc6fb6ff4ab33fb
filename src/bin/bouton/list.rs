//! `bouton list`

use crate::name::Name;
use anyhow::Result;
use bouton_cli::{Target, TargetParser};
use clap::ValueEnum;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print the format of this problem instead, or show how this format file is read
    #[arg(value_parser = TargetParser::default())]
    problem: Option<Target>,
}

pub(crate) fn run(args: &Args) -> Result<String> {
    args.problem.as_ref().map_or_else(|| Ok(table()), Target::notation)
}

fn table() -> String {
    let row = |&name: &Name| {
        let statement = name.built_in().problem.statement();
        let ((min_count, max_count), (min, max)) =
            (statement.count.into_inner(), statement.values.into_inner());
        let piles = format!("{min_count} to {max_count} piles of {min} to {max}");
        let (task, limits) = match name {
            Name::Hdu2176 => ("Nim: list the winning moves", piles),
            Name::Hdu1850 => ("Nim: count the winning moves", piles),
            Name::Swust99 => {
                ("Euclid's difference game: who wins", format!("{min} <= N < M <= {max}"))
            }
        };
        format!("{}  {task:<34}  {limits}\n", statement.name)
    };
    Name::value_variants().iter().map(row).collect()
}
