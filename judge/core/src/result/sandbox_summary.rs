//! The description of the sandbox that a result was produced under.

use crate::text::{format_list, translate};
use sandbox::Sandbox;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The protections and measurements that were in force. The JSON reports serialize it as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SandboxSummary {
    pub confined: bool,
    /// `Some(0)` for the ptrace backend, and `None` without a sandbox.
    pub landlock_abi: Option<u8>,
    pub protections: Vec<String>,
    pub measurements: Vec<String>,
}

impl From<Sandbox> for SandboxSummary {
    fn from(sandbox: Sandbox) -> SandboxSummary {
        let landlock_abi = match sandbox {
            Sandbox::Landlock { abi } => Some(abi),
            // The JSON format represents the ptrace backend as ABI 0.
            Sandbox::Ptrace => Some(0),
            Sandbox::Disabled => None,
        };
        let (protections, measurements): (&[&str], &[&str]) = match sandbox {
            Sandbox::Landlock { .. } | Sandbox::Ptrace => (
                &["files", "network", "signals", "processes"],
                &["CPU time", "memory"],
            ),
            Sandbox::Disabled if cfg!(target_os = "linux") => (&[], &["CPU time", "memory"]),
            Sandbox::Disabled => (&[], &["wall time"]),
        };
        SandboxSummary {
            confined: landlock_abi.is_some(),
            landlock_abi,
            protections: protections.iter().map(ToString::to_string).collect(),
            measurements: measurements.iter().map(ToString::to_string).collect(),
        }
    }
}

/// Translates the `name` of a protection or a measurement.
fn translate_feature(name: impl AsRef<str>) -> String {
    translate!(
        "report-sandbox-feature",
        word = name.as_ref().replace(' ', "-")
    )
}

impl fmt::Display for SandboxSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let measurements = self.measurements.iter().map(translate_feature);
        let measured = measurements
            .reduce(|first, second| translate!("report-and", first = first, second = second))
            .unwrap_or_default();
        f.write_str(&match self.landlock_abi {
            Some(abi) => {
                let backend = match abi {
                    0 => "ptrace".to_owned(),
                    _ => format!("Landlock ABI {abi}"),
                };
                translate!(
                    "report-sandboxed",
                    protected = format_list(self.protections.iter().map(translate_feature)),
                    means = backend,
                    measured = measured
                )
            }
            None if self.measurements.len() > 1 => {
                translate!("report-unsandboxed", measured = measured)
            }
            None => translate!("report-unmeasured", measured = measured),
        })
    }
}
