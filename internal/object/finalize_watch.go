package object

// WatchFinalizer lists an object whose __del__ must run. The walk does not exist yet.
func (t *Thread) WatchFinalizer(Value) {}

// FinalizeAll runs the finalisers at exit. The walk does not exist yet.
func (t *Thread) FinalizeAll() {}
