package ir

import (
	"container/heap"
	"fmt"
	"slices"
	"sync"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

// guard is a handler whose target is still a step.
type guard struct {
	Handler
	step   int     // or -1, if it only restores the handled exception
	blocks []Block // those that stay
	node   *node   // once something that it covers can raise
}

// node is a run of steps that is entered only at its start.
type node struct {
	state
	step       int
	queued     bool
	round      int   // in which it is to be lowered
	next       *node // another copy of the same steps
	start, end int   // its part of lowerer.code
	index      int   // where that ends up in the Form
}

// state is what is known at a point of the code.
type state struct {
	stack  []slot
	blocks []Block
	bound  varSet
}

// pending is an instruction whose jumps are still nodes.
type pending struct {
	Instr
	Site
	jump, pairJump *node
	departure      *Departure
}

type lowerer struct {
	state
	form    *Form
	data    *bytecode.Code
	version bytecode.Version
	consts  []object.Value
	// stackSize is the code's, with room for the slots that pairMethods adds.
	stackSize int

	workspace
	lines     []int32 // by step, in the literal form
	guards    []guard
	lastEntry []slot // see entryStack

	node      *node         // the one in hand
	at        int           // the step in hand
	next      int           // the step to take up after it, or -1 if control has left
	settled   int           // all slots below this one are in their own registers
	untouched int           // no slot below this one has changed since a step was last described
	special   []Slot        // of that step
	taken     Site          // the operands that the step has taken off the stack
	result    int           // the instruction whose R[A] a store may replace, or -1
	barrier   int           // no instruction before this one may be changed
	ownGuards int           // the guards from this one on were made for the node in hand
	keywords  *object.Tuple // of a KW_NAMES
	departure *Departure    // for the next instruction
	generator bool
}

// workspace is the memory that one lowering hands on to the next. Most code that
// is lowered runs once, and allocating all this took longer than running it.
type workspace struct {
	verified bytecode.Verified
	firsts   []int32 // by instruction: its first step
	steps    []step
	nodes    []*node // by step
	made     []node  // where the latest nodes lie
	queue    nodeQueue
	code     []pending
	entry    []slot // the stack on the way to a handler
}

var lowerers = sync.Pool{New: func() any { return new(lowerer) }}

// release lets go of all that belongs to an interpreter, and keeps the rest for reuse.
func (l *lowerer) release() {
	clear(l.code)
	clear(l.made)
	clear(l.entry[:cap(l.entry)])
	clear(l.stack[:cap(l.stack)])
	l.steps, l.made, l.queue, l.code = l.steps[:0], l.made[:0], l.queue[:0], l.code[:0]
	*l = lowerer{workspace: l.workspace, state: state{stack: l.stack[:0]}}
	lowerers.Put(l)
}

func (l *lowerer) newNode(n node) *node {
	if len(l.made) == cap(l.made) {
		l.made = make([]node, 0, 2*len(l.made)+16)
	}
	l.made = append(l.made, n)
	return &l.made[len(l.made)-1]
}

// refusal carries a fault in the bytecode up to Lower.
type refusal string

func (l *lowerer) refuse(format string, args ...any) { panic(refusal(fmt.Sprintf(format, args...))) }

// Lower verifies code and translates it. Bad bytecode is a SystemError.
func Lower(t *object.Thread, code *object.Code, options Options) (form *Form, err error) {
	data, l := code.Data, lowerers.Get().(*lowerer)
	defer l.release()
	if err := l.verified.Decode(data); err != nil {
		return nil, t.Raise(object.SystemError, "%v", err)
	}
	consts, err := code.Consts(t)
	if err != nil {
		return nil, err
	}
	form = &Form{
		Options: options, Code: code, Names: intern(t, data.Names), Params: intern(t, data.Locals[:data.ArgCount+data.KwOnlyArgCount]),
		Namespace: variable(len(data.Locals)), UsesNamespace: data.Flags&bytecode.Optimized == 0, Stack: variable(len(data.Locals) + 2),
	}
	l.form, l.data, l.version, l.consts, l.stackSize = form, data, data.Version, consts.Items, data.StackSize
	l.generator = data.Flags&(bytecode.Generator|bytecode.Coroutine|bytecode.AsyncGenerator) != 0
	// A panic spares each of the several hundred calls below a test for an error that no compiler's output causes.
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case refusal:
			s := l.steps[l.at]
			form, err = nil, t.Raise(object.SystemError, "%v", &bytecode.VerifyError{Name: data.Name, Offset: int(s.offset), Op: s.op, Reason: string(reason)})
		default:
			panic(reason)
		}
	}()
	l.makeSteps(&l.verified)
	if options.Literal {
		l.findLines()
	}
	l.lowerAll()
	l.layOut()
	t.Charge(len(form.Instrs) * 2 * int(InstrSize))
	return form, nil
}

func intern(t *object.Thread, names []string) []*object.Str {
	strs := make([]*object.Str, len(names))
	for i, name := range names {
		strs[i] = t.Intern(name)
	}
	return strs
}

// lowerAll lowers each node that can be reached, again if more is learnt about
// how it is entered. Taking them in order makes that rare. What a jump backward
// teaches waits for the next round, or each handler would have all that follows its "try" lowered again.
func (l *lowerer) lowerAll() {
	for i := range l.data.Parameters() {
		l.bound.add(i)
	}
	l.node = l.newNode(node{}) // stands for the caller
	l.reach(0, l.state)
	for len(l.queue) > 0 {
		n := heap.Pop(&l.queue).(*node)
		n.queued, l.node = false, n
		l.state = state{append(l.stack[:0], n.stack...), n.blocks, n.bound}
		l.settled, l.result, l.ownGuards, l.keywords, l.departure = len(l.stack), -1, len(l.guards), nil, nil
		n.start, l.untouched = len(l.code), 0
		for l.next = n.step; l.next >= 0; {
			l.begin(l.next)
			if s := l.steps[l.at]; l.version == bytecode.V313 || !l.lowerOldStep(s) {
				l.lowerStep(s)
			}
			if l.next >= len(l.steps) {
				l.refuse("runs off the end of the code")
			}
			if l.next >= 0 && l.steps[l.next].label {
				l.jump(Jump, l.next)
			}
		}
		n.end = len(l.code)
	}
}

// begin takes up a step.
func (l *lowerer) begin(i int) {
	l.at, l.next, l.taken, l.barrier = i, i+1, Site{}, len(l.code)
	s := &l.steps[i]
	if !l.form.Literal {
		l.announce(s)
	}
	switch {
	case l.form.Literal:
		l.settleBelow(len(l.stack))
		l.announce(s)
	case len(l.stack)-l.settled > maxUnsettled:
		l.settleBelow(len(l.stack))
	case s.handler >= 0:
		l.settleBelow(min(int(l.guards[s.handler].Depth), len(l.stack)))
	case len(l.blocks) > 0:
		l.settleBelow(min(l.guardedDepth(), len(l.stack)))
	}
}

// Bounds on the copies of "finally" bodies, which only hostile code comes near.
const (
	maxCopies    = 2048
	maxExpansion = 1 << 20
)

// reach notes that control can arrive at a step in that state, in which every
// slot is in its own register, and returns the step's node.
func (l *lowerer) reach(i int, s state) *node {
	link, copies := &l.nodes[i], 0
	for ; *link != nil && l.version < bytecode.V311 && !(*link).sameWayIn(s); link = &(*link).next {
		if copies++; copies > maxCopies || len(l.code) > maxExpansion+8*len(l.steps) {
			l.refuse("is reached in too many different ways")
		}
	}
	n := *link
	changed := n == nil
	switch {
	case n == nil:
		n = l.newNode(node{state: state{l.entryStack(s.stack), s.blocks, s.bound}, step: i})
		*link = n
		l.checkDepth(len(s.stack))
	case len(n.stack) != len(s.stack):
		l.refuse("leads where the stack has %d values, not %d", len(n.stack), len(s.stack))
	default:
		changed = n.bound.intersect(s.bound)
		shared := true
		for k := range s.stack {
			from, to := &s.stack[k], &n.stack[k]
			kind, role := to.kind.join(from.kind), to.role
			if role != from.role {
				role = Plain
			}
			if kind == to.kind && role == to.role {
				continue
			}
			if shared {
				n.stack, shared = slices.Clone(n.stack), false
			}
			n.stack[k].kind, n.stack[k].role, changed = kind, role, true
		}
	}
	if changed && !n.queued {
		if n.queued, n.round = true, l.node.round; i <= l.node.step {
			n.round++
		}
		heap.Push(&l.queue, n)
	}
	return n
}

// entryStack returns what a new node knows of a stack. It shares the last one's memory if it
// can, since before 3.9 a long literal lies on the stack whole, at each branch within it.
func (l *lowerer) entryStack(stack []slot) []slot {
	same := 0
	for ; same < min(len(stack), len(l.lastEntry)); same++ {
		if a, b := &stack[same], &l.lastEntry[same]; a.kind != b.kind || a.role != b.role || a.target != b.target {
			l.lastEntry = l.lastEntry[:same:same]
			break
		}
	}
	l.lastEntry = slices.Grow(l.lastEntry, max(len(stack)-len(l.lastEntry), 0))
	for k := same; k < len(stack); k++ {
		l.lastEntry = append(l.lastEntry, slot{kind: stack[k].kind, role: stack[k].role, target: stack[k].target, reg: l.home(k)})
	}
	return l.lastEntry[:len(stack)]
}

// sameWayIn reports whether one copy of old bytecode can serve both states.
func (s *state) sameWayIn(other state) bool {
	return slices.Equal(s.blocks, other.blocks) && slices.EqualFunc(s.stack, other.stack, func(a, b slot) bool {
		return (a.kind == null) == (b.kind == null) && (a.role == b.role && a.target == b.target || max(a.role, b.role) < ExceptionType)
	})
}

// checkDepth keeps every register inside the frame.
func (l *lowerer) checkDepth(depth int) {
	if depth > l.stackSize+spareSlots {
		l.refuse("overflows the stack size, %d", l.data.StackSize)
	}
}

// emit adds an instruction that may raise or run other code.
func (l *lowerer) emit(in Instr) *pending {
	p := l.emitSafe(in)
	p.Site = l.site()
	if p.Handler >= 0 && l.guards[p.Handler].step >= 0 {
		l.reachHandler(&l.guards[p.Handler], in.Op == Call || in.Op == CallMethod || in.Op == CallGeneral)
	}
	return p
}

// emitSafe adds an instruction that does neither.
func (l *lowerer) emitSafe(in Instr) *pending {
	if len(l.code) == cap(l.code) {
		l.code = slices.Grow(l.code, max(len(l.code), len(l.steps)/2)) // append would grow by quarters
	}
	l.code = append(l.code, pending{Instr: in, Site: Site{Offset: l.steps[l.at].offset, Handler: -1}, departure: l.departure})
	l.departure = nil
	return &l.code[len(l.code)-1]
}

func (l *lowerer) site() Site {
	site := l.taken
	site.Offset, site.Handler = l.steps[l.at].offset, l.steps[l.at].handler
	if len(l.blocks) > 0 {
		site.Handler = l.blockGuard()
	}
	l.describe(&site, 0)
	return site
}

// reachHandler notes the way to a handler. That may keep slots which the
// instruction has just popped: they are as they were, unless it is a call.
func (l *lowerer) reachHandler(g *guard, overwrites bool) {
	kept := len(l.stack)
	if !overwrites {
		kept = max(kept, int(l.taken.Depth))
	}
	entry := append(l.entry[:0], l.stack[:min(int(g.Depth), kept)]...)
	for len(entry) < int(g.Depth) {
		entry = append(entry, slot{kind: unknown})
	}
	blocks := g.blocks
	switch {
	case g.Triple:
		entry = append(entry, slot{kind: maybeNull}, slot{kind: maybeNull}, slot{}, slot{}, slot{}, slot{role: ExceptionType})
		blocks = append(slices.Clip(blocks), Block{Type: HandlerBlock, Handler: -1, Level: int(g.Depth)})
	case g.Lasti:
		entry = append(entry, slot{role: Lasti}, slot{role: Exception})
	default:
		entry = append(entry, slot{role: Exception})
	}
	g.node, l.entry = l.reach(g.step, state{entry, blocks, l.bound}), entry
}

// layOut puts the nodes in the order of the bytecode, without the jumps that
// would only lead to the next instruction.
func (l *lowerer) layOut() {
	nodes := l.queue // which is empty by now
	for _, n := range l.nodes {
		for ; n != nil; n = n.next {
			nodes = append(nodes, n)
		}
	}
	l.queue = nodes
	count := 0
	for i, n := range nodes {
		if last := &l.code[n.end-1]; last.Op == Jump && i+1 < len(nodes) && last.jump == nodes[i+1] {
			n.end--
		}
		n.index = count
		count += n.end - n.start
	}
	f := l.form
	// The spare Exit at the end keeps Next of the last instruction inside the array.
	f.Instrs, f.Sites = make([]Instr, count+1), make([]Site, count+1)
	if f.Departing {
		f.departures = make([]*Departure, count)
	}
	for _, n := range nodes {
		for i := range n.end - n.start {
			p, at := &l.code[n.start+i], n.index+i
			if p.jump != nil {
				p.J = int32(p.jump.index-at) * InstrSize
			}
			if p.pairJump != nil {
				p.K = int32(p.pairJump.index-at) * InstrSize
			}
			f.Instrs[at], f.Sites[at] = p.Instr, p.Site
			if f.Departing {
				f.departures[at] = p.departure
			}
		}
	}
	f.Handlers = make([]Handler, len(l.guards))
	for i, g := range l.guards {
		if g.node != nil {
			g.Target = int32(g.node.index)
		}
		f.Handlers[i] = g.Handler
	}
	// All forms of a code object have one size, so that a frame can move between them.
	f.Size = l.home(l.stackSize + spareSlots)
}

// spareSlots is for what an instruction pushes only while it runs.
const spareSlots = 3

// nodeQueue is a heap, by round and then by step.
type nodeQueue []*node

func (q nodeQueue) Len() int      { return len(q) }
func (q nodeQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *nodeQueue) Push(n any)   { *q = append(*q, n.(*node)) }
func (q nodeQueue) Less(i, j int) bool {
	return q[i].round < q[j].round || q[i].round == q[j].round && q[i].step < q[j].step
}

func (q *nodeQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// varSet is a set of variables. It tracks the first 256; any later one counts as
// absent, and so is checked at each load.
type varSet [4]uint64

func (s *varSet) has(i int) bool { return i < 256 && s[i/64]>>(i%64)&1 != 0 }

func (s *varSet) add(i int) {
	if i < 256 {
		s[i/64] |= 1 << (i % 64)
	}
}

func (s *varSet) remove(i int) {
	if i < 256 {
		s[i/64] &^= 1 << (i % 64)
	}
}

// intersect reports whether it changed s.
func (s *varSet) intersect(other varSet) bool {
	old := *s
	for i := range s {
		s[i] &= other[i]
	}
	return old != *s
}
