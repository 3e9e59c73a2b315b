package host

import (
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// processState is the part of the real host that Go offers alike on every system.
type processState struct {
	mu     sync.Mutex
	caught map[int]chan os.Signal
}

func (*processState) Environ() []string                 { return os.Environ() }
func (*processState) Getenv(name string) (string, bool) { return os.LookupEnv(name) }
func (*processState) Setenv(name, value string) error   { return failure(os.Setenv(name, value)) }
func (*processState) Unsetenv(name string) error        { return failure(os.Unsetenv(name)) }
func (*processState) CPUCount() int                     { return runtime.NumCPU() }
func (*processState) Exit(status int)                   { os.Exit(status) }
func (*processState) Zone() *time.Location              { return localZone() }

func (*processState) Getwd() (string, error) {
	dir, err := syscall.Getwd() // os.Getwd would trust $PWD, links and all
	return dir, failure(err)
}

func (*processState) Identity() Identity {
	groups, _ := os.Getgroups() // some systems have none
	return Identity{os.Getpid(), os.Getppid(), os.Getuid(), os.Geteuid(), os.Getgid(), os.Getegid(), groups}
}

func (p *processState) CatchSignal(number int, deliver func(int)) error {
	arrivals := make(chan os.Signal, 1)
	signal.Notify(arrivals, syscall.Signal(number))
	go func() {
		for range arrivals {
			deliver(number)
		}
	}()
	p.replaceCatcher(number, arrivals)
	return nil
}

func (p *processState) replaceCatcher(number int, arrivals chan os.Signal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if old := p.caught[number]; old != nil {
		signal.Stop(old)
		close(old)
	}
	if p.caught == nil {
		p.caught = map[int]chan os.Signal{}
	}
	p.caught[number] = arrivals
}

const sigPipe = 13

func (p *processState) IgnoreSignal(number int) error {
	if number == sigPipe {
		// Children would inherit its being ignored, and they expect to die of a closed pipe.
		return p.CatchSignal(number, func(int) {})
	}
	signal.Ignore(syscall.Signal(number))
	p.replaceCatcher(number, nil)
	return nil
}

func (*processState) SignalIgnored(number int) bool { return signal.Ignored(syscall.Signal(number)) }
