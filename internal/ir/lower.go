package ir

import (
	"container/heap"
	"fmt"
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

// step is a bytecode instruction, or half of one that does two things.
type step struct {
	op      bytecode.Op
	label   bool // control can arrive from elsewhere than the step before
	second  bool // it is the second half
	arg     int
	offset  int32
	target  int   // a step
	handler int32 // an index into lowerer.guards, or -1
}

// guard is a handler whose target is still a step.
type guard struct {
	Handler
	step int
	node *node // once something that it covers can raise
}

// node is a run of steps that is entered only at its start.
type node struct {
	state
	step       int
	queued     bool
	start, end int // its part of lowerer.code
	index      int // where that ends up in the Form
}

// state is what is known at a point of the code.
type state struct {
	stack []slot
	bound varSet
}

// pending is an instruction whose jumps are still nodes.
type pending struct {
	Instr
	Site
	jump, pairJump *node
}

type lowerer struct {
	state
	form    *Form
	data    *bytecode.Code
	version bytecode.Version
	consts  []object.Value

	steps  []step
	guards []guard
	nodes  []*node // by step
	queue  nodeQueue
	code   []pending

	at        int  // the step in hand
	next      int  // the step to take up after it, or -1 if control has left
	settled   int  // all slots below this one are in their own registers
	taken     Site // the operands that the step has taken off the stack
	result    int  // the instruction whose R[A] a store may replace, or -1
	barrier   int  // no instruction before this one may be changed
	maxDepth  int
	generator bool
}

// refusal carries a fault in the bytecode up to Lower.
type refusal string

func (l *lowerer) refuse(format string, args ...any) { panic(refusal(fmt.Sprintf(format, args...))) }

// Lower verifies code and translates it. Bad bytecode is a SystemError.
func Lower(t *object.Thread, code *object.Code, options Options) (form *Form, err error) {
	data := code.Data
	verified, err := bytecode.DecodeVerified(data)
	if err != nil {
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
	l := &lowerer{
		form: form, data: data, version: data.Version, consts: consts.Items,
		generator: data.Flags&(bytecode.Generator|bytecode.Coroutine|bytecode.AsyncGenerator) != 0,
	}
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
	l.makeSteps(verified)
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

// makeSteps splits the instructions that do two things, and marks the labels.
func (l *lowerer) makeSteps(v *bytecode.Verified) {
	first := make([]int32, len(v.Instrs))
	l.steps = make([]step, 0, len(v.Instrs)+len(v.Instrs)/4)
	covering := 0
	for i, in := range v.Instrs {
		first[i] = int32(len(l.steps))
		s := step{op: in.Op, arg: in.Arg, offset: int32(in.Offset), target: in.Target, handler: -1}
		for covering < len(v.Handlers) && v.Handlers[covering].End <= in.Offset {
			covering++
		}
		if covering < len(v.Handlers) && v.Handlers[covering].Start <= in.Offset {
			s.handler = int32(covering)
		}
		if one, other, ok := halves(in.Op); ok {
			s.op, s.arg = one, in.Arg>>4
			l.steps = append(l.steps, s)
			s.op, s.arg, s.second = other, in.Arg&15, true
		}
		l.steps = append(l.steps, s)
	}
	labelAt := func(offset int) int {
		i := int(first[v.Index(offset)])
		l.steps[i].label = true
		return i
	}
	l.guards = make([]guard, len(v.Handlers))
	for i, h := range v.Handlers {
		l.guards[i] = guard{Handler: Handler{Depth: int32(h.Depth), Lasti: h.Lasti}, step: labelAt(h.Target)}
	}
	for i := range l.steps {
		s := &l.steps[i]
		if s.target != bytecode.NoTarget {
			s.target = labelAt(s.target)
		}
		// The engine does this handler's work as any generator ends, and is quicker without it.
		if s.handler >= 0 && !l.form.Literal && l.convertsStopIteration(l.guards[s.handler].step) {
			s.handler = -1
		}
	}
	for i := range l.steps {
		if l.steps[i].op == bytecode.FOR_ITER {
			l.markLoopBody(i)
		}
	}
	l.nodes = make([]*node, len(l.steps))
	l.code = make([]pending, 0, len(l.steps))
}

func halves(op bytecode.Op) (one, other bytecode.Op, ok bool) {
	switch op {
	case bytecode.LOAD_FAST_LOAD_FAST:
		return bytecode.LOAD_FAST, bytecode.LOAD_FAST, true
	case bytecode.STORE_FAST_LOAD_FAST:
		return bytecode.STORE_FAST, bytecode.LOAD_FAST, true
	case bytecode.STORE_FAST_STORE_FAST:
		return bytecode.STORE_FAST, bytecode.STORE_FAST, true
	}
	return 0, 0, false
}

func (l *lowerer) convertsStopIteration(i int) bool {
	return l.generator && l.steps[i].op == bytecode.CALL_INTRINSIC_1 && l.steps[i].arg == intrinsicStopIterationError
}

// lowerAll lowers each node that can be reached, again if more is learnt about
// how it is entered. Taking them in order makes that rare.
func (l *lowerer) lowerAll() {
	for i := range l.data.Parameters() {
		l.bound.add(i)
	}
	l.reach(0, l.state)
	for len(l.queue) > 0 {
		n := heap.Pop(&l.queue).(*node)
		n.queued = false
		l.stack, l.bound = append(l.stack[:0], n.stack...), n.bound
		l.settled, l.result, l.barrier = len(l.stack), -1, len(l.code)
		n.start = len(l.code)
		for l.next = n.step; l.next >= 0; {
			l.begin(l.next)
			l.lowerStep(l.steps[l.at])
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
	l.at, l.next, l.taken = i, i+1, Site{}
	s := &l.steps[i]
	switch {
	case l.form.Literal:
		l.settleBelow(len(l.stack))
		if !s.second {
			l.emit(with(Instr{Op: Observe}, &Step{Offset: int(s.offset), Depth: len(l.stack)}))
		}
	case len(l.stack)-l.settled > maxUnsettled:
		l.settleBelow(len(l.stack))
	case s.handler >= 0:
		l.settleBelow(min(int(l.guards[s.handler].Depth), len(l.stack)))
	}
}

// Step describes the bytecode instruction that follows an Observe.
type Step struct {
	Offset int
	Depth  int // of the value stack
}

// reach notes that control can arrive at a step in that state, in which every
// slot is in its own register, and returns the step's node.
func (l *lowerer) reach(i int, s state) *node {
	n := l.nodes[i]
	changed := n == nil
	switch {
	case n == nil:
		n = &node{state: state{make([]slot, len(s.stack)), s.bound}, step: i}
		for k, from := range s.stack {
			n.stack[k] = slot{kind: from.kind, reg: l.home(k)}
		}
		l.nodes[i] = n
		l.maxDepth = max(l.maxDepth, len(s.stack))
	case len(n.stack) != len(s.stack):
		l.refuse("leads where the stack has %d values, not %d", len(n.stack), len(s.stack))
	default:
		changed = n.bound.intersect(s.bound)
		for k, from := range s.stack {
			if joined := n.stack[k].kind.join(from.kind); joined != n.stack[k].kind {
				n.stack[k].kind, changed = joined, true
			}
		}
	}
	if changed && !n.queued {
		n.queued = true
		heap.Push(&l.queue, n)
	}
	return n
}

// emit adds an instruction that may raise or run other code.
func (l *lowerer) emit(in Instr) *pending {
	p := l.emitSafe(in)
	p.Site = l.site()
	if p.Handler >= 0 {
		l.reachHandler(&l.guards[p.Handler], in.Op == Call || in.Op == CallMethod || in.Op == CallGeneral)
	}
	return p
}

// emitSafe adds an instruction that does neither.
func (l *lowerer) emitSafe(in Instr) *pending {
	l.code = append(l.code, pending{Instr: in, Site: Site{Offset: l.steps[l.at].offset, Handler: -1}})
	return &l.code[len(l.code)-1]
}

func (l *lowerer) site() Site {
	site := l.taken
	site.Offset, site.Handler = l.steps[l.at].offset, l.steps[l.at].handler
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
	var room [8]slot
	entry := append(room[:0], l.stack[:min(int(g.Depth), kept)]...)
	for len(entry) < int(g.Depth) {
		entry = append(entry, slot{kind: unknown})
	}
	if g.Lasti {
		entry = append(entry, slot{})
	}
	g.node = l.reach(g.step, state{append(entry, slot{}), l.bound})
}

// layOut puts the nodes in the order of the bytecode, without the jumps that
// would only lead to the next instruction.
func (l *lowerer) layOut() {
	nodes := slices.DeleteFunc(l.nodes, func(n *node) bool { return n == nil })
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
	f.Size = l.home(l.data.StackSize + spareSlots)
	if l.maxDepth > l.data.StackSize+spareSlots {
		l.refuse("overflows the stack size, %d", l.data.StackSize)
	}
}

// spareSlots is for what an instruction pushes only while it runs.
const spareSlots = 2

// nodeQueue is a heap, earliest step first.
type nodeQueue []*node

func (q nodeQueue) Len() int           { return len(q) }
func (q nodeQueue) Less(i, j int) bool { return q[i].step < q[j].step }
func (q nodeQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *nodeQueue) Push(n any)        { *q = append(*q, n.(*node)) }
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
