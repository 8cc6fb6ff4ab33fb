//! What a report says of an input that is too long to read.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

/// Shorter times are mostly noise.
pub(crate) const NOTICEABLE: Duration = Duration::from_millis(10);
/// The time is said to outgrow the input if it does so by this factor.
const STEEP: f64 = 1.4;

/// What an input is like, and why it costs what it does.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// The input in words, as clauses with no full stop.
    pub recipe: Option<String>,
    /// If it was built against a known algorithm: what it holds, why that does harm, and the remedy.
    pub attack: Option<String>,
    /// The CPU time on shorter inputs of its kind, in ascending order.
    pub growth: Vec<Timing>,
}

/// The CPU time of a run, in which the variable of this name had this size.
#[derive(Clone, Debug)]
pub struct Timing {
    pub name: String,
    pub size: i128,
    pub cpu: Duration,
    /// How many values the input had.
    pub(crate) weight: usize,
}

impl Display for Profile {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.recipe.iter().try_for_each(|recipe| writeln!(f, "In this input, {recipe}."))?;
        self.attack.iter().try_for_each(|attack| writeln!(f, "{attack}"))?;
        let [.., before, last] = &self.growth[..] else { return Ok(()) };
        if last.cpu < NOTICEABLE {
            return writeln!(
                f,
                "Smaller inputs of this kind are quick, up to {} = {}.",
                last.name, last.size
            );
        }
        let each = self.growth.iter().map(|Timing { name, size, cpu, .. }| {
            format!("{:.2} s at {name} = {size}", cpu.as_secs_f64())
        });
        write!(f, "Smaller inputs of this kind take {}.", Vec::from_iter(each).join(", "))?;
        // All the lengths grow together, so a grid grows faster than its side.
        let larger =
            (last.size as f64 / before.size as f64).max(last.weight as f64 / before.weight as f64);
        let slower = last.cpu.div_duration_f64(before.cpu);
        if before.cpu >= NOTICEABLE && larger >= 1.5 && slower >= STEEP * larger {
            write!(
                f,
                " So an input {larger:.0} times as large takes about {slower:.0} times as long."
            )?;
        }
        writeln!(f)
    }
}
