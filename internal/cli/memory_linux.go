package cli

import "syscall"

// machineMemory returns the most that one allocation could get, or 0 if that is unknown.
func machineMemory() int {
	var info syscall.Sysinfo_t
	var limit syscall.Rlimit
	if syscall.Sysinfo(&info) != nil || syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil {
		return 0
	}
	return int(min((info.Totalram+info.Totalswap)*uint64(info.Unit)/4*3, limit.Cur/2))
}
