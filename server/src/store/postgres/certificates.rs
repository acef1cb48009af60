//! Decides whether to trust the database's certificate.
//!
//! rustls holds certificates to the web's rules. Those that PostgreSQL's manual has people make
//! break three: they are of version 1, or are their own authority, and name the host only in their
//! common name. libpq takes them, so under a host's own `sslrootcert` they are checked here.

use std::net::IpAddr;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, CryptoProvider, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, SignatureVerificationAlgorithm, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use x509_cert::der::oid::AssociatedOid;
use x509_cert::der::oid::db::{rfc4519::CN, rfc5280::ID_KP_SERVER_AUTH};
use x509_cert::der::{Decode, Encode, EncodeValue};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{
    BasicConstraints, ExtendedKeyUsage, KeyUsage, NameConstraints, SubjectAltName,
};
use x509_cert::{Certificate, Version};

const LONGEST_CHAIN: u8 = 6;

#[derive(Debug)]
pub(super) enum Trust {
    /// Encrypts without asking who is there.
    Anyone,
    /// The system's authorities. They sign for anybody, so the host's name is always checked.
    Public(Vec<CertificateDer<'static>>),
    Private {
        roots: Vec<CertificateDer<'static>>,
        checks_name: bool,
    },
}

#[derive(Debug)]
pub(super) struct Verifier {
    trust: Trust,
    anchors: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    pub(super) fn new(trust: Trust, provider: &CryptoProvider) -> Verifier {
        let mut anchors = RootCertStore::empty();
        if let Trust::Public(roots) | Trust::Private { roots, .. } = &trust {
            anchors.add_parsable_certificates(roots.iter().cloned());
        }
        Verifier { trust, anchors, algorithms: provider.signature_verification_algorithms }
    }

    /// Follows signatures from the server's certificate up to a root.
    fn follow_chain(
        &self,
        leaf: &Certificate,
        sent: &[CertificateDer<'_>],
        roots: &[CertificateDer<'_>],
        now: UnixTime,
    ) -> Result<(), Error> {
        let [sent, roots] = [sent, roots].map(|all| Vec::from_iter(all.iter().flat_map(parse)));
        let mut subject = leaf;
        for depth in 0..LONGEST_CHAIN {
            require_usable(subject, now)?;
            if roots.contains(subject) {
                return Ok(());
            }
            let has_signed = |issuer: &&Certificate| {
                is_authority(issuer, depth, roots.contains(issuer)) && self.signed(issuer, subject)
            };
            subject = roots.iter().chain(&sent).find(has_signed).ok_or(UNKNOWN_ISSUER)?;
        }
        Err(UNKNOWN_ISSUER)
    }

    fn signed(&self, issuer: &Certificate, subject: &Certificate) -> bool {
        let used = contents(&subject.signature_algorithm);
        let fitting = self.algorithms.all.iter().filter(|it| *it.signature_alg_id() == *used);
        let (body, signature) = (&subject.tbs_certificate, subject.signature.raw_bytes());
        body.issuer == issuer.tbs_certificate.subject
            && body.to_der().is_ok_and(|message| key_signed(issuer, fitting, &message, signature))
    }
}

const UNKNOWN_ISSUER: Error = Error::InvalidCertificate(CertificateError::UnknownIssuer);

fn parse(certificate: &CertificateDer<'_>) -> Result<Certificate, Error> {
    Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding.into())
}

/// DER without its outer tag and length, which is how rustls names an algorithm.
fn contents(value: &impl EncodeValue) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.encode_value(&mut bytes).map(|()| bytes).unwrap_or_default()
}

fn key_signed<'a>(
    holder: &Certificate,
    mut algorithms: impl Iterator<Item = &'a &'static dyn SignatureVerificationAlgorithm>,
    message: &[u8],
    signature: &[u8],
) -> bool {
    let key = &holder.tbs_certificate.subject_public_key_info;
    algorithms.any(|it| {
        *it.public_key_alg_id() == *contents(&key.algorithm)
            && it.verify_signature(key.subject_public_key.raw_bytes(), message, signature).is_ok()
    })
}

fn extension<'a, T: Decode<'a> + AssociatedOid>(of: &'a Certificate) -> Result<Option<T>, Error> {
    let found = of.tbs_certificate.get::<T>().map_err(|_| CertificateError::BadEncoding)?;
    Ok(found.map(|(_, extension)| extension))
}

/// In date, fit for a server's chain, and with no restriction that is not enforced here.
fn require_usable(certificate: &Certificate, now: UnixTime) -> Result<(), Error> {
    let body = &certificate.tbs_certificate;
    let understood =
        [BasicConstraints::OID, KeyUsage::OID, ExtendedKeyUsage::OID, SubjectAltName::OID];
    let mut others =
        body.extensions.iter().flatten().filter(|it| !understood.contains(&it.extn_id));
    let uses = extension::<ExtendedKeyUsage>(certificate)?;
    Err(Error::from(if now.as_secs() < body.validity.not_before.to_unix_duration().as_secs() {
        CertificateError::NotValidYet
    } else if now.as_secs() > body.validity.not_after.to_unix_duration().as_secs() {
        CertificateError::Expired
    } else if others.any(|it| it.critical || it.extn_id == NameConstraints::OID) {
        CertificateError::UnhandledCriticalExtension
    } else if uses.is_some_and(|uses| !uses.0.contains(&ID_KP_SERVER_AUTH)) {
        CertificateError::InvalidPurpose
    } else {
        return Ok(());
    }))
}

/// Whether it may sign a certificate that has `below` other authorities under it.
fn is_authority(certificate: &Certificate, below: u8, is_root: bool) -> bool {
    let may_sign = extension::<KeyUsage>(certificate)
        .is_ok_and(|uses| uses.is_none_or(|uses| uses.key_cert_sign()));
    match extension::<BasicConstraints>(certificate) {
        Ok(Some(it)) => {
            may_sign && it.ca && it.path_len_constraint.is_none_or(|most| below <= most)
        }
        // Version 1 has no way to say so, and is believed only of a root.
        Ok(None) => is_root && certificate.tbs_certificate.version == Version::V1,
        Err(_) => false,
    }
}

/// The common name counts where the certificate lists no other name of the host's kind.
fn has_common_name(certificate: &Certificate, host: &str) -> Result<bool, Error> {
    let is_address = host.parse::<IpAddr>().is_ok();
    let listed = extension::<SubjectAltName>(certificate)?.map_or(Vec::new(), |names| names.0);
    let is_of_kind = |name: &GeneralName| match name {
        GeneralName::DnsName(_) => !is_address,
        GeneralName::IpAddress(_) => is_address,
        _ => false,
    };
    let mut parts = certificate.tbs_certificate.subject.0.iter().flat_map(|part| part.0.iter());
    let Some(common) = parts.find(|part| part.oid == CN) else { return Ok(false) };
    let wildcard =
        host.split_once('.').filter(|_| !is_address).map(|(_, rest)| format!("*.{rest}"));
    let fits = |name: &str| name.as_bytes().eq_ignore_ascii_case(common.value.value());
    Ok(!listed.iter().any(is_of_kind) && (fits(host) || wildcard.as_deref().is_some_and(fits)))
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer<'_>,
        sent: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let is_signed = || {
            let (leaf, all) = (ParsedCertificate::try_from(leaf)?, self.algorithms.all);
            verify_server_cert_signed_by_trust_anchor(&leaf, &self.anchors, sent, now, all)
        };
        let is_named = || verify_server_name(&ParsedCertificate::try_from(leaf)?, host);
        match &self.trust {
            Trust::Anyone => {}
            Trust::Public(_) => is_signed().and_then(|()| is_named())?,
            Trust::Private { roots, checks_name } => {
                is_signed().or_else(|_| self.follow_chain(&parse(leaf)?, sent, roots, now))?;
                let is_misnamed = *checks_name && is_named().is_err();
                if is_misnamed && !has_common_name(&parse(leaf)?, &host.to_str())? {
                    return Err(CertificateError::NotValidForName.into());
                }
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signed, &self.algorithms).or_else(
            |_| {
                let schemes = self.algorithms.mapping.iter().filter(|(it, _)| *it == signed.scheme);
                let fitting = schemes.flat_map(|&(_, algorithms)| algorithms);
                key_signed(&parse(certificate)?, fitting, message, signed.signature())
                    .then(HandshakeSignatureValid::assertion)
                    .ok_or(CertificateError::BadSignature.into())
            },
        )
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signed, &self.algorithms).or_else(
            |_| {
                let key = parse(certificate)?.tbs_certificate.subject_public_key_info.to_der();
                let key = key.map_err(|_| CertificateError::BadEncoding)?.into();
                crypto::verify_tls13_signature_with_raw_key(message, &key, signed, &self.algorithms)
            },
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
