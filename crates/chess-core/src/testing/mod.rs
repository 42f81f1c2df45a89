//! The tests that this workspace's binaries share. This is not part of the library's API.
//!
//! They are here, behind a feature, because a packaged crate can reach no file of another's.

mod command_line;
mod parser_properties;
mod rng;

pub use self::command_line::{answered, Binary};
pub use self::parser_properties::{answer, refusal, Parser, Pieces};
pub use self::rng::Rng;
