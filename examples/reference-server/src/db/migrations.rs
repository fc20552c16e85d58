//! The schema. Times are Unix milliseconds and flags are 0 or 1, since only BIGINT and text read
//! alike on all three databases.

use sqlx::{
    AnyPool, AssertSqlSafe, Connection, Executor, SqlSafeStr,
    migrate::{MigrateError, Migration, MigrationType, Migrator},
};

use super::Dialect;

const MIGRATIONS: [(&str, &str); 8] = [
    ("members", include_str!("../../migrations/0001_members.sql")),
    ("charges", include_str!("../../migrations/0002_charges.sql")),
    ("charge first charged", include_str!("../../migrations/0003_charge_first_charged.sql")),
    ("sign", include_str!("../../migrations/0004_sign.sql")),
    ("hub", include_str!("../../migrations/0005_hub.sql")),
    ("payment jobs", include_str!("../../migrations/0006_payment_jobs.sql")),
    ("charge tests and ids", include_str!("../../migrations/0007_charge_tests_and_long_ids.sql")),
    ("promotion editions", include_str!("../../migrations/0008_promotion_editions.sql")),
];

/// Every migration, in order, as one database reads it.
pub fn migrations(dialect: Dialect) -> impl Iterator<Item = Migration> {
    (1..).zip(MIGRATIONS).map(move |(version, (name, text))| {
        let sql = AssertSqlSafe(dialect.migration(text)).into_sql_str();
        Migration::new(version, name.into(), MigrationType::Simple, sql, false)
    })
}

pub(super) async fn run(pool: &AnyPool, dialect: Dialect) -> Result<(), MigrateError> {
    let migrator = Migrator::with_migrations(migrations(dialect).collect());
    // Processes that start together take turns. The migrator's own lock does nothing on SQLite, or
    // on MariaDB, which refuses its endless timeout.
    let mut connection = pool.acquire().await?;
    match dialect {
        Dialect::Postgres => migrator.run_direct(None, &mut *connection, false).await,
        Dialect::MySql => {
            // The lock ends with the connection.
            connection.close_on_drop();
            connection.execute("DO GET_LOCK(SHA2(DATABASE(), 224), 3600)").await?;
            migrator.run_direct(None, &mut *connection, false).await
        }
        Dialect::Sqlite => {
            let mut tx = connection.begin_with(dialect.begin()).await?;
            migrator.run_direct(None, &mut *tx, false).await?;
            Ok(tx.commit().await?)
        }
    }
}
