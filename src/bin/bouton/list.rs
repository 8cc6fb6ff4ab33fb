//! `bouton list`

use crate::problem::Name;
use clap::ValueEnum;

pub(crate) fn run() -> String {
    let row = |&name: &Name| {
        let statement = name.problem().statement();
        let ((fewest, most), (least, largest)) =
            (statement.count.into_inner(), statement.values.into_inner());
        let piles = format!("{fewest} to {most} piles of {least} to {largest}");
        let (task, limits) = match name {
            Name::Hdu2176 => ("Nim: list the winning moves", piles),
            Name::Hdu1850 => ("Nim: count the winning moves", piles),
            Name::Swust99 => {
                ("Euclid's difference game: who wins", format!("{least} <= N < M <= {largest}"))
            }
        };
        format!("{}  {task:<34}  {limits}\n", statement.name)
    };
    Name::value_variants().iter().map(row).collect()
}
