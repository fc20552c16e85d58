//! A server on a new database, and the SQL that is not being measured.

use std::{env, sync::Arc};

use anyhow::{Context as _, Result};
use async_trait::async_trait;
use clap::Parser;
use provider_clients::{Claim, Payment, Provider, ProviderError, ProviderKind, Providers};
use reference_server::server::{Config, Injected, Server};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use uuid::Uuid;

#[derive(Clone, Copy)]
pub enum Engine {
    Postgres,
    MariaDb,
}

/// Confirms every payment at once, which leaves the provider's time out.
struct Agreeable;

#[async_trait]
impl Provider for Agreeable {
    async fn verify(&self, claim: &Claim<'_>) -> Result<Payment, ProviderError> {
        Ok(Payment { id: claim.payment_id.to_owned(), is_test: false })
    }
}

pub struct Site {
    pub engine: Engine,
    pub url: String,
    pub server: Server,
    connection: AnyConnection,
}

impl Site {
    /// Starts a server with `options`. Its workers do not run.
    pub async fn start(engine: Engine, options: &[&str]) -> Result<Self> {
        let variable = match engine {
            Engine::Postgres => "POSTGRES_URL",
            Engine::MariaDb => "MARIADB_URL",
        };
        let given = env::var(variable).context(variable)?;
        let (host, _) = given.rsplit_once('/').context("the URL names no database")?;
        let name = format!("benchmark_{}", Uuid::new_v4().simple());
        sqlx::any::install_default_drivers();
        let create = AssertSqlSafe(format!("CREATE DATABASE {name}"));
        AnyConnection::connect(&given).await?.execute(create).await?;

        let url = format!("{host}/{name}");
        let common = ["serve", "--sandbox", "--listen=127.0.0.1:0", "--database", &url];
        let config = Config::try_parse_from(common.iter().chain(options))?;
        let providers = Providers::default().with(ProviderKind::Bootpay, Arc::new(Agreeable));
        let injected = Injected { providers: Some(providers), ..Injected::default() };
        let server = Server::start(config.bind().await?, &config, injected).await?;
        Ok(Self { engine, server, connection: AnyConnection::connect(&url).await?, url })
    }

    pub async fn execute(&mut self, sql: String) -> Result<()> {
        self.connection.execute(AssertSqlSafe(sql)).await?;
        Ok(())
    }

    /// `rows` is a table, with any condition.
    pub async fn count(&mut self, rows: &str) -> Result<usize> {
        let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT COUNT(*) FROM {rows}")));
        let count: i64 = query.fetch_one(&mut self.connection).await?;
        Ok(count.try_into()?)
    }

    /// Does now what the database would do, in the middle of a round, after a bulk load.
    pub async fn settle(&mut self, tables: &str) -> Result<()> {
        let statements = match self.engine {
            Engine::Postgres => [format!("VACUUM ANALYZE {tables}"), "CHECKPOINT".to_owned()],
            Engine::MariaDb => [
                format!("ANALYZE TABLE {tables}"),
                format!("FLUSH TABLES {tables} FOR EXPORT; UNLOCK TABLES"),
            ],
        };
        for statement in statements {
            self.execute(statement).await?;
        }
        Ok(())
    }
}
