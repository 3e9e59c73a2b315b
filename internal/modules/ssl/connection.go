package ssl

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"strings"

	"github.com/pitu/pitu/internal/feed"
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/modules/socket"
	"github.com/pitu/pitu/internal/object"
)

// Sessions are never resumed, so this class has no instances.
//
//py:type sessionType _ssl.SSLSession

// maxRecord is the most plain data that one record holds.
const maxRecord = 16 << 10

// connection is one end of a TLS connection, over a socket or two buffers.
//
//py:type connectionType _ssl._SSLSocket
type connection struct {
	object.Header
	context  *context     //py:field _SSLSocket.context
	owner    object.Value //py:field _SSLSocket.owner
	server   bool         //py:field _SSLSocket.server_side
	hostname object.Value //py:field _SSLSocket.server_hostname

	socket             *socket.Socket // nil if there are buffers
	incoming, outgoing *bio

	wire      *wire
	tls       *tls.Conn
	handshake *feed.Routine
	settled   *tls.ConnectionState // nil until the handshake has succeeded
	plain     []byte               // decrypted, and not yet read
	record    []byte               // the memory behind plain
	unsent    int                  // how much plain data a write that must be repeated has taken
	ended     bool                 // the peer has said that it sends no more
}

func (c *context) connect(t *object.Thread, server bool, hostname, owner, session object.Value) (*connection, error) {
	name := ""
	if s, ok := object.AsStr(hostname); ok {
		name = s.String()
	}
	switch {
	case server && c.protocol == protocolClient:
		return nil, fail(t, errorProtocol, "Cannot create a server socket with a PROTOCOL_TLS_CLIENT context")
	case !server && c.protocol == protocolServer:
		return nil, fail(t, errorProtocol, "Cannot create a client socket with a PROTOCOL_TLS_SERVER context")
	case !session.IsNone():
		return nil, t.Raise(object.TypeError, "Value is not a SSLSession.")
	case strings.Contains(name, "\x00"):
		return nil, t.Raise(object.TypeError, "argument must be encoded string without null bytes, not str")
	case !hostname.IsNone() && (name == "" || name[0] == '.'):
		return nil, t.Raise(object.ValueError, "server_hostname cannot be an empty string or start with a leading dot.")
	}
	s, w := object.New[connection](t, connectionType), &wire{}
	s.context, s.owner, s.server, s.hostname, s.wire = c, owner, server, hostname, w
	if server {
		s.tls = tls.Server(w, &tls.Config{GetConfigForClient: w.awaitAnswer})
	} else {
		s.tls = tls.Client(w, c.config(w, false, name))
	}
	conn := s.tls
	s.handshake = feed.NewRoutine(func(pause func()) error {
		w.pause = pause
		err := conn.Handshake()
		w.pause = nil
		return err
	})
	t.Charge(4 * maxRecord)
	return s, nil
}

func (w *wire) awaitAnswer(hello *tls.ClientHelloInfo) (*tls.Config, error) {
	w.hello = hello
	if w.pause(); w.answer == nil {
		return nil, errors.New("the server name callback failed")
	}
	return w.answer, nil
}

//py:def _SSLContext._wrap_socket(sock, server_side, server_hostname=None, *, owner=None, session=None)
func (c *context) wrapSocket(t *object.Thread, sock *socket.Socket, server bool, hostname, owner, session object.Value) (*connection, error) {
	s, err := c.connect(t, server, hostname, owner, session)
	if err == nil {
		s.socket = sock
	}
	return s, err
}

//py:def _SSLContext._wrap_bio(incoming, outgoing, server_side, server_hostname=None, *, owner=None, session=None)
func (c *context) wrapBuffers(t *object.Thread, incoming, outgoing *bio, server bool, hostname, owner, session object.Value) (*connection, error) {
	s, err := c.connect(t, server, hostname, owner, session)
	if err == nil {
		s.incoming, s.outgoing = incoming, outgoing
	}
	return s, err
}

//py:set _SSLSocket.context
func (s *connection) setContext(c *context) { s.context = c }

// operation is one call's use of the socket or the buffers.
type operation struct {
	*connection
	name     string
	deadline oscall.Deadline
}

func (s *connection) begin(name string) operation {
	if s.socket == nil {
		return operation{connection: s}
	}
	return operation{s, name, s.socket.Deadline()}
}

func (op operation) explain(t *object.Thread, err error, want int, direction string) error {
	if err == host.EAGAIN {
		return fail(t, want, "The operation did not complete ("+direction+")")
	} else if object.Matches(err, object.TimeoutError) {
		return t.Raise(object.TimeoutError, "The %s operation timed out", op.name)
	}
	return oscall.Error(t, err)
}

// send passes on all that crypto/tls has written.
func (op operation) send(t *object.Thread) error {
	out := &op.wire.out
	if op.socket == nil {
		_, err := out.WriteTo(&op.outgoing.data)
		return err
	}
	for out.Len() > 0 {
		n, err := op.socket.Transfer(t, out.Bytes, true, op.deadline)
		if out.Next(n); err != nil {
			return op.explain(t, err, errorWantWrite, "write")
		}
	}
	return nil
}

// receive gives crypto/tls some more input.
func (op operation) receive(t *object.Thread) (err error) {
	var room []byte
	next := func() []byte { room = op.wire.room(); return room }
	var n int
	if op.socket != nil {
		n, err = op.socket.Transfer(t, next, false, op.deadline)
	} else if n, _ = op.incoming.data.Read(next()); n == 0 && !op.incoming.ended {
		err = host.EAGAIN
	}
	if op.wire.arrived(room[:n]); n == 0 && err == nil {
		if op.ended = op.settled != nil && op.context.options&optionIgnoreEOF != 0; !op.ended {
			return raise(t, object.State[state](t).classes[errorEOF], errorEOF, "UNEXPECTED_EOF_WHILE_READING", "EOF occurred in violation of protocol")
		}
	}
	return op.explain(t, err, errorWantRead, "read")
}

// answerHello lets the program see the name that a client asks for, and choose a context.
func (s *connection) answerHello(t *object.Thread) {
	name := object.None
	if s.wire.hello.ServerName != "" {
		name = t.DecodeFS(s.wire.hello.ServerName).Value()
	}
	s.wire.hello = nil
	if callback := s.context.sniCallback; !callback.IsNilOrNone() {
		alert, err := t.Call(callback, s.owner, name, s.context.Value())
		if err != nil {
			t.ReportUnraisable(err, "", callback)
		}
		if err != nil || !alert.IsNone() {
			return
		}
	}
	s.wire.answer = s.context.config(s.wire, true, "")
}

func (op operation) shakeHands(t *object.Thread) error {
	for op.settled == nil {
		switch done, err := op.handshake.Resume(); {
		case err != nil:
			_ = op.send(t) // the alert is a courtesy
			return protocolError(t, err)
		case done:
			op.settled = new(op.tls.ConnectionState())
		case op.wire.hello != nil:
			op.answerHello(t)
		default:
			if err := op.send(t); err != nil {
				return err
			}
			if err := op.receive(t); err != nil {
				return err
			}
		}
	}
	if op.unsent > 0 {
		return nil
	}
	return op.send(t)
}

// doHandshake agrees on keys with the peer, and verifies it.
//
//py:def _SSLSocket.do_handshake()
func (s *connection) doHandshake(t *object.Thread) error { return s.begin("handshake").shakeHands(t) }

// write encrypts and sends data, and returns how much. A non-blocking socket may take only a part.
//
//py:def _SSLSocket.write(b, /)
func (s *connection) write(t *object.Thread, data []byte) (sent int, err error) {
	op := s.begin("write")
	if err := op.shakeHands(t); err != nil {
		return 0, err
	}
	for sent < len(data) {
		if s.unsent == 0 {
			if s.unsent, err = s.tls.Write(data[sent:min(len(data), sent+4*maxRecord)]); err != nil {
				return 0, protocolError(t, err)
			}
		}
		if err := op.send(t); sent > 0 && object.Matches(err, object.State[state](t).classes[errorWantWrite]) {
			return sent, nil
		} else if err != nil {
			return 0, err
		}
		sent, s.unsent = min(sent+s.unsent, len(data)), 0
	}
	return sent, nil
}

// fill waits until there is plain data, or the peer has ended.
func (op operation) fill(t *object.Thread) error {
	if op.record == nil {
		op.record = make([]byte, maxRecord)
	}
	for len(op.plain) == 0 && !op.ended {
		n, err := op.tls.Read(op.record)
		switch op.plain, op.ended = op.record[:n], err == io.EOF; {
		case n > 0 || op.ended:
		case errors.Is(err, errStarved):
			if err := op.receive(t); err != nil {
				return err
			}
		case err != nil:
			return protocolError(t, err)
		}
	}
	return nil
}

// read returns up to size bytes, or puts them in a buffer and returns how many.
//
//py:def _SSLSocket.read(size, buffer=?, /)
func (s *connection) read(t *object.Thread, size int, buffer object.Value) (_ object.Value, err error) {
	var into []byte
	if !buffer.IsNil() {
		var writable bool
		if into, writable, err = t.WritableBytes(buffer); err == nil && !writable {
			err = object.Param{Function: "read", Label: "argument 2"}.WrongType(t, "read-write bytes-like object", buffer)
		}
		if size <= 0 || size > len(into) {
			size = len(into)
		}
	} else if size < 0 {
		err = t.Raise(object.ValueError, "size should not be negative")
	}
	if op := s.begin("read"); size > 0 && err == nil {
		if err = op.shakeHands(t); err == nil {
			err = op.fill(t)
		}
	}
	if err != nil {
		return object.Value{}, err
	}
	data := s.plain[:min(size, len(s.plain))]
	if s.plain = s.plain[len(data):]; buffer.IsNil() {
		return t.CopyBytes(data).Value(), nil
	}
	return object.Int(copy(into, data)), nil
}

// pending returns how many bytes can be read without waiting.
//
//py:def _SSLSocket.pending()
func (s *connection) pending() int { return len(s.plain) }

// shutdown ends TLS on both sides, and returns the socket, if any.
//
//py:def _SSLSocket.shutdown()
func (s *connection) shutdown(t *object.Thread) (*socket.Socket, error) {
	if s.settled == nil {
		return nil, refuse(t, "shutdown while in init")
	}
	op := s.begin("read")
	if err := s.tls.CloseWrite(); err != nil {
		return nil, protocolError(t, err)
	}
	err := op.send(t)
	if err == nil {
		err = op.fill(t)
	}
	if err == nil && !s.ended {
		err = refuse(t, "application data after close notify")
	}
	return s.socket, err
}

// peerCertificate returns the peer's certificate, whose fields are given only if it was verified.
//
//py:def _SSLSocket.getpeercert(der=False, /)
func (s *connection) peerCertificate(t *object.Thread, binary bool) (object.Value, error) {
	switch {
	case s.settled == nil:
		return object.Value{}, t.Raise(object.ValueError, "handshake not done yet")
	case len(s.settled.PeerCertificates) == 0:
		return object.None, nil
	case binary:
		return t.CopyBytes(s.settled.PeerCertificates[0].Raw).Value(), nil
	case s.wire.verified == nil:
		return t.NewDict().Value(), nil
	}
	return describe(t, s.settled.PeerCertificates[0]), nil
}

//py:def _SSLSocket.get_verified_chain()
func (s *connection) verifiedChain(t *object.Thread) *object.List {
	return listChain(t, s.wire.verified)
}

//py:def _SSLSocket.get_unverified_chain()
func (s *connection) unverifiedChain(t *object.Thread) *object.List {
	if s.settled == nil {
		return nil
	}
	return listChain(t, s.settled.PeerCertificates)
}

//py:def _SSLSocket.version()
func (s *connection) version(t *object.Thread) object.Value {
	if s.settled == nil {
		return object.None
	}
	return versionName(t, s.settled.Version)
}

//py:def _SSLSocket.cipher()
func (s *connection) cipher(t *object.Thread) *object.Tuple {
	if s.settled == nil {
		return nil
	}
	return t.NewTuple(t.NewStr(suiteName(s.settled.CipherSuite)).Value(), s.version(t), suiteBits(s.settled.CipherSuite))
}

//py:def _SSLSocket.selected_alpn_protocol()
func (s *connection) protocol(t *object.Thread) *object.Str {
	if s.settled == nil || s.settled.NegotiatedProtocol == "" {
		return nil
	}
	return t.DecodeFS(s.settled.NegotiatedProtocol)
}

//py:def _SSLSocket.get_channel_binding(cb_type='tls-unique')
func (s *connection) channelBinding(t *object.Thread, kind string) (*object.Bytes, error) {
	if kind != "tls-unique" {
		return nil, t.Raise(object.ValueError, "'%s' channel binding type not implemented", kind)
	} else if s.settled == nil || s.settled.TLSUnique == nil {
		return nil, nil
	}
	return t.BytesOf(bytes.Clone(s.settled.TLSUnique)), nil
}

// none answers for what crypto/tls does not have or tell.
//
//py:def _SSLSocket.compression()
//py:def _SSLSocket.shared_ciphers()
//py:get _SSLSocket.session
func (*connection) none() object.Value { return object.None }

//py:get _SSLSocket.session_reused
func (*connection) sessionReused() bool { return false }
