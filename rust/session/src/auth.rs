//! Luanti's variant of SRP-6a, which proves a password without sending it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use num_bigint::BigUint;
use sha1::Sha1;
use sha2::{Digest, Sha256};
use srp::client::SrpClient;
use srp::groups::G_2048;

use crate::Password;

type Srp = SrpClient<'static, Sha256>;
const KEY_BYTES: usize = 256;

/// What a server stores in place of the password.
pub(crate) fn verifier(name: &str, password: &Password, salt: &[u8]) -> Vec<u8> {
    Srp::new(&G_2048).compute_verifier(
        name.to_ascii_lowercase().as_bytes(),
        password.0.as_bytes(),
        salt,
    )
}

/// What stands in for the password of an account from before SRP.
pub(crate) fn legacy_password(name: &str, password: &Password) -> Password {
    if password.0.is_empty() {
        return Password::default();
    }
    STANDARD_NO_PAD
        .encode(
            Sha1::new()
                .chain_update(name)
                .chain_update(&password.0)
                .finalize(),
        )
        .into()
}

/// One attempt to prove a password.
pub(crate) struct Proof {
    name: String,
    password: Password,
    secret: BigUint,
    /// SRP's `A`, which goes to the server first.
    pub client_key: Vec<u8>,
}

impl Proof {
    /// `secret` must be random and never used again.
    pub fn new(name: &str, password: Password, secret: [u8; 32]) -> Self {
        let client_key = Srp::new(&G_2048).compute_public_ephemeral(&secret);
        Self {
            name: name.to_owned(),
            password,
            secret: BigUint::from_bytes_be(&secret),
            client_key,
        }
    }

    /// SRP's `M`, from the server's salt and its `B`. `None` when `B` would make the proof unsafe.
    pub fn answer(&self, salt: &[u8], server_key: &[u8]) -> Option<Vec<u8>> {
        let server_number = BigUint::from_bytes_be(server_key);
        if server_number == BigUint::ZERO || server_number >= G_2048.n {
            return None;
        }
        let server_key = server_number.to_bytes_be();
        // The keys are padded here and nowhere else, which is where the `srp` crate differs.
        let padded = |key: &[u8]| [&[0; KEY_BYTES][key.len()..], key].concat();
        let scrambler =
            BigUint::from_bytes_be(&hash(&[&padded(&self.client_key), &padded(&server_key)]));
        let identity = Srp::compute_identity_hash(
            self.name.to_ascii_lowercase().as_bytes(),
            self.password.0.as_bytes(),
        );
        let shared = Srp::new(&G_2048).compute_premaster_secret(
            &server_number,
            &srp::utils::compute_k::<Sha256>(&G_2048),
            &Srp::compute_x(&identity, salt),
            &self.secret,
            &scrambler,
        );
        let [modulus, generator, shared] =
            [&G_2048.n, &G_2048.g, &shared].map(|number| hash(&[&number.to_bytes_be()]));
        let group: Vec<u8> = modulus.iter().zip(generator).map(|(n, g)| n ^ g).collect();
        Some(hash(&[
            &group,
            &hash(&[self.name.as_bytes()]),
            salt,
            &self.client_key,
            &server_key,
            &shared,
        ]))
    }
}

fn hash(parts: &[&[u8]]) -> Vec<u8> {
    Sha256::digest(parts.concat()).to_vec()
}
