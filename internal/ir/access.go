package ir

import "github.com/pitu/pitu/internal/object"

// Access says how to reach an attribute in the objects of one shape.
type Access struct {
	Stamp   uint32 // of the object's shape
	Version uint32 // of the object, if it is a class
	How     Way
	InDict  bool  // look in the object's dict first, at Index if that has Key
	Index   int32 // of the attribute, or a hint
	Key     *object.Str

	Ref      *object.Value // in the class
	RefStamp uint32        // of the shape of *Ref, which settles whether it is a descriptor
	Next     *object.Shape
}

// Way is a kind of Access.
type Way uint8

// The ways.
const (
	General    Way = iota // nothing is known
	OwnAttr               // the attribute at Index
	NewAttr               // a store at Index, which gives the object the shape Next
	TupleItem             // the item at Index
	ClassValue            // *Ref
	Method                // *Ref, with the object as its first argument
	Descriptor            // what binding *Ref gives
)
