package object

// The engine's loop tests for these shapes. Each is the address of a variable, so
// the test is one comparison with a constant.

// IsFunction reports whether v is a function written in Python.
func (v Value) IsFunction() bool { return v.Shape() == &functionTypeData.root }

// IsBuiltin reports whether v is a built-in function or a bound built-in method.
func (v Value) IsBuiltin() bool { return v.Shape() == &builtinFunctionTypeData.root }

// IsMethodDescriptor reports whether v is an unbound built-in method that is not special.
func (v Value) IsMethodDescriptor() bool { return v.Shape() == &methodDescriptorTypeData.root }

// IsMethod reports whether v is a bound method.
func (v Value) IsMethod() bool { return v.Shape() == &methodTypeData.root }

// IsCell reports whether v is a cell.
func (v Value) IsCell() bool { return v.Shape() == &cellTypeData.root }

// IsRange reports whether v is a range.
func (v Value) IsRange() bool { return v.Shape() == &rangeTypeData.root }
