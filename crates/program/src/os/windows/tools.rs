//! Compilers and interpreters: their names, their flags and where they are.

use super::files::{may_execute, name_for_flags};
use crate::limits::STACK_BYTES;
use crate::os::Checks;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, io};

pub(crate) const C_COMPILER: &str = "gcc";
pub(crate) const CPP_COMPILER: &str = "g++";
/// With these, no other compiler's DLL is loaded, `printf` knows all of C99, and testlib takes LF.
pub(crate) const C_FLAGS: &[&str] = &["-static", "-D__USE_MINGW_ANSI_STDIO=1", "-DFOR_LINUX"];
/// `%I64d` is right here, and `%lld` means the same.
pub(crate) const I64_NOTE: Option<&str> = None;

/// The second is for GCC 4.9, which Dev-C++ 5.11 comes with.
pub(crate) const CHECKS: &[Checks] = &[
    Checks {
        flags: &["-fsanitize=signed-integer-overflow,shift,return,bounds"],
        runtime: Some(include_str!("checks.c")),
        left_out: Some(
            "MinGW has no AddressSanitizer, so overruns through a pointer, such as scanf's, and \
             uses of freed memory were not looked for.",
        ),
    },
    Checks {
        flags: &["-fsanitize=signed-integer-overflow,shift,return"],
        runtime: Some(include_str!("checks.c")),
        left_out: Some(
            "This compiler has no AddressSanitizer and no check of indexes, so overruns of plain \
             arrays and uses of freed memory were not looked for.",
        ),
    },
];

/// The first and the last may be a stub that only points to the Microsoft Store.
pub(crate) const PYTHONS: &[&str] = &["python", "py", "python3"];
pub(crate) const PYTHON_STARTER: Option<&str> = Some(include_str!("roomy_stack.py"));

/// These editors come with a compiler, and leave it off the `PATH`.
const EDITORS_COMPILERS: [&str; 4] = [
    r"RedPanda-Cpp\mingw64\bin",
    r"Embarcadero\Dev-Cpp\TDM-GCC-64\bin",
    r"CodeBlocks\MinGW\bin",
    r"Dev-Cpp\MinGW64\bin",
];

/// The folders that exist, by names that hold on any drive.
static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let mut folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    for programs in ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(env::var_os) {
        folders.extend(EDITORS_COMPILERS.map(|name| Path::new(&programs).join(name)));
    }
    env::join_paths(folders.into_iter().flat_map(dunce::canonicalize)).unwrap_or_default()
});

/// As cmd does, this looks in the user's folder first, so that Windows' own `sort` hides no program.
pub(crate) fn find_program(name: &OsStr) -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let find = |folders: &OsStr| {
        which::which_in_all(name, Some(folders), &here).ok()?.find(|file| may_execute(file))
    };
    find(here.as_os_str()).or_else(|| find(&PATH))
}

pub(crate) fn command(program: &OsStr) -> Command {
    let mut command = Command::new(find_program(program).unwrap_or_else(|| program.into()));
    command.env("PATH", &*PATH).env("PYTHONUTF8", "1");
    command
}

/// Only some builds of GCC take a name in an `#include` as UTF-8.
pub(crate) fn name_for_source(path: &Path) -> Option<String> {
    name_for_flags(path).to_str().filter(|name| name.is_ascii()).map(str::to_owned)
}

/// An executable's header fixes the size of its stack, so this writes a copy into `folder`. One
/// that may need the DLLs beside it stays where it is.
pub(crate) fn with_roomy_stack(executable: &Path, folder: &Path) -> io::Result<PathBuf> {
    let beside = fs::read_dir(executable.with_file_name(".")).into_iter().flatten().flatten();
    let is_dll = |file: PathBuf| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("dll"));
    let mut image = fs::read(executable)?;
    if beside.map(|entry| entry.path()).any(is_dll) || enlarge_stack(&mut image).is_none() {
        return Ok(executable.to_owned());
    }
    let copy = folder.join(executable.file_name().unwrap_or_default());
    fs::write(&copy, image).map(|()| copy)
}

/// The offsets are those of the PE format.
fn enlarge_stack(image: &mut [u8]) -> Option<()> {
    const SIZE_OF_STACK_RESERVE: usize = 96;
    let start = u32::from_le_bytes(*image.strip_prefix(b"MZ")?.get(58..)?.first_chunk()?);
    let header = image.get_mut(start as usize..).filter(|it| it.starts_with(b"PE\0\0"))?;
    // A 32-bit program has only 2 GiB of addresses for all its threads and its heap.
    let is_32_bit = header.get(24..26)? == [0x0B, 0x01];
    let wanted = if is_32_bit { STACK_BYTES / 2 } else { STACK_BYTES };
    let field = header.get_mut(SIZE_OF_STACK_RESERVE..)?.first_chunk_mut()?;
    *field = u32::from_le_bytes(*field).max(wanted).to_le_bytes();
    Some(())
}
