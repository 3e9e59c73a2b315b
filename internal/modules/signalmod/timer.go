package signalmod

import (
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// intervalTimer raises SIGALRM. It is Go's and not the system's, so each interpreter has its own.
type intervalTimer struct {
	cancel   func() // nil when off
	due      time.Time
	interval time.Duration
	failure  *object.Type
}

func (it *intervalTimer) left() time.Duration {
	if it.cancel == nil {
		return 0
	}
	return max(time.Until(it.due), time.Microsecond)
}

func (it *intervalTimer) set(in *object.Interp, delay, interval time.Duration) {
	if it.cancel != nil {
		it.cancel()
	}
	if it.cancel, it.interval = nil, interval; delay <= 0 {
		return
	}
	it.due, it.cancel = time.Now().Add(delay), in.PostAfter(delay, func(t *object.Thread) error {
		it.set(in, interval, interval)
		return Raise(t, sigalrm)
	})
}

// alarm has SIGALRM come after some seconds, or never for 0, and returns what was left of the last alarm.
//
//py:def alarm(seconds, /)
func alarm(t *object.Thread, seconds oscall.Int) int64 {
	it := &object.State[state](t).timer
	left := it.left()
	if it.set(t.Interp, time.Duration(seconds)*time.Second, 0); left == 0 {
		return 0
	}
	return max(int64(left.Round(time.Second)/time.Second), 1)
}

// getTimer returns the time that is left of ITIMER_REAL, and its interval.
//
//py:def getitimer(which, /)
func getTimer(t *object.Thread, which int) (*object.Tuple, error) {
	it := &object.State[state](t).timer
	if which != 0 {
		return nil, it.refuse(t)
	}
	return t.NewTuple(object.Float(it.left().Seconds()), object.Float(it.interval.Seconds())), nil
}

func (it *intervalTimer) refuse(t *object.Thread) error {
	return t.RaiseArgs(it.failure, object.Int(host.EINVAL), t.NewStr(host.EINVAL.Error()).Value())
}

// setTimer has SIGALRM come after some seconds, and then at an interval. It returns the old setting.
//
//py:def setitimer(which, seconds, interval=0.0, /)
func setTimer(t *object.Thread, which int, seconds, interval object.Value) (*object.Tuple, error) {
	it := &object.State[state](t).timer
	old, err := getTimer(t, which)
	var lengths [2]time.Duration
	for i, v := range [...]object.Value{seconds, interval} {
		if err == nil {
			if lengths[i], err = oscall.Duration(t, v, time.Second); lengths[i] < 0 {
				err = it.refuse(t)
			}
		}
	}
	if err == nil {
		it.set(t.Interp, lengths[0], lengths[1])
	}
	return old, err
}
