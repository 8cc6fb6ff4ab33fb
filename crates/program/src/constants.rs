//! The integer constants of a program: its array sizes, loop bounds and sentinels.

use crate::source::regex;

/// Each constant once, in the order of the source. `1 << 20` and `1e5 + 5` count as one.
pub(crate) fn constants(code: &str) -> Vec<i128> {
    const LITERAL: &str = r"\b(?:0[xX][0-9a-fA-F_']+|\d[\d_']*(?:\.\d+)?(?:[eE]\+?\d+)?)";
    const SUFFIX: &str = r"(?:[uUlL]+|[iu](?:\d+|size))?";
    let pattern = regex(&format!(r"({LITERAL}){SUFFIX}(?:\s*(<<|\*\*|[*+-])\s*({LITERAL}))?"));
    let mut constants = Vec::new();
    for found in pattern.captures_iter(code) {
        let [left, right] = [1, 3].map(|group| literal(found.get(group)?.as_str()));
        let joined = left.zip(right).and_then(|(left, right)| apply(left, &found[2], right));
        for constant in [joined, left, right].into_iter().flatten() {
            if !constants.contains(&constant) {
                constants.push(constant);
            }
        }
    }
    constants
}

fn literal(text: &str) -> Option<i128> {
    let text = text.replace(['_', '\''], "").to_lowercase();
    match text.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => text.parse().ok().or_else(|| Some(text.parse::<f64>().ok()? as i128)),
    }
}

fn apply(left: i128, operator: &str, right: i128) -> Option<i128> {
    match operator {
        "<<" => left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?),
        "**" => left.checked_pow(right.try_into().ok()?),
        "*" => left.checked_mul(right),
        "+" => left.checked_add(right),
        _ => left.checked_sub(right),
    }
}

#[test]
fn constants_are_read_in_each_spelling() {
    let code = "int a2[1e5+5], b = 0x3f, c = 1LL << 20, d = 10**3, e = 1_000u64, f = 2'000;";
    assert_eq!(constants(code), [100_005, 100_000, 5, 63, 1 << 20, 1, 20, 1000, 10, 3, 2000]);
}
