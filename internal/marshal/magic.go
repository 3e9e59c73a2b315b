package marshal

import (
	"fmt"

	"github.com/pitu/pitu/internal/bytecode"
)

// releases gives the magic numbers that each CPython used, from its first alpha
// to its release.
var releases = [...]struct {
	version     string
	first, last uint16
}{
	{"1.5", 20121, 20121},
	{"1.6", 50428, 50428},
	{"2.0", 50823, 50823},
	{"2.1", 60202, 60202},
	{"2.2", 60717, 60717},
	{"2.3", 62011, 62021},
	{"2.4", 62041, 62061},
	{"2.5", 62071, 62131},
	{"2.6", 62151, 62161},
	{"2.7", 62171, 62211},
	{"3.0", 3000, 3131},
	{"3.1", 3141, 3151},
	{"3.2", 3160, 3180},
	{"3.3", 3190, 3230},
	{"3.4", 3250, 3310},
	{"3.5", 3320, 3351},
	{"3.6", 3360, 3379},
	{"3.7", 3390, 3394},
	{"3.8", 3400, 3413},
	{"3.9", 3420, 3425},
	{"3.10", 3430, 3439},
	{"3.11", 3450, 3495},
	{"3.12", 3500, 3531},
	{"3.13", 3550, 3571},
	{"3.14", 3600, 3627},
	{"3.15", 3650, 3666},
}

// PyPy 3 counts its magic numbers in steps of 16, far below CPython 3's.
const (
	pyPy2Magic = 62218
	pyPy3Step  = 16
	pyPy3Limit = 1024
)

func versionOfMagic(magic uint16) (bytecode.Version, error) {
	for _, v := range bytecode.Versions {
		if v.Magic() == magic {
			return v, nil
		}
	}
	const supported = "pitu reads CPython 2.7 and 3.6 to 3.15"
	if magic == pyPy2Magic || magic > 0 && magic < pyPy3Limit && magic%pyPy3Step == 0 {
		return 0, fmt.Errorf("a PyPy .pyc (magic number %d); %s", magic, supported)
	}
	nearest, gap := releases[0], 1<<16
	for _, r := range releases {
		if d := max(int(r.first)-int(magic), int(magic)-int(r.last), 0); d < gap {
			nearest, gap = r, d
		}
	}
	if gap > 0 {
		return 0, fmt.Errorf("unknown magic number %d; the nearest known is Python %s's, %d", magic, nearest.version, nearest.last)
	}
	if _, ok := bytecode.ParseVersion(nearest.version); ok {
		return 0, fmt.Errorf("a .pyc of a pre-release of Python %s (magic number %d; the release has %d)", nearest.version, magic, nearest.last)
	}
	return 0, fmt.Errorf("a Python %s .pyc (magic number %d); %s", nearest.version, magic, supported)
}
