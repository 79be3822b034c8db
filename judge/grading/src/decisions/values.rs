//! The value types of `decisions.yaml`. Each one's `Display` output parses back to the same value.

use chrono::NaiveDateTime;
use judge_core::score::Points;
use std::fmt;
use std::str::FromStr;

const SECONDS_PER_UNIT: [(&[&str], u64); 4] = [
    (&["d", "day", "days"], 86_400),
    (&["h", "hr", "hour", "hours"], 3_600),
    (&["m", "min", "mins", "minute", "minutes"], 60),
    (&["s", "sec", "second", "seconds"], 1),
];
const MAX_DAYS_LATE: f64 = 10_000.0;

/// A percentage from 0% to 100%.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Percent(f64);

/// The fraction of the earned score that a late attempt loses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LatePenalty {
    pub rate: Percent,
    /// True if `rate` applies for each started day, and false if it applies once.
    pub is_per_day: bool,
}

/// Points to add to a score. It may be negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Adjustment(pub f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GracePeriod {
    pub seconds: u64,
}

/// A local time, in the time zone of the download's times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadline(pub NaiveDateTime);

/// A number of started days.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DaysLate(pub u32);

/// Which of a student's attempts counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AttemptChoice {
    #[default]
    Latest,
    /// The one with the highest final score.
    Best,
    /// Counted from 1, oldest first.
    Number(usize),
}

impl Percent {
    pub const FULL: Percent = Percent(100.0);

    pub fn apply_to(self, points: Points) -> Points {
        Points::from(points.value() * self.0 / 100.0)
    }

    /// Returns 100% minus this percentage.
    pub fn complement(self) -> Percent {
        Percent(100.0 - self.0)
    }

    /// Returns this percentage times `factor`, limited to `max`.
    pub fn multiply(self, factor: u32, max: Percent) -> Percent {
        // Rounding keeps 3 times 0.1% from being shown as 0.30000000000000004%.
        let product = (self.0 * f64::from(factor) * 1e6).round() / 1e6;
        Percent(product.min(max.0))
    }
}

impl FromStr for Percent {
    type Err = String;

    fn from_str(text: &str) -> Result<Percent, String> {
        // A bare 0.2 or 20 could be a fraction or points, but 0 means the same either way.
        let zero = ["0", "none"].contains(&text).then_some("0");
        let number = text.strip_suffix(['%', '％']).or(zero);
        match number.map(|number| number.trim().replace(',', ".").parse()) {
            Some(Ok(value @ 0.0..=100.0)) => Ok(Percent(value)),
            _ => Err(format!(
                "`{text}` is not a percentage from 0% to 100%, such as 20%"
            )),
        }
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

impl FromStr for LatePenalty {
    type Err = String;

    fn from_str(text: &str) -> Result<LatePenalty, String> {
        let compact = text.to_lowercase().replace(' ', "");
        let daily_rate = ["/day", "perday"]
            .iter()
            .find_map(|suffix| compact.strip_suffix(suffix));
        match daily_rate.unwrap_or(&compact).parse() {
            Ok(rate) => Ok(LatePenalty {
                rate,
                is_per_day: daily_rate.is_some(),
            }),
            Err(_) => Err(format!(
                "`{text}` is not a percentage from 0% to 100%, such as 20% or 10%/day"
            )),
        }
    }
}

impl fmt::Display for LatePenalty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.rate,
            if self.is_per_day { "/day" } else { "" }
        )
    }
}

impl FromStr for Adjustment {
    type Err = String;

    fn from_str(text: &str) -> Result<Adjustment, String> {
        match text.replace('−', "-").parse() {
            Ok(value @ -1e6..=1e6) => Ok(Adjustment(value)),
            _ => Err(format!(
                "`{text}` is not a number of points, such as -5 or 2.5"
            )),
        }
    }
}

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for GracePeriod {
    type Err = String;

    fn from_str(text: &str) -> Result<GracePeriod, String> {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let unit = if text == "0" {
            "s".to_owned()
        } else {
            unit.to_lowercase()
        };
        let factor = SECONDS_PER_UNIT
            .iter()
            .find(|(names, _)| names.contains(&&*unit));
        match (number.trim().parse::<f64>(), factor) {
            (Ok(count @ 0.0..=1e6), Some(&(_, factor))) => Ok(GracePeriod {
                seconds: (count * factor as f64).round() as u64,
            }),
            _ => Err(format!(
                "`{text}` is not a duration with a unit, such as 10min, 2h or 1d"
            )),
        }
    }
}

impl fmt::Display for GracePeriod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seconds % 60 {
            0 => write!(f, "{}min", self.seconds / 60),
            _ => write!(f, "{}s", self.seconds),
        }
    }
}

impl FromStr for Deadline {
    type Err = String;

    fn from_str(text: &str) -> Result<Deadline, String> {
        let normalized = text.replace('T', " ");
        let formats = ["%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%d %I:%M %p"];
        let mut times = formats
            .iter()
            .filter_map(|format| NaiveDateTime::parse_from_str(&normalized, format).ok());
        // `%Y` also accepts two digits, which would read 01-03-27 as the year 1.
        let time = times.next().filter(|_| text.find('-') == Some(4));
        time.map(Deadline)
            .ok_or_else(|| format!("`{text}` is not a date and a time, such as 2027-03-01 23:59"))
    }
}

impl fmt::Display for Deadline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.format("%Y-%m-%d %H:%M").fmt(f)
    }
}

impl FromStr for DaysLate {
    type Err = String;

    fn from_str(text: &str) -> Result<DaysLate, String> {
        match text.parse::<f64>() {
            Ok(days @ 0.0..=MAX_DAYS_LATE) => Ok(DaysLate(days.ceil() as u32)),
            _ => Err(format!(
                "`{text}` is not a number of days from 0 to {MAX_DAYS_LATE}"
            )),
        }
    }
}

impl fmt::Display for DaysLate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for AttemptChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<AttemptChoice, String> {
        match (&*text.to_lowercase(), text.parse()) {
            ("latest", _) => Ok(AttemptChoice::Latest),
            ("best", _) => Ok(AttemptChoice::Best),
            (_, Ok(number @ 1..)) => Ok(AttemptChoice::Number(number)),
            _ => Err(format!(
                "`{text}` is not `latest`, `best` or an attempt's number from 1"
            )),
        }
    }
}

impl fmt::Display for AttemptChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            AttemptChoice::Latest => f.write_str("latest"),
            AttemptChoice::Best => f.write_str("best"),
            AttemptChoice::Number(number) => number.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn normalize<T: FromStr + ToString>(text: &str) -> Option<String> {
        text.parse::<T>().ok().map(|value| value.to_string())
    }

    #[test]
    fn values_parse_as_people_type_them() {
        for (actual, expected) in [
            (normalize::<LatePenalty>("10 % per day"), Some("10%/day")),
            (normalize::<LatePenalty>("2,5％"), Some("2.5%")),
            (normalize::<LatePenalty>("10%/hour"), None),
            (normalize::<LatePenalty>("0.2"), None),
            (normalize::<GracePeriod>("1.5 Hours"), Some("90min")),
            (normalize::<GracePeriod>("10"), None),
            (
                normalize::<Deadline>("2027-3-1 11:59 PM"),
                Some("2027-03-01 23:59"),
            ),
            (
                normalize::<Deadline>("2027-03-01T23:59:59"),
                Some("2027-03-01 23:59"),
            ),
            (normalize::<Deadline>("2027-03-01"), None),
            (normalize::<Deadline>("01-03-27 23:59"), None),
            (normalize::<DaysLate>("1.2"), Some("2")),
            (normalize::<DaysLate>("-1"), None),
            (normalize::<AttemptChoice>("Best"), Some("best")),
            (normalize::<AttemptChoice>("0"), None),
        ] {
            assert_eq!(actual.as_deref(), expected);
        }
    }
}
