//! A hash that is the same on every platform.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh64::Xxh64;

/// Hashes a value's serialised form, in which lengths do not depend on the width of `usize`.
pub fn fingerprint(value: &(impl Serialize + ?Sized)) -> u64 {
    postcard::serialize_with_flavor(value, Digest(Xxh64::new(0))).expect("plain data serialises")
}

/// Hashes bytes as they are, far more quickly.
pub fn checksum(bytes: &[u8]) -> u64 {
    let mut digest = Xxh64::new(0);
    digest.update(bytes);
    digest.digest()
}

struct Digest(Xxh64);

impl Flavor for Digest {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.update(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0.digest())
    }
}
