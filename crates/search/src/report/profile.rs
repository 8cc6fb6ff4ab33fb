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

impl Timing {
    /// Of the inputs, and of the times. All the lengths grow together, so a grid grows faster than its side.
    fn ratios_to(&self, smaller: &Self) -> [f64; 2] {
        let by_weight = self.weight as f64 / smaller.weight as f64;
        [
            by_weight.max(self.size as f64 / smaller.size as f64),
            self.cpu.div_duration_f64(smaller.cpu),
        ]
    }
}

impl Display for Profile {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.recipe.iter().try_for_each(|recipe| writeln!(f, "In this input, {recipe}."))?;
        self.attack.iter().try_for_each(|attack| writeln!(f, "{attack}"))?;
        let [_, .., last] = &self.growth[..] else { return Ok(()) };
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
        let measurable = self.growth.windows(2).filter(|pair| pair[0].cpu >= NOTICEABLE);
        let steps = measurable.map(|pair| pair[1].ratios_to(&pair[0]));
        if let Some([larger, slower]) = steps.min_by(|a, b| a[1].total_cmp(&b[1]))
            && larger >= 1.5
            && slower >= STEEP * larger
        {
            write!(
                f,
                " So an input {larger:.0} times as large takes about {slower:.0} times as long."
            )?;
        }
        writeln!(f)
    }
}
