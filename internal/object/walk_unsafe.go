package object

// Invariant: a plan is applied only to memory of the Go type that it was made
// from, and only while the interpreter's lock is held.

import (
	"reflect"
	"strings"
	"unsafe"
)

// RefVisitor is a layout that tells the walk itself what it keeps alive. Any
// other is read by reflection, apart from fields with the tag `walk:"-"`.
type RefVisitor interface{ VisitRefs(visit func(Value)) }

// Weigher is a layout that keeps memory which the walk cannot see: behind an unsafe
// pointer or a closure, or in a type of another module.
type Weigher interface{ HiddenBytes() int }

// plan says where a Go type holds memory, or things that may lead to objects.
type plan struct {
	size   uintptr
	steps  []planStep
	open   bool // it is still being made, so it may yet get steps
	custom bool // it is a RefVisitor
	hiding bool // it is a Weigher
}

type planStep struct {
	kind   reflect.Kind // Struct stands for a pointer to an object
	offset uintptr
	count  int          // of an array
	elem   *plan        // of a pointer, a slice or an array
	goType reflect.Type // of a map or an interface
}

func (p *plan) isEmpty() bool { return len(p.steps) == 0 && !p.open }

// planner keeps an interpreter's plans.
type planner struct {
	byType   map[reflect.Type]*plan
	byLayout []*plan // by the stamp of the static type that has the layout
}

func (pl *planner) planOf(goType reflect.Type) *plan {
	p := pl.byType[goType]
	if p == nil {
		p = &plan{size: goType.Size(), open: true}
		pl.byType[goType] = p
		pl.addSteps(p, goType, 0)
		p.open = false
	}
	return p
}

func (pl *planner) planOfLayout(ty *Type) *plan {
	static := ty.staticBase()
	p := pl.byLayout[static.root.Stamp]
	if p == nil {
		p = pl.planOf(static.Layout.GoType())
		p.custom = reflect.PointerTo(static.Layout.GoType()).Implements(reflect.TypeFor[RefVisitor]())
		p.hiding = reflect.PointerTo(static.Layout.GoType()).Implements(reflect.TypeFor[Weigher]())
		pl.byLayout[static.root.Stamp] = p
	}
	return p
}

// mayHoldObjects is false for the types of other modules and of the host, which
// other goroutines may be changing, and for those that the walk reaches by itself.
func mayHoldObjects(goType reflect.Type) bool {
	switch goType {
	case reflect.TypeFor[Header](), reflect.TypeFor[Attrs](), reflect.TypeFor[Shape](), reflect.TypeFor[Slots](),
		reflect.TypeFor[Runnable](), reflect.TypeFor[Thread](), reflect.TypeFor[Interp]():
		return false
	}
	internal := strings.TrimSuffix(reflect.TypeFor[Value]().PkgPath(), "object")
	path := goType.PkgPath()
	return path == "" || path == "math/big" || path == "bytes" || path == "strings" || goType.Kind() == reflect.Interface && path != internal+"host" ||
		strings.HasPrefix(path, internal) && path != internal+"host" && path != internal+"bytecode"
}

func isObjectType(goType reflect.Type) bool {
	for goType != reflect.TypeFor[Header]() {
		if goType.Kind() != reflect.Struct || goType.NumField() == 0 || !goType.Field(0).Anonymous {
			return false
		}
		goType = goType.Field(0).Type
	}
	return true
}

func (pl *planner) addSteps(p *plan, goType reflect.Type, offset uintptr) {
	step := planStep{kind: goType.Kind(), offset: offset, goType: goType}
	switch {
	case !mayHoldObjects(goType):
		return
	case goType == reflect.TypeFor[Value]() || step.kind == reflect.Pointer && isObjectType(goType.Elem()):
		// Only a Value's pointer is read, so the key words of dicts and sets do no harm.
		step.kind = reflect.Struct
	case step.kind == reflect.Struct:
		for i := range goType.NumField() {
			if field := goType.Field(i); field.Tag.Get("walk") != "-" {
				pl.addSteps(p, field.Type, offset+field.Offset)
			}
		}
		return
	case step.kind == reflect.Array:
		step.count = goType.Len()
		if step.elem = pl.planOf(goType.Elem()); step.elem.isEmpty() {
			return
		}
	case step.kind == reflect.Pointer || step.kind == reflect.Slice:
		if step.elem = pl.planOf(goType.Elem()); step.kind == reflect.Pointer && !mayHoldObjects(goType.Elem()) {
			return
		}
	case step.kind != reflect.Interface && step.kind != reflect.Map && step.kind != reflect.String:
		return
	}
	p.steps = append(p.steps, step)
}

// A page of marks has a bit for each word in 256 KB of addresses.
const (
	markPageShift = 18
	markWordShift = 3
)

type markPage [1 << (markPageShift - markWordShift) / 64]uint64

// region is count items of one Go type, side by side.
type region struct {
	start unsafe.Pointer
	plan  *plan
	count int
}

// walker finds all that can be reached from the values that it is given.
type walker struct {
	lowered []*Code // the code that it has reached and that has run
	*planner
	pages   map[uintptr]*markPage
	earlier map[uintptr]*markPage // those of a walk that this one goes on from, or nil
	recent  [256]struct {         // in front of pages
		key  uintptr
		page *markPage
	}

	objects []*Header       // marked, but not yet looked into
	regions []region        // likewise
	entered map[region]bool // the Go structs that are not objects

	bytes   int
	buffers map[uintptr]int // the large ones that have been counted, by where they end

	// abandon, if not nil, is asked now and then whether to give up.
	abandon   func() bool
	abandoned bool

	shallow bool        // only list what is reached first
	found   func(Value) // if not nil, gets each object once

	sought *Header // an object, and how many references to it have been seen
	seen   int
}

func (t *Thread) newWalker() *walker {
	pl := &t.Interp.life.plans
	if pl.byType == nil {
		pl.byType, pl.byLayout = map[reflect.Type]*plan{}, make([]*plan, staticStamps+1)
	}
	return &walker{planner: pl, pages: map[uintptr]*markPage{}, entered: map[region]bool{}, buffers: map[uintptr]int{}}
}

// count adds memory that several objects may share.
func (w *walker) count(start unsafe.Pointer, size int) {
	const large = 512
	if size >= large {
		end := uintptr(start) + uintptr(size)
		counted := w.buffers[end]
		w.buffers[end], size = max(counted, size), max(size-counted, 0)
	}
	w.bytes += size
}

func (w *walker) countText(s string) { w.count(unsafe.Pointer(unsafe.StringData(s)), len(s)) }

func (w *walker) countStr(s *Str) {
	w.bytes += int(StrType.size)
	if s.extra != nil {
		w.count(unsafe.Pointer(unsafe.SliceData(s.extra.marks)), 8*cap(s.extra.marks))
		if buffer := s.extra.buffer; buffer != nil {
			w.countText(stringOf(buffer[:cap(buffer)]))
			return
		}
	}
	w.countText(s.s)
}

// mapEntryBytes allows for the slots that a Go map keeps free.
func mapEntryBytes(mapType reflect.Type) int {
	return int(mapType.Key().Size()+mapType.Elem().Size()+1) * 3 / 2
}

func (w *walker) bitOf(h *Header) (word *uint64, bit uint64) {
	address := uintptr(unsafe.Pointer(h))
	key := address >> markPageShift
	near := &w.recent[key%uintptr(len(w.recent))]
	if near.key != key || near.page == nil {
		if near.key, near.page = key, w.pages[key]; near.page == nil {
			near.page = new(markPage)
			if earlier := w.earlier[key]; earlier != nil {
				*near.page = *earlier
			}
			w.pages[key] = near.page
		}
	}
	i := address & (1<<markPageShift - 1) >> markWordShift
	return &near.page[i/64], 1 << (i % 64)
}

func (w *walker) mark(h *Header) {
	word, bit := w.bitOf(h)
	*word |= bit
}

// reached reports whether the walk has come to h. A static type counts as reached.
func (w *walker) reached(h *Header) bool {
	word, bit := w.bitOf(h)
	return *word&bit != 0 || h.Shape.Kind == KindType && Cast[Type](h.Value()).heap == nil
}

func (w *walker) visit(v Value) {
	if v.IsNil() || v.IsScalar() {
		return
	}
	h := v.Header()
	if h == w.sought {
		w.seen++
	}
	word, bit := w.bitOf(h)
	if *word&bit != 0 || h.Shape == nil {
		return
	}
	*word |= bit
	if w.found != nil {
		w.found(h.Value())
	}
	switch {
	case w.shallow:
	case h.Shape == &strTypeData.root:
		w.countStr(Cast[Str](v))
	default:
		w.objects = append(w.objects, h)
	}
}

// visitGo visits what any Go value holds.
func (w *walker) visitGo(v reflect.Value) {
	if p := w.planOf(v.Type()); !p.isEmpty() {
		boxed := reflect.New(v.Type())
		boxed.Elem().Set(v)
		w.regions = append(w.regions, region{boxed.UnsafePointer(), p, 1})
	}
}

// finish follows all that has been visited.
func (w *walker) finish() {
	const batch = 256 // items of a region at a time, which keeps the lists short
	for turn := 1; len(w.objects)+len(w.regions) > 0 && !w.abandoned; turn++ {
		if turn%1024 == 0 && w.abandon != nil {
			w.abandoned = w.abandon()
		}
		if last := len(w.regions) - 1; len(w.objects) == 0 {
			r := w.regions[last]
			if w.regions = w.regions[:last]; r.count > batch {
				w.regions = append(w.regions, region{unsafe.Add(r.start, batch*r.plan.size), r.plan, r.count - batch})
				r.count = batch
			}
			for i := range r.count {
				w.scan(unsafe.Add(r.start, uintptr(i)*r.plan.size), r.plan)
			}
		} else {
			h := w.objects[len(w.objects)-1]
			w.objects = w.objects[:len(w.objects)-1]
			w.open(h)
		}
	}
}

// open visits what one object holds.
func (w *walker) open(h *Header) {
	shape, v := h.Shape, h.Value()
	if shape.Kind == KindType && Cast[Type](v).heap == nil {
		return
	}
	if shape.Type.heap != nil {
		w.visit(shape.Type.Value())
	}
	w.bytes += int(shape.Type.size) + int(shape.inline)*ValueSize
	p := w.planOfLayout(shape.Type)
	if p.hiding {
		if w.bytes += v.Go().(Weigher).HiddenBytes(); shape.Type == CodeType && Cast[Code](v).Run.Forms != nil {
			w.lowered = append(w.lowered, Cast[Code](v))
		}
	}
	if p.custom {
		v.Go().(RefVisitor).VisitRefs(w.visit)
	} else {
		w.scan(unsafe.Pointer(h), p)
	}
	for _, attr := range h.inline() {
		w.visit(attr)
	}
	if shape.attrsOffset != 0 && h.attrs().more != nil {
		more := h.attrs().more
		w.bytes += int(unsafe.Sizeof(*more)) + cap(more.values)*ValueSize
		if more.dict != nil {
			w.visit(more.dict.Value())
		}
		for _, attr := range more.values {
			w.visit(attr)
		}
	}
}

func (w *walker) scan(start unsafe.Pointer, p *plan) {
	for i := range p.steps {
		step := &p.steps[i]
		switch field := unsafe.Add(start, step.offset); step.kind {
		case reflect.Struct:
			w.visit(Value{p: *(*unsafe.Pointer)(field)})
		case reflect.Array:
			w.regions = append(w.regions, region{field, step.elem, step.count})
		case reflect.String:
			w.countText(*(*string)(field))
		case reflect.Slice:
			items, start := *(*[]struct{})(field), *(*unsafe.Pointer)(field)
			if w.count(start, cap(items)*int(step.elem.size)); len(items) > 0 && !step.elem.isEmpty() {
				w.regions = append(w.regions, region{start, step.elem, len(items)})
			}
		case reflect.Pointer:
			if r := (region{*(*unsafe.Pointer)(field), step.elem, 1}); r.start != nil && r.plan.isEmpty() {
				w.count(r.start, int(r.plan.size))
			} else if r.start != nil && !w.entered[r] {
				w.bytes += int(step.elem.size)
				w.entered[r], w.regions = true, append(w.regions, r)
			}
		case reflect.Map:
			table := reflect.NewAt(step.goType, field).Elem()
			if w.bytes += table.Len() * mapEntryBytes(step.goType); w.planOf(step.goType.Key()).isEmpty() && w.planOf(step.goType.Elem()).isEmpty() {
				continue
			}
			for entries := table.MapRange(); entries.Next(); {
				w.visitGo(entries.Key())
				w.visitGo(entries.Value())
			}
		case reflect.Interface:
			if held := reflect.NewAt(step.goType, field).Elem(); !held.IsNil() {
				w.visitGo(held.Elem())
			}
		}
	}
}
