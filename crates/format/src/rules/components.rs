//! Union-find on values.

use crate::Value;
use rustc_hash::FxHashMap;

/// Values joined into sets, each led by one of them.
#[derive(Default)]
pub struct Components(FxHashMap<Value, Value>);

impl Components {
    pub fn leader(&mut self, mut value: Value) -> Value {
        while let Some(&next) = self.0.get(&value) {
            // Halving the path keeps later walks short.
            let Some(&after) = self.0.get(&next) else { return next };
            self.0.insert(value, after);
            value = after;
        }
        value
    }

    /// Returns whether they were apart. The second one's leader leads both.
    pub fn join(&mut self, values: [Value; 2]) -> bool {
        let [a, b] = values.map(|value| self.leader(value));
        a != b && self.0.insert(a, b).is_none()
    }

    /// How many values lead no set.
    pub(crate) fn joins(&self) -> usize {
        self.0.len()
    }

    pub fn followers(&self) -> impl Iterator<Item = Value> {
        self.0.keys().copied()
    }
}
