//! The service account's RSA key.
//!
//! Searching for random primes takes seconds in a debug build, so the key is made from the two largest
//! primes below 2^1024. It is no secret, and opens nothing but this sandbox.

use std::sync::LazyLock;

use jsonwebtoken::DecodingKey;
use rsa::pkcs1::EncodeRsaPublicKey;
use rsa::pkcs8::{EncodePrivateKey, LineEnding};
use rsa::{BoxedUint, PrivateKey};

static KEY: LazyLock<PrivateKey> = LazyLock::new(|| {
    let zero = BoxedUint::zero_with_precision(1024);
    let [p, q] = [105u64, 179].map(|gap| zero.wrapping_sub(BoxedUint::from(gap)));
    PrivateKey::from_p_q(p, q, 65_537u64.into()).expect("both numbers are prime")
});

pub(super) fn private_pem() -> String {
    KEY.to_pkcs8_pem(LineEnding::LF).expect("a valid key has an encoding").to_string()
}

pub(super) fn public() -> DecodingKey {
    let der = KEY.to_public_key().to_pkcs1_der().expect("a valid key has an encoding");
    DecodingKey::from_rsa_der(der.as_bytes())
}
