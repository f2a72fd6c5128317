//! What exists only for speed. Each shortcut is held equal to the plain rule by a test beside it.

pub(crate) mod glance;
pub(crate) mod memo;
pub(crate) mod split;
pub(crate) mod usual;
