//! Locations.
/// Where something came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location;
impl Location {
    /// No known place.
    pub const UNKNOWN: Self = Self;
}
