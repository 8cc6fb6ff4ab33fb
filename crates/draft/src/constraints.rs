//! Takes the formulas out of the sentences, and crosses out those that the sheet accepts.

use crate::layout::fields;
use crate::names::{Name, names_in, stem};
use crate::sentence::{Role, Sentence, formulas, has_a_relation};
use crate::sheet::{Sheet, Standing};
use regex_lite::Captures;
use std::ops::Range;

/// Gives the sentence without what was used.
pub(crate) fn take_formulas(sheet: &mut Sheet, sentence: &Sentence) -> String {
    let (text, mut rest) = (&sentence.text, sentence.text.clone());
    let relations = formulas(text).filter(|(_, formula)| has_a_relation(formula));
    let (ranges, relations): (Vec<_>, Vec<_>) = relations.partition(|it| is_a_range(sheet, it.1));
    let range = Vec::from_iter(ranges.iter().map(|it| it.1)).join(", ");
    let all_rows = regex!(r"^[01] <|^\w (!= \w|= [01],)");
    for (place, formula) in relations {
        let Some(standing) = standing(sentence, &place, formula) else { continue };
        let formula = with_absolute_values(sheet, formula);
        let mut lines = Vec::new();
        if !range.is_empty() && formula.contains('_') {
            lines.push(format!("{formula} ({range})"));
        }
        if lines.is_empty() || ranges.iter().all(|it| all_rows.is_match(it.1)) {
            lines.push(formula);
        }
        // With no layout to try it on, a formula of the story is too likely to be about other things.
        lines.retain(|line| {
            !sheet.has_a_rival(line) && (sheet.has_a_layout() || sentence.specifies())
        });
        let source = sentence.around(&place);
        let is_taken = lines.iter().any(|it| take(sheet, it, &source, standing));
        if is_taken && standing == Standing::Stated {
            cross_out(&mut rest, place);
        }
    }
    ranges.into_iter().for_each(|(place, _)| cross_out(&mut rest, place));
    rest
}

/// Tries a line of the statement. The notation refuses `n <= 109`, since copying may have flattened 10^9.
pub(crate) fn take(sheet: &mut Sheet, line: &str, source: &str, standing: Standing) -> bool {
    if sheet.try_line(line, source, standing) {
        return true;
    }
    let powers = regex!(r"\b10([2-9]|1\d)\b").replace_all(line, "10^$1");
    let is_taken =
        standing == Standing::Stated && powers != line && sheet.try_line(&powers, source, standing);
    if is_taken {
        sheet.ask("Numbers such as 109 were read as powers such as 10^9. Check them above.", &[]);
    }
    is_taken
}

pub(crate) fn cross_out(text: &mut String, part: Range<usize>) {
    text.replace_range(part.clone(), &" ".repeat(part.len()));
}

/// Gives nothing for a formula that explains, as in "x = 0 means that the cell is free".
fn standing(sentence: &Sentence, place: &Range<usize>, formula: &str) -> Option<Standing> {
    let explains = regex!(
        r"^ ?(means|denotes|indicates|if [^$]|if \$\w [^!]|when|million|thousand|[时则万亿])"
    );
    let is_an_equation = formula.contains(" = ") && !regex!("[<>]| or ").is_match(formula);
    let is_promised = sentence.role == Role::Limits || sentence.guarantees(place);
    let is_a_bound = regex!(r"<=? \d|^-?\d.* <").is_match(formula);
    let holds = !explains.is_match(&sentence.text[place.end..]) && (is_promised || !is_an_equation);
    sentence.standing(place).filter(|&it| holds && (it == Standing::Stated || is_a_bound))
}

/// Such as `1 <= i <= n` or `i != j`.
fn is_a_range(sheet: &Sheet, formula: &str) -> bool {
    let is_a_field = |name: &str| fields(&sheet.layout).iter().any(|it| stem(&it.name) == name);
    let is_an_index =
        |it: &Name| "ijkqt".contains(&it.text) && !it.is_indexed && !is_a_field(&it.text);
    // The length of a row may end the range, as in `1 <= j <= k_i`.
    let is_an_element = |it: &Name| it.is_indexed && !formula.ends_with(&format!("{}_i", it.text));
    let has_the_shape =
        regex!(r"(^|<=? )[ijkqt](, \w)*( <| != \w$| = [01], | in )").is_match(formula);
    let (names, has_a_limit) = (names_in(formula), regex!(r"\d{3}|\^").is_match(formula));
    has_the_shape
        && !has_a_limit
        && names.iter().any(is_an_index)
        && !names.iter().any(is_an_element)
}

/// The notation cannot tell whether `|x|` is a length, but the samples have shown it.
fn with_absolute_values(sheet: &Sheet, formula: &str) -> String {
    let bars = regex!(r"\| ?(([A-Za-z]+\d?)(?:_\w|_\{[\w,]+\})?) ?\|");
    let spelled = |it: &Captures| match sheet.words.iter().any(|word| stem(word) == &it[2]) {
        false if sheet.has_a_layout() => format!("abs({})", &it[1]),
        _ => it[0].to_owned(),
    };
    bars.replace_all(formula, spelled).into_owned()
}
