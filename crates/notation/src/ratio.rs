//! One expression over another, so that no comparison has to divide.

use bouton_format::{Comparator, Comparison, Expr, Number, Operator, Value};

/// Fractions and decimals are exact: a comparison is multiplied through by the bottoms.
#[derive(Clone)]
pub(crate) struct Ratio {
    pub(crate) top: Expr,
    pub(crate) bottom: Expr,
}

pub(crate) const ONE: Expr = Expr::Constant(1);

impl From<Expr> for Ratio {
    fn from(top: Expr) -> Self {
        Self { top, bottom: ONE }
    }
}

/// Works out what is constant. What overflows is left as it is, and has no value.
pub(crate) fn apply(operator: Operator, a: &Expr, b: &Expr) -> Expr {
    let expr = Expr::Binary(operator, Box::new([a.clone(), b.clone()]));
    expr.constant().map_or(expr, Expr::Constant)
}

pub(crate) fn times(a: &Expr, b: &Expr) -> Expr {
    if *a == ONE {
        b.clone()
    } else if *b == ONE {
        a.clone()
    } else {
        apply(Operator::Multiply, a, b)
    }
}

impl Ratio {
    pub(crate) fn reduced(self) -> Self {
        match (&self.top, &self.bottom) {
            (&Expr::Constant(top), &Expr::Constant(bottom @ 2..)) if top != Value::MIN => {
                let common = num_integer::gcd(top, bottom);
                Self { top: Expr::Constant(top / common), bottom: Expr::Constant(bottom / common) }
            }
            _ => self,
        }
    }

    /// Both tops over one bottom, and that bottom.
    pub(crate) fn aligned(&self, other: &Self) -> [Expr; 3] {
        let (own, others) = match (&self.bottom, &other.bottom) {
            (a, b) if a == b => (ONE, ONE),
            (&Expr::Constant(a @ 1..), &Expr::Constant(b @ 1..)) => {
                let common = num_integer::gcd(a, b);
                (Expr::Constant(b / common), Expr::Constant(a / common))
            }
            (a, b) => (b.clone(), a.clone()),
        };
        [times(&self.top, &own), times(&other.top, &others), times(&self.bottom, &own)]
    }

    pub(crate) fn compared(&self, comparator: Comparator, other: &Self) -> Comparison {
        let [left, right, _] = self.aligned(other);
        Comparison { left, comparator, right }
    }

    /// Its units with this many decimals, if it is such a constant.
    pub(crate) fn units(&self, decimals: u32) -> Option<Value> {
        let top = self.top.constant()?.checked_mul(Value::checked_pow(10, decimals)?)?;
        let bottom = self.bottom.constant().filter(|&bottom| bottom > 0)?;
        (top % bottom == 0).then_some(top / bottom)
    }

    pub(crate) fn number(&self) -> Option<Number> {
        (0..38).find_map(|decimals| Some(Number { units: self.units(decimals)?, decimals }))
    }
}
