package feed

import "testing"

func TestPanicReachesTheCaller(t *testing.T) {
	r := NewRoutine(func(pause func()) error {
		pause()
		panic("fault")
	})
	if done, err := r.Resume(); done || err != nil {
		t.Fatal(done, err)
	}
	defer func() {
		if fault := recover(); fault != "fault" {
			t.Errorf("recovered %v", fault)
		}
	}()
	_, _ = r.Resume()
}
