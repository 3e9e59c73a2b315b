// Package ir is the register form that pitu runs, and the lowering of every
// version's bytecode to it.
//
// Lowering simulates the value stack. Each stack slot has a register, but a slot
// that only stands for a local or a constant is not copied there unless it must
// be, so most loads and stores fold into the instructions that use them. On the
// way it proves that no operand is unbound or NULL.
package ir

import "github.com/pitu/pitu/internal/object"

// Reg is a register, as its offset in bytes from the start of the frame. A frame
// holds the code's variables, then the local namespace and one scratch register,
// then the value stack.
type Reg uint32

// RegSize is the distance between two registers.
const RegSize = Reg(object.ValueSize)

// Op is an operation. Below, R[A] is a register, *P a constant, and "goto J" a
// jump by J bytes. An operation writes R[A] last, so that it may be an operand.
type Op uint8

// The operations. Those marked "cached" are never lowered to: the interpreter
// rewrites an instruction to one when it has seen how it is used.
const (
	Exit  Op = iota // leave the loop
	Move            // R[A] = R[B]
	Move2           // R[A] = R[B]; R[A+1] = R[C]
	Const           // R[A] = *P
	Clear           // R[A] = nil
	Check           // raise if the variable R[B] is unbound

	Jump         // goto J
	Loop         // goto J, and charge a step, as every jump back does
	JumpIfTrue   // if R[B] goto J
	JumpIfFalse  // if not R[B] goto J
	JumpIfIs     // if (R[B] is R[C]) == Sub goto J
	JumpIfIsK    // if (R[B] is *P) == Sub goto J
	CompareJump  // if the relation of R[B] to R[C] is in the mask N goto J; Sub is the comparison
	CompareJumpK // the same, of R[B] to *P

	// R[A] = R[B] op R[C], or with K, R[B] op *P. Sub is the operator, with InPlace and Swapped.
	Add
	AddK
	Sub
	SubK
	Mul
	MulK
	Div
	Mod
	ModK
	FloorDiv
	FloorDivK
	Bitwise // and, or, xor
	BitwiseK
	RShiftK
	Binary
	BinaryK

	Unary    // R[A] = op R[B], where Sub is the slot
	Truth    // R[A] = bool(R[B]) != Sub
	Compare  // R[A] = R[B] op R[C], made a bool if N is 1
	Is       // R[A] = (R[B] is R[C]) != Sub
	Contains // R[A] = (R[B] in R[C]) != Sub
	GetItem  // R[A] = R[B][R[C]]
	GetItemK // R[A] = R[B][*P]
	SetItem  // R[B][R[C]] = R[A]
	GetSlice // R[A] = R[B][R[C]:R[K]]

	LoadGlobal   // R[A] = the global or built-in Names[C]
	CachedGlobal // cached: R[A] = *P if the globals' stamp is K:J, unless that is nil
	CachedBuiltin
	StoreGlobal // the global Names[C] = R[B]
	CachedStoreGlobal
	LoadCell  // R[A] = the contents of R[B]
	StoreCell // the contents of R[A] = R[B]

	LoadAttr     // R[A] = R[B].name, where P is the name
	InlineAttr   // cached: R[A] = the attribute at offset J, if R[B]'s stamp is K
	CachedAttr   // cached: P lists what was found for each shape
	LoadMethod   // R[A], R[A+1] = a method of R[B] and R[B], or its attribute and nil
	CachedMethod // cached
	StoreAttr    // R[B].name = R[A]
	InlineStore  // cached: like InlineAttr
	InlineAdd    // cached: the same for a new attribute, which changes the shape
	CachedStore  // cached
	LoadSuper    // R[A] = R[B](R[B+1], R[B+2]).name; with CallsMethod, as LoadMethod

	// R[A] = R[B](R[C], ... K in all). Sub has CallsMethod; P has the keywords' names.
	// Call and CallMethod let the callee's frame start at the arguments. N is 1 in the literal form.
	Call
	CallMethod
	CallGeneral
	CallLen    // cached: P is the built-in
	CallAppend // cached
	Return     // return R[B]
	ReturnK    // return *P

	GetIter     // R[A] = iter(R[B]); with Sub, see Cursor and Owned
	ForIter     // R[A] = next(R[B]) and goto J; fall through at the end
	ForIterPair // the same, or, if it can, R[C], R[N] = next(R[B]) and goto K
	DropIter    // close R[B] if it is a generator that only this loop holds
	Unpack2     // R[A], R[C] = R[B]
	Unpack      // the registers listed in P = R[B]; K, unless -1, is the starred one

	MakeGenerator // return a generator, which resumes here with R[A] = None
	Yield         // yield R[B], and resume with R[A] = what was sent; Sub has Delegating and Guarded
	Send          // R[A] = what R[B].send(R[C]) yields; if it returns, R[A] = that and goto J

	BuildTuple  // R[A] = (R[B], ... K in all)
	BuildList   // R[A] = [R[B], ... K in all], with room for N
	BuildString // R[A] = R[B] + ... K in all
	ListAppend  // R[B].append(R[C]); with Sub, once for each item of the iterator R[B+1]
	Format      // R[A] = format(R[B] converted by Sub, R[C] if N is 1)
	Run         // R[A] = the Routine Sub applied to R[B], ... K in all; C and P depend on it

	Observe // tell the watchers what Sub says
	Switch  // move the frame to the literal form, as the Departure *P says
)

// Flags in Sub.
const (
	InPlace = 1 << 6 // the operator is augmented
	Swapped = 1 << 7 // the constant is the left operand

	// CallsMethod says that the register before the arguments holds self, or nil.
	CallsMethod = 1
	// OwnsCallee says that a MakeClosure made the callee for this call alone.
	OwnsCallee = 2

	// KeepsInt is in the K of a Format that may leave a small int for its BuildString to write.
	KeepsInt = 1

	// Cursor lets a sequence stand for its own iterator, with the position in the
	// register's second word. Owned says that a call handed the operand straight over,
	// and Looped that only a loop gets the iterator.
	Cursor = 1
	Owned  = 2
	Looped = 4

	// Delegating marks the yield of "yield from" or "await", on the iterator R[C]. If J
	// is not 0, that is where to go when a throw makes it return. Guarded says
	// that closing the generator here would run code.
	Delegating = 1
	Guarded    = 2
	// Handling says that an exception is being handled, in bytecode before 3.11.
	Handling = 4
)

// The relations in a CompareJump's mask. Jumps is set if a true result jumps.
const (
	Less = 1 << iota
	Equal
	Greater
	Unordered
	Jumps
)

// Routine is a rarer operation, whose operands lie in consecutive registers. In
// the pictures, a routine with several results leaves them in those registers.
type Routine uint8

// The routines.
const (
	LoadName           Routine = iota // -> value; P is the name, and C the namespace's register
	StoreName                         // value ->
	DeleteName                        // ->
	DeleteGlobal                      // ->
	DeleteAttr                        // owner ->
	DeleteItem                        // container key ->
	StoreSlice                        // value container start stop ->
	LoadLocals                        // -> namespace
	FromDictOrGlobals                 // namespace -> value
	FromDictOrCell                    // namespace -> value; C is the cell's register
	SetupAnnotations                  // ->
	MakeCell                          // -> cell, which holds R[C]
	CopyFreeVars                      // -> ; into the J registers from C on
	DeleteCell                        // -> ; of R[C]
	LoadBuildClass                    // -> function
	MakeFunction                      // code [qualname] -> function
	MakeClosure                       // cells... -> function; P is the code
	SetFunctionAttr                   // attribute function -> function; C is the flag
	BuildSet                          // items... -> set
	BuildMap                          // key value ... -> dict, with room for N
	BuildKeyedMap                     // values... keys -> dict
	BuildSlice                        // start stop [step] -> slice; N is 1 if only a subscript gets it
	ListExtend                        // iterable -> ; into R[C], as are the next five
	SetAdd                            // item ->
	SetUpdate                         // iterable ->
	MapAdd                            // key value ->
	DictUpdate                        // mapping ->
	DictMerge                         // mapping -> ; J is the register of the function
	ListToTuple                       // list -> tuple, in place if N is 1
	CallUnpacked                      // args [kwargs] -> result of R[C]
	ImportName                        // level fromlist -> module
	ImportFrom                        // -> attribute of R[C]
	ImportStar                        // module -> None
	PrintExpr                         // value -> None
	Raise                             // [exception [cause]] ->
	Reraise                           // exception -> ; if N is 1, R[C] is the instruction to blame
	PushException                     // exception -> previous exception
	RestoreHandled                    // -> ; R[C], an exception or not, is the handled one again
	MatchException                    // class -> whether the exception R[C] matches
	MatchGroup                        // exception class -> rest match
	MergeGroups                       // original raised -> exception or None
	EnterWith                         // manager -> exit result; N is 1 if async
	ExitWith                          // -> result of R[C], called with the exception R[J]; if N is 2, of its operand; if 1, of its operand with Nones
	StopIterationError                // exception -> exception
	GetAwaitable                      // value -> iterator; C says for what
	GetYieldFromIter                  // value -> iterator
	GetAIter                          // value -> iterator
	GetANext                          // -> awaitable of R[C]
	EndAsyncFor                       // exception -> ; raises any but StopAsyncIteration
	CleanupThrow                      // exception -> its value; raises any but StopIteration
	GetLen                            // -> len(R[C])
	MatchKind                         // -> whether R[C]'s type has the flag J
	MatchKeys                         // -> the values of the keys R[J] in R[C], or None
	MatchClass                        // subject class names -> attributes or None; C counts the positional ones
	RestOfMapping                     // keys -> a dict of R[C] without them
	TypeParameter                     // operands -> result; C is the intrinsic's number
	SetTypeParams                     // function parameters -> function
)

// Form is a code object in register form.
type Form struct {
	Options
	Code   *object.Code
	Instrs []Instr
	Sites  []Site // one for each of Instrs

	Handlers []Handler
	Names    []*object.Str // co_names
	Params   []*object.Str // the names of the parameters, without *args and **kwargs

	// Namespace is the register of the local namespace, which a call must set if UsesNamespace.
	Namespace     Reg
	UsesNamespace bool
	Stack         Reg // the bottom of the value stack
	Size          Reg // of the frame

	Profile any // the JIT's own record, once the form has run for a while

	departures []*Departure // for each of Instrs that starts a step, if Departing
}

// Options chooses among the forms of a code object.
type Options struct {
	// Literal keeps every bytecode instruction apart, behind an Observe, with
	// every stack slot in its own register.
	Literal bool
	// TopLevel says that the local namespace is the globals.
	TopLevel bool
	// Departing changes no instruction, but keeps what Form.Leaving needs.
	Departing bool
}

// Site says where an instruction stands in the bytecode.
type Site struct {
	Offset  int32
	Handler int32 // an index into Handlers, or -1
	Depth   int32 // of the value stack, operands included
	// Of the first 32 stack registers, Live has a bit for each whose value is in
	// use, and Owned for each that may hold a generator which only its loop holds.
	Live, Owned uint32
}

// Handler says where an exception goes.
type Handler struct {
	Target int32 // an index into Instrs, or -1 if the exception leaves the frame
	Depth  int32 // the stack slots that stay
	Lasti  bool  // the raising instruction's index goes under the exception

	// Before 3.11, the handler gets three slots for the exception that was being handled
	// and three for this one. First, unless Restore is -1, that slot's becomes the handled one.
	Triple  bool
	Restore int32
}
