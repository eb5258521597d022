//! The rules by which output is compared with the expected file.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Ignores spaces, tabs and CR at line ends, and blank lines at the end.
    #[default]
    Lines,
    Exact,
    /// Any run of whitespace separates.
    Tokens,
    /// `Lines`, in any order.
    Unordered,
    /// Equal JSON values.
    Json,
    /// Any output will do.
    None,
}

/// Which arrays of a JSON result may come in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnyOrder {
    #[default]
    No,
    Outer,
    /// Those inside it too.
    Nested,
    /// Only those inside it.
    Inner,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    /// Byte for byte: no BOM, UTF-16, CRLF or final-newline cleaning.
    pub raw: bool,
    pub abs_tolerance: Option<f64>,
    pub rel_tolerance: Option<f64>,
    /// Under a tolerance, an expected integer must still match exactly.
    pub exact_integers: bool,
    pub any_order: AnyOrder,
}
