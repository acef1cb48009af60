//! Values to and from PostgreSQL's types.

use std::error::Error;

use bytes::BytesMut;
use tokio_postgres::types::{IsNull, ToSql, Type, to_sql_checked};

use crate::store::sql::Value;
use crate::store::{Row, Statement, StoreResult};

pub(super) fn params(statement: &Statement) -> Vec<&(dyn ToSql + Sync)> {
    statement.params.iter().map(|value| value as _).collect()
}

pub(super) fn row(row: &tokio_postgres::Row) -> StoreResult<Row> {
    let values = row.columns().iter().enumerate().map(|(index, column)| {
        Ok(match *column.type_() {
            Type::INT8 => row.try_get::<_, Option<_>>(index)?.map_or(Value::Null, Value::Int),
            Type::FLOAT8 => row.try_get::<_, Option<f64>>(index)?.into(),
            _ => row.try_get::<_, Option<String>>(index)?.into(),
        })
    });
    values.collect::<StoreResult<_>>().map(Row::new)
}

impl ToSql for Value {
    fn to_sql(
        &self,
        to: &Type,
        out: &mut BytesMut,
    ) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        match self {
            Value::Null => Ok(IsNull::Yes),
            Value::Int(n) => n.to_sql_checked(to, out),
            Value::Real(x) => x.to_sql_checked(to, out),
            Value::Text(text) => text.to_sql_checked(to, out),
            Value::List(items) => items.to_sql_checked(to, out),
        }
    }

    /// Each kind of value checks the type for itself.
    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}
