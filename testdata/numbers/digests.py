# The hashes under hashlib.
import _blake2
import _hashlib

data = bytes(range(256)) * 3
for name in "md5 sha1 sha224 SHA256 sha384 sha512 sha3_256 blake2b blake2s".split():
    h = _hashlib.new(name, data[:128])
    copy = h.copy()
    h.update(data)
    print(h.name, h.block_size, h.hexdigest(), copy.digest()[:4], _hashlib.hmac_digest(b"key", data, name)[:4])
print(_hashlib.openssl_shake_128(b"a").hexdigest(5))
for blake in (_blake2.blake2b, _blake2.blake2s):
    tree = dict(fanout=2, depth=3, leaf_size=4, node_offset=5, node_depth=6, inner_size=7, last_node=True)
    print(blake(data, digest_size=9, key=b"k", salt=b"s", person=b"p", **tree).hexdigest(), blake(key=b"k").hexdigest())
print(_hashlib.pbkdf2_hmac("sha1", b"word", b"salt", 10, 50).hex(), _hashlib.scrypt(b"word", salt=b"salt", n=16, r=1, p=1, dklen=8).hex())
