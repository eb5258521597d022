//! Only Linux has hosts.

use super::facts::{HostProgram, WarmJob, WarmMiss, WarmRun};
use crate::Cancel;

pub struct Host;
pub struct Place;

impl Host {
    pub fn start(_: &HostProgram, _: Option<Place>, _: &Cancel) -> Result<Self, WarmMiss> {
        Ok(Self)
    }

    pub fn end(self) -> Place {
        Place
    }

    pub fn run(&mut self, _: &WarmJob) -> Result<WarmRun, WarmMiss> {
        Err(WarmMiss::Unfit)
    }
}
