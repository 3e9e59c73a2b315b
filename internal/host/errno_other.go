//go:build !nothing

package host

import "syscall"

func fromSystem(e syscall.Errno) Errno { return errnoByMessage(e.Error()) }
