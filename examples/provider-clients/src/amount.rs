//! Money in a provider's JSON, read without passing through a float.

use rust_decimal::Decimal;
use serde::de::{Deserialize, Deserializer, Error};
use serde_json::value::RawValue;

/// An amount that was sent as a JSON number or as a string.
pub(crate) struct Amount {
    pub(crate) value: Decimal,
    /// As it was written, for a signature that covers it.
    pub(crate) text: String,
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?;
        let text = raw.get().trim_matches('"');
        let value = Decimal::from_str_exact(text).map_err(D::Error::custom)?;
        Ok(Self { value, text: text.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_strings_keep_every_digit() {
        for json in ["9007199254740993.010", r#""9007199254740993.010""#] {
            let amount: Amount = serde_json::from_str(json).unwrap();
            assert_eq!(amount.value, Decimal::new(900_719_925_474_099_301, 2));
            assert_eq!(amount.text, "9007199254740993.010");
        }
    }

    #[test]
    fn anything_else_is_an_error_and_never_rounded() {
        for json in ["null", "[1]", r#""""#, r#""1,000""#, "1.00000000000000000000000000000001"] {
            assert!(serde_json::from_str::<Amount>(json).is_err(), "{json}");
        }
    }
}
