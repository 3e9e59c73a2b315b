package object

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pitu/pitu/internal/host"
)

// Engine runs bytecode. It is how this package calls upward.
type Engine interface {
	// NewThread returns a thread of in, with a stack of its own.
	NewThread(in *Interp) *Thread
	// Call calls a Python function with the arguments of [Thread.CallVector].
	Call(t *Thread, fn *Function, args []Value, names *Tuple) (Value, error)
	// CallShort is Call with those of the arguments that are not nil. It returns nil
	// and no error, having done nothing, unless they are all that fn takes.
	CallShort(t *Thread, fn *Function, a, b, c Value) (Value, error)
	// Eval runs fn's code, which takes no arguments, with names as its local namespace.
	Eval(t *Thread, fn *Function, names Value) (Value, error)
	// ClearCaches empties the caches of code that has run, and visits what its machine code still holds.
	ClearCaches(code *Code, visit func(Value))
	// DropMachineCode lets go of that too.
	DropMachineCode(code *Code)
	// Pour is __next__ of a generator, which may first give items to the sink. It returns that as they leave it.
	Pour(t *Thread, generator Value, sink Sink) (Value, Sink, error)
	// Frame returns the frame that many calls up from the running one, or nil.
	Frame(t *Thread, up int) *Frame
	// Caller returns the function of that frame without making a Frame, or nil.
	Caller(t *Thread, up int) *Function
	// Offset returns the bytecode offset at which a live frame stands.
	Offset(f *Frame) int
	// Back returns the frame that called a live frame, or nil.
	Back(f *Frame) *Frame
	// Depth returns how many Python calls are in progress.
	Depth(t *Thread) int
	// Reconfigure takes note of a new recursion limit, or trace or profile function.
	Reconfigure(t *Thread)
	// Jump moves a frame that is being traced to the start of a line.
	Jump(t *Thread, f *Frame, line int) error
	// Roots calls visit for each value in use on t's stack.
	Roots(t *Thread, visit func(Value))
	// Registers calls visit for what t's frames hold, in use or not. It wipes the
	// rest of the stack, and returns the bytes that the stack takes.
	Registers(t *Thread, visit func(Value)) int
	// Position returns a number that tells the running instruction from others.
	Position(t *Thread) uintptr
}

// Importer finds modules. It is the other way upward.
type Importer interface {
	// Import is __import__. fromList and globals may be nil.
	Import(t *Thread, name *Str, globals *Dict, fromList Value, level int) (Value, error)
	// Module imports the module with that absolute, perhaps dotted, name and returns it.
	Module(t *Thread, name string) (Value, error)
	// Abandon forgets the imports that a stop has cut short, once no other thread is left.
	Abandon(t *Thread)
}

// Interp is one Python world. Only the thread that holds its lock may touch it,
// except through Post.
type Interp struct {
	Engine   Engine
	Importer Importer
	Host     host.Host

	Builtins *Dict // builtins.__dict__
	Modules  *Dict // sys.modules

	sys     *Dict
	fillSys func(*Thread) // nil once it has run

	Main    *Thread
	Threads []*Thread // all that are alive, Main first

	RecursionLimit int
	IntMaxDigits   int           // sys.get_int_max_str_digits
	SwitchInterval time.Duration // how long a thread runs while others wait
	Optimize       int           // the -O level

	// MaxRequest bounds one allocation. Go cannot recover from one that the
	// system refuses, so a larger request is a MemoryError before it is tried.
	MaxRequest int
	// OffHeap is the memory that its objects hold outside Go's heap.
	OffHeap int

	lock    chan struct{} // a channel, since it hands over in order of arrival
	waiting atomic.Int32
	running atomic.Pointer[Thread] // the last to have had the lock

	postLock sync.Mutex
	posted   []func(*Thread) error
	hasPosts atomic.Bool

	life   lifetimes
	budget budget
	timers map[*time.Timer]bool // those that are running

	exceptionGroup *Type
	interned       map[string]*Str
	lookups        []lookupEntry
	lookupMisses   int
	spareSlots     *[15][2][]Value // see maxSpareSlots
	setSearches    int             // that are running Python code
	chars          *[1024]recentChar
	words          *[1024]recentWord
	growing        growingBytes
	statics        map[*Type]*staticTypeState
	members        map[*Native]*Value
	stamps         uint32
	dictStamps     uint64
	state          []any // a pointer for each type that State was asked for
}

// NewInterp returns an empty interpreter. Its main thread holds the lock.
func NewInterp(engine Engine, importer Importer, h host.Host) *Interp {
	in := &Interp{
		Engine: engine, Importer: importer, Host: h,
		RecursionLimit: 1000, IntMaxDigits: 4300, SwitchInterval: 5 * time.Millisecond, MaxRequest: 1<<31 - 1,
		lock: make(chan struct{}, 1), interned: map[string]*Str{},
		lookups: make([]lookupEntry, minLookupCache), stamps: FirstHeapStamp,
	}
	in.budget.headroom, in.budget.nativeDepth = math.MaxInt, maxNativeDepth
	in.Main = in.NewThread()
	in.Main.Acquire()
	in.Builtins, in.sys, in.Modules = in.Main.NewDict(), in.Main.NewDictSized(6), in.Main.NewDictSized(3)
	return in
}

// Sys returns sys.__dict__.
func (t *Thread) Sys() *Dict {
	if t.Interp.fillSys != nil {
		t.Interp.completeSys(t)
	}
	return t.Interp.sys
}

// HasSys reports whether sys has been filled. If not, no standard stream has been used.
func (t *Thread) HasSys() bool { return t.Interp.fillSys == nil }

// NewSys returns the module sys, which fill gives its contents when they are first
// needed. That would be most of the work of starting, and many programs never look.
func (t *Thread) NewSys(fill func(*Thread, *Module)) *Module {
	m := t.NewModule("sys", t.Interp.sys)
	t.Interp.fillSys = func(t *Thread) { fill(t, m) }
	return m
}

// completeSys lifts the limits meanwhile, since it may not fail.
func (in *Interp) completeSys(t *Thread) {
	fill, countdown, headroom := in.fillSys, t.Countdown, in.budget.headroom
	in.fillSys, t.Countdown, in.budget.headroom = nil, math.MaxInt, math.MaxInt
	fill(t)
	t.Countdown, in.budget.headroom = countdown, headroom
}

// State returns the interpreter's own T, zero at first. A package keeps there
// what it would otherwise keep in variables.
func State[T any](t *Thread) *T {
	all := t.Interp.state
	for i := range all {
		if s, ok := all[i].(*T); ok {
			if i > 2 {
				all[i], all[i/2] = all[i/2], all[i] // those in use drift to the front
			}
			return s
		}
	}
	s := new(T)
	t.Interp.state = append(all, s)
	return s
}

// Import imports the module with that absolute name and returns it.
func (t *Thread) Import(name string) (Value, error) { return t.Interp.Importer.Module(t, name) }

// ImportFrom returns an attribute of a module, which it imports.
func (t *Thread) ImportFrom(module, name string) (Value, error) {
	m, err := t.Import(module)
	if err != nil {
		return Value{}, err
	}
	return t.GetAttr(m, t.Intern(name))
}

// Warn issues a warning, as warnings.warn would from the running frame with that stacklevel.
func (t *Thread) Warn(category *Type, stackLevel int, format string, args ...any) error {
	warn, err := t.ImportFrom("_warnings", "warn")
	if err == nil {
		_, err = t.Call(warn, t.Sprintf(format, args...), category.Value(), Int(stackLevel))
	}
	return err
}
