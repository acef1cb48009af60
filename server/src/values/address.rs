use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::net::{IpAddr, Ipv6Addr};

/// Where a visitor connects from, as far as limits and fairness go. One IPv6 subscriber has a
/// whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

/// An address as it may be stored: enough to tell a lobby's visitors apart, and too little to say
/// who they are, since thousands of addresses have each value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin(pub u32);

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Address {
        Address(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

impl Address {
    pub(crate) fn origin(self) -> Origin {
        Origin(BuildHasherDefault::<DefaultHasher>::new().hash_one(self) as u32 >> 12)
    }
}
