//! The tables of pasted spellings, which `speller` applies before the grammar sees a line.

use bouton_format::Value;

/// A plain spelling, and those that mean the same. Where several fit, the longest is taken.
pub(crate) const SIGNS: &[(&str, &str)] = &[
    ("<=", r"≤ ≦ ⩽ \le \leq \leqq \leqslant"),
    (">=", r"≥ ≧ ⩾ \ge \geq \geqq \geqslant"),
    ("!=", "≠ =\u{338} \u{338}= \u{E020}= \\ne \\neq \\not="),
    ("<", r"\lt &lt;"),
    (">", r"\gt &gt;"),
    ("=>", r"⇒ ⟹ → \to \implies \Rightarrow \rightarrow \Longrightarrow"),
    ("-", "− – — ‐"),
    ("*", r"× · ⋅ ∗ • ・ \times \cdot \ast"),
    ("/", r"÷ \div"),
    ("%", r"\bmod \mod \%"),
    ("|", r"∣ \lvert \rvert \vert"),
    ("{", r"\{ \lbrace"),
    ("}", r"\} \rbrace"),
    ("[", r"\lbrack"),
    ("]", r"\rbrack"),
    ("⌊", r"\lfloor"),
    ("⌋", r"\rfloor"),
    ("⌈", r"\lceil"),
    ("⌉", r"\rceil"),
    ("...", r"⋯ ⋮ ⋱ ︙ \dots \dotsb \dotsc \ldots \cdots \vdots \ddots"),
    (",", "、"),
    (".", "。"),
    ("∑", r"\sum \Sigma"),
    ("\\frac", r"\frac \dfrac \tfrac"),
    (" in ", r"∈ \in"),
    (" and ", r"∧ \land \wedge"),
    (" or ", r"∨ \lor \vee"),
    ("min", r"\min"),
    ("max", r"\max"),
    ("gcd", r"\gcd"),
    ("α", r"\alpha"),
    ("β", r"\beta"),
    ("γ", r"\gamma"),
    ("l", r"\ell"),
    ("$", r"\( \) \[ \]"),
    (" ", r"~ \\ \, \; \: \quad \qquad"),
    ("", r"{,} {} \! \left \right \big \Big \bigl \bigr \limits"),
    ("", "\u{AD} \u{200B} \u{200C} \u{200D} \u{2060} \u{2061} \u{2062} \u{FEFF}"),
];
/// Commands that change only how their argument, or what follows, looks.
pub(crate) const STYLES: &str = r"\mathrm \text \textrm \operatorname \mathit \mathtt \texttt \mathbf \textbf
                       \boldsymbol \bm \displaystyle \textstyle \rm \it \bf \tt";
/// Commands whose argument is not printed.
pub(crate) const SETTINGS: &str = r"\hspace \color \textcolor";
pub(crate) const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿᴺᵏᵐ";
pub(crate) const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₗₘₙₕₚₛₜᵣ";

/// The usual bound that this number would be, if pasting had flattened its exponent.
pub(crate) fn as_a_power(number: Value) -> Option<String> {
    match number {
        102..=109 => Some(format!("10^{}", number - 100)),
        1010..=1019 => Some(format!("10^{}", number - 1000)),
        215..=220 | 228..=232 | 260..=264 => Some(format!("2^{}", number - 200)),
        _ => None,
    }
}

/// What an alphabet may have in place of its letters, and the letters that are then meant.
pub(crate) const ALPHABET_SHORTHANDS: &[(&str, &str)] = &[
    ("A-z", "A-Za-z"),
    (r"\d", "0-9"),
    (r"\w", "a-zA-Z0-9_"),
    (r"\s", " "),
    ("lowercase", "a-z"),
    ("uppercase", "A-Z"),
    ("digits", "0-9"),
    (" or ", ","),
];
