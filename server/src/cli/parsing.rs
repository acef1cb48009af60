//! Reads the arguments and variables as people really give them.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::error::ErrorKind::{InvalidSubcommand, UnknownArgument};
use clap::{Arg, CommandFactory, FromArgMatches};

use super::Arguments;
use crate::store::tidy;

pub(super) fn parse() -> Result<Arguments, clap::Error> {
    let command = Arguments::command().mut_args(tidy_variable);
    let matches =
        command.mut_subcommands(|it| it.mut_args(tidy_variable)).try_get_matches_from(arguments());
    matches.and_then(|matches| Arguments::from_arg_matches(&matches)).map_err(|error| {
        // Text that missed its flag, or was split at a space, is quoted back by clap.
        let is_stray = matches!(error.kind(), UnknownArgument | InvalidSubcommand);
        if is_stray && std::env::args_os().any(|argument| may_hold_password(&argument)) {
            let advice = "an argument was not expected, and is not shown as it may be a password; \
                give the database as --database 'ALL OF IT', in quotes\n";
            return clap::Error::raw(UnknownArgument, advice);
        }
        error
    })
}

/// Match managers know an engine by its name, `pbrain-...`, and start it with no arguments.
fn arguments() -> Vec<OsString> {
    let mut arguments = Vec::from_iter(std::env::args_os());
    let name = arguments.first().and_then(|program| Path::new(program).file_name()?.to_str());
    let is_engine = name.is_some_and(|name| name.to_lowercase().starts_with("pbrain-"));
    let has_command = arguments.get(1).is_some_and(|it| !it.as_encoded_bytes().starts_with(b"-"));
    if is_engine && !has_command {
        arguments.insert(1, "gomocup".into());
    }
    arguments
}

/// An empty variable counts as unset, which is how compose files and units pass on an unset one.
/// Spaces, quotes and a Windows line ending around a value are no part of it.
fn tidy_variable(arg: Arg) -> Arg {
    let Some(value) = arg.get_env().and_then(|name| std::env::var(name).ok()) else { return arg };
    match tidy(&value) {
        "" => arg.env(None),
        // A database's name is tidied later, once any file with the untidy name has been sought.
        tidied if tidied == value || arg.is_hide_env_values_set() => arg,
        tidied => arg.env(None).default_value(&*tidied.to_owned().leak()),
    }
}

fn may_hold_password(argument: &OsStr) -> bool {
    let text = argument.to_string_lossy().to_lowercase();
    text.contains("password") || text.contains('@')
}
