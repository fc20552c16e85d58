//! Lists that are read a page at a time.

use faultbook::Unexpected;
use serde::Deserialize;
use sqlx::{FromRow, any::AnyRow};
use utoipa::IntoParams;

use super::Database;
use crate::text::Id;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Page {
    /// The last id of the page before. A page has 100 rows at most, newest first.
    #[param(value_type = Option<String>)]
    before: Option<Id>,
}

impl Page {
    /// This page of `select`, which has no `WHERE` and one column called `id`.
    pub async fn of<T>(&self, db: &Database, select: &str) -> Result<Vec<T>, Unexpected>
    where
        T: for<'r> FromRow<'r, AnyRow>,
    {
        let newest = |filter| format!("{select} {filter} ORDER BY id DESC LIMIT 100");
        match &self.before {
            Some(id) => db.sql(&newest("WHERE id < ?"), (id,)).all().await,
            None => db.sql(&newest(""), ()).all().await,
        }
    }
}
