# ssl: verification by default, buffers, and urllib and asyncio against servers on the loopback interface.
import asyncio
import os
import socket
import ssl
import threading
import urllib.request

PEM = os.path.join(os.path.dirname(os.path.abspath(__file__)), "localhost.pem")
serving = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
serving.load_cert_chain(PEM)
serving.set_alpn_protocols(["h2", "echo"])
trusting = ssl.create_default_context(cafile=PEM)
trusting.set_alpn_protocols(["echo"])


def shake(context, name):
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client, server = context.wrap_bio(down, up, server_hostname=name), serving.wrap_bio(up, down, server_side=True)
    for end in [client, server] * 3:
        try:
            end.do_handshake()
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLCertVerificationError as error:
            return error.verify_code, error.verify_message
    client.write(b"hello")
    return server.read(), client.version(), client.selected_alpn_protocol(), client.getpeercert()


print(shake(trusting, "localhost"), shake(trusting, "other.test"), shake(ssl.create_default_context(), "localhost"), sep="\n")
trusting.set_alpn_protocols([])


def answer(listener):
    with serving.wrap_socket(listener.accept()[0], server_side=True) as peer:
        peer.recv(4096)
        peer.sendall(b"HTTP/1.0 200 OK\r\nContent-Length: 100000\r\n\r\n" + b"x" * 100_000)


with socket.create_server(("127.0.0.1", 0)) as listener:
    threading.Thread(target=answer, args=[listener]).start()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trusting))
    with opener.open(f"https://127.0.0.1:{listener.getsockname()[1]}/") as response:
        print(response.status, len(response.read()))


async def shout(reader, writer):
    writer.write((await reader.readline()).upper())
    writer.close()


async def main():
    async with await asyncio.start_server(shout, "127.0.0.1", 0, ssl=serving) as server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname(), ssl=trusting)
        writer.write(b"quiet\n")
        print(await reader.read())
        writer.close()
        await writer.wait_closed()


asyncio.run(main())
