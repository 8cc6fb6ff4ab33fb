//! Finds where the formulas of a line start and end, with or without `$` signs to show it.

/// A longer formula would not fit a line of a format, and is left as prose.
const MAX_TOKENS: usize = 300;

#[derive(Clone)]
pub(crate) struct Token {
    text: String,
    follows_a_space: bool,
    is_math: bool,
    /// The statement has it between `$` signs.
    is_marked: bool,
}

impl Token {
    /// The full-width forms keep `$` and the backtick free to be marks. A format reads them as ASCII.
    pub(crate) fn quotation(text: &str) -> Self {
        let bare = text.strip_prefix(['\'', '"']).and_then(|it| it.strip_suffix(['\'', '"']));
        let text =
            bare.unwrap_or(text).trim().replace("\\ ", " ").replace('$', "＄").replace('`', "｀");
        let text = regex!(r"\\([#_%&*{}])|[\x00-\x1F\x7F]").replace_all(&text, "$1");
        Self { text: format!("`{text}`"), follows_a_space: true, is_math: false, is_marked: false }
    }

    fn is(&self, texts: &str) -> bool {
        texts.split(' ').any(|it| it == self.text)
    }

    fn has_letters(&self) -> bool {
        self.text.contains(char::is_alphabetic)
    }
}

pub(crate) fn is_a_relation(token: &str) -> bool {
    ["<", "<=", "=", "!=", ">=", ">", "in"].contains(&token)
}

pub(crate) fn push_tokens(tokens: &mut Vec<Token>, spelled: &str, is_marked: bool) {
    let token = regex!(
        r"\s*(\\?[A-Za-z]+('[st]\b|\d*)|\d+((,?\s*\d{3})*,?\s*000\b)?(\.\d+)?(e-?\d+)?|[<>!]=|\.{2,}|\S|$)"
    );
    // A space at the end of a piece becomes an empty token, which tells the next piece of it.
    let mut follows_a_space = tokens.pop_if(|last| last.text.is_empty()).is_some();
    let start = tokens.len();
    for found in token.find_iter(spelled).map(|it| it.as_str()).filter(|it| !it.is_empty()) {
        // This also joins the digits of `200,000` and `200 000`.
        let text =
            found.replace(|it: char| it.is_whitespace() || it == ',' && found.ends_with('0'), "");
        follows_a_space |= found.starts_with(char::is_whitespace);
        let is_math = is_marked && !text.starts_with(|it| it > '\u{2FFF}');
        tokens.push(Token { text, follows_a_space, is_math, is_marked });
        follows_a_space = false;
    }
    for index in (start..tokens.len()).filter(|_| !is_marked) {
        tokens[index].is_math |= looks_like_math(tokens, index);
    }
}

/// For a token outside `$` signs: a number, a sign, a single letter, or a short word beside a sign.
fn looks_like_math(tokens: &[Token], index: usize) -> bool {
    let (token, next) = (&tokens[index], tokens.get(index + 1));
    let previous = index.checked_sub(1).map(|it| &tokens[it]);
    let is_a_sign = |it: &Token| it.is("_ ^ < <= = != >= > ...");
    let is_a_word =
        |it: &Token| regex!(r"^[A-Za-z]{2,}|^`|^$").is_match(&it.text) && !it.is("and or is");
    if token.is("a A I") {
        !next.is_some_and(is_a_word)
    } else if token.text.starts_with(|it: char| it.is_ascii_alphabetic()) {
        let is_glued_to = |it: &Token| it.is("' ’ .") && !token.follows_a_space;
        regex!(r"^([A-Za-z]\d*|[B-GI-OQ-Za-gi-oq-z]i|Ai|min|max|gcd)$").is_match(&token.text)
            && !previous.is_some_and(is_glued_to)
            || token.text.len() < 5
                && !token.is("and or if")
                && [previous, next].into_iter().flatten().any(is_a_sign)
    } else {
        regex!(r"^([\d+*/^_|<>=,(){}\[\]∑⌊⌋⌈⌉%-]|!=|\.\.)").is_match(&token.text)
    }
}

/// The line with each formula between `$` signs.
pub(crate) fn with_formulas_marked(mut tokens: Vec<Token>) -> String {
    tokens.retain(|it| !it.text.is_empty());
    set_remarks_apart(&mut tokens);
    // An "or" between two relations makes one formula of them.
    for index in 1..tokens.len().saturating_sub(1) {
        let has_a_relation = |side: &mut dyn Iterator<Item = &Token>| {
            side.take(20).take_while(|it| it.is_math).any(|it| is_a_relation(&it.text))
        };
        if tokens[index].is("or 或")
            && has_a_relation(&mut tokens[..index].iter().rev())
            && has_a_relation(&mut tokens[index + 1..].iter())
        {
            tokens[index] = Token { text: "or".into(), is_math: true, ..tokens[index] };
        }
    }
    let mut line = String::new();
    for run in tokens.chunk_by(|a, b| a.is_math == b.is_math) {
        match run[0].is_math {
            true if run.len() <= MAX_TOKENS => {
                split_at_commas(run).into_iter().for_each(|it| push_formula(&mut line, it));
            }
            _ => push_prose(&mut line, run),
        }
    }
    line
}

/// Brackets around words or a relation are no part of a formula, and nor is a bracket on its own.
fn set_remarks_apart(tokens: &mut [Token]) {
    let (mut open, mut depth_of_braces) = (Vec::<(usize, bool)>::new(), 0);
    for index in 0..tokens.len() {
        let token = &tokens[index];
        depth_of_braces += i32::from(token.is("{")) - i32::from(token.is("}"));
        let mut is_remark = !token.is_math || depth_of_braces <= 0 && is_a_relation(&token.text);
        if token.is("( [") {
            open.push((index, false));
        } else if token.is(") ]") {
            let first;
            (first, is_remark) = open.pop().unwrap_or((index, true));
            tokens[first].is_math &= !is_remark;
            tokens[index].is_math &= !is_remark;
        } else {
            tokens[index].is_math &= !token.is(". ; :");
        }
        if let Some((_, holds_a_remark)) = open.last_mut() {
            *holds_a_remark |= is_remark;
        }
    }
    open.into_iter().for_each(|(index, _)| tokens[index].is_math = false);
}

/// Splits a run of mathematics after each comma that surely ends a constraint. The notation reads
/// the other commas, or refuses them.
fn split_at_commas(run: &[Token]) -> Vec<&[Token]> {
    let (mut commas, mut depth) = (Vec::new(), 0);
    for (index, token) in run.iter().enumerate() {
        depth += i32::from(token.is("( [ {")) - i32::from(token.is(") ] }"));
        commas.extend((depth == 0 && token.is(",")).then_some(index));
    }
    let is_relation = |it: &Token| is_a_relation(&it.text);
    let (mut all, mut start) = (Vec::new(), 0);
    for (number, &comma) in commas.iter().enumerate() {
        let left = &run[start..comma];
        let right = &run[comma + 1..commas.get(number + 1).map_or(run.len(), |&next| next)];
        let is_a_number =
            |side: Option<&[Token]>| side.is_some_and(|it| !it.iter().any(Token::has_letters));
        let relations = left.iter().filter(|it| is_relation(it)).count();
        // As before `1 <= m`, before `u != v`, after `n <= 9`, in `1 <= l, r <= n, l <= r`, and in
        // `$1 <= k <= n$, $m$`.
        let starts_with_a_bound =
            right.iter().any(is_relation) && is_a_number(right.split(is_relation).next());
        let stands_alone = right.iter().any(|it| it.is("!= in"));
        let ends_with_a_bound =
            is_a_number(left.rsplit(is_relation).next()) && right.iter().any(Token::has_letters);
        let starts_again =
            right.iter().any(is_relation) && left.iter().any(|it| it.text == right[0].text);
        let is_outside = !run[comma].is_marked && left.last().is_some_and(|it| it.is_marked);
        if starts_with_a_bound
            || relations > 0 && (stands_alone || ends_with_a_bound)
            || relations > 1 && (is_outside || starts_again)
        {
            all.push(&run[start..=comma]);
            start = comma + 1;
        }
    }
    all.push(&run[start..]);
    all
}

fn push_prose(line: &mut String, tokens: &[Token]) {
    for token in tokens {
        line.extend([if token.follows_a_space { " " } else { "" }, &token.text]);
    }
}

/// Writes the run with even spacing. Punctuation at its ends stays outside the `$` signs.
fn push_formula(line: &mut String, run: &[Token]) {
    let is_loose = |it: &Token| it.is(",") || !it.is_marked && it.is("- + * / _ ...");
    let may_be_signed = line.is_empty() || run.first().is_some_and(|it| it.follows_a_space);
    let is_a_minus = |at: usize| {
        let is_glued = run.get(at + 1).is_some_and(|next| !next.follows_a_space);
        run[at].is("-") && (may_be_signed && is_glued || line.ends_with('('))
    };
    let start =
        (0..run.len()).find(|&at| !is_loose(&run[at]) || is_a_minus(at)).unwrap_or(run.len());
    let end = run.iter().rposition(|it| !is_loose(it)).map_or(start, |last| start.max(last + 1));
    push_prose(line, &run[..start]);
    let (mut formula, mut depth) = (String::new(), 0);
    for (at, token) in run.iter().enumerate().take(end).skip(start) {
        let previous = &run[at.saturating_sub(1)];
        let is_spaced = |it: &Token| is_a_relation(&it.text) || it.is("or *");
        let is_unary = previous.is("-") && (at == start + 1 || at > 1 && is_spaced(&run[at - 2]));
        let is_tight = token.is(", ^ _ } ) ]") || previous.is("^ _ { ( [") || is_unary;
        let has_a_space = match depth {
            0 => {
                is_spaced(token)
                    || is_spaced(previous)
                    || previous.is(",")
                    || token.follows_a_space && !is_tight
            }
            _ => token.follows_a_space && token.has_letters() && previous.has_letters(),
        };
        formula.extend([if has_a_space && at > start { " " } else { "" }, &token.text]);
        depth += i32::from(token.is("{")) - i32::from(token.is("}"));
    }
    // `a_{i}` is `a_i`, and `a_{1...n}` is `a_1, ..., a_n`.
    let formula = regex!(r"([_^])\{(\w|\d+)\}(\W|$)|\{(10)\}").replace_all(&formula, "$1$2$3$4");
    let formula = regex!(r"(\w)_\{1(?:,2)?,?(?:\.{2,}|\\sim) ?,?(\w)\}")
        .replace_all(&formula, "${1}_1, ..., ${1}_$2");
    if !formula.is_empty() {
        line.extend([if run[start].follows_a_space { " $" } else { "$" }, &formula, "$"]);
    }
    push_prose(line, &run[end..]);
}
