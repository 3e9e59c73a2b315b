//go:build !linux

package heap

func supplyHugePages(<-chan struct{}) {}
