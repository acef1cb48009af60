//! TLS to the database, with libpq's meanings for its options.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, SupportedProtocolVersion};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::certificates::{Trust, Verifier};
use super::options::Options;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

const MODES: [(&str, Mode); 6] = [
    ("disable", Mode::Disable),
    ("allow", Mode::Allow),
    ("prefer", Mode::Prefer),
    ("require", Mode::Require),
    ("verify-ca", Mode::VerifyCa),
    ("verify-full", Mode::VerifyFull),
];

pub(super) struct Tls {
    pub mode: Mode,
    pub maker: MakeRustlsConnect,
}

impl Tls {
    pub(super) fn new(options: &mut Options) -> Result<Tls> {
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but builds far more easily"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let roots = options.text("sslrootcert");
        let implied = [
            (roots.as_deref() == Some("system")).then_some(Mode::VerifyFull),
            options.choice("ssl", &[("true", Mode::Require)])?,
            options.choice("requiressl", &[("0", Mode::Prefer), ("1", Mode::Require)])?,
        ];
        let mode = options.choice("sslmode", &MODES)?.or(implied.into_iter().flatten().next());
        let mode = mode.unwrap_or(Mode::Prefer);
        let verifier = Verifier::new(trust(mode, roots.as_deref())?, &provider);
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_protocol_versions(&versions(options)?)
            .context("ssl_min_protocol_version is above ssl_max_protocol_version")?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match identity(options, &provider)? {
            Some(own) => builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(own))),
            None => builder.with_no_client_auth(),
        };
        config.enable_sni = options.number("sslsni")? != Some(0);
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        options.only("sslcompression", &["0"])?;
        options.only("sslcertmode", &["allow"])?;
        Ok(Tls { mode, maker: MakeRustlsConnect::new(config) })
    }
}

fn trust(mode: Mode, roots: Option<&str>) -> Result<Trust> {
    Ok(match (mode, roots) {
        (Mode::Disable, _) | (Mode::Allow | Mode::Prefer | Mode::Require, None) => Trust::Anyone,
        (_, None | Some("system")) => Trust::Public(rustls_native_certs::load_native_certs().certs),
        (_, Some(file)) => Trust::Private {
            roots: certificates_in(file).context("cannot read sslrootcert")?,
            checks_name: mode == Mode::VerifyFull,
        },
    })
}

fn versions(options: &mut Options) -> Result<Vec<&'static SupportedProtocolVersion>> {
    let names = [("TLSv1", 0), ("TLSv1.1", 1), ("TLSv1.2", 2), ("TLSv1.3", 3)];
    let least = options.choice("ssl_min_protocol_version", &names)?.unwrap_or(2);
    let most = options.choice("ssl_max_protocol_version", &names[2..])?.unwrap_or(3);
    let all = [(3, &TLS13), (2, &TLS12)].into_iter();
    Ok(all.filter(|(minor, _)| (least..=most).contains(minor)).map(|(_, it)| it).collect())
}

/// The certificate with which this node shows who it is.
fn identity(options: &mut Options, provider: &CryptoProvider) -> Result<Option<CertifiedKey>> {
    let (certificate, key) = (options.text("sslcert"), options.text("sslkey"));
    ensure!(certificate.is_some() == key.is_some(), "sslcert and sslkey go together");
    let Some((certificate, key)) = certificate.zip(key) else { return Ok(None) };
    let chain = certificates_in(&certificate).context("cannot read sslcert")?;
    let key = PrivateKeyDer::from_pem_file(key)
        .context("cannot read sslkey, which must be PEM with no passphrase")?;
    let key = provider.key_provider.load_private_key(key).context("cannot use sslkey")?;
    Ok(Some(CertifiedKey::new(chain, key)))
}

fn certificates_in(file: &str) -> Result<Vec<CertificateDer<'static>>> {
    let certificates: Vec<_> = CertificateDer::pem_file_iter(file).and_then(Iterator::collect)?;
    ensure!(!certificates.is_empty(), "it holds no PEM certificate");
    Ok(certificates)
}
