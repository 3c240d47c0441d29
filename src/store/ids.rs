//! The numbers by which things are known. Each has its own type, so that one cannot pass for another.

use rusqlite::types::{FromSql, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($number:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $number);

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(out)
            }
        }

        impl std::str::FromStr for $name {
            type Err = std::num::ParseIntError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }

        impl ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                self.0.to_sql()
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                FromSql::column_result(value).map(Self)
            }
        }
    )*};
}

ids! {
    UserId(i64);
    /// A server. Outside any, it is 0.
    GuildId(i64);
    ChannelId(i64);
    MessageId(i64);
    /// A request from outside, numbered by whoever carried it.
    RequestId(i64);
    TableId(i64);
    /// Something that a table has put to its players, counted from 1 at each table.
    PromptId(u32);
    LetterId(i64);
    LeagueId(i64);
    ErrandId(i64);
    /// A user or a server. No two have the same number.
    OwnerId(i64);
    BelongingId(i64);
}

impl From<UserId> for OwnerId {
    fn from(user: UserId) -> Self {
        Self(user.0)
    }
}

impl GuildId {
    /// That of a direct message.
    pub const NONE: Self = Self(0);
}

impl From<GuildId> for OwnerId {
    fn from(guild: GuildId) -> Self {
        Self(guild.0)
    }
}
