//! Writes each sentence in one form, whatever its markup, so that short patterns can read it.
//!
//! Each formula is in ASCII between `$` signs, and holds one constraint or one list of names. Quoted
//! text is between backticks. So `n(1≤n≤10⁵)` and `$n$ ($1 \le n \le 10^5$)` both become
//! `$n$ ($1 <= n <= 10^5$)`.

use crate::formula::{Token, is_a_relation, push_tokens, with_formulas_marked};
use crate::sheet::Standing;
use bouton_notation::ascii;
use regex_lite::Captures;
use std::ops::Range;

/// The formulas of a longer sentence are not read, since each is weighed against all before it.
const LONGEST_READ: usize = 2_000;

/// What a sentence is about, as far as its place in the statement shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Story,
    Input,
    /// It is about the output, or follows a sample.
    Output,
    /// Every word of it may be a promise.
    Limits,
    /// A remark after the samples, where Chinese judges give the limits.
    Hint,
    /// It is about a sample or a subtask, and promises nothing of the other tests.
    Aside,
}

#[derive(Clone)]
pub(crate) struct Sentence {
    pub(crate) text: String,
    pub(crate) role: Role,
}

impl Sentence {
    /// Whether it describes the input.
    pub(crate) fn specifies(&self) -> bool {
        matches!(self.role, Role::Input | Role::Limits | Role::Hint)
    }

    /// Whether it looks like a line of an input block.
    pub(crate) fn is_only_names(&self) -> bool {
        regex!(r"^(\$[^$<>=]+\$|[.:]+)$").is_match(&self.text)
    }

    pub(crate) fn guarantees(&self, place: &Range<usize>) -> bool {
        guarantee(&self.text).is_some_and(|start| start < place.end)
    }

    /// How far the words at this place are believed. Nothing after a condition holds of every input.
    /// The story may speak of other things by the same names, so it only supplies a missing bound.
    pub(crate) fn standing(&self, place: &Range<usize>) -> Option<Standing> {
        let condition = regex!(
            r"(?i)\b(if|when|whenever|unless|otherwise|at least one|exists?|for some|not guaranteed|not necessarily|may)\b|若|如果|当|否则|存在|不保证|不一定|可能"
        );
        let harmless = regex!(r"^(?i:if) \$\w != \w\$|^存在(重边|自环)|^may assume");
        let mut before = condition.find_iter(&self.text[..place.start]);
        match self.role {
            _ if before.any(|it| !harmless.is_match(&self.text[it.start()..])) => None,
            _ if self.specifies() || self.guarantees(place) => Some(Standing::Stated),
            Role::Story => Some(Standing::Spare),
            _ => None,
        }
    }

    /// As a reader is shown it.
    pub(crate) fn shown(&self) -> String {
        self.text.replace('$', "")
    }

    /// The same from a few words before this place on.
    pub(crate) fn around(&self, place: &Range<usize>) -> String {
        let Some((start, _)) = self.text[..place.start].char_indices().rev().nth(24) else {
            return self.shown();
        };
        let word = self.text[start..place.start].find(' ').map_or(start, |at| start + at + 1);
        format!("... {}", self.text[word..].replace('$', ""))
    }
}

/// Where the text first guarantees something of the input. 需要保证 is a demand on the output.
pub(crate) fn guarantee(text: &str) -> Option<usize> {
    let words = regex!(
        r"(?i)(?:需要?|必须|[来能请以要不在])保证|not guaranteed|(guaranteed|you (?:may|can) assume|additional constraint|保证|你可以假[设定])"
    );
    words.captures_iter(text).find_map(|found| Some(found.get(1)?.start()))
}

/// Each formula of a sentence, after its place with the `$` signs.
pub(crate) fn formulas(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let found = regex!(r"\$[^$]*\$").find_iter(text);
    found.map(|it| (it.range(), it.as_str().trim_matches('$')))
}

pub(crate) fn quotations(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

pub(crate) fn has_a_relation(formula: &str) -> bool {
    formula.split(' ').any(is_a_relation)
}

pub(crate) fn sentences(line: &str, role: Role) -> Vec<Sentence> {
    let bullet_or_link =
        regex!(r"^\s*(#+ |(\\?[-*+•] +)+|\d{1,2}[.)] )|!?\[[^\]]*\]\(http[^)]*\)|https?://[!-~]*");
    let text = with_formulas_marked(tokens(&bullet_or_link.replace_all(line, "")));
    let end_or_skipped = regex!(r"\$[^$]*\$|`[^`]*`|i\. ?e\.|e\. ?g\.|\.{2,}|(?P<end>\. |;|对于)");
    let (mut all, mut start) = (Vec::new(), 0);
    for end in end_or_skipped.captures_iter(&text).filter_map(|it| it.name("end")) {
        let next = end.end() - if end.as_str().ends_with("对于") { "对于".len() } else { 0 };
        all.push(&text[start..next]);
        start = next;
    }
    all.push(&text[start..]);
    let all =
        all.into_iter().map(|it| it.trim_matches([' ', ';', ','])).filter(|it| !it.is_empty());
    let unless_long = |text: &str| {
        if text.len() > LONGEST_READ { text.replace('$', "") } else { text.to_owned() }
    };
    all.map(|text| Sentence { text: unless_long(text), role }).collect()
}

fn tokens(line: &str) -> Vec<Token> {
    let marked = regex!(
        r#"(?x) \$?\\(?:texttt|t|verb)\{(?P<typed>[^{}$]*)\}\$? | \$\\(?:tt|mathtt)[\ {]*([^{}$]+)\}?\$
        | ["'“‘«]?`+(?P<code>[^`]+)`+["'”’»]?
        | ["“«]?(?P<math>\$+[^$]+\$+|\\\(.*?\\\)|\\\[.*?\\\])["”»]?
        | ["“«](?P<quoted>[^"”»$`]{1,40})["”»] | \B['‘](?P<letters>[^'’\ $]{1,12})['’]\B | ['‘](\W)['’]"#
    );
    let (mut tokens, mut at) = (Vec::new(), 0);
    for found in marked.captures_iter(line) {
        let whole = found.get(0).expect("a match has a whole");
        push_tokens(&mut tokens, &in_ascii(&line[at..whole.start()]), false);
        at = whole.end();
        match (found.name("math"), found.iter().skip(1).flatten().next()) {
            (Some(math), _) => push_tokens(&mut tokens, &in_ascii(math.as_str()), true),
            (None, quoted) => tokens.push(Token::quotation(quoted.map_or("", |it| it.as_str()))),
        }
    }
    push_tokens(&mut tokens, &in_ascii(&line[at..]), false);
    tokens
}

fn in_ascii(text: &str) -> String {
    let text = regex!(r"\*\*|[\x00-\x1F\x7F`“”‘\x22＂]").replace_all(text, " ");
    let text = regex!(r"—+| – ").replace_all(&text, " ― ");
    let text = text.replace('。', ". ").replace("\\*", "*").replace("\\_", "_");
    // The last letter keeps the space at the end.
    let mut spelled = ascii(&format!("{text}x")).replace(['$', '`'], "");
    spelled.pop();
    // Plain text writes `a1, a2, ..., an`.
    let array = regex!(r"\b[A-Za-z][01]\b[^.()_]{0,16}\.{2,}[ ,<=]*[A-Za-z]{2}\b");
    let element = regex!(r"\b([A-Za-z])(\w)\b");
    array
        .replace_all(&spelled, |it: &Captures| element.replace_all(&it[0], "${1}_$2").into_owned())
        .into_owned()
}
