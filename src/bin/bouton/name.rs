//! The built-in problems, as the command line names them.

use bouton::problems::{Hdu1850, Hdu2176, Swust99};
use bouton_cli::BuiltIn;
use clap::ValueEnum;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use std::ffi::OsStr;
use std::time::Duration;

/// In the order of [`Name`]. The first of a problem's solutions is the one that ships.
pub(crate) static BUILT_INS: [BuiltIn; 3] = [
    BuiltIn {
        problem: &Hdu2176,
        aliases: &["2176"],
        solution: &Hdu2176::SOLUTIONS[0],
        judges_limits: None,
    },
    BuiltIn {
        problem: &Hdu1850,
        aliases: &["1850"],
        solution: &Hdu1850::SOLUTIONS[0],
        judges_limits: Some((Duration::from_secs(1), 32.0)),
    },
    BuiltIn {
        problem: &Swust99,
        aliases: &["99", "swustoj99"],
        solution: &Swust99::SOLUTIONS[0],
        judges_limits: None,
    },
];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Name {
    Hdu2176,
    Hdu1850,
    Swust99,
}

impl Name {
    pub(crate) fn built_in(self) -> &'static BuiltIn {
        &BUILT_INS[self as usize]
    }

    fn of(typed: &OsStr) -> Option<Self> {
        Self::value_variants().iter().copied().find(|name| name.built_in().is_called(typed))
    }
}

/// For a command that takes only a built-in problem. It leaves suggestions to clap.
#[derive(Clone)]
pub(crate) struct NameParser;

impl TypedValueParser for NameParser {
    type Value = Name;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        typed: &OsStr,
    ) -> Result<Name, clap::Error> {
        Name::of(typed).map_or_else(
            || EnumValueParser::new().parse_ref(command, arg, &typed.to_ascii_lowercase()),
            Ok,
        )
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Name::value_variants().iter().filter_map(Name::to_possible_value)))
    }
}
