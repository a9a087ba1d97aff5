//! What [`Kith`](crate::Kith) answers when a call can't be done.

use bevy_ecs::entity::Entity;

/// A call that was turned down. Nothing has changed.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum KithError {
    /// There is no society, because no rules have loaded so far.
    #[error("the rules haven't loaded yet")]
    NotReady,
    /// The entity has no [`Character`](crate::Character), has one that couldn't join, or has been removed.
    #[error("entity {0} is not a character")]
    NotACharacter(Entity),
    /// The society turned the call down.
    #[error(transparent)]
    Society(#[from] kith::Error),
    /// The bytes can't be opened as a save.
    #[error(transparent)]
    Save(#[from] kith::SaveError),
}
