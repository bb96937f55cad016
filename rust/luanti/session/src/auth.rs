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
pub(crate) struct SrpHandshake {
    name: String,
    password: Password,
    secret: BigUint,
    /// SRP's `A`, which goes to the server first.
    pub client_key: Vec<u8>,
}

impl SrpHandshake {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The proofs were worked out apart from this code, by the server's side of the exchange.
    #[test]
    fn the_proof_is_right_also_when_a_key_has_a_leading_zero() {
        let stored = verifier("Urist", &"secret".into(), b"salt");
        let server = srp::server::SrpServer::<Sha256>::new(&G_2048);
        for (client_secret, server_secret, lengths, expected) in [
            (
                1_u16,
                5000_u32,
                [256, 256],
                "3l6l2ahsx/ACMqNzEG86EQqF1L+A4u3gkB/b8ZORuP4",
            ),
            (
                1019_u16,
                5000_u32,
                [255, 256],
                "zrsgcV1XpGs98pODaZrOkRXVlLcRG4kAXhnCYtVRseE",
            ),
            (
                1_u16,
                5510_u32,
                [256, 255],
                "bBbCEqAN0STcsdLYs75RO7nxQNug/sn1NBt7auGUOE0",
            ),
        ] {
            let mut secret = [1; 32];
            secret[30..].copy_from_slice(&client_secret.to_be_bytes());
            let proof = SrpHandshake::new("Urist", "secret".into(), secret);
            let server_key = server.compute_public_ephemeral(&server_secret.to_be_bytes(), &stored);
            assert_eq!([proof.client_key.len(), server_key.len()], lengths);
            assert_eq!(
                STANDARD_NO_PAD.encode(proof.answer(b"salt", &server_key).unwrap()),
                expected
            );
        }
    }

    #[test]
    fn an_unsafe_server_key_gets_no_answer() {
        let proof = SrpHandshake::new("urist", "secret".into(), [1; 32]);
        for key in [vec![], vec![0; 256], G_2048.n.to_bytes_be(), vec![1; 300]] {
            assert_eq!(proof.answer(b"salt", &key), None);
        }
    }

    #[test]
    fn a_legacy_password_is_hashed_with_the_name_unless_it_is_empty() {
        assert_eq!(
            legacy_password("Urist", &"secret".into()).0,
            "4WLoPpLSdXT00TF6fzgBxqw6pN4"
        );
        assert_eq!(legacy_password("Urist", &"".into()).0, "");
    }
}
