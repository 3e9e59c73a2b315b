package host

import "time"

// Path names a file: by name, by a name below an open directory, or by descriptor.
type Path struct {
	Name     string
	FD       int
	Kind     PathKind
	NoFollow bool // act on a final symbolic link itself
}

// PathKind says which fields of a [Path] count.
type PathKind uint8

// The kinds of path.
const (
	ByName  PathKind = iota // Name, from the working directory
	BelowFD                 // Name, from the directory FD
	ByFD                    // FD alone
)

// Named returns the path of the file called name.
func Named(name string) Path { return Path{Name: name} }

// Descriptor returns the path of an open file.
func Descriptor(fd int) Path { return Path{FD: fd, Kind: ByFD} }

// Flags of Open.
const (
	ReadOnly   = 0
	WriteOnly  = 1
	ReadWrite  = 2
	AccessMode = 3
	Create     = 0o100
	Exclusive  = 0o200
	NoCTTY     = 0o400
	Truncate   = 0o1000
	Append     = 0o2000
	NonBlock   = 0o4000
	DataSync   = 0o10000
	Directory  = 0o200000
	NoFollow   = 0o400000
	CloseExec  = 0o2000000
	FileSync   = 0o4010000

	// These have an effect on Linux alone.
	NoAccessTime = 0o1000000
	PathOnly     = 0o10000000
	Unnamed      = 0o20000000 | Directory
)

// Bits of the mode of Access.
const (
	mayRun   = 1
	mayWrite = 2
)

// Commands of Fcntl that every host knows, and the one flag of GetFD.
const (
	GetFD       = 1
	SetFD       = 2
	GetFlags    = 3
	SetFlags    = 4
	FDCloseExec = 1
)

// File types, in the bits of a mode that TypeMask selects.
const (
	TypeMask    = 0o170000
	TypeFIFO    = 0o010000
	TypeChar    = 0o020000
	TypeDir     = 0o040000
	TypeBlock   = 0o060000
	TypeRegular = 0o100000
	TypeLink    = 0o120000
	TypeSocket  = 0o140000
)

// Timespec is a time since 1970, with Nsec in [0, 1e9).
type Timespec struct{ Sec, Nsec int64 }

func (t Timespec) time() time.Time { return time.Unix(t.Sec, t.Nsec) }

// Stat describes a file.
type Stat struct {
	Mode, UID, GID          uint32
	Ino, Dev, Rdev, Links   uint64
	Size, BlockSize, Blocks int64
	Atime, Mtime, Ctime     Timespec
}

// IsDir reports whether the file is a directory.
func (s Stat) IsDir() bool { return s.Mode&TypeMask == TypeDir }

// IsRegular reports whether the file is a plain one.
func (s Stat) IsRegular() bool { return s.Mode&TypeMask == TypeRegular }

// StatFS describes a file system.
type StatFS struct {
	BlockSize, FragmentSize, Blocks, FreeBlocks, AvailableBlocks uint64
	Files, FreeFiles, Flags, NameMax, ID                         uint64
}

// DirEntry is one name in a directory. Type and Ino are 0 where only Stat can tell.
type DirEntry struct {
	Name string
	Type uint32
	Ino  uint64
}

// PollFD is a descriptor to watch, with the events wanted and those that came.
type PollFD struct {
	FD            int
	Events, Ready int16
}

// Events of Poll.
const (
	PollIn      = 0x1
	PollUrgent  = 0x2
	PollOut     = 0x4
	PollError   = 0x8
	PollHangUp  = 0x10
	PollInvalid = 0x20
)

// Lock is a request for an advisory lock: on the open file as flock(2) has it,
// or on a range of its bytes as fcntl(2) has it.
type Lock struct {
	Op            int // LockShared, LockExclusive or Unlock, and perhaps LockNoWait
	Ranged        bool
	Whence        int
	Start, Length int64
}

// Operations of a [Lock].
const (
	LockShared    = 1
	LockExclusive = 2
	LockNoWait    = 4
	Unlock        = 8
)

// ControlCall chooses the system call that Control makes.
type ControlCall uint8

// The calls of Control.
const (
	CallIoctl ControlCall = iota
	CallFcntl
)

// Uname names the machine and its system.
type Uname struct{ System, Node, Release, Version, Machine string }

// Identity says who this process is.
type Identity struct {
	PID, ParentPID, UID, EUID, GID, EGID int
	Groups                               []int
}

// Command describes a child process.
type Command struct {
	Paths      []string // tried in order, until one can be run
	Args       []string
	Env        []string // nil inherits
	Dir        string
	Streams    [3]int      // the child's 0, 1 and 2; -1 inherits
	Keep       []int       // other descriptors that the child gets, under the same numbers
	Moved      map[int]int // last of all: for a descriptor of the child, the parent's, or -1 to close it
	CloseRest  bool        // withhold inheritable descriptors too
	NewSession bool
	// These are left alone where nil.
	Group, UID, GID, Umask *int
	Groups                 []int
}

// DirError says that a child could not enter its directory.
type DirError struct{ Errno }

// Unwrap returns the reason.
func (e DirError) Unwrap() error { return e.Errno }

// NoHang is the option of Wait that makes it return child 0 rather than wait.
const NoHang = 1

// Whose usage Usage reports.
const (
	UsageSelf     = 0
	UsageChildren = -1
)

// Usage is what a process has consumed.
type Usage struct {
	User, System time.Duration
	Counts       [14]int64 // ru_maxrss to ru_nivcsw, in the order of getrusage(2)
}

// Limit bounds a resource; -1 is no bound.
type Limit struct{ Soft, Hard int64 }

// ClockID chooses a clock for Elapsed.
type ClockID uint8

// The clocks.
const (
	Monotonic ClockID = iota
	ProcessCPU
)
