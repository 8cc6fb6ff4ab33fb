//! `bouton list`

use crate::name::{Name, NameParser};
use anyhow::Result;
use bouton::harness::Judge;
use clap::ValueEnum;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print this problem's format instead, with the names that --where takes
    #[arg(value_parser = NameParser)]
    problem: Option<Name>,
}

pub(crate) fn run(args: &Args) -> Result<String> {
    match args.problem {
        Some(name) => Ok(Judge::new(name.problem()).task(false, &[])?.format().text().to_owned()),
        None => Ok(table()),
    }
}

fn table() -> String {
    let row = |&name: &Name| {
        let statement = name.problem().statement();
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
