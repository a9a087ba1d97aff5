//! One module for each kind of request. Each has a `register`, which states its capability and adds its handler.

mod project;

use crate::Router;

pub(crate) fn register(router: &mut Router) {
    project::register(router);
}
