//! A statement as the rest of the crate sees it: sentences, input blocks and samples.

use crate::samples::Samples;
use crate::scope::Scope;
use crate::sections::{Paragraph, split};
use crate::sentence::{Role, Sentence, sentences};
use crate::{MAX_PROSE_BYTES, MAX_SPECIFICATION_BYTES, Refusal, page};

pub(crate) struct Statement {
    pub(crate) sentences: Vec<Sentence>,
    /// The runs of lines in the input section that are only names, as they are written.
    pub(crate) blocks: Vec<Vec<String>>,
    pub(crate) samples: Samples,
    /// All but the samples, as it is written, without the signs of Markdown.
    pub(crate) prose: String,
}

impl Statement {
    pub(crate) fn read(text: &str) -> Result<Self, Refusal> {
        if text.trim().is_empty() {
            return Err(Refusal::Empty);
        } else if text.contains('\0')
            || ["%PDF", "From: <Saved by"].iter().any(|it| text.starts_with(it))
        {
            return Err(Refusal::NotText);
        }
        let (lines, samples) = split(&page::parts(text));
        let prose = String::from_iter(lines.iter().flat_map(|line| [&line.text, "\n"]));
        let prose = prose.replace(['$', '*', '`'], "");
        let specification =
            lines.iter().filter(|line| matches!(line.role, Role::Input | Role::Limits));
        if prose.len() > MAX_PROSE_BYTES {
            return Err(Refusal::TooMuchProse);
        } else if specification.map(|line| line.text.len()).sum::<usize>() > MAX_SPECIFICATION_BYTES
        {
            return Err(Refusal::LongInputSection);
        }
        let mut statement = Self { sentences: Vec::new(), blocks: Vec::new(), samples, prose };
        for section in lines.chunk_by(|a, b| a.role == b.role) {
            statement.add(section);
        }
        Ok(statement)
    }

    fn add(&mut self, section: &[Paragraph]) {
        let (mut scope, mut block) = (Scope::default(), Vec::new());
        let mut was_set_apart = false;
        for Paragraph { text, role, is_set_apart } in section {
            let mut own = sentences(text, *role);
            let is_only_names = matches!(&own[..], [only] if only.is_only_names());
            if *role == Role::Input && (is_only_names || *is_set_apart && !own.is_empty()) {
                block.push(text.trim().to_owned());
            } else if !block.is_empty() && (!own.is_empty() || was_set_apart && !is_set_apart) {
                self.blocks.push(std::mem::take(&mut block));
            }
            was_set_apart = *is_set_apart;
            scope.apply(text, &mut own);
            self.sentences.extend(own);
        }
        self.blocks.extend((!block.is_empty()).then_some(block));
    }
}
