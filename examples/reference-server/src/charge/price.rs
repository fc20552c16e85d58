//! Money, which never passes through a float.

use rust_decimal::Decimal;
use serde::{Deserializer, Serializer, de, ser};
use serde_json::value::RawValue;

use crate::{db::stored_as_text, prelude::*};

/// An exact decimal amount, not below zero, in the currency's major unit.
#[derive(Debug, Clone, Copy, Default, ToSchema)]
#[schema(value_type = f64, example = 9.99)]
pub struct Price(pub Decimal);

impl TryFrom<String> for Price {
    type Error = rust_decimal::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let amount = if text.contains(['e', 'E']) {
            Decimal::from_scientific(&text)?
        } else {
            Decimal::from_str_exact(&text)?
        };
        if amount.is_sign_negative() {
            return Err(rust_decimal::Error::LessThanMinimumPossibleValue);
        }
        Ok(Self(amount))
    }
}

impl Serialize for Price {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Price {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = Box::<RawValue>::deserialize(deserializer)?;
        number.get().to_owned().try_into().map_err(de::Error::custom)
    }
}

/// An ISO 4217 code.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String", into = "String")]
#[schema(value_type = String, pattern = "^[A-Z]{3}$", example = "USD")]
pub struct Currency([u8; 3]);
stored_as_text!(Currency);

impl Currency {
    pub const KRW: Self = Self(*b"KRW");
    pub const USD: Self = Self(*b"USD");
}

impl TryFrom<String> for Currency {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match <[u8; 3]>::try_from(text.as_bytes()) {
            Ok(code) if code.iter().all(u8::is_ascii_uppercase) => Ok(Self(code)),
            _ => Err("a currency code is three capital letters"),
        }
    }
}

impl From<Currency> for String {
    fn from(currency: Currency) -> Self {
        currency.0.map(char::from).iter().collect()
    }
}
