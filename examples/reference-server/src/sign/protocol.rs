//! What crosses the wire between Sign and a sender. It is all that Hub knows of Sign.

use crate::{db::stored_as_text, prelude::*};

/// Whether Sign itself tells the signer of an invitation, a reminder and a completion.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum NotificationPolicy {
    None,
    Native,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ContractRequest {
    /// The same key gives the same contract.
    pub request_key: Id,
    pub external_organization_id: Id,
    pub title: Text,
    pub body: Text,
    /// A member's id lets that member sign with their own token.
    pub signer_id: Id,
    /// The signer's key at an identity service. With one, only the person-auth route completes.
    #[schema(example = json!(null))]
    pub identity_key: Option<Text>,
    pub deadline: Timestamp,
    pub notification_policy: NotificationPolicy,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SentContract {
    pub contract_id: Id,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SessionRequest {
    pub signer_id: Id,
}

/// Lets one signer work on one contract for ten minutes.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OpenedSession {
    pub contract_id: Id,
    pub signer_token: String,
    pub expires_at: Timestamp,
}

/// For a sender that polls. Unlike the result, it is no failure while the contract waits.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ContractProgress {
    pub awaits_signature: bool,
}

/// The evidence of a completed contract.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ContractResult {
    pub request_key: Id,
    pub signer_id: Id,
    pub signature_sha256: Option<String>,
    pub completed_at: Timestamp,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub enum EventType {
    #[serde(rename = "signer_waiting")]
    SignerWaiting,
    #[serde(rename = "contract.completed")]
    Completed,
    /// One that is newer than the receiver.
    #[serde(other, rename = "unknown")]
    Unknown,
}

stored_as_text!(NotificationPolicy, EventType);

/// A webhook's body.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Event {
    pub r#type: EventType,
    pub timestamp: Timestamp,
    pub data: EventData,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventData {
    pub event_id: Id,
    pub request_key: Id,
    pub external_organization_id: Id,
    pub contract_id: Id,
    /// Rises with each of a contract's events, which can arrive in any order.
    pub status_version: i64,
}
