"""Hash passwords, and sign tokens."""
import base64, hashlib, hmac, json, secrets, struct, uuid

def encode(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()

def sign(claims, key):
    body = encode(json.dumps(claims, separators=(",", ":")).encode())
    return f"{body}.{encode(hmac.new(key, body.encode(), hashlib.sha256).digest())}"

def one_time_code(secret, counter):
    digest = hmac.digest(base64.b32decode(secret), struct.pack(">Q", counter), "sha1")
    return f"{(struct.unpack_from('>I', digest, digest[-1] & 15)[0] & 0x7FFFFFFF) % 10**6:06}"

key = hashlib.pbkdf2_hmac("sha256", b"correct horse", b"salt", 1000)
claims = {"sub": str(uuid.uuid5(uuid.NAMESPACE_DNS, "example.org")), "admin": False}
print(token := sign(claims, key), hmac.compare_digest(token, sign(claims | {"admin": True}, key)))
print(one_time_code("JBSWY3DPEHPK3PXP", 5), len(secrets.token_urlsafe(16)), uuid.uuid4().version)
try:
    base64.b64decode("abcde")
except ValueError as error:
    print(type(error).__name__, error)
