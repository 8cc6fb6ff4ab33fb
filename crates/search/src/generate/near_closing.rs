//! Words that are nearly the closing line, on which a careless program stops too soon.

use bouton_format::{
    Closing, Format, Input, Kind, ListId, MAX_VALUES, NotClosing, Place, Proposer, Rule, Value,
    VarId, build,
};

/// The smallest input that has each such word, as far as the format allows it.
pub(super) fn near_closing(format: &Format) -> Vec<Input> {
    let mut inputs = Vec::new();
    for constraint in &format.constraints {
        let Rule::NotClosing(NotClosing { first_line, closing }) = &constraint.rule else {
            continue;
        };
        let word = first_line[0].variable();
        let Some(letters) = format.variables[word].letters() else { continue };
        let Kind::Letter { alphabet } = &format.variables[letters].kind else { continue };
        let list = format.variables[letters].list;
        for text in variants(&Closing::line(closing), alphabet[0].into()) {
            let index = |letter| alphabet.iter().position(|&it| it == letter).map(|it| it as Value);
            let Some(spelling) = text.bytes().map(index).collect() else { continue };
            inputs.extend(build(format, &mut Spells { word, letters, list, spelling }, MAX_VALUES));
        }
    }
    inputs
}

fn variants(line: &str, letter: char) -> [String; 8] {
    [
        format!("{line}{letter}"),
        format!("{line} {letter}"),
        format!("{letter}{line}"),
        format!("{letter} {line}"),
        line[..1].to_owned(),
        line[..line.len() - 1].to_owned(),
        line.to_lowercase(),
        line.to_uppercase(),
    ]
}

struct Spells {
    word: VarId,
    letters: VarId,
    list: ListId,
    spelling: Vec<Value>,
}

impl Proposer for Spells {
    fn value(&mut self, place: &Place) -> Value {
        if place.variable == self.word {
            self.spelling.len() as Value
        } else if place.variable == self.letters {
            self.spelling.get(place.positions[self.list]).copied().unwrap_or(0)
        } else {
            0
        }
    }
}
