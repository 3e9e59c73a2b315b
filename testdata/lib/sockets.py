# sockets.py: a loopback server, a timeout, datagrams, and asyncio's streams over a pair.
import asyncio
import socket
import threading

with socket.create_server(("127.0.0.1", 0)) as server:

    def shout():
        connection, _ = server.accept()
        with connection, connection.makefile("rb") as lines:
            for line in lines:
                connection.sendall(line.upper())

    worker = threading.Thread(target=shout)
    worker.start()
    address = server.getsockname()
    with socket.create_connection(address) as client:
        client.sendall(b"hello\n")
        print(client.recv(6, socket.MSG_WAITALL), client.getpeername() == address, client.family, client.type)
        client.settimeout(0.01)
        try:
            client.recv(1)
        except TimeoutError as e:
            print(repr(e))
    worker.join()

with socket.socket(type=socket.SOCK_DGRAM) as s:
    s.bind(("127.0.0.1", 0))
    s.sendto(b"note", s.getsockname())
    print(s.recvfrom(100) == (b"note", s.getsockname()))
print(socket.inet_ntop(socket.AF_INET6, socket.inet_pton(socket.AF_INET6, "0:0::1")), socket.inet_aton("1.2.3.4"))


async def main():
    (_, writer), (reader, other) = [await asyncio.open_connection(sock=end) for end in socket.socketpair()]
    writer.write(b"x" * 1_000_000)
    writer.close()
    print(len(await reader.read()), await asyncio.to_thread(sum, [1, 2]))
    other.close()


asyncio.run(main())
