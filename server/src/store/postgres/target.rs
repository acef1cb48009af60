//! Reads a `postgres://` URL, with libpq's meanings for `sslmode` and `sslrootcert`.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use percent_encoding::percent_decode_str;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::WebPkiSupportedAlgorithms;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_postgres::config::Host;
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Connection, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{PATIENCE, promptly};
use crate::store::StoreResult;

/// A node that freezes in a transaction must not keep its rooms locked.
const SESSION_OPTIONS: &str = "-c idle_in_transaction_session_timeout=5s -c statement_timeout=10s";

type TlsStream = <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream;

#[derive(Clone)]
pub(in crate::store) struct Target {
    pub config: Config,
    pub tls: MakeRustlsConnect,
}

impl Target {
    pub(in crate::store) fn parse(url: &str) -> anyhow::Result<Target> {
        let is_postgres = url.starts_with("postgres://") || url.starts_with("postgresql://");
        ensure!(is_postgres, "a database URL must start with postgres://");
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let (mut verifies, mut roots, mut kept) = (false, None, Vec::new());
        for option in query.split('&').filter(|option| !option.is_empty()) {
            match option.split_once('=') {
                Some(("sslrootcert", file)) => {
                    roots = Some(percent_decode_str(file).decode_utf8()?)
                }
                Some(("sslmode", "verify-full" | "verify-ca")) => {
                    verifies = true;
                    kept.push("sslmode=require");
                }
                _ => kept.push(option),
            }
        }
        // The driver's error may quote a piece of the password, so it is not passed on.
        let mut config: Config = format!("{base}?{}", kept.join("&")).parse().ok().context(
            "cannot read the database URL: expected postgres://USER:PASSWORD@HOST:PORT/NAME?OPTIONS, with options that libpq \
             knows and punctuation in the password percent-encoded",
        )?;
        let options = format!("{SESSION_OPTIONS} {}", config.get_options().unwrap_or_default());
        config.options(options).application_name("noughts").connect_timeout(PATIENCE);
        config.keepalives_idle(Duration::from_secs(10)).tcp_user_timeout(Duration::from_secs(15));
        let tls = tls(verifies || roots.is_some(), roots.as_deref())?;
        Ok(Target { config, tls: MakeRustlsConnect::new(tls) })
    }

    pub(super) async fn connect(&self) -> StoreResult<(Client, Connection<Socket, TlsStream>)> {
        promptly(async { Ok(self.config.connect(self.tls.clone()).await?) }).await
    }
}

/// The host and port alone.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let port = self.config.get_ports().first().unwrap_or(&5432);
        match self.config.get_hosts().first() {
            // An unencoded `@` in a password puts the rest of it here.
            Some(Host::Tcp(host)) if !host.contains('@') => write!(f, "at {host}:{port}"),
            _ => write!(f, "on port {port}"),
        }
    }
}

fn tls(verifies: bool, roots_file: Option<&str>) -> anyhow::Result<ClientConfig> {
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but builds far more easily"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let builder = ClientConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()?;
    let any = Arc::new(AnyCertificate(builder.crypto_provider().signature_verification_algorithms));
    if !verifies {
        return Ok(builder.dangerous().with_custom_certificate_verifier(any).with_no_client_auth());
    }
    let certificates = match roots_file.filter(|&file| file != "system") {
        Some(file) => CertificateDer::pem_file_iter(file)
            .and_then(Iterator::collect)
            .with_context(|| format!("cannot read sslrootcert {file}"))?,
        None => rustls_native_certs::load_native_certs().certs,
    };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    Ok(builder.with_root_certificates(roots).with_no_client_auth())
}

/// `prefer` and `require` encrypt without asking who signed the certificate.
#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        rustls::crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        rustls::crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
