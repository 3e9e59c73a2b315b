# Input that is long enough to be taken in pieces gives the same digests.
import binascii
import hashlib
import hmac
import zlib

data = bytes(range(251)) * 7000
print(hashlib.sha256(data).hexdigest(), hashlib.blake2s(data).hexdigest())
print(hashlib.shake_128(b"a").digest(len(data))[-8:], zlib.adler32(data), binascii.crc_hqx(data, 1))
for key in data[:1024], data[:1025], data:
    print(hmac.new(key, data, "md5").hexdigest(), hmac.digest(key, data, "sha3_224").hex())
    print(hashlib.pbkdf2_hmac("sha1", key, data, 3, 30).hex())
