//! One module for each kind of request. Each has a `register`, which states its capability and adds its handler.

mod colours;
mod completion;
mod formerly;
mod hover;
mod inlay_hints;
mod lenses;
mod navigation;
mod outline;
mod project;
mod quick_fixes;
mod refresh;
mod rename;

pub(crate) use self::formerly::Renamed;
pub(crate) use self::refresh::Decorated;
use crate::{Router, Workspace};

pub(crate) fn register(router: &mut Router) {
    colours::register(router);
    completion::register(router);
    hover::register(router);
    inlay_hints::register(router);
    lenses::register(router);
    navigation::register(router);
    outline::register(router);
    project::register(router);
    quick_fixes::register(router);
    rename::register(router);
}

/// Does what waits until every project is analysed and its diagnostics are sent.
pub(crate) fn when_idle(workspace: &Workspace) {
    refresh::refresh(workspace);
    formerly::follow_rename(workspace);
}
