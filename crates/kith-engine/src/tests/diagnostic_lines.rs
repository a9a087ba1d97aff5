//! Each line of a rendered diagnostic is given its role.

use crate::api::loader::Loader;
use crate::base::diagnostic::DiagnosticLines;
use crate::base::diagnostic::LineRole::{Other, Source, Title, Underline};
use crate::load::Pack;

#[test]
fn each_line_has_its_role_whatever_the_file_holds() {
    let files = [("pack.ron", "(base: None)"), ("a.ron", "(valuse: {}) // 1 | 2")];
    let errors = Loader::new(Pack::from_files("game", files)).load().unwrap_err();
    let drawn = DiagnosticLines::of(&errors[0]);
    let roles: Vec<_> = drawn.lines.iter().map(|(role, _)| *role).collect();
    assert_eq!(roles[..5], [Title, Other, Underline, Source, Underline]);
    assert_eq!(roles.last(), Some(&Other));
    assert_eq!((drawn.gutter, drawn.first_mark), (4, 5));
}
