//! `bouton draft`

use crate::streams;
use anyhow::{Context, Result, ensure};
use bouton_draft::{MAX_STATEMENT_MIB, draft};
use bouton_program::files;
use bouton_search::counted;
use std::path::PathBuf;

pub const EXAMPLES: &str = "Examples:
  bouton draft statement.md > format.txt
  bouton draft 'Problem - A - Codeforces.html' > format.txt";

#[derive(clap::Args)]
pub struct Args {
    /// A statement in Markdown, LaTeX or plain text, a page that a browser saved, or - (standard input)
    #[arg(default_value = "-")]
    statement: PathBuf,
}

pub fn run(Args { statement }: &Args) -> Result<String> {
    let is_an_address = statement.to_string_lossy().starts_with("http") && !statement.exists();
    ensure!(
        !is_an_address,
        "bouton never uses the network. Save the page in your browser, and give that file"
    );
    let text = files::decode(&files::read_at_most(statement, MAX_STATEMENT_MIB)?);
    let draft =
        draft(&text).with_context(|| format!("cannot draft from {}", files::name(statement)))?;
    if draft.questions > 0 {
        let questions = counted(draft.questions as u64, "question");
        streams::complain(format_args!(
            "the draft has {questions}. Answer each line that starts with `?`."
        ));
    }
    Ok(draft.text)
}
