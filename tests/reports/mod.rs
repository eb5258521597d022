//! The reports and `judge merge`, through the real binary.

#[cfg(unix)]
mod browser;
mod destinations;
mod fixture;
mod github;
#[cfg(unix)]
mod html;
mod junit;
mod markdown;
mod merge;
mod schema;
