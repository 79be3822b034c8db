//! Time and memory limits, parsed from text such as `500ms` or `64MB`.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// A CPU time limit, from 1 ms to 60 minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeLimit {
    pub ms: u64,
}

/// A limit on peak resident memory. `MB` means 1024 KiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemoryLimit {
    pub kib: u64,
}

/// Parses a number with a unit, and returns it in the base unit. `units` lists the spellings of
/// each unit with its multiplier. `examples` is quoted in the error.
fn parse_quantity(text: &str, units: &[(&[&str], u64)], examples: &str) -> Result<u64, String> {
    let text = text.trim();
    let unit_start = text
        .find(|c: char| !c.is_ascii_digit() && c != '.')
        .unwrap_or(text.len());
    let unit = text[unit_start..].trim().to_lowercase();
    let known_unit = units.iter().find(|(names, _)| names.contains(&&*unit));
    match (text[..unit_start].parse::<f64>(), known_unit) {
        (Ok(number), Some((_, multiplier))) => Ok((number * *multiplier as f64).round() as u64),
        (Ok(_), None) if unit.is_empty() => Err(format!("`{text}` needs a unit, as in {examples}")),
        _ => Err(format!(
            "cannot parse `{text}`: expected a value such as {examples}"
        )),
    }
}

impl TimeLimit {
    pub fn to_duration(self) -> Duration {
        Duration::from_millis(self.ms)
    }
}

impl FromStr for TimeLimit {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeLimit, String> {
        let units: [(&[&str], u64); 3] = [
            (&["ms", "msec", "millisecond", "milliseconds"], 1),
            (&["s", "sec", "secs", "second", "seconds"], 1000),
            (&["min", "minute", "minutes"], 60_000),
        ];
        match parse_quantity(text, &units, "1s or 500ms")? {
            ms @ 1..=3_600_000 => Ok(TimeLimit { ms }),
            _ => Err(format!("time limit `{text}` is not between 1ms and 60min")),
        }
    }
}

impl FromStr for MemoryLimit {
    type Err = String;

    fn from_str(text: &str) -> Result<MemoryLimit, String> {
        let units: [(&[&str], u64); 3] = [
            (&["k", "kb", "kib"], 1),
            (&["m", "mb", "mib"], 1 << 10),
            (&["g", "gb", "gib"], 1 << 20),
        ];
        match parse_quantity(text, &units, "64MB or 1GB")? {
            // Below 4 MB, starting any program would exceed the limit.
            kib @ 4096..=0x400_0000 => Ok(MemoryLimit { kib }),
            _ => Err(format!("memory limit `{text}` is not between 4MB and 64GB")),
        }
    }
}

impl fmt::Display for TimeLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ms {
            ..1000 => write!(f, "{}ms", self.ms),
            ms => write!(f, "{}s", ms as f64 / 1000.0),
        }
    }
}

impl fmt::Display for MemoryLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kib % 1024 {
            0 => write!(f, "{}MB", self.kib / 1024),
            _ => write!(f, "{}KB", self.kib),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Parses `text` and formats the limit again, or returns the error message.
    fn round_trip<T: FromStr<Err: ToString> + ToString>(text: &str) -> String {
        text.parse::<T>()
            .map_or_else(|error| error.to_string(), |limit| limit.to_string())
    }

    #[test]
    fn limits_parse_common_units_and_reject_invalid_values() {
        let (time, memory) = (round_trip::<TimeLimit>, round_trip::<MemoryLimit>);
        for (actual, expected_prefix) in [
            (time("1s"), "1s"),
            (time(" 0.25 Seconds "), "250ms"),
            (time("1500ms"), "1.5s"),
            (time("60min"), "3600s"),
            (time("61min"), "time limit `"),
            (time("0.1ms"), "time limit `"),
            (time("1"), "`1` needs a unit"),
            (time("-1s"), "cannot parse"),
            (time("1e9s"), "cannot parse"),
            (memory("64 MiB"), "64MB"),
            (memory("65536k"), "64MB"),
            (memory("4.5m"), "4608KB"),
            (memory("64GB"), "65536MB"),
            (memory("3MB"), "memory limit `3MB`"),
            (memory("64s"), "cannot parse"),
        ] {
            assert!(
                actual.starts_with(expected_prefix),
                "{actual} does not start with {expected_prefix}"
            );
        }
    }
}
