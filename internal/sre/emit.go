package sre

import "slices"

type opcode uint8

// R is the matcher's registers. An instruction that does not hold backtracks.
const (
	opMatch      opcode = iota // the pattern has matched
	opFail                     // never holds
	opJump                     // go to target
	opByte                     // consume the byte arg
	opLiteral                  // consume literal
	opClass                    // consume a character of class
	opRun                      // consume min to max characters of class, most first
	opLazyRun                  // the same, fewest first
	opBranch                   // go to each of the fork's ways that the next byte allows
	opAt                       // the position is of the kind arg
	opBeside                   // the character arg back (0 or 1) is of class, or if negated is not
	opMark                     // R[arg] = position, to be undone on backtracking
	opFinalMark                // the same where every match passes, so that none sees a stale one
	opBackref                  // consume the text from R[arg] to R[arg+1]
	opIfGroup                  // go to target unless R[arg] and R[arg+1] are set
	opResetCount               // R[arg], R[arg+1] = no rounds, no position
	opUntil                    // start a round, or leave for target
	opLazyUntil                // the same, leaving first
	opEnter                    // R[arg], R[arg+1] = height of the stack, position
	opChoice                   // on backtracking, go to target
	opBack                     // step arg characters back
	opCut                      // forget the choices made since opEnter
	opRewind                   // position = R[arg+1]
)

// A subjectKind is a bit for each way that a subject can be laid out.
type subjectKind uint8

const (
	narrowSubject subjectKind = 1 << iota // bytes or ASCII text
	wideSubject
)

type inst struct {
	op       opcode
	fold     folding
	retreats subjectKind // where giving back part of a run could help
	leading  bool        // a later start within this run would fail as well
	negated  bool
	target   int32
	arg      int
	min, max int
	class    *class
	follow   *byteSet // what may come after a run, or at target
	fork     *fork
	literal  string
}

// A fork is a choice between ways on, in order of preference.
type fork struct {
	// first has, for each next byte, the pc of the first way that allows it, or 0
	// if none does. It is negated if a later way allows it too.
	first [endOfInput + 1]int32
	ways  []way
}

type way struct {
	pc     int32
	allows byteSet
}

type emitter struct {
	*Program
	readsMarks bool
}

func (e *emitter) pc() int32 { return int32(len(e.insts)) }

func (e *emitter) add(in inst) int32 {
	e.insts = append(e.insts, in)
	return e.pc() - 1
}

// land points the instruction at pc to the next one to be added.
func (e *emitter) land(pc int32) { e.insts[pc].target = e.pc() }

func (e *emitter) registerPair() int {
	e.registers += 2
	return e.registers - 2
}

func (e *emitter) pattern(body *node) {
	e.sequence(body.subs, anything, !e.readsMarks)
	e.add(inst{op: opMatch})

	for c := range e.between(body.before(anything)).all() {
		if c != endOfInput {
			e.starts[c] = true
		}
	}
	for _, n := range body.subs {
		if len(n.literal) > len(e.required) {
			e.required = string(n.literal)
		}
	}
	e.studyStart()
}

// studyStart looks at the first thing that the pattern consumes.
func (e *emitter) studyStart() {
	for i := range e.insts {
		switch in := &e.insts[i]; in.op {
		case opAt:
			e.anchored = e.anchored || in.arg == atBeginning || in.arg == atBeginningString
			continue
		case opMark, opFinalMark, opBeside:
			continue
		case opByte, opLiteral:
			if e.prefix = in.literal; e.prefix == e.required {
				e.required = ""
			}
		case opRun:
			in.leading = in.max == unbounded && !e.readsMarks
		}
		return
	}
}

// between leaves out the bytes that continue a character of text.
func (e *emitter) between(s byteSet) byteSet {
	if e.text {
		return s.and(boundaries)
	}
	return s
}

// sequence emits nodes that have one of follow after them. final is whether
// their marks need no undoing.
func (e *emitter) sequence(nodes []*node, follow byteSet, final bool) {
	follows := make([]byteSet, len(nodes))
	for i, n := range slices.Backward(nodes) {
		follows[i], follow = follow, n.before(follow)
	}
	for i, n := range nodes {
		if final && n.kind == nodeMark {
			e.add(inst{op: opFinalMark, arg: n.arg})
		} else {
			e.node(n, follows[i])
		}
	}
}

func (e *emitter) node(n *node, follow byteSet) {
	switch n.kind {
	case nodeSequence:
		e.sequence(n.subs, follow, false)
	case nodeBranch:
		e.branch(n.subs, follow)
	case nodeLiteral:
		in := inst{op: opLiteral, arg: int(n.literal[0]), literal: string(n.literal)}
		if len(n.literal) == 1 {
			in.op = opByte
		}
		e.add(in)
	case nodeClass:
		e.add(inst{op: opClass, class: n.class})
	case nodeRun:
		e.run(n, e.between(follow))
	case nodeRepeat:
		e.repeat(n, follow)
	case nodeAt:
		e.add(inst{op: opAt, arg: n.arg})
	case nodeMark:
		e.add(inst{op: opMark, arg: n.arg})
	case nodeBackref:
		e.add(inst{op: opBackref, arg: n.arg, fold: n.fold})
	case nodeIfGroup:
		test := e.add(inst{op: opIfGroup, arg: n.arg})
		e.node(n.subs[0], follow)
		skip := e.add(inst{op: opJump})
		e.land(test)
		e.node(n.subs[1], follow)
		e.land(skip)
	default:
		e.enclosure(n)
	}
}

func (e *emitter) run(n *node, follow byteSet) {
	in := inst{op: opRun, class: n.class, min: n.min, max: n.max, follow: &follow}
	// Where no character of the run can start what follows, only the longest run can match.
	switch shared := n.class.first.and(follow); {
	case n.greed == possessive || n.min == n.max || shared.isEmpty():
	case n.greed == lazy:
		in.op = opLazyRun
	case e.text && shared.and(asciiBytes).isEmpty():
		in.retreats = wideSubject
	default:
		in.retreats = narrowSubject | wideSubject
	}
	e.add(in)
}

// setWays completes the opBranch at pc.
func (e *emitter) setWays(pc int32, ways ...way) {
	f := &fork{ways: ways}
	for _, w := range ways {
		for c := range w.allows.all() {
			if first := f.first[c]; first == 0 {
				f.first[c] = w.pc
			} else if first > 0 {
				f.first[c] = -first
			}
		}
	}
	e.insts[pc].fork = f
}

func (e *emitter) branch(alts []*node, follow byteSet) {
	branch := e.add(inst{op: opBranch})
	ways, exits := make([]way, len(alts)), make([]int32, len(alts))
	for i, alt := range alts {
		ways[i] = way{e.pc(), alt.before(follow)}
		e.node(alt, follow)
		exits[i] = e.add(inst{op: opJump})
	}
	for _, exit := range exits {
		e.land(exit)
	}
	e.setWays(branch, ways...)
}

func (e *emitter) repeat(n *node, follow byteSet) {
	body := n.subs[0]
	afterRound := body.first.or(follow)
	optional := n.min == 0 && n.max == 1
	if !optional && (n.min > 1 || n.max != unbounded || !body.empty.isEmpty()) {
		e.countedRepeat(n, follow, afterRound)
		return
	}
	// With nothing to count and no empty round to stop at, a branch does it all.
	var branch, round int32
	if optional {
		branch = e.add(inst{op: opBranch})
		round = e.pc()
		e.node(body, follow)
		e.land(e.add(inst{op: opJump})) // keeps the two ways apart if the body is empty
	} else {
		entry := e.add(inst{op: opJump})
		round = e.pc()
		e.node(body, afterRound)
		branch = e.add(inst{op: opBranch})
		if e.insts[entry].target = round; n.min == 0 {
			e.insts[entry].target = branch
		}
	}
	ways := []way{{round, body.before(follow)}, {e.pc(), follow}}
	if n.greed == lazy {
		slices.Reverse(ways)
	}
	e.setWays(branch, ways...)
}

func (e *emitter) countedRepeat(n *node, follow, afterRound byteSet) {
	in := inst{op: opUntil, arg: e.registerPair(), min: n.min, max: n.max, follow: &follow}
	if n.greed == lazy {
		in.op = opLazyUntil
	}
	e.add(inst{op: opResetCount, arg: in.arg})
	until := e.add(in)
	e.node(n.subs[0], afterRound)
	e.add(inst{op: opJump, target: until})
	e.land(until)
}

// enclosure emits an atomic group or an assertion. Their bodies keep their first
// match whatever follows.
func (e *emitter) enclosure(n *node) {
	if n.kind != nodeAtomic && n.arg <= 1 {
		if c := e.soleClass(n.subs[0]); c != nil {
			e.add(inst{op: opBeside, arg: n.arg, class: c, negated: n.kind == nodeAssertNot})
			return
		}
	}
	saved := e.registerPair()
	e.add(inst{op: opEnter, arg: saved})
	var otherwise int32
	if n.kind == nodeAssertNot {
		otherwise = e.add(inst{op: opChoice})
	}
	if n.arg > 0 {
		e.add(inst{op: opBack, arg: n.arg})
	}
	e.node(n.subs[0], anything)
	e.add(inst{op: opCut, arg: saved})
	switch n.kind {
	case nodeAssert:
		e.add(inst{op: opRewind, arg: saved})
	case nodeAssertNot:
		e.add(inst{op: opFail})
		e.land(otherwise)
	}
}

// soleClass returns the class of a sequence that is just one character, or nil.
func (e *emitter) soleClass(seq *node) *class {
	if len(seq.subs) != 1 {
		return nil
	}
	switch n := seq.subs[0]; {
	case n.kind == nodeClass:
		return n.class
	case len(n.literal) == 1:
		return newClass([]member{{codeLiteral, []uint32{uint32(n.literal[0])}}}, false, foldNone, e.text)
	}
	return nil
}
