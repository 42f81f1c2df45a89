"""The pruner, on a library of a few lines."""

import re
import subprocess

from bundling.imports import one_name_a_use
from bundling.pruning import pruned
from bundling.trials import Surroundings

from .harness import ScriptTest

LIBRARY = """\
mod parts {
    use std::ops::Not;
    pub const WIDTH: usize = 3;
    pub const SPARE: usize = 0;
    const HALF: usize = 2;
    #[allow(unused_macros)]
    macro_rules! halved {
        ($n:expr) => { $n / HALF };
    }
    #[derive(PartialEq)]
    pub struct Pile(pub usize);
    impl Pile {
        pub fn len(&self) -> usize { 0 }
    }
    impl Not for Pile {
        type Output = Pile;
        fn not(self) -> Pile { Pile(!self.0) }
    }
    impl std::fmt::Debug for Pile {
        fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Ok(()) }
    }
    pub trait Split {
        fn split(&self) -> usize;
    }
    impl Split for Pile {
        fn split(&self) -> usize { halved!(self.0) }
    }
}
pub mod extras {
    pub struct Error;
}
pub use self::parts::{Pile as Heap, Split, SPARE, WIDTH};
"""


class Pruning(ScriptTest):
    def kept(self, program, prints):
        """The names that the module defines, once it has built without a warning and run."""
        module = pruned(Surroundings(program), one_name_a_use(LIBRARY)).module
        self.write({"a.rs": program + module})
        subprocess.run(["rustc", "-Dwarnings", "a.rs"], cwd=self.folder, check=True)
        self.assertEqual(subprocess.check_output([self.folder / "a"]), prints)
        return " ".join(re.findall(r"(?:const|struct|fn|mod) (\w+)", module))

    def test_what_is_used_stays_even_if_no_code_names_it(self):
        program = """use chess_core::*;
            fn main() { print!("{:WIDTH$}{}", Heap(8).split(), "namesake".len()) }\n"""
        self.assertEqual(
            self.kept(program, b"  48"), "chess_core parts WIDTH HALF Pile split split"
        )

    def test_an_impl_that_only_a_standard_macro_needs_keeps_no_other(self):
        program = "use chess_core::Heap; fn main() { assert_eq!(Heap(1), Heap(1)) }\n"
        self.assertEqual(self.kept(program, b""), "chess_core parts Pile fmt")

    def test_a_module_that_is_imported_and_never_used_can_still_be_imported(self):
        program = """#[allow(unused)] use chess_core::extras;
            fn main() -> Result<(), std::fmt::Error> { Ok(()) }\n"""
        self.assertEqual(self.kept(program, b""), "chess_core extras")
