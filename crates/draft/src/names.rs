//! The names in a formula.

const KEYWORDS: [&str; 7] = ["min", "max", "gcd", "in", "or", "and", "sum"];

/// A name as a formula has it, such as `n`, `a_i`, `x_1` or `x_{i,1}`.
#[derive(Clone)]
pub(crate) struct Name {
    /// Without the subscripts that say which element is meant.
    pub(crate) text: String,
    pub(crate) is_indexed: bool,
}

fn name_pattern() -> &'static regex_lite::Regex {
    regex!(r"(\\?[A-Za-z]+\d*)(?:_(\d+|\w|\{[^{}]*\})|\[([^\[\]]*)\])?")
}

impl Name {
    fn new(found: &regex_lite::Captures) -> Self {
        let subscript = found.get(2).or(found.get(3)).map_or("", |it| it.as_str());
        let fixed = regex!(r"[ijk]|[+-]\d|\d+|[A-Za-z]").find_iter(subscript).map(|it| it.as_str());
        let (indices, fixed): (Vec<_>, Vec<_>) =
            fixed.partition(|it| it.starts_with(['i', 'j', 'k', '+', '-']));
        // Plain text writes `ai` for `a_i`.
        let glued =
            found[1].strip_suffix('i').filter(|stem| stem.len() == 1 && subscript.is_empty());
        let text = match fixed.concat() {
            fixed if fixed.is_empty() => glued.unwrap_or(&found[1]).to_owned(),
            fixed if fixed.len() == 1 => format!("{}_{fixed}", &found[1]),
            fixed => format!("{}_{{{fixed}}}", &found[1]),
        };
        Self { text, is_indexed: !indices.is_empty() || glued.is_some() }
    }
}

pub(crate) fn stem(name: &str) -> &str {
    name.split('_').next().unwrap_or(name)
}

pub(crate) fn names_in(formula: &str) -> Vec<Name> {
    let is_a_name = |found: &regex_lite::Captures| {
        let is_an_exponent = found[1].starts_with('e')
            && formula[..found.get(0).map_or(0, |it| it.start())]
                .ends_with(|it: char| it.is_ascii_digit());
        !found[1].starts_with('\\') && !KEYWORDS.contains(&&found[1]) && !is_an_exponent
    };
    name_pattern().captures_iter(formula).filter(is_a_name).map(|it| Name::new(&it)).collect()
}

/// The names of a formula that only lists some, each with its length if dots give one.
pub(crate) fn listed(formula: &str) -> Option<Vec<(Name, Option<String>)>> {
    let array = regex!(
        r"([A-Za-z]+)_?\{?(?:\w,)?(\d)\}?[^.]*?\.{2,}[, ]*[A-Za-z]+?_?(?:\{(?:\w,)?((?:[^{}]|\{[^{}]*\})+)\}|(\w))(?:[, ]|$)"
    );
    let formula = formula.trim_matches(['(', ')', '[', ']']);
    let Some(found) = array.captures_iter(formula).next() else {
        let is_a_list =
            name_pattern().replace_all(formula, "").chars().all(|it| ", (){}".contains(it));
        return is_a_list.then(|| names_in(formula).into_iter().map(|it| (it, None)).collect());
    };
    let last = found.get(3).or(found.get(4))?.as_str();
    let last = last.strip_suffix("_i").or(last.strip_suffix("_{i}")).unwrap_or(last);
    let length = if &found[2] == "1" { last.to_owned() } else { format!("{}..{last}", &found[2]) };
    let name = Name { text: found[1].to_owned(), is_indexed: true };
    let whole = found.get(0)?;
    let [before, after] = [&formula[..whole.start()], &formula[whole.end()..]].map(listed);
    Some([before?, vec![(name, Some(length))], after?].concat())
}
