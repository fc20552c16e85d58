//! The service account's RSA key.
//!
//! Searching for random primes takes seconds in a debug build, so the key is made from the two largest
//! primes below 2^1024. It is no secret, and opens nothing but this sandbox.

use num_bigint::BigUint;
use yasna::models::ObjectIdentifier;

const RSA_ENCRYPTION: &[u64] = &[1, 2, 840, 113_549, 1, 1, 1];

pub(super) struct RsaKey {
    /// PKCS #8.
    pub(super) private_pem: String,
    /// PKCS #1.
    pub(super) public_der: Vec<u8>,
}

pub(super) fn well_known() -> RsaKey {
    let [p, q] = [105u32, 179].map(|gap| (BigUint::from(1u32) << 1024u32) - gap);
    let (n, e) = (&p * &q, BigUint::from(65_537u32));
    let inverse = |value: &BigUint, modulus: &BigUint| {
        value.modinv(modulus).expect("the numbers are coprime")
    };
    let d = inverse(&e, &((&p - 1u32) * (&q - 1u32)));
    let (dp, dq, q_inverse) = (&d % (&p - 1u32), &d % (&q - 1u32), inverse(&q, &p));

    let pkcs1 = der_integers(&[&BigUint::ZERO, &n, &e, &d, &p, &q, &dp, &dq, &q_inverse]);
    let pkcs8 = yasna::construct_der(|writer| {
        writer.write_sequence(|key_info| {
            key_info.next().write_u8(0);
            key_info.next().write_sequence(|algorithm| {
                algorithm.next().write_oid(&ObjectIdentifier::from_slice(RSA_ENCRYPTION));
                algorithm.next().write_null();
            });
            key_info.next().write_bytes(&pkcs1);
        });
    });
    RsaKey {
        private_pem: pem::encode(&pem::Pem::new("PRIVATE KEY", pkcs8)),
        public_der: der_integers(&[&n, &e]),
    }
}

fn der_integers(integers: &[&BigUint]) -> Vec<u8> {
    yasna::construct_der(|writer| {
        writer.write_sequence(|sequence| {
            for integer in integers {
                sequence.next().write_bigint_bytes(&integer.to_bytes_be(), true);
            }
        });
    })
}
