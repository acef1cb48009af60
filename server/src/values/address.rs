use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

use ipnet::IpNet;
use noughts_protocol::Refusal;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::name::trim_pasted;

/// Where a visitor connects from, as far as limits, fairness and bans go. One IPv6 subscriber has
/// a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

/// An address as it may be stored: enough to tell visitors apart, and too little to work back
/// from, since hundreds of addresses have each value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin(pub u32);

/// One or more whole [`Address`]es.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Network(IpNet);

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Address {
        Address(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

impl Address {
    /// Bans are stored by it, so it must stay the same from one release to the next.
    pub(crate) fn origin(self) -> Origin {
        let digest = match self.0 {
            IpAddr::V4(ip) => Sha256::digest(ip.octets()),
            IpAddr::V6(ip) => Sha256::digest(ip.octets()),
        };
        Origin(u32::from_be_bytes([0, digest[0], digest[1], digest[2]]))
    }
}

impl Network {
    /// Takes an address as logs write it too: in brackets, with a port, or as IPv4 inside IPv6.
    pub(crate) fn parse(typed: &str) -> Result<Network, Refusal> {
        let refuse = |cause: &str| Refusal::bad_request(format!("network: {cause}"));
        let text = trim_pasted(typed).nfkc().collect::<String>().replace('。', ".");
        let alone = text.trim_matches(['[', ']']).parse().ok();
        let alone = alone.or_else(|| text.parse().ok().map(|it: std::net::SocketAddr| it.ip()));
        let net = alone.map(|ip: IpAddr| ip.to_canonical().into()).or_else(|| text.parse().ok());
        let net: IpNet =
            net.ok_or_else(|| refuse("expected one such as 192.0.2.7 or 2001:db8::/48"))?;
        let (widest, narrowest) = if net.addr().is_ipv4() { (16, 32) } else { (32, 64) };
        if net.prefix_len() < widest {
            return Err(refuse(&format!("wider than /{widest}")));
        }
        if net.addr().to_canonical() != net.addr() {
            return Err(refuse("write an IPv4 network as IPv4"));
        }
        Ok(Network(IpNet::new_assert(net.addr(), net.prefix_len().min(narrowest)).trunc()))
    }

    pub(crate) fn contains(self, address: Address) -> bool {
        self.0.contains(&address.0)
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            IpNet::V4(one) if one.prefix_len() == 32 => one.addr().fmt(f),
            net => net.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn origin(ip: &str) -> u32 {
        Address::from(ip.parse::<IpAddr>().unwrap()).origin().0
    }

    #[test]
    fn an_origin_is_fixed_and_stands_for_a_whole_subscriber() {
        assert_eq!([origin("192.0.2.7"), origin("::ffff:192.0.2.7")], [0xc00c23; 2]);
        assert_eq!([origin("2001:db8::1"), origin("2001:db8::ffff:2")], [0x1a4dcb; 2]);
        assert_ne!(origin("2001:db8::1"), origin("2001:db8:0:1::1"));
    }

    #[test]
    fn a_network_is_read_as_it_was_typed_or_logged() {
        for (typed, meant) in [
            (" 192.0.2.7\r\n", "192.0.2.7"),
            ("１９２。０。２。７", "192.0.2.7"),
            ("192.0.2.7:51000", "192.0.2.7"),
            ("::ffff:192.0.2.7", "192.0.2.7"),
            ("192.0.2.7/24", "192.0.2.0/24"),
            ("[2001:DB8::1]", "2001:db8::/64"),
            ("[2001:db8::1]:443", "2001:db8::/64"),
            ("2001:db8:1:2::/48", "2001:db8:1::/48"),
        ] {
            assert_eq!(Network::parse(typed).unwrap().to_string(), meant);
        }
        for typed in ["", "school", "192.0.2", "0.0.0.0/0", "2000::/3", "::ffff:192.0.2.0/120"] {
            assert!(Network::parse(typed).unwrap_err().message.starts_with("network: "), "{typed}");
        }
    }
}
