//! Signs transactions under a fresh certificate chain shaped like Apple's.

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, CustomExtension, DnType, Error, IsCa,
    KeyPair, KeyUsagePurpose, PKCS_ECDSA_P256_SHA256, PKCS_ECDSA_P384_SHA384, date_time_ymd,
};
use serde_json::{Value, json};

const INTERMEDIATE_MARK: &[u64] = &[1, 2, 840, 113_635, 100, 6, 2, 1];
const LEAF_MARK: &[u64] = &[1, 2, 840, 113_635, 100, 6, 11, 1];
const DER_NULL: [u8; 2] = [5, 0];

/// One thing that is wrong with a signed transaction.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Forgery {
    /// The chain is whole, and ends at another root of the same name.
    ForeignRoot,
    /// The intermediate certificate lacks Apple's extension.
    UnmarkedIntermediate,
    /// The leaf certificate lacks Apple's extension.
    UnmarkedLeaf,
    /// The leaf certificate has expired.
    ExpiredLeaf,
    /// The chain is good, and some other key signed.
    WrongKey,
    /// There is no signature, and the payload claims the `Xcode` environment, which needs none.
    Unsigned,
}

impl Forgery {
    /// Every forgery.
    pub const ALL: [Self; 6] = [
        Self::ForeignRoot,
        Self::UnmarkedIntermediate,
        Self::UnmarkedLeaf,
        Self::ExpiredLeaf,
        Self::WrongKey,
        Self::Unsigned,
    ];
}

type Authority = CertifiedIssuer<'static, KeyPair>;

pub(super) struct Signer {
    root: Authority,
    chain: Chain,
}

struct Chain {
    /// Leaf, intermediate and root.
    x5c: [String; 3],
    leaf_key: KeyPair,
}

impl Signer {
    pub(super) fn new() -> Result<Self, Error> {
        let params = authority("Sandbox Root CA", BasicConstraints::Unconstrained);
        let root = Authority::self_signed(params, KeyPair::generate_for(&PKCS_ECDSA_P384_SHA384)?)?;
        Ok(Self { chain: Chain::issue(&root, None)?, root })
    }

    pub(super) fn root_pem(&self) -> String {
        self.root.pem()
    }

    pub(super) fn sign(&self, payload: &Value) -> Result<String, Error> {
        self.chain.sign(payload)
    }

    pub(super) fn forge(&self, forgery: Forgery, mut payload: Value) -> Result<String, Error> {
        match forgery {
            Forgery::ForeignRoot => Self::new()?.sign(&payload),
            Forgery::WrongKey => Chain {
                x5c: self.chain.x5c.clone(),
                leaf_key: KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?,
            }
            .sign(&payload),
            Forgery::Unsigned => {
                payload["environment"] = json!("Xcode");
                Ok(format!("{}.{}.", encode(&json!({ "alg": "none" })), encode(&payload)))
            }
            Forgery::UnmarkedIntermediate | Forgery::UnmarkedLeaf | Forgery::ExpiredLeaf => {
                Chain::issue(&self.root, Some(forgery))?.sign(&payload)
            }
        }
    }
}

impl Chain {
    fn issue(root: &Authority, flaw: Option<Forgery>) -> Result<Self, Error> {
        let mut params = authority("Sandbox Developer Relations", BasicConstraints::Constrained(0));
        if flaw != Some(Forgery::UnmarkedIntermediate) {
            params
                .custom_extensions
                .push(CustomExtension::from_oid_content(INTERMEDIATE_MARK, DER_NULL.to_vec()));
        }
        let intermediate =
            Authority::signed_by(params, KeyPair::generate_for(&PKCS_ECDSA_P384_SHA384)?, root)?;

        let mut params = certificate("Sandbox Receipt Signing", IsCa::ExplicitNoCa);
        params.key_usages = vec![KeyUsagePurpose::DigitalSignature];
        if flaw != Some(Forgery::UnmarkedLeaf) {
            params
                .custom_extensions
                .push(CustomExtension::from_oid_content(LEAF_MARK, DER_NULL.to_vec()));
        }
        if flaw == Some(Forgery::ExpiredLeaf) {
            params.not_after = date_time_ymd(2020, 1, 1);
        }
        let leaf_key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?;
        let leaf = params.signed_by(&leaf_key, &intermediate)?;
        Ok(Self {
            x5c: [leaf.der(), intermediate.der(), root.der()]
                .map(|der| BASE64_STANDARD.encode(der)),
            leaf_key,
        })
    }

    fn sign(&self, payload: &Value) -> Result<String, Error> {
        let x5c = Some(self.x5c.to_vec());
        let header = Header { typ: None, x5c, ..Header::new(Algorithm::ES256) };
        let key = EncodingKey::from_ec_der(self.leaf_key.serialized_der());
        jsonwebtoken::encode(&header, payload, &key).map_err(|_| Error::CouldNotParseKeyPair)
    }
}

fn authority(name: &str, constraints: BasicConstraints) -> CertificateParams {
    let mut params = certificate(name, IsCa::Ca(constraints));
    params.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
    params
}

fn certificate(name: &str, is_ca: IsCa) -> CertificateParams {
    let mut params = CertificateParams::default();
    params.distinguished_name.push(DnType::CommonName, name);
    params.is_ca = is_ca;
    params.use_authority_key_identifier_extension = true;
    params
}

fn encode(json: &Value) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(json.to_string())
}
