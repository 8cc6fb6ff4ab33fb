//! What a report says of an input that is too long to read.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

/// From a smaller ratio of times, nothing follows.
const STEEP: f64 = 2.8;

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
}

impl Display for Profile {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.recipe.iter().try_for_each(|recipe| writeln!(f, "In this input, {recipe}."))?;
        self.attack.iter().try_for_each(|attack| writeln!(f, "{attack}"))?;
        let [.., before, last] = &self.growth[..] else { return Ok(()) };
        let each = self.growth.iter().map(|Timing { name, size, cpu }| {
            format!("{:.2} s at {name} = {size}", cpu.as_secs_f64())
        });
        write!(f, "Smaller inputs of this kind take {}.", Vec::from_iter(each).join(", "))?;
        let ratio = last.cpu.div_duration_f64(before.cpu);
        if last.size / before.size.max(1) == 2 && ratio.is_finite() && ratio >= STEEP {
            write!(f, " So twice the size takes about {ratio:.0} times as long.")?;
        }
        writeln!(f)
    }
}
