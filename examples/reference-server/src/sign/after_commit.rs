//! Best-effort work that follows a commit. Each piece runs in a task of its own, so its failure,
//! panic or delay reaches the log and never the response.

use async_trait::async_trait;
use tracing::Instrument;

use super::{Sign, contract::Contract, protocol::NotificationPolicy};
use crate::prelude::*;

const TIME_LIMIT: Duration = Duration::from_secs(20);

/// What Sign does after a commit. By default, notifications are logged and there are no hooks.
#[derive(Clone)]
pub struct AfterCommit {
    /// Tells signers, where their contract's policy allows it.
    pub notifier: Arc<dyn Notifier>,
    /// Each runs once after a completion.
    pub hooks: Vec<Arc<dyn CompletionHook>>,
}

impl Default for AfterCommit {
    fn default() -> Self {
        Self { notifier: Arc::new(LogNotifier), hooks: Vec::new() }
    }
}

/// Sends Sign's own messages.
#[async_trait]
pub trait Notifier: Send + Sync {
    /// Sends one message.
    async fn send(&self, notification: Notification) -> anyhow::Result<()>;
}

/// Work that follows a completion, such as rendering a PDF or publishing to a queue.
#[async_trait]
pub trait CompletionHook: Send + Sync {
    /// Does the work for one contract.
    async fn run(&self, contract_id: Id) -> anyhow::Result<()>;
}

/// One message to a signer.
#[derive(Debug, Clone)]
pub struct Notification {
    /// How it travels.
    pub channel: Channel,
    /// Why it is sent.
    pub occasion: Occasion,
    /// What it is about.
    pub contract_id: Id,
    /// Who gets it.
    pub signer_id: Id,
}

/// How a message travels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    /// Email.
    Email,
    /// KakaoTalk.
    Kakao,
    /// A text message.
    Sms,
}

/// Why a message is sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// The contract was sent.
    Invitation,
    /// The sender asked for a reminder.
    Reminder,
    /// The contract was signed.
    Completion,
}

struct LogNotifier;

#[async_trait]
impl Notifier for LogNotifier {
    async fn send(&self, notification: Notification) -> anyhow::Result<()> {
        tracing::info!(?notification, "a notification is due");
        Ok(())
    }
}

impl Sign {
    /// Every notification passes through here, so the policy covers a contract's whole life.
    pub(super) fn notify(&self, contract: &Contract, occasion: Occasion) {
        if contract.notification_policy == NotificationPolicy::None {
            return;
        }
        for channel in [Channel::Email, Channel::Kakao, Channel::Sms] {
            let notifier = self.after_commit.notifier.clone();
            let (contract_id, signer_id) = (contract.id.clone(), contract.signer_id.clone());
            let notification = Notification { channel, occasion, contract_id, signer_id };
            self.detach(contract, async move { notifier.send(notification).await });
        }
    }

    pub(super) fn follow_completion(&self, contract: &Contract) {
        self.notify(contract, Occasion::Completion);
        for hook in &self.after_commit.hooks {
            let (hook, contract_id) = (hook.clone(), contract.id.clone());
            self.detach(contract, async move { hook.run(contract_id).await });
        }
    }

    fn detach(
        &self,
        contract: &Contract,
        work: impl Future<Output = anyhow::Result<()>> + Send + 'static,
    ) {
        let contract_id = contract.id.clone();
        let logged = async move {
            let done = tokio::time::timeout(TIME_LIMIT, work).await;
            if let Err(error) = done.unwrap_or_else(|elapsed| Err(elapsed.into())) {
                tracing::error!(%contract_id, ?error, "work after a commit failed");
            }
        };
        self.context.tasks.spawn(logged.in_current_span());
    }
}
